//! The activity network: target-speaker voice activity detection (Medennikov and others, 2020) on one speaker's
//! features.

use std::sync::LazyLock;

use super::features::{FEATURES, Features};
use crate::method::auto::network::{Network, sigmoid};

/// One step takes this many frames and answers for each, which halves the work.
const STEP_FRAMES: usize = 2;
/// A turn reaches no further than this past its speaker's bins, with room for the network's context: 0.75 s.
const MARGIN_FRAMES: usize = 24;

static NETWORK: LazyLock<Network> = LazyLock::new(|| {
    let inputs: Vec<(&str, usize)> = FEATURES.iter().map(|&name| (name, 1)).collect();
    Network::load(include_bytes!("../weights/activity.safetensors"), &inputs, &[("speaks", STEP_FRAMES)])
});

/// The probability that the speaker is in a turn, for each frame. Far from their speech it is zero, and costs nothing.
pub fn probabilities(features: &[Features]) -> Vec<f32> {
    let wanted = |frame: usize| features[frame].may_be_speech();
    let log_odds = NETWORK.run_near(bytemuck::cast_slice(features), wanted, MARGIN_FRAMES, f32::NEG_INFINITY);
    log_odds[..features.len()].iter().map(|&log_odds| sigmoid(log_odds)).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_network_gives_the_trainers_outputs() {
        super::NETWORK.assert_gives(include_bytes!("../../../../tests/fixtures/networks/activity.safetensors"));
    }
}
