//! Charges for each reply once, also when its server reports no tokens or it is cut off.

use std::sync::atomic::Ordering;

use footnote_protocol::Result;
use footnote_protocol::record::Usage;

use crate::{Delta, Message, Model, Request};

/// Providers count a picture of the largest size that we send as about this many tokens.
pub const PICTURE_TOKENS: usize = 2000;

/// Keeps the account of a model that has a price.
pub trait Meter: Send + Sync {
    /// Fails if nothing more may be spent.
    fn allow(&self) -> Result<()>;

    /// Returns what a reply cost, in millionths.
    fn charge(&self, usage: Usage) -> u64;
}

/// Estimates tokens on the high side. Common tokenizers take about four letters to a token, but fewer digits.
pub fn tokens(text: &str) -> usize {
    let twelfths = text.chars().map(|c| match c {
        '0'..='9' => 8,
        _ if c.is_ascii() => 4,
        _ => 12,
    });
    twelfths.sum::<usize>().div_ceil(12)
}

/// What a decoder knows of a reply that may never end.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct SoFar {
    pub usage: Usage,
    /// The length of its calls' arguments.
    pub argument_bytes: usize,
}

/// If it is dropped unpaid after the model began to work, what is known by then is charged.
#[derive(Default)]
pub(crate) struct Bill<'a> {
    /// None once it is paid, or if the model has no price.
    model: Option<&'a Model>,
    input_tokens: usize,
    written: String,
    so_far: SoFar,
}

impl<'a> Bill<'a> {
    pub fn new(model: &'a Model, request: &Request) -> Self {
        let model = model.meter.is_some().then_some(model);
        Self {
            model,
            input_tokens: model.map_or(0, |_| input_tokens(request)),
            written: String::new(),
            so_far: SoFar::default(),
        }
    }

    pub fn add(&mut self, delta: &Delta, so_far: SoFar) {
        if self.model.is_some() {
            self.written.extend([delta.reasoning.as_str(), &delta.text]);
            self.so_far = so_far;
        }
    }

    /// Returns the cost in millionths, with that of any replies that failed before it.
    pub fn pay(&mut self, reported: Usage) -> u64 {
        let Some(model) = self.model else { return 0 };
        self.charge(reported);
        model.take_cost()
    }

    fn charge(&mut self, reported: Usage) {
        let Some(Model { meter: Some(meter), untold_cost, .. }) = self.model.take() else { return };
        let or_estimate = |count: u64, estimate: u64| if count > 0 { count } else { estimate };
        let cost = meter.charge(Usage {
            input_tokens: or_estimate(reported.input_tokens, self.input_tokens as u64),
            output_tokens: or_estimate(reported.output_tokens, self.output_tokens()),
            ..reported
        });
        untold_cost.fetch_add(cost, Ordering::Relaxed);
    }

    fn output_tokens(&self) -> u64 {
        (tokens(&self.written) + self.so_far.argument_bytes.div_ceil(3)) as u64
    }
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        if !self.written.is_empty() || self.so_far != SoFar::default() {
            // A count that came with the reply's opening is out of date.
            let usage = self.so_far.usage;
            self.charge(Usage { output_tokens: usage.output_tokens.max(self.output_tokens()), ..usage });
        }
    }
}

fn input_tokens(request: &Request) -> usize {
    let messages = request.messages.iter().map(|message| match message {
        Message::System(text) | Message::User(text) => tokens(text),
        Message::Assistant(said) => {
            tokens(&said.text) + said.calls.iter().map(|call| tokens(&call.arguments)).sum::<usize>()
        }
        Message::Tool(result) => tokens(&result.text),
        Message::Picture(_) => PICTURE_TOKENS,
    });
    let tools = request.tools.iter().map(|tool| tokens(&tool.description) + tokens(&tool.schema.to_string()));
    messages.chain(tools).sum()
}
