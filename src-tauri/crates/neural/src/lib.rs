//! Small local models. They run on the CPU, and block while they do.

mod embedder;
mod entailer;

use std::path::Path;

use candle_core::{DType, Device};
use candle_nn::VarBuilder;
use tokenizers::{Tokenizer, TruncationParams};

pub use embedder::Embedder;
pub use entailer::Entailer;

type Fault = Box<dyn std::error::Error + Send + Sync>;

fn tokenizer(folder: &Path, max_length: usize) -> Result<Tokenizer, Fault> {
    let mut tokenizer = Tokenizer::from_file(folder.join("tokenizer.json"))?;
    tokenizer.with_padding(None).with_truncation(Some(TruncationParams { max_length, ..Default::default() }))?;
    Ok(tokenizer)
}

fn weights(folder: &Path) -> Result<VarBuilder<'static>, Fault> {
    Ok(VarBuilder::from_buffered_safetensors(
        std::fs::read(folder.join("model.safetensors"))?,
        DType::F32,
        &Device::Cpu,
    )?)
}

fn first_line(fault: &Fault) -> String {
    fault.to_string().lines().next().unwrap_or_default().into()
}
