//! Which of the people a run's speakers are: by what the user has stated, and else by when they speak.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use pathfinding::kuhn_munkres::kuhn_munkres;
use pathfinding::matrix::Matrix;

use super::Work;
use super::statement::{Claim, Statement, erase, fill};
use crate::labels::lanes::Lanes;
use crate::labels::sweep::{Span, sweep};
use crate::labels::{SpeakerId, Turn};

/// Two speakers are one person if they share this much of the talk of the one who says less. Different people
/// overlap far less.
const SAME_PERSON_SHARE: f64 = 0.4;
/// A speaker must be a person for this much of the time, against rivals. The rest are blends, which would put one
/// person's turns under another's name.
const LEAST_PURITY: f64 = 0.6;
/// The same against anybody. It keeps a word that lies within a long turn from claiming that turn's speaker.
const LEAST_PART: f64 = 0.25;

/// For some speakers, the person whom each is.
pub(super) type Identified = BTreeMap<SpeakerId, SpeakerId>;

/// A speaker held against a person, in seconds.
#[derive(Clone, Copy, Default)]
struct Evidence {
    /// Both speak.
    shared: f64,
    /// Both speak, and nobody else whom the user knows.
    shared_alone: f64,
    /// The speaker speaks, and so does somebody in the person's lane.
    in_favour: f64,
    /// The speaker speaks, and only others do.
    against: f64,
    /// The same, with a rival among them: someone whom the user knows, or whose talk is mostly this speaker's. Other
    /// people may be blends or noise themselves.
    rivalled: f64,
}

/// Speakers in rows, and people in columns.
struct Comparison {
    evidence: Matrix<Evidence>,
    speaker_seconds: Vec<f64>,
    person_seconds: Vec<f64>,
}

impl Comparison {
    fn is_alike(&self, (row, column): (usize, usize)) -> bool {
        let least = self.speaker_seconds[row].min(self.person_seconds[column]);
        self.evidence[(row, column)].shared > SAME_PERSON_SHARE * least
    }

    fn holds_most_of(&self, (row, column): (usize, usize)) -> bool {
        self.evidence[(row, column)].shared > self.person_seconds[column] / 2.0
    }

    fn is_pure(&self, pair: (usize, usize)) -> bool {
        let Evidence { in_favour, against, rivalled, .. } = self.evidence[pair];
        self.is_alike(pair)
            && in_favour >= LEAST_PURITY * (in_favour + rivalled)
            && in_favour >= LEAST_PART * (in_favour + against)
    }

    /// Whether a speaker has the turns that a person was given, and is not mostly somebody else.
    fn has_turns_of(&self, (row, column): (usize, usize)) -> bool {
        let alone = self.evidence[(row, column)].shared_alone;
        let outweighs = |other| self.holds_most_of((row, other)) && self.evidence[(row, other)].shared > alone;
        alone > self.person_seconds[column] / 2.0
            && !(0..self.person_seconds.len()).any(|other| other != column && outweighs(other))
    }

    /// The Jaccard index, in the whole numbers that the solver wants.
    fn likeness(&self, (row, column): (usize, usize)) -> i64 {
        let shared = self.evidence[(row, column)].shared;
        (1e9 * shared / (self.speaker_seconds[row] + self.person_seconds[column] - shared)) as i64
    }
}

impl Work {
    /// The people whom the user would miss: those who have a name, or have been given turns or merged.
    pub(super) fn known_people(&self) -> HashSet<SpeakerId> {
        let named = self.people.all.iter().filter(|person| person.name.is_some() || person.found_as.is_some());
        let stated = self.statements.iter().filter(|said| said.claim == Claim::Speaks).map(|said| said.person);
        let merged = self.people.departures.iter().filter_map(|departure| Some([departure.person, departure.into?]));
        named.map(|person| person.id).chain(stated).chain(merged.flatten()).collect()
    }

