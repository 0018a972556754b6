//! The correlogram, drawn from the evidence.

use super::evidence::{Evidence, HOP_SECONDS};
use super::room::Room;
use super::spatial::{GccPhat, STEPS_PER_SAMPLE};
use crate::Result;
use crate::audio::Recording;
use crate::method::correlogram::Ink;
use crate::method::framewise::{Grid, phat_correlogram};
use crate::method::{Correlogram, CorrelogramView};
use crate::microphones::Selection;

/// A column pools at least a quarter of a second, or its peaks would flicker.
const FEWEST_FRAMES: f64 = 8.0;
/// A wider column is sampled, so that ten hours draw as fast as ten minutes.
const MOST_FRAMES: usize = 16;
/// In standard deviations of chance, of which noise seldom reaches 4.5.
const INK: Ink = Ink { steps_per_sample: STEPS_PER_SAMPLE, full: 12.0, clear: 4.5 };

/// About the band that the evidence covers.
const BAND_HERTZ: [f64; 2] = [200.0, 7000.0];

/// Draws `view` from a room's evidence or, if it is raw or no room has both channels, from the audio.
pub fn of<'a>(
    recording: &Recording,
    selection: &Selection,
    mut rooms: impl Iterator<Item = &'a Room>,
    view: &CorrelogramView,
) -> Result<Correlogram> {
    let grid = Grid::new(selection, 2.0 * HOP_SECONDS, HOP_SECONDS);
    let within = |room: &'a Room| {
        let place = |channel| room.channels.iter().position(|&place| selection.channels[place].channel == channel);
        Some((&room.evidence, [place(view.pair[0])?, place(view.pair[1])?])).filter(|_| room.channels.len() > 1)
    };
    match rooms.find_map(within) {
        Some((evidence, pair)) if !view.raw => Ok(draw(evidence, grid.seconds(0), pair, view)),
        _ => phat_correlogram(recording, selection, &grid, BAND_HERTZ, view),
    }
}

/// Draws `view` for two of the evidence's channels, whose frame 0 starts at `origin` seconds.
pub fn draw(evidence: &Evidence, origin: f64, pair: [usize; 2], view: &CorrelogramView) -> Correlogram {
    let mut gcc = GccPhat::new(evidence.channels, view.reach + 1.0);
    let mut picture = Correlogram::begin(view);
    let width = (view.to - view.from) / view.columns as f64 / HOP_SECONDS;
    let mut last = None;
    for column in 0..view.columns {
        let middle = (view.from - origin) / HOP_SECONDS + (column as f64 + 0.5) * width;
        let edge = |side: f64| ((middle + side * width.max(FEWEST_FRAMES)).round() as usize).min(evidence.frames());
        let frames = edge(-0.5)..edge(0.5);
        if last.replace(frames.clone()).is_some_and(|last| last == frames) {
            picture.repeat();
        } else {
            gcc.gather(evidence, frames.clone().step_by(frames.len().div_ceil(MOST_FRAMES).max(1)));
            picture.push(gcc.correlation(pair), &INK);
        }
    }
    picture
}
