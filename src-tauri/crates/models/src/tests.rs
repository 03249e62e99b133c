//! Whole streams, from bytes to a reply and back into a request.

mod any_stream;

use std::path::{Path, PathBuf};

use bytes::Bytes;
use footnote_protocol::ModelProblem;
use footnote_protocol::record::Thought;
use serde_json::{Value, json};

use super::*;

fn model(protocol: WireProtocol, name: &str) -> Model {
    let settings =
        ModelSettings { protocol, url: "https://models.example/v1".into(), name: name.into(), ..Default::default() };
    Model::new(Net::default(), &settings, Key::Present("sk-secret".into())).unwrap()
}

pub(crate) fn test_model() -> Model {
    model(WireProtocol::Chat, "m1")
}

async fn decode(model: &Model, body: &[u8], chunk_size: usize) -> Result<(Delta, Completion), Failure> {
    let chunks: Vec<_> = body.chunks(chunk_size).map(|chunk| Ok(Bytes::copy_from_slice(chunk))).collect();
    ReplyStream::from_chunks(model, futures_util::stream::iter(chunks)).gather().await
}

fn recordings() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/services/recorded/models")
}

fn speaker_of(recording: &str) -> Model {
    let protocols = [
        ("anthropic", WireProtocol::Anthropic),
        ("ollama", WireProtocol::Ollama),
        ("openai-responses", WireProtocol::Responses),
    ];
    model(
        protocols.iter().find(|(name, _)| recording.starts_with(name)).map_or(WireProtocol::Chat, |found| found.1),
        "m1",
    )
}

#[tokio::test]
async fn any_chunking_gives_the_same_reply() {
    let events = "\u{feff}: keep-alive\r\n\r\ndata: {\"choices\":[{\"delta\":{\"reasoning_content\":\"想\"}}]}\r\n\r\n\
        data: {\"choices\":[{\"delta\":{\"content\":\"你好\"},\"finish_reason\":\"stop\"}]}\n\n\
        data: {\"choices\":[],\"usage\":{\"prompt_tokens\":5,\"completion_tokens\":2}}";
    let lines = "{\"message\":{\"thinking\":\"想\"}}\r\n\n{\"message\":{\"content\":\"你好\"},\"done\":true,\"prompt_eval_count\":5}";
    for (model, body) in [(test_model(), events), (speaker_of("ollama"), lines)] {
        for size in 1..=body.len() {
            let (delta, completion) = decode(&model, body.as_bytes(), size).await.unwrap();
            assert_eq!((&*delta.text, &*delta.reasoning, completion.usage.input_tokens), ("你好", "想", 5));
        }
    }
}

