//! What a server says about its models. Whatever it leaves unsaid is None, and is learned from how the model behaves.

use std::time::Duration;

use footnote_net::endpoint;
use footnote_protocol::settings::WireProtocol;
use reqwest::{Method, RequestBuilder};
use serde_json::{Value, json};

use crate::dialects::LM_STUDIO;
use crate::{Failure, Model};

const DEADLINE: Duration = Duration::from_secs(4);
/// Ollama sets memory aside for the whole context, so a model's full one would not fit in most computers.
const OLLAMA_CONTEXT: usize = 16_384;
/// What LM Studio gives a model that it loads for a request.
const LM_STUDIO_CONTEXT: usize = 4096;
/// LM Studio's list says this of every model.
const LM_STUDIO_OWNER: &str = "organization_owner";
const CONTEXT_FIELDS: [&str; 5] =
    ["max_input_tokens", "max_model_len", "context_length", "context_window", "max_context_length"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Abilities {
    pub context_tokens: Option<usize>,
    pub calls_tools: Option<bool>,
    pub sees: Option<bool>,
    pub parameters: Option<u64>,
}

impl Model {
    /// The names that the server lists, which may include models that cannot chat.
    pub async fn list(&self) -> Result<Vec<String>, Failure> {
        let listing = self.json(self.request(Method::GET, endpoint(&self.base, self.codec.list_path))?).await?;
        let entries = entries(&listing).ok_or_else(|| self.wrong_address(self.codec.list_path))?;
        let mut names: Vec<String> = entries.iter().filter_map(name).map(Into::into).collect();
        names.sort();
        Ok(names)
    }

    /// Costs no tokens, and never fails: a server that cannot be reached will say so when it is asked for a reply.
    pub async fn abilities(&self) -> Abilities {
        if self.protocol == WireProtocol::Ollama {
            return from_ollama(&self.ask(Method::POST, "api/show").await);
        }
        let dialect = self.dialect();
        let is_own_server =
            matches!(self.protocol, WireProtocol::Chat | WireProtocol::Local) && dialect.key_url.is_none();
        let props = async { if is_own_server { self.ask(Method::GET, "../props").await } else { Value::Null } };
        let (listing, mut own_page) = tokio::join!(self.ask(Method::GET, self.codec.list_path), props);
        if dialect.id == LM_STUDIO || listing["data"][0]["owned_by"] == LM_STUDIO_OWNER {
            own_page = self.ask(Method::GET, "../api/v1/models").await;
            // Before 0.4 it has only the older list.
            if entries(&own_page).is_none() {
                own_page = self.ask(Method::GET, "../api/v0/models").await;
            }
        }
        from_listings(&self.name, &listing, &own_page)
    }

    /// The window to assume when neither the user nor the server gives one.
    pub(crate) fn usual_context(&self) -> usize {
        if self.protocol == WireProtocol::Ollama { OLLAMA_CONTEXT } else { self.dialect().context_tokens }
    }

    /// A path that begins with `../` is beside `/v1`.
    async fn ask(&self, method: Method, path: &str) -> Value {
        let mut base = self.base.clone();
        if path.starts_with("../") {
            base.set_path(self.base.path().trim_end_matches("/v1"));
        }
        let body = (method == Method::POST).then(|| json!({ "model": self.name }));
        let Ok(request) = self.request(method, endpoint(&base, path.trim_start_matches("../"))) else {
            return Value::Null;
        };
        let request = if let Some(body) = body { request.json(&body) } else { request };
        tokio::time::timeout(DEADLINE, self.json(request)).await.ok().and_then(Result::ok).unwrap_or_default()
    }

    async fn json(&self, request: RequestBuilder) -> Result<Value, Failure> {
        Ok(serde_json::from_str(&self.text(self.send(request).await?).await?).unwrap_or_default())
    }
}

fn entries(listing: &Value) -> Option<&Vec<Value>> {
    [&listing["data"], &listing["models"], listing].into_iter().find_map(Value::as_array)
}

fn name(entry: &Value) -> Option<&str> {
    ["id", "key", "name"].into_iter().find_map(|field| entry[field].as_str())
}

fn size(value: &Value) -> Option<usize> {
    value.as_u64()?.try_into().ok().filter(|tokens| *tokens > 0)
}

fn mentions(list: &Value, word: &str) -> Option<bool> {
    Some(list.as_array()?.iter().any(|entry| entry == word))
}

fn from_ollama(shown: &Value) -> Abilities {
    let info = &shown["model_info"];
    let trained = info.as_object().into_iter().flatten().find(|(name, _)| name.ends_with(".context_length"));
    Abilities {
        context_tokens: trained.and_then(|(_, tokens)| size(tokens)).map(|tokens| tokens.min(OLLAMA_CONTEXT)),
        calls_tools: mentions(&shown["capabilities"], "tools"),
        sees: mentions(&shown["capabilities"], "vision"),
        parameters: info["general.parameter_count"].as_u64(),
    }
}

/// `own_page` is llama-server's `/props` or LM Studio's own list.
fn from_listings(model: &str, listing: &Value, own_page: &Value) -> Abilities {
    let props = &own_page["default_generation_settings"];
    let entry = |listing| {
        let entries = entries(listing).map_or(&[][..], Vec::as_slice);
        // With one model loaded, llama-server ignores the name.
        let only = entries.first().filter(|_| entries.len() == 1 && props.is_object());
        entries.iter().find(|entry| name(entry) == Some(model)).or(only).unwrap_or(&Value::Null)
    };
    let (listed, studio) = (entry(listing), entry(own_page));
    let loaded =
        [&props["n_ctx"], &studio["loaded_instances"][0]["config"]["context_length"], &studio["loaded_context_length"]];
    let once_loaded = size(&studio["max_context_length"]).map(|longest| longest.min(LM_STUDIO_CONTEXT));
    let in_force = loaded.into_iter().find_map(size).or(once_loaded);
    let flags = [
        &own_page["chat_template_caps"]["supports_tools"],
        &studio["capabilities"]["trained_for_tool_use"],
        &listed["capabilities"]["function_calling"],
    ];
    let sight = [
        &own_page["modalities"]["vision"],
        &studio["capabilities"]["vision"],
        &listed["capabilities"]["vision"],
        &listed["capabilities"]["image_input"]["supported"],
    ];
    Abilities {
        sees: sight
            .into_iter()
            .find_map(Value::as_bool)
            .or(mentions(&listed["architecture"]["input_modalities"], "image")),
        context_tokens: in_force.or(CONTEXT_FIELDS.into_iter().find_map(|field| size(&listed[field]))),
        calls_tools: flags.into_iter().find_map(Value::as_bool).or(mentions(&listed["supported_parameters"], "tools")),
        parameters: listed["meta"]["n_params"].as_u64(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_server_s_way_of_telling_is_read() {
        let told = |listing: Value, own_page: Value| {
            let Abilities { context_tokens, calls_tools, .. } = from_listings("m", &listing, &own_page);
            (context_tokens, calls_tools)
        };
        let router = json!({ "data": [{ "id": "x", "context_length": 1 }, { "id": "m", "context_length": 9000, "supported_parameters": ["seed"] }] });
        assert_eq!(told(router, Value::Null), (Some(9000), Some(false)));
        assert_eq!(told(json!({ "data": [{ "id": "m", "max_model_len": 8192 }] }), Value::Null), (Some(8192), None));
        assert_eq!(told(json!({ "data": [{ "id": "x", "max_model_len": 8192 }] }), Value::Null), (None, None));
        let loaded = json!([{ "config": { "context_length": 4096 } }]);
        let studio = json!({ "models": [{ "key": "m", "loaded_instances": loaded, "capabilities": { "trained_for_tool_use": true } }] });
        assert_eq!(told(Value::Null, studio), (Some(4096), Some(true)));
        let older = json!({ "data": [{ "id": "m", "max_context_length": 131_072, "loaded_context_length": 9000 }] });
        assert_eq!(told(Value::Null, older), (Some(9000), None));
        let unloaded = json!({ "models": [{ "key": "m", "max_context_length": 131_072, "loaded_instances": [] }] });
        assert_eq!(told(Value::Null, unloaded), (Some(4096), None));
    }

    #[test]
    fn sight_is_known_only_where_the_server_tells_of_it() {
        let listed = |mut entry: Value| {
            entry["id"] = "m".into();
            from_listings("m", &json!({ "data": [entry] }), &Value::Null).sees
        };
        let inputs = |kinds: &[&str]| listed(json!({ "architecture": { "input_modalities": kinds } }));
        assert_eq!([inputs(&["text", "image"]), inputs(&["text"]), listed(json!({}))], [Some(true), Some(false), None]);
        assert_eq!(from_listings("m", &Value::Null, &json!({ "modalities": { "vision": false } })).sees, Some(false));
        assert_eq!(from_ollama(&json!({ "capabilities": ["completion", "vision"] })).sees, Some(true));
    }
}
