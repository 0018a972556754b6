//! Seats for people who have a microphone of their own but are never heard alone, as when they only say "mm".

use super::{FEWEST_POINTS, Reading};
use crate::cluster::PointId;
use crate::dsp::median;
use crate::method::auto::room::Room;

/// A bin is one microphone's own if that has this share of its power, which no sound in the open room gives it.
const OWN_SHARE: f32 = 0.95;
/// A microphone has much of a point's speech if it has this share of it.
const OWN_BINS: f32 = 0.3;

/// The members of a new seat for each microphone that has speech of its own, and that none of `seats` is at.
pub fn seats(room: &Room, readings: &[Reading], seats: &[Vec<PointId>]) -> Vec<Vec<PointId>> {
    let is_at = |members: &Vec<PointId>, channel: usize| {
        let own = readings.iter().filter(|reading| members.binary_search(&reading.id).is_ok());
        median(&mut own.map(|reading| reading.shares[channel]).filter(|share| share.is_finite()).collect::<Vec<_>>())
            > 0.5
    };
    let speech = readings.iter().filter(|reading| reading.is_speech);
    let fewest = FEWEST_POINTS.max(speech.clone().count() / 100);
    let owners: Vec<(PointId, usize)> =
        speech.filter_map(|reading| Some((reading.id, owner(room, reading.id)?))).collect();
    let unseated = (0..room.channels.len()).filter(|&channel| !seats.iter().any(|members| is_at(members, channel)));
    let members = |channel| owners.iter().filter(|(_, owner)| *owner == channel).map(|(id, _)| *id).collect::<Vec<_>>();
    unseated.map(members).filter(|members| members.len() >= fewest).collect()
}

/// The channel that has much of a point's speech to itself. Of two, it is the one that has less.
fn owner(room: &Room, id: PointId) -> Option<usize> {
    let (mut own, mut all) = (vec![0.0; room.channels.len()], 0.0);
    let power = |z: &[i8; 2]| f32::from(z[0]).powi(2) + f32::from(z[1]).powi(2);
    for frame in room.frames_of(id).map(|frame| room.evidence.frame(frame)) {
        for (salient, vector) in frame.bins.iter().zip(frame.vectors.chunks_exact(own.len())) {
            let (speech, total) = (f32::from(salient.speech) / 255.0, vector.iter().map(power).sum::<f32>());
            all += speech;
            // A channel is not alone because the others are switched off.
            let is_shared = vector.iter().filter(|z| **z != [0, 0]).count() > 1;
            own.iter_mut()
                .zip(vector)
                .filter(|(_, z)| is_shared && power(z) > OWN_SHARE * total)
                .for_each(|(own, _)| *own += speech);
        }
    }
    (0..own.len()).filter(|&channel| own[channel] > OWN_BINS * all).min_by(|&a, &b| own[a].total_cmp(&own[b]))
}
