//! What a method with a voice network can say about who somebody sounds like.

use serde::{Deserialize, Serialize};

use crate::cluster::PointId;

/// A speaker embedding that can be compared with one from another recording.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Voiceprint {
    /// The weights that made it.
    pub network: String,
    /// How much speech went into it.
    pub seconds: f32,
    /// A unit vector, or zeros if nothing was heard.
    pub direction: Vec<f32>,
}

impl Voiceprint {
    /// Whether the two lie in one space.
    pub fn is_comparable(&self, other: &Self) -> bool {
        self.network == other.network && self.direction.len() == other.direction.len()
    }
}

/// The voices in a recording. Points rise, and need not be in the sample.
pub trait VoiceModel {
    /// The voice in these points.
    fn voiceprint(&self, points: &[PointId]) -> Voiceprint;

    /// For those of `points` that can be judged, the place among the `examples` of the voice that each has. The first
    /// examples are of whoever holds the points now, and may be none.
    fn sort(&self, points: &[PointId], examples: &[Vec<PointId>]) -> Vec<(PointId, usize)>;
}
