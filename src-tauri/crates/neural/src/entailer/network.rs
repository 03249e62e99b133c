//! From tokens to the probability of each label.

use std::collections::HashMap;

use candle_core::Tensor;
use serde::Deserialize;

use super::attention::{Attention, Buckets, Distances};
use super::layers::{LayerNorm, Linear, softmax, values_of};
use super::weights::Weights;
use crate::Fault;

const WORDS: &str = "deberta.embeddings.word_embeddings.weight";
const POSITIONS: &str = "deberta.encoder.rel_embeddings.weight";

#[derive(Deserialize)]
pub struct Config {
    vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    position_buckets: u16,
    max_position_embeddings: usize,
    layer_norm_eps: f32,
    label2id: HashMap<String, usize>,
}

impl Config {
    pub fn label(&self, name: &str) -> Result<usize, Fault> {
        Ok(*self.label2id.get(name).ok_or_else(|| format!("the model has no label for {name}"))?)
    }
}

pub struct Network {
    /// The words' vectors are two thirds of the file and a text needs few of them, so they stay on the disk.
    weights: Weights,
    words_shape: [usize; 2],
    words_norm: LayerNorm,
    buckets: Buckets,
    layers: Vec<Layer>,
    pooler: Linear,
    classifier: Linear,
}

impl Network {
    pub fn load(weights: Weights, config: &Config, most_tokens: usize) -> Result<Self, Fault> {
        let features = config.hidden_size;
        let buckets = Buckets::new(config.position_buckets.into(), config.max_position_embeddings, most_tokens);
        let positions = positions(&weights, config, buckets.farthest())?;
        let layers = (0..config.num_hidden_layers).map(|number| Layer::load(&weights, config, number, &positions));
        Ok(Self {
            words_shape: [config.vocab_size, features],
            words_norm: LayerNorm::load(&weights, "deberta.embeddings", features, config.layer_norm_eps)?,
            buckets,
            layers: layers.collect::<Result<_, Fault>>()?,
            pooler: Linear::load(&weights, "pooler.dense", features, features)?,
            classifier: Linear::load(&weights, "classifier", features, config.label2id.len())?,
            weights,
        })
    }

    /// There must be no more tokens than the network was loaded for.
    pub fn classify(&self, tokens: &[u32]) -> Result<Vec<f32>, Fault> {
        let (last_layer, earlier_layers) = self.layers.split_last().ok_or("the model has no layers")?;
        let distances = self.buckets.for_text_of(tokens.len());
        let mut states = self.words_norm.apply(&self.weights.rows(WORDS, self.words_shape, tokens)?.t()?)?;
        for layer in earlier_layers {
            states = layer.apply(&states, &states, &distances)?;
        }
        // The classifier reads only the first token, so the last layer leaves the others out.
        let first = last_layer.apply(&states.narrow(1, 0, 1)?.contiguous()?, &states, &distances)?;
        let mut scores = values_of(&self.classifier.apply(&self.pooler.apply_with_gelu(&first)?)?)?;
        softmax(&mut scores);
        Ok(scores)
    }
}

/// The vectors of the buckets from `-farthest` to `farthest`.
fn positions(weights: &Weights, config: &Config, farthest: usize) -> Result<Tensor, Fault> {
    let middle = usize::from(config.position_buckets);
    let first = middle.checked_sub(farthest).ok_or("the model has too few positions")?;
    let needed = weights.matrix(POSITIONS, 2 * middle, config.hidden_size)?.narrow(0, first, 2 * farthest + 1)?;
    LayerNorm::load(weights, "deberta.encoder", config.hidden_size, config.layer_norm_eps)?.apply(&needed.t()?)
}

struct Layer {
    attention: Attention,
    attention_output: Linear,
    attention_norm: LayerNorm,
    widen: Linear,
    narrow: Linear,
    output_norm: LayerNorm,
}

impl Layer {
    fn load(weights: &Weights, config: &Config, number: usize, positions: &Tensor) -> Result<Self, Fault> {
        let (features, wide) = (config.hidden_size, config.intermediate_size);
        let name = |part: &str| format!("deberta.encoder.layer.{number}.{part}");
        let norm = |part| LayerNorm::load(weights, &name(part), features, config.layer_norm_eps);
        Ok(Self {
            attention: Attention::load(weights, &name("attention.self"), positions, config.num_attention_heads)?,
            attention_output: Linear::load(weights, &name("attention.output.dense"), features, features)?,
            attention_norm: norm("attention.output")?,
            widen: Linear::load(weights, &name("intermediate.dense"), features, wide)?,
            narrow: Linear::load(weights, &name("output.dense"), wide, features)?,
            output_norm: norm("output")?,
        })
    }

    /// The next states of the tokens in `asking`, which are the first columns of `states`.
    fn apply(&self, asking: &Tensor, states: &Tensor, distances: &Distances) -> Result<Tensor, Fault> {
        let attended = self.attention_output.apply(&self.attention.apply(asking, states, distances)?)?;
        let attended = self.attention_norm.apply_to_sum(asking, &attended)?;
        let output = self.narrow.apply(&self.widen.apply_with_gelu(&attended)?)?;
        self.output_norm.apply_to_sum(&attended, &output)
    }
}
