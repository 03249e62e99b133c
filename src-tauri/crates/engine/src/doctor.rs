//! Tries each part for real, and says what works and how to fix the rest.

use footnote_protocol::doctor::{Finding, Health};
use footnote_protocol::mcp::McpState;
use footnote_protocol::parts::{Progress, PythonView};
use footnote_protocol::settings::{PythonEngine, Settings};
use footnote_protocol::{
    Language, ModelProblem, Problem, PythonProblem, Result, SearchProblem, StoreProblem, ToolProblem, WebProblem,
    abridged,
};
use footnote_services::config::chosen_model;
use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::engine::Engine;

/// This many lines are shown of the error output of an MCP server that fails.
const LOG_LINES: usize = 10;

impl Engine {
    pub async fn doctor(&self, language: Language) -> Vec<Finding> {
        let report = Reporter { language };
        let settings = self.config.settings();
        let sessions = self.sessions.all().map(|all| report.say("doctor-sessions", json!({ "count": all.len() })));
        let keychain = self.config.test_keychain().await.map(|()| report.say("doctor-keychain-works", json!({})));
        let mut findings = vec![
            report.finding("data", Ok(self.data_folder().display().to_string())),
            report.finding("history", sessions),
            report.finding("settings", settings.clone().map(|_| self.config.home().settings().display().to_string())),
            report.finding("keychain", keychain),
        ];
        if let Ok(settings) = settings {
            let servers = settings.mcp.iter().map(|(name, server)| self.try_mcp(name, server.enabled, report));
            let (model, searches, browser, servers) = tokio::join!(
                self.try_model(&settings, report),
                self.try_searches(&settings, report),
                self.web.test_browser(),
                join_all(servers)
            );
            findings.push(report.finding("model", model));
            if self.models.has_slow_llama() {
                let offer = report.finding("model", Ok(report.say("doctor-llama-old", json!({}))));
                findings.push(Finding { health: Health::Absent, ..offer });
            }
            findings.extend(searches);
            findings.push(report.finding("browser", browser.map(|program| program.display().to_string())));
            findings.push(report.finding("wolfram", self.try_wolfram(report).await));
            if settings.python.engine != PythonEngine::Off {
                findings.push(report.finding("python", self.try_python(report).await));
            }
            findings.extend(servers);
        }
        findings.push(self.look_for_checker(report));
        findings
    }

    async fn try_model(&self, settings: &Settings, report: Reporter) -> Result<String> {
        let (entry, model) = chosen_model(settings, None)?.ok_or(ModelProblem::NotSetUp)?;
        self.models.greet(entry, model, None).await?;
        Ok(report.say("doctor-model-works", json!({ "name": model.name })))
    }

    async fn try_searches(&self, settings: &Settings, report: Reporter) -> Vec<Finding> {
        let ready = self.search.views(settings).await.into_iter().filter(|view| view.is_ready && !view.is_catalogue);
        let tries = ready.map(async |view| {
            let count = self.search.test_provider(&view.provider, None).await?;
            let service = report.language.provider(&view.provider);
            Ok(report.say("doctor-search-works", json!({ "service": service, "count": count })))
        });
        let mut findings: Vec<Finding> =
            join_all(tries).await.into_iter().map(|tried| report.finding("search", tried)).collect();
        if findings.is_empty() {
            findings.push(report.finding("search", Err(SearchProblem::NotSetUp.into())));
        }
        // Some service is always blocked somewhere, and that is no fault while another answers.
        if findings.iter().any(|finding| finding.health == Health::Ok) {
            for broken in findings.iter_mut().filter(|finding| finding.health == Health::Broken) {
                broken.health = Health::Absent;
            }
        }
        findings
    }

    async fn try_wolfram(&self, report: Reporter) -> Result<String> {
        match self.test_wolfram(None).await {
            Ok(()) => Ok(report.say("doctor-wolfram-works", json!({}))),
            Err(Problem::Store(StoreProblem::NoKeychain { .. })) => Err(ToolProblem::WolframKeyMissing.into()),
            Err(problem) => Err(problem),
        }
    }

    async fn try_python(&self, report: Reporter) -> Result<String> {
        let PythonView { engine, problem, libraries, .. } = self.python.view().await?;
        if let Some(problem) = problem {
            return Err(problem);
        }
        let libraries = if libraries.is_empty() { "–".into() } else { libraries.join(", ") };
        Ok(report.say("doctor-python-works", json!({ "engine": engine.unwrap_or_default(), "libraries": libraries })))
    }

    async fn try_mcp(&self, server: &str, is_on: bool, report: Reporter) -> Finding {
        let McpState { problem, tools, log } = match self.mcp.state(server, false).await {
            Ok(state) => state,
            Err(problem) => McpState { problem: Some(problem), tools: Vec::new(), log: String::new() },
        };
        let Some(problem) = problem else {
            let (health, id) =
                if is_on { (Health::Ok, "doctor-mcp-works") } else { (Health::Absent, "doctor-mcp-off") };
            let message = report.say(id, json!({ "server": server, "count": tools.len() }));
            return Finding { health, ..report.finding("mcp", Ok(message)) };
        };
        let finding = report.finding("mcp", Err(problem));
        let mut hint = finding.hint.clone().unwrap_or_default();
        for line in log.lines().skip(log.lines().count().saturating_sub(LOG_LINES)) {
            hint += &format!("\n  > {}", abridged(line, 200));
        }
        Finding { hint: Some(hint), ..finding }
    }

    fn look_for_checker(&self, report: Reporter) -> Finding {
        let Progress { done, total } = self.turns.checker.progress();
        let (health, id) = if done == total {
            (Health::Ok, "doctor-checker-works")
        } else if self.turns.checker.has_old_model() {
            (Health::Absent, "doctor-checker-old")
        } else {
            (Health::Absent, "doctor-checker-absent")
        };
        Finding { health, ..report.finding("checker", Ok(report.say(id, json!({})))) }
    }
}

/// Puts what was found into the user's language.
#[derive(Clone, Copy)]
struct Reporter {
    language: Language,
}

impl Reporter {
    fn say(self, id: &str, params: Value) -> String {
        self.language.say(id, &params)
    }

    fn finding(self, part: &'static str, tried: Result<String>) -> Finding {
        let problem = match tried {
            Ok(message) => return Finding { part, health: Health::Ok, message, hint: None, code: None, problem: None },
            Err(problem) => problem,
        };
        let health = if part == "keychain" || is_only_missing(&problem) { Health::Absent } else { Health::Broken };
        let words = self.language.explain(&problem);
        Finding {
            part,
            health,
            message: words.message,
            hint: Some(words.hint),
            code: Some(words.code),
            problem: Some(problem),
        }
    }
}

/// Whether the problem is that something optional was never set up.
fn is_only_missing(problem: &Problem) -> bool {
    matches!(
        problem,
        Problem::Search(SearchProblem::NotSetUp)
            | Problem::Model(ModelProblem::NotSetUp)
            | Problem::Web(WebProblem::NoBrowser)
            | Problem::Tool(ToolProblem::WolframKeyMissing)
            | Problem::Python(PythonProblem::NoSandbox { .. } | PythonProblem::NotInstalled { .. })
    )
}
