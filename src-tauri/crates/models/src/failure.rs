//! Sorts a server's errors by what can be done about them.

use std::time::Duration;

use footnote_net::header;
use footnote_protocol::{ModelProblem, Problem};
use reqwest::header::HeaderMap;
use serde_json::Value;

use crate::{Key, Model};

const NO_CREDIT: [&str; 12] = [
    // This is the id of Gemini's quota for a day.
    "requestsperday",
    "billing_error",
    "credit balance",
    "specified api usage limits",
    "arrearage",
    "insufficient_quota",
    "credit_balance",
    "spend_limit",
    "usage_limit_exceeded",
    "exceeded_current_quota",
    "insufficient balance",
    "余额不足",
];
const NO_TOOLS: [&str; 7] = [
    "does not support tools",
    "tools param requires",
    "enable-auto-tool-choice",
    "support tool use",
    "tool calling is not supported",
    "function call is not supported",
    "does not support function call",
];
/// llama-server says this with status 500, and OpenRouter with 404.
const NO_PICTURES: [&str; 3] = ["image input", "not a multimodal model", "does not support image"];
/// Status 500 for what no waiting mends.
const PERMANENT: [&str; 3] = ["jinja exception", "failed to parse tool call", "invalid_request_error"];
/// Qwen calls its limit of tokens a minute `insufficient_quota`, and only this link tells it from an empty balance.
const MINUTE_LIMIT: [&str; 1] = ["error-code#token-limit"];
/// Three such waits outlast the minute.
const MINUTE_LIMIT_WAIT: Duration = Duration::from_secs(21);
const WRONG_KEY: [&str; 5] =
    ["api key expired", "invalid_api_key", "authentication_error", "api key not valid", "pass a valid api key"];
const OVERFLOW: [&str; 17] = [
    "n_keep",
    "tokens when context",
    "context size has been exceeded",
    "exceeds the context length",
    "exceed context limit",
    "context_length_exceeded",
    "exceed_context_size",
    "maximum context length",
    "exceeds the context window",
    "prompt is too long",
    "reduce the length of the messages",
    "exceeded model token limit",
    "range of input length should be",
    "prompt exceeds max length",
    "exceeds the available context size",
    "than the context length",
    "input token count",
];

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub problem: Problem,
    /// The same request may succeed later.
    pub transient: bool,
    pub retry_after: Option<Duration>,
}

impl Failure {
    pub(crate) fn cut_off() -> Self {
        Self { problem: ModelProblem::CutOff.into(), transient: true, retry_after: None }
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        Self { problem, transient: false, retry_after: None }
    }
}

impl Model {
    /// `status` is 200 for an error that arrived inside a stream.
    pub(crate) fn classify(&self, status: u16, headers: &HeaderMap, body: &str) -> Failure {
        let body = self.redact(body);
        tracing::trace!(target: crate::TRAFFIC, "error {status} {body}");
        let error = error_object(&body);
        let status = match error["code"].as_u64() {
            Some(code @ 400..600) if status == 200 => code as u16,
            _ => status,
        };
        // OpenRouter says only that the provider failed, and puts the provider's words beside that.
        let told = error["metadata"]["raw"].as_str().or(message(&error)).map(str::to_owned);
        let told = told.or((error.is_object() || error.is_array()).then(|| error.to_string()));
        let detail = told.map_or_else(|| format!("HTTP {status}"), |text| text.chars().take(400).collect());
        // OpenAI may name the field that it refuses only here.
        let detail = match error["param"].as_str().filter(|field| !detail.contains(field) && field.len() < 100) {
            Some(field) => format!("{detail} ({field})"),
            None => detail,
        };
        let wording = error.to_string().to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| wording.contains(sign));

