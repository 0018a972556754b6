//! What the user has said about stretches of time. It is laid over whatever turns the classifier gives.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::people::Leads;
use crate::labels::lanes::{Lanes, within};
use crate::labels::sweep::{Span, sweep};
use crate::labels::{SpeakerId, Turn};

/// New seats move edges by up to about this much, so that a deleted turn peeps out from under its correction.
pub(super) const EDGE_SECONDS: f64 = 0.3;
/// Times that differ by less are one time, but for rounding.
pub(super) const INSTANT_SECONDS: f64 = 1e-6;

/// What is said of a person and a stretch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Claim {
    /// They speak in it.
    Speaks,
    /// They do not, and the speech that their lane had there is nobody else's either.
    IsSilent,
    /// The speech in their lane fills it, whoever's that turns out to be.
    GoesOn,
    /// The speech in their lane starts a new turn here, whoever's that turns out to be.
    Breaks,
}

/// One thing that the user has said. A later one wins over an earlier one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Statement {
    pub person: SpeakerId,
    pub claim: Claim,
    pub start: f64,
    pub end: f64,
    /// Everybody's turns there at the time. They tell the speech that was meant from the speech beside it, when
    /// other seats have put either in another lane.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shown: Vec<Turn>,
}

impl Statement {
    /// A statement about `lanes` as they are.
    pub fn about(lanes: &Lanes, person: SpeakerId, claim: Claim, stretch: Range<f64>) -> Self {
        let around = stretch.start - EDGE_SECONDS..stretch.end + EDGE_SECONDS;
        let near = lanes.values().flat_map(|lane| &lane[within(lane, &around)]);
        let shown = if claim == Claim::Speaks { Vec::new() } else { near.copied().collect() };
        Self { person, claim, start: stretch.start, end: stretch.end, shown }
    }

    /// Whether it gives its person a part of `stretch`.
    pub fn gives_within(&self, stretch: &Range<f64>) -> bool {
        self.claim == Claim::Speaks && self.start < stretch.end && self.end > stretch.start
    }

    /// Makes it true of `lanes`, in a recording of this many `seconds`. Only those in `leads` have a lane. The
    /// `earlier` statements have been applied.
    pub fn apply(&self, lanes: &mut Lanes, earlier: &[Self], leads: &Leads, seconds: f64) {
        let stretch = self.start.max(0.0)..self.end.min(seconds);
        let lead = leads.get(&self.person).copied();
        let speech = || {
            let (own, others): (Vec<Turn>, _) = self.shown.iter().partition(|turn| turn.speaker == self.person);
            let in_lane = |turn: Turn| Turn { speaker: *leads.get(&turn.speaker).unwrap_or(&turn.speaker), ..turn };
            Speech { lead: lead.unwrap_or(self.person), own, others: others.into_iter().map(in_lane).collect() }
        };
        let holder = |anchor: Range<f64>| {
            let speech = speech();
            let turns = &speech.own[within(&speech.own, &anchor)];
            let whole = turns.first().zip(turns.last()).map(|(first, last)| first.start..last.end);
            speech.holder(lanes, &anchor).or_else(|| speech.holder(lanes, &whole?)).or(lead)
        };
        match self.claim {
            Claim::Speaks => lead.into_iter().for_each(|lead| fill(lanes, lead, &stretch)),
            Claim::IsSilent => speech().silence(lanes, &(self.start..self.end), || {
                let in_lane = |said: &Self| {
                    Some(Span { start: said.start, end: said.end, row: *leads.get(&said.person)? as usize })
                };
                earlier.iter().filter(|said| said.gives_within(&stretch)).filter_map(in_lane).collect()
            }),
            Claim::GoesOn => holder(stretch.clone()).into_iter().for_each(|holder| fill(lanes, holder, &stretch)),
            Claim::Breaks => {
                let holder = holder(self.start - EDGE_SECONDS..self.start + EDGE_SECONDS);
                if let Some(lane) = holder.and_then(|holder| lanes.get_mut(&holder)) {
                    erase(lane, &(self.start..self.start), |_| true);
                }
            }
        }
    }
}

/// Some speech in one lane as it once was, with the other lanes' turns beside it.
pub(super) struct Speech {
    pub lead: SpeakerId,
    /// In order.
    pub own: Vec<Turn>,
    pub others: Vec<Turn>,
}

