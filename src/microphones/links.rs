//! What pairs of channels have in common: sound, polarity and a range of lags.

use std::ops::Range;

use rayon::prelude::*;

use super::sample::{PROBE_SAMPLES, Probe, Sample};
use super::waveform::Noise;
use crate::audio::RATE;
use crate::audio::recorders::ROOM_LAG;
use crate::dsp::{Complex32, Correlator, Stft, add_cross_spectrum, argmax, median, pairs};

/// The longest delay looked for: 190 ms covers a speakerphone's processing.
const REACH: usize = 3000;
/// Above 7 kHz resamplers roll off.
const BINS: usize = PROBE_SAMPLES * 7000 / RATE;
/// Probes times channels that are transformed. Many channels make many pairs, each of which needs fewer probes.
const SPECTRA: usize = 160;
const FEWEST_PROBES: usize = 10;
/// Up to this many channels all pairs are tried; beyond, a linear number.
const ALL_PAIRS_CHANNELS: usize = 10;
/// Peaks, in standard deviations of the correlation, that chance does not reach, and that it seldom does.
const SURE: f32 = 7.0;
const LIKELY: f32 = 4.0;
/// A lag of 3.4 m is allowed for once microphones are too far apart to tell their distance.
const SPREAD_LAG: f32 = 160.0;

/// Two channels that share sound.
#[derive(Clone, Debug)]
pub struct Link {
    pub pair: [usize; 2],
    /// The lag of the strongest peak, in samples.
    pub lag: f32,
    /// That peak's size: 1 for a pure delay.
    pub height: f32,
    /// From -1, if the peaks point down, to 1.
    polarity: f32,
    /// No sound's lag is longer.
    pub longest_lag: f32,
}

/// The links among `channels`, from their cross-spectra pooled over the loudest probes.
pub fn find(sample: &Sample, channels: &[usize], noises: &[Noise]) -> Vec<Link> {
    let probes = loudest(sample, channels);
    let spectra = |&channel: &usize| {
        let mut stft = Stft::hann(PROBE_SAMPLES);
        let spectrum = |probe: &&Probe| {
            let spectrum = stft.spectrum(&probe.snippets[channel].as_ref()?.samples);
            Some(whiten(spectrum, &noises[channel].mean))
        };
        probes.iter().map(spectrum).collect()
    };
    let spectra: Vec<Vec<Option<Whitened>>> = channels.par_iter().map(spectra).collect();
    let link = |correlator: &mut Correlator, [first, second]: [usize; 2]| {
        let (mut cross, mut weight) = (vec![Complex32::ZERO; BINS], 0.0);
        for pair in spectra[first].iter().zip(&spectra[second]) {
            if let (Some(first), Some(second)) = pair {
                add_cross_spectrum(&mut cross, &first.bins, &second.bins);
                weight += first.norm * second.norm;
            }
        }
        Link::of([channels[first], channels[second]], &cross, weight, correlator)
    };
    tried_pairs(channels.len())
        .into_par_iter()
        .map_init(|| Correlator::new(PROBE_SAMPLES, REACH, 1), link)
        .flatten()
        .collect()
}

/// The probes in which some channel is at its loudest, so that everyone with a microphone of their own is heard.
fn loudest<'a>(sample: &'a Sample, channels: &[usize]) -> Vec<&'a Probe> {
    let levels: Vec<f32> = channels.iter().map(|&channel| sample.power_at(channel, 0.9)).collect();
    let loudness = |probe: &&Probe| {
        let heard = channels.iter().zip(&levels).filter_map(|(&channel, level)| {
            Some(probe.snippets[channel].as_ref()?.powers.iter().sum::<f32>() / level.max(f32::MIN_POSITIVE))
        });
        let (count, most) = heard.filter(|&power| power > 0.0).fold((0, 0f32), |(n, most), p| (n + 1, most.max(p)));
        // Where channels come and go, the probes that hold them all come first.
        std::cmp::Reverse((count, most.to_bits()))
    };
    let mut probes: Vec<&Probe> = sample.probes.iter().collect();
    probes.sort_by_cached_key(loudness);
    probes.truncate((SPECTRA / channels.len().max(1)).max(FEWEST_PROBES));
    probes
}

struct Whitened {
    bins: Vec<Complex32>,
    norm: f32,
}

/// Bins well over the noise get length one, and the rest fade out, so that hum and fans link nothing.
fn whiten(mut bins: Vec<Complex32>, noise: &[f32]) -> Whitened {
    bins.truncate(BINS);
    let power = |bins: &[Complex32]| bins.iter().map(Complex32::norm_sqr).sum::<f32>();
    // What lies 50 dB under the rest is a filter's leakage.
    let least = 1e-5 * power(&bins) / BINS as f32 + f32::MIN_POSITIVE;
    for (bin, noise) in bins.iter_mut().zip(noise) {
        let own = bin.norm_sqr();
        *bin *= own.sqrt() / (own + 2.0 * noise + least);
    }
    Whitened { norm: power(&bins).sqrt(), bins }
}

