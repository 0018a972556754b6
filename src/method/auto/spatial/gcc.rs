//! GCC-PHAT (Knapp and Carter, 1976) over the salient bins of a few frames.

use wide::f32x8;

use super::outer::{Outer, PHASE_UNIT, add_product};
use crate::dsp::{Complex32, Correlator, Peak};
use crate::method::auto::evidence::{BINS, Evidence, FRAME_SAMPLES, LOWEST_BIN};

/// Two steps to the sample, and a parabola between them, place a peak to a few hundredths of a sample.
pub const STEPS_PER_SAMPLE: usize = 2;

/// The cross-spectra of all pairs, pooled over frames.
///
/// Short lags turn the phase slowly, so for a small array neighbouring bins are pooled too, into bands, and the
/// inverse transforms shrink with them.
pub struct GccPhat {
    outer: Outer,
    bins_per_band: usize,
    sums: Vec<f32x8>,
    /// Each band's weight, which evens out how many observations they got.
    weights: Vec<f32>,
    /// What a peak's height is divided by to count standard deviations of chance.
    chance: f32,
    cross: Vec<Complex32>,
    correlator: Correlator,
}

impl GccPhat {
    /// For lags up to `reach` samples.
    pub fn new(channels: usize, reach: f32) -> Self {
        let reach = (reach.ceil() as usize).max(1);
        // The longest lag turns the phase by at most a sixth of a circle across a band.
        let bins_per_band = 1 << (FRAME_SAMPLES / (6 * reach)).clamp(1, 8).ilog2();
        let (outer, bands) = (Outer::new(channels), (LOWEST_BIN + BINS) / bins_per_band + 2);
        Self {
            bins_per_band,
            sums: vec![f32x8::ZERO; bands * outer.width()],
            weights: vec![0.0; bands],
            chance: 1.0,
            cross: vec![Complex32::ZERO; bands],
            correlator: Correlator::new(FRAME_SAMPLES / bins_per_band, reach, STEPS_PER_SAMPLE),
            outer,
        }
    }

    /// Pools these frames in place of the last ones.
    pub fn gather(&mut self, evidence: &Evidence, frames: impl Iterator<Item = usize>) {
        let width = self.outer.width();
        self.sums.fill(f32x8::ZERO);
        self.weights.fill(0.0);
        for frame in frames.map(|frame| evidence.frame(frame)) {
            for (observation, product) in frame.bins.iter().zip(self.outer.of_phases(frame.vectors).chunks_exact(width))
            {
                let band = (LOWEST_BIN + usize::from(observation.bin) + self.bins_per_band / 2) / self.bins_per_band;
                self.weights[band] += 1.0;
                add_product(&mut self.sums[band * width..], 1.0, product);
            }
        }
        let mut variance = 1.0;
        for weight in &mut self.weights {
            let observations = *weight;
            *weight = 1.0 / (observations + 1.0).sqrt();
            variance += observations / (observations + 1.0);
        }
        self.chance = PHASE_UNIT * (2.0 * variance).sqrt() * self.bins_per_band as f32 / FRAME_SAMPLES as f32;
    }

    fn load(&mut self, [first, second]: [usize; 2]) {
        let entry = self.outer.entry(second, first);
        for ((cross, sums), weight) in
            self.cross.iter_mut().zip(self.sums.chunks_exact(self.outer.width())).zip(&self.weights)
        {
            *cross = entry(sums) * (weight / self.chance);
        }
    }

    /// One pair's correlation around lag zero, in standard deviations of chance.
    pub fn correlation(&mut self, pair: [usize; 2]) -> &[f32] {
        self.load(pair);
        self.correlator.correlate(&self.cross)
    }

    /// The top of [`Self::correlation`], with its position as a lag in samples.
    pub fn peak(&mut self, pair: [usize; 2]) -> Peak {
        self.load(pair);
        self.correlator.peak(&self.cross)
    }
}
