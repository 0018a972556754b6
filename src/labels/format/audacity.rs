//! Audacity's label track: start, end and text between tabs, with no quoting.

use super::gather::Gather;
use super::sheet::{Sheet, one_line};
use crate::Result;
use crate::labels::Labels;
use crate::labels::text::{self, TextFile};

/// The numbered lines that hold a label. One that starts with a backslash holds the last label's frequencies.
fn lines(file: &TextFile) -> impl Iterator<Item = (usize, &str)> {
    // A row may also start with a name such as `#1`, or with a spreadsheet's `#VALUE!`.
    let has_time = |line: &str| line.split(['\t', ',', ';', '|', ' ']).any(|field| text::seconds(field).is_some());
    let is_comment = move |line: &str| {
        line.strip_prefix('#').is_some_and(|rest| {
            rest.starts_with(' ')
                || label(rest).is_some_and(|(_, name)| text::seconds(name).is_none())
                || !has_time(line)
        })
    };
    (1..)
        .zip(file.text().lines())
        .filter(move |(_, line)| !line.trim().is_empty() && !line.starts_with('\\') && !is_comment(line))
}

fn label(line: &str) -> Option<([f64; 2], &str)> {
    let mut fields = line.trim_end().split('\t');
    let times = [text::number(fields.next()?.trim())?, text::number(fields.next()?.trim())?];
    let name = fields.next().unwrap_or_default();
    fields.next().is_none().then_some((times, name))
}

/// Whether the file is just as Audacity writes it. Any other table may have quotes.
pub(super) fn fits(file: &TextFile) -> bool {
    lines(file).all(|(_, line)| label(line).is_some())
}

pub(super) fn read(file: &TextFile) -> Result<Vec<Labels>> {
    let mut gather = Gather::new(file);
    for (line, (times, name)) in lines(file).filter_map(|(number, line)| Some((number, label(line)?))) {
        // A point label marks an instant, and is nobody's turn.
        if times[0] != times[1] {
            gather.turn(line, "", name, times)?;
        }
    }
    Ok(gather.finish())
}

pub(super) fn write(sheet: &Sheet) -> String {
    let names = sheet.names(str::to_owned);
    let lines = sheet.entries.iter().map(|entry| {
        let words = entry.text.map(|text| format!(": {}", one_line(text))).unwrap_or_default();
        format!("{}\t{}\t{}{words}\n", entry.start, entry.end, names[entry.row])
    });
    lines.collect()
}
