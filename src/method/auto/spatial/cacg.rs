//! A seat's model: a complex angular central Gaussian (cACG) for each bin, after Ito, Araki and Nakatani (2016).
//!
//! A vector z across C channels has the log-likelihood `-log det B - C log(zᴴ B⁻¹ z)`, whatever its length. The
//! shape B takes in the direct path, early reflections, gains and polarity with no knowledge of any of them.

use nalgebra::DMatrix;
use wide::{f32x8, i16x8};

use super::outer::{Outer, add_product, partial_dot};
use crate::dsp::Complex32;
use crate::method::auto::evidence::{BINS, Evidence, SalientBin};

/// What a bin says of another falls by this with each bin between them.
const CARRY: f32 = 0.8;
/// The bins around count for at most this many observations.
const BORROWED_OBSERVATIONS: f32 = 5.0;
/// So many observations' worth, and this share of the rest, is spread over all directions, so that none is ruled out.
const FLAT_OBSERVATIONS: f32 = 0.3;
const FLAT_SHARE: f32 = 0.01;

type Matrix = DMatrix<Complex32>;

/// The model of one seat, or of the background.
pub struct Cacg {
    /// For each set of live channels that the seat was heard on.
    precisions: Vec<(u16, Precisions)>,
}

/// B⁻¹ of each bin, scaled to determinant one.
pub struct Precisions {
    /// Bin after bin, as [`Outer`] lays them out.
    pub entries: Vec<i16x8>,
    /// What each bin's entries are counted in.
    pub units: [f32; BINS],
}

impl Cacg {
    /// Fits to the salient bins of `frames`, each with a `weight` from 0 to 1.
    pub fn fit(evidence: &Evidence, frames: &[usize], weight: fn(&SalientBin) -> f32) -> Self {
        let fit_live = |live: u16| {
            let frames: Vec<usize> =
                frames.iter().copied().filter(|&frame| evidence.live(frame) & live == live).collect();
            (live.count_ones() >= 2 && !frames.is_empty())
                .then(|| (live, fit_precisions(evidence, &frames, live, weight)))
        };
        Self { precisions: evidence.live_sets().into_iter().filter_map(fit_live).collect() }
    }

    /// The precisions for frames in which these channels are live.
    pub fn precisions(&self, live: u16) -> Option<&Precisions> {
        self.precisions.iter().find(|(set, _)| *set == live).map(|(_, precisions)| precisions)
    }
}

/// The shape is the scatter of the observations at unit length. Iterating to the maximum likelihood classifies no
/// better.
fn fit_precisions(evidence: &Evidence, frames: &[usize], live: u16, weight: fn(&SalientBin) -> f32) -> Precisions {
    let mut outer = Outer::new(evidence.channels);
    let width = outer.width();
    let channels: Vec<usize> = (0..evidence.channels).filter(|channel| live >> channel & 1 == 1).collect();
    let size = channels.len();
    let entries: Vec<_> = channels
        .iter()
        .flat_map(|&column| channels.iter().map(move |&row| (row, column)))
        .map(|(row, column)| outer.entry(row, column))
        .collect();

    let mut identity = vec![i16x8::ZERO; width];
    let unit = outer.quadratic_form(&Matrix::identity(size, size), &channels, &mut identity);
    let mut sums = vec![f32x8::ZERO; BINS * width];
    for frame in frames.iter().map(|&frame| evidence.frame(frame)) {
        for (observation, product) in frame.bins.iter().zip(outer.of(frame.vectors).chunks_exact(width)) {
            let power = unit * partial_dot(product, &identity).reduce_add();
            add_product(
                &mut sums[usize::from(observation.bin) * width..],
                weight(observation) / (power + 1.0),
                product,
            );
        }
    }
    let scatter = |sums: &[f32x8]| Matrix::from_iterator(size, size, entries.iter().map(|entry| entry(sums)));
    let scatters: Vec<Matrix> = sums.chunks_exact(width).map(scatter).collect();
    let mut precisions = Precisions { entries: vec![i16x8::ZERO; BINS * width], units: [0.0; BINS] };
    for (bin, (scatter, around)) in scatters.iter().zip(neighbourhoods(&scatters)).enumerate() {
        let form = &mut precisions.entries[bin * width..][..width];
        precisions.units[bin] = outer.quadratic_form(&precision(scatter, around), &channels, form);
    }
    precisions
}

/// What the bins around each one say of it, turned by the phase that the seat's lags add from bin to bin.
///
/// A seat with a few seconds of speech has only a handful of observations in each bin, and none in some.
fn neighbourhoods(scatters: &[Matrix]) -> Vec<Matrix> {
    let size = scatters[0].nrows();
    let mut turn = Matrix::zeros(size, size);
    for two in scatters.windows(2) {
        let weight = 1.0 / (two[0].trace().re.max(two[1].trace().re) + 1.0);
        turn.zip_zip_apply(&two[1], &two[0], |sum, above, below| *sum += above * below.conj() * weight);
    }
    turn.apply(|z| *z *= CARRY / (z.norm() + 1e-20));

    let mut around = vec![Matrix::zeros(size, size); scatters.len()];
    let mut sweep = |bins: &mut dyn Iterator<Item = usize>, turn: &Matrix| {
        let mut carried = Matrix::zeros(size, size);
        for bin in bins {
            around[bin] += &carried;
            carried.zip_zip_apply(&scatters[bin], turn, |carried, own, turn| *carried = (*carried + own) * turn);
        }
    };
    sweep(&mut (0..scatters.len()), &turn);
    sweep(&mut (0..scatters.len()).rev(), &turn.conjugate());
    around
}

/// The inverse of a bin's shape, with determinant one.
fn precision(scatter: &Matrix, around: Matrix) -> Matrix {
    let size = scatter.nrows();
    let borrowed = BORROWED_OBSERVATIONS / (around.trace().re + BORROWED_OBSERVATIONS);
    let mut shape = around.scale(borrowed) + scatter;
    let mut load = (FLAT_OBSERVATIONS + FLAT_SHARE * shape.trace().re) / size as f32;
    loop {
        (0..size).for_each(|channel| shape[(channel, channel)] += load);
        // Lags that do not add up around a loop of microphones can leave the borrowed part indefinite.
        let factor =
            shape.clone().cholesky().filter(|factor| factor.l_dirty().diagonal().iter().all(|z| z.re > z.im.abs()));
        if let Some(factor) = factor {
            return factor.inverse().scale((factor.ln_determinant() / size as f32).exp());
        }
        load *= 4.0;
    }
}
