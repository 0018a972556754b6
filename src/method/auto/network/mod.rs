//! Runs the temporal convolutional networks that `training/` makes.
//!
//! A network's file is in the safetensors format. It holds its shapes, and names its inputs and outputs, so weights
//! that were trained for other features are not loaded.

mod layer;

use std::ops::Range;

use safetensors::SafeTensors;
use serde::Deserialize;

use layer::{Layer, Options};

/// The version of the files' description that is read here.
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Description {
    version: u32,
    inputs: Vec<(String, usize)>,
    outputs: Vec<(String, usize)>,
    layers: Vec<Options>,
}

/// From a row of features for each frame to a row of outputs for each step of one or more frames.
pub struct Network {
    layers: Vec<Layer>,
    /// The length of an input row, and of an output row.
    widths: [usize; 2],
    step_frames: usize,
}

impl Network {
    /// Loads built-in weights, which must be for these named groups of `inputs` and `outputs` with their sizes.
    pub fn load(file: &[u8], inputs: &[(&str, usize)], outputs: &[(&str, usize)]) -> Self {
        const SOUND: &str = "the trainer wrote the built-in weights";
        let (_, header) = SafeTensors::read_metadata(file).expect(SOUND);
        let description: Description =
            serde_json::from_str(&header.metadata().as_ref().expect(SOUND)["network"]).expect(SOUND);
        let agree = |trained: &[(String, usize)], wanted: &[(&str, usize)]| {
            trained.iter().map(|(name, size)| (name.as_str(), *size)).eq(wanted.iter().copied())
        };
        assert!(
            description.version == VERSION
                && agree(&description.inputs, inputs)
                && agree(&description.outputs, outputs),
            "these weights were trained for other features: train them again"
        );
        let tensors = SafeTensors::deserialize(file).expect(SOUND);
        let layer = |(index, &options): (usize, &Options)| {
            let [weights, scales, biases] =
                ["weight", "scale", "bias"].map(|part| tensors.tensor(&format!("{index}.{part}")).expect(SOUND));
            let [scales, biases] = [scales, biases].map(|floats| bytemuck::pod_collect_to_vec(floats.data()));
            let shape = weights.shape().try_into().expect(SOUND);
            Layer::new(options, shape, bytemuck::cast_slice(weights.data()), &scales, &biases)
        };
        Self {
            layers: description.layers.iter().enumerate().map(layer).collect(),
            widths: [inputs, outputs].map(|groups| groups.iter().map(|(_, size)| size).sum()),
            step_frames: description.layers.iter().map(|options| options.stride).product(),
        }
    }

    /// The outputs for consecutive frames.
    pub fn run(&self, features: &[f32]) -> Vec<f32> {
        let first = self.layers[0].apply(features);
        self.layers[1..].iter().fold(first, |rows, layer| layer.apply(&rows))
    }

    /// As [`Self::run`], but only within `margin` frames of those that are `wanted`. All other outputs are `elsewhere`.
    pub fn run_near(
        &self,
        features: &[f32],
        wanted: impl Fn(usize) -> bool,
        margin: usize,
        elsewhere: f32,
    ) -> Vec<f32> {
        let ([inputs, outputs], step) = (self.widths, self.step_frames);
        let frames = features.len() / inputs;
        let mut rows = vec![elsewhere; frames.div_ceil(step) * outputs];
        let wanted: Vec<usize> = (0..frames).filter(|&frame| wanted(frame)).collect();
        for near in wanted.chunk_by(|a, b| b - a <= 2 * (margin + step)) {
            let Range { start, end } = near[0].saturating_sub(margin) / step * step
                ..frames.min((near[near.len() - 1] + margin).next_multiple_of(step));
            let found = self.run(&features[start * inputs..end * inputs]);
            rows[start / step * outputs..][..found.len()].copy_from_slice(&found);
        }
        rows
    }
}

/// The probability that has these log odds.
pub fn sigmoid(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

#[cfg(test)]
impl Network {
    /// Asserts that it gives the outputs that its trainer stored, with their input, in `check`.
    pub fn assert_gives(&self, check: &[u8]) {
        let tensors = SafeTensors::deserialize(check).unwrap();
        let [input, expected]: [Vec<f32>; 2] =
            ["input", "output"].map(|name| bytemuck::pod_collect_to_vec(tensors.tensor(name).unwrap().data()));
        let found = self.run(&input);
        assert_eq!(found.len(), expected.len());
        // Rounding the activations is all that differs.
        let errors: Vec<f32> = found.iter().zip(&expected).map(|(found, expected)| found - expected).collect();
        let share = (crate::dsp::dot(&errors, &errors) / crate::dsp::dot(&expected, &expected)).sqrt();
        assert!(share < 0.02, "the outputs are off by {share} of their size");
    }
}
