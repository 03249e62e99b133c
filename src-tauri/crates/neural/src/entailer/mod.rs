//! Says whether a passage entails a sentence.
//!
//! The model is DeBERTa-v3. Its forward pass and its vocabulary are written out here, since those of candle-transformers
//! and tokenizers need over twice the memory and the time. A test compares the two on the real weights.

mod attention;
mod layers;
mod network;
mod vocabulary;
mod weights;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use footnote_protocol::{Result, SetupProblem};

use crate::{Fault, first_line};
use network::{Config, Network};
use vocabulary::Vocabulary;
use weights::Weights;

/// Time grows with length, and the few sentences of a premise rarely need more.
const TOKENS: usize = 320;

/// Even a huge sentence leaves this many tokens to the premise.
const LEAST_PREMISE_TOKENS: usize = 64;

pub struct Entailer {
    network: Network,
    vocabulary: Vocabulary,
    /// The outputs for entailment and for contradiction.
    labels: [usize; 2],
}

impl Entailer {
    /// `folder` holds a DeBERTa-v3 classifier as Hugging Face publishes one, with 16-bit weights.
    pub fn load(folder: &Path) -> Result<Self> {
        reporting_damage(|| {
            let config: Config = serde_json::from_slice(&std::fs::read(folder.join("config.json"))?)?;
            let labels = [config.label("entailment")?, config.label("contradiction")?];
            let (vocabulary, network) = rayon::join(
                || Vocabulary::load(&folder.join("tokenizer.json")),
                || Network::load(Weights::open(&folder.join("model.safetensors"))?, &config, TOKENS),
            );
            Ok(Self { network: network?, vocabulary: vocabulary?, labels })
        })
    }

    /// The probabilities that `premise` entails `sentence`, and that it contradicts it. The end of a long premise is
    /// not read.
    pub fn read(&self, premise: &str, sentence: &str) -> Result<[f64; 2]> {
        reporting_damage(|| {
            let probabilities = self.network.classify(&self.tokens_of_pair(premise, sentence))?;
            let probability = |label: usize| match probabilities.get(label) {
                Some(&probability) if probability.is_finite() => Ok(f64::from(probability)),
                _ => Err("the weights give no probability"),
            };
            Ok([probability(self.labels[0])?, probability(self.labels[1])?])
        })
    }

    fn tokens_of_pair(&self, premise: &str, sentence: &str) -> Vec<u32> {
        let Vocabulary { opening, separator, .. } = self.vocabulary;
        let mut premise = self.vocabulary.tokens(premise, TOKENS);
        let mut sentence = self.vocabulary.tokens(sentence, TOKENS);
        // The opening and the two separators take three places.
        let room = TOKENS - 3;
        sentence.truncate(room - premise.len().min(LEAST_PREMISE_TOKENS));
        premise.truncate(room - sentence.len());
        [&[opening], &premise[..], &[separator], &sentence[..], &[separator]].concat()
    }
}

/// The library that normalises text trusts its table, and panics if the file's copy of it is damaged.
fn reporting_damage<T>(work: impl FnOnce() -> Result<T, Fault>) -> Result<T> {
    let outcome = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("a file is damaged".into()));
    outcome.map_err(|fault| SetupProblem::CheckerBroken { detail: first_line(&fault) }.into())
}
