//! WebVTT and SubRip, which both list timed cues.

use super::sheet::{Entry, Millis, Sheet, one_line};
use crate::Result;
use crate::labels::check_times;
use crate::labels::text::{self, TextFile};

/// Tags that style a cue. Anything else between angle brackets, such as `<laughs>`, is what someone wrote.
const STYLE_TAGS: [&str; 9] = ["b", "i", "u", "c", "v", "font", "lang", "ruby", "rt"];

/// A cue, with its markup taken out.
pub(crate) struct Cue {
    pub times: [f64; 2],
    pub voice: Option<String>,
    /// Its text, cut at each of WebVTT's time stamps, with the time at which each piece starts.
    pub pieces: Vec<(f64, String)>,
}

/// The start and end on a cue's timing line.
fn timing(line: &str) -> Option<[&str; 2]> {
    let (start, rest) = line.split_once("-->")?;
    let start = start.trim();
    let is_clock = start.starts_with(|c: char| c.is_numeric() || c == '-') && start.contains(':');
    (is_clock && !start.contains(char::is_whitespace))
        .then(|| [start, rest.split_whitespace().next().unwrap_or_default()])
}

pub(crate) fn is_vtt(file: &TextFile) -> bool {
    file.text().trim_start().starts_with("WEBVTT")
}

pub(crate) fn fits(file: &TextFile) -> bool {
    is_vtt(file) || file.text().lines().any(|line| timing(line).is_some())
}

pub(crate) fn cues(file: &TextFile) -> Result<Vec<Cue>> {
    let lines: Vec<&str> = file.text().lines().map(str::trim).collect();
    let heads: Vec<_> = lines.iter().enumerate().filter_map(|(index, line)| Some((index, timing(line)?))).collect();
    let is_vtt = is_vtt(file);
    let cue = |(place, &(index, [start, end])): (usize, &(usize, [&str; 2]))| {
        let line = index + 1;
        let times = [file.time(line, "start", start)?, file.time(line, "end", end)?];
        check_times(times[0], times[1]).map_err(|problem| file.error_at(line, problem))?;
        let next = heads.get(place + 1).map(|head| head.0);
        let body = body(&lines[line..next.unwrap_or(lines.len())], next.is_some(), is_vtt);
        let mut cue = Cue { times, voice: None, pieces: vec![(times[0], String::new())] };
        cue.take_markup(&body);
        Ok(cue)
    };
    heads.iter().enumerate().map(cue).collect()
}

/// A cue's text, given the lines up to the next timing line.
fn body(lines: &[&str], has_next: bool, is_vtt: bool) -> String {
    let is_number = |line: &str| line.bytes().all(|byte| byte.is_ascii_digit());
    let own = match lines {
        [own @ .., "", _identifier] if has_next && is_vtt => own,
        [own @ .., counter] if has_next && is_number(counter) => own,
        all => all,
    };
    let is_comment = |block: &[&str]| is_vtt && block[0].split_whitespace().next() == Some("NOTE");
    let blocks = own.split(|line| line.is_empty()).filter(|block| !block.is_empty()).enumerate();
    let said = blocks.filter(|(place, block)| *place == 0 || !is_comment(block)).flat_map(|(_, block)| block);
    said.copied().collect::<Vec<_>>().join("\n")
}

impl Cue {
    fn take_markup(&mut self, body: &str) {
        let mut parts = body.split('<');
        self.say(parts.next().unwrap_or_default());
        for part in parts {
            match part.split_once('>') {
                Some((tag, after)) if self.take_tag(tag) => self.say(after),
                _ => self.say(&format!("<{part}")),
            }
        }
    }

    /// Acts on what stands between angle brackets, if it is a tag.
    fn take_tag(&mut self, tag: &str) -> bool {
        let name = tag.trim_start_matches('/').split([' ', '.']).next().unwrap_or_default().to_ascii_lowercase();
        if let Some(time) = text::seconds(tag).filter(|_| tag.contains(':')) {
            self.pieces.push((time.clamp(self.times[0], self.times[1]), String::new()));
            return true;
        }
        if let ("v", Some((_, voice))) = (name.as_str(), tag.trim_end().split_once(' ')) {
            self.voice.get_or_insert_with(|| unescape(voice));
        }
        STYLE_TAGS.contains(&name.as_str())
    }

    fn say(&mut self, text: &str) {
        if let Some((_, piece)) = self.pieces.last_mut() {
            *piece += &unescape(text);
        }
    }
}

/// Text with its character references resolved. A bare ampersand, which people do write, stays.
fn unescape(text: &str) -> String {
    let named = |name: &str| match name {
        "nbsp" => Some("\u{a0}"),
        "lrm" => Some("\u{200e}"),
        "rlm" => Some("\u{200f}"),
        _ => quick_xml::escape::resolve_xml_entity(name),
    };
    quick_xml::escape::unescape_with(text, named).map_or_else(|_| text.to_owned(), String::from)
}

fn timing_line(entry: &Entry, point: char) -> String {
    let clock = |Millis(time)| {
        format!("{:02}:{:02}:{:02}{point}{:03}", time / 3_600_000, time / 60_000 % 60, time / 1000 % 60, time % 1000)
    };
    format!("{} --> {}", clock(entry.start), clock(entry.end))
}

/// A cue's lines. An empty one would end the cue.
fn cue_text(text: &str) -> String {
    text.lines().map(one_line).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

pub(super) fn write_vtt(sheet: &Sheet) -> String {
    let escape = |text: &str| quick_xml::escape::partial_escape(text).into_owned();
    let names = sheet.names(escape);
    let cues = sheet.entries.iter().map(|entry| {
        let name = &names[entry.row];
        let text = entry.text.map_or_else(|| name.clone(), |text| escape(&cue_text(text)));
        format!("\n{}\n<v {name}>{text}\n", timing_line(entry, '.'))
    });
    std::iter::once("WEBVTT\n".to_owned()).chain(cues).collect()
}

pub(super) fn write_srt(sheet: &Sheet) -> String {
    // SubRip has no escapes, but players take no tag that an invisible word joiner breaks.
    let defuse = |name: &str| name.replace('<', "<\u{2060}").replace('{', "{\u{2060}").replace("-->", "--\u{2060}>");
    let names = sheet.names(defuse);
    let cues = (1..).zip(&sheet.entries).map(|(number, entry)| {
        let words = entry.text.map(|text| format!(": {}", cue_text(text))).unwrap_or_default();
        format!("{number}\n{}\n{}{words}\n\n", timing_line(entry, ','), names[entry.row])
    });
    cues.collect()
}
