//! Finds one room's sound in another, as when a caller comes back through a loudspeaker, and marks it as echo.
//!
//! It works on mel magnitudes, as a residual echo suppressor does, so codecs, distortion and drifting clocks do no
//! harm.

use rayon::prelude::*;

use super::evidence::{BANDS, Evidence, band_of, decibels};
use crate::dsp::{argmax, dot, median, quantile, thin};

/// Delays up to this many frames (a second) are tried.
const LONGEST_DELAY: usize = 32;
/// And this many before zero, where the peak is if the echo goes the other way.
const EARLIEST_DELAY: usize = 2;
/// Frames of the source's speech that the delay and the gains are measured on.
const PROBE_FRAMES: usize = 1200;
/// Fewer than half a second of them show nothing.
const FEWEST_FRAMES: usize = 16;
/// The onsets of unrelated talk seldom correlate by this many deviations of chance.
const SIGNIFICANT: f32 = 6.0;
/// A band further than this under a frame's level holds nothing worth following.
const RANGE_DB: f32 = 45.0;
/// Frames for which a room rings on, and what is left of that after each.
const TAIL_FRAMES: usize = 10;
const TAIL_DECAY: f32 = 0.6;
/// A band is as likely echo as not when it is this many times what was foreseen.
const ECHO_MARGIN: f32 = 4.0;
/// The quantile of a band's ratios that is taken for its gain.
const ECHO_QUANTILE: f32 = 0.4;
/// The weight of the tail beside the direct sound.
const TAIL_WEIGHT: f32 = 0.6;

type Bands = [f32; BANDS];

/// How one room hears another.
struct Path {
    source: usize,
    delay: usize,
    /// The power gain of each band.
    gains: Bands,
}

/// Marks the echo in every room's bins and summaries.
pub fn mark(rooms: &mut [Evidence]) {
    let paths_to = |target: usize| -> Vec<Path> {
        (0..rooms.len())
            .filter(|&source| source != target)
            .filter_map(|source| Path::find(rooms, source, target))
            .collect()
    };
    let paths: Vec<Vec<Path>> = (0..rooms.len()).into_par_iter().map(paths_to).collect();
    for (target, paths) in paths.iter().enumerate().filter(|(_, paths)| !paths.is_empty()) {
        let mut tails = vec![Reverberator::default(); paths.len()];
        for frame in 0..rooms[target].frames() {
            let mut echo = [0.0; BANDS];
            for (path, tail) in paths.iter().zip(&mut tails) {
                let heard = tail.push(powers(&rooms[path.source], (frame + 1).checked_sub(path.delay)));
                (0..BANDS).for_each(|band| echo[band] += path.gains[band] * heard[band]);
            }
            mark_frame(&mut rooms[target], frame, &echo);
        }
    }
    rooms.iter_mut().for_each(Evidence::drop_bands);
}

fn mark_frame(room: &mut Evidence, frame: usize, echo: &Bands) {
    let heard = powers(room, Some(frame));
    let shares: Bands =
        std::array::from_fn(|band| 1.0 / (1.0 + (heard[band] / (ECHO_MARGIN * echo[band] + 1e-12)).powi(2)));
    let (bins, summary) = room.frame_mut(frame);
    for salient in bins {
        let share = shares[band_of(salient.bin)];
        (salient.echo, salient.speech) = ((255.0 * share) as u8, (f32::from(salient.speech) * (1.0 - share)) as u8);
    }
    summary.own_level_db += decibels((1.0 - dot(&heard, &shares) / heard.iter().sum::<f32>()).max(1e-3)).min(0.0);
}

/// A frame's mel powers, which are zero outside the recording.
fn powers(room: &Evidence, frame: Option<usize>) -> Bands {
    let mut powers = [0.0; BANDS];
    if let Some(frame) = frame.filter(|&frame| frame < room.frames()) {
        for (four, levels) in powers.as_chunks_mut::<4>().0.iter_mut().zip(crate::dsp::lanes(&room.bands_db(frame))) {
            *four = (levels * (std::f32::consts::LN_10 / 10.0)).exp().to_array();
        }
    }
    powers
}

/// Smears a source over time as a room does. Its output is a frame behind its input, as a delay is no whole frame.
#[derive(Clone)]
struct Reverberator {
    last: Bands,
    tail: Bands,
}

impl Default for Reverberator {
    fn default() -> Self {
        Self { last: [0.0; BANDS], tail: [0.0; BANDS] }
    }
}

