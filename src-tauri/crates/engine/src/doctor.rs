//! Tries each part for real, and says what works and how to fix the rest.

use footnote_protocol::settings::Settings;
use footnote_protocol::window::{ModelForm, Progress, SearchForm};
use footnote_protocol::{Language, Problem, Result};
use serde::Serialize;
use serde_json::json;

use crate::Engine;
use crate::services::{chosen_model, search_service};

#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// Its label is the message `doctor-PART`.
    pub part: &'static str,
    pub health: Health,
    pub message: String,
    pub hint: Option<String>,
    pub code: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// Optional, and not there.
    Absent,
    Broken,
}

impl Engine {
    pub async fn doctor(&self, language: Language) -> Vec<Finding> {
        let finding = |part, result: Result<String>| match result {
            Ok(message) => Finding { part, health: Health::Ok, message, hint: None, code: None },
            Err(problem) => {
                let is_optional =
                    matches!(problem, Problem::SearchNotSetUp | Problem::ModelNotSetUp) || part == "keychain";
                let words = language.explain(&problem);
                let health = if is_optional { Health::Absent } else { Health::Broken };
                Finding { part, health, message: words.message, hint: Some(words.hint), code: Some(words.code) }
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
            let (model, search) = tokio::join!(self.try_model(&settings), self.try_search(&settings));
            findings.push(finding("model", model.map(|name| say("doctor-model-works", json!({ "name": name })))));
            findings.push(finding("search", search.map(|count| say("doctor-search-works", json!({ "count": count })))));
        }
        let Progress { done, total } = self.checker_progress();
        let (health, id) = if done == total {
            (Health::Ok, "doctor-checker-works")
        } else {
            (Health::Absent, "doctor-checker-absent")
        };
        findings.push(Finding { health, ..finding("checker", Ok(say(id, json!({})))) });
        findings
    }

    async fn try_model(&self, settings: &Settings) -> Result<String> {
        let (entry, model) = chosen_model(settings, None)?.ok_or(Problem::ModelNotSetUp)?;
        let form = ModelForm { entry: entry.clone(), url: model.url.clone(), name: model.name.clone(), key: None };
        self.test_model(&form).await.map(|()| form.name)
    }

    async fn try_search(&self, settings: &Settings) -> Result<usize> {
        let service = search_service(settings).ok_or(Problem::SearchNotSetUp)?.clone();
        self.test_search(&SearchForm { url: service.url.unwrap_or_default(), user: service.user, key: None }).await
    }
}
