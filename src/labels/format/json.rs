//! Turns as JSON, with speakers by name.

use serde::{Deserialize, Serialize};

use super::gather::Gather;
use super::sheet::Sheet;
use crate::Result;
use crate::labels::text::TextFile;
use crate::labels::{Labels, check_times};

#[derive(Serialize, Deserialize)]
struct Document {
    #[serde(default)]
    recording: String,
    #[serde(default)]
    seconds: f64,
    #[serde(default)]
    speakers: Vec<String>,
    turns: Vec<NamedTurn>,
}

#[derive(Deserialize)]
struct Marks {
    turns: Option<serde::de::IgnoredAny>,
}

#[derive(Serialize, Deserialize)]
struct NamedTurn {
    start: f64,
    end: f64,
    speaker: String,
    confidence: Option<f32>,
}

/// Whether it has our own shape, and not that of a transcript.
pub(super) fn fits(file: &TextFile) -> bool {
    // A file that is no valid JSON is left to `read`, which says where it breaks.
    file.is_json() && !file.is_json_list() && file.json("").map_or(true, |marks: Marks| marks.turns.is_some())
}

pub(super) fn read(file: &TextFile) -> Result<Vec<Labels>> {
    let Document { recording, seconds, speakers, turns } = file.json("a list of turns in JSON")?;
    check_times(0.0, seconds).map_err(|problem| file.error(problem))?;
    let mut gather = Gather::new(file);
    gather.labels(&recording).seconds = seconds;
    for name in &speakers {
        gather.speaker(&recording, name)?;
    }
    for (number, turn) in (1..).zip(&turns) {
        check_times(turn.start, turn.end).map_err(|problem| file.error(format_args!("turn {number}: {problem}")))?;
        let confidence = turn.confidence.map_or(1.0, |confidence| confidence.clamp(0.0, 1.0));
        gather.turn(1, &recording, &turn.speaker, [turn.start, turn.end])?.confidence = confidence;
    }
    Ok(gather.finish())
}

pub(super) fn write(sheet: &Sheet) -> String {
    let speakers = sheet.names(str::to_owned);
    let turns = sheet.entries.iter().map(|entry| NamedTurn {
        start: entry.start.seconds(),
        end: entry.end.seconds(),
        speaker: speakers[entry.row].clone(),
        confidence: entry.confidence.map(|confidence| (confidence * 1000.0).round() / 1000.0),
    });
    let turns = turns.collect();
    pretty_json(&Document { recording: sheet.recording.clone(), seconds: sheet.length.seconds(), speakers, turns })
}

/// Plain data as the text of a JSON file.
pub fn pretty_json(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("plain data has a JSON form") + "\n"
}
