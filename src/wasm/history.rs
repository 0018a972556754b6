//! Undo and redo. The page holds them itself, so that ending a worker loses nothing.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::Outcome;
use crate::project::{Direction, History, Selected};

/// The text of the open work, and the ways back and on from it.
#[wasm_bindgen]
pub struct WorkHistory(History);

/// What was selected on one side of a correction.
#[derive(Serialize, Tsify)]
pub struct Reselected {
    selected: Option<Selected>,
}

#[wasm_bindgen]
impl WorkHistory {
    /// Starts at `present`, with the steps that were saved beside it.
    #[wasm_bindgen(constructor)]
    pub fn new(present: String, steps: &[u8]) -> Self {
        Self(History::new(present, steps))
    }

    /// The steps to save beside it.
    pub fn write(&self) -> Vec<u8> {
        self.0.write()
    }

    /// Adds a step. For a correction, it takes what was selected before and after.
    pub fn push(&mut self, text: String, before: Option<Ts<Selected>>, after: Option<Ts<Selected>>) -> Outcome<()> {
        let [before, after] = [before, after].map(|selected| selected.map(|selected| selected.to_rust()).transpose());
        let selected = [before?, after?];
        self.0.push(text, selected[0].map(|_| selected));
        Ok(())
    }

    /// Puts another spelling of the same work in place of the present.
    pub fn respell(&mut self, text: String) {
        self.0.respell(text);
    }

    /// Whether there is a step that way.
    #[wasm_bindgen(js_name = canGo)]
    pub fn can_go(&self, direction: Ts<Direction>) -> Outcome<bool> {
        Ok(self.0.can_go(direction.to_rust()?))
    }

    /// The text that lies one step away.
    pub fn peek(&self, direction: Ts<Direction>) -> Outcome<Option<String>> {
        Ok(self.0.peek(direction.to_rust()?))
    }

    /// Takes a step. If it is a correction's, gives what was selected there.
    pub fn go(&mut self, direction: Ts<Direction>) -> Outcome<Option<Ts<Reselected>>> {
        Ok(self.0.go(direction.to_rust()?).map(|selected| Reselected { selected }.into_ts()).transpose()?)
    }
}
