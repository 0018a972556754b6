//! Where the packets of MP4's movie fragments lie (ISO 14496-12, 8.8).

use std::collections::HashMap;

use super::mp4_entry::{after_dates, all, find, time_width};
use crate::audio::fields::{Fields, Parsed};

/// One packet, or several alike that follow one another.
pub struct Sample {
    pub offset: u64,
    /// Of each.
    pub bytes: u64,
    /// Of each.
    pub ticks: u64,
    pub count: u64,
    /// When it starts, in ticks from the origin, if the fragment says.
    pub start: Option<u64>,
}

/// What the movie says of each track's fragments, of any medium: one track's data can follow another's.
#[derive(Clone, Copy, Default)]
struct Defaults {
    timescale: f64,
    ticks: u64,
    bytes: u64,
}

/// Reads the fragments of one movie in order.
pub struct Fragments {
    tracks: HashMap<u64, Defaults>,
    /// The movie has packets of its own, which start at 0.
    has_table: bool,
    origin: Option<f64>,
}

impl Fragments {
    pub fn new(movie: &[u8], has_table: bool) -> Self {
        let mut tracks = HashMap::<u64, Defaults>::new();
        for track in all(movie, "trak") {
            let field = |path| find(track, path).and_then(after_dates).unwrap_or(0);
            tracks.entry(field("tkhd")).or_default().timescale = field("mdia/mdhd") as f64;
        }
        for extension in all(find(movie, "mvex").map_or(&[], |extensions| extensions.rest), "trex") {
            let field = |at| Fields::big(extension).skip(at).and_then(|rest| rest.number(4)).unwrap_or(0);
            let own = tracks.entry(field(4)).or_default();
            (own.ticks, own.bytes) = (field(12), field(16));
        }
        Self { tracks, has_table, origin: None }
    }

    /// The seconds at which the first fragment starts, once there is one. A live stream may be hours in by then.
    pub fn origin(&self) -> Option<f64> {
        self.origin
    }

    /// Hands each packet of the `moof` box that starts at `at` to `take` with its track's ID, until that returns false.
    pub fn list(&mut self, moof: &[u8], at: u64, take: &mut dyn FnMut(u64, Sample) -> bool) -> Parsed<()> {
        let origin = match self.origin {
            Some(origin) => origin,
            None => *self.origin.insert(if self.has_table { 0.0 } else { self.earliest(moof) }),
        };
        let mut offset = at;
        for fragment in all(moof, "traf") {
            let mut header = find(fragment, "tfhd")?;
            let (flags, id) = (header.number(4)?, header.number(4)?);
            let defaults = self.tracks.get(&id).copied().unwrap_or_default();
            // With no base of either kind, its data goes on from the previous track fragment's.
            let base = optional(&mut header, flags & 1, 8)?.unwrap_or(if flags & 0x2_0000 == 0 { offset } else { at });
            optional(&mut header, flags & 2, 4)?;
            let default_ticks = optional(&mut header, flags & 8, 4)?.unwrap_or(defaults.ticks);
            let default_bytes = optional(&mut header, flags & 16, 4)?.unwrap_or(defaults.bytes);
            let mut start =
                start_of(fragment).map(|ticks| ticks.saturating_sub((origin * defaults.timescale).round() as u64));
            let mut is_wanted = true;
            offset = base;
            for mut run in all(fragment, "trun").map(Fields::big) {
                let (flags, samples) = (run.number(4)?, run.number(4)?);
                let from = optional(&mut run, flags & 1, 4)?;
                offset = from.map_or(offset, |from| base.wrapping_add_signed((from as i32).into()));
                optional(&mut run, flags & 4, 4)?;
                let count = if flags & 0xF00 == 0 { samples.max(1) } else { 1 };
                for _ in 0..samples / count {
                    let ticks = optional(&mut run, flags & 0x100, 4)?.unwrap_or(default_ticks);
                    let bytes = optional(&mut run, flags & 0x200, 4)?.unwrap_or(default_bytes);
                    run.skip(4 * (flags & 0xC00).count_ones() as usize)?;
                    is_wanted = is_wanted && take(id, Sample { offset, bytes, ticks, count, start: start.take() });
                    offset = offset.saturating_add(bytes * count);
                }
            }
        }
        Ok(())
    }

    fn earliest(&self, moof: &[u8]) -> f64 {
        let seconds = |fragment: &[u8]| {
            let id = find(fragment, "tfhd").ok()?.skip(4).ok()?.number(4).ok()?;
            Some(start_of(fragment)? as f64 / self.tracks.get(&id)?.timescale.max(1.0))
        };
        all(moof, "traf").filter_map(seconds).reduce(f64::min).unwrap_or(0.0)
    }
}

fn start_of(fragment: &[u8]) -> Option<u64> {
    let mut time = find(fragment, "tfdt").ok()?;
    time_width(&mut time).and_then(|width| time.number(width)).ok()
}

fn optional(fields: &mut Fields, flag: u64, bytes: usize) -> Parsed<Option<u64>> {
    if flag == 0 { Ok(None) } else { fields.number(bytes).map(Some) }
}
