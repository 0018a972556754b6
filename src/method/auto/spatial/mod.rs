//! Where a sound is from: lags by GCC-PHAT, and a mixture of complex angular central Gaussians (cACGMM).
//!
//! An *observation* is a salient bin's vector across a room's channels.

mod cacg;
mod gcc;
mod likelihood;
mod mixture;
mod outer;

pub use cacg::Cacg;
pub use gcc::{GccPhat, STEPS_PER_SAMPLE};
pub use mixture::{Mixture, SoftCounts};
