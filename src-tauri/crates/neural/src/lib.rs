//! A small local model that says whether a passage entails a sentence. It runs on the CPU, and blocks while it does.

use std::path::Path;

use candle_core::{D, DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::debertav2::{Config, DebertaV2SeqClassificationModel};
use footnote_protocol::{Problem, Result};
use tokenizers::{Tokenizer, TruncationParams};

type Fault = Box<dyn std::error::Error + Send + Sync>;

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
            let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))?;
            tokenizer
                .with_padding(None)
                .with_truncation(Some(TruncationParams { max_length: TOKENS, ..Default::default() }))?;
            let weights = VarBuilder::from_buffered_safetensors(
                std::fs::read(folder.join("model.safetensors"))?,
                DType::F32,
                &Device::Cpu,
            )?;
            Ok(Self {
                model: DebertaV2SeqClassificationModel::load(weights.pp("deberta"), &config, None)?,
                tokenizer,
                labels,
            })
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
    Problem::CheckerBroken { detail: fault.to_string().lines().next().unwrap_or_default().into() }
}