impl Speech {
    /// How much of the part of this speech in `anchor` some turns cover, in seconds.
    fn covered<'a>(&self, anchor: &Range<f64>, turns: impl IntoIterator<Item = &'a Turn>) -> f64 {
        let shared = |turn: &Turn| {
            let part = turn.start.max(anchor.start)..turn.end.min(anchor.end);
            let own = self.own[within(&self.own, &part)].iter();
            own.map(|own| (own.end.min(part.end) - own.start.max(part.start)).max(0.0)).sum::<f64>()
        };
        turns.into_iter().map(shared).sum()
    }

    /// The lane that now has most of the part of this speech in `anchor`. One that only overlapped it has not.
    pub fn holder(&self, lanes: &Lanes, anchor: &Range<f64>) -> Option<SpeakerId> {
        let whole = self.covered(anchor, &self.own);
        let gain = |(&speaker, lane): (&SpeakerId, &Vec<Turn>)| {
            let now = self.covered(anchor, &lane[within(lane, anchor)]);
            let then = self.covered(anchor, self.others.iter().filter(|turn| turn.speaker == speaker));
            let gain = if speaker == self.lead { f64::INFINITY } else { now - then };
            (now > whole / 2.0 && gain > whole / 4.0).then_some((gain, speaker))
        };
        lanes.iter().filter_map(gain).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, speaker)| speaker)
    }

    /// Takes this one voice out of `stretch`, in whichever lane it now is. Turns that the user has `given` to other
    /// lanes are not it.
    fn silence(&self, lanes: &mut Lanes, stretch: &Range<f64>, given: impl FnOnce() -> Vec<Span>) {
        let span = |turn: &Turn| Span {
            start: turn.start.max(stretch.start),
            end: turn.end.min(stretch.end),
            row: turn.speaker as usize,
        };
        let now: Vec<Span> = lanes.values().flat_map(|lane| &lane[within(lane, stretch)]).map(span).collect();
        let [own, others] = [&self.own, &self.others].map(|turns| Vec::from_iter(turns.iter().map(span)));
        let share = |(&id, lane): (&SpeakerId, &Vec<Turn>)| {
            (id as usize, self.covered(&(f64::MIN..f64::MAX), &lane[within(lane, stretch)]))
        };
        let shares: BTreeMap<usize, f64> = lanes.iter().map(share).collect();

        let lead = self.lead as usize;
        // Looking through all earlier statements is spared where nothing has moved.
        let is_as_it_was = |span: &Span| span.row == lead || others.contains(span);
        let given = if now.iter().all(is_as_it_was) { Vec::new() } else { given() };
        let mut parts: BTreeMap<usize, Vec<Range<f64>>> = BTreeMap::new();
        sweep([&now, &own, &others, &given], |start, end, [now, own, others, given]| {
            let holder = if others.contains(&lead) {
                // Merged with someone who talks through it.
                None
            } else if now.contains(&lead) {
                Some(lead)
            } else {
                let is_extra = !own.is_empty() && now.len() > others.chunk_by(PartialEq::eq).count();
                let newcomers = now.iter().filter(|row| is_extra && !others.contains(row) && !given.contains(row));
                newcomers.max_by(|a, b| shares[a].total_cmp(&shares[b])).copied()
            };
            let Some(parts) = holder.map(|holder| parts.entry(holder).or_default()) else { return };
            match parts.last_mut() {
                Some(last) if last.end == start => last.end = end,
                _ => parts.push(start..end),
            }
        });
        for (holder, parts) in parts {
            let holder = holder as SpeakerId;
            let seen = || self.own.iter().chain(self.others.iter().filter(|turn| turn.speaker == holder));
            let was_seen =
                |rest: &Turn| seen().any(|turn| turn.end.min(rest.end) - turn.start.max(rest.start) >= INSTANT_SECONDS);
            for part in parts {
                let lane = lanes.entry(holder).or_default();
                erase(lane, &part, |rest| rest.end - rest.start >= EDGE_SECONDS || was_seen(rest));
            }
        }
    }
}

/// Makes a stretch part of a turn. It is sure, and the turns that it joins are as sure as they were.
pub(super) fn fill(lanes: &mut Lanes, speaker: SpeakerId, stretch: &Range<f64>) {
    if stretch.end - stretch.start < INSTANT_SECONDS {
        return;
    }
    let lane = lanes.entry(speaker).or_default();
    let met = within(lane, stretch);
    let (mut start, mut end, mut doubt) = (stretch.start, stretch.end, 0.0);
    for turn in &lane[met.clone()] {
        let outside = (stretch.start - turn.start).max(0.0) + (turn.end - stretch.end).max(0.0);
        (start, end) = (start.min(turn.start), end.max(turn.end));
        doubt += outside * f64::from(1.0 - turn.confidence);
    }
    lane.splice(met, [Turn { start, end, speaker, confidence: (1.0 - doubt / (end - start)) as f32 }]);
}

/// Cuts a stretch out of a lane. What is left of a turn on either side stays if it is `wanted`.
pub(super) fn erase(lane: &mut Vec<Turn>, stretch: &Range<f64>, wanted: impl Fn(&Turn) -> bool) {
    let met = within(lane, stretch);
    let before = lane[met.clone()].first().map(|first| Turn { end: stretch.start, ..*first });
    let after = lane[met.clone()].last().map(|last| Turn { start: stretch.end, ..*last });
    let rests = before.into_iter().chain(after);
    lane.splice(met, rests.filter(|rest| rest.end - rest.start >= INSTANT_SECONDS && wanted(rest)));
}
