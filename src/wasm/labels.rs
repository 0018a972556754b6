//! The page's calls for turns: correcting, reading, writing, scoring and counting them.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{OpenSession, Outcome};
use crate::audio::Layout;
use crate::audio::recorders::Recorder;
use crate::labels::{Format, Labels, Speaker, Statistics, TextFile};
use crate::project::{Clock, Document, LagTracks};
use crate::score::{self, Disagreement, Match, Scope, Score};
use crate::transcript::Transcript;

#[wasm_bindgen(typescript_custom_section)]
const SHARE: &str = "/** A fraction, unless there was nothing to measure. */\nexport type Share = number | undefined;";

/// Refuses a text file that is too large, before it is loaded.
#[wasm_bindgen(js_name = checkTextSize)]
pub fn check_text_size(name: &str, bytes: f64) -> Outcome<()> {
    Ok(TextFile::check_size(name, bytes as u64)?)
}

/// Reads labels, a transcript, a project or a UEM that came with the recording of this name.
#[wasm_bindgen(js_name = readTextFile)]
pub fn read_text_file(name: &str, bytes: &[u8], recording: &str) -> Outcome<Ts<Document>> {
    Ok(Document::read(&TextFile::decode(name, bytes)?, recording)?.into_ts()?)
}

/// The text of a file, in whichever encoding it is.
#[wasm_bindgen(js_name = textOfFile)]
pub fn text_of_file(name: &str, bytes: &[u8]) -> Outcome<String> {
    Ok(TextFile::decode(name, bytes)?.text().to_owned())
}

fn clock_of(file: Option<Ts<Recorder>>) -> Outcome<Clock> {
    Ok(Clock(file.map(|file| file.to_rust()).transpose()?))
}

/// A transcript crosses as its file's text, which is copied far faster than an object for every word.
fn transcript_in(text: &str) -> Outcome<Transcript> {
    Ok(Transcript::read(&TextFile::decode("The transcript", text.as_bytes())?)?)
}

/// The name of the file whose clock the transcript called `name` goes by, unless it is the recording's.
#[wasm_bindgen(js_name = transcriptClock)]
pub fn transcript_clock(
    name: &str,
    transcript: &str,
    layout: Ts<Layout>,
    labels: Ts<Labels>,
) -> Outcome<Option<String>> {
    let clock = Clock::of_transcript(&layout.to_rust()?, name, &transcript_in(transcript)?, &labels.to_rust()?);
    Ok(clock.0.map(|file| file.name))
}

/// A file to save.
#[derive(Serialize, Tsify)]
pub struct Exported {
    /// The name of the recording or of the file that it goes with.
    stem: String,
    text: String,
}

/// The turns, or a transcript with their speakers, by the clock of `file` or else of the recording.
#[wasm_bindgen(js_name = exportLabels)]
pub fn export_labels(
    labels: Ts<Labels>,
    format: Ts<Format>,
    file: Option<Ts<Recorder>>,
    transcript: Option<String>,
) -> Outcome<Ts<Exported>> {
    let (labels, format) = (clock_of(file)?.labels(&labels.to_rust()?), format.to_rust()?);
    let text = match transcript {
        Some(transcript) => transcript_in(&transcript)?.write(&labels, format),
        None => labels.write(format),
    };
    Ok(Exported { stem: labels.recording, text }.into_ts()?)
}

/// A format's usual extension, with no dot.
#[wasm_bindgen(js_name = extensionOf)]
pub fn extension_of(format: Ts<Format>) -> Outcome<String> {
    Ok(format.to_rust()?.extension().to_owned())
}

/// A transcript of `file`, or else of the recording, with a speaker on each segment. It comes by the recording's
/// clock.
#[wasm_bindgen]
pub fn attribute(transcript: &str, labels: Ts<Labels>, file: Option<Ts<Recorder>>) -> Outcome<Ts<Transcript>> {
    let clock = clock_of(file)?;
    let mut attributed = transcript_in(transcript)?.attributed(&clock.labels(&labels.to_rust()?));
    if let Some(file) = &clock.0 {
        for segment in &mut attributed.segments {
            [segment.start, segment.end] = [segment.start, segment.end].map(|time| file.recording_seconds(time));
        }
    }
    Ok(attributed.into_ts()?)
}

/// The speakers for whom a transcript of `file`, or else of the recording, has a name, under that name.
#[wasm_bindgen(js_name = namesFromTranscript)]
pub fn names_from_transcript(
    transcript: &str,
    labels: Ts<Labels>,
    file: Option<Ts<Recorder>>,
) -> Outcome<Vec<Ts<Speaker>>> {
    let named = transcript_in(transcript)?.names(&clock_of(file)?.labels(&labels.to_rust()?));
    Ok(named.iter().map(Speaker::into_ts).collect::<Result<_, _>>()?)
}

/// An answer held against a reference.
#[derive(Serialize, Tsify)]
pub struct Comparison {
    score: Score,
    matches: Vec<Match>,
    disagreements: Vec<Disagreement>,
}

/// Scores an answer, and says where it is wrong.
#[wasm_bindgen]
pub fn compare(reference: Ts<Labels>, answer: Ts<Labels>, scope: Ts<Scope>) -> Outcome<Ts<Comparison>> {
    let (reference, answer, scope) = (reference.to_rust()?, answer.to_rust()?, scope.to_rust()?);
    let comparison = Comparison {
        score: Score::of(&reference, &answer, &scope),
        matches: score::matches(&reference, &answer, &scope),
        disagreements: score::disagreements(&reference, &answer, &scope),
    };
    Ok(comparison.into_ts()?)
}

/// Who talks how much, who follows whom, and what kind of talk it is.
#[wasm_bindgen]
pub fn statistics(labels: Ts<Labels>) -> Outcome<Ts<Statistics>> {
    Ok(Statistics::of(&labels.to_rust()?).into_ts()?)
}

#[wasm_bindgen]
impl OpenSession {
    /// One block of the lag tracks' CSV, or nothing past the last.
    #[wasm_bindgen(js_name = lagTracks)]
    pub fn lag_tracks(&self, block: usize, file: Option<Ts<Recorder>>) -> Outcome<Option<String>> {
        let (tracks, clock) = (LagTracks::of(&self.session)?, clock_of(file)?);
        Ok((block < tracks.blocks()).then(|| tracks.block(block, &clock)).transpose()?)
    }
}
