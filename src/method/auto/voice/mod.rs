//! Who a sound is like: speaker embeddings, and the choice among voices that share a place.

mod embedding;
mod extractor;
mod hmm;

pub use embedding::Embedding;
pub use extractor::{DIMENSIONS, STEP_FRAMES, StepVector, extract, network_name};
pub use hmm::{Step, posteriors};
