//! Gives a text a vector, near those of texts that mean the same in any language.

use std::path::Path;

use candle_core::{DType, Device, Tensor};
use candle_nn::VarBuilder;
use candle_transformers::models::bert::{BertModel, Config, HiddenAct};
use footnote_protocol::{Problem, Result, SetupProblem};
use tokenizers::{Tokenizer, TruncationParams};

use crate::{Fault, first_line};

/// What the model was trained on.
const TOKENS: usize = 128;

pub struct Embedder {
    model: BertModel,
    tokenizer: Tokenizer,
}

impl Embedder {
    /// `folder` holds a BERT sentence model as Hugging Face publishes one.
    pub fn load(folder: &Path) -> Result<Self> {
        let load = || -> Result<Self, Fault> {
            let config = serde_json::from_slice(&std::fs::read(folder.join("config.json"))?)?;
            // The exact curve differs by less than a thousandth, and took nearly half of the time.
            let config = Config { hidden_act: HiddenAct::GeluApproximate, ..config };
            Ok(Self { model: BertModel::load(weights(folder)?, &config)?, tokenizer: tokenizer(folder)? })
        };
        load().map_err(broken)
    }

    /// It has a length of 1, so that a dot product is a cosine.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>> {
        let embed = || -> Result<Vec<f32>, Fault> {
            let opening = &text[..text.floor_char_boundary(TOKENS * 16)];
            let ids = Tensor::new(self.tokenizer.encode(opening, true)?.get_ids(), &Device::Cpu)?.unsqueeze(0)?;
            let mean = self.model.forward(&ids, &ids.zeros_like()?, None)?.squeeze(0)?.mean(0)?;
            Ok(mean.broadcast_div(&mean.sqr()?.sum_all()?.sqrt()?)?.to_vec1()?)
        };
        embed().map_err(broken)
    }
}

fn tokenizer(folder: &Path) -> Result<Tokenizer, Fault> {
    let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))?;
    tokenizer
        .with_padding(None)
        .with_truncation(Some(TruncationParams { max_length: TOKENS, ..Default::default() }))?;
    Ok(tokenizer)
}

fn weights(folder: &Path) -> Result<VarBuilder<'static>, Fault> {
    Ok(VarBuilder::from_buffered_safetensors(
        std::fs::read(folder.join("model.safetensors"))?,
        DType::F32,
        &Device::Cpu,
    )?)
}

fn broken(fault: Fault) -> Problem {
    SetupProblem::EmbedderBroken { detail: first_line(&fault) }.into()
}
