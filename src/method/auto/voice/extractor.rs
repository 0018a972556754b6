//! The voice network, an x-vector extractor (Snyder and others, 2018) that pools by the sum alone.
//!
//! It gives a vector for each step, and the sum of any steps is their speaker embedding. So it runs once, in the pass.

use std::hash::Hasher;
use std::sync::LazyLock;

use crate::method::auto::evidence::BANDS;
use crate::method::auto::network::Network;

/// The length of an embedding.
pub const DIMENSIONS: usize = 64;
/// A vector is kept for every eighth of a second, which is two of the network's steps.
pub const STEP_FRAMES: usize = 4;
/// The network hears this many frames either way.
const MARGIN_FRAMES: usize = 6;
/// Its outputs have a spread of about two, which this brings to a fifth of a byte's range.
pub(super) const BYTE_SCALE: f32 = 12.0;

/// The voice in one step.
pub type StepVector = [i8; DIMENSIONS];

static WEIGHTS: &[u8] = include_bytes!("../weights/voice.safetensors");

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::load(WEIGHTS, &[("mel_under_peak", BANDS)], &[("voice", DIMENSIONS)]));

/// Names the weights. Embeddings that other weights made cannot be compared with ours.
pub fn network_name() -> String {
    static NAME: LazyLock<String> = LazyLock::new(|| {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(WEIGHTS);
        format!("voice-{:016x}", hasher.finish())
    });
    NAME.clone()
}

/// A vector for each step of the frames. It is zero, and costs nothing, far from those that are `spoken`.
pub fn extract(under_peak: &[[f32; BANDS]], spoken: impl Fn(usize) -> bool) -> Vec<StepVector> {
    let rows = NETWORK.run_near(under_peak.as_flattened(), spoken, MARGIN_FRAMES, 0.0);
    let mean = |two: &[[f32; DIMENSIONS]]| {
        let (first, last) = (&two[0], &two[two.len() - 1]);
        // Adding a half after the shift rounds to the nearest.
        std::array::from_fn(|at| (((first[at] + last[at]) * (BYTE_SCALE / 2.0) + 128.5) as u8 ^ 0x80) as i8)
    };
    rows.as_chunks().0.chunks(2).map(mean).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_network_gives_the_trainers_outputs() {
        super::NETWORK.assert_gives(include_bytes!("../../../../tests/fixtures/networks/voice.safetensors"));
    }
}
