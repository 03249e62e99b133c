//! Weighs what a comparison found. The weights are logistic models that `scripts/bench claims` fits and prints.

/// After a constant 1: the share of the sentence's words in the sources, in their four closest sentences and in the
/// closest one; the share of word pairs kept in order; the longest run of words not found; a negation that they lack.
pub type Features = [f64; 7];

const TEXT: Features = [-2.44, 1.87, 0.64, 2.20, 1.81, -0.49, -0.48];
/// For [`with_entailment`].
const LOCAL: [f64; 4] = [-0.13, 0.74, 0.13, -0.08];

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

pub fn with_entailment(text_odds: f64, Entailment { entails, contradicts }: Entailment) -> [f64; 4] {
    let odds = |probability: f64| (probability / (1.0 - probability)).ln().clamp(-8.0, 8.0);
    [1.0, text_odds, odds(entails), odds(contradicts)]
}

pub(super) fn local_odds(text_odds: f64, entailment: Entailment) -> f64 {
    dot(&LOCAL, &with_entailment(text_odds, entailment))
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}
