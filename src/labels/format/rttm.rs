//! NIST's Rich Transcription Time Marked format.

use super::gather::Gather;
use super::sheet::{Millis, Sheet};
use crate::Result;
use crate::labels::Labels;
use crate::labels::text::{self, Row, TextFile};

/// Whether any line is RTTM's, and not a table's header or a turn of someone called "Speaker 1".
pub(super) fn fits(file: &TextFile) -> bool {
    let is_record = |row: Row| {
        let kind = row.field(0);
        let is_turn = kind.eq_ignore_ascii_case("SPEAKER") && text::number(row.field(3)).is_some();
        let is_kind = kind.bytes().all(|byte| byte.is_ascii_alphabetic() || b"-_/".contains(&byte));
        (is_turn && row.fields.len() >= 8) || (is_kind && row.fields.iter().any(|field| field == "<NA>"))
    };
    file.words().any(is_record)
}

/// The place of the onset. Some tools write a recording's name with its spaces, which moves all that follows.
fn onset_place(row: &Row) -> usize {
    let is_onset = |&place: &usize| {
        row.field(place + 2) == "<NA>" && [place, place + 1].iter().all(|&at| text::seconds(row.field(at)).is_some())
    };
    (3..row.fields.len().saturating_sub(4)).find(is_onset).unwrap_or(3)
}

pub(super) fn read(file: &TextFile) -> Result<Vec<Labels>> {
    let mut gather = Gather::new(file);
    for row in file.words().filter(|row| row.field(0).eq_ignore_ascii_case("SPEAKER")) {
        let onset = onset_place(&row);
        let Some(names @ [_, after @ ..]) = row.fields.get(onset + 4..) else {
            return Err(file.error_at(row.line, "it is cut short: an RTTM line has the speaker as its eighth field"));
        };
        let start = file.time(row.line, "onset", row.field(onset))?;
        let duration = file.time(row.line, "duration", row.field(onset + 1))?;
        // A speaker's name with spaces runs on into the fields for a confidence and a look-ahead.
        let ending = after.iter().rev().take(2).take_while(|f| *f == "<NA>" || text::number(f).is_some());
        let name = names[..names.len() - ending.count()].join(" ");
        gather.turn(row.line, &row.fields[1..onset - 1].join(" "), &name, [start, start + duration])?;
    }
    Ok(gather.finish())
}

/// A name as one field. md-eval takes a semicolon for the start of a comment, and pyannote takes a quote at the start
/// for that of a longer field.
pub(super) fn spell(name: &str) -> String {
    let field = name.replace(|c: char| c.is_whitespace() || c == ';', "_");
    if field.starts_with('"') { field.replace('"', "'") } else { field }
}

pub(super) fn write(sheet: &Sheet) -> String {
    let (recording, names) = (spell(&sheet.recording), sheet.names(spell));
    let lines = sheet.entries.iter().map(|entry| {
        let (start, duration, name) = (entry.start, Millis(entry.end.0 - entry.start.0), &names[entry.row]);
        format!("SPEAKER {recording} 1 {start} {duration} <NA> <NA> {name} <NA> <NA>\n")
    });
    lines.collect()
}
