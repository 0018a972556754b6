//! The mix that a meeting service saves beside its tracks. Codecs and levellers make it no exact sum of them, but from
//! moment to moment it is one or two of them, now this one and now that.

use rayon::prelude::*;

use super::links::Link;
use super::sample::{Sample, Snippet, decibels, slope};
use crate::dsp::{add_scaled, argmax, convolve, dot};

/// An eighth of a second, in which a leveller's gain is steady.
const BLOCK_SAMPLES: usize = 2048;
/// Blocks that are weaker, against a channel's loud moments or its noise, are mostly coding noise.
const WEAKEST_SHARE: f32 = 0.01;
const LEAST_SNR: f32 = 10.0;
/// The most of a block's power that two speech codecs leave unexplained. Microphones in a room mostly leave more.
const RESIDUE: f32 = 0.5;
/// Two people's tracks differ by this much more when one speaks than when the other does. Those of an array never do.
const SWING_DB: f32 = 20.0;
/// People who speak at once in a block.
const MOST_VOICES: usize = 3;
/// A channel that explains this much of a block carries its voice, and one that explains under this much does not.
const PRESENT: f32 = 0.7;
const ABSENT: f32 = 0.15;
/// The share of a mix's blocks that its parts must explain. Any more would be somebody who has no track.
const EXPLAINED_BLOCKS: f32 = 0.93;

/// Those of `channels` that hold the voices of two or more others, and nothing of their own.
pub fn find(sample: &Sample, channels: &[usize], links: &[Link]) -> Vec<usize> {
    let are_apart = |&first: &usize| channels.iter().any(|&second| swing_db(sample, first, second) > SWING_DB);
    if channels.len() < 3 || !channels.iter().any(are_apart) {
        return Vec::new();
    }
    let is_linked = |channel: usize| links.iter().any(|link| link.other(channel).is_some());
    channels.par_iter().copied().filter(|&channel| is_linked(channel) && is_mix(sample, channel, channels)).collect()
}

/// The range of one channel's level against another's.
fn swing_db(sample: &Sample, first: usize, second: usize) -> f32 {
    let pairs =
        sample.probes.iter().filter_map(|probe| probe.snippets[first].as_ref().zip(probe.snippets[second].as_ref()));
    let leads = pairs.map(|(first, second)| decibels(first.loudest()) - decibels(second.loudest()));
    let (least, most) = leads.fold((f32::MAX, f32::MIN), |(least, most), lead| (least.min(lead), most.max(lead)));
    most - least
}

/// How many samples later `part` has its own loudest sound than `channel` has.
fn lag(sample: &Sample, channel: usize, part: usize) -> isize {
    let pairs =
        sample.probes.iter().filter_map(|probe| probe.snippets[channel].as_ref().zip(probe.snippets[part].as_ref()));
    let energy = |snippet: &Snippet| snippet.slopes.iter().sum::<f32>();
    let Some((own, theirs)) = pairs.max_by(|a, b| energy(a.1).total_cmp(&energy(b.1))) else { return 0 };
    let reversed: Vec<f32> = slope(&own.samples).into_iter().rev().collect();
    argmax(&convolve(&slope(&theirs.samples), &reversed)) as isize + 1 - reversed.len() as isize
}

fn is_mix(sample: &Sample, channel: usize, channels: &[usize]) -> bool {
    let others: Vec<usize> = channels.iter().copied().filter(|&other| other != channel).collect();
    let lags: Vec<isize> = others.iter().map(|&other| lag(sample, channel, other)).collect();
    let weakest = (WEAKEST_SHARE * sample.power_at(channel, 0.9)).max(LEAST_SNR * sample.power_at(channel, 0.05));

    // Each block of speech, with the same moment in the other channels.
    let mut blocks: Vec<(&[f32], Vec<&[f32]>)> = Vec::new();
    for probe in &sample.probes {
        let Some(own) = &probe.snippets[channel] else { continue };
        for start in (BLOCK_SAMPLES / 2..own.samples.len()).step_by(BLOCK_SAMPLES) {
            let Some(block) = block_of(own, start as isize) else { continue };
            let part = |(&other, lag): (&usize, &isize)| {
                probe.snippets[other]
                    .as_ref()
                    .and_then(|snippet| block_of(snippet, start as isize + lag))
                    .unwrap_or_default()
            };
            if dot(block, block) > weakest * BLOCK_SAMPLES as f32 {
                blocks.push((block, others.iter().zip(&lags).map(part).collect()));
            }
        }
    }
    let shares: Vec<Vec<f32>> = (0..others.len())
        .map(|other| blocks.iter().map(|(block, parts)| share(block, parts[other])).collect())
        .collect();
    let levels: Vec<f32> = others.iter().map(|&other| sample.power_at(other, 1.0) * BLOCK_SAMPLES as f32).collect();
    let speaks_alone = |a: usize, b: usize| {
        let is_quiet = |part: &[f32]| dot(part, part) < WEAKEST_SHARE * levels[b];
        (0..blocks.len()).any(|at| shares[a][at] > PRESENT && shares[b][at] < ABSENT && is_quiet(blocks[at].1[b]))
    };
    // A channel that is never without this one's voice is a second mix, or the other side of this one.
    let parts: Vec<usize> =
        (0..others.len()).filter(|&other| shares[other].iter().any(|&share| share < ABSENT)).collect();
    let has_two_voices = parts.iter().any(|&a| parts.iter().any(|&b| speaks_alone(a, b) && speaks_alone(b, a)));
    let is_explained = |(block, all): &&(&[f32], Vec<&[f32]>)| {
        residue(block, &parts.iter().map(|&part| all[part]).collect::<Vec<_>>()) < RESIDUE
    };
    has_two_voices && blocks.iter().filter(is_explained).count() as f32 >= EXPLAINED_BLOCKS * blocks.len() as f32
}

fn block_of(snippet: &Snippet, start: isize) -> Option<&[f32]> {
    snippet.samples.get(usize::try_from(start).ok()?..)?.get(..BLOCK_SAMPLES)
}

/// The share of `block`'s power that `part` explains at a positive gain.
fn share(block: &[f32], part: &[f32]) -> f32 {
    dot(block, part).max(0.0).powi(2) / (dot(block, block) * dot(part, part)).max(f32::MIN_POSITIVE)
}

/// The share of `block`'s power that a matching pursuit over `parts` leaves.
fn residue(block: &[f32], parts: &[&[f32]]) -> f32 {
    let mut rest = block.to_vec();
    for _ in 0..MOST_VOICES {
        let shares = parts.iter().map(|part| (part, share(&rest, part))).filter(|(_, share)| *share > 0.0);
        let Some((part, _)) = shares.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
        let gain = dot(&rest, part) / dot(part, part);
        add_scaled(&mut rest, -gain, part);
    }
    dot(&rest, &rest) / dot(block, block)
}
