//! Transcripts, and who said each part.

mod attribute;
mod names;
mod prefix;
mod whisper;
mod windows;

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::dsp::sort_by_number;
use crate::labels::format::sheet::{Entry, Millis, Sheet};
use crate::labels::format::subtitles::{self, Cue};
use crate::labels::sweep::Span;
use crate::labels::{Format, Labels, Speaker, SpeakerId, TextFile};
use crate::{Error, Result};

/// What was said, and when.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Transcript {
    /// The format that it came in.
    pub format: Format,
    /// The language that Whisper heard.
    pub language: Option<String>,
    /// In order of their starts.
    pub segments: Vec<Segment>,
}

/// A subtitle, or a sentence or so.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Segment {
    /// In seconds.
    pub start: f64,
    /// In seconds.
    pub end: f64,
    /// Plain text, perhaps on several lines.
    pub text: String,
    /// The same text in timed pieces, where the file has word times. The page has no use for them.
    #[serde(skip)]
    pub words: Vec<Word>,
    /// Who said it by the file's own account.
    pub name: Option<String>,
    /// Who said it, once that is known.
    pub speaker: Option<SpeakerId>,
}

/// A word, with the spaces and punctuation around it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Word {
    /// Its text.
    pub word: String,
    /// In seconds.
    pub start: f64,
    /// In seconds.
    pub end: f64,
    /// How sure the recogniser was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub probability: Option<f64>,
}

impl Transcript {
    /// Reads SubRip, WebVTT or Whisper's JSON.
    pub fn read(file: &TextFile) -> Result<Self> {
        Self::read_whole(file)?.with_words_only(file)
    }

    fn with_words_only(mut self, file: &TextFile) -> Result<Self> {
        let has_names = self.segments.iter().any(|segment| segment.name.is_some());
        self.segments.retain(|segment| !segment.text.is_empty());
        if self.segments.is_empty() && has_names {
            return Err(file.error("it holds only turns and their speakers' names, and no words: it is a label file"));
        } else if self.segments.is_empty() {
            return Err(file.error("it holds no timed text: a transcript is SRT, WebVTT or Whisper's JSON"));
        }
        // Numbers that another run or program gave are no one's name, and ours take their place.
        self.segments.iter_mut().for_each(|segment| _ = segment.name.take_if(|name| names::is_stand_in(name)));
        Ok(self)
    }

    /// Reads all the segments, also those that have no words, as in a list of turns.
    pub(crate) fn read_whole(file: &TextFile) -> Result<Self> {
        let mut transcript = if file.is_json() {
            whisper::read(file)?
        } else {
            let format = if subtitles::is_vtt(file) { Format::Vtt } else { Format::Srt };
            let mut segments: Vec<Segment> = subtitles::cues(file)?.into_iter().map(Segment::of_cue).collect();
            windows::unwrap(&mut segments, false);
            prefix::take_names(&mut segments);
            Self { format, language: None, segments }
        };
        let names: HashSet<&String> = transcript.segments.iter().filter_map(|segment| segment.name.as_ref()).collect();
        if names.len() > Labels::MOST_SPEAKERS {
            return Err(Error::OverLimit(format!("{} names over {} speakers", file.name(), Labels::MOST_SPEAKERS)));
        }
        sort_by_number(&mut transcript.segments, |segment| segment.start);
        Ok(transcript)
    }

    /// Reads a file if it is JSON or subtitles with words in it, rather than turns alone.
    pub(crate) fn read_unless_turns(file: &TextFile) -> Result<Option<Self>> {
        if !file.is_json() && !subtitles::fits(file) {
            return Ok(None);
        }
        let whole = Self::read_whole(file)?;
        let is_turn = |segment: &Segment| segment.name.is_some() && segment.text.is_empty();
        let has_words = whole.segments.is_empty() && file.is_json() || !whole.segments.iter().all(is_turn);
        has_words.then(|| whole.with_words_only(file)).transpose()
    }

    /// The transcript with its speakers, as the text of a file. A line that names none gets one from `labels`.
    pub fn write(&self, labels: &Labels, format: Format) -> String {
        let (mut attributed, mut labels) = (self.attributed(labels), labels.clone());
        // A lane that the transcript has a name for is that person, not one more.
        for Speaker { id, name } in self.names(&labels) {
            let own = labels.speakers.iter_mut().find(|speaker| speaker.id == id && names::is_stand_in(&speaker.name));
            own.into_iter().for_each(|speaker| speaker.name.clone_from(&name));
        }
        let mut ids: HashMap<String, SpeakerId> =
            labels.speakers.iter().rev().map(|own| (own.name.clone(), own.id)).collect();
        let mut unused = labels.speakers.iter().map(|speaker| speaker.id + 1).max().unwrap_or(0)..;
        for segment in &mut attributed.segments {
            let Some(name) = &segment.name else { continue };
            let add = || labels.speakers.push_mut(Speaker { id: unused.next().unwrap_or(0), name: name.clone() }).id;
            segment.speaker = Some(*ids.entry(name.clone()).or_insert_with(add));
        }
        let labels = &labels;
        let nobody = labels.speakers.len();
        let entries = attributed.segments.iter().map(|segment| {
            let row = labels.speakers.iter().position(|speaker| Some(speaker.id) == segment.speaker).unwrap_or(nobody);
            let entry = Entry::of(Span { start: segment.start, end: segment.end, row });
            // Subtitles of a few turns can pass for a transcript whose words are the names.
            let is_name = labels.speakers.get(row).is_some_and(|speaker| speaker.name == segment.text);
            // No format holds a stretch with no length, and words must not be lost.
            Entry { end: entry.end.max(Millis(entry.start.0 + 1)), text: (!is_name).then_some(&segment.text), ..entry }
        });
        let sheet = Sheet::new(labels, entries.collect());
        if format == Format::Json { whisper::write(&attributed, &sheet) } else { format.write(&sheet) }
    }
}

impl Segment {
    fn of_cue(Cue { times: [start, end], pieces, voice }: Cue) -> Self {
        let text = pieces.iter().map(|(_, piece)| piece.as_str()).collect::<String>().trim().to_owned();
        let ends: Vec<f64> = pieces.iter().skip(1).map(|&(time, _)| time).chain([end]).collect();
        let word =
            |((start, word), end): ((f64, String), f64)| Word { word, start, end: end.max(start), probability: None };
        let has_word_times = pieces.len() > 1;
        let words = pieces.into_iter().zip(ends).map(word).filter(|word| has_word_times && !word.word.is_empty());
        Self { start, end, text, words: words.collect(), name: voice, speaker: None }
    }
}
