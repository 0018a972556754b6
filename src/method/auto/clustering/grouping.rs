//! Joins places into seats: by nearness where little was said, and by voice where much was.

use super::places::Place;
use super::score::same_person;
use crate::cluster::PointId;
use crate::dsp::sort_by_number;
use crate::method::auto::room::Room;
use crate::method::auto::voice::Embedding;

/// Further than this, a person has left their chair, however alike they sound.
const FURTHEST_LEANS: f32 = 3.0;
/// Further than this, one model would serve the weaker of two places badly, so each stays a seat.
const WIDEST_SEAT_LEANS: f32 = 2.0;
/// That holds once each has this many points to be modelled from.
const MODELLED_POINTS: usize = 8;

struct Group {
    members: Vec<PointId>,
    voice: Embedding,
    /// To each group: the mean distance between their places, in leans.
    distances: Vec<f32>,
}

/// The members of what may be seats, the largest first. The likeliest join is made until none is likely.
pub fn candidates(room: &Room, places: &[Place]) -> Vec<Vec<PointId>> {
    let start = |place: &Place| Group {
        members: place.members.clone(),
        voice: room.voice(&place.members),
        distances: places.iter().map(|other| place.position.distance(&other.position)).collect(),
    };
    let mut groups: Vec<Group> = places.iter().map(start).collect();
    loop {
        let pairs = (0..groups.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
        let scored = |(earlier, later): (usize, usize)| {
            let (first, second) = (&groups[earlier], &groups[later]);
            let distance = first.distances[later];
            // Beside somebody who says much, a few odd points are more likely their laugh than somebody else.
            let lopsided = (first.members.len() as f32 / second.members.len() as f32).ln().abs() / 2.0;
            let can_stand_alone = first.members.len().min(second.members.len()) >= MODELLED_POINTS;
            (distance < if can_stand_alone { WIDEST_SEAT_LEANS } else { FURTHEST_LEANS })
                .then(|| (same_person(distance, &first.voice, &second.voice) + lopsided, earlier, later))
        };
        let Some((0.0.., kept, gone)) = pairs.filter_map(scored).max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        let share =
            groups[gone].members.len() as f32 / (groups[gone].members.len() + groups[kept].members.len()) as f32;
        for group in &mut groups {
            group.distances[kept] += share * (group.distances[gone] - group.distances[kept]);
        }
        groups[kept].distances = groups.iter().map(|group| group.distances[kept]).collect();
        groups.iter_mut().for_each(|group| _ = group.distances.remove(gone));
        let gone = groups.remove(gone);
        groups[kept].members.extend(gone.members);
        groups[kept].members.sort_unstable();
        groups[kept].voice = room.voice(&groups[kept].members);
    }
    let mut seats: Vec<Vec<PointId>> = groups.into_iter().map(|group| group.members).collect();
    sort_by_number(&mut seats, |members| -(members.len() as f64));
    seats
}
