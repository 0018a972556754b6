//! Each seat's likelihood ratio against the background, for every salient bin in a stretch.
//!
//! Most of re-classifying is spent here.

use std::ops::Range;

use bytemuck::cast;
use wide::{f32x4, i16x8, i32x4};

use super::cacg::{Cacg, Precisions};
use super::outer::{Outer, partial_dot};
use crate::method::auto::evidence::{BINS, Evidence};

/// The models are broader than the observations that fit them best, so their log-likelihood ratios are raised by this.
const SHARPNESS: f32 = 1.5;
/// No one observation has log₂ odds outside these: a model of a few seconds of speech is never so sure.
const BOUNDS: [f32; 2] = [-14.0, 29.0];
/// A bin this far over the noise floor is seldom the background's.
const CLEAR_DB: u8 = 10;

/// The odds of a stretch of frames, for four observations at a time.
pub struct LikelihoodRatios<'a> {
    evidence: &'a Evidence,
    seats: &'a [&'a Cacg],
    background: &'a Cacg,
    outer: Outer,
    /// The live channels of the last frame, and the table for them if there can be one.
    table: Option<(u16, Option<Table>)>,
    /// Frame after frame, for each four observations, seat after seat; zero where the observations run out.
    values: Vec<f32x4>,
    /// Where each frame starts in `values`.
    starts: Vec<usize>,
}

/// The precisions of the background and the seats, woven so that all that one observation needs lies together in
/// memory.
struct Table {
    /// Bin after bin, model after model.
    entries: Vec<i16x8>,
    units: Vec<f32>,
    /// For each seat, one if it was heard on these channels, and else zero.
    heard: Vec<f32>,
}

impl Table {
    fn new(background: &Cacg, seats: &[&Cacg], live: u16, width: usize) -> Option<Self> {
        let background = background.precisions(live)?;
        let own = seats.iter().map(|seat| seat.precisions(live));
        let models: Vec<&Precisions> =
            [background].into_iter().chain(own.clone().map(|own| own.unwrap_or(background))).collect();
        let mut entries = Vec::with_capacity(BINS * models.len() * width);
        let mut units = Vec::with_capacity(BINS * models.len());
        for bin in 0..BINS {
            models.iter().for_each(|precisions| entries.extend_from_slice(&precisions.entries[bin * width..][..width]));
            units.extend(models.iter().map(|precisions| precisions.units[bin]));
        }
        Some(Self { entries, units, heard: own.map(|own| f32::from(own.is_some())).collect() })
    }

    /// Writes zᴴ B⁻¹ z of one observation under each model into one `lane` of `sums`, as four partial sums.
    #[inline(always)]
    fn measure<const WIDTH: usize>(&self, bin: usize, product: [i16x8; WIDTH], sums: &mut [[f32x4; 4]], lane: usize) {
        let own = bin * sums.len()..(bin + 1) * sums.len();
        let precisions = &self.entries.as_chunks::<WIDTH>().0[own.clone()];
        for ((sums, form), &unit) in sums.iter_mut().zip(precisions).zip(&self.units[own]) {
            sums[lane] = unit * partial_dot(&product, form);
        }
    }
}

impl<'a> LikelihoodRatios<'a> {
    pub fn new(evidence: &'a Evidence, seats: &'a [&'a Cacg], background: &'a Cacg) -> Self {
        let outer = Outer::new(evidence.channels);
        Self { evidence, seats, background, outer, table: None, values: Vec::new(), starts: Vec::new() }
    }

    /// The odds in the frame at `index` of the stretch: for each four observations, one value per seat.
    pub fn of(&self, index: usize) -> std::slice::ChunksExact<'_, f32x4> {
        self.values[self.starts[index]..self.starts[index + 1]].chunks_exact(self.seats.len())
    }

