//! Whether what a project file says agrees with itself.

use std::collections::HashSet;

use super::Work;
use super::run::Run;
use crate::labels::{Labels, SpeakerId, Turn, check_times};

/// Far more ids than a person can use up, and far fewer than would overflow.
const HIGHEST_ID: SpeakerId = 1 << 20;
/// A label file's speakers, and as many beside them.
const MOST_LANES: usize = 2 * Labels::MOST_SPEAKERS;
/// Files start within a day of each other, so moving one puts nothing further than this before time 0.
const EARLIEST_SECONDS: f64 = -2.0 * 86_400.0;

/// Nothing, or what is wrong.
pub(super) type Checked<T = ()> = Result<T, String>;

pub(super) fn work(work: &Work) -> Checked {
    check_times(0.0, work.run.seconds).map_err(|problem| format!("the recording's length is wrong: {problem}"))?;
    let people = &work.people;
    let everyone = ids(people.all.iter().map(|person| person.id))?;
    if people.next_id > HIGHEST_ID || everyone.iter().any(|&id| id >= people.next_id) {
        return Err("a speaker's number is out of range".into());
    }
    let mut present = everyone.clone();
    for departure in &people.departures {
        if !(present.remove(&departure.person) && departure.into.is_none_or(|into| present.contains(&into))) {
            return Err(format!("speaker {} is merged or deleted wrongly", departure.person));
        }
    }
    for talk in people.all.iter().map(|person| &person.talk) {
        if !talk.turns.as_flattened().is_sorted() {
            return Err("a speaker's turns are out of order".into());
        }
    }
    for base in work.found.iter().chain(work.imported.iter().map(|imported| &imported.base)) {
        turns(&base.turns, &everyone, EARLIEST_SECONDS)?;
        if base.since > work.statements.len() {
            return Err("some corrections are missing".into());
        }
    }
    if work.found.is_none() && work.imported.is_none() {
        return Err("it has no turns".into());
    }
    for said in &work.statements {
        let stated = Turn { start: said.start, end: said.end, speaker: said.person, confidence: 1.0 };
        turns(said.shown.iter().chain([&stated]), &everyone, EARLIEST_SECONDS)?;
        let own = said.shown.iter().filter(|turn| turn.speaker == said.person);
        if !own.flat_map(|turn| [turn.start, turn.end]).is_sorted() {
            return Err("a correction's turns are out of order".into());
        }
    }
    if work.lane_ids().len() > MOST_LANES {
        return Err(format!("it has over {MOST_LANES} speakers"));
    }
    work.earlier_runs.iter().map(|earlier| &earlier.run).chain([&work.run]).try_for_each(|run| seats(run, &everyone))
}

pub(super) fn labels(labels: &Labels) -> Checked {
    if labels.speakers.len() > Labels::MOST_SPEAKERS {
        return Err(format!("it has over {} speakers", Labels::MOST_SPEAKERS));
    }
    turns(&labels.turns, &ids(labels.speakers.iter().map(|speaker| speaker.id))?, 0.0)
}

pub(super) fn ids(listed: impl IntoIterator<Item = SpeakerId>) -> Checked<HashSet<SpeakerId>> {
    let mut ids = HashSet::new();
    match listed.into_iter().find(|&id| !ids.insert(id) || id >= HIGHEST_ID) {
        Some(HIGHEST_ID..) => Err("a speaker's number is out of range".into()),
        Some(repeated) => Err(format!("two speakers have the number {repeated}")),
        None => Ok(ids),
    }
}

fn turns<'a>(turns: impl IntoIterator<Item = &'a Turn>, speakers: &HashSet<SpeakerId>, earliest: f64) -> Checked {
    turns.into_iter().try_for_each(|turn| {
        if !speakers.contains(&turn.speaker) {
            return Err(format!("a turn belongs to speaker {}, who is not listed", turn.speaker));
        }
        let early = turn.start.clamp(earliest, 0.0);
        check_times(turn.start - early, turn.end - early).map_err(|problem| format!("a turn is wrong: {problem}"))
    })
}

fn seats(run: &Run, people: &HashSet<SpeakerId>) -> Checked {
    let (mut seats, mut points) = (HashSet::new(), HashSet::new());
    for seat in &run.seats {
        let is_known =
            seat.id < HIGHEST_ID && seats.insert(seat.id) && seat.speaker.is_none_or(|id| people.contains(&id));
        let owns_points = seat.members.is_sorted() && seat.members.iter().all(|&point| points.insert(point));
        let axes = run.seats[0].centre.len();
        let has_shape = [&seat.centre, &seat.spread].iter().all(|v| v.len() == axes && v.iter().all(|x| x.is_finite()));
        if !(is_known && owns_points && has_shape) {
            return Err(format!("seat {} does not agree with the others", seat.id));
        }
    }
    Ok(())
}
