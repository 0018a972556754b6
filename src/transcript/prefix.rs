//! Speakers' names in the text of subtitles, as Zoom, WhisperX and we write them: `Ana: Good morning.`

use std::collections::{HashMap, HashSet};

use super::Segment;

/// Meeting services allow no longer names.
const LONGEST_NAME_CHARS: usize = 64;
/// If this share of the lines starts with a name, the file names its speakers.
const NAMED_SHARE: f64 = 0.6;
/// Subtitles of bare turns have no more different lines than this.
const MOST_BARE_NAMES: usize = 30;

/// Moves the names out of the text, if the file as a whole has such. A line that is only a name is left with no text.
pub(super) fn take_names(segments: &mut [Segment]) {
    if segments.iter().all(|segment| segment.name.is_none()) {
        if are_bare_names(segments) {
            segments.iter_mut().for_each(|segment| segment.name = Some(plain(&segment.text)));
        } else {
            take_prefixes(segments);
        }
    }
    if segments.iter().all(|segment| segment.name.as_ref() == Some(&plain(&segment.text))) {
        segments.iter_mut().for_each(|segment| segment.text.clear());
    }
}

/// A name without the word joiners that keep it from being taken for a tag.
fn plain(name: &str) -> String {
    name.replace('\u{2060}', "")
}

/// Whether the lines are a few short ones that end no sentence, and that recur or are our own numbered names.
fn are_bare_names(segments: &[Segment]) -> bool {
    let lines: HashSet<&str> = segments.iter().map(|segment| segment.text.as_str()).collect();
    let is_name = |line: &&str| {
        (1..=LONGEST_NAME_CHARS).contains(&line.chars().count())
            && !line.contains(['\n', ':'])
            && !line.ends_with(['.', ',', '?', '!', '。'])
    };
    let recur = 2 * lines.len() <= segments.len() || lines.iter().any(|line| super::names::is_stand_in(line));
    lines.len() <= MOST_BARE_NAMES && lines.iter().all(is_name) && recur
}

fn take_prefixes(segments: &mut [Segment]) {
    let mut counts = HashMap::<String, usize>::new();
    segments
        .iter()
        .filter_map(|segment| split(&segment.text))
        .for_each(|(name, _)| *counts.entry(name).or_default() += 1);
    let named: usize = counts.values().sum();
    let is_dense =
        named as f64 >= NAMED_SHARE * segments.len() as f64 && counts.len() <= MOST_BARE_NAMES.max(named / 2);
    // Where only some lines are named, what occurs once is more likely the start of a sentence.
    counts.retain(|name, count| *count > 1 || is_dense && (named == segments.len() || name.split(' ').count() <= 4));
    // Some tools name a speaker only where the speaker changes.
    let starts_named =
        segments.first().and_then(|first| split(&first.text)).is_some_and(|(name, _)| counts.contains_key(&name));
    if !(is_dense || starts_named && counts.len() > 1) {
        return;
    }
    let mut last = None;
    for segment in segments {
        match split(&segment.text).filter(|(name, _)| counts.contains_key(name)) {
            Some((name, bytes)) => {
                segment.drop_start(bytes);
                last = Some(name);
            }
            None if is_dense => last = None,
            None => {}
        }
        segment.name.clone_from(&last);
    }
}

/// The name that `text` starts with, and the bytes up to what is said.
fn split(text: &str) -> Option<(String, usize)> {
    let ends_name = |&(at, colon): &(usize, &str)| colon != ":" || text[at + 1..].starts_with(char::is_whitespace);
    let (at, colon) = text.match_indices([':', '：']).find(ends_name)?;
    let (name, said) = (&text[..at], &text[at + colon.len()..]);
    let name = name.strip_prefix('[').and_then(|name| name.strip_suffix(']')).unwrap_or(name).trim();
    let is_name = (1..=LONGEST_NAME_CHARS).contains(&name.chars().count()) && !name.contains('\n');
    is_name.then(|| (plain(name), text.len() - said.trim_start().len()))
}

impl Segment {
    fn drop_start(&mut self, bytes: usize) {
        self.text.drain(..bytes);
        // The words spell the same text, after any spaces.
        let mut left = bytes + self.words.first().map_or(0, |first| first.word.len() - first.word.trim_start().len());
        for word in &mut self.words {
            left = left.saturating_sub(word.word.drain(..word.word.ceil_char_boundary(left)).as_str().len());
        }
        self.words.retain(|word| !word.word.is_empty());
    }
}