#[tokio::test]
async fn an_error_after_status_200_is_a_failure_in_every_protocol() {
    let bodies = [
        ("chat", r#"data: {"error":{"message":"Upstream died","code":502}}"#),
        (
            "anthropic",
            "event: error\ndata: {\"type\":\"error\",\"error\":{\"type\":\"overloaded_error\",\"message\":\"Upstream died\"}}",
        ),
        ("openai-responses", r#"data: {"type":"error","code":"server_error","message":"Upstream died"}"#),
        ("ollama", r#"{"error":"Upstream died"}"#),
    ];
    for (protocol, body) in bodies {
        let failure = decode(&speaker_of(protocol), body.as_bytes(), 7).await.unwrap_err();
        assert_eq!(
            failure.problem,
            Problem::from(ModelProblem::Overloaded { detail: "Upstream died".into() }),
            "{protocol}"
        );
    }
}

#[tokio::test]
#[ignore = "needs ../shared; scripts/test runs it where that is present"]
async fn with_shared_every_recording_decodes_whole_and_byte_by_byte_and_is_known_to_be_cut_if_halved() {
    let folder = recordings();
    let calls = [
        ("anthropic-no-arguments.sse", 1),
        ("anthropic-thinking-tool.sse", 1),
        ("deepseek-reasoning-tool.sse", 1),
        ("groq-null-arguments.sse", 2),
        ("llamacpp-two-tools.sse", 2),
        ("mistral-calls-on-finish-chunk.sse", 2),
        ("ollama-think-leak-tool.ndjson", 1),
        ("openai-chat-cut-mid-arguments.sse", 0),
        ("openai-chat-parallel-tools.sse", 2),
        ("openai-responses-reasoning-tool.sse", 1),
        ("openrouter-keepalive-encrypted.sse", 1),
        ("openrouter-signed-reasoning.sse", 1),
    ];
    for (name, count) in calls {
        let (model, body) = (speaker_of(name), std::fs::read(folder.join(name)).unwrap());
        let (said, completion) = decode(&model, &body, body.len()).await.unwrap();
        assert_eq!((said.clone(), completion.clone()), decode(&model, &body, 1).await.unwrap(), "{name}");
        assert_eq!((completion.calls.len(), completion.lost_calls), (count, count == 0), "{name}");
        assert!(completion.usage.input_tokens > 0 && !leaks::apart(&said).text.contains("think>"), "{name}");
        assert!(completion.calls.iter().all(|call| serde_json::from_str::<Value>(&call.arguments).is_ok()), "{name}");
        assert_eq!(
            decode(&model, &body[..body.len() / 2], 64).await.unwrap_err().problem,
            Problem::from(ModelProblem::CutOff),
            "{name}"
        );
    }
    let overflow = std::fs::read_to_string(folder.join("llamacpp-context-overflow-400.json")).unwrap();
    assert_eq!(test_model().classify(400, &Default::default(), &overflow).problem.code(), "model_context_full");
}

#[tokio::test]
#[ignore = "needs ../shared; scripts/test runs it where that is present"]
async fn with_shared_recorded_reasoning_is_replayed_as_in_the_requests_that_were_accepted() {
    let folder = recordings();
    let cases: [(&str, &str, &[&str]); 3] = [
        (
            "anthropic-thinking-tool",
            "anthropic",
            &["/messages/1/content/0/thinking", "/messages/1/content/1", "/messages/1/content/2"],
        ),
        (
            "openai-responses-reasoning-tool",
            "openai-responses",
            &["/input/1/encrypted_content", "/input/1/id", "/input/2/id", "/input/2/call_id", "/input/3/call_id"],
        ),
        (
            "openrouter-signed-reasoning",
            "openrouter",
            &[
                "/messages/2/reasoning_details/0/text",
                "/messages/2/reasoning_details/0/signature",
                "/messages/2/tool_calls/0/id",
            ],
        ),
    ];
    for (stream, followup, places) in cases {
        let model = speaker_of(stream);
        let mut request =
            Request { messages: vec![Message::System("S".into()), Message::User("U".into())], ..Request::default() };
        let (Delta { text, reasoning }, Completion { calls, mut thought, .. }) =
            decode(&model, &std::fs::read(folder.join(format!("{stream}.sse"))).unwrap(), 64).await.unwrap();
        thought.as_mut().unwrap().prefix = model.encode(&request).prefix;
        request.messages.extend([
            Message::Assistant(Said { text, calls, reasoning, thought }),
            Message::Tool(ToolResult::default()),
        ]);
        let accepted: Value =
            serde_json::from_slice(&std::fs::read(folder.join(format!("{followup}-followup.json"))).unwrap()).unwrap();
        let sent = model.encode(&request).body;
        for place in places {
            assert_eq!(sent.pointer(place), Some(accepted.pointer(place).unwrap()), "{stream} {place}");
        }
    }
}

#[test]
fn reasoning_goes_only_to_its_author_and_a_signature_only_after_its_own_prefix() {
    let claude = model(WireProtocol::Anthropic, "claude-fable-5-1");
    let opening = |question: &str| Request { messages: vec![Message::User(question.into())], ..Request::default() };
    let data =
        json!([{ "type": "thinking", "thinking": "", "signature": "SIGNED" }, { "type": "text", "text": "Yes." }]);
    let thought = Thought { author: claude.author(), prefix: claude.encode(&opening("Well?")).prefix, data };
    let is_replayed = |model: &Model, question| {
        let mut request = opening(question);
        request.messages.push(Message::Assistant(Said { thought: Some(thought.clone()), ..Said::text("Yes.") }));
        model.encode(&request).body.to_string().contains("SIGNED")
    };
    assert!(is_replayed(&claude, "Well?"));
    assert!(
        !is_replayed(&claude, "Trimmed.") && !is_replayed(&model(WireProtocol::Anthropic, "claude-opus-5-5"), "Well?")
    );
}
