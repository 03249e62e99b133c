//! Charges for each reply once, also when its server reports no tokens or it is cut off.

use footnote_protocol::Result;
use footnote_protocol::record::Usage;

use crate::{Message, Request};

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

/// If it is dropped unpaid after the model began to write, the estimate is charged.
#[derive(Default)]
pub(crate) struct Bill<'a> {
    meter: Option<&'a dyn Meter>,
    input_tokens: usize,
    written: String,
}

impl<'a> Bill<'a> {
    pub fn new(meter: Option<&'a dyn Meter>, request: &Request) -> Self {
        Self { meter, input_tokens: meter.map_or(0, |_| input_tokens(request)), written: String::new() }
    }

    pub fn add(&mut self, written: &str) {
        if self.meter.is_some() {
            self.written.push_str(written);
        }
    }

    /// Returns the cost, in millionths.
    pub fn pay(&mut self, reported: Usage) -> u64 {
        let Some(meter) = self.meter.take() else { return 0 };
        let or_estimate = |count: u64, estimate: usize| if count > 0 { count } else { estimate as u64 };
        meter.charge(Usage {
            input_tokens: or_estimate(reported.input_tokens, self.input_tokens),
            output_tokens: or_estimate(reported.output_tokens, tokens(&self.written)),
            ..reported
        })
    }
}

impl Drop for Bill<'_> {
    fn drop(&mut self) {
        if !self.written.is_empty() {
            self.pay(Usage::default());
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
