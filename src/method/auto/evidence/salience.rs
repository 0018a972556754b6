//! Picks the bins that stand highest over the noise and over the recent past: an onset carries the direct path.

use bytemuck::cast;
use wide::{f32x4, u32x4};

use super::{BINS, SILENCE, SalientBin, Spectrum, decibels};

/// Each of these ranges of bins keeps its own best, so that a loud voice leaves room for a quiet one elsewhere.
/// They start at 190 Hz, below which are rumble and hum, and phases hardly differ.
const EDGES: [usize; 9] = [8, 36, 60, 92, 132, 188, 260, 340, BINS];
/// More bins than this in each range add bytes but no accuracy.
const BINS_PER_RANGE: usize = 6;
/// A salient bin and the noise together stand this far over the noise alone.
const LEAST_OVER_FLOOR_DB: f32 = 6.5;
/// It stands this far over the noise and the recent past together.
const LEAST_RISE_DB: f32 = 0.5;
/// What is left of the recent past after a frame: about the decay of a live room.
const MEMORY: f32 = 0.4;
/// The low bits of a rank, which hold its bin.
const BIN_BITS: u32 = 511;

/// How each bin of the latest frame stands out.
pub struct Salience {
    recent: Spectrum,
    /// Over the noise floor.
    over_floor_db: Spectrum,
    rise_db: Spectrum,
}

impl Salience {
    pub fn new() -> Self {
        Self { recent: [0.0; BINS], over_floor_db: [0.0; BINS], rise_db: [0.0; BINS] }
    }

    /// Moves on to the next frame.
    pub fn weigh(&mut self, power: &Spectrum, noise: &Spectrum) {
        for bin in 0..BINS {
            let (power, noise) = (power[bin] + SILENCE, noise[bin] + SILENCE);
            self.over_floor_db[bin] = decibels(power + noise) - decibels(noise);
            self.rise_db[bin] = decibels(power) - decibels(noise + self.recent[bin]);
            self.recent[bin] = MEMORY * self.recent[bin] + (1.0 - MEMORY) * power;
        }
    }

    /// How far the frame stands over the noise floor, on average over its bins.
    pub fn mean_over_floor_db(&self) -> f32 {
        crate::dsp::lanes(&self.over_floor_db).sum::<f32x4>().reduce_add() / BINS as f32
    }

    /// Adds the frame's salient bins to `picked`.
    pub fn pick(&self, picked: &mut Vec<SalientBin>) {
        let ranks: [f32x4; BINS / 4] = std::array::from_fn(|lane| {
            let four = |values: &Spectrum| f32x4::from_array(values.as_chunks().0[lane]);
            let (above, rise) = (four(&self.over_floor_db), four(&self.rise_db));
            let bins = u32x4::from_array([0, 1, 2, 3]) + u32x4::splat(4 * lane as u32);
            let rank: f32x4 = cast((cast::<_, u32x4>(rise) & u32x4::splat(!BIN_BITS)) | bins);
            rank & above.simd_gt(f32x4::splat(LEAST_OVER_FLOOR_DB)) & rise.simd_gt(f32x4::splat(LEAST_RISE_DB))
        });
        for range in EDGES.windows(2) {
            let mut last = f32::MAX;
            for _ in 0..BINS_PER_RANGE {
                let below =
                    ranks[range[0] / 4..range[1] / 4].iter().map(|&rank| rank & rank.simd_lt(f32x4::splat(last)));
                let [a, b, c, d] = below.fold(f32x4::ZERO, f32x4::fast_max).to_array().map(f32::to_bits);
                // Positive floats are in the same order as their bits.
                last = f32::from_bits(a.max(b).max(c.max(d)));
                if last == 0.0 {
                    break;
                }
                let bin = (last.to_bits() & BIN_BITS) as usize;
                picked.push(SalientBin {
                    bin: bin as u16,
                    over_floor_db: self.over_floor_db[bin] as u8,
                    rise_db: self.rise_db[bin] as u8,
                    ..SalientBin::default()
                });
            }
        }
    }
}
