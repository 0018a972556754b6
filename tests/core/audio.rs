//! Audio files: what is read from them, and what is refused.

mod command;
mod edits;
mod encoded;
pub mod files;
mod mutation;
mod refusals;
mod resampling;
mod restarts;
mod takes;
mod uncompressed;