        let problem = match status {
            429 if says(&MINUTE_LIMIT) => Problem::from(ModelProblem::RateLimited { detail }),
            _ if status == 402 || says(&NO_CREDIT) => Problem::from(ModelProblem::NoCredit { detail }),
            // Groq's is a quota of tokens a minute, which one request this large will never fit.
            413 => Problem::from(ModelProblem::ContextFull { detail }),
            _ if status == 429 || says(&["rate_limit", "slow_down"]) => {
                Problem::from(ModelProblem::RateLimited { detail })
            }
            _ if says(&OVERFLOW) => Problem::from(ModelProblem::ContextFull { detail }),
            _ if says(&NO_PICTURES) => Problem::from(ModelProblem::Rejected { detail }),
            _ if says(&NO_TOOLS) => Problem::from(ModelProblem::NoTools { detail }),
            _ if says(&["tool_use_failed", "error parsing tool call"]) => Problem::from(ModelProblem::GarbledCall),
            _ if says(&["data_inspection_failed", "content_filter"]) => Problem::from(ModelProblem::Filtered),
            _ if status == 401 || says(&WRONG_KEY) => match &self.key {
                Key::Present(_) => Problem::from(ModelProblem::KeyRejected { detail }),
                Key::Absent(problem) => problem.clone(),
            },
            403 => Problem::from(ModelProblem::Forbidden { detail }),
            _ if says(&["model_not_found", "model not exist"]) || status == 404 && says(&["model ", "model: "]) => {
                Problem::from(ModelProblem::NotFound { name: self.name.clone(), detail })
            }
            300..=399 => {
                let target = self.redact(header(headers, "location").unwrap_or_default());
                self.wrong_address(&format!("{detail} → {target}"))
            }
            404 | 405 | 501 => self.wrong_address(&detail),
            200 if says(&["unexpected endpoint"]) => self.wrong_address(&detail),
            _ if says(&PERMANENT) => Problem::from(ModelProblem::Rejected { detail }),
            200 | 408 | 409 | 500.. => Problem::from(ModelProblem::Overloaded { detail }),
            _ => Problem::from(ModelProblem::Rejected { detail }),
        };
        let transient = match header(headers, "x-should-retry") {
            Some(verdict) => verdict == "true",
            None => {
                matches!(problem, Problem::Model(ModelProblem::RateLimited { .. } | ModelProblem::Overloaded { .. }))
            }
        };
        let wait = retry_after(headers).or(wait_in(&error)).or(says(&MINUTE_LIMIT).then_some(MINUTE_LIMIT_WAIT));
        Failure { problem, transient, retry_after: wait }
    }
}

/// Servers wrap the error in an `error` field, in an array, in both or in neither. An HTML page says nothing useful.
fn error_object(body: &str) -> Value {
    let Ok(value) = serde_json::from_str::<Value>(body) else {
        return if body.trim_start().starts_with('<') { Value::Null } else { body.trim().into() };
    };
    let value = value.get(0).or(value.get("response")).unwrap_or(&value);
    value.get("error").unwrap_or(value).clone()
}

fn message(error: &Value) -> Option<&str> {
    [error, &error["message"], &error["detail"]].into_iter().filter_map(Value::as_str).find(|text| !text.is_empty())
}

fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let number = |name| header(headers, name)?.trim().parse::<f64>().ok();
    let until_date = || {
        let date = jiff::fmt::rfc2822::parse(header(headers, "retry-after")?).ok()?;
        Some(date.timestamp().duration_since(jiff::Timestamp::now()).as_secs_f64())
    };
    let seconds =
        number("retry-after-ms").map(|ms| ms / 1000.0).or_else(|| number("retry-after")).or_else(until_date)?;
    Duration::try_from_secs_f64(seconds.max(0.0)).ok()
}