    /// Scores `frames`, in place of the last stretch.
    pub fn weigh(&mut self, frames: Range<usize>) {
        let fours: usize = frames.clone().map(|frame| self.evidence.frame(frame).bins.len().div_ceil(4)).sum();
        self.values.clear();
        self.values.reserve(fours * self.seats.len());
        self.starts.clear();
        self.starts.push(0);
        // With a constant width the dot products are unrolled, and a observation stays in registers from model to
        // model.
        let weigh_frame = match self.outer.width() {
            1 | 3 => Self::weigh_frame::<3>,
            5 => Self::weigh_frame::<5>,
            7 => Self::weigh_frame::<7>,
            9 => Self::weigh_frame::<9>,
            18 => Self::weigh_frame::<18>,
            22 => Self::weigh_frame::<22>,
            26 => Self::weigh_frame::<26>,
            30 => Self::weigh_frame::<30>,
            34 => Self::weigh_frame::<34>,
            _ => unreachable!("evidence has 1 to 16 channels"),
        };
        let mut sums = vec![[f32x4::ZERO; 4]; 1 + self.seats.len()];
        for frame in frames {
            weigh_frame(self, frame, &mut sums);
            self.starts.push(self.values.len());
        }
    }

    fn weigh_frame<const WIDTH: usize>(&mut self, frame: usize, sums: &mut [[f32x4; 4]]) {
        let (frame, live) = (self.evidence.frame(frame), self.evidence.live(frame));
        if live.count_ones() == 1 {
            // One channel says nothing of place, so every seat has the same odds, which only the level sets.
            for observations in frame.bins.chunks(4) {
                let odds = |lane: usize| {
                    observations
                        .get(lane)
                        .map_or(0.0, |observation| if observation.over_floor_db >= CLEAR_DB { 4.0 } else { 0.1 })
                };
                self.values.extend(std::iter::repeat_n(f32x4::from_array(std::array::from_fn(odds)), self.seats.len()));
            }
            return;
        }
        self.table.take_if(|(known, _)| *known != live);
        let (_, table) = self.table.get_or_insert_with(|| (live, Table::new(self.background, self.seats, live, WIDTH)));
        let (Some(table), power) = (table, SHARPNESS * live.count_ones() as f32) else { return };
        for (observations, products) in
            frame.bins.chunks(4).zip(self.outer.of(frame.vectors).as_chunks::<WIDTH>().0.chunks(4))
        {
            for (lane, (observation, &product)) in (0..4).zip(observations.iter().zip(products)) {
                table.measure(observation.bin.into(), product, sums, lane);
            }
            let present = f32x4::from_array([0.0, 1.0, 2.0, 3.0]).simd_lt(f32x4::splat(observations.len() as f32));
            let base = distances(sums[0]);
            let odds = |(&sums, &heard): (&[f32x4; 4], &f32)| present & (heard * raised(base / distances(sums), power));
            self.values.extend(sums[1..].iter().zip(&table.heard).map(odds));
        }
    }
}

/// Adds up the partial sums of four observations.
#[inline(always)]
fn distances(sums: [f32x4; 4]) -> f32x4 {
    let [a, b, c, d] = f32x4::transpose(sums);
    ((a + b) + (c + d)).fast_max(f32x4::ONE)
}

/// `ratio` to a power, within `BOUNDS`. A float's bits are nearly its logarithm, and a parabola mends the rest.
#[inline(always)]
fn raised(ratio: f32x4, power: f32) -> f32x4 {
    const UNIT: f32 = 8_388_608.0;
    let bits: i32x4 = cast(ratio);
    let fraction = (bits & i32x4::splat(0x7f_ffff)).round_float() * (1.0 / UNIT);
    let log = bits.round_float() * (1.0 / UNIT) - 127.0 + 0.346 * fraction * (1.0 - fraction);
    let exponent = (log * power).fast_max(f32x4::splat(BOUNDS[0])).fast_min(f32x4::splat(BOUNDS[1]));
    // From 512 up, a float's mantissa is the number in fixed point, which a shift turns into an exponent.
    cast(cast::<_, i32x4>(exponent + (512.0 + 126.96)) << 9)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn raised_is_near_the_true_power() {
        for (step, power) in (-40..=80).zip([3.0, 6.0, 12.0].into_iter().cycle()) {
            let ratio = 2f32.powf(step as f32 / 3.0 / power);
            let error = raised(f32x4::splat(ratio), power).to_array()[0] / ratio.powf(power);
            assert!((0.9..1.1).contains(&error), "{ratio}^{power} is off by a factor of {error}");
        }
    }
}
