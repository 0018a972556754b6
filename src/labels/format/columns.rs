//! Which column of a table holds what.

use crate::labels::text::{self, Row};

// The words that a heading may start with, the likeliest first.
const START: &[&str] = &["start", "begin", "onset", "tmin", "xmin", "from"];
const END: &[&str] = &["end", "stop", "offset", "tmax", "xmax", "to"];
const DURATION: &[&str] = &["duration", "dur", "length"];
const SPEAKER: &[&str] = &["speaker", "spk", "talker", "participant", "who", "label", "name"];
const TIER: &[&str] = &["tier"];
const LABEL: &[&str] = &["annotation", "text", "label", "value"];
const RECORDING: &[&str] = &["recording", "file", "filename", "uri", "meeting", "session"];
const CONFIDENCE: &[&str] = &["confidence"];

const ELAN_UNITS: [&str; 5] = [" - hh:mm:ss.ms", " - ss.msec", " - msec", " - PAL", " - NTSC"];

/// A column of times.
#[derive(Clone, Copy)]
pub(super) struct Times {
    pub column: usize,
    pub unit_seconds: f64,
}

/// Where a row says whose it is.
pub(super) enum Who {
    Speaker(usize),
    /// As ELAN and Praat list the intervals of their tiers.
    Tier {
        name: usize,
        participant: Option<usize>,
        label: Option<usize>,
    },
    /// Each of these columns is a tier, with a label in the rows that are its own.
    Headings(Vec<usize>),
}

pub(super) struct Columns {
    pub start: Times,
    pub end: Times,
    pub end_is_duration: bool,
    pub who: Who,
    pub recording: Option<usize>,
    pub confidence: Option<usize>,
    /// How many columns the header has, if there is one.
    pub count: Option<usize>,
}

impl Columns {
    /// The columns that `row` names, if it is a header, or what keeps it from being a usable one.
    pub fn from_header(row: &Row) -> Option<Result<Self, &'static str>> {
        let words = |heading: &String| -> Vec<String> {
            let words = heading.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
            words.map(|word| word.to_lowercase().trim_end_matches("time").trim_end_matches("id").to_owned()).collect()
        };
        let headings: Vec<Vec<String>> = row.fields.iter().map(words).collect();
        let named = |name: &&str| {
            let columns = (0..headings.len()).filter(|&column| headings[column].first().is_some_and(|w| w == name));
            columns.min_by_key(|&column| (unit_seconds(&headings[column]).is_err(), headings[column].len()))
        };
        let find = |names: &[&str]| names.iter().find_map(named);
        let (start, end) = (find(START)?, find(END).or(find(DURATION))?);
        let times = |column: usize| unit_seconds(&headings[column]).map(|unit_seconds| Times { column, unit_seconds });
        let is_elans = |column: &usize| ELAN_UNITS.iter().any(|unit| row.field(*column).ends_with(unit));
        let who = || match (find(TIER), find(&SPEAKER[..5])) {
            (Some(name), participant) => Some(Who::Tier { name, participant, label: find(LABEL) }),
            (None, None) if is_elans(&start) => {
                let is_tier =
                    |column: &usize| !is_elans(column) && headings[*column].first().is_none_or(|word| word != "file");
                Some(Who::Headings((0..headings.len()).filter(is_tier).collect()))
            }
            _ => find(SPEAKER).map(Who::Speaker),
        };
        let columns = || {
            Ok(Self {
                start: times(start)?,
                end: times(end)?,
                end_is_duration: find(END).is_none(),
                who: who().ok_or("the header has no column called \"speaker\"")?,
                recording: find(RECORDING),
                confidence: find(CONFIDENCE),
                count: Some(headings.len()),
            })
        };
        Some(columns())
    }

    /// The columns of a table as ELAN writes it with no header, if `rows` are such: a tier, perhaps a participant, the
    /// start, the end and perhaps the duration, each in up to three forms, and the annotation.
    pub fn from_elan(rows: &[&Row]) -> Option<Result<Self, &'static str>> {
        let time = |row: &Row, column: usize| text::seconds(row.field(column));
        let is_time = |column: usize| rows.iter().all(|row| time(row, column).is_some());
        let first = (1..=2).find(|&column| is_time(column)).filter(|_| !is_time(0) && !rows.is_empty())?;
        let count = (first..).take_while(|&column| is_time(column)).count();
        let times = |row: &&Row| (first..first + count).filter_map(|column| time(row, column)).collect();
        let times: Vec<Vec<f64>> = rows.iter().map(times).collect();
        let always = |test: &dyn Fn(&[f64]) -> bool| times.iter().all(|own| test(own));
        let is_same = |a: f64, b: f64| (a - b).abs() < 0.002 || (a - b / 1000.0).abs() < 0.002;
        let forms =
            (1..=3).take_while(|&forms| 2 * forms <= count && always(&|at| is_same(at[0], at[forms - 1]))).last()?;
        let has_duration = 3 * forms <= count && always(&|at| (at[forms] - at[0] - at[2 * forms]).abs() < 0.002);
        let label = first + forms * if has_duration { 3 } else { 2 };
        // Three fields are a plain table's, and a number more may be a count or a score that is no duration.
        if label == 3 && rows.iter().all(|row| row.fields.len() == 3)
            || label + 1 < first + count
            || !always(&|at| at[0] <= at[forms])
        {
            return None;
        }
        if rows
            .iter()
            .all(|row| !row.field(first).contains(['.', ',', ':']) && !row.field(first + forms).contains(['.', ',']))
        {
            return Some(Err("it is unclear whether the times are seconds or milliseconds: add a header that says"));
        }
        let [start, end] = [first, first + forms].map(|column| Times { column, unit_seconds: 1.0 });
        let who = Who::Tier { name: 0, participant: (first == 2).then_some(1), label: Some(label) };
        Some(Ok(Self { start, end, end_is_duration: false, who, recording: None, confidence: None, count: None }))
    }

    /// The columns of a table with no header, if `row` is a start and an end with a name before or after them.
    pub fn from_turn(row: &Row) -> Option<Result<Self, &'static str>> {
        let is_time: Vec<bool> = row.fields.iter().map(|field| text::seconds(field).is_some()).collect();
        let (start, speaker) = match is_time[..] {
            [true, true] | [true, true, true] | [true, true, false, ..] => (0, 2),
            [false, true, true] => (1, 0),
            _ if is_time.windows(2).any(|two| two == [true, true]) => {
                return Some(Err("it is unclear which columns hold the times: add the header start,end,speaker"));
            }
            _ => return None,
        };
        let [start, end] = [start, start + 1].map(|column| Times { column, unit_seconds: 1.0 });
        Some(Ok(Self {
            start,
            end,
            end_is_duration: false,
            who: Who::Speaker(speaker),
            recording: None,
            confidence: None,
            count: None,
        }))
    }
}

/// The seconds in one unit of the column that has these words as its heading.
fn unit_seconds(heading: &[String]) -> Result<f64, &'static str> {
    match heading.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        // The milliseconds of `ss.msec` stand after the point.
        [.., "ss" | "s" | "sec", "ms" | "msec"] => Ok(1.0),
        [.., "ms" | "msec" | "millis" | "milliseconds"] => Ok(0.001),
        [.., "min" | "minutes"] => Ok(60.0),
        [.., "frame" | "frames" | "sample" | "samples" | "pal" | "ntsc"] => {
            Err("times should be in seconds, not frames or samples")
        }
        _ => Ok(1.0),
    }
}
