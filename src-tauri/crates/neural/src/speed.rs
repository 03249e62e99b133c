//! Measures this computer at the two things that a language model spends its time on.

use std::hint::black_box;
use std::time::Instant;

use candle_core::{DType, Device, Tensor};
use footnote_protocol::parts::Speed;
use rayon::prelude::*;

const SIDE: usize = 768;
/// This is more than most processors' caches hold.
const MEMORY_BYTES: usize = 256 << 20;
/// The best round counts, since other programs can only slow one down.
const ROUNDS: usize = 12;

/// It takes a fraction of a second, on every core.
pub fn measure_speed() -> Speed {
    let matrix = Tensor::ones((SIDE, SIDE), DType::F32, &Device::Cpu).expect("a small matrix can be made");
    let multiplying = best_seconds(|| drop(black_box(matrix.matmul(&matrix))));
    let memory = vec![1_u64; MEMORY_BYTES / size_of::<u64>()];
    let fold = |part: &[u64]| part.iter().fold(0, |all, word| all ^ word);
    let reading = best_seconds(|| {
        black_box(black_box(&memory).par_chunks(1 << 17).map(fold).max());
    });
    Speed { operations: 2.0 * SIDE.pow(3) as f64 / multiplying, memory_bytes: MEMORY_BYTES as f64 / reading }
}

fn best_seconds(work: impl Fn()) -> f64 {
    let round = |_| {
        let began = Instant::now();
        work();
        began.elapsed().as_secs_f64()
    };
    (0..ROUNDS).map(round).fold(f64::INFINITY, f64::min)
}
