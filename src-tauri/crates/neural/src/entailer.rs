//! Says whether a passage entails a sentence.

use std::path::Path;

use candle_core::{D, Device, Tensor};
use candle_transformers::models::debertav2::{Config, DebertaV2SeqClassificationModel};
use footnote_protocol::{Problem, Result};
use tokenizers::Tokenizer;

use crate::{Fault, first_line, tokenizer, weights};

/// Time grows with length, and the few sentences of a premise rarely need more.
const TOKENS: usize = 320;

pub struct Entailer {
    model: DebertaV2SeqClassificationModel,
    tokenizer: Tokenizer,
    /// The outputs for entailment and for contradiction.
    labels: [usize; 2],
}

impl Entailer {
    /// `folder` holds a DeBERTa classifier as Hugging Face publishes one.
    pub fn load(folder: &Path) -> Result<Self> {
        let load = || -> Result<Self, Fault> {
            let config: Config = serde_json::from_slice(&std::fs::read(folder.join("config.json"))?)?;
            let label =
                |name| config.label2id.as_ref().and_then(|ids| ids.get(name)).map(|&id| id as usize).ok_or(name);
            let labels = [label("entailment")?, label("contradiction")?];
            let model = DebertaV2SeqClassificationModel::load(weights(folder)?.pp("deberta"), &config, None)?;
            Ok(Self { model, tokenizer: tokenizer(folder, TOKENS)?, labels })
        };
        load().map_err(broken)
    }

    /// The probabilities that `premise` entails `sentence`, and that it contradicts it.
    pub fn read(&self, premise: &str, sentence: &str) -> Result<[f64; 2]> {
        let read = || -> Result<[f64; 2], Fault> {
            let ids =
                Tensor::new(self.tokenizer.encode((premise, sentence), true)?.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
            let logits = self.model.forward(&ids, None, None)?.squeeze(0)?;
            let probabilities = candle_nn::ops::softmax(&logits, D::Minus1)?.to_vec1::<f32>()?;
            Ok(self.labels.map(|label| probabilities.get(label).copied().unwrap_or_default().into()))
        };
        read().map_err(broken)
    }
}

fn broken(fault: Fault) -> Problem {
    Problem::CheckerBroken { detail: first_line(&fault) }
}
