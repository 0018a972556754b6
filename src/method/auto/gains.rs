//! Undoes changes of one channel's gain, which would move every seat.
//!
//! A knob moves a channel's noise floor and its speech together. A gate or a fan moves only the floor, and a new talker
//! only the speech. So the floors are followed, and trusted as far as the speech follows them.

use super::evidence::{BLOCK_FRAMES, Evidence, decibels};
use crate::dsp::{median, sort_by_number};

/// The floor is a weighted median over this many blocks either side (five seconds), which leaves a step sharp.
const REACH_BLOCKS: usize = 20;
/// A smaller change does no harm, and may be chance.
const LEAST_CHANGE_DB: f32 = 2.5;
/// Speech must move by this share of what the floor does.
const LEAST_SLOPE: f32 = 0.6;

/// Brings every channel's gain, against the others', to what it usually is.
pub fn steady(evidence: &mut Evidence) {
    let blocks = evidence.frames() / BLOCK_FRAMES;
    let is_whole = |&block: &usize| {
        let frames = block * BLOCK_FRAMES..(block + 1) * BLOCK_FRAMES;
        [frames.start, frames.end - 1]
            .iter()
            .all(|&frame| evidence.live(frame).count_ones() as usize == evidence.channels)
    };
    let whole: Vec<usize> = (0..blocks).filter(is_whole).collect();
    let floors: Vec<(f32, Vec<f32>)> = whole.iter().map(|&block| evidence.floors(block)).map(against_mean).collect();
    let mut changes: Vec<Vec<f32>> = (0..evidence.channels).map(|channel| changes_db(&floors, channel)).collect();
    // Against the mean, one channel's change shows a little in all the others.
    for index in (0..whole.len()).filter(|_| evidence.channels > 2) {
        let common = median(&mut changes.iter().map(|own| own[index]).collect::<Vec<_>>());
        changes.iter_mut().for_each(|own| own[index] -= common);
    }
    let is_changed = |index: &usize| {
        let (low, high) =
            changes.iter().fold((0f32, 0f32), |(low, high), own| (low.min(own[*index]), high.max(own[*index])));
        high - low > LEAST_CHANGE_DB
    };
    let changed: Vec<usize> = (0..whole.len()).filter(is_changed).collect();
    if changed.is_empty() {
        return;
    }
    let speech: Vec<(f32, Vec<f32>)> =
        whole.iter().map(|&block| speech_powers(evidence, block)).map(against_mean).collect();
    let (mut together, mut alone) = (0.0, f32::MIN_POSITIVE);
    for (channel, floor) in changes.iter().enumerate() {
        for (index, speech) in
            changes_db(&speech, channel).into_iter().enumerate().filter(|(index, _)| is_changed(index))
        {
            let floor = floor[index] - changes.iter().map(|own| own[index]).sum::<f32>() / changes.len() as f32;
            (together, alone) = (together + floor * speech, alone + floor * floor);
        }
    }
    if together / alone > LEAST_SLOPE {
        for index in changed {
            let gains: Vec<f32> = changes.iter().map(|own| 10f32.powf(-own[index] / 20.0)).collect();
            evidence.rescale(whole[index] * BLOCK_FRAMES..(whole[index] + 1) * BLOCK_FRAMES, &gains);
        }
    }
}

/// How much speech a block has, and each channel's part in it.
fn speech_powers(evidence: &Evidence, block: usize) -> (f32, Vec<f32>) {
    let (mut weight, mut powers) = (0.0, vec![0.0; evidence.channels]);
    for frame in (block * BLOCK_FRAMES..(block + 1) * BLOCK_FRAMES).step_by(2).map(|frame| evidence.frame(frame)) {
        for (salient, vector) in frame.bins.iter().zip(frame.vectors.chunks_exact(evidence.channels)) {
            let speech = f32::from(salient.speech);
            weight += speech;
            powers
                .iter_mut()
                .zip(vector)
                .for_each(|(sum, z)| *sum += speech * (f32::from(z[0]).powi(2) + f32::from(z[1]).powi(2)));
        }
    }
    (weight, powers)
}

/// Powers in dB over their mean. Where a channel is digitally silent, they have no weight.
fn against_mean((weight, powers): (f32, Vec<f32>)) -> (f32, Vec<f32>) {
    let levels: Vec<f32> = powers.iter().map(|power| decibels(power + 1e-12)).collect();
    let mean = levels.iter().sum::<f32>() / levels.len() as f32;
    let is_heard = levels.iter().all(|level| mean - level < 20.0);
    (if is_heard { weight } else { 0.0 }, levels.into_iter().map(|level| level - mean).collect())
}

/// One channel's running weighted median, less its usual value.
fn changes_db(levels: &[(f32, Vec<f32>)], channel: usize) -> Vec<f32> {
    let mut near = Vec::new();
    let mut around = |index: usize| {
        near.clear();
        let window = levels.iter().take(index + REACH_BLOCKS + 2).skip(index.saturating_sub(REACH_BLOCKS));
        near.extend(window.map(|(weight, levels)| (*weight, levels[channel])));
        sort_by_number(&mut near, |(_, level)| *level);
        let mut left = near.iter().map(|(weight, _)| weight).sum::<f32>() / 2.0;
        let middle = near.iter().filter(|(weight, _)| *weight > 0.0).find(|(weight, _)| {
            left -= weight;
            left <= 0.0
        });
        middle.map(|(_, level)| *level)
    };
    // Every fourth is enough: a step is then placed to a second.
    let coarse: Vec<Option<f32>> = (0..levels.len()).step_by(4).map(|index| around(index + 1)).collect();
    let usual = median(&mut coarse.iter().flatten().copied().collect::<Vec<_>>());
    (0..levels.len()).map(|index| coarse[index / 4].map_or(0.0, |level| level - usual)).collect()
}
