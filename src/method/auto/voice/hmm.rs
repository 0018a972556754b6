//! Resegmentation: a hidden Markov model with a state for each voice, as in VBx (Landini and others, 2022).

/// One moment of the chain.
pub struct Step {
    /// The probability that the speaker is drawn afresh on the way to this step.
    pub change: f32,
    /// For each voice, up to a common constant.
    pub log_likelihoods: Vec<f32>,
}

/// For each step, the probability of each voice, by the forward-backward algorithm. `shares` are the voices' priors.
pub fn posteriors(steps: &[Step], shares: &[f32]) -> Vec<Vec<f32>> {
    let likelihoods = |step: &Step| -> Vec<f32> {
        let best = step.log_likelihoods.iter().copied().fold(f32::MIN, f32::max);
        step.log_likelihoods.iter().map(|value| (value - best).max(-30.0).exp()).collect()
    };
    let likelihoods: Vec<Vec<f32>> = steps.iter().map(likelihoods).collect();
    let (mut forward, mut beliefs) = (shares.to_vec(), Vec::with_capacity(steps.len()));
    for (step, likelihoods) in steps.iter().zip(&likelihoods) {
        for ((belief, share), likelihood) in forward.iter_mut().zip(shares).zip(likelihoods) {
            *belief = ((1.0 - step.change) * *belief + step.change * share) * likelihood;
        }
        normalise(&mut forward);
        beliefs.push(forward.clone());
    }
    let mut backward = vec![1.0; shares.len()];
    for ((step, likelihoods), beliefs) in steps.iter().zip(&likelihoods).zip(&mut beliefs).rev() {
        beliefs.iter_mut().zip(&backward).for_each(|(belief, later)| *belief *= later);
        normalise(beliefs);
        backward.iter_mut().zip(likelihoods).for_each(|(later, likelihood)| *later *= likelihood);
        let afresh = crate::dsp::dot(&backward, shares);
        backward.iter_mut().for_each(|later| *later = (1.0 - step.change) * *later + step.change * afresh);
        normalise(&mut backward);
    }
    beliefs
}

fn normalise(values: &mut [f32]) {
    let scale = 1.0 / (values.iter().sum::<f32>() + f32::MIN_POSITIVE);
    values.iter_mut().for_each(|value| *value *= scale);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn posteriors_are_the_sums_over_all_paths() {
        let (mut random, shares) = (fastrand::Rng::with_seed(1), [0.5, 0.3, 0.2]);
        let step = |_| Step { change: random.f32(), log_likelihoods: (0..3).map(|_| 4.0 * random.f32()).collect() };
        let steps: Vec<Step> = (0..5).map(step).collect();
        let mut sums = [[0.0; 3]; 5];
        for path in 0..3usize.pow(5) {
            let state = |at: usize| path / 3usize.pow(at as u32) % 3;
            let factor = |at: usize| {
                let change = if at == 0 { 1.0 } else { steps[at].change };
                let stays = f32::from(at > 0 && state(at) == state(at - 1));
                ((1.0 - change) * stays + change * shares[state(at)]) * steps[at].log_likelihoods[state(at)].exp()
            };
            (0..5).for_each(|at| sums[at][state(at)] += (0..5).map(factor).product::<f32>());
        }
        for (found, mut expected) in posteriors(&steps, &shares).into_iter().zip(sums) {
            normalise(&mut expected);
            assert!(found.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-4));
        }
    }
}
