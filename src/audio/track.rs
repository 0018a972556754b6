//! One recorder's audio, on its own clock.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::containers::{self, AudioFile};
use super::damage::{self, Damage};
use super::pcm::{Encoding, Order, Pcm};
use super::resample::Resampler;
use super::stream::{Frames, Joined, Shape, Stream};
use super::{MemorySource, RATE, Source, names};
use crate::{Error, Result};

/// One file, or the numbered parts of one take.
pub struct Track {
    /// The name of each part.
    files: Vec<String>,
    /// What was noticed in opening them.
    notes: Vec<String>,
    channel_names: Vec<Option<String>>,
    streams: Vec<JoinedStream>,
}

/// One audio stream, through all the parts.
struct JoinedStream {
    parts: Vec<Box<dyn Stream>>,
    shape: Shape,
    resampler: Option<Resampler>,
}

impl JoinedStream {
    fn new(parts: Vec<Box<dyn Stream>>) -> Self {
        let shape = Shape { frames: parts.iter().map(|part| part.shape().frames).sum(), ..parts[0].shape() };
        Self { parts, shape, resampler: Resampler::new(shape.rate, RATE as u32) }
    }

    fn frames<'a>(
        &'a self,
        resampler: Option<&'a Resampler>,
        channels: Vec<usize>,
        start: i64,
    ) -> Box<dyn Frames + 'a> {
        let Some(resampler) = resampler else { return Box::new(Joined::new(&self.parts, channels, start)) };
        let count = channels.len();
        Box::new(resampler.frames(Joined::new(&self.parts, channels, resampler.first_input(start)), count, start))
    }
}

impl Track {
    /// Opens one file.
    pub fn open(source: Arc<dyn Source>) -> Result<Self> {
        let file = containers::open(&source).map_err(|fault| containers::explain(fault, source.as_ref()))?;
        Ok(Self::join(vec![file], None))
    }

    /// Joins parts that have the same streams. Channels that the recorder did not name take `label`.
    pub(super) fn join(parts: Vec<AudioFile>, label: Option<String>) -> Self {
        let files: Vec<String> = parts.iter().map(|part| part.source.name().to_owned()).collect();
        let mut notes: Vec<String> = parts.iter().flat_map(AudioFile::notes).collect();
        if parts.len() > 1 {
            notes.push(format!("Joined in time, as the parts of one take: {}.", names::list(&files)));
        }
        let shapes = parts[0].shapes();
        let channels = shapes.iter().map(|shape| shape.channels).sum();
        let channel_name = |channel| match parts[0].contents.channel_names.iter().find(|(place, _)| *place == channel) {
            Some((_, name)) => Some(name.clone()),
            None if channels == 1 => label.clone(),
            None => label.as_ref().map(|label| format!("{label} ({})", channel + 1)),
        };
        let channel_names = (0..channels).map(channel_name).collect();
        let mut parts: Vec<_> = parts.into_iter().map(|part| part.contents.streams.into_iter()).collect();
        let streams = shapes.iter().map(|_| JoinedStream::new(parts.iter_mut().filter_map(Iterator::next).collect()));
        Self { files, notes, channel_names, streams: streams.collect() }
    }

    /// A track of samples in memory, one vector per channel, at 16 kHz. Shorter channels end in silence.
    pub fn from_samples(name: &str, channels: &[Vec<f32>]) -> Result<Self> {
        let longest = channels.iter().map(Vec::len).max();
        let frames = longest.ok_or_else(|| Error::Unusable(format!("{name} has no channels")))?;
        let mut bytes = vec![0; 4 * frames * channels.len()];
        for (channel, samples) in channels.iter().enumerate() {
            let places = bytes.as_chunks_mut().0.iter_mut().skip(channel).step_by(channels.len());
            places.zip(samples).for_each(|(place, sample)| *place = sample.to_le_bytes());
        }
        let shape = Shape { rate: RATE as u32, channels: channels.len(), frames: frames as u64 };
        let source = Arc::new(MemorySource::new(name, bytes));
        let streams =
            vec![JoinedStream::new(vec![Box::new(Pcm::new(source, 0, Encoding::Float(Order::Little), shape))])];
        Ok(Self { files: vec![name.to_owned()], notes: Vec::new(), channel_names: vec![None; channels.len()], streams })
    }

