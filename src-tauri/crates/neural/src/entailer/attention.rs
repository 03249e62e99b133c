//! DeBERTa's attention, in which a score depends on what two tokens say and on how far apart they are.

use std::ops::RangeInclusive;

use candle_core::{Device, IndexOp, Tensor};
use rayon::prelude::*;

use super::layers::{Linear, softmax, values_of};
use super::weights::Weights;
use crate::Fault;

/// Near tokens have a bucket for each distance. Far ones share buckets, on a logarithmic scale.
pub struct Buckets {
    /// The bucket of each distance, from 0 up. A negative distance has the negative bucket.
    of_distance: Vec<usize>,
}

impl Buckets {
    pub fn new(count: usize, most_positions: usize, most_tokens: usize) -> Self {
        let exact = (count / 2) as f32;
        let bucket = |distance: usize| {
            if distance <= count / 2 {
                return distance;
            }
            let share = (distance as f32 / exact).ln() / ((most_positions as f32 - 1.0) / exact).ln();
            ((share * (exact - 1.0)).ceil() + exact) as usize
        };
        Self { of_distance: (0..most_tokens).map(bucket).collect() }
    }

    /// The bucket of the longest distance that is ever read.
    pub fn farthest(&self) -> usize {
        self.of_distance.last().copied().unwrap_or_default()
    }

    pub fn for_text_of(&self, tokens: usize) -> Distances {
        let used = &self.of_distance[..tokens];
        let reach = used.last().copied().unwrap_or_default();
        let behind = used.iter().rev().map(|bucket| reach + bucket);
        let ahead = used.iter().skip(1).map(|bucket| reach - bucket);
        Distances { columns: self.farthest() - reach..=self.farthest() + reach, places: behind.chain(ahead).collect() }
    }
}

/// The buckets that one text needs.
pub struct Distances {
    /// Where they are among the projected positions.
    columns: RangeInclusive<usize>,
    /// The place in `columns` of each distance, from a key far behind its query to one far ahead of it.
    places: Vec<usize>,
}

impl Distances {
    /// The place of each key's distance from this query.
    fn seen_from(&self, query: usize) -> &[usize] {
        let last_token = self.places.len() / 2;
        &self.places[last_token - query..][..=last_token]
    }
}

pub struct Attention {
    query: Linear,
    key: Linear,
    value: Linear,
    /// The positions are the same for every text, so they are projected once.
    position_queries: Tensor,
    position_keys: Tensor,
    heads: usize,
}

impl Attention {
    /// `positions` has a column for each bucket, from the farthest negative one to the farthest positive one.
    pub fn load(weights: &Weights, name: &str, positions: &Tensor, heads: usize) -> Result<Self, Fault> {
        let features = positions.dim(0)?;
        if heads == 0 || !features.is_multiple_of(heads) {
            return Err("the features cannot be shared among the heads".into());
        }
        let projection = |part| Linear::load(weights, &format!("{name}.{part}_proj"), features, features);
        let (query, key, value) = (projection("query")?, projection("key")?, projection("value")?);
        let (position_queries, position_keys) = (query.apply(positions)?, key.apply(positions)?);
        Ok(Self { query, key, value, position_queries, position_keys, heads })
    }

    /// What the tokens in `asking` take from all the `states`. They are the first columns of `states`.
    pub fn apply(&self, asking: &Tensor, states: &Tensor, distances: &Distances) -> Result<Tensor, Fault> {
        // All the heads go in one product, since candle counts the processors anew for each, which is slow on Linux.
        let by_head = |matrix: &Tensor| matrix.reshape((self.heads, (), matrix.dim(1)?));
        let queries = by_head(&self.query.apply(asking)?)?;
        let keys = by_head(&self.key.apply(states)?)?;
        let values = by_head(&self.value.apply(states)?)?;
        let position_queries = by_head(&self.position_queries)?.i((.., .., distances.columns.clone()))?;
        let position_keys = by_head(&self.position_keys)?.i((.., .., distances.columns.clone()))?;

        let products = |left: &Tensor, right: &Tensor| values_of(&left.t()?.matmul(right)?);
        let mut scores = products(&queries, &keys)?;
        let query_by_bucket = products(&queries, &position_keys)?;
        let key_by_bucket = products(&keys, &position_queries)?;

        let (heads, width, tokens) = keys.dims3()?;
        let (asking_tokens, buckets) = (queries.dim(2)?, position_keys.dim(2)?);
        // Each score is the sum of three products.
        let scale = 1.0 / (3.0 * width as f32).sqrt();
        let rows = scores.par_chunks_exact_mut(tokens).zip(query_by_bucket.par_chunks_exact(buckets));
        rows.enumerate().for_each(|(number, (row, of_query))| {
            let (head, query) = (number / asking_tokens, number % asking_tokens);
            let of_keys = key_by_bucket[head * tokens * buckets..].chunks_exact(buckets);
            for ((score, of_key), &place) in row.iter_mut().zip(of_keys).zip(distances.seen_from(query)) {
                *score = (*score + of_query[place] + of_key[place]) * scale;
            }
            softmax(row);
        });
        let shares = Tensor::from_vec(scores, (heads, asking_tokens, tokens), &Device::Cpu)?;
        Ok(values.matmul(&shares.t()?)?.reshape(asking.shape())?)
    }
}
