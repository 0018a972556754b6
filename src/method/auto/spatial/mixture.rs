//! The E-step of the spatial mixture: each observation's posterior over the seats and the background, summed by frame.
//!
//! The mixture weights change with time, as in Ito, Araki and Nakatani (2013). Two people at once win different bins.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, cast};
use wide::f32x4;

use super::cacg::Cacg;
use super::likelihood::LikelihoodRatios;
use crate::method::auto::evidence::{Evidence, SalientBin};

/// Bins under 1 kHz: voices have many, and knocks and hisses few.
const LOW_BINS: u16 = 60;
/// Bins over 3 kHz.
const HIGH_BINS: u16 = 188;
/// A seat's mixture weight follows its counts in this many frames either side.
const CONTEXT_FRAMES: usize = 6;
/// The count that every seat starts with, so that a silent one can come back.
const SEAT_PRIOR: f32 = 0.1;
/// The count that the background starts with, so that a few stray bins in a pause go to it.
const BACKGROUND_PRIOR: f32 = 2.0;

/// One seat's posteriors in one frame, summed with several weightings.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct SoftCounts {
    /// With every seat equally likely.
    pub uniform: f32,
    /// The same, counting only bins that leave no doubt.
    pub sure: f32,
    /// With each seat as likely as it is in the frames around, as in all that follow.
    pub total: f32,
    /// In low bins.
    pub low: f32,
    /// In high bins.
    pub high: f32,
    /// Each bin weighed by its dB over the noise floor.
    pub over_floor: f32,
    /// Each bin weighed by its dB over the frames before.
    pub rise: f32,
    /// Each bin weighed by the share of it that is speech.
    pub speech: f32,
    /// Each bin weighed by that share and by its dB over the noise floor.
    pub speech_over_floor: f32,
    /// Each bin weighed by the share of it that is another room's echo.
    pub echo: f32,
}

impl SoftCounts {
    /// A share of these counts.
    pub fn times(&self, share: f32) -> Self {
        cast(cast::<_, [f32; 10]>(*self).map(|count| share * count))
    }

    /// Adds `share` of other counts.
    pub fn add(&mut self, other: &Self, share: f32) {
        let (sums, counts): (&mut [f32; 10], &[f32; 10]) = (bytemuck::cast_mut(self), bytemuck::cast_ref(other));
        sums.iter_mut().zip(counts).for_each(|(sum, count)| *sum += share * count);
    }
}

/// What a bin counts for in the fields of [`SoftCounts`] from `total` on.
fn weights_of(salient: &SalientBin) -> [f32x4; 2] {
    let &SalientBin { bin, over_floor_db, rise_db, speech, echo } = salient;
    let first = [1, u8::from(bin < LOW_BINS), u8::from(bin >= HIGH_BINS), over_floor_db].map(f32::from);
    let scales = [1.0, 1.0 / 255.0, f32::from(over_floor_db) / 255.0, 1.0 / 255.0];
    [first.into(), f32x4::from([rise_db, speech, speech, echo].map(f32::from)) * f32x4::from(scales)]
}

/// One or more seats and the background, with buffers that are kept from one stretch to the next.
pub struct Mixture<'a> {
    evidence: &'a Evidence,
    seats: usize,
    ratios: LikelihoodRatios<'a>,
    /// For each seat, the others that it need not be told from.
    kin: &'a [Vec<usize>],
    /// For each four bins of a frame, what turns a seat's weighted likelihood ratio into its posterior.
    scales: Vec<f32x4>,
}

