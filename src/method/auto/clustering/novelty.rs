//! In a long recording, finds the points that a sample would miss: those of somebody who says little.

use rayon::prelude::*;

use super::places::Place;
use crate::cluster::PointId;
use crate::dsp::{sort_by_number, thin};
use crate::method::auto::room::Room;
use crate::method::auto::spatial::Cacg;

/// How many are added to the sample: a minute and a half of speech.
const STRANGE_POINTS: usize = 360;
/// A seat is known well enough for this from so many of its points.
const KNOWN_POINTS: usize = 100;
/// A frame with fewer bins of speech than this could be strange by chance.
const FEWEST_BINS: usize = 16;
/// A place nearer than this to a known one is a known person, leaning further or talking over somebody.
const NEW_LEANS: f32 = 2.5;
/// A place is known from this many points; fewer may be the first sign of somebody rare.
const KNOWN_PLACE_POINTS: usize = 6;

/// Those of the `strange` places that are far from all that are known.
pub fn elsewhere(places: &[Place], mut strange: Vec<Place>) -> Vec<Place> {
    for known in places.iter().filter(|place| place.members.len() >= KNOWN_PLACE_POINTS) {
        strange.retain(|place| place.position.distance(&known.position) > NEW_LEANS);
    }
    strange
}

/// Those of `points` whose clearest frame of speech the larger `seats` explain worst.
pub fn strangest(room: &Room, seats: &[Vec<PointId>], points: &[PointId]) -> Vec<PointId> {
    let known = seats.par_iter().filter(|members| members.len() >= KNOWN_POINTS / 8);
    let models: Vec<Cacg> = known.map(|members| room.model(&thin(members, KNOWN_POINTS))).collect();
    let models: Vec<&Cacg> = models.iter().collect();
    if models.is_empty() {
        return thin(points, STRANGE_POINTS);
    }
    let spoken = |frame: usize| room.evidence.frame(frame).bins.iter().filter(|salient| salient.speech > 127).count();
    let batches = points.par_chunks(256).flat_map_iter(|points| {
        let mut mixture = room.mixture(&models);
        points.iter().filter(|&&id| room.is_speech(id)).filter_map(move |&id| {
            let frame =
                room.frames_of(id).max_by_key(|&frame| spoken(frame)).filter(|&frame| spoken(frame) >= FEWEST_BINS)?;
            let explained: f32 = mixture.counts(frame..frame + 1).iter().map(|counts| counts.sure).sum();
            Some((explained / room.evidence.frame(frame).bins.len() as f32, id))
        })
    });
    let mut explained: Vec<(f32, PointId)> = batches.collect();
    sort_by_number(&mut explained, |&(share, _)| share);
    explained.truncate(STRANGE_POINTS);
    sort_by_number(&mut explained, |&(_, id)| id);
    explained.into_iter().map(|(_, id)| id).collect()
}
