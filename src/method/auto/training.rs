//! What the activity network learns from: features, each with the right answer.

pub use super::activity::{FEATURES, Features};
use super::analysis::AutoAnalysis;
use super::clustering::FEWEST_POINTS;
use super::evidence::{self, HOP_SECONDS};
use crate::cluster::Seating;
use crate::method::Chunk;
use crate::microphones::{Needs, Survey};
use crate::{Labels, Recording, Result};

/// For each person of `truth` who gets a seat, each frame's features and the share of it in which they speak.
///
/// Given how much of a point each person speaks for, `seat_of` says whose member it is, if anybody's.
pub fn examples(
    recording: &Recording,
    truth: &Labels,
    mut seat_of: impl FnMut(&[f32]) -> Option<usize>,
) -> Result<Vec<Vec<(Features, f32)>>> {
    let selection = Survey::of(recording, 0..recording.samples())?.select(None, Needs::Useful)?;
    let chunks = Chunk::spans(&selection.span).map(|span| evidence::read(recording, &selection, span));
    let mut analysis = AutoAnalysis::new(&selection, chunks.collect::<Result<Vec<_>>>()?.into_iter());
    let share = |person: usize, index: u32, step: f64| {
        let (start, end) = (f64::from(index) * step, f64::from(index + 1) * step);
        let turns = truth.turns.iter().filter(|turn| turn.speaker == truth.speakers[person].id);
        (turns.map(|turn| (turn.end.min(end) - turn.start.max(start)).max(0.0)).sum::<f64>() / step) as f32
    };

    let mut members = vec![Vec::new(); truth.speakers.len()];
    for reading in analysis.rooms.iter().flat_map(|own| &own.map.readings).filter(|reading| reading.is_speech) {
        let shares: Vec<f32> =
            (0..members.len()).map(|person| share(person, reading.id, analysis.points.step)).collect();
        if let Some(seat) = seat_of(&shares) {
            members[seat].push(reading.id);
        }
    }
    let at_home = |mut members: Vec<_>| {
        members.sort_unstable();
        analysis.within(analysis.home_of(&members), &members)
    };
    let mut seating = Seating::from_members(&analysis.points, members.into_iter().map(at_home).collect());
    seating.seats.retain(|seat| seat.members.len() >= FEWEST_POINTS);
    analysis.refit(&seating);
    let answered = |(person, features): (u32, Vec<Features>)| {
        features.into_iter().zip((0..).map(|frame| share(person as usize, frame, HOP_SECONDS))).collect()
    };
    Ok(analysis.rooms.iter().flat_map(|own| own.classifier.features(&own.room)).map(answered).collect())
}
