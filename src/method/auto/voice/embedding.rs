//! Speaker embeddings of any stretches of speech, and the log-likelihood ratio that two of them are one voice.

use super::extractor::{BYTE_SCALE, DIMENSIONS, STEP_FRAMES, StepVector};
use crate::dsp::{add_scaled, dot};
use crate::method::auto::evidence::HOP_SECONDS;

/// In this much speech, the words weigh as much as the voice.
const NOISE_SECONDS: f32 = 0.8;
/// The dimensions that the words really fill, which set the variance of a cosine.
const FREEDOM: f32 = 40.0;
/// The typical cosine of one voice heard twice.
const ONE_VOICE: f32 = 0.88;
/// The typical cosine of two voices, set high, as those that matter are alike.
const TWO_VOICES: f32 = 0.25;
/// The variance around either of those, however much is heard.
const VOICE_VARIANCE: f32 = 0.018;
/// No likeness is more evidence than this, as some people do sound the same.
const MOST_ALIKE: f32 = 7.0;

/// A sum of step vectors.
#[derive(Clone, Debug, PartialEq)]
pub struct Embedding {
    pub sum: [f32; DIMENSIONS],
    /// How much speech went into it.
    pub seconds: f32,
}

impl Default for Embedding {
    fn default() -> Self {
        Self { sum: [0.0; DIMENSIONS], seconds: 0.0 }
    }
}

impl Embedding {
    /// That of one step.
    pub fn of_step(vector: &StepVector) -> Self {
        Self { sum: vector.map(|byte| f32::from(byte) / BYTE_SCALE), seconds: STEP_FRAMES as f32 * HOP_SECONDS as f32 }
    }

    /// Adds a `share` of what was heard elsewhere.
    pub fn add(&mut self, other: &Self, share: f32) {
        add_scaled(&mut self.sum, share, &other.sum);
        self.seconds += share * other.seconds;
    }

    /// Its direction, or zeros if nothing was heard.
    pub fn unit(&self) -> [f32; DIMENSIONS] {
        let scale = 1.0 / (dot(&self.sum, &self.sum).sqrt() + 1e-6);
        self.sum.map(|value| scale * value)
    }

    /// The share of its power that is the voice and not the words, which rises with the speech in it.
    fn reliability(&self) -> f32 {
        (self.seconds + 1e-3) / (self.seconds + NOISE_SECONDS)
    }

    /// The cosine that the two would have after endless speech, and the variance of that estimate.
    pub fn similarity(&self, other: &Self) -> (f32, f32) {
        let reliability = self.reliability() * other.reliability();
        let cosine = dot(&self.unit(), &other.unit()) / reliability.sqrt();
        (cosine.min(1.0), (1.0 / reliability - 1.0) / FREEDOM)
    }

    /// The log-likelihood ratio of one voice against two, within one recording. It is near zero when little was heard.
    ///
    /// `alike` is what their cosine owes to something other than the voices, such as a shared place.
    pub fn log_likelihood_ratio(&self, other: &Self, alike: f32) -> f32 {
        let (cosine, variance) = self.similarity(other);
        let ratio =
            (ONE_VOICE - TWO_VOICES) * (cosine - alike - (ONE_VOICE + TWO_VOICES) / 2.0) / (VOICE_VARIANCE + variance);
        ratio.min(MOST_ALIKE * (ratio / MOST_ALIKE).tanh())
    }
}

impl<'a> std::iter::Sum<&'a Embedding> for Embedding {
    fn sum<Parts: Iterator<Item = &'a Self>>(parts: Parts) -> Self {
        let mut whole = Self::default();
        parts.for_each(|part| whole.add(part, 1.0));
        whole
    }
}
