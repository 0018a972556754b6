//! From seats to turns: each speaker's soft counts and voice become the probability that they speak.
//!
//! This is all that an edit runs again.

mod binarisation;
mod classifier;
mod features;
mod network;
mod resegmentation;
mod seats;
mod turns;

pub use classifier::Classifier;
pub use features::{FEATURES, Features};
pub use turns::widen;