fn tried_pairs(count: usize) -> Vec<[usize; 2]> {
    let is_tried = |step: usize| count <= ALL_PAIRS_CHANNELS || [1, 2, 3, count / 2].contains(&step.min(count - step));
    pairs(count).filter(|[first, second]| is_tried(second - first)).collect()
}

impl Link {
    fn of(pair: [usize; 2], cross: &[Complex32], weight: f32, correlator: &mut Correlator) -> Option<Self> {
        let correlation = correlator.correlate(cross);
        let sizes: Vec<f32> = correlation.iter().map(|value| value.abs()).collect();
        // The median size of a Gaussian is 0.6745 standard deviations.
        let deviation = median(&mut sizes.iter().copied().step_by(8).collect::<Vec<_>>()) / 0.6745;
        let top = argmax(&sizes);
        if sizes[top] <= SURE * deviation {
            return None;
        }
        let excess = |sign: f32| -> f32 {
            let peaks = correlation.iter().map(|value| sign * value).filter(|&value| value > LIKELY * deviation);
            peaks.map(|value| ((value - LIKELY * deviation) / sizes[top]).powi(2)).sum()
        };
        let (up, down) = (excess(1.0), excess(-1.0));
        let doubt = ((SURE - LIKELY) * deviation / sizes[top]).powi(2);
        let lag_at = |index: usize| index as f32 - REACH as f32;
        let is_talker = |&index: &usize| sizes[index] > (SURE * deviation).max(sizes[top] / 2.0);
        let seen = (0..sizes.len()).filter(is_talker).map(|index| lag_at(index).abs()).fold(0.0, f32::max);
        let spacing = spacing(cross, (up - down).signum()).unwrap_or(SPREAD_LAG);
        Some(Self {
            pair,
            lag: lag_at(top),
            height: sizes[top] * PROBE_SAMPLES as f32 / (2.0 * weight),
            polarity: (up - down) / (up + down + doubt),
            // Somebody who was not heard may sit further along the pair's axis.
            longest_lag: (1.5 * seen + 4.0).max(spacing).min(ROOM_LAG.max(seen + SPREAD_LAG)),
        })
    }

    /// Whether sound could have gone straight to both through the air. Anything later came by way of a loudspeaker.
    pub fn is_acoustic(&self) -> bool {
        self.lag.abs() <= ROOM_LAG
    }

    /// The channel at the other end, if `channel` is at one.
    pub fn other(&self, channel: usize) -> Option<usize> {
        self.pair.iter().position(|&end| end == channel).map(|end| self.pair[1 - end])
    }

    /// How many samples later than the other end `channel` hears the strongest sound.
    pub fn delay_of(&self, channel: usize) -> f32 {
        if self.pair[1] == channel { self.lag } else { -self.lag }
    }
}

/// A bound on the pair's distance, as a lag, from the frequency up to which they hear the room in phase.
/// It holds wherever the talkers sit, and is `None` past about half a metre.
fn spacing(cross: &[Complex32], sign: f32) -> Option<f32> {
    let is_in_phase = |band: Range<usize>| {
        let bins = &cross[band.start * PROBE_SAMPLES / RATE..band.end * PROBE_SAMPLES / RATE];
        let (real, size) =
            bins.iter().fold((0.0, 0.0), |(real, size), bin| (real + bin.re, size + bin.norm_sqr().sqrt()));
        sign * real > 0.8 * size
    };
    let bands = [100..250, 250..500, 500..1000, 1000..2000];
    let reached = bands.into_iter().take_while(|band| is_in_phase(band.clone())).last()?;
    // Sound from all sides falls out of phase once the distance is half a wavelength.
    Some(RATE as f32 / (reached.start + reached.end) as f32 * 1.5)
}

/// The channels whose polarity is opposite to that of most channels that they are linked to.
pub fn inverted(links: &[&Link], channels: usize) -> Vec<usize> {
    // A lone doubtful peak flips nothing.
    const CLEAR: f32 = 0.3;
    let mut signs = vec![0f32; channels];
    let mut inverted = Vec::new();
    while let Some(seed) =
        links.iter().find(|link| link.polarity.abs() > CLEAR && link.pair.iter().all(|&end| signs[end] == 0.0))
    {
        let mut group = vec![seed.pair[0]];
        signs[seed.pair[0]] = 1.0;
        loop {
            let mut votes = vec![0f32; channels];
            for Link { pair: [first, second], polarity, .. } in links {
                votes[*first] += polarity * signs[*second];
                votes[*second] += polarity * signs[*first];
            }
            let open = (0..channels).filter(|&channel| signs[channel] == 0.0 && votes[channel].abs() > CLEAR);
            let Some(next) = open.max_by(|&a, &b| votes[a].abs().total_cmp(&votes[b].abs())) else { break };
            signs[next] = votes[next].signum();
            group.push(next);
        }
        let majority = group.iter().map(|&channel| signs[channel]).sum::<f32>().signum();
        inverted.extend(group.into_iter().filter(|&channel| signs[channel] != majority));
    }
    inverted
}