    /// The name of its file, or of its first part.
    pub fn name(&self) -> &str {
        &self.files[0]
    }

    /// The name of each part, in order.
    pub fn files(&self) -> &[String] {
        &self.files
    }

    /// For each channel, the name that the recorder or the file gives it, if any.
    pub fn channel_names(&self) -> &[Option<String>] {
        &self.channel_names
    }

    /// The number of channels.
    pub fn channels(&self) -> usize {
        self.channel_names.len()
    }

    /// The file's own samples per second.
    pub fn rate(&self) -> u32 {
        self.streams[0].shape.rate
    }

    /// The length in samples at 16 kHz.
    pub fn samples(&self) -> u64 {
        let samples = |stream: &JoinedStream| (stream.shape.frames * RATE as u64).div_ceil(stream.shape.rate.into());
        self.streams.iter().map(samples).max().unwrap_or(0)
    }

    /// What was noticed in opening the files and in reading them so far, in plain words.
    pub fn notes(&self) -> Vec<String> {
        let damage = self.files.iter().enumerate().filter_map(|(part, name)| {
            let seconds = self.streams.iter().flat_map(|stream| stream.parts[part].damage().seconds());
            damage::note(name, &Vec::from_iter(BTreeSet::from_iter(seconds)))
        });
        self.notes.iter().cloned().chain(damage).collect()
    }

    pub(super) fn damage(&self) -> impl Iterator<Item = &Damage> {
        self.streams.iter().flat_map(|stream| &stream.parts).map(|part| part.damage())
    }

    pub(super) fn shapes(&self) -> Vec<Shape> {
        self.streams.iter().map(|stream| stream.shape).collect()
    }

    /// Fills `samples` with one channel at any rate, from frame `start` at that rate. At the file's own rate they are
    /// the file's own samples.
    pub fn read_at_rate(&self, rate: u32, channel: usize, start: i64, samples: &mut [f32]) -> Result<()> {
        let mut places =
            self.streams.iter().flat_map(|stream| (0..stream.shape.channels).map(move |place| (stream, place)));
        let (stream, place) = places.nth(channel).expect("the caller keeps to the track's channels");
        let resampler = Resampler::new(stream.shape.rate, rate);
        stream.frames(resampler.as_ref(), vec![place], start).read(&mut [samples])
    }

    /// Streams `channels` of this track, in any order, at 16 kHz from sample `start`, which may be negative.
    pub fn reader(&self, channels: &[usize], start: i64) -> TrackReader<'_> {
        assert!(channels.iter().all(|&channel| channel < self.channels()), "no such channel in {}", self.name());
        let mut first = 0;
        let mut streams = Vec::new();
        for stream in &self.streams {
            let own = first..first + stream.shape.channels;
            let wanted: Vec<bool> = channels.iter().map(|channel| own.contains(channel)).collect();
            if wanted.contains(&true) {
                let inner = channels.iter().filter(|channel| own.contains(channel)).map(|channel| channel - first);
                streams.push((wanted, stream.frames(stream.resampler.as_ref(), inner.collect(), start)));
            }
            first = own.end;
        }
        TrackReader { streams }
    }
}

/// Consecutive blocks of some of a track's channels. Samples are finite, and zero before and after the track.
pub struct TrackReader<'a> {
    /// Each stream that is read, with the slices of a block that it fills.
    streams: Vec<(Vec<bool>, Box<dyn Frames + 'a>)>,
}

impl TrackReader<'_> {
    /// Fills one slice per channel, all of one length, with the next samples.
    pub fn read(&mut self, block: &mut [impl AsMut<[f32]>]) -> Result<()> {
        for (wanted, frames) in &mut self.streams {
            let own = block.iter_mut().zip(&*wanted).filter(|(_, wanted)| **wanted);
            frames.read(&mut own.map(|(samples, _)| samples.as_mut()).collect::<Vec<_>>())?;
        }
        Ok(())
    }
}
