//! One dilated convolution over time, in 16-bit integers, so that every platform gives the same sums.

use serde::Deserialize;
use wide::{f32x4, f32x8, i16x8, i32x4};

/// Activations are rounded to this many steps to the unit.
const STEPS: f32 = 512.0;
/// And cut off here, which keeps a sum over 512 inputs within 32 bits.
const LARGEST: f32 = 63.0;
/// Rows that share each load of the weights.
const TILE_ROWS: usize = 2;
/// Rows that stay in the nearest cache while all outputs are computed for them.
const BLOCK_ROWS: usize = 48;

/// What a layer does besides multiplying.
#[derive(Clone, Copy, Deserialize)]
pub struct Options {
    pub dilation: usize,
    /// Rows are joined in groups of this many first.
    pub stride: usize,
    /// Whether the input is added to the output.
    pub residual: bool,
    /// Whether negative sums become zero.
    pub rectified: bool,
}

/// A layer whose input rows, once joined, are a multiple of eight long.
pub struct Layer {
    options: Options,
    outputs: usize,
    taps: usize,
    /// The length of a joined input row, in eights.
    lanes: usize,
    /// For each four outputs, tap after tap and lane after lane.
    weights: Vec<[i16x8; 4]>,
    scales: Vec<f32x4>,
    biases: Vec<f32x4>,
}

impl Layer {
    /// `weights` has the `shape` (output, tap, input), and each output has a scale and a bias.
    pub fn new(options: Options, shape: [usize; 3], weights: &[i8], scales: &[f32], biases: &[f32]) -> Self {
        let [outputs, taps, inputs] = shape;
        assert!(inputs % 8 == 0 && taps * inputs <= 512, "a layer of {taps} taps of {inputs} inputs");
        let (eights, length) = (weights.as_chunks::<8>().0, taps * inputs / 8);
        let lane = |output: usize, at: usize| {
            i16x8::from_array(eights.get(output * length + at).unwrap_or(&[0; 8]).map(i16::from))
        };
        let firsts = (0..outputs).step_by(4);
        let in_fours = |values: &[f32], unit: f32| {
            let four = |first| std::array::from_fn(|next| values.get(first + next).map_or(0.0, |value| value * unit));
            firsts.clone().map(four).map(f32x4::from_array).collect()
        };
        let of_four = |first| (0..length).map(move |at| std::array::from_fn(|next| lane(first + next, at)));
        Self {
            options,
            outputs,
            taps,
            lanes: inputs / 8,
            weights: firsts.clone().flat_map(of_four).collect(),
            scales: in_fours(scales, 1.0 / STEPS),
            biases: in_fours(biases, 1.0),
        }
    }

    /// The output rows for consecutive input rows, which have zeros before and after them.
    pub fn apply(&self, input: &[f32]) -> Vec<f32> {
        let rows = input.len().div_ceil(8 * self.lanes);
        let reach = self.taps / 2 * self.options.dilation;
        let mut padded = vec![i16x8::ZERO; (rows + TILE_ROWS + 2 * reach) * self.lanes];
        for (rounded, &eight) in padded[reach * self.lanes..].iter_mut().zip(input.as_chunks::<8>().0) {
            let bounded = f32x8::from_array(eight).fast_max(f32x8::splat(-LARGEST)).fast_min(f32x8::splat(LARGEST));
            *rounded = i16x8::from_i32x8_saturate((bounded * STEPS).fast_round_int());
        }

        let fours = self.scales.len();
        let mut sums = self.fastest_sums(&padded, rows);
        if self.options.rectified {
            sums.iter_mut().for_each(|sum| *sum = sum.fast_max(f32x4::ZERO));
        }
        let mut output = Vec::with_capacity(rows * self.outputs);
        for row in sums.chunks_exact(fours).take(rows) {
            output.extend_from_slice(&bytemuck::cast_slice(row)[..self.outputs]);
        }
        if self.options.residual {
            crate::dsp::add_scaled(&mut output, 1.0, input);
        }
        output
    }

