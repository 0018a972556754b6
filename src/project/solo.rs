//! The points in which one person speaks alone. Only those tell what somebody sounds like.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::cluster::{PointId, Points};
use crate::labels::SpeakerId;
use crate::labels::lanes::Lanes;
use crate::labels::sweep::{Span, sweep};

/// Each such point, in the sample or not, with its speaker.
#[derive(Clone)]
pub(super) struct Solo(pub BTreeMap<PointId, SpeakerId>);

impl Solo {
    pub fn of(lanes: &Lanes, points: &Points) -> Self {
        let turns = lanes.values().flatten();
        let spans =
            Vec::from_iter(turns.map(|turn| Span { start: turn.start, end: turn.end, row: turn.speaker as usize }));
        let mut owners = BTreeMap::new();
        sweep([&spans], |start, end, [rows]| {
            if let [only] = rows[..] {
                owners.extend(points_in(start..end, points).map(|id| (id, only as SpeakerId)));
            }
        });
        Self(owners)
    }

    /// One speaker's, rising.
    pub fn of_speaker(&self, speaker: SpeakerId) -> Vec<PointId> {
        self.0.iter().filter(|&(_, &owner)| owner == speaker).map(|(&id, _)| id).collect()
    }

    /// Those that pass a test, and the rest.
    pub fn partition(self, passes: impl Fn(PointId) -> bool) -> (Self, Self) {
        let (passed, rest) = self.0.into_iter().partition(|&(id, _)| passes(id));
        (Self(passed), Self(rest))
    }
}

/// The points whose middles lie in a stretch.
pub(super) fn points_in(seconds: Range<f64>, points: &Points) -> Range<PointId> {
    let [start, end] =
        [seconds.start, seconds.end].map(|time| ((time - points.origin) / points.step).round() as PointId);
    start..end
}
