//! When files start by their own time stamps.

use crate::audio::containers::Stamp;
use crate::audio::{RATE, Track};
use crate::dsp::sort_by_number;

const SECONDS_PER_DAY: f64 = 86_400.0;
/// A caller may join this long after everyone else has left. Later stamps count from somewhere else, as those of RTP
/// and of radio streams do.
const LONGEST_WAIT_SECONDS: f64 = 600.0;
/// Files that start together differ by less, through their codecs' delays.
const ROUNDING_SECONDS: f64 = 0.05;

/// Each track's start in seconds. Tracks whose stamps make one stretch of time count from its start.
pub fn starts(tracks: &[&Track]) -> Vec<f64> {
    let (mut of_packets, mut of_day) = (Vec::new(), Vec::new());
    for (index, track) in tracks.iter().enumerate() {
        match track.parts[0].contents.stamp {
            Stamp::Packet(seconds) => of_packets.push((index, seconds)),
            Stamp::TimeOfDay(frames) => of_day.push((index, frames as f64 / f64::from(track.rate()) % SECONDS_PER_DAY)),
        }
    }
    let latest = of_day.iter().map(|&(_, seconds)| seconds).fold(0.0, f64::max);
    // Editors write 0 where they know no time.
    let after_midnight =
        of_day.iter_mut().filter(|(_, seconds)| *seconds > 0.0 && latest - seconds > SECONDS_PER_DAY / 2.0);
    after_midnight.for_each(|(_, seconds)| *seconds += SECONDS_PER_DAY);

    let mut starts = vec![0.0; tracks.len()];
    // A field recorder that starts after another has stopped is on its next take.
    for (mut stamps, wait) in [(of_packets, LONGEST_WAIT_SECONDS), (of_day, 0.0)] {
        sort_by_number(&mut stamps, |&(_, seconds)| seconds);
        let (mut first, mut end) = (0.0, f64::MIN);
        for (index, seconds) in stamps {
            if seconds > end + wait {
                first = seconds;
            }
            end = end.max(seconds + tracks[index].samples() as f64 / RATE as f64);
            starts[index] = Some(seconds - first).filter(|&start| start > ROUNDING_SECONDS).unwrap_or(0.0);
        }
    }
    starts
}
