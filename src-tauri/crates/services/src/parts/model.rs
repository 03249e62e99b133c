//! The model that Footnote runs itself. The local checker comes with it.

use async_trait::async_trait;
use footnote_net::parse_address;
use footnote_protocol::parts::{LocalModel, ModelChoice, Progress, SetupOptions, Stage};
use footnote_protocol::settings::WireProtocol;
use footnote_protocol::{ModelProblem, Problem, Result};
use footnote_setup::{Mirrors, Report};
use footnote_store::settings::Change;
use serde_json::{Value, json};

use super::checker::CheckerInstaller;
use super::part::{Installed, Installer, Offer, Part};
use crate::config::Config;
use crate::models::Models;

pub const PART: Part = Part {
    name: "model",
    about: "llama.cpp, and a model that runs on this computer",
    folders: &["local-models", "llama.cpp", "llama.cpp-release"],
    installer: |services| {
        let (config, models) = (services.config.clone(), services.models.clone());
        Box::new(ModelInstaller { config, models, checker: CheckerInstaller::new(services) })
    },
};

struct ModelInstaller {
    config: Config,
    models: Models,
    checker: CheckerInstaller,
}

#[async_trait]
impl Installer for ModelInstaller {
    async fn offer(&self, options: &SetupOptions) -> Result<Offer> {
        if options.update == Some(true) {
            return Ok(Offer {
                bytes: self.models.runtime().update_bytes(),
                what: "llama.cpp".into(),
                ..Offer::default()
            });
        }
        let listed = self.listed(&self.choice(options))?;
        let name = listed.as_ref().map_or("llama.cpp", |model| &model.label);
        let missing = listed.as_ref().map_or(0, |model| model.progress.total - model.progress.done);
        let model_bytes = missing + self.models.local_models().runtime_bytes;
        let checker_bytes = self.checker_bytes_with(listed.as_ref());
        let what = match (model_bytes, checker_bytes) {
            (_, 0) => name.into(),
            (0, _) => self.config.language().say("checker-name", &Value::Null),
            _ => self.config.language().say("terminal-with-checker", &json!({ "name": name })),
        };
        let time = listed.as_ref().filter(|_| missing > 0).map(|model| {
            self.config
                .language()
                .say("terminal-answer-time", &json!({ "name": name, "seconds": model.answer_seconds }))
        });
        let notice = time
            .into_iter()
            .chain(self.checker.offer(options).await?.notice)
            .reduce(|all, next| format!("{all}\n{next}"));
        Ok(Offer { bytes: model_bytes + checker_bytes, what, notice, is_only_extras: model_bytes == 0 })
    }

    /// The model is chosen before the checker is downloaded, so it can be used whatever happens to that download.
    async fn install(&self, options: &SetupOptions, report: Report<'_>) -> Result<Installed> {
        if options.update == Some(true) {
            self.models.runtime().update(&self.config.net(), &self.mirrors()?, report).await?;
            return Ok(Installed::default());
        }
        let choice = self.choice(options);
        if options.skips_extras || self.checker_bytes_with(self.listed(&choice)?.as_ref()) == 0 {
            return Ok(Installed { detail: self.install_model(&choice, report).await?, ..Installed::default() });
        }
        let checker = self.checker.on_disk().unwrap_or_default();
        let entry = self.install_model(&choice, &counting_also(checker, report)).await?;
        let model = self.listed(&choice)?.map(|model| model.progress).unwrap_or_default();
        let checker_problem = self.checker.install(options, &counting_also(model, report)).await.err();
        Ok(Installed { detail: entry, checker_problem, ..Installed::default() })
    }

    /// Without a listed model, this removes all of them and llama.cpp too. Their entries go with them.
    async fn remove(&self, options: &SetupOptions) -> Result<()> {
        let id = match &options.model {
            Some(ModelChoice::Listed { id }) => Some(id.as_str()),
            Some(ModelChoice::File { .. }) => {
                return Err(Problem::Usage { detail: "a file of your own is not removed".into() });
            }
            None => None,
        };
        match id {
            Some(id) => self.models.runtime().remove(id).await?,
            None => self.models.runtime().remove_all().await?,
        }
        for entry in self.local_entries(id)? {
            self.models.remove(&entry).await?;
        }
        Ok(())
    }
}

impl ModelInstaller {
    fn choice(&self, options: &SetupOptions) -> ModelChoice {
        options.model.clone().unwrap_or_else(|| {
            let recommended = self.models.local_models().models.into_iter().find(|model| model.is_recommended);
            ModelChoice::Listed { id: recommended.map(|model| model.id).unwrap_or_default() }
        })
    }

    /// Returns None for a file of the user's own.
    fn listed(&self, choice: &ModelChoice) -> Result<Option<LocalModel>> {
        let ModelChoice::Listed { id } = choice else { return Ok(None) };
        let models = self.models.local_models().models;
        match models.iter().find(|model| model.id == *id) {
            Some(model) => Ok(Some(model.clone())),
            None => {
                let known: Vec<&str> = models.iter().map(|model| model.id.as_str()).collect();
                Err(ModelProblem::Unknown { name: id.clone(), known: known.join(", ") }.into())
            }
        }
    }

    /// Setting up a listed model that is already here only chooses it, so that begins no download of the checker.
    fn checker_bytes_with(&self, listed: Option<&LocalModel>) -> u64 {
        let checker = self.checker.on_disk().unwrap_or_default();
        let is_downloaded = listed.is_some_and(|model| model.progress.done == model.progress.total);
        if is_downloaded && checker.done == 0 { 0 } else { checker.total - checker.done }
    }

    /// Installs what is missing, and makes it the chosen model. Returns its entry.
    async fn install_model(&self, choice: &ModelChoice, report: Report<'_>) -> Result<String> {
        let name = self.models.runtime().install(&self.config.net(), &self.mirrors()?, choice, report).await?;
        let entry = match self.local_entries(Some(&name))?.pop() {
            Some(entry) => entry,
            None => self.free_entry(&name)?,
        };
        let changes: [Change<'_>; 3] = [
            (&["model"], Some(entry.as_str().into())),
            (&["models", &entry, "protocol"], Some("local".into())),
            (&["models", &entry, "name"], Some(name.into())),
        ];
        self.config.edit(&changes)?;
        Ok(entry)
    }

    fn mirrors(&self) -> Result<Mirrors> {
        let github = self.config.settings()?.downloads.github_mirror.as_deref().map(parse_address).transpose()?;
        Ok(Mirrors { hub: self.config.mirror()?, github })
    }

    fn local_entries(&self, name: Option<&str>) -> Result<Vec<String>> {
        let mut models = self.config.settings()?.models;
        models.retain(|_, model| model.protocol == WireProtocol::Local && name.is_none_or(|name| model.name == name));
        Ok(models.into_keys().collect())
    }

    fn free_entry(&self, name: &str) -> Result<String> {
        let file = name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let words =
            file.trim_end_matches(".gguf").split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let stem = ["local"].into_iter().chain(words).collect::<Vec<_>>().join("-");
        let taken = self.config.settings()?.models;
        let mut entries = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        Ok(entries.find(|entry| !taken.contains_key(entry)).unwrap_or_default())
    }
}

/// Adds the `other` download to the progress, so that the user sees one bar for both.
fn counting_also(other: Progress, report: Report<'_>) -> impl Fn(Stage, Progress) + Sync {
    move |stage, own| match stage {
        Stage::Downloading => report(stage, Progress { done: own.done + other.done, total: own.total + other.total }),
        _ => report(stage, own),
    }
}
