//! Cuts text into the model's tokens, as SentencePiece's unigram model does.
//!
//! The tokenizers crate keeps the 250,000 pieces in a tree with a hash table at each node, which takes hundreds of
//! megabytes. One flat table is enough for texts as short as ours.

use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;
use tokenizers::normalizers::Precompiled;

use crate::Fault;

/// It stands for the space before a word.
const WORD_START: char = '▁';
/// SentencePiece makes no longer piece.
const MOST_PIECE_CHARACTERS: usize = 16;
/// Far more than a token has on average. It only bounds the work on a huge text.
const BYTES_PER_TOKEN: usize = 32;
/// How much less likely SentencePiece takes an unknown character to be than the rarest piece.
const UNKNOWN_PENALTY: f64 = 10.0;

pub struct Vocabulary {
    pub opening: u32,
    pub separator: u32,
    unknown: Piece,
    pieces: HashMap<Box<str>, Piece>,
    normalizer: Precompiled,
}

#[derive(Clone, Copy)]
struct Piece {
    id: u32,
    /// The logarithm of its probability.
    score: f64,
}

/// The best way that is known to cut a word up to some character.
#[derive(Clone, Copy)]
struct Cut {
    score: f64,
    last_id: u32,
    last_start: usize,
}

#[derive(Deserialize)]
struct TokenizerFile {
    normalizer: Normalizers,
    model: Unigram,
}

#[derive(Deserialize)]
struct Normalizers {
    normalizers: Vec<serde_json::Value>,
}

#[derive(Deserialize)]
struct Unigram {
    vocab: Vec<(Box<str>, f64)>,
}

impl Vocabulary {
    pub fn load(path: &Path) -> Result<Self, Fault> {
        let file: TokenizerFile = serde_json::from_str(&std::fs::read_to_string(path)?)?;
        // The other steps only tidy spaces, which `tokens` does as it finds the words.
        let step = file.normalizer.normalizers.iter().find(|step| step["type"] == "Precompiled");
        let normalizer = serde_json::from_str(&step.ok_or("the tokenizer has no normalizer")?.to_string())?;

        let mut pieces = HashMap::with_capacity(file.model.vocab.len());
        let mut lowest_score = 0.0_f64;
        for (id, (text, score)) in (0..).zip(file.model.vocab) {
            lowest_score = lowest_score.min(score);
            pieces.insert(text, Piece { id, score });
        }
        // These leave the table, so that a page which says "[SEP]" cannot end the premise early.
        let mut take = |name| pieces.remove(name).map(|piece| piece.id).ok_or(format!("the tokenizer lacks {name}"));
        let (opening, separator) = (take("[CLS]")?, take("[SEP]")?);
        let unknown = Piece { id: take("[UNK]")?, score: lowest_score - UNKNOWN_PENALTY };
        take("[PAD]")?;
        Ok(Self { opening, separator, unknown, pieces, normalizer })
    }

    /// The first `limit` tokens of the text.
    pub fn tokens(&self, text: &str, limit: usize) -> Vec<u32> {
        let text = text.trim();
        let opening = &text[..text.floor_char_boundary(limit * BYTES_PER_TOKEN)];
        let normalized = self.normalizer.normalize_string(opening);
        let words = normalized.split([' ', WORD_START]).filter(|word| !word.is_empty());
        words.flat_map(|word| self.likeliest_pieces(&format!("{WORD_START}{word}"))).take(limit).collect()
    }

    fn likeliest_pieces(&self, word: &str) -> Vec<u32> {
        let bounds: Vec<usize> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let mut best = vec![Cut { score: f64::NEG_INFINITY, last_id: self.unknown.id, last_start: 0 }; bounds.len()];
        best[0].score = 0.0;
        for end in 1..bounds.len() {
            for start in end.saturating_sub(MOST_PIECE_CHARACTERS)..end {
                let piece = match self.pieces.get(&word[bounds[start]..bounds[end]]) {
                    Some(piece) => piece,
                    None if end - start == 1 => &self.unknown,
                    None => continue,
                };
                let score = best[start].score + piece.score;
                if score > best[end].score {
                    best[end] = Cut { score, last_id: piece.id, last_start: start };
                }
            }
        }

        let mut ids = Vec::new();
        let mut end = bounds.len() - 1;
        while end > 0 {
            ids.push(best[end].last_id);
            end = best[end].last_start;
        }
        ids.reverse();
        // A run of unknown characters is one token.
        ids.dedup_by(|next, previous| next == previous && *next == self.unknown.id);
        ids
    }
}
