//! The recording as two channels for the ears.

use std::f32::consts::FRAC_PI_4;

use super::{Stereo, working_channels};
use crate::dsp::add_scaled;
use crate::microphones::{Chosen, Needs, Selection};
use crate::{Plan, Recording, Result};

/// Takes the level that methods work at to one for listening, at which the peaks of speech just fit.
const LISTENING_GAIN: f32 = 1.5;
/// Microphones within this lag, half a metre, all hear everyone, and their sum would only dull the sound.
const COMPACT_LAG_SAMPLES: f32 = 24.0;
/// How far to the sides spread microphones are placed, where 1 would leave one ear with nothing.
const WIDTH: f32 = 0.5;

/// Working channels, at one level and the right way up, placed between left and right.
pub struct Mix {
    selection: Selection,
    /// Each channel's gains to the left and right.
    gains: Vec<[f32; 2]>,
}

impl Mix {
    /// Everyone in the recording, or one channel alone, however faulty it is.
    pub fn new(recording: &Recording, plan: &Plan, solo: Option<usize>) -> Self {
        let selection = working_channels(recording, plan);
        let whole = 0..recording.samples();
        let steady: Vec<&Chosen> = selection.channels.iter().filter(|chosen| chosen.live.contains(&whole)).collect();
        let is_compact = !plan.survey.personal && selection.longest_lag <= COMPACT_LAG_SAMPLES;
        let (channels, width) = match solo {
            Some(channel) => {
                // A channel with no sound in it has no usual level, and is heard as it was recorded.
                let found = plan
                    .survey
                    .select(Some(&[channel]), Needs::One)
                    .map(|one| (one.channels[0].offset, one.channels[0].gain));
                let (offset, gain) = found.unwrap_or((0.0, 1.0 / LISTENING_GAIN));
                (vec![Chosen { channel, room: channel, offset, gain, live: vec![whole] }], 0.0)
            }
            // Two microphones of an array, one for each ear, let a listener hear where people sit.
            None if is_compact && steady.len() > 1 => (vec![steady[0].clone(), steady[steady.len() / 2].clone()], 1.0),
            None => (selection.channels.clone(), WIDTH),
        };
        let count = channels.len() as f32;
        // People speak one at a time, so microphones of their own hardly add up, and those that share a room do.
        let gain = LISTENING_GAIN * if plan.survey.personal { 2f32.sqrt() } else { (2.0 / count).sqrt() };
        let gains = |index: usize| {
            let side = (2.0 * index as f32 - (count - 1.0)) / (count - 1.0).max(1.0);
            let (right, left) = (FRAC_PI_4 * (1.0 + width * side)).sin_cos();
            [gain * left, gain * right]
        };
        Self { gains: (0..channels.len()).map(gains).collect(), selection: Selection { channels, ..selection } }
    }

    /// `length` samples from `start`.
    pub(super) fn read(&self, recording: &Recording, start: i64, length: usize) -> Result<Stereo> {
        const BLOCK: usize = 4096;
        let mut reader = self.selection.reader(recording, start)?;
        let mut block = vec![vec![0.0; BLOCK]; self.gains.len()];
        let mut sides = [vec![0.0; length], vec![0.0; length]];
        for done in (0..length).step_by(BLOCK) {
            block.iter_mut().for_each(|samples| samples.truncate(length - done));
            reader.read(&mut block)?;
            for (samples, gains) in block.iter().zip(&self.gains) {
                for (side, &gain) in sides.iter_mut().zip(gains) {
                    add_scaled(&mut side[done..done + samples.len()], gain, samples);
                }
            }
        }
        Ok(sides)
    }
}
