//! Weighs what a comparison found. The weights are logistic models that `scripts/bench claims local` fits and prints.

/// After a constant 1: the share of the sentence's words in the sources, in their four closest sentences and in the
/// closest one; the share of word pairs kept in order; the longest run of words not found; a negation that they lack.
pub type Features = [f64; 7];

/// Those of [`local_features`].
pub type LocalFeatures = [f64; 12];

const TEXT: Features = [-2.44, 1.87, 0.64, 2.20, 1.81, -0.49, -0.48];
const LOCAL: LocalFeatures = [-2.2, 1.3, 0.5, 1.4, 0.8, -0.35, -0.3, -0.3, 0.1, -0.1, 0.04, -0.04];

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

pub(super) fn local_features(features: &Features, lacks_a_name: bool, readings: &[Entailment]) -> LocalFeatures {
    let odds = |probability: f64| (probability / (1.0 - probability)).ln().clamp(-8.0, 8.0);
    let neutral = Entailment { entails: 0.5, contradicts: 0.5 };
    let (first, last) = (readings.first().unwrap_or(&neutral), readings.last().unwrap_or(&neutral));
    let [a, b, c, d, e, f, g] = *features;
    [
        a,
        b,
        c,
        d,
        e,
        f,
        g,
        f64::from(lacks_a_name),
        odds(first.entails),
        odds(first.contradicts),
        odds(last.entails),
        odds(last.contradicts),
    ]
}

pub(super) fn local_odds(features: &LocalFeatures) -> f64 {
    dot(&LOCAL, features)
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}
