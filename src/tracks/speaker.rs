//! One speaker's turns as a WAV as long as the recording.

use std::collections::HashSet;
use std::mem::take;
use std::ops::Range;

use super::choice::rank;
use super::working_channels;
use crate::audio::{RATE, WavSamples, WavWriter};
use crate::labels::{Labels, SpeakerId, TurnRules};
use crate::microphones::Chosen;
use crate::{Plan, Recording, Result};

/// The sound starts this long before a turn and ends this long after it, to keep soft consonants and breaths.
const MARGIN_SECONDS: f64 = 0.15;
/// The outer part of the margin, in which it fades.
const FADE_SECONDS: f64 = 0.1;
/// One decibel under full scale.
const PEAK: f32 = 0.89;
const BLOCK_FRAMES: u64 = 1 << 18;
/// File systems allow 255 bytes, which must also hold the recording's name.
const LONGEST_NAME_BYTES: usize = 80;

/// A stretch in which the speaker is heard.
struct Passage {
    frames: Range<u64>,
    /// Its place in [`SpeakerTrack::channels`].
    channel: usize,
}

/// Makes the file a block at a time, from the speaker's best channel at that channel's own sample rate.
///
/// It goes through the recording twice: to find the peak, and then to write.
pub struct SpeakerTrack {
    /// The best first. The others stand in where it does not work.
    channels: Vec<Chosen>,
    passages: Vec<Passage>,
    rate: u32,
    frames: u64,
    done: u64,
    peak: f32,
    /// Known once the peak is.
    gain: Option<f32>,
    writer: WavWriter<Vec<u8>>,
}

fn for_file_name(text: &str) -> String {
    text.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "_")
}

impl SpeakerTrack {
    /// Each speaker who has a turn, with a name for their file that any system accepts and that no other has.
    pub fn file_names(labels: &Labels) -> Vec<(SpeakerId, String)> {
        let mut taken = HashSet::new();
        let speakers =
            labels.speakers.iter().filter(|speaker| labels.turns.iter().any(|turn| turn.speaker == speaker.id));
        let names = speakers.map(|speaker| {
            let name = &speaker.name[..speaker.name.floor_char_boundary(LONGEST_NAME_BYTES)];
            let stem = Self::file_prefix(labels) + &for_file_name(name);
            let (mut name, mut copies) = (format!("{stem}.wav"), 1);
            while !taken.insert(name.to_lowercase()) {
                copies += 1;
                name = format!("{stem} ({copies}).wav");
            }
            (speaker.id, name)
        });
        names.collect()
    }

    /// How all those names start.
    pub fn file_prefix(labels: &Labels) -> String {
        format!("{} - ", for_file_name(&labels.recording))
    }

    /// Chooses the channel.
    pub fn new(recording: &Recording, plan: &Plan, labels: &Labels, speaker: SpeakerId) -> Result<Self> {
        let selection = working_channels(recording, plan);
        let order = rank(recording, &selection, labels, speaker)?;
        let channels: Vec<Chosen> = order.into_iter().map(|place| selection.channels[place].clone()).collect();
        let rate = recording.take().tracks[recording.channels()[channels[0].channel].track].rate();
        let frames = recording.samples() * u64::from(rate) / RATE as u64;
        let own = labels.turns.iter().filter(|turn| turn.speaker == speaker).copied().collect();
        let turns = TurnRules { longest_pause: 2.0 * MARGIN_SECONDS, shortest_turn: 0.0 }.apply(own);
        let frame = |seconds: f64| ((seconds * f64::from(rate)) as u64).min(frames);
        let passages = turns.iter().map(|turn| Passage {
            frames: frame(turn.start - MARGIN_SECONDS)..frame(turn.end + MARGIN_SECONDS),
            channel: first_to_cover(&channels, turn.start..turn.end),
        });
        let passages = passages.collect();
        let writer = WavWriter::new(Vec::new(), WavSamples::Int16, rate, 1, frames).expect("memory takes any bytes");
        Ok(Self { channels, passages, rate, frames, done: 0, peak: f32::MIN_POSITIVE, gain: None, writer })
    }

    /// The share of the work that is done.
    pub fn progress(&self) -> f64 {
        (f64::from(self.gain.is_some()) + self.done as f64 / self.frames as f64) / 2.0
    }

    /// The file's next bytes, until there are no more. While the peak is being found, they are empty.
    pub fn next_bytes(&mut self, recording: &Recording) -> Result<Option<Vec<u8>>> {
        if self.done == self.frames {
            if self.gain.is_some() {
                return Ok(None);
            }
            (self.gain, self.done) = (Some(PEAK / self.peak), 0);
        }
        let block = self.block(recording, self.done)?;
        self.done += block.len() as u64;
        if self.gain.is_none() {
            // Positive floats are in the same order as their bits, which compare in SIMD.
            self.peak =
                f32::from_bits(block.iter().map(|sample| sample.abs().to_bits()).fold(self.peak.to_bits(), u32::max));
            return Ok(Some(Vec::new()));
        }
        self.writer.write(&[block]).expect("memory takes any bytes");
        Ok(Some(take(self.writer.output())))
    }

    fn block(&self, recording: &Recording, start: u64) -> Result<Vec<f32>> {
        let (end, rate) = (self.frames.min(start + BLOCK_FRAMES), f64::from(self.rate));
        let mut block = vec![0.0; (end - start) as usize];
        let later = &self.passages[self.passages.partition_point(|passage| passage.frames.end <= start)..];
        for Passage { frames, channel } in later.iter().take_while(|passage| passage.frames.start < end) {
            let Chosen { channel, offset, gain, .. } = self.channels[*channel];
            let track = recording.channels()[channel].track;
            let place = recording.channels()[..channel].iter().filter(|other| other.track == track).count();
            // A passage is copied whole from the time of its middle, so a drifting recorder is never resampled.
            let middle = frames.start.midpoint(frames.end) as f64 / rate;
            let shift =
                recording.layout().recorders.get(track).map_or(0.0, |recorder| recorder.file_seconds(middle) - middle);
            let first = frames.start.max(start);
            let samples = &mut block[(first - start) as usize..(frames.end.min(end) - start) as usize];
            let from = first as i64 + (shift * rate).round() as i64;
            recording.take().tracks[track].read_at_rate(self.rate, place, from, samples)?;
            let fade_frames = (FADE_SECONDS * rate) as f32;
            for (sample, frame) in samples.iter_mut().zip(first..) {
                let fade = ((frame - frames.start).min(frames.end - 1 - frame) as f32 / fade_frames).min(1.0);
                *sample = (*sample - offset) * gain * self.gain.unwrap_or(1.0) * fade;
            }
        }
        Ok(block)
    }
}

/// The first of the channels that work for the most of a stretch, in seconds.
fn first_to_cover(channels: &[Chosen], stretch: Range<f64>) -> usize {
    let (start, end) = ((stretch.start * RATE as f64) as u64, (stretch.end * RATE as f64) as u64);
    let covered = |chosen: &Chosen| -> u64 {
        chosen.live.iter().map(|live| live.end.min(end).saturating_sub(live.start.max(start))).sum()
    };
    (0..channels.len()).rev().max_by_key(|&place| covered(&channels[place])).unwrap_or(0)
}