    /// Pairs `speakers`, who were listened for in `stretch`, one to one with those `candidates` who they seem to be.
    pub(super) fn identify(&self, speakers: &Lanes, stretch: &Range<f64>, candidates: &[SpeakerId]) -> Identified {
        let (ids, mut identified) = (Vec::from_iter(speakers.keys().copied()), Identified::new());
        if ids.is_empty() || candidates.is_empty() {
            return identified;
        }
        let (people, known) = (&self.people.all, self.known_people());
        let is_known: Vec<bool> = people.iter().map(|person| known.contains(&person.id)).collect();
        let mut is_free: Vec<bool> = people.iter().map(|person| candidates.contains(&person.id)).collect();
        let found = self.compare(speakers, stretch, &is_known);
        let rounds: [&dyn Fn((usize, usize)) -> bool; 3] = [
            &|pair| is_known[pair.1] && found.is_pure(pair),
            &|pair| !is_known[pair.1] && found.is_pure(pair),
            // The rest of an added person's talk is remembered as somebody else's.
            &|pair| people[pair.1].is_added && found.has_turns_of(pair),
        ];
        for fits in rounds {
            let likeness = |(row, column): (usize, usize)| {
                let is_open = is_free.get(column) == Some(&true) && !identified.contains_key(&ids[row]);
                if is_open && fits((row, column)) { found.likeness((row, column)) } else { 0 }
            };
            let likeness = Matrix::from_fn(ids.len(), people.len().max(ids.len()), likeness);
            for (row, column) in kuhn_munkres(&likeness).1.into_iter().enumerate().filter(|&pair| likeness[pair] > 0) {
                identified.insert(ids[row], people[column].id);
                is_free[column] = false;
            }
        }
        identified
    }

    fn compare(&self, speakers: &Lanes, stretch: &Range<f64>, is_known: &[bool]) -> Comparison {
        let (people, leads, talk) = (&self.people.all, self.people.leads(), self.talk_as_stated());
        let heard = spans(speakers.values(), stretch);
        let remembered = spans(people.iter().map(|person| &talk[&person.id]), stretch);
        let mut found = Comparison {
            evidence: Matrix::new(speakers.len(), people.len(), Evidence::default()),
            speaker_seconds: vec![0.0; speakers.len()],
            person_seconds: vec![0.0; people.len()],
        };
        sweep([&heard, &remembered], |start, end, [rows, columns]| {
            let is_alone = columns.iter().filter(|&&column| is_known[column]).count() < 2;
            rows.iter().for_each(|&row| found.speaker_seconds[row] += end - start);
            for &column in columns {
                found.person_seconds[column] += end - start;
                for &row in rows {
                    found.evidence[(row, column)].shared += end - start;
                    found.evidence[(row, column)].shared_alone += if is_alone { end - start } else { 0.0 };
                }
            }
        });

        let lane_of = |column: usize| leads.get(&people[column].id).unwrap_or(&people[column].id);
        let alike = |row| Vec::from_iter((0..people.len()).filter(|&column| found.is_alike((row, column))));
        let alike: Vec<Vec<usize>> = (0..speakers.len()).map(alike).collect();
        let taken_away = self.statements.iter().filter(|said| said.claim == Claim::IsSilent);
        let span = |said: &Statement| Span { start: said.start, end: said.end, row: said.person as usize };
        let corrected: Vec<Span> = taken_away.map(span).collect();
        sweep([&heard, &remembered, &corrected], |start, end, [rows, columns, corrections]| {
            for (row, column) in rows.iter().flat_map(|&row| alike[row].iter().map(move |&column| (row, column))) {
                let listened = &people[column].talk.within;
                let is_rivalled = columns.iter().any(|&other| is_known[other] || found.holds_most_of((row, other)));
                let evidence = &mut found.evidence[(row, column)];
                // What the user has taken from them stays taken, whichever speaker they are.
                let is_put_right = corrections.contains(&(people[column].id as usize));
                if columns.iter().any(|&other| lane_of(other) == lane_of(column)) {
                    evidence.in_favour += end - start;
                } else if !columns.is_empty() && !is_put_right && (listened.is_empty() || listened.contains(&start)) {
                    evidence.against += end - start;
                    evidence.rivalled += if is_rivalled { end - start } else { 0.0 };
                }
            }
        });
        found
    }

    /// When each person was heard, put right by the statements about them.
    fn talk_as_stated(&self) -> Lanes {
        let mut talk = Lanes::new();
        for person in &self.people.all {
            let turn = |&[start, end]: &[f64; 2]| Turn { start, end, speaker: person.id, confidence: 1.0 };
            talk.insert(person.id, person.talk.turns.iter().map(turn).collect());
        }
        for said in &self.statements {
            match said.claim {
                Claim::Speaks => fill(&mut talk, said.person, &(said.start..said.end)),
                Claim::IsSilent => erase(talk.entry(said.person).or_default(), &(said.start..said.end), |_| true),
                Claim::GoesOn | Claim::Breaks => {}
            }
        }
        talk
    }
}

fn spans<'a>(lanes: impl Iterator<Item = &'a Vec<Turn>>, stretch: &Range<f64>) -> Vec<Span> {
    let span = |row, turn: &Turn| Span { start: turn.start.max(stretch.start), end: turn.end.min(stretch.end), row };
    lanes.enumerate().flat_map(|(row, lane)| lane.iter().map(move |turn| span(row, turn))).collect()
}
