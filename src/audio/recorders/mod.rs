//! Separate recorders, put on one clock.

mod activity;
mod align;
mod clocked;
mod envelope;
mod export;
mod fit;
mod group;
mod pauses;
mod placement;
mod recorder;
mod stamps;
mod steps;
mod ties;

pub(super) use activity::Talk;
pub(super) use align::{Alignment, align};
pub(super) use clocked::ClockedReader;
pub use export::AlignedWav;
pub use recorder::{Basis, Loss, Recorder};
pub(super) use recorder::{check, notes};

/// The lag of 10 m and a little more, in samples: microphones in one room differ by less.
pub(crate) const ROOM_LAG: f32 = 480.0;
