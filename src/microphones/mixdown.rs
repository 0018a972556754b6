//! The mix that a meeting service saves beside its tracks. Codecs and levellers make it no exact sum of them, but from
//! moment to moment it is one or two of them, now this one and now that.

use super::links::Link;
use super::sample::{Sample, Snippet};
use crate::dsp::{add_scaled, dot, median};

/// An eighth of a second, in which a leveller's gain is steady.
const BLOCK_SAMPLES: usize = 2048;
/// Blocks that are weaker, against a channel's loud moments or its noise, are mostly coding noise.
const WEAKEST_SHARE: f32 = 0.01;
const LEAST_SNR: f32 = 10.0;
/// The share of a block's power that two speech codecs leave unexplained. Microphones in a room leave more.
const RESIDUE: f32 = 0.25;
/// People who speak at once in a block.
const MOST_VOICES: usize = 3;
/// A channel that explains less of a block than this does not carry its voice.
const ABSENT: f32 = 0.15;
/// The share of a mix's blocks that its parts must explain. Any more would be somebody who has no track.
const EXPLAINED_BLOCKS: f32 = 0.93;

/// Those of `channels` that hold the voices of two or more others, and nothing of their own.
pub fn find(sample: &Sample, channels: &[usize], links: &[Link]) -> Vec<usize> {
    channels.iter().copied().filter(|&channel| channels.len() > 2 && is_mix(sample, channel, channels, links)).collect()
}

fn is_mix(sample: &Sample, channel: usize, channels: &[usize], links: &[Link]) -> bool {
    let lag_of = |other: usize| {
        let link = links.iter().find(|link| link.other(channel) == Some(other))?;
        Some(if link.pair[0] == channel { link.lag } else { -link.lag })
    };
    let others: Vec<usize> = channels.iter().copied().filter(|&other| other != channel).collect();
    let mut lags: Vec<f32> = others.iter().filter_map(|&other| lag_of(other)).collect();
    if lags.is_empty() {
        return false;
    }
    // Somebody who says little may have no link, and is as late as the rest.
    let usual = median(&mut lags);
    let lags: Vec<isize> = others.iter().map(|&other| lag_of(other).unwrap_or(usual).round() as isize).collect();
    let weakest = (WEAKEST_SHARE * sample.power_at(channel, 0.9)).max(LEAST_SNR * sample.power_at(channel, 0.05));

    // Each block of speech, with the same moment in the other channels.
    let mut blocks: Vec<(&[f32], Vec<&[f32]>)> = Vec::new();
    for probe in &sample.probes {
        let Some(own) = &probe.snippets[channel] else { continue };
        for start in (BLOCK_SAMPLES / 2..own.samples.len()).step_by(BLOCK_SAMPLES) {
            let Some(block) = block_of(own, start as isize) else { continue };
            let part = |(&other, lag): (&usize, &isize)| {
                probe.snippets[other].as_ref().map_or(Some(&[][..]), |snippet| block_of(snippet, start as isize + lag))
            };
            let parts: Option<Vec<&[f32]>> = others.iter().zip(&lags).map(part).collect();
            let is_speech = dot(block, block) > weakest * BLOCK_SAMPLES as f32;
            blocks.extend(parts.filter(|_| is_speech).map(|parts| (block, parts)));
        }
    }
    let shares: Vec<Vec<f32>> = (0..others.len())
        .map(|other| blocks.iter().map(|(block, parts)| share(block, parts[other])).collect())
        .collect();
    let alone_in = |own: &[f32], other: &[f32]| own.iter().zip(other).any(|(&a, &b)| a > 1.0 - RESIDUE && b < ABSENT);
    // A channel that is never without this one's voice is a second mix, or the other side of this one.
    let parts: Vec<usize> =
        (0..others.len()).filter(|&other| shares[other].iter().any(|&share| share < ABSENT)).collect();
    let has_two_voices = parts
        .iter()
        .any(|&a| parts.iter().any(|&b| alone_in(&shares[a], &shares[b]) && alone_in(&shares[b], &shares[a])));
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
