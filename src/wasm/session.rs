//! Points, seats and turns, from the evidence that one worker holds.

use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Outcome;
use crate::cluster::{Points, Seating};
use crate::labels::TurnRules;
use crate::method::{Correlogram, CorrelogramView, Remarks};
use crate::project::{Identity, Pending};
use crate::{Labels, Session, Settings};

/// A recording that has been read.
#[wasm_bindgen]
pub struct OpenSession {
    pub(super) session: Session,
    pub(super) identity: Identity,
    /// The change that has been begun.
    pub(super) pending: Option<Pending>,
}

#[wasm_bindgen]
impl OpenSession {
    /// The points in lag space, without their values.
    pub fn points(&self) -> Outcome<Ts<Points>> {
        Ok(Points { values: Vec::new(), ..self.session.points().clone() }.into_ts()?)
    }

    /// One row of values per point.
    #[wasm_bindgen(js_name = pointValues)]
    pub fn point_values(&self) -> Vec<f32> {
        self.session.points().values.clone()
    }

    /// The seats and speakers that the method finds by itself.
    pub fn seating(&self) -> Outcome<Ts<Seating>> {
        Ok(self.session.seating()?.into_ts()?)
    }

    /// Who spoke when, given these seats and the turn rules of `settings`.
    pub fn classify(&mut self, seating: Ts<Seating>, settings: Ts<Settings>) -> Outcome<Ts<Labels>> {
        Ok(self.session.classify(&seating.to_rust()?, settings.to_rust()?.turn_rules()).into_ts()?)
    }

    /// What the user should know about the files, the channels and these seats.
    pub fn remarks(&mut self, seating: Ts<Seating>) -> Outcome<Ts<Remarks>> {
        Ok(self.session.remarks(&seating.to_rust()?).into_ts()?)
    }

    /// The cross-correlation of one pair over a stretch.
    pub fn correlogram(&self, view: Ts<CorrelogramView>) -> Outcome<Ts<Correlogram>> {
        Ok(self.session.correlogram(&view.to_rust()?)?.into_ts()?)
    }
}

/// What counts as a turn under `settings`.
#[wasm_bindgen(js_name = turnRules)]
pub fn turn_rules(settings: Ts<Settings>) -> Outcome<Ts<TurnRules>> {
    Ok(settings.to_rust()?.turn_rules().into_ts()?)
}
