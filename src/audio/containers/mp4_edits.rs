//! What a player plays of an MP4 track (ISO 14496-12, 8.6.6).

use std::sync::Arc;

use super::itunes::Gapless;
use super::mp4_entry::{after_dates, find, time_width};
use crate::audio::fields::Parsed;
use crate::audio::splice::{Clip, Splice};
use crate::audio::stream::Stream;

/// A stretch of the movie, in seconds.
struct Edit {
    /// Where in the media it starts, unless it is silence.
    from: Option<f64>,
    /// Zero stands for all the rest.
    seconds: f64,
}

/// A track's edits, in order. With none, it plays as it is.
#[derive(Default)]
pub struct EditList {
    edits: Vec<Edit>,
    /// The seconds to which their lengths are rounded.
    tick: f64,
}

impl EditList {
    /// `timescale` is the track's own ticks per second.
    pub fn of(movie: &[u8], track: &[u8], timescale: f64) -> Parsed<Self> {
        let Ok(mut list) = find(track, "edts/elst") else { return Ok(Self::default()) };
        let (width, tick) = (time_width(&mut list)?, 1.0 / after_dates(find(movie, "mvhd")?)?.max(1) as f64);
        let mut edits = Vec::new();
        for _ in 0..list.number(4)? {
            let (duration, start, speed) = (list.number(width)?, list.number(width)?, list.number(4)?);
            // A negative start makes an empty edit, and no speed holds one instant.
            let is_silent = start >> (8 * width - 1) == 1 || speed == 0 && duration > 0;
            edits.push(Edit { from: (!is_silent).then(|| start as f64 / timescale), seconds: duration as f64 * tick });
        }
        // No player would be of use if it obeyed a list that plays nothing.
        Ok(if edits.iter().any(|edit| edit.from.is_some()) { Self { edits, tick } } else { Self::default() })
    }

    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// Follows Apple's tag, unless the edits themselves leave something out at the start.
    pub fn or_gapless(&mut self, tag: &Gapless, timescale: f64) {
        if matches!(self.edits[..], [] | [Edit { from: Some(0.0), .. }]) {
            let (from, seconds) = (tag.delay as f64 / timescale, tag.frames.unwrap_or(0) as f64 / timescale);
            *self = Self { edits: vec![Edit { from: Some(from), seconds }], tick: 0.0 };
        }
    }

    /// The edited stream. Where `media` came in fragments, it starts at `origin` seconds and the last edit has no end,
    /// since the list was written before them.
    pub fn play(&self, media: &Arc<dyn Stream>, origin: Option<f64>) -> Arc<dyn Stream> {
        if self.is_empty() {
            return media.clone();
        }
        let shape = media.shape();
        let frames = |seconds: f64| (seconds * f64::from(shape.rate)).round().min(1e15) as u64;
        let (mut clips, mut seconds) = (Vec::new(), 0.0);
        for (index, edit) in self.edits.iter().enumerate() {
            let at = frames(seconds);
            seconds += edit.seconds;
            let Some(from) = edit.from else { continue };
            let from = frames(from - origin.filter(|&origin| origin <= from).unwrap_or(0.0));
            let (stated, left) = (frames(seconds) - at, shape.frames.saturating_sub(from));
            let runs_out = edit.seconds == 0.0 || origin.is_some() || left < stated + frames(self.tick);
            let frames = if index + 1 == self.edits.len() && runs_out { left } else { stated.min(left) };
            clips.push(Clip { stream: media.clone(), from, at, frames });
        }
        Arc::new(Splice::new(shape, clips))
    }
}