impl Reverberator {
    fn push(&mut self, next: Bands) -> Bands {
        let heard = std::array::from_fn(|band| 0.25 * next[band] + self.last[band] + TAIL_WEIGHT * self.tail[band]);
        self.tail = std::array::from_fn(|band| TAIL_DECAY * self.tail[band] + self.last[band]);
        self.last = next;
        heard
    }
}

/// How much each band has risen since the frame before, less the mean rise: the fine pattern that an echo repeats.
fn onsets(room: &Evidence, frame: usize) -> Bands {
    let (now, before) = (room.bands_db(frame), room.bands_db(frame.saturating_sub(2)));
    let least = room.frame(frame).summary.level_db - RANGE_DB;
    let rises: Bands = std::array::from_fn(|band| (now[band].max(least) - before[band].max(least)).clamp(-12.0, 12.0));
    let mean = rises.iter().sum::<f32>() / BANDS as f32;
    rises.map(|rise| rise - mean)
}

impl Path {
    fn find(rooms: &[Evidence], source: usize, target: usize) -> Option<Self> {
        let (from, to) = (&rooms[source], &rooms[target]);
        let spoken = (TAIL_FRAMES..from.frames()).filter(|&frame| from.frame(frame).summary.speech > 0.0);
        let mut probes = thin(&spoken.collect::<Vec<_>>(), PROBE_FRAMES * 2 / rooms.len().clamp(2, 8));
        let delay = delay(from, to, &probes)?;
        probes.retain(|frame| frame + delay < to.frames());
        if delay <= 1 {
            // Bleed goes both ways at once, and each sound belongs where it is clearer.
            let clarity = |room: &Evidence, frame: usize| room.frame(frame).summary.over_floor_db;
            probes.retain(|&frame| clarity(from, frame) > clarity(to, frame + delay));
        }
        (probes.len() >= FEWEST_FRAMES).then(|| Self { source, delay, gains: gains(from, to, &probes, delay) })
    }
}

/// The delay at which `to` repeats the onsets of `from` in `probes`, if there is one.
fn delay(from: &Evidence, to: &Evidence, probes: &[usize]) -> Option<usize> {
    let mut sums = [0.0; EARLIEST_DELAY + LONGEST_DELAY + 1];
    let (mut squares, mut known) = (sums, std::collections::VecDeque::<(usize, Bands)>::new());
    for &frame in probes {
        let (own, near) = (onsets(from, frame), frame - EARLIEST_DELAY..to.frames().min(frame + LONGEST_DELAY + 1));
        known.retain(|(frame, _)| near.contains(frame));
        known.extend(near.skip(known.len()).map(|frame| (frame, onsets(to, frame))));
        for ((sum, square), (_, other)) in sums.iter_mut().zip(&mut squares).zip(&known) {
            let product = dot(&own, other);
            (*sum, *square) = (*sum + product, *square + product * product);
        }
    }
    // Each sum is weighed against its own terms, as in a t-test, and against the other delays.
    let scores: Vec<f32> = sums.iter().zip(squares).map(|(sum, square)| sum / (square + 1.0).sqrt()).collect();
    let (best, chance) = (argmax(&sums), median(&mut scores.iter().map(|score| score.abs()).collect::<Vec<_>>()));
    best.checked_sub(EARLIEST_DELAY).filter(|_| scores[best] > SIGNIFICANT.max(3.0 * chance))
}

/// Each band's gain, from the frames in which the source is strongest there. Talk in the target's own room only adds to
/// what is heard, so it is a low quantile.
fn gains(from: &Evidence, to: &Evidence, probes: &[usize], delay: usize) -> Bands {
    let pair = |&frame: &usize| {
        let mut room = Reverberator::default();
        let played = (frame - TAIL_FRAMES..=frame + 1).map(|frame| room.push(powers(from, Some(frame)))).last();
        [played.unwrap_or([0.0; BANDS]), powers(to, Some(frame + delay))]
    };
    let pairs: Vec<[Bands; 2]> = probes.iter().map(pair).collect();
    std::array::from_fn(|band| {
        let strong = quantile(&mut pairs.iter().map(|[played, _]| played[band]).collect::<Vec<_>>(), 0.7);
        let ratios =
            pairs.iter().filter(|[played, _]| played[band] >= strong).map(|[played, heard]| heard[band] / played[band]);
        quantile(&mut ratios.collect::<Vec<_>>(), ECHO_QUANTILE)
    })
}
