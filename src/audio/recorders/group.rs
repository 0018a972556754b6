//! Tracks that are sample-synchronous, as those of one recorder are.

use super::ROOM_LAG;
use super::fit::Fit;
use super::ties::{Ear, Tie, WINDOW};
use crate::Result;
use crate::audio::{RATE, Track};

/// Windows that tell whether two files of one length are synchronous.
const QUICK_WINDOWS: u64 = 32;
/// If this many in a row find nothing, a recorder may have been paused there, or only a jingle may be shared.
const MOST_QUICK_MISSES: u64 = 5;
/// How well no drift must fit for files to count as synchronous. Separate recorders seldom stop on one sample.
const LEVEL_FIT: f64 = 0.9;
const SAME_LENGTH_LEVEL_FIT: f64 = 0.6;
/// Beside an array's files, one of the same length that is this late is the array's processed output.
pub const PROCESSING_LAG: f64 = 3000.0;
const ARRAY_FILES: usize = 3;

/// Tracks that are sample-synchronous.
pub struct Group<'a> {
    /// That of the first.
    pub ear: Ear<'a>,
    pub tracks: Vec<usize>,
}

impl Group<'_> {
    fn is_as_long_as(&self, other: &Self) -> bool {
        let (own, other) = (self.ear.track, other.ear.track);
        own.rate() == other.rate() && own.samples().abs_diff(other.samples()) < RATE as u64 / 100
    }

    pub fn is_synchronous_with(&self, other: &Self, fit: &Fit) -> bool {
        let is_as_long = self.is_as_long_as(other);
        let is_array = is_as_long && self.tracks.len().max(other.tracks.len()) >= ARRAY_FILES;
        let middle_shift = fit.shift + fit.slope * self.ear.track.samples() as f64 / 2.0;
        let is_level = if is_as_long {
            fit.level_fit >= SAME_LENGTH_LEVEL_FIT
        } else {
            fit.level_fit >= LEVEL_FIT && fit.steps.is_empty()
        };
        is_level && middle_shift.abs() <= if is_array { PROCESSING_LAG } else { f64::from(ROOM_LAG) }
    }
}

/// The groups that a few windows show.
pub fn synchronous(tracks: &[Track]) -> Result<Vec<Group<'_>>> {
    let mut groups: Vec<Group> = Vec::new();
    'tracks: for (index, track) in tracks.iter().enumerate() {
        let own = Group { ear: Ear::of(track)?, tracks: vec![index] };
        let room = track.samples().saturating_sub(WINDOW as u64);
        let guesses: Vec<[i64; 2]> =
            (0..QUICK_WINDOWS).map(|step| [(room * step / (QUICK_WINDOWS - 1)) as i64; 2]).collect();
        for group in groups.iter_mut().filter(|group| own.is_as_long_as(group)) {
            let ties = own.ear.ties(&group.ear, &guesses)?;
            let fit = Fit::of(&ties, guesses.len(), &[]).filter(|_| run_throughout(&ties, track));
            if fit.is_some_and(|fit| own.is_synchronous_with(group, &fit)) {
                group.tracks.push(index);
                continue 'tracks;
            }
        }
        groups.push(own);
    }
    Ok(groups)
}

fn run_throughout(ties: &[Tie], track: &Track) -> bool {
    let longest = (track.samples() * (MOST_QUICK_MISSES + 1) / QUICK_WINDOWS) as f64;
    let times: Vec<f64> =
        [0.0].into_iter().chain(ties.iter().map(|tie| tie.at)).chain([track.samples() as f64]).collect();
    times.array_windows().all(|[first, second]| second - first < longest)
}
