//! Sorts speech by voice, given examples of some of the voices: clustering that is seeded by the user's word.

use super::analysis::AutoAnalysis;
use super::room::Room;
use super::voice::{self, Embedding, Step, posteriors};
use crate::cluster::PointId;
use crate::dsp::{argmax, dot, sort_by_number};
use crate::method::{VoiceModel, Voiceprint};

/// With less speech than this, an example says more of its words than of its voice.
const LEAST_EXAMPLE_SECONDS: f32 = 0.7;
/// The holder's voice is first taken from this share of the points: those least like the others' examples.
const UNLIKE_SHARE: f32 = 0.3;
/// Points are ranked for that with this many neighbours either side.
const WINDOW_POINTS: usize = 3;
/// The log-likelihood that a point of usual strength gains from a cosine of one.
const CONCENTRATION: f32 = 6.0;
/// The probability that the speaker is drawn afresh between two points that touch, and over a pause.
const CHANGE: [f32; 2] = [0.02, 0.5];
const ROUNDS: usize = 6;
/// What is left of the holder's speech is another's too, if it is this like their examples.
const ONE_VOICE: f32 = 0.9;

impl AutoAnalysis {
    /// Those of `points` that are speech from the room at `index`.
    fn speech_in(&self, index: usize, points: &[PointId]) -> Vec<PointId> {
        self.within(index, points).into_iter().filter(|&id| self.rooms[index].room.is_speech(id)).collect()
    }

    fn voice_in(&self, points: &[PointId]) -> Embedding {
        let parts = self.rooms.iter().enumerate().map(|(index, own)| own.room.voice(&self.speech_in(index, points)));
        parts.collect::<Vec<_>>().iter().sum()
    }
}

impl VoiceModel for AutoAnalysis {
    fn voiceprint(&self, points: &[PointId]) -> Voiceprint {
        let voice = self.voice_in(points);
        Voiceprint { network: voice::network_name(), seconds: voice.seconds, direction: voice.unit().to_vec() }
    }

    fn sort(&self, points: &[PointId], examples: &[Vec<PointId>]) -> Vec<(PointId, usize)> {
        let seeds = examples.iter().map(|own| self.voice_in(own)).enumerate();
        let (names, seeds): (Vec<usize>, Vec<Embedding>) =
            seeds.filter(|(index, seed)| *index == 0 || seed.seconds >= LEAST_EXAMPLE_SECONDS).unzip();
        let home = self.home_of(points);
        let speech = self.speech_in(home, points);
        if seeds.len() < 2 || speech.is_empty() {
            return Vec::new();
        }
        let clusters = cluster(&self.rooms[home].room, &speech, &seeds);
        speech.into_iter().zip(clusters.into_iter().map(|cluster| names[cluster])).collect()
    }
}

/// Each point's place among the `seeds`, by Viterbi-style training of a hidden Markov model. The first is the holder's.
fn cluster(room: &Room, points: &[PointId], seeds: &[Embedding]) -> Vec<usize> {
    let voices: Vec<Embedding> = points.iter().map(|&id| room.voice(&[id])).collect();
    let strength = voices.iter().map(|voice| dot(&voice.sum, &voice.unit())).sum::<f32>() / voices.len() as f32;
    let scale = CONCENTRATION / (strength + f32::EPSILON);
    let (mut centroids, mut clusters) = (seeds.to_vec(), Vec::new());
    centroids[0].add(&least_like(&voices, &seeds[1..]), 1.0);
    for _ in 0..ROUNDS {
        let directions: Vec<_> = centroids.iter().map(Embedding::unit).collect();
        let step = |(index, voice): (usize, &Embedding)| Step {
            change: CHANGE[usize::from(points[index] - points[index.saturating_sub(1)] > 2)],
            log_likelihoods: directions.iter().map(|direction| scale * dot(&voice.sum, direction)).collect(),
        };
        let steps: Vec<Step> = voices.iter().enumerate().map(step).collect();
        let shares = vec![1.0 / seeds.len() as f32; seeds.len()];
        clusters = posteriors(&steps, &shares).iter().map(|beliefs| argmax(beliefs)).collect();
        centroids = seeds.to_vec();
        voices.iter().zip(&clusters).for_each(|(voice, &cluster)| centroids[cluster].add(voice, 1.0));
    }
    // Clustering parts any speech. So a part that is liker the holder's than its own examples goes back, and the holder
    // keeps nothing if the user has vouched for none of it and it is all one voice with another.
    let mut owners: Vec<usize> = (0..seeds.len()).collect();
    for cluster in 1..seeds.len() {
        let mut part = centroids[cluster].clone();
        part.add(&seeds[cluster], -1.0);
        let is_holder = |other: &Embedding| other.similarity(&centroids[0]).0;
        if seeds[0].seconds < LEAST_EXAMPLE_SECONDS && is_holder(&seeds[cluster]) > ONE_VOICE {
            owners[0] = cluster;
        } else if is_holder(&part) > ONE_VOICE.min(part.similarity(&seeds[cluster]).0.max(0.0) + 0.1) {
            owners[cluster] = 0;
        }
    }
    clusters.into_iter().map(|cluster| owners[cluster]).collect()
}

/// The voice in the part of `voices` that is least like any of `seeds`.
fn least_like(voices: &[Embedding], seeds: &[Embedding]) -> Embedding {
    let directions: Vec<_> = seeds.iter().map(Embedding::unit).collect();
    let likeness = |index: usize| {
        let window = &voices[index.saturating_sub(WINDOW_POINTS)..voices.len().min(index + WINDOW_POINTS + 1)];
        let window = window.iter().sum::<Embedding>().unit();
        (index, directions.iter().map(|direction| dot(&window, direction)).fold(f32::MIN, f32::max))
    };
    let mut ranked: Vec<(usize, f32)> = (0..voices.len()).map(likeness).collect();
    sort_by_number(&mut ranked, |&(_, likeness)| likeness);
    ranked[..(UNLIKE_SHARE * voices.len() as f32).ceil() as usize].iter().map(|&(index, _)| &voices[index]).sum()
}
