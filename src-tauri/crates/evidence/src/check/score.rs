//! Weighs what a comparison found. The weights are logistic models that `scripts/bench claims local` fits and prints.

/// After a constant 1: the share of the sentence's words in the sources, in their four closest sentences and in the
/// closest one; the share of word pairs kept in order; the longest run of words not found; a negation that they lack.
pub type Features = [f64; 7];

/// The same, and then the log-odds of entailment and of contradiction.
pub type LocalFeatures = [f64; 9];

const TEXT: Features = [-2.63, 2.01, 0.70, 2.21, 1.74, -0.43, -0.47];
const LOCAL: LocalFeatures = [-2.60, 1.54, 0.25, 1.62, 1.17, -0.15, -0.60, 0.10, -0.08];

/// A local model's probabilities that a passage entails a sentence, and that it contradicts it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Entailment {
    pub entails: f64,
    pub contradicts: f64,
}

/// The log-odds that the sources support the sentence.
pub fn text_odds(features: &Features) -> f64 {
    dot(&TEXT, features)
}

pub(super) fn local_features(features: &Features, Entailment { entails, contradicts }: Entailment) -> LocalFeatures {
    let odds = |probability: f64| (probability / (1.0 - probability)).ln().clamp(-8.0, 8.0);
    let mut all = LocalFeatures::default();
    all[..features.len()].copy_from_slice(features);
    all[features.len()..].copy_from_slice(&[odds(entails), odds(contradicts)]);
    all
}

pub(super) fn local_odds(features: &LocalFeatures) -> f64 {
    dot(&LOCAL, features)
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}
