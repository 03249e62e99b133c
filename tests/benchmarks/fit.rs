//! Logistic regression, for the check's weights.

pub struct Example {
    pub values: Vec<f64>,
    pub is_supported: bool,
    pub weight: f64,
}

pub fn odds(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

/// Newton's method one weight at a time, with a small ridge on all but the first, which is the constant's.
pub fn fit(examples: &[Example]) -> Vec<f64> {
    const RIDGE: f64 = 1.0;
    let mut weights = vec![0.0; examples[0].values.len()];
    let mut sums = vec![0.0_f64; examples.len()];
    for _ in 0..400 {
        for (feature, weight) in weights.iter_mut().enumerate() {
            let ridge = if feature == 0 { 0.0 } else { RIDGE };
            let (mut slope, mut curve) = (ridge * *weight, ridge + 1e-9);
            for (example, sum) in examples.iter().zip(&sums) {
                let (probability, value) = (1.0 / (1.0 + (-sum).exp()), example.values[feature]);
                slope += example.weight * (probability - f64::from(example.is_supported)) * value;
                curve += example.weight * probability * (1.0 - probability) * value * value;
            }
            *weight -= slope / curve;
            sums.iter_mut().zip(examples).for_each(|(sum, example)| *sum -= slope / curve * example.values[feature]);
        }
    }
    weights
}
