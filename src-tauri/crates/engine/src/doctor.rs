//! Tries each part for real, and says what works and how to fix the rest.

use std::future::ready;
use std::time::Duration;

use footnote_protocol::doctor::{Finding, Health};
use footnote_protocol::mcp::McpState;
use footnote_protocol::parts::{Progress, PythonView};
use footnote_protocol::settings::{PythonEngine, SEARXNG, Settings};
use footnote_protocol::{
    Language, ModelProblem, Problem, PythonProblem, Result, SearchProblem, SetupProblem, StoreProblem, ToolProblem,
    WebProblem, abridged,
};
use footnote_services::config::chosen_model;
use futures_util::future::{BoxFuture, join_all};
use futures_util::{FutureExt, TryFutureExt};
use serde_json::{Value, json};

use crate::engine::Engine;

/// This many lines are shown of the error output of an MCP server that fails.
const LOG_LINES: usize = 10;
const DEADLINE: Duration = Duration::from_secs(15);
/// This is for what must first be started.
const START_DEADLINE: Duration = Duration::from_secs(90);

impl Engine {
    /// Everything is tried side by side, and `show` is told of each finding as it comes.
    pub async fn doctor(&self, language: Language, show: impl Fn(&Finding) + Sync) -> Vec<Finding> {
        let (report, loaded, settings) = (Reporter { language }, self.config.settings(), self.config.sound_settings());
        let sessions = self.sessions.all().map(|all| report.say("doctor-sessions", json!({ "count": all.len() })));
        let mut findings = vec![
            report.finding("data", Ok(self.data_folder().display().to_string())),
            report.finding("history", sessions),
            report.finding("settings", loaded.clone().map(|_| self.config.home().settings().display().to_string())),
        ];
        let keychain = self.config.test_keychain().map_ok(|()| report.say("doctor-keychain-works", json!({})));
        let mut tries = vec![report.within("keychain", DEADLINE, keychain)];
        if loaded.is_ok() {
            tries.extend(self.tries(&settings, report));
        }
        findings.iter().for_each(&show);
        let shown = tries.into_iter().map(|tried| tried.inspect(|found| found.iter().for_each(&show)));
        findings.extend(join_all(shown).await.concat());
        findings.push(self.look_for_checker(report));
        findings
    }

    fn tries<'a>(&'a self, settings: &'a Settings, report: Reporter) -> Vec<BoxFuture<'a, Vec<Finding>>> {
        let must_start =
            chosen_model(settings, None).ok().flatten().is_some_and(|(_, model)| self.models.must_start(model));
        let mut tries = vec![report.within(
            "model",
            if must_start { START_DEADLINE } else { DEADLINE },
            self.try_model(settings, report),
        )];
        if self.models.has_slow_llama() {
            let offer = report.finding("model", Ok(report.say("doctor-llama-old", json!({}))));
            tries.push(ready(vec![Finding { health: Health::Absent, ..offer }]).boxed());
        }
        tries.push(self.try_searches(settings, report).boxed());
        tries.push(report.within(
            "browser",
            START_DEADLINE,
            self.web.test_browser().map_ok(|program| program.display().to_string()),
        ));
        tries.push(report.within("wolfram", DEADLINE, self.try_wolfram(report)));
        if settings.python.engine != PythonEngine::Off {
            tries.push(report.within("python", START_DEADLINE, self.try_python(report)));
        }
        for (name, database) in &settings.databases {
            let opened = self.databases.open(name, &database.url, None);
            tries.push(report.within(
                "database",
                DEADLINE,
                opened.map_ok(move |_| report.say("doctor-database-works", json!({ "name": name }))),
            ));
        }
        let servers = settings
            .mcp
            .iter()
            .map(|(name, server)| self.try_mcp(name, server.enabled, report).map(|found| vec![found]).boxed());
        tries.into_iter().chain(servers).collect()
    }

    async fn try_model(&self, settings: &Settings, report: Reporter) -> Result<String> {
        let (entry, model) = chosen_model(settings, None)?.ok_or(ModelProblem::NotSetUp)?;
        self.models.greet(entry, model, None).await?;
        Ok(report.say("doctor-model-works", json!({ "name": model.name })))
    }

    async fn try_searches(&self, settings: &Settings, report: Reporter) -> Vec<Finding> {
        let ready = self.search.views(settings).await.into_iter().filter(|view| view.is_ready && !view.is_catalogue);
        let tries = ready.map(async |view| {
            let service = report.language.provider(&view.provider);
            let count = self.search.test_provider(&view.provider, None).await;
            let tried =
                count.map(|count| report.say("doctor-search-works", json!({ "service": service, "count": count })));
            (view.provider == SEARXNG, report.finding("search", tried))
        });
        let mut findings = join_all(tries).await;
        if findings.is_empty() {
            return vec![report.finding("search", Err(SearchProblem::NotSetUp.into()))];
        }
        // Some public service is always blocked somewhere, and that is no fault while another answers.
        if findings.iter().any(|(_, finding)| finding.health == Health::Ok) {
            for (_, broken) in
                findings.iter_mut().filter(|(is_own, finding)| !is_own && finding.health == Health::Broken)
            {
                broken.health = Health::Absent;
            }
        }
        findings.into_iter().map(|(_, finding)| finding).collect()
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

    fn within<'a>(
        self,
        part: &'static str,
        deadline: Duration,
        work: impl Future<Output = Result<String>> + Send + 'a,
    ) -> BoxFuture<'a, Vec<Finding>> {
        let late = move |_| Err(SetupProblem::CheckupTimedOut { seconds: deadline.as_secs() }.into());
        tokio::time::timeout(deadline, work)
            .map(move |tried| vec![self.finding(part, tried.unwrap_or_else(late))])
            .boxed()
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
