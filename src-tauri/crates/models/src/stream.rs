//! Turns a response's bytes into the pieces of a reply, under an idle deadline and a size cap.

use bytes::Bytes;
use footnote_protocol::Problem;
use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt};
use reqwest::Response;
use reqwest::header::HeaderMap;
use serde_json::Value;
use sse_stream::SseByteStream;

use crate::chat::Decoder;
use crate::{BODY_MEGABYTES, Completion, Delta, Failure, Model, TRAFFIC};

/// Dropping it closes the connection, which is how a server learns to stop writing.
pub struct ReplyStream<'a> {
    model: &'a Model,
    payloads: BoxStream<'static, Result<String, Problem>>,
    decoder: Decoder,
    closed: bool,
}

impl<'a> ReplyStream<'a> {
    pub(crate) fn whole(model: &'a Model, body: String) -> Self {
        Self { model, payloads: stream::iter([Ok(body)]).boxed(), decoder: Decoder::default(), closed: true }
    }

    pub(crate) fn events(model: &'a Model, response: Response) -> Self {
        // The deadline is on bytes, not events, so that a server's keep-alive comments count as signs of life.
        let (patience, stalled) = (model.patience, model.stalled());
        let chunks = stream::try_unfold((response, 0), move |(mut response, received): (Response, usize)| {
            let stalled = stalled.clone();
            async move {
                match tokio::time::timeout(patience, response.chunk()).await.map_err(|_| stalled)? {
                    Ok(Some(_)) if received > BODY_MEGABYTES << 20 => {
                        Err(Problem::ModelEndless { megabytes: BODY_MEGABYTES })
                    }
                    Ok(Some(chunk)) => Ok(Some((chunk.clone(), (response, received + chunk.len())))),
                    // Whether a dropped connection cut the reply is for the decoder to say.
                    Ok(None) | Err(_) => Ok(None),
                }
            }
        });
        Self::from_chunks(model, chunks)
    }

    fn from_chunks(model: &'a Model, chunks: impl Stream<Item = Result<Bytes, Problem>> + Send + 'static) -> Self {
        // The parser discards a last event that has no blank line after it.
        let chunks = chunks.chain(stream::iter([Ok(Bytes::from_static(b"\n\n"))]));
        let payloads = SseByteStream::new(chunks).filter_map(async |event| match event {
            Ok(event) => event.data.map(Ok),
            Err(sse_stream::Error::Body(error)) => Some(Err(error.downcast().map_or(Problem::ModelCutOff, |p| *p))),
            Err(_) => Some(Err(Problem::ModelCutOff)),
        });
        Self { model, payloads: payloads.boxed(), decoder: Decoder::default(), closed: false }
    }

    /// The next piece, which may be empty, or None at the end. Safe to cancel.
    pub async fn next(&mut self) -> Result<Option<Delta>, Failure> {
        let Some(payload) = self.payloads.next().await.transpose()? else { return Ok(None) };
        tracing::trace!(target: TRAFFIC, "reply {}", self.model.redact(&payload));
        if payload.trim() == "[DONE]" {
            self.closed = true;
            return Ok(None);
        }
        let chunk: Value = serde_json::from_str(&payload).unwrap_or_default();
        if !chunk["error"].is_null() {
            return Err(self.model.classify(200, &HeaderMap::new(), &payload));
        }
        if self.closed && !chunk["choices"].is_array() {
            return Err(self.model.wrong_address("JSON").into());
        }
        // A piece that cannot be read would leave a hole in the answer, so the reply is asked for again.
        if chunk.is_null() && payload.trim_start().starts_with('{') {
            return Err(Failure::cut_off());
        }
        Ok(Some(self.decoder.feed(&chunk)))
    }

    pub fn finish(self) -> Result<Completion, Failure> {
        self.decoder.finish(self.closed)
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::test_model;

    async fn decode(body: &[u8], chunk_size: usize) -> Result<(Delta, Completion), Failure> {
        let model = test_model();
        let chunks: Vec<_> = body.chunks(chunk_size).map(|chunk| Ok(Bytes::copy_from_slice(chunk))).collect();
        let mut stream = ReplyStream::from_chunks(&model, stream::iter(chunks));
        let mut whole = Delta::default();
        while let Some(delta) = stream.next().await? {
            whole.text += &delta.text;
            whole.reasoning += &delta.reasoning;
        }
        Ok((whole, stream.finish()?))
    }

    #[tokio::test]
    async fn any_chunking_gives_the_same_reply() {
        let body = "\u{feff}: keep-alive\r\n\r\ndata: {\"choices\":[{\"delta\":{\"reasoning_content\":\"想\"}}]}\r\n\r\n\
            data: {\"choices\":[{\"delta\":{\"content\":\"你好\"},\"finish_reason\":\"stop\"}]}\n\n\
            data: {\"choices\":[],\"usage\":{\"prompt_tokens\":5,\"completion_tokens\":2}}";
        for size in 1..=body.len() {
            let (delta, completion) = decode(body.as_bytes(), size).await.unwrap();
            assert_eq!((&*delta.text, &*delta.reasoning, completion.usage.input_tokens), ("你好", "想", 5));
        }
    }

    #[tokio::test]
    async fn an_error_after_status_200_is_a_failure() {
        let failure =
            decode(b"data: {\"error\":{\"message\":\"Upstream died\",\"code\":502}}\n\n", 7).await.unwrap_err();
        assert_eq!(failure.problem, Problem::ModelOverloaded { detail: "Upstream died".into() });
    }

    #[tokio::test]
    async fn recorded_streams_decode_whole_and_byte_by_byte() {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/services/recorded/models");
        if !folder.exists() {
            return eprintln!("skipped: no ../shared");
        }
        let recordings = [
            ("openai-chat-parallel-tools", 2),
            ("openai-chat-cut-mid-arguments", 0),
            ("deepseek-reasoning-tool", 1),
            ("groq-null-arguments", 2),
            ("mistral-calls-on-finish-chunk", 2),
            ("openrouter-keepalive-encrypted", 1),
            ("llamacpp-two-tools", 2),
        ];
        for (name, calls) in recordings {
            let body = std::fs::read(folder.join(format!("{name}.sse"))).unwrap();
            let whole = decode(&body, body.len()).await.unwrap();
            assert_eq!(whole, decode(&body, 1).await.unwrap(), "{name}");
            assert_eq!((whole.1.calls.len(), whole.1.cut_short), (calls, calls == 0), "{name}");
            assert!(whole.1.usage.input_tokens > 0, "{name}");
            assert!(whole.1.calls.iter().all(|call| serde_json::from_str::<Value>(&call.arguments).is_ok()), "{name}");
        }
    }
}
