//! A bin's outer product z zᴴ as one real vector, so that scoring it against a model is a dot product.

use bytemuck::cast;
use nalgebra::DMatrix;
use rustfft::num_complex::Complex32;
use wide::{f32x4, f32x8, i16x8, i32x4, i32x8};

use crate::method::auto::evidence::MOST_CHANNELS;

/// What [`Outer::of_phases`] makes of a product of length one.
pub const PHASE_UNIT: f32 = 127.0 * 127.0;

/// Lays Hermitian matrices out by wrapped diagonals: the main one, then the real and the imaginary parts of
/// the entries (c, c + shift) for each shift up to half the channels. Each part fills whole SIMD lanes.
///
/// A observation's parts are within ±127, so its products are exact in 16 bits.
#[derive(Clone)]
pub struct Outer {
    channels: usize,
    lanes: usize,
    /// For each observation, the real parts twice over and then the imaginary ones, so that a shift is an offset.
    unpacked: Vec<i16>,
    products: Vec<i16x8>,
}

impl Outer {
    /// For vectors of this many channels.
    pub fn new(channels: usize) -> Self {
        Self { channels, lanes: channels.div_ceil(8), unpacked: Vec::new(), products: Vec::new() }
    }

    /// The length of a laid-out matrix.
    pub fn width(&self) -> usize {
        self.lanes * (1 + 2 * (self.channels / 2))
    }

    /// The outer products of a frame's vectors, one after another.
    pub fn of(&mut self, vectors: &[[i8; 2]]) -> &[i16x8] {
        self.expand(vectors, |re, im| [re, im])
    }

    /// The same with each channel scaled to one length: the phase transform.
    pub fn of_phases(&mut self, vectors: &[[i8; 2]]) -> &[i16x8] {
        self.expand(vectors, |re, im| {
            let (re, im) = (widened(re), widened(im));
            let scale = (PHASE_UNIT / (re * re + im * im + 0.5)).sqrt();
            [narrowed(re * scale), narrowed(im * scale)]
        })
    }

    fn expand(&mut self, vectors: &[[i8; 2]], scale: impl Fn(i16x8, i16x8) -> [i16x8; 2]) -> &[i16x8] {
        // Constant sizes let the compiler unroll the common cases.
        match self.channels {
            2 => self.expand_sized(2, vectors, scale),
            4 => self.expand_sized(4, vectors, scale),
            8 => self.expand_sized(8, vectors, scale),
            channels => self.expand_sized(channels, vectors, scale),
        }
        &self.products[..vectors.len() / self.channels * self.width()]
    }

    #[inline(always)]
    fn expand_sized(&mut self, channels: usize, vectors: &[[i8; 2]], scale: impl Fn(i16x8, i16x8) -> [i16x8; 2]) {
        let (lanes, observations) = (channels.div_ceil(8), vectors.len() / channels);
        let (half, width) = (16 * lanes, lanes * (1 + 2 * (channels / 2)));
        if self.products.len() < observations * width {
            self.unpacked.resize(observations * 2 * half, 0);
            self.products.resize(observations * width, i16x8::ZERO);
        }
        for (vector, unpacked) in vectors.chunks_exact(channels).zip(self.unpacked.chunks_exact_mut(2 * half)) {
            let mut padded = [[0; 2]; MOST_CHANNELS];
            padded[..channels].copy_from_slice(vector);
            // The second copy overwrites the first one's padding.
            for start in [0, channels] {
                for (lane, &eight) in padded.as_chunks::<8>().0[..lanes].iter().enumerate() {
                    let both: i16x8 = cast(eight);
                    let [re, im] = scale((both << 8) >> 8, both >> 8);
                    unpacked[start + 8 * lane..][..8].copy_from_slice(re.as_array());
                    unpacked[half + start + 8 * lane..][..8].copy_from_slice(im.as_array());
                }
            }
        }
        let rows = self.unpacked.chunks_exact(2 * half).zip(self.products.chunks_exact_mut(width));
        for (unpacked, product) in rows.take(observations) {
            let eight = |at: usize| i16x8::from_array(unpacked[at..at + 8].try_into().expect("eight values"));
            for lane in 0..lanes {
                let (re, im) = (eight(8 * lane), eight(half + 8 * lane));
                product[lane] = re * re + im * im;
                for shift in 1..=channels / 2 {
                    let (other_re, other_im) = (eight(8 * lane + shift), eight(half + 8 * lane + shift));
                    product[(2 * shift - 1) * lanes + lane] = re * other_re + im * other_im;
                    product[2 * shift * lanes + lane] = im * other_re - re * other_im;
                }
            }
        }
    }

    /// Where entry (row, column) has its real part, and the sign of its imaginary part, which is one diagonal
    /// further on.
    fn place(&self, row: usize, column: usize) -> (usize, f32) {
        let shift = (column + self.channels - row) % self.channels;
        match shift {
            0 => (row, 0.0),
            _ if shift <= self.channels / 2 => ((2 * shift - 1) * 8 * self.lanes + row, 1.0),
            _ => (self.place(column, row).0, -1.0),
        }
    }

