//! Finds the audio in a file, by its first bytes and never by its name.

mod aiff;
mod caf;
mod chain;
mod flac;
mod itunes;
mod ixml;
mod matroska;
mod mp4;
mod mp4_edits;
mod mp4_entry;
mod mp4_fragment;
mod mpeg;
mod ogg;
mod signature;
mod sphere;
mod wav;

use std::sync::Arc;

use super::fields::{Fault, Parsed};
use super::names::Date;
use super::packets::Packets;
use super::pcm::{Encoding, Pcm};
use super::stream::{Shape, Stream};
use super::{Source, limits};
use crate::Error;

pub(super) const WHAT_TO_TRY: &str = "Try a WAV, FLAC, AIFF, CAF, MP3, Ogg, Opus, M4A, MP4, MOV or WebM file";

/// When a file starts, by a clock that other files may share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stamp {
    /// The seconds on its first packet.
    Packet(f64),
    /// A Broadcast WAV's frames since midnight.
    TimeOfDay(u64),
}

impl Default for Stamp {
    fn default() -> Self {
        Self::Packet(0.0)
    }
}

/// What a container holds.
#[derive(Clone, Default)]
pub(super) struct Contents {
    pub streams: Vec<Arc<dyn Stream>>,
    /// The titles of the first streams, which may be empty.
    titles: Vec<String>,
    /// The codecs of audio streams that cannot be decoded.
    lacking: Vec<String>,
    /// The names that the recorder gave to channels, by their place.
    pub channel_names: Vec<(usize, String)>,
    pub stamp: Stamp,
    /// The day on which it was recorded, by the recorder's calendar.
    pub date: Option<Date>,
    pub is_lossy: bool,
    /// The header promises other audio than the file holds, or was never finished.
    cut_off: bool,
    /// How often the recorder started again and went on writing to it.
    restarts: usize,
    /// The byte from which on another file's header is looked for, if one may follow.
    rest: Option<u64>,
}

impl Contents {
    pub fn of(stream: Arc<dyn Stream>) -> Self {
        Self { streams: vec![stream], ..Self::default() }
    }

    /// Uncompressed audio from `offset`, for the `bytes` that the header states or as far as the file goes.
    fn pcm(source: &Arc<dyn Source>, format: PcmFormat, offset: u64, bytes: Option<u64>) -> Parsed<Self> {
        let PcmFormat { encoding, rate, channels } = format;
        let present = source.size().saturating_sub(offset);
        let bytes = bytes.filter(|&bytes| bytes <= present);
        let frames = bytes.unwrap_or(present).checked_div(channels as u64 * encoding.bytes() as u64);
        let shape = Shape { rate, channels, frames: frames.ok_or(Fault::Broken)? };
        let stream = Arc::new(Pcm::new(source.clone(), offset, encoding, shape));
        Ok(Self { cut_off: bytes.is_none(), rest: Some(offset + bytes.unwrap_or(0)), ..Self::of(stream) })
    }

    fn packets(streams: impl IntoIterator<Item = Packets>, cut_off: bool) -> Self {
        let mut contents = Self { cut_off, ..Self::default() };
        for packets in streams {
            contents.restarts = contents.restarts.max(packets.restarts());
            contents.is_lossy |= packets.codec.is_lossy();
            contents.streams.push(packets.into_stream());
        }
        contents
    }

    fn shapes(&self) -> Vec<Shape> {
        self.streams.iter().map(|stream| stream.shape()).collect()
    }

    fn seconds(&self) -> f64 {
        self.shapes().iter().map(Shape::seconds).fold(0.0, f64::max)
    }

    /// Drops the streams that are empty, and names the channels of the others after their titles.
    fn settle(&mut self) {
        let (mut titles, mut first) = (std::mem::take(&mut self.titles).into_iter(), 0);
        self.streams.retain(|stream| {
            let (Shape { channels, frames, .. }, title) = (stream.shape(), titles.next().unwrap_or_default());
            let title = title.trim_matches(|c: char| c.is_whitespace() || c == '\0');
            let named = if frames == 0 || title.is_empty() { 0 } else { channels };
            // Both sides of a stereo stream are, as a rule, one person.
            let name = |own: usize| if channels > 2 { format!("{title} ({})", own + 1) } else { title.to_owned() };
            self.channel_names.extend((0..named).map(|own| (first + own, name(own))));
            first += if frames == 0 { 0 } else { channels };
            frames > 0
        });
    }
}

