//! The channels that share a room: their evidence, cut into points, and the model of their background.

use std::ops::Range;

use rayon::prelude::*;

use super::evidence::{Evidence, Frame, SalientBin};
use super::network::sigmoid;
use super::spatial::{Cacg, Mixture, SoftCounts};
use super::voice::{Embedding, STEP_FRAMES};
use crate::cluster::PointId;
use crate::dsp::{median, thin};

/// A point is a quarter of a second: short enough for one-word replies, long enough for a clear lag.
pub const POINT_FRAMES: usize = 8;
/// The background is fitted to the quieter part of this many frames.
const BACKGROUND_SAMPLE: usize = 12_000;
/// The share of them that counts as quiet.
const QUIET_SHARE: f32 = 0.3;
/// Enough points to tell how loud somebody is.
const LEVEL_POINTS: usize = 200;
/// A point is speech if this share of it is expected to be,
const SPOKEN_SHARE: f32 = 0.65;
/// with this many bins of speech,
const SPEECH_BINS: f32 = 30.0;
/// and this many for each bin of echo.
const OVER_ECHO: f32 = 1.5;
/// So many points of each run do not count as speech heard.
const RUN_EDGE_POINTS: f32 = 0.7;

/// One room. A channel that shares no sound with any other is a room too, with no lags.
pub struct Room {
    /// The places of its channels in the selection.
    pub channels: Vec<usize>,
    pub evidence: Evidence,
    background: Cacg,
}

impl Room {
    pub fn new(channels: Vec<usize>, evidence: Evidence) -> Self {
        let mut frames = thin(&(0..evidence.frames()).collect::<Vec<_>>(), BACKGROUND_SAMPLE);
        // Frames with the fewest onsets of speech hold noise and the tails of reverberation.
        let onset = |salient: &SalientBin| u32::from(salient.rise_db) * (128 + u32::from(salient.speech));
        frames.sort_by_cached_key(|&frame| evidence.frame(frame).bins.iter().map(onset).sum::<u32>());
        frames.truncate((frames.len() as f32 * QUIET_SHARE) as usize + 1);
        Self { channels, background: Cacg::fit(&evidence, &frames, |_| 1.0), evidence }
    }

    /// Every point, of which the last may be short.
    pub fn points(&self) -> Range<PointId> {
        0..self.evidence.frames().div_ceil(POINT_FRAMES) as PointId
    }

    /// The frames of a point.
    pub fn frames_of(&self, id: PointId) -> Range<usize> {
        let start = (id as usize).saturating_mul(POINT_FRAMES).min(self.evidence.frames());
        start..self.evidence.frames().min(start + POINT_FRAMES)
    }

    fn evidence_of(&self, id: PointId) -> impl Iterator<Item = Frame<'_>> + Clone {
        self.frames_of(id).map(|frame| self.evidence.frame(frame))
    }

    /// The number of salient bins in a point.
    pub fn bins_in(&self, id: PointId) -> usize {
        self.evidence_of(id).map(|frame| frame.bins.len()).sum()
    }

    /// Whether a point is speech from this room, with enough bins to place it.
    pub fn is_speech(&self, id: PointId) -> bool {
        let frames = self.evidence_of(id);
        let is_spoken =
            frames.clone().map(|frame| sigmoid(frame.summary.speech)).sum::<f32>() > SPOKEN_SHARE * POINT_FRAMES as f32;
        let sum = |share: fn(&SalientBin) -> u8| {
            frames.clone().flat_map(|frame| frame.bins).map(|bin| u32::from(share(bin))).sum::<u32>() as f32 / 255.0
        };
        is_spoken && sum(|bin| bin.speech) > SPEECH_BINS.max(OVER_ECHO * sum(|bin| bin.echo))
    }

    /// The mean probability that several people speak in a point.
    pub fn overlap_in(&self, id: PointId) -> f32 {
        self.evidence_of(id).map(|frame| sigmoid(frame.summary.overlap)).sum::<f32>() / POINT_FRAMES as f32
    }

    /// The level of a point's loudest frame.
    pub fn peak_db(&self, id: PointId) -> f32 {
        self.evidence_of(id).map(|frame| frame.summary.own_level_db).fold(-100.0, f32::max)
    }

    /// How loud these points usually get.
    pub fn level_db(&self, members: &[PointId]) -> f32 {
        median(&mut thin(members, LEVEL_POINTS).into_iter().map(|id| self.peak_db(id)).collect::<Vec<_>>())
    }

    /// The voice in these points, which rise.
    ///
    /// Scattered points may all be one kind of sound, such as the ends of words. So only runs count as speech heard.
    pub fn voice(&self, members: &[PointId]) -> Embedding {
        let mut voice = Embedding::default();
        for frame in members.iter().flat_map(|&id| self.frames_of(id).step_by(STEP_FRAMES)) {
            voice.add(&Embedding::of_step(self.evidence.voice(frame)), 1.0);
        }
        let runs = members.chunk_by(|a, b| b.abs_diff(*a) <= 2).map(|run| run.len() as f32);
        let cut = RUN_EDGE_POINTS;
        voice.seconds *=
            runs.map(|length| (length - cut).max(0.2).powi(2) / length).sum::<f32>() / members.len().max(1) as f32;
        voice
    }

    /// The model of a seat with these members. Noise counts for little, unless there is nothing else.
    pub fn model(&self, members: &[PointId]) -> Cacg {
        let frames: Vec<usize> = members.iter().flat_map(|&id| self.frames_of(id)).collect();
        Cacg::fit(&self.evidence, &frames, |salient| 0.1 + 0.9 * f32::from(salient.speech) / 255.0)
    }

    /// The mixture of one or more seats and the background.
    pub fn mixture<'a>(&'a self, seats: &'a [&'a Cacg]) -> Mixture<'a> {
        Mixture::new(&self.evidence, seats, &self.background)
    }

    /// For each point, each seat's counts in it.
    pub fn counts(&self, seats: &[&Cacg], points: &[PointId]) -> Vec<Vec<SoftCounts>> {
        let batches = points.par_chunks(64).flat_map_iter(|points| {
            let mut mixture = self.mixture(seats);
            points.iter().map(move |&id| mixture.totals(self.frames_of(id)))
        });
        batches.collect()
    }
}
