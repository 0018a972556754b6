//! Moves soft counts between seats where place alone cannot decide: by voice, and by the user's word.

use std::ops::Range;

use super::seats::{Seats, SharedPlace};
use crate::cluster::PointId;
use crate::dsp::dot;
use crate::method::auto::room::{POINT_FRAMES, Room};
use crate::method::auto::spatial::SoftCounts;
use crate::method::auto::voice::{Embedding, STEP_FRAMES, Step, posteriors};

const POINT_STEPS: usize = POINT_FRAMES / STEP_FRAMES;
/// The log-likelihood that a point's being a seat's member adds: more than any voice can outweigh.
const MEMBER: f32 = 25.0;
/// A place is taken to change owner this much less often than its members do, as some of those are strays.
const CHANGE_DISCOUNT: f32 = 0.5;
/// A step with this many bins of speech says half as much of its voice as a full one.
const FEW_BINS: f32 = 8.0;
/// Turns a step's likeness to a voice into a log-likelihood.
const STEP_CONCENTRATION: f32 = 0.3;
/// What each bin that a seat wins adds to that. Within one place it says little.
const PER_COUNT: f32 = 0.005;

/// Shares each place's `counts`, which are for `frames`, among the seats in it. Where only one channel works, the whole
/// room is one place.
pub fn by_voice(room: &Room, seats: &Seats, counts: &mut [SoftCounts], frames: Range<usize>) {
    let is_alone = |frame: usize| room.channels.len() > 1 && room.evidence.live(frame).count_ones() == 1;
    for place in &seats.shared {
        share_out(room, seats, place, counts, frames.clone(), |frame| !is_alone(frame));
    }
    if frames.clone().any(is_alone) {
        share_out(
            room,
            seats,
            &SharedPlace::new(&seats.all, Vec::from_iter(0..seats.all.len())),
            counts,
            frames,
            is_alone,
        );
    }
}

fn share_out(
    room: &Room,
    seats: &Seats,
    SharedPlace { seats: group, members, change_rate }: &SharedPlace,
    counts: &mut [SoftCounts],
    frames: Range<usize>,
    applies: impl Fn(usize) -> bool,
) {
    let rate = CHANGE_DISCOUNT * change_rate / POINT_STEPS as f32;
    let shares: Vec<f32> =
        group.iter().map(|&seat| seats.all[seat].members.len() as f32 / members.len() as f32).collect();
    let directions: Vec<_> = group.iter().map(|&seat| seats.all[seat].voice.unit()).collect();

    let step = |(first, counts): (usize, &[SoftCounts])| {
        let sum = |seat: usize, count: fn(&SoftCounts) -> f32| {
            counts[seat..].iter().step_by(seats.all.len()).map(count).sum::<f32>()
        };
        let here: f32 = group.iter().map(|&seat| sum(seat, |own| own.speech)).sum();
        let everywhere: f32 = counts.iter().map(|own| own.speech).sum();
        // The voice counts as far as the speech is this place's.
        let weight = here / (everywhere + FEW_BINS);
        let voice = Embedding::of_step(room.evidence.voice(first));
        let owner = seats.owner_of((first / POINT_FRAMES) as PointId);
        let log_likelihood = |(&seat, direction): (&usize, &[f32; _])| {
            STEP_CONCENTRATION * weight * weight * dot(&voice.sum, direction)
                + PER_COUNT * sum(seat, |own| own.uniform)
                + if owner == Some(seat) { MEMBER } else { 0.0 }
        };
        Step { change: rate.min(0.5), log_likelihoods: group.iter().zip(&directions).map(log_likelihood).collect() }
    };
    // The nearest members before and after say who had the place then.
    let witness = |&(_, owner): &(PointId, usize)| Step {
        change: 0.0,
        log_likelihoods: group.iter().map(|&seat| if seat == owner { MEMBER } else { 0.0 }).collect(),
    };
    let over = |frames: usize| 1.0 - (-rate * (frames / STEP_FRAMES + 1) as f32).exp();
    let frame_of = |member: &(PointId, usize)| member.0 as usize * POINT_FRAMES;
    let before = members[..members.partition_point(|member| frame_of(member) < frames.start)].last();
    let after = members.get(members.partition_point(|member| frame_of(member) < frames.end));
    let own = frames.clone().step_by(STEP_FRAMES).zip(counts.chunks(STEP_FRAMES * seats.all.len())).map(step);
    let mut steps: Vec<Step> = before.map(witness).into_iter().chain(own).collect();
    if let Some(before) = before {
        steps[1].change = over(frames.start - frame_of(before));
    }
    steps.extend(after.map(|after| Step { change: over(frame_of(after) - frames.end), ..witness(after) }));

    let beliefs = &posteriors(&steps, &shares)[usize::from(before.is_some())..];
    for (index, counts) in counts.chunks_exact_mut(seats.all.len()).enumerate() {
        if applies(frames.start + index) {
            let mut pooled = SoftCounts::default();
            group.iter().for_each(|&seat| pooled.add(&counts[seat], 1.0));
            group
                .iter()
                .zip(&beliefs[index / STEP_FRAMES])
                .for_each(|(&seat, &belief)| counts[seat] = pooled.times(belief));
        }
    }
}

/// Makes the user's word hold where the models cannot: a seat gets its members' counts from any seat that has more
/// there.
pub fn by_membership(seats: &Seats, counts: &mut [SoftCounts], first_point: PointId) {
    let count = seats.all.len();
    for (id, point) in (first_point..).zip(counts.chunks_mut(POINT_FRAMES * count)) {
        let Some(owner) = seats.owner_of(id) else { continue };
        let totals: Vec<f32> =
            (0..count).map(|seat| point[seat..].iter().step_by(count).map(|own| own.total).sum()).collect();
        for loser in (0..count).filter(|&seat| totals[seat] > totals[owner]) {
            for frame in point.chunks_exact_mut(count) {
                let taken = std::mem::take(&mut frame[loser]);
                frame[owner].add(&taken, 1.0);
            }
        }
    }
}
