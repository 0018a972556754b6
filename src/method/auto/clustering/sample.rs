//! A bounded sample of the recording as points, with their lags and levels.

use std::ops::Range;

use fnv::FnvHashSet;
use rayon::prelude::*;

use crate::cluster::PointId;
use crate::dsp::{drawn, median, pairs};
use crate::method::auto::evidence::Evidence;
use crate::method::auto::room::Room;
use crate::method::auto::spatial::GccPhat;

/// Points are drawn in cells of two seconds: about a phrase.
const CELL_POINTS: PointId = 8;
/// A point's lags also draw on this many frames either side.
const MARGIN_FRAMES: usize = 2;

/// A peak over this many standard deviations of chance is seldom chance.
pub const CLEAR: f32 = 5.0;
/// A good point's typical peak is over this many standard deviations of chance, which reach about 4.
const STRONG: f32 = 7.0;
/// A channel with this share of the power places a point by itself, as with headsets, whose lags are faint.
const OWN_SHARE: f32 = 0.75;

/// One point's measurements.
#[derive(Clone)]
pub struct Reading {
    pub id: PointId,
    /// For each pair, in samples; NaN where a channel is not live.
    pub lags: Vec<f32>,
    /// For each pair, the height of its peak in standard deviations of chance.
    pub strengths: Vec<f32>,
    /// Each channel's share of the power.
    pub shares: Vec<f32>,
    /// Whether it is speech from this room.
    pub is_speech: bool,
}

/// Rising points, grouped by the two-second cells that they lie in. A cell seldom holds two people.
pub fn cells(points: &[PointId]) -> impl Iterator<Item = &[PointId]> {
    points.chunk_by(|a, b| a / CELL_POINTS == b / CELL_POINTS)
}

/// About `most` of the points that are `sounding`, in evenly spread cells, and all the others.
pub fn choose(room: &Room, mut sounding: Vec<PointId>, most: usize) -> (Vec<PointId>, Vec<PointId>) {
    let cells: Vec<&[PointId]> = cells(&sounding).collect();
    let wanted = (cells.len() as u64 * most as u64).div_ceil(sounding.len().max(1) as u64);
    let chosen: Vec<PointId> = drawn(cells.len(), wanted as usize).flat_map(|index| cells[index]).copied().collect();
    sounding.retain(|id| chosen.binary_search(id).is_err());
    (distinct(room, chosen), sounding)
}

/// Drops the points that repeat earlier ones exactly, as a jingle or a loop does. Copies of one freak moment would
/// bear each other out, and make a seat.
pub fn distinct(room: &Room, mut points: Vec<PointId>) -> Vec<PointId> {
    let mut heard = FnvHashSet::default();
    points.retain(|&id| {
        let frames = room.frames_of(id).map(|frame| room.evidence.frame(frame)).filter(|frame| !frame.bins.is_empty());
        let is_new = frames.map(|frame| heard.insert((frame.summary.level_db.to_bits(), frame.bins[0].bin)));
        is_new.map(|is_new| if is_new { 1 } else { -1 }).sum::<i32>() > 0
    });
    points
}

/// Measures points.
pub fn read(room: &Room, longest_lag: f32, ids: &[PointId]) -> Vec<Reading> {
    let evidence = &room.evidence;
    let read_one = |gcc: &mut GccPhat, &id: &PointId| {
        let own = room.frames_of(id);
        let live = own.clone().fold(u16::MAX, |live, frame| live & evidence.live(frame));
        gcc.gather(evidence, own.start.saturating_sub(MARGIN_FRAMES)..evidence.frames().min(own.end + MARGIN_FRAMES));
        let measure = |pair: [usize; 2]| match pair.iter().all(|channel| live >> channel & 1 == 1) {
            true => {
                let peak = gcc.peak(pair);
                (peak.position, peak.height)
            }
            false => (f32::NAN, 0.0),
        };
        let (lags, strengths) = pairs(evidence.channels).map(measure).unzip();
        Reading { id, lags, strengths, shares: shares(evidence, own, live), is_speech: room.is_speech(id) }
    };
    let batches = ids.par_chunks(64).flat_map_iter(|ids| {
        let mut gcc = GccPhat::new(evidence.channels, longest_lag);
        ids.iter().map(move |id| read_one(&mut gcc, id))
    });
    batches.collect()
}

fn shares(evidence: &Evidence, frames: Range<usize>, live: u16) -> Vec<f32> {
    let power = |z: &[i8; 2]| f32::from(z[0]).powi(2) + f32::from(z[1]).powi(2);
    let mut shares = vec![0.0; evidence.channels];
    for frame in frames.map(|frame| evidence.frame(frame)) {
        for (salient, vector) in frame.bins.iter().zip(frame.vectors.chunks_exact(evidence.channels)) {
            let scale = f32::from(salient.over_floor_db) * (f32::from(salient.speech) + 1.0)
                / (vector.iter().map(power).sum::<f32>() + 1.0);
            shares.iter_mut().zip(vector).for_each(|(share, z)| *share += scale * power(z));
        }
    }
    let total = shares.iter().sum::<f32>() + f32::MIN_POSITIVE;
    (0..).zip(shares).map(|(channel, share)| if live >> channel & 1 == 1 { share / total } else { f32::NAN }).collect()
}

impl Reading {
    /// Whether it is speech from one clear place: its lags are strong and add up around each loop of three
    /// microphones, or one microphone hears far more than the rest.
    pub fn is_good(&self) -> bool {
        let live: Vec<usize> = (0..self.shares.len()).filter(|&channel| self.shares[channel].is_finite()).collect();
        let index = |first: usize, second: usize| first * (2 * self.shares.len() - first - 1) / 2 + second - first - 1;
        let closes = |three: &&[usize]| {
            let lag = |first: usize, second: usize| self.lags[index(three[first], three[second])];
            (lag(0, 1) + lag(1, 2) - lag(0, 2)).abs() < 1.0
        };
        let clear = || {
            let mut strengths: Vec<f32> = self.strengths.iter().copied().filter(|&strength| strength > 0.0).collect();
            median(&mut strengths) > STRONG && 2 * live.windows(3).filter(closes).count() >= live.windows(3).len()
        };
        self.is_speech && (self.shares.iter().any(|&share| share > OWN_SHARE) || clear())
    }
}
