//! Tight groups of points: the places that speech comes from. A person who leans makes several.

use rayon::prelude::*;
use wide::f32x4;

use super::sample::{CLEAR, Reading};
use crate::cluster::PointId;
use crate::cluster::spectral::squared_distance;
use crate::dsp::{lanes, median, quantile, thin};

/// Comparing all points with each other grows with the square of this.
const MOST_POINTS: usize = 1000;
/// A lean of 10 cm, a metre from a small array, moves a lag by this share of the array's longest.
const LEAN_SHARE: f32 = 0.1;
/// However far apart microphones are, it moves a lag by no more than the 10 cm themselves.
const LONGEST_LEAN_SAMPLES: f32 = 4.0;
/// People in front of a pair all have short lags, which hide its size; this is a lean for one 13 cm wide.
/// Each further microphone makes that less likely.
const SHORTEST_LEAN_SAMPLES: f32 = 0.6;
/// What a lean does to the levels of a microphone close by: about 4 dB.
const LEAN_LEVELS: f32 = 0.2;
/// Trust under this counts as none, which leaves the levels to decide.
const NO_TRUST: f32 = 0.01;
/// For each round, the radius of a place and the points that it needs. The first is tight so that two people at
/// nearly one lag get places of their own; the second takes lone points too, as all count in a short recording.
const ROUNDS: [(f32, usize); 2] = [(0.2, 2), (0.4, 1)];
/// Joining places grows with the cube of this.
const MOST_PLACES: usize = 160;
/// Between single points, no one lag counts as further off than this.
const STRAY_LEANS: f32 = 2.0;
/// Between places, any lag further off than this just says that they are far apart.
const FAR_LEANS: f32 = 5.0;

/// Measures distances in *leans*: what lags and levels change by when somebody shifts in their chair.
pub struct Metric {
    lean_samples: f32,
}

/// A reading in leans.
pub struct Position {
    lags: Vec<f32x4>,
    /// From 0 to 1: how far each lag can be trusted.
    trust: Vec<f32x4>,
    /// The square roots of the shares, so that a channel that hears next to nothing adds no noise.
    levels: Vec<f32>,
}

/// Points that lie close together.
pub struct Place {
    pub members: Vec<PointId>,
    pub position: Position,
}

impl Metric {
    /// Takes the size of the array from its longest clear lags, so that it suits a puck as it does a table.
    pub fn new(readings: &[Reading]) -> Self {
        let longest = |reading: &Reading| {
            let clear = reading.lags.iter().zip(&reading.strengths).filter(|(_, strength)| **strength > CLEAR);
            clear.fold(0.0f32, |longest, (lag, _)| longest.max(lag.abs()))
        };
        let aperture =
            quantile(&mut readings.iter().filter(|reading| reading.is_good()).map(longest).collect::<Vec<_>>(), 0.9);
        Self {
            lean_samples: (LEAN_SHARE * aperture)
                .max(
                    SHORTEST_LEAN_SAMPLES
                        / readings.first().map_or(1, |reading| (reading.shares.len() - 1).max(1)) as f32,
                )
                .min(LONGEST_LEAN_SAMPLES),
        }
    }

    /// The middle of some readings.
    pub fn position(&self, readings: &[&Reading]) -> Position {
        let middle = |values: fn(&Reading) -> &Vec<f32>| {
            (0..readings.first().map_or(0, |reading| values(reading).len())).map(move |index| {
                median(
                    &mut readings
                        .iter()
                        .map(|reading| values(reading)[index])
                        .filter(|value| value.is_finite())
                        .collect::<Vec<_>>(),
                )
            })
        };
        Position {
            lags: in_fours(
                middle(|reading| &reading.lags).map(|lag| if lag.is_finite() { lag / self.lean_samples } else { 0.0 }),
            ),
            trust: in_fours(
                middle(|reading| &reading.strengths).map(|strength| (strength / CLEAR - 1.0).clamp(0.0, 1.0)),
            ),
            levels: middle(|reading| &reading.shares).map(|share| share.sqrt() / LEAN_LEVELS).collect(),
        }
    }
}

/// Padded with zeros.
fn in_fours(values: impl Iterator<Item = f32>) -> Vec<f32x4> {
    lanes(&values.chain([0.0; 3]).collect::<Vec<_>>()).collect()
}

impl Position {
    /// In leans.
    pub fn distance(&self, other: &Self) -> f32 {
        self.distance_within(other, FAR_LEANS)
    }

    /// The distance with no lag counted as further than `furthest`, as one pair may have caught a reflection.
    fn distance_within(&self, other: &Self, furthest: f32) -> f32 {
        let (mut sums, mut weights) = (f32x4::ZERO, f32x4::ZERO);
        for ((&a, &b), (&trust_a, &trust_b)) in
            self.lags.iter().zip(&other.lags).zip(self.trust.iter().zip(&other.trust))
        {
            sums += trust_a * trust_b * (a - b).abs().fast_min(f32x4::splat(furthest));
            weights += trust_a * trust_b;
        }
        let (sum, weight) = (sums.reduce_add(), weights.reduce_add() + NO_TRUST);
        let levels = squared_distance(&self.levels, &other.levels);
        // Levels cannot be compared when a channel is missing from either.
        let levels = if levels.is_finite() { levels } else { 0.1 / weight };
        ((sum / weight).powi(2) + levels).sqrt()
    }
}

/// Groups the good `readings` around the densest: tightly at first, and then loosely for weak, distant voices.
pub fn find(metric: &Metric, readings: &[Reading]) -> Vec<Place> {
    let readings = thin(&readings.iter().filter(|reading| reading.is_good()).collect::<Vec<_>>(), MOST_POINTS);
    let mut free: Vec<(&Reading, Position)> =
        readings.into_iter().map(|reading| (reading, metric.position(&[reading]))).collect();
    let mut places = Vec::new();
    for (radius, fewest) in ROUNDS {
        let neighbours = |(_, position): &(&Reading, Position)| -> Vec<usize> {
            (0..free.len()).filter(|&other| position.distance_within(&free[other].1, STRAY_LEANS) < radius).collect()
        };
        let mut near: Vec<Vec<usize>> = free.par_iter().map(neighbours).collect();
        let mut taken = vec![false; free.len()];
        while let Some(densest) = near.iter().max_by_key(|near| near.len()).cloned()
            && densest.len() >= fewest
            && places.len() < MOST_PLACES
        {
            let members: Vec<&Reading> = densest.iter().map(|&index| free[index].0).collect();
            places.push(Place {
                members: members.iter().map(|reading| reading.id).collect(),
                position: metric.position(&members),
            });
            for index in densest {
                taken[index] = true;
                near[index].clear();
            }
            near.iter_mut().for_each(|near| near.retain(|&index| !taken[index]));
        }
        free = free.into_iter().zip(taken).filter(|(_, taken)| !taken).map(|(point, _)| point).collect();
    }
    places
}
