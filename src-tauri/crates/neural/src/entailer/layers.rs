//! The small pieces of the network.
//!
//! Every matrix of states has a row for each feature and a column for each token. Weights can then be multiplied as they
//! are stored, with no copy, and the loops here run along rows, which the compiler turns into vector instructions.

use candle_core::{Device, Tensor};

use super::weights::Weights;
use crate::Fault;

pub struct Linear {
    weight: Tensor,
    bias: Vec<f32>,
}

impl Linear {
    pub fn load(weights: &Weights, name: &str, inputs: usize, outputs: usize) -> Result<Self, Fault> {
        Ok(Self {
            weight: weights.matrix(&format!("{name}.weight"), outputs, inputs)?,
            bias: weights.vector(&format!("{name}.bias"), outputs)?,
        })
    }

    pub fn apply(&self, states: &Tensor) -> Result<Tensor, Fault> {
        self.apply_then(states, |value| value)
    }

    pub fn apply_with_gelu(&self, states: &Tensor) -> Result<Tensor, Fault> {
        self.apply_then(states, gelu)
    }

    fn apply_then(&self, states: &Tensor, activation: impl Fn(f32) -> f32) -> Result<Tensor, Fault> {
        let product = self.weight.matmul(states)?;
        let mut values = values_of(&product)?;
        for (row, bias) in values.chunks_exact_mut(product.dim(1)?).zip(&self.bias) {
            for value in row {
                *value = activation(*value + bias);
            }
        }
        Ok(Tensor::from_vec(values, product.shape(), &Device::Cpu)?)
    }
}

pub struct LayerNorm {
    weight: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

impl LayerNorm {
    pub fn load(weights: &Weights, name: &str, features: usize, epsilon: f32) -> Result<Self, Fault> {
        Ok(Self {
            weight: weights.vector(&format!("{name}.LayerNorm.weight"), features)?,
            bias: weights.vector(&format!("{name}.LayerNorm.bias"), features)?,
            epsilon,
        })
    }

    pub fn apply(&self, states: &Tensor) -> Result<Tensor, Fault> {
        self.normalize(values_of(states)?, states.dims2()?)
    }

    /// The sum is made here, since candle's would spin while it waits for its threads on a busy computer.
    pub fn apply_to_sum(&self, states: &Tensor, change: &Tensor) -> Result<Tensor, Fault> {
        let mut values = values_of(states)?;
        for (value, change) in values.iter_mut().zip(values_of(change)?) {
            *value += change;
        }
        self.normalize(values, states.dims2()?)
    }

    fn normalize(&self, mut values: Vec<f32>, (features, tokens): (usize, usize)) -> Result<Tensor, Fault> {
        let share = 1.0 / features as f32;

        let mut means = vec![0.0; tokens];
        for row in values.chunks_exact(tokens) {
            for (mean, value) in means.iter_mut().zip(row) {
                *mean += value * share;
            }
        }
        let mut variances = vec![0.0; tokens];
        for row in values.chunks_exact_mut(tokens) {
            for ((value, mean), variance) in row.iter_mut().zip(&means).zip(&mut variances) {
                *value -= mean;
                *variance += *value * *value * share;
            }
        }
        let scales: Vec<f32> = variances.iter().map(|variance| 1.0 / (variance + self.epsilon).sqrt()).collect();
        for ((row, weight), bias) in values.chunks_exact_mut(tokens).zip(&self.weight).zip(&self.bias) {
            for (value, scale) in row.iter_mut().zip(&scales) {
                *value = *value * scale * weight + bias;
            }
        }
        Ok(Tensor::from_vec(values, (features, tokens), &Device::Cpu)?)
    }
}

pub fn values_of(tensor: &Tensor) -> Result<Vec<f32>, Fault> {
    Ok(tensor.flatten_all()?.to_vec1()?)
}

pub fn softmax(scores: &mut [f32]) {
    let highest = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let mut sum = 0.0;
    for score in scores.iter_mut() {
        *score = (*score - highest).exp();
        sum += *score;
    }
    for score in scores {
        *score /= sum;
    }
}

/// The error function is formula 7.1.28 of Abramowitz and Stegun. It needs no exponential, which would be a call for
/// each value.
#[inline]
fn gelu(value: f32) -> f32 {
    let x = value.abs() * std::f32::consts::FRAC_1_SQRT_2;
    let higher_terms = 0.000_152_014_3 + x * (0.000_276_567_2 + x * 0.000_043_063_8);
    let polynomial = 1.0 + x * (0.070_523_08 + x * (0.042_282_01 + x * (0.009_270_527 + x * higher_terms)));
    let erf = 1.0 - 1.0 / polynomial.powi(16);
    0.5 * (value + value.abs() * erf)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_gelu_follows_the_exact_curve() {
        let mut inputs: Vec<f32> = (-800..=800).map(|step| step as f32 / 100.0).collect();
        inputs.extend([-60_000.0, 60_000.0]);
        let exact = Tensor::new(&inputs[..], &Device::Cpu).unwrap().gelu_erf().unwrap();
        for (input, exact) in inputs.into_iter().zip(values_of(&exact).unwrap()) {
            assert!((gelu(input) - exact).abs() < 1e-5, "{input}");
        }
    }
}