/// A file with at least one stream, and no empty one.
#[derive(Clone)]
pub(super) struct AudioFile {
    pub source: Arc<dyn Source>,
    pub contents: Contents,
}

impl AudioFile {
    pub fn shapes(&self) -> Vec<Shape> {
        self.contents.shapes()
    }

    pub fn seconds(&self) -> f64 {
        self.contents.seconds()
    }

    /// The day on which it was recorded, by its name or else by the recorder's calendar.
    pub fn date(&self) -> Option<Date> {
        Date::within(self.source.name()).or(self.contents.date)
    }

    /// What the user should know about it.
    pub fn notes(&self) -> Vec<String> {
        let (name, seconds) = (self.source.name(), self.seconds());
        let lacking = |codec| format!("{name} has a further audio stream in {codec}, which turnscope cannot decode.");
        let mut notes: Vec<String> = self.contents.lacking.iter().map(lacking).collect();
        if self.contents.cut_off {
            notes.push(format!(
                "{name} was cut off, or its header was never finished. All {seconds:.1} s of audio in it are used."
            ));
        }
        if self.contents.restarts > 0 {
            let count = self.contents.restarts + 1;
            notes.push(format!("{name} is {count} recordings end to end. All are used, {seconds:.1} s together."));
        }
        notes
    }
}

/// How uncompressed frames are stored.
#[derive(Clone, Copy)]
struct PcmFormat {
    encoding: Encoding,
    rate: u32,
    channels: usize,
}

/// Sets a codec that we lack aside, so that a file's other streams are still used.
fn decodable<T>(stream: Parsed<T>, lacking: &mut Vec<String>) -> Parsed<Option<T>> {
    match stream {
        Err(Fault::Lacking(codec)) => {
            lacking.push(codec);
            Ok(None)
        }
        other => other.map(Some),
    }
}

/// A codec that we lack, by the code that the file gives it.
fn lacking(code: &[u8]) -> Fault {
    Fault::Lacking(format!("the codec '{}'", code[..code.len().min(40)].trim_ascii().escape_ascii()))
}

pub(super) fn open(source: &Arc<dyn Source>) -> Parsed<AudioFile> {
    let mut contents = chain::open(source)?;
    limits::check(source.name(), &contents.shapes())?;
    contents.settle();
    if contents.streams.is_empty() {
        return Err(contents.lacking.pop().map_or(Fault::NoAudio, Fault::Lacking));
    }
    Ok(AudioFile { source: source.clone(), contents })
}

/// Words a fault of the file that `source` is.
pub(super) fn explain(fault: Fault, source: &dyn Source) -> Error {
    let name = source.name();
    // Inside single quotes, a shell takes everything as text.
    let quoted = format!("'{}'", name.replace('\'', r"'\''"));
    let convert = format!("ffmpeg -i {quoted} -map 0:a -c:a pcm_f32le converted.mka");
    match fault {
        Fault::NotAudio if source.size() == 0 => {
            Error::Malformed(format!("{name} is empty (0 bytes). Copy or export it again"))
        }
        Fault::NotAudio => Error::Unsupported(format!("{name} is not audio that turnscope knows. {WHAT_TO_TRY}")),
        Fault::NoAudio => Error::Unusable(format!("{name} holds no audio. Check that it plays, and export it again")),
        Fault::Broken => Error::Malformed(format!(
            "{name} has a damaged or incomplete header. Copy or export it again, or try to repair it: {convert}"
        )),
        Fault::Lacking(codec) => Error::Unsupported(format!(
            "{name} is in {codec}, which turnscope cannot decode. Convert it with all its channels: {convert}"
        )),
        Fault::Other(error) => error,
    }
}
