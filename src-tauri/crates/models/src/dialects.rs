//! The providers that Footnote knows, and how each departs from what works nearly everywhere.

use footnote_protocol::settings::{ModelSettings, WireProtocol};
use footnote_protocol::window::Preset;
use footnote_protocol::{ModelProblem, Problem, Result};
use url::Url;

pub const OLLAMA: &str = "ollama";
pub const LM_STUDIO: &str = "lmstudio";
pub const LLAMA_SERVER: &str = "llama-server";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Dialect {
    pub id: &'static str,
    label: &'static str,
    protocol: WireProtocol,
    url: &'static str,
    pub key_url: Option<&'static str>,
    is_chinese: bool,
    /// Ends of host names, or `:port`, that give it away.
    addresses: &'static [&'static str],
    /// Beginnings of its own models' names. They bring its `replay` and `short_ids` along to any other server.
    families: &'static [&'static str],
    /// The window to assume when the server does not tell.
    pub context_tokens: usize,
    pub replay: Replay,
    /// Call ids are nine letters and digits.
    pub short_ids: bool,
    /// Takes `stream_options`.
    pub usage_on_request: bool,
    /// Takes `tool_choice: "none"`.
    pub can_forbid_calls: bool,
    /// Takes a JSON schema for the reply, and not only "some JSON".
    pub takes_schema: bool,
    /// Makes one call at a time unless told otherwise.
    pub must_ask_for_parallel: bool,
    /// Reasoning may be asked for, and signed reasoning sent back.
    pub reasons: bool,
    /// Shows a summary of its reasoning, which OpenAI does only for a verified organisation.
    pub summarises: bool,
    /// Takes a schema for an object that names no properties.
    pub takes_open_objects: bool,
    pub length_field: &'static str,
}

/// Where a Chat Completions server wants `reasoning_content` back. Signed and encrypted forms always go back to the
/// model that wrote them, in the shape they came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Replay {
    Never,
    /// On a message with calls, if it came in that field.
    AsItCame,
    /// On every message with calls, even another model's.
    WithCalls,
    /// On every assistant message of a request that has tools.
    Always,
    /// Never, but the first call of each message needs a thought signature.
    Signatures,
}

pub(crate) const GUESSED_CONTEXT: usize = 65_536;

const USUAL: Dialect = Dialect {
    id: "generic",
    label: "",
    protocol: WireProtocol::Chat,
    url: "",
    key_url: None,
    is_chinese: false,
    addresses: &[],
    families: &[],
    context_tokens: GUESSED_CONTEXT,
    replay: Replay::AsItCame,
    short_ids: false,
    usage_on_request: true,
    can_forbid_calls: true,
    takes_schema: true,
    must_ask_for_parallel: false,
    reasons: true,
    summarises: true,
    takes_open_objects: true,
    length_field: "max_tokens",
};
const HOSTED: Dialect = Dialect { context_tokens: 128_000, ..USUAL };

