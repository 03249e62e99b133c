//! Turns a response's bytes into the pieces of a reply, under an idle deadline and a size cap.

use bytes::Bytes;
use footnote_protocol::record::Thought;
use footnote_protocol::settings::WireProtocol;
use footnote_protocol::{ModelProblem, Problem};
use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt, TryStreamExt};
use reqwest::Response;
use reqwest::header::HeaderMap;
use serde_json::Value;
use sse_stream::SseByteStream;

use crate::bill::Bill;
use crate::codecs::{Decoded, Decoder};
use crate::{BODY_MEGABYTES, Completion, Delta, Failure, Model, TRAFFIC};

type Payloads = BoxStream<'static, Result<String, Problem>>;

/// Dropping it closes the connection, which is how a server learns to stop writing.
pub struct ReplyStream<'a> {
    model: &'a Model,
    payloads: Payloads,
    decoder: Box<dyn Decoder>,
    prefix: String,
    closed: bool,
    bill: Bill<'a>,
}

impl<'a> ReplyStream<'a> {
    /// From a server that ignores `stream`.
    pub(crate) fn whole(model: &'a Model, body: String, bill: Bill<'a>) -> Self {
        let (payloads, decoder) = (stream::iter([Ok(body)]).boxed(), (model.codec.decoder)());
        Self { model, payloads, decoder, prefix: String::new(), closed: true, bill }
    }

    pub(crate) fn streamed(model: &'a Model, response: Response, prefix: String, bill: Bill<'a>) -> Self {
        // The deadline is on bytes, not events, so that a server's keep-alive comments count as signs of life.
        let (patience, stalled) = (model.patience, model.stalled());
        let chunks = stream::try_unfold((response, 0), move |(mut response, received): (Response, usize)| {
            let stalled = stalled.clone();
            async move {
                match tokio::time::timeout(patience, response.chunk()).await.map_err(|_| stalled)? {
                    Ok(Some(_)) if received > BODY_MEGABYTES << 20 => {
                        Err(ModelProblem::Endless { megabytes: BODY_MEGABYTES }.into())
                    }
                    Ok(Some(chunk)) => Ok(Some((chunk.clone(), (response, received + chunk.len())))),
                    // Whether a dropped connection cut the reply is for the decoder to say.
                    Ok(None) | Err(_) => Ok(None),
                }
            }
        });
        Self { prefix, bill, ..Self::from_chunks(model, chunks) }
    }

    pub(crate) fn from_chunks(
        model: &'a Model,
        chunks: impl Stream<Item = Result<Bytes, Problem>> + Send + 'static,
    ) -> Self {
        // A last event that has no blank line after it would be discarded.
        let chunks = chunks.chain(stream::iter([Ok(Bytes::from_static(b"\n\n"))]));
        let payloads = if model.protocol == WireProtocol::Ollama { lines(chunks) } else { events(chunks) };
        Self {
            model,
            payloads,
            decoder: (model.codec.decoder)(),
            prefix: String::new(),
            closed: false,
            bill: Bill::default(),
        }
    }

    /// The next piece, which may be empty, or None at the end. Safe to cancel.
    pub async fn next(&mut self) -> Result<Option<Delta>, Failure> {
        let Some(payload) = self.payloads.next().await.transpose()? else { return Ok(None) };
        tracing::trace!(target: TRAFFIC, "reply {}", self.model.redact(&payload));
        if payload.trim() == "[DONE]" {
            self.closed = true;
            return Ok(None);
        }
        let event: Value = serde_json::from_str(&payload).unwrap_or_default();
        let is_bare_error = !event["code"].is_null() && event["message"].is_string();
        if !event["error"].is_null() || event["type"] == "error" || event["type"] == "response.failed" || is_bare_error
        {
            return Err(self.model.classify(200, &HeaderMap::new(), &payload));
        }
        if self.closed && !event["choices"].is_array() {
            return Err(self.model.wrong_address("JSON").into());
        }
        // A piece that cannot be read would leave a hole in the answer, so the reply is asked for again.
        if event.is_null() && payload.trim_start().starts_with('{') {
            return Err(Failure::cut_off());
        }
        let delta = self.decoder.feed(&event);
        self.bill.add(&delta, self.decoder.so_far());
        Ok(Some(delta))
    }

    pub fn finish(mut self) -> Result<Completion, Failure> {
        let Decoded { mut calls, mut usage, cut_short, thought } = self.decoder.finish(self.closed)?;

        usage.cost_millionths = self.bill.pay(usage);
        let lost_calls = cut_short && !std::mem::take(&mut calls).is_empty();
        for position in 0..calls.len() {
            let id = &calls[position].id;
            if id.is_empty() || calls[..position].iter().any(|earlier| earlier.id == *id) {
                // Nine letters and digits is the one form that every server accepts.
                calls[position].id = std::iter::repeat_with(fastrand::alphanumeric).take(9).collect();
            }
        }
        let thought = thought.filter(|_| !cut_short).map(|data| Thought {
            author: self.model.author(),
            prefix: self.prefix,
            data,
        });
        Ok(Completion { calls, usage, cut_short, lost_calls, thought })
    }

    /// The whole reply at once.
    pub async fn gather(mut self) -> Result<(Delta, Completion), Failure> {
        let mut whole = Delta::default();
        while let Some(delta) = self.next().await? {
            whole.add(&delta);
        }
        Ok((whole, self.finish()?))
    }
}

fn events(chunks: impl Stream<Item = Result<Bytes, Problem>> + Send + 'static) -> Payloads {
    let payloads = SseByteStream::new(chunks).filter_map(async |event| match event {
        Ok(event) => event.data.map(Ok),
        Err(sse_stream::Error::Body(error)) => {
            Some(Err(error.downcast().map_or(Problem::from(ModelProblem::CutOff), |p| *p)))
        }
        Err(_) => Some(Err(ModelProblem::CutOff.into())),
    });
    payloads.boxed()
}

/// Split on bytes, since a chunk may end in the middle of a character.
fn lines(chunks: impl Stream<Item = Result<Bytes, Problem>> + Send + 'static) -> Payloads {
    let mut line = Vec::new();
    let whole_lines = chunks.map_ok(move |chunk| {
        let ended = chunk.split_inclusive(|&byte| byte == b'\n').filter_map(|piece| {
            line.extend_from_slice(piece);
            piece.ends_with(b"\n").then(|| Ok(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned()))
        });
        stream::iter(ended.collect::<Vec<_>>())
    });
    whole_lines.try_flatten().boxed()
}
