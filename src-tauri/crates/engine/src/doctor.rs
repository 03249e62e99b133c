//! Tries each part for real, and says what works and how to fix the rest.

use footnote_browser::Browser;
use footnote_net::Guard;
use footnote_protocol::doctor::{Finding, Health};
use footnote_protocol::mcp::McpState;
use footnote_protocol::parts::{Progress, PythonView};
use footnote_protocol::settings::{PythonEngine, Settings};
use footnote_protocol::{Language, Problem, Result};
use futures_util::future::join_all;
use serde_json::json;

use crate::services::chosen_model;
use crate::{Engine, abridged};

/// Of the error output of an MCP server that fails.
const LOG_LINES: usize = 10;

impl Engine {
    pub async fn doctor(&self, language: Language) -> Vec<Finding> {
        let finding = |part, result: Result<String>| match result {
            Ok(message) => Finding { part, health: Health::Ok, message, hint: None, code: None, problem: None },
            Err(problem) => {
                let is_optional = part == "keychain"
                    || matches!(
                        problem,
                        Problem::SearchNotSetUp
                            | Problem::ModelNotSetUp
                            | Problem::NoBrowser
                            | Problem::WolframKeyMissing
                    )
                    || matches!(problem, Problem::PythonNoSandbox { .. } | Problem::PythonNotInstalled { .. });
                let words = language.explain(&problem);
                let health = if is_optional { Health::Absent } else { Health::Broken };
                let (hint, code) = (Some(words.hint), Some(words.code));
                Finding { part, health, message: words.message, hint, code, problem: Some(problem) }
            }
        };
        let say = |id, params| language.say(id, &params);
        let settings = self.settings();
        let keychain = self.keychain("NAME", |home, _| footnote_store::keys::probe(home)).await;
        let mut findings = vec![
            finding("data", Ok(self.home.path().display().to_string())),
            finding("history", self.sessions().map(|all| say("doctor-sessions", json!({ "count": all.len() })))),
            finding("settings", settings.clone().map(|_| self.home.settings().display().to_string())),
            finding("keychain", keychain.map(|()| say("doctor-keychain-works", json!({})))),
        ];
        if let Ok(settings) = settings {
            let ready = self.provider_views(&settings).await.into_iter().filter(|view| view.is_ready);
            let tries = ready.map(async |view| (view.provider, self.test_provider(view.provider, None).await));
            let servers = settings.mcp.iter().map(|(name, server)| self.try_mcp(name, server.enabled, language));
            let (model, searches, browser, servers) = tokio::join!(
                self.try_model(&settings),
                join_all(tries),
                self.try_browser(&settings),
                join_all(servers)
            );
            findings.push(finding("model", model.map(|name| say("doctor-model-works", json!({ "name": name })))));
            findings.extend(searches.is_empty().then(|| finding("search", Err(Problem::SearchNotSetUp))));
            // Some service is always blocked somewhere, and that is no fault while another answers.
            let can_search = searches.iter().any(|(_, result)| result.is_ok());
            for (provider, result) in searches {
                let service = language.provider(provider);
                let found = finding(
                    "search",
                    result.map(|count| say("doctor-search-works", json!({ "service": service, "count": count }))),
                );
                let is_spare = can_search && found.health == Health::Broken;
                findings.push(Finding { health: if is_spare { Health::Absent } else { found.health }, ..found });
            }
            findings.push(finding("browser", browser));
            let wolfram = match self.test_wolfram(None).await {
                Err(Problem::NoKeychain { .. }) => Err(Problem::WolframKeyMissing),
                tried => tried,
            };
            findings.push(finding("wolfram", wolfram.map(|()| say("doctor-wolfram-works", json!({})))));
            if settings.python.engine != PythonEngine::Off {
                let PythonView { engine, problem, libraries, .. } = self.sandbox.view(&settings.python).await;
                let libraries = if libraries.is_empty() { "–".into() } else { libraries.join(", ") };
                let works =
                    say("doctor-python-works", json!({ "engine": engine.unwrap_or_default(), "libraries": libraries }));
                findings.push(finding("python", problem.map_or(Ok(works), Err)));
            }
            findings.extend(servers);
        }
        let Progress { done, total } = self.checker_progress();
        let (health, id) = if done == total {
            (Health::Ok, "doctor-checker-works")
        } else if self.has_old_checker() {
            (Health::Absent, "doctor-checker-old")
        } else {
            (Health::Absent, "doctor-checker-absent")
        };
        findings.push(Finding { health, ..finding("checker", Ok(say(id, json!({})))) });
        findings
    }

    async fn try_model(&self, settings: &Settings) -> Result<String> {
        let (entry, model) = chosen_model(settings, None)?.ok_or(Problem::ModelNotSetUp)?;
        self.greet(entry, model, None).await.map(|()| model.name.clone())
    }

    async fn try_mcp(&self, server: &str, is_on: bool, language: Language) -> Finding {
        let McpState { problem, tools, log } = self.mcp_state(server, false).await.unwrap_or_else(|problem| McpState {
            problem: Some(problem),
            tools: Vec::new(),
            log: String::new(),
        });
        let Some(problem) = problem else {
            let (health, id) =
                if is_on { (Health::Ok, "doctor-mcp-works") } else { (Health::Absent, "doctor-mcp-off") };
            let message = language.say(id, &json!({ "server": server, "count": tools.len() }));
            return Finding { part: "mcp", health, message, hint: None, code: None, problem: None };
        };
        let (words, earlier) = (language.explain(&problem), log.lines().count().saturating_sub(LOG_LINES));
        let hint = log.lines().skip(earlier).fold(words.hint, |hint, line| hint + "\n  > " + &abridged(line, 200));
        Finding {
            part: "mcp",
            health: Health::Broken,
            message: words.message,
            hint: Some(hint),
            code: Some(words.code),
            problem: Some(problem),
        }
    }

    async fn try_browser(&self, settings: &Settings) -> Result<String> {
        let program = footnote_browser::find(&settings.web.browser).ok_or(Problem::NoBrowser)?;
        Browser::launch(&program, &self.own, self.net(), Guard::default()).await.map(|_| program.display().to_string())
    }
}