/// Gemini gives the wait in the body, such as "28s".
fn wait_in(error: &Value) -> Option<Duration> {
    let delay = error["details"].as_array()?.iter().find_map(|detail| detail["retryDelay"].as_str())?;
    Duration::try_from_secs_f64(delay.strip_suffix('s')?.parse().ok()?).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::test_model;

    #[test]
    fn errors_are_sorted_by_cause() {
        let cases = [
            (429, r#"{"error":{"message":"Slow down","code":"rate_limit_exceeded"}}"#, "model_rate_limited", true),
            (429, r#"{"error":{"message":"Pay up","type":"insufficient_quota"}}"#, "model_no_credit", false),
            (429, r#"{"error":{"code":"1113","message":"余额不足"}}"#, "model_no_credit", false),
            (429, "Rate limit on input token count", "model_rate_limited", true),
            (
                400,
                r#"[{"error":{"message":"The input token count exceeds the maximum"}}]"#,
                "model_context_full",
                false,
            ),
            (401, r#"{"error":"Wrong key"}"#, "model_key_rejected", false),
            (403, r#"{"detail":"Not in your region"}"#, "model_forbidden", false),
            (404, r#"{"error":{"message":"The model `m1` does not exist"}}"#, "model_not_found", false),
            (404, "<html>Not Found</html>", "model_wrong_address", false),
            (400, r#"{"code":20015,"message":"Bad field"}"#, "model_rejected", false),
            (
                529,
                r#"{"type":"error","error":{"type":"overloaded_error","message":"Overloaded"}}"#,
                "model_overloaded",
                true,
            ),
            (
                400,
                r#"{"error":{"type":"invalid_request_error","message":"Your credit balance is too low"}}"#,
                "model_no_credit",
                false,
            ),
            (
                429,
                r#"{"error":{"type":"rate_limit_error","details":{"error_code":"enforced_spend_limit_reached"}}}"#,
                "model_no_credit",
                false,
            ),
            (429, r#"{"error":{"code":"1302","message":"并发数过高"}}"#, "model_rate_limited", true),
            (
                413,
                r#"{"error":{"code":"rate_limit_exceeded","message":"Request too large"}}"#,
                "model_context_full",
                false,
            ),
            (400, r#"{"error":"library/m1 does not support tools"}"#, "model_no_tools", false),
            (400, r#"{"error":{"code":"tool_use_failed","message":"Failed"}}"#, "model_garbled_call", false),
            (500, r#"{"error":{"message":"Jinja Exception: System message must be first"}}"#, "model_rejected", false),
            (
                200,
                r#"{"type":"response.failed","response":{"error":{"code":"insufficient_quota"}}}"#,
                "model_no_credit",
                false,
            ),
            (400, r#"[{"error":{"code":400,"message":"Please pass a valid API key"}}]"#, "model_key_rejected", false),
            (
                400,
                r#"{"error":"Cannot truncate prompt with n_keep (5123) >= n_ctx (4096)"}"#,
                "model_context_full",
                false,
            ),
            (
                400,
                r#"{"error":"Trying to keep the first 5123 tokens when context the overflows."}"#,
                "model_context_full",
                false,
            ),
            (
                429,
                r#"{"error":{"details":[{"violations":[{"quotaId":"GenerateRequestsPerDay"}]}]}}"#,
                "model_no_credit",
                false,
            ),
            (503, "", "model_overloaded", true),
            (200, r#"{"error":{"code":402,"message":"No credits"}}"#, "model_no_credit", false),
        ];
        for (status, body, code, transient) in cases {
            let failure = test_model().classify(status, &HeaderMap::new(), body);
            assert_eq!((failure.problem.code(), failure.transient), (code, transient), "{status} {body}");
        }
    }

    #[test]
    fn a_key_quoted_by_the_server_is_removed() {
        let failure = test_model().classify(401, &HeaderMap::new(), r#"{"error":{"message":"Bad key: sk-secret"}}"#);
        assert_eq!(failure.problem, Problem::from(ModelProblem::KeyRejected { detail: "Bad key: [key]".into() }));
    }

    #[test]
    fn a_limit_per_minute_is_waited_out_though_no_header_tells_of_it() {
        let gemini = r#"[{"error":{"code":429,"message":"You exceeded your current quota","details":[{},{"retryDelay":"28.5s"}]}}]"#;
        let qwen =
            r#"{"error":{"code":"insufficient_quota","message":"See https://help.example/error-code#token-limit"}}"#;
        for (body, seconds) in [(gemini, 28.5), (qwen, 21.0)] {
            let Failure { problem, transient, retry_after } = test_model().classify(429, &HeaderMap::new(), body);
            let wait = Some(Duration::from_secs_f64(seconds));
            assert_eq!((problem.code(), transient, retry_after), ("model_rate_limited", true, wait));
        }
    }

    #[test]
    fn the_wait_is_read_in_all_three_spellings() {
        let wait = |name: &'static str, value: &str| {
            retry_after(&HeaderMap::from_iter([(name.parse().unwrap(), value.parse().unwrap())]))
        };
        assert_eq!(wait("retry-after-ms", "1500"), Some(Duration::from_millis(1500)));
        assert_eq!(wait("retry-after", "8"), Some(Duration::from_secs(8)));
        assert_eq!(wait("retry-after", "Wed, 21 Oct 2015 07:28:00 GMT"), Some(Duration::ZERO));
        assert_eq!(wait("retry-after", "inf"), None);
    }
}
