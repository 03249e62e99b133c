//! Made-up replies, written as each protocol's servers write them and cut into chunks anywhere.

use fastrand::Rng;
use footnote_protocol::ModelProblem;

use super::*;

const PROTOCOLS: [WireProtocol; 4] =
    [WireProtocol::Chat, WireProtocol::Responses, WireProtocol::Anthropic, WireProtocol::Ollama];

/// Each text is in the pieces that it is sent in.
struct Reply {
    reasoning: Vec<String>,
    text: Vec<String>,
    calls: Vec<ToolCall>,
}

impl Reply {
    fn any(random: &mut Rng) -> Self {
        let awkward = ["mill", " ", "水", "😀", "\n\n", "\r", "\"", "\\", "data: ", "[DONE]", "\u{2028}", "\u{feff}"];
        let mut pieces = || Vec::from_iter((0..random.usize(..6)).map(|_| random.choice(awkward).unwrap().to_owned()));
        let calls = Vec::from_iter((0..pieces().len() / 2).map(|number| ToolCall {
            id: format!("call_{number}"),
            name: format!("tool_{number}"),
            arguments: json!({ "query": pieces().concat() }).to_string(),
        }));
        Self { reasoning: pieces(), text: pieces(), calls }
    }

    /// The last event is the one that ends the reply.
    fn events(&self, protocol: WireProtocol) -> Vec<Value> {
        let mut events = Vec::new();
        let kinds = [(&self.reasoning, true), (&self.text, false)];
        for (index, (pieces, is_reasoning)) in kinds.into_iter().enumerate() {
            let pick = |for_reasoning: &'static str, for_text| if is_reasoning { for_reasoning } else { for_text };
            if protocol == WireProtocol::Anthropic {
                events.push(json!({ "type": "content_block_start", "index": index, "content_block": { "type": pick("thinking", "text") } }));
            }
            events.extend(pieces.iter().map(|piece| match protocol {
                WireProtocol::Responses => json!({ "type": pick("response.reasoning_text.delta", "response.output_text.delta"), "delta": piece }),
                WireProtocol::Anthropic => json!({ "index": index, "delta": { pick("thinking", "text"): piece } }),
                WireProtocol::Ollama => json!({ "message": { pick("thinking", "content"): piece } }),
                _ => json!({ "choices": [{ "delta": { pick("reasoning_content", "content"): piece } }] }),
            }));
        }
        events.extend(self.calls.iter().zip(2..).flat_map(|(call, index)| call_events(protocol, call, index)));
        events.push(match protocol {
            WireProtocol::Responses => json!({ "type": "response.completed", "response": {} }),
            WireProtocol::Anthropic => json!({ "type": "message_delta", "delta": { "stop_reason": "end_turn" } }),
            WireProtocol::Ollama => json!({ "done": true }),
            _ => json!({ "choices": [{ "delta": {}, "finish_reason": "stop" }] }),
        });
        events
    }
}

fn call_events(protocol: WireProtocol, call: &ToolCall, index: usize) -> Vec<Value> {
    let ToolCall { id, name, arguments } = call;
    let in_pieces = |opening: Value, piece: &dyn Fn(char) -> Value| {
        [opening].into_iter().chain(arguments.chars().map(piece)).collect()
    };
    let chat = |call: Value| json!({ "choices": [{ "delta": { "tool_calls": [call] } }] });
    match protocol {
        WireProtocol::Responses => {
            let item = json!({ "type": "function_call", "call_id": id, "name": name, "arguments": arguments });
            vec![json!({ "type": "response.output_item.done", "item": item })]
        }
        WireProtocol::Anthropic => {
            let block = json!({ "type": "tool_use", "id": id, "name": name, "input": {} });
            let opening = json!({ "type": "content_block_start", "index": index, "content_block": block });
            in_pieces(opening, &|piece| json!({ "index": index, "delta": { "partial_json": piece } }))
        }
        WireProtocol::Ollama => {
            vec![
                json!({ "message": { "tool_calls": [{ "id": id, "function": { "name": name, "arguments": call.input() } }] } }),
            ]
        }
        _ => {
            let opening = chat(json!({ "index": index, "id": id, "function": { "name": name } }));
            in_pieces(opening, &|piece| chat(json!({ "index": index, "function": { "arguments": piece } })))
        }
    }
}

fn body(protocol: WireProtocol, events: &[Value], random: &mut Rng) -> String {
    let end = random.choice(["\n", "\r\n"]).unwrap();
    let framed = events.iter().map(|event| match protocol {
        WireProtocol::Ollama => format!("{event}{end}"),
        _ => {
            let before =
                random.choice([String::new(), format!(": alive{end}{end}"), format!("event: e{end}")]).unwrap();
            format!("{before}data:{}{event}{end}{end}", random.choice(["", " "]).unwrap())
        }
    });
    framed.collect::<String>().trim_end().into()
}

async fn in_any_chunks(model: &Model, mut body: &[u8], random: &mut Rng) -> Result<(Delta, Completion), Failure> {
    let (longest, mut chunks) = (random.choice([1, 3, 40, 2000]).unwrap(), Vec::new());
    while !body.is_empty() {
        chunks.extend(body.split_off(..random.usize(..=longest).min(body.len())).map(Bytes::copy_from_slice));
    }
    ReplyStream::from_chunks(model, futures_util::stream::iter(chunks.into_iter().map(Ok))).gather().await
}

#[tokio::test]
async fn any_reply_comes_back_under_any_chunking_and_is_known_to_be_cut_wherever_it_stops() {
    for protocol in PROTOCOLS {
        let model = model(protocol, "m1");
        for seed in 0..150 {
            let random = &mut Rng::with_seed(seed);
            let reply = Reply::any(random);
            let body = body(protocol, &reply.events(protocol), random).into_bytes();
            let (said, completion) = in_any_chunks(&model, &body, random).await.unwrap();
            let expected = (reply.reasoning.concat(), reply.text.concat(), reply.calls);
            assert_eq!((said.reasoning, said.text, completion.calls), expected, "{protocol:?}, seed {seed}");

            let cut = in_any_chunks(&model, &body[..random.usize(..body.len())], random).await;
            assert_eq!(
                cut.map_err(|failure| failure.problem),
                Err(ModelProblem::CutOff.into()),
                "{protocol:?}, seed {seed}"
            );
        }
    }
}
