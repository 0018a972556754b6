//! The ways in which numbers in files' names could count the parts of tracks.

use super::names;

/// Words before a number that counts the parts of one take, and before one that counts recordings.
const PART_WORDS: [&str; 4] = ["part", "pt", "segment", "chunk"];
const OCCASION_WORDS: [&str; 9] = ["day", "take", "session", "meeting", "episode", "ep", "interview", "week", "lesson"];

/// Each track's parts, as places in a list of files.
pub(super) type Grouping = Vec<Vec<usize>>;

/// A path's runs of letters and of digits, in lower case.
pub(super) fn words(name: &str) -> Vec<String> {
    let letters: Vec<char> = names::split_extension(name).0.to_lowercase().chars().collect();
    let runs =
        letters.chunk_by(|a, b| (a.is_alphabetic(), a.is_ascii_digit()) == (b.is_alphabetic(), b.is_ascii_digit()));
    runs.filter(|run| run[0].is_alphanumeric()).map(String::from_iter).collect()
}

fn is_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit())
}

pub(super) fn says_part(name: &str) -> bool {
    words(names::stem(name)).iter().any(|word| PART_WORDS.contains(&word.as_str()))
}

/// Whether two names count days, takes or the like, and differ in that count.
pub(super) fn count_occasions(first: &str, second: &str) -> bool {
    let (first, second) = (words(first), words(second));
    let differs =
        |(a, b): (&[String], &[String])| OCCASION_WORDS.contains(&a[0].as_str()) && a[0] == b[0] && a[1] != b[1];
    first.windows(2).zip(second.windows(2)).any(differs)
}

/// Whether the names differ only in their numbers.
pub(super) fn are_numbered(names: &[&str]) -> bool {
    let letters = |name: &str| words(names::stem(name)).into_iter().filter(|word| !is_number(word)).collect::<String>();
    names.iter().all(|name| letters(name) == letters(names[0]))
}

/// Every way to make two or more tracks of files in the order of their `names`, by taking one number for the part's.
/// The later the number, the earlier its grouping.
pub(super) fn groupings(names: &[&str]) -> Vec<Grouping> {
    let names: Vec<Vec<String>> = names.iter().map(|name| words(name)).collect();
    let numbers = |words: &[String]| words.iter().filter(|word| is_number(word)).count();
    let mut found: Vec<Grouping> = Vec::new();
    let counters = (0..names.iter().map(|words| numbers(words)).max().unwrap_or(0)).rev();
    // Numbers after the counter may be the track's, as in `ZOOM0002_Tr1`, or a time that goes with the part.
    for (counter, keeps_later) in
        [(None, true)].into_iter().chain(counters.flat_map(|at| [(Some(at), true), (Some(at), false)]))
    {
        let mut tracks: Vec<(Vec<&String>, Vec<usize>)> = Vec::new();
        for (file, words) in names.iter().enumerate() {
            let (counter, mut seen) = (counter.unwrap_or(numbers(words).saturating_sub(1)), 0);
            let is_tracks = |word: &&String| {
                seen += usize::from(is_number(word));
                if is_number(word) {
                    seen <= counter || keeps_later && seen > counter + 1
                } else {
                    !PART_WORDS.contains(&word.as_str())
                }
            };
            let key: Vec<&String> = words.iter().filter(is_tracks).collect();
            match tracks.iter_mut().find(|(own, _)| *own == key) {
                Some((_, parts)) => parts.push(file),
                None => tracks.push((key, vec![file])),
            }
        }
        let grouping: Grouping = tracks.into_iter().map(|(_, parts)| parts).collect();
        if (2..names.len()).contains(&grouping.len()) && !found.contains(&grouping) {
            found.push(grouping);
        }
    }
    found
}
