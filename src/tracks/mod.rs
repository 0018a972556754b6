//! Sound for people: playback, the waveform, the spectrogram, and a track for each speaker.

mod choice;
mod mix;
mod playback;
mod speaker;
mod spectrogram;
mod waveform;

pub use mix::Mix;
pub use playback::Playback;
pub use speaker::SpeakerTrack;
pub use spectrogram::{SpectrogramView, spectrogram};
pub use waveform::peaks;

use crate::microphones::{Chosen, Needs, Selection};
use crate::{Plan, Recording};

/// The left and right channels.
pub type Stereo = [Vec<f32>; 2];

/// Every channel that works, however few the method uses. What was found for a stretch is taken to hold outside it.
fn working_channels(recording: &Recording, plan: &Plan) -> Selection {
    let all = plan.survey.select(plan.settings.channels.as_deref(), Needs::All);
    let mut selection = all.unwrap_or_else(|_| plan.selection.clone());
    for Chosen { channel, live, .. } in &mut selection.channels {
        let extent = &recording.channels()[*channel].extent;
        for stretch in live {
            stretch.start = if stretch.start == selection.span.start { extent.start } else { stretch.start };
            stretch.end = if stretch.end == selection.span.end { extent.end } else { stretch.end };
        }
    }
    selection
}
