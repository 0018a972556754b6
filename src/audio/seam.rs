//! Whether one file's waveform runs on into the next one's.

use super::Track;
use crate::Result;
use crate::dsp::{Lpc, dot};

/// Samples heard on each side, at the files' own rate.
const SIDE: usize = 512;
const ORDER: usize = 16;
/// How many times its largest power elsewhere the error of prediction may have just after a true seam.
const LARGEST_ERROR: f32 = 3.0;
/// The factor by which its power may change across one, as it does where a word starts.
const LARGEST_CHANGE: f32 = 100.0;

/// A linear predictor that is fitted across the seam must do as well there as on either side. Two takes that meet in
/// white noise pass too, so this can only rule a seam out.
pub(super) fn holds(first: &Track, second: &Track) -> Result<bool> {
    let (mut samples, mut lpc) = ([0.0; 2 * SIDE], Lpc::new(ORDER, 2 * SIDE));
    let (before, after) = samples.split_at_mut(SIDE);
    first.read_at_rate(first.rate(), 0, first.shapes()[0].frames as i64 - SIDE as i64, before)?;
    second.read_at_rate(second.rate(), 0, 0, after)?;
    let filter: Vec<f32> = lpc.fit(&samples).iter().rev().copied().collect();
    let errors: Vec<f32> = samples.windows(filter.len()).map(|window| dot(window, &filter)).collect();
    let power = |errors: &[f32]| dot(errors, errors) / errors.len() as f32;
    let (before, after) = errors.split_at(SIDE - ORDER);
    let (near_before, near_after) = (power(&before[before.len() - 64..]), power(&after[ORDER..][..64]));
    // A pitch pulse may fall on the seam, so the largest errors elsewhere set the scale.
    let usual = before.windows(4).chain(after[ORDER..].windows(4)).map(power).fold(0.0, f32::max);
    let keeps_level = near_before.max(near_after) <= LARGEST_CHANGE * near_before.min(near_after);
    Ok(power(&after[..4]) <= LARGEST_ERROR * usual && keeps_level)
}