const DIALECTS: [Dialect; 15] = [
    Dialect {
        id: "openai",
        label: "OpenAI",
        protocol: WireProtocol::Responses,
        url: "https://api.openai.com/v1",
        key_url: Some("https://platform.openai.com/api-keys"),
        addresses: &["api.openai.com", "openai.azure.com"],
        replay: Replay::Never,
        length_field: "max_completion_tokens",
        ..HOSTED
    },
    Dialect {
        id: "anthropic",
        label: "Anthropic",
        protocol: WireProtocol::Anthropic,
        url: "https://api.anthropic.com",
        key_url: Some("https://console.anthropic.com/settings/keys"),
        addresses: &["api.anthropic.com"],
        context_tokens: 200_000,
        ..HOSTED
    },
    Dialect {
        id: "gemini",
        label: "Gemini",
        url: "https://generativelanguage.googleapis.com/v1beta/openai",
        key_url: Some("https://aistudio.google.com/apikey"),
        addresses: &["generativelanguage.googleapis.com"],
        families: &["gemini-"],
        replay: Replay::Signatures,
        takes_open_objects: false,
        ..HOSTED
    },
    Dialect {
        id: "deepseek",
        label: "DeepSeek",
        url: "https://api.deepseek.com",
        key_url: Some("https://platform.deepseek.com/api_keys"),
        is_chinese: true,
        addresses: &["api.deepseek.com"],
        families: &["deepseek-"],
        replay: Replay::Always,
        takes_schema: false,
        ..HOSTED
    },
    Dialect {
        id: "qwen",
        label: "Qwen",
        url: "https://dashscope.aliyuncs.com/compatible-mode/v1",
        key_url: Some("https://bailian.console.aliyun.com"),
        is_chinese: true,
        addresses: &["dashscope.aliyuncs.com", "dashscope-intl.aliyuncs.com"],
        ..HOSTED
    },
    Dialect {
        id: "kimi",
        label: "Kimi",
        url: "https://api.moonshot.cn/v1",
        key_url: Some("https://platform.moonshot.cn/console/api-keys"),
        is_chinese: true,
        addresses: &["api.moonshot.cn", "api.moonshot.ai"],
        families: &["kimi-"],
        replay: Replay::WithCalls,
        takes_schema: false,
        ..HOSTED
    },
    Dialect {
        id: "glm",
        label: "GLM",
        url: "https://open.bigmodel.cn/api/paas/v4",
        key_url: Some("https://open.bigmodel.cn/usercenter/apikeys"),
        is_chinese: true,
        addresses: &["open.bigmodel.cn", "api.z.ai"],
        can_forbid_calls: false,
        takes_schema: false,
        ..HOSTED
    },
    Dialect {
        id: "siliconflow",
        label: "SiliconFlow",
        url: "https://api.siliconflow.cn/v1",
        key_url: Some("https://cloud.siliconflow.cn/account/ak"),
        is_chinese: true,
        addresses: &["api.siliconflow.cn", "api.siliconflow.com"],
        context_tokens: 32_768,
        ..HOSTED
    },
    Dialect {
        id: "openrouter",
        label: "OpenRouter",
        url: "https://openrouter.ai/api/v1",
        key_url: Some("https://openrouter.ai/keys"),
        addresses: &["openrouter.ai"],
        replay: Replay::Never,
        ..HOSTED
    },
    Dialect {
        id: "groq",
        label: "Groq",
        url: "https://api.groq.com/openai/v1",
        key_url: Some("https://console.groq.com/keys"),
        addresses: &["api.groq.com"],
        replay: Replay::Never,
        ..HOSTED
    },
    Dialect {
        id: "mistral",
        label: "Mistral",
        url: "https://api.mistral.ai/v1",
        key_url: Some("https://console.mistral.ai/api-keys"),
        addresses: &["api.mistral.ai"],
        families: &["mistral", "ministral", "magistral", "codestral", "devstral"],
        replay: Replay::Never,
        short_ids: true,
        usage_on_request: false,
        ..HOSTED
    },
    Dialect {
        id: OLLAMA,
        label: "Ollama",
        protocol: WireProtocol::Ollama,
        url: "http://127.0.0.1:11434",
        addresses: &[":11434"],
        // All that can be counted on through `/v1`, which drops the rest without a sign.
        context_tokens: 4096,
        ..USUAL
    },
    Dialect { id: LM_STUDIO, label: "LM Studio", url: "http://127.0.0.1:1234/v1", addresses: &[":1234"], ..USUAL },
    Dialect {
        id: LLAMA_SERVER,
        label: "llama-server",
        url: "http://127.0.0.1:8080/v1",
        must_ask_for_parallel: true,
        ..USUAL
    },
    Dialect { id: "vllm", label: "vLLM", url: "http://127.0.0.1:8000/v1", replay: Replay::Never, ..USUAL },
];

pub fn presets() -> Vec<Preset> {
    let preset = |dialect: &Dialect| Preset {
        id: dialect.id.into(),
        label: dialect.label.into(),
        protocol: dialect.protocol,
        url: dialect.url.into(),
        key_url: dialect.key_url.map(Into::into),
        is_chinese: dialect.is_chinese,
    };
    DIALECTS.iter().map(preset).collect()
}