impl<'a> Mixture<'a> {
    /// There must be a seat.
    pub fn new(evidence: &'a Evidence, seats: &'a [&'a Cacg], background: &'a Cacg) -> Self {
        let ratios = LikelihoodRatios::new(evidence, seats, background);
        Self { evidence, seats: seats.len(), ratios, kin: &[], scales: Vec::new() }
    }

    /// The same, where doubt between each seat and its `kin` leaves a bin [`SoftCounts::sure`].
    pub fn with_kin(self, kin: &'a [Vec<usize>]) -> Self {
        Self { kin, ..self }
    }

    /// Each seat's counts, frame after frame, from three rounds of expectation and maximisation over the weights.
    pub fn counts(&mut self, frames: Range<usize>) -> Vec<SoftCounts> {
        self.ratios.weigh(frames.clone());
        let mut counts = vec![SoftCounts::default(); frames.len() * self.seats];
        let mut priors = vec![1.0; counts.len()];
        for (index, counts) in counts.chunks_exact_mut(self.seats).enumerate() {
            for (counts, posteriors) in counts.iter_mut().zip(self.posteriors(index, &priors)) {
                let eighth = |posterior: f32x4| (0..3).fold(posterior, |power, _| power * power);
                (counts.uniform, counts.sure) = (sum(posteriors.clone()), sum(posteriors.map(eighth)));
                counts.total = counts.uniform;
            }
            self.count_sure_with_kin(index, self.evidence.live(frames.start + index).count_ones() == 1, counts);
        }
        self.update_priors(frames.clone(), &counts, &mut priors);
        for (index, counts) in counts.chunks_exact_mut(self.seats).enumerate() {
            counts.iter_mut().zip(self.posteriors(index, &priors)).for_each(|(counts, each)| counts.total = sum(each));
        }
        self.update_priors(frames.clone(), &counts, &mut priors);
        let mut weights: Vec<[[f32x4; 2]; 4]> = Vec::new();
        for (index, counts) in counts.chunks_exact_mut(self.seats).enumerate() {
            weights.clear();
            let fours = self.evidence.frame(frames.start + index).bins.chunks(4);
            weights.extend(
                fours.map(|four| std::array::from_fn(|lane| four.get(lane).map_or([f32x4::ZERO; 2], weights_of))),
            );
            for (counts, posteriors) in counts.iter_mut().zip(self.posteriors(index, &priors)) {
                let mut sums = [f32x4::ZERO; 2];
                for (four, weights) in posteriors.zip(&weights) {
                    for (posterior, weights) in four.to_array().into_iter().zip(weights) {
                        sums = [sums[0] + posterior * weights[0], sums[1] + posterior * weights[1]];
                    }
                }
                bytemuck::cast_mut::<_, [f32; 10]>(counts)[2..].copy_from_slice(bytemuck::cast_slice(&sums));
            }
        }
        counts
    }

    /// Each seat's counts for all of `frames` together.
    pub fn totals(&mut self, frames: Range<usize>) -> Vec<SoftCounts> {
        let mut totals = vec![SoftCounts::default(); self.seats];
        for counts in self.counts(frames).chunks_exact(totals.len()) {
            totals.iter_mut().zip(counts).for_each(|(total, counts)| total.add(counts, 1.0));
        }
        totals
    }

    /// Follows [`Self::posteriors`] with uniform priors. With only one channel, every seat is kin to every other.
    fn count_sure_with_kin(&self, index: usize, is_alone: bool, counts: &mut [SoftCounts]) {
        for (seat, kin) in self.kin.iter().enumerate().filter(|(_, kin)| is_alone || !kin.is_empty()) {
            let sure = |(ratios, &scale): (&[f32x4], &f32x4)| {
                let together = match is_alone {
                    true => 1.0 - scale,
                    false => scale * kin.iter().fold(ratios[seat], |sum, &other| sum + ratios[other]),
                };
                let square = together * together;
                ratios[seat] * scale * together * square * square * square
            };
            counts[seat].sure = sum(self.ratios.of(index).zip(&self.scales).map(sure));
        }
    }

    /// For each seat, its posterior in every bin of the frame at `index`.
    #[inline(always)]
    fn posteriors(
        &mut self,
        index: usize,
        priors: &[f32],
    ) -> impl Iterator<Item = impl Iterator<Item = f32x4> + Clone> {
        let (ratios, priors) = (self.ratios.of(index), &priors[index * self.seats..][..self.seats]);
        let scale = |ratios: &[f32x4]| {
            1.0 / ratios.iter().zip(priors).fold(f32x4::ONE, |sum, (&ratio, &prior)| sum + ratio * prior)
        };
        self.scales.clear();
        self.scales.extend(ratios.clone().map(scale));
        let fours = ratios.zip(&self.scales);
        let of_seat = move |(seat, &prior): (usize, &f32)| {
            fours.clone().map(move |(ratios, &scale)| ratios[seat] * scale * prior)
        };
        priors.iter().enumerate().map(of_seat)
    }

    /// Sets each seat's prior odds against the background from the counts in the frames around.
    fn update_priors(&self, frames: Range<usize>, counts: &[SoftCounts], priors: &mut [f32]) {
        let (mut near, mut bins) = (vec![0.0; self.seats], 0.0);
        for front in 0..frames.len() + CONTEXT_FRAMES {
            for (index, sign) in [(front, 1.0), (front.wrapping_sub(2 * CONTEXT_FRAMES + 1), -1.0)] {
                if index < frames.len() {
                    near.iter_mut()
                        .zip(&counts[index * self.seats..])
                        .for_each(|(near, own)| *near += sign * own.total);
                    bins += sign * self.evidence.frame(frames.start + index).bins.len() as f32;
                }
            }
            if let Some(index) = front.checked_sub(CONTEXT_FRAMES) {
                let scale = 1.0 / (BACKGROUND_PRIOR + bins - near.iter().sum::<f32>());
                let priors = priors[index * self.seats..].iter_mut();
                priors.zip(&near).for_each(|(prior, near)| *prior = (SEAT_PRIOR + near) * scale);
            }
        }
    }
}

fn sum(fours: impl Iterator<Item = f32x4>) -> f32 {
    fours.sum::<f32x4>().reduce_add()
}
