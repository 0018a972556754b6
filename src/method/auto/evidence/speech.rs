//! Speech activity detection on a room's mel spectrum, wherever the sound comes from.

use std::sync::LazyLock;

use wide::f32x4;

use super::mel::{BANDS, Bands};
use crate::method::auto::network::Network;

/// The mask has a value for every two bands.
const MASK_BANDS: usize = BANDS / 2;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    Network::load(
        include_bytes!("../weights/speech.safetensors"),
        &[("mel_under_peak", BANDS), ("mel_over_floor", BANDS)],
        &[("speech", 1), ("overlap", 1), ("speech_mask", MASK_BANDS)],
    )
});

/// What the network makes of one frame.
pub struct Detection {
    /// The log odds that anybody speaks.
    pub speech: f32,
    /// The log odds that two or more do.
    pub overlap: f32,
    mask: [f32; MASK_BANDS],
}

impl Detection {
    /// The share of a band's power that is speech.
    pub fn share(&self, band: usize) -> f32 {
        self.mask[band / 2]
    }
}

/// A detection for each frame. Far from those that are `sounding` there is no speech, at no cost.
pub fn detect(under_peak: &[Bands], over_floor: &[Bands], sounding: impl Fn(usize) -> bool) -> Vec<Detection> {
    /// The network hears about this many frames either way.
    const MARGIN_FRAMES: usize = 24;
    const NO_SPEECH: f32 = -8.0;
    let features: Vec<[Bands; 2]> = under_peak.iter().zip(over_floor).map(|(&peak, &floor)| [peak, floor]).collect();
    let rows = NETWORK.run_near(features.as_flattened().as_flattened(), sounding, MARGIN_FRAMES, NO_SPEECH);
    let detection = |[speech, overlap, log_odds @ ..]: &[f32; 2 + MASK_BANDS]| {
        let mut mask = *log_odds;
        for four in mask.as_chunks_mut::<4>().0 {
            *four = (1.0 / (1.0 + (-f32x4::from_array(*four)).fast_min(f32x4::splat(30.0)).exp())).to_array();
        }
        Detection { speech: *speech, overlap: *overlap, mask }
    };
    rows.as_chunks().0.iter().map(detection).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_network_gives_the_trainers_outputs() {
        super::NETWORK.assert_gives(include_bytes!("../../../../tests/fixtures/networks/speech.safetensors"));
    }
}