impl Dialect {
    /// By the setting, or else the address, or else the model's name.
    pub fn of(settings: &ModelSettings, base: &Url) -> Result<Self> {
        if let Some(name) = &settings.dialect {
            let all = || DIALECTS.into_iter().chain([USUAL]);
            return all().find(|dialect| dialect.id.eq_ignore_ascii_case(name)).ok_or_else(|| {
                let known = all().map(|dialect| dialect.id).collect::<Vec<_>>().join(", ");
                Problem::from(ModelProblem::DialectUnknown { name: name.clone(), known })
            });
        }
        let is_at = |address: &&str| {
            footnote_net::is_on_site(base, address) || base.authority().ends_with(*address) && address.starts_with(':')
        };
        if let Some(dialect) = DIALECTS.into_iter().find(|dialect| dialect.addresses.iter().any(is_at)) {
            return Ok(dialect);
        }
        let name = settings.name.rsplit('/').next().unwrap_or_default().to_lowercase();
        let family = DIALECTS.iter().find(|dialect| dialect.families.iter().any(|family| name.starts_with(family)));
        Ok(family.map_or(USUAL, |family| Self { replay: family.replay, short_ids: family.short_ids, ..USUAL }))
    }

    /// A gateway hides whose server it is, so a refusal that names a field teaches the rule. None if it teaches nothing.
    pub fn corrected_by(self, refusal: &str) -> Option<Self> {
        let refusal = refusal.to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| refusal.contains(sign));
        let corrected = match () {
            () if says(&["stream_options"]) => Self { usage_on_request: false, ..self },
            () if says(&["max_completion_tokens"]) => Self { length_field: "max_completion_tokens", ..self },
            () if says(&["thought_signature"]) => Self { replay: Replay::Signatures, ..self },
            () if says(&["passed back"]) => Self { replay: Replay::Always, ..self },
            () if says(&["reasoning_content is missing"]) => Self { replay: Replay::WithCalls, ..self },
            () if says(&["reasoning_content"]) => Self { replay: Replay::Never, ..self },
            () if says(&["length of 9"]) => Self { short_ids: true, ..self },
            () if says(&["non-empty for object"]) => Self { takes_open_objects: false, ..self },
            () if says(&["reasoning.summary"]) && self.summarises => Self { summarises: false, ..self },
            () if says(&["json_schema"]) => Self { takes_schema: false, ..self },
            () if says(&["tool_choice"]) => Self { can_forbid_calls: false, ..self },
            () if says(&["thinking", "signature", "different conversation", "encrypted"]) => {
                Self { reasons: false, ..self }
            }
            () => self,
        };
        (corrected != self).then_some(corrected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dialect(url: &str, name: &str, given: Option<&str>) -> Result<Dialect> {
        let settings = ModelSettings { name: name.into(), dialect: given.map(Into::into), ..Default::default() };
        Dialect::of(&settings, &Url::parse(url).unwrap())
    }

    #[test]
    fn the_setting_goes_before_the_address_and_the_address_before_the_name() {
        assert_eq!(dialect("https://api.groq.com/openai/v1", "deepseek-r1", Some("Kimi")).unwrap().id, "kimi");
        assert_eq!(dialect("https://api.groq.com/openai/v1", "deepseek-r1", None).unwrap().replay, Replay::Never);
        let behind_a_gateway = dialect("https://not-openrouter.ai/v1", "org/DeepSeek-V4", None).unwrap();
        assert_eq!(behind_a_gateway, Dialect { replay: Replay::Always, ..USUAL });
        assert_eq!(dialect("http://localhost:11434/v1", "m", None).unwrap().context_tokens, 4096);
        assert_eq!(dialect("https://a.example", "m", Some("klingon")).unwrap_err().code(), "model_dialect_unknown");
    }

    #[test]
    fn each_hosted_preset_is_known_by_its_own_address() {
        for preset in presets().into_iter().filter(|preset| preset.key_url.is_some()) {
            assert_eq!(dialect(&preset.url, "m", None).unwrap().id, preset.id);
        }
    }
}
