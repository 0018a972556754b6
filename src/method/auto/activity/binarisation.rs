//! From the probability that somebody speaks to their turns: hysteresis, and a search for pauses that may hide speech.

use std::ops::Range;

/// Where the quiet parts of speech are lost, a pause of up to a second stays in the turn, as people label meetings.
const MASKED: Thresholds = Thresholds { offset: 0.2, pause: 80.0 };
/// On a clean line a pause is plain to hear.
const CLEAR: Thresholds = Thresholds { offset: 0.45, pause: 0.0 };
/// No frame is more evidence for silence than this, as the network cannot hear what noise hides.
const MOST_SILENCE: f32 = 2.5;
/// A turn needs a frame with this probability.
const ONSET: f32 = 0.8;
/// A pause that is bridged is this likely to belong to the turn.
const BRIDGED: f32 = 0.75;

/// How readily a turn is drawn out.
pub struct Thresholds {
    /// A turn goes on for as long as the probability is over this.
    offset: f32,
    /// A pause ends a turn once the evidence for silence, summed over its frames, comes to this.
    pause: f32,
}

impl Thresholds {
    /// `clarity` goes from 0, in a room or in noise, where the quiet parts of speech are lost, to 1 on a clean line.
    ///
    /// Only a line that is `apart` from everybody else has its pauses taken as they sound.
    pub fn new(clarity: f32, apart: bool) -> Self {
        let between = |masked: f32, clear: f32| masked + clarity * (clear - masked);
        Self {
            offset: between(MASKED.offset, CLEAR.offset),
            pause: if apart { between(MASKED.pause, CLEAR.pause) } else { MASKED.pause },
        }
    }

    /// The frames of each turn, with its confidence.
    pub fn turns(&self, speaks: &[f32]) -> Vec<(Range<usize>, f32)> {
        let (mut turns, mut span) = (Vec::<(Range<usize>, f32)>::new(), 0..0);
        let silence = |&speaks: &f32| ((1.0 - speaks) / speaks).ln().clamp(0.0, MOST_SILENCE);
        for run in speaks.chunk_by(|a, b| (*a > self.offset) == (*b > self.offset)) {
            span = span.end..span.end + run.len();
            if !run.iter().any(|&speaks| speaks > ONSET) {
                continue;
            }
            let expected = run.iter().sum::<f32>();
            match turns.last_mut() {
                Some((last, sum)) if speaks[last.end..span.start].iter().map(silence).sum::<f32>() < self.pause => {
                    *sum += expected + BRIDGED * (span.start - last.end) as f32;
                    last.end = span.end;
                }
                _ => turns.push((span.clone(), expected)),
            }
        }
        turns.into_iter().map(|(frames, expected)| (frames.clone(), expected / frames.len() as f32)).collect()
    }
}
