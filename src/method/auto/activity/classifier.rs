//! One room's classifier, which keeps what it has worked out for the seats last used.

use std::collections::HashMap;
use std::mem::take;
use std::ops::Range;

use rayon::prelude::*;

use super::features::{self, Features};
use super::seats::{Members, Seats};
use super::turns::{self, STRETCH_FRAMES};
use crate::labels::{SpeakerId, Turn};
use crate::method::auto::clustering::Map;
use crate::method::auto::room::Room;

/// The fitted seats, and the turns found so far.
#[derive(Default)]
pub struct Classifier {
    seats: Seats,
    /// By each stretch's first frame.
    turns: HashMap<usize, Vec<Turn>>,
}

impl Classifier {
    /// Goes over to `seats`, none of which is empty.
    pub fn refit(&mut self, room: &Room, map: &Map, seats: Vec<Members>) {
        if !self.seats.are(&seats) {
            *self = Self { seats: Seats::fit(room, map, seats, take(&mut self.seats)), turns: HashMap::new() };
        }
    }

    /// The turns in the stretches that start in `frames`. Frame 0 starts at `origin` seconds.
    pub fn turns(&mut self, room: &Room, frames: Range<usize>, origin: f64) -> Vec<Turn> {
        if self.seats.speakers.is_empty() {
            return Vec::new();
        }
        let starts = (frames.start..frames.end.min(room.evidence.frames())).step_by(STRETCH_FRAMES);
        let missing: Vec<usize> = starts.clone().filter(|start| !self.turns.contains_key(start)).collect();
        let find = |start| (start, turns::find(room, &self.seats, start, origin));
        let found: Vec<_> = missing.into_par_iter().map(find).collect();
        self.turns.extend(found);
        starts.flat_map(|start| &self.turns[&start]).copied().collect()
    }

    /// The groups of speakers whom only their voices tell apart.
    pub fn sharers(&self) -> impl Iterator<Item = Vec<SpeakerId>> {
        let contested = self.seats.shared.iter().filter(|place| place.is_contested());
        contested.map(|place| place.seats.iter().filter_map(|&seat| self.seats.all[seat].speaker).collect())
    }

    /// Each speaker's features for the whole recording.
    pub fn features(&self, room: &Room) -> Vec<(SpeakerId, Vec<Features>)> {
        if self.seats.speakers.is_empty() {
            return Vec::new();
        }
        self.seats
            .speakers
            .iter()
            .copied()
            .zip(features::of_all(room, &self.seats, 0..room.evidence.frames()))
            .collect()
    }
}