    /// Reads one entry, z[row] · conj(z[column]), from any laid-out matrix.
    pub fn entry(&self, row: usize, column: usize) -> impl Fn(&[f32x8]) -> Complex32 + use<> {
        let ((at, sign), step) = (self.place(row, column), 8 * self.lanes);
        move |matrix| {
            let floats: &[f32] = bytemuck::cast_slice(matrix);
            Complex32::new(floats[at], sign * floats[at + step])
        }
    }

    /// Lays out a Hermitian `matrix` over `channels`, so that its dot product with z zᴴ is zᴴ matrix z. It is rounded
    /// to whole numbers of the unit that is returned.
    pub fn quadratic_form(&self, matrix: &DMatrix<Complex32>, channels: &[usize], out: &mut [i16x8]) -> f32 {
        let mut exact = vec![f32x8::ZERO; out.len()];
        let floats: &mut [f32] = bytemuck::cast_slice_mut(&mut exact);
        for (i, &row) in channels.iter().enumerate() {
            floats[row] = matrix[(i, i)].re;
            for (j, &column) in channels.iter().enumerate().take(i) {
                let (at, sign) = self.place(row, column);
                floats[at] = 2.0 * matrix[(i, j)].re;
                floats[at + 8 * self.lanes] = 2.0 * sign * matrix[(i, j)].im;
            }
        }
        // With each lane's sizes adding up to no more than this, no sum in `partial_dot` passes 32 bits.
        let unit = exact.iter().map(|eight| eight.abs()).sum::<f32x8>().fast_reduce_max() / f32::from(i16::MAX);
        out.iter_mut().zip(exact).for_each(|(out, eight)| *out = narrowed(eight / unit));
        unit
    }
}

/// The dot product of an outer product and a form, as four partial sums.
#[inline(always)]
pub fn partial_dot(product: &[i16x8], form: &[i16x8]) -> f32x4 {
    product.iter().zip(form).fold(i32x4::ZERO, |sum, (&a, &b)| sum + a.dot(b)).round_float()
}

/// Adds `weight` times an outer product to a laid-out matrix.
#[inline(always)]
pub fn add_product(sums: &mut [f32x8], weight: f32, product: &[i16x8]) {
    sums.iter_mut().zip(product).for_each(|(sum, &value)| *sum += widened(value) * weight);
}

#[inline(always)]
fn widened(values: i16x8) -> f32x8 {
    i32x8::from_i16x8(values).round_float()
}

#[inline(always)]
fn narrowed(values: f32x8) -> i16x8 {
    i16x8::from_i32x8_saturate(values.fast_round_int())
}

#[cfg(test)]
mod tests {
    use nalgebra::DVector;

    use super::*;

    fn column_of(vector: &[[i8; 2]]) -> DVector<Complex32> {
        DVector::from_iterator(vector.len(), vector.iter().map(|z| Complex32::new(z[0].into(), z[1].into())))
    }

    fn matrix_of(outer: &Outer, product: &[i16x8]) -> DMatrix<Complex32> {
        let mut sums = vec![f32x8::ZERO; product.len()];
        add_product(&mut sums, 1.0, product);
        DMatrix::from_fn(outer.channels, outer.channels, |row, column| outer.entry(row, column)(&sums))
    }

    #[test]
    fn the_layout_agrees_with_plain_matrices() {
        let mut random = fastrand::Rng::with_seed(1);
        for channels in 2..=MOST_CHANNELS {
            let vectors: Vec<[i8; 2]> = (0..2 * channels).map(|_| [random.i8(-127..), random.i8(-127..)]).collect();
            let (mut outer, z) = (Outer::new(channels), column_of(&vectors[channels..]));
            let width = outer.width();
            let product = outer.of(&vectors)[width..].to_vec();
            assert_eq!(matrix_of(&outer, &product), &z * z.adjoint());

            let (phases, unit) =
                (outer.of_phases(&vectors)[width..].to_vec(), z.map(|z| z / (z.norm_sqr() + 0.5).sqrt()));
            assert!((matrix_of(&outer, &phases).unscale(PHASE_UNIT) - &unit * unit.adjoint()).camax() < 0.02);

            let live: Vec<usize> = (0..channels).filter(|&channel| channel != 2).collect();
            let root = DMatrix::from_fn(live.len(), live.len(), |_, _| Complex32::new(random.f32(), random.f32()));
            let mut form = product.clone();
            let unit = outer.quadratic_form(&(root.adjoint() * &root), &live, &mut form);
            let dot = unit * partial_dot(&product, &form).reduce_add();
            assert!((dot / (root * z.select_rows(&live)).norm_squared() - 1.0).abs() < 5e-3, "{channels} channels");
        }
    }

    #[test]
    fn the_largest_observation_along_a_forms_own_direction_does_not_overflow() {
        for channels in 2..=MOST_CHANNELS {
            let (mut outer, vector) = (Outer::new(channels), vec![[-127, 127]; channels]);
            let (z, product) = (column_of(&vector), outer.of(&vector).to_vec());
            let mut form = product.clone();
            let unit = outer.quadratic_form(&(&z * z.adjoint()), &Vec::from_iter(0..channels), &mut form);
            assert!((unit * partial_dot(&product, &form).reduce_add() / z.norm().powi(4) - 1.0).abs() < 1e-3);
        }
    }
}
