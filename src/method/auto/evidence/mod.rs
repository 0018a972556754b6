//! The one pass over the audio. For each room it keeps the salient time-frequency bins, how likely each is to be
//! speech, and the voice that is heard.

mod floor;
mod mel;
mod pass;
mod salience;
mod spectra;
mod speech;
mod store;

pub use floor::BLOCK_FRAMES;
pub use mel::{BANDS, band_of};
pub use pass::read;
pub use store::{Evidence, Frame, SalientBin, Stretch};

use crate::audio::RATE;

/// A frame is 64 ms: long enough to part two voices' harmonics and to span the lags of a large table.
pub const FRAME_SAMPLES: usize = 1024;
/// Frame `t` stands for the samples from `t * HOP_SAMPLES` to the next hop, and is centred on them.
pub const HOP_SAMPLES: usize = FRAME_SAMPLES / 2;
/// The time from one frame to the next.
pub const HOP_SECONDS: f64 = HOP_SAMPLES as f64 / RATE as f64;
/// The STFT bin of our bin 0 (60 Hz).
pub const LOWEST_BIN: usize = 4;
/// Bins in use, up to 6.9 kHz, where resamplers and codecs start to cut.
pub const BINS: usize = 440;
/// The most channels that a room has.
pub const MOST_CHANNELS: usize = 16;

/// A value for each bin in use.
type Spectrum = [f32; BINS];

/// Power that counts as none: about that of the last bit of 16, which keeps digital silence finite.
const SILENCE: f32 = 1e-7;

/// 10 log₁₀ of a positive power, to within 0.15 dB: a float's bits are nearly its logarithm.
pub fn decibels(power: f32) -> f32 {
    power.to_bits() as i32 as f32 * (3.0103 / 8_388_608.0) - 382.18
}
