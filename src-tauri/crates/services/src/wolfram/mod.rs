//! Wolfram|Alpha's Short Answers and Full Results services.

mod client;
mod reply;

pub use client::WolframClient;
pub use reply::{Answer, Assumption, Plot};