    fn fastest_sums(&self, padded: &[i16x8], rows: usize) -> Vec<f32x4> {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: this processor has AVX2.
            return unsafe { self.sums_by_avx2(padded, rows) };
        }
        self.sums(padded, rows, |sums, inputs, weights| (0..4).for_each(|at| sums[at] += inputs.dot(weights[at])))
    }

    /// The same sums, two outputs to an instruction. The compiler does not find this by itself.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2")]
    fn sums_by_avx2(&self, padded: &[i16x8], rows: usize) -> Vec<f32x4> {
        use std::arch::x86_64::{__m256i, _mm256_add_epi32, _mm256_broadcastsi128_si256, _mm256_madd_epi16};

        use bytemuck::cast;
        self.sums(padded, rows, |sums, inputs, weights| {
            let (before, weights): ([__m256i; 2], [__m256i; 2]) = (cast(*sums), cast(*weights));
            let inputs = _mm256_broadcastsi128_si256(cast(inputs));
            let after = |half: usize| _mm256_add_epi32(before[half], _mm256_madd_epi16(inputs, weights[half]));
            *sums = cast([after(0), after(1)]);
        })
    }

    /// Each row's scaled sums, in fours. `add` adds eight inputs times their weights to four outputs' partial sums.
    #[inline(always)]
    fn sums(&self, padded: &[i16x8], rows: usize, add: impl Fn(&mut [i32x4; 4], i16x8, &[i16x8; 4])) -> Vec<f32x4> {
        let (fours, lanes) = (self.scales.len(), self.lanes);
        let mut sums = vec![f32x4::ZERO; (rows + TILE_ROWS) * fours];
        for block in (0..rows).step_by(BLOCK_ROWS) {
            for (four, weights) in self.weights.chunks_exact(self.taps * lanes).enumerate() {
                for row in (block..rows.min(block + BLOCK_ROWS)).step_by(TILE_ROWS) {
                    let mut tile = [[i32x4::ZERO; 4]; TILE_ROWS];
                    for tap in 0..self.taps {
                        let inputs = &padded[(row + tap * self.options.dilation) * lanes..][..TILE_ROWS * lanes];
                        let (first, second) = inputs.split_at(lanes);
                        for ((&first, &second), weights) in first.iter().zip(second).zip(&weights[tap * lanes..]) {
                            add(&mut tile[0], first, weights);
                            add(&mut tile[1], second, weights);
                        }
                    }
                    for (row, partial) in (row..).zip(tile) {
                        let [a, b, c, d] = i32x4::transpose(partial);
                        sums[row * fours + four] =
                            (a + b + c + d).round_float() * self.scales[four] + self.biases[four];
                    }
                }
            }
        }
        sums
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_agrees_with_the_plain_sums() {
        let mut random = fastrand::Rng::with_seed(1);
        for (outputs, taps, dilation, rows) in [(16, 3, 4, 101), (6, 1, 1, 1), (3, 5, 2, 7)] {
            let options = Options { dilation, stride: 1, residual: outputs == 16, rectified: taps == 3 };
            let weights: Vec<i8> = (0..outputs * taps * 16).map(|_| random.i8(-127..)).collect();
            let mut floats = |count: usize| -> Vec<f32> { (0..count).map(|_| random.f32() - 0.5).collect() };
            let (scales, biases, input) = (floats(outputs), floats(outputs), floats(16 * rows));
            let input: Vec<f32> = input.iter().map(|value| (value * STEPS).round() / STEPS).collect();
            let found = Layer::new(options, [outputs, taps, 16], &weights, &scales, &biases).apply(&input);
            assert_eq!(found.len(), rows * outputs);
            for (index, found) in found.into_iter().enumerate() {
                let (row, output) = (index / outputs, index % outputs);
                let term = |at: usize| {
                    let source = (row + at / 16 * dilation).checked_sub(taps / 2 * dilation)?;
                    Some(input.get(16 * source + at % 16)? * f32::from(weights[output * taps * 16 + at]))
                };
                let sum = (0..taps * 16).filter_map(term).sum::<f32>() * scales[output] + biases[output];
                let sum = if options.rectified { sum.max(0.0) } else { sum };
                let expected = sum + if options.residual { input[index] } else { 0.0 };
                assert!((found - expected).abs() < 1e-3, "{found} against {expected}");
            }
        }
    }
}
