//! The model that Footnote runs itself.

use footnote_models::{Key, Model};
use footnote_protocol::parts::{LocalModels, ModelChoice, Part, Progress, Stage};
use footnote_protocol::settings::{ModelSettings, WireProtocol};
use footnote_protocol::{Problem, Result};
use footnote_setup::{Lease, Report};
use footnote_store::settings::{Change, edit};

use crate::Engine;

/// A model that is ready to use.
pub struct ModelSetup {
    pub entry: String,
    /// Why the local checker did not come with it.
    pub checker_problem: Option<Problem>,
}

impl Engine {
    pub fn local_models(&self) -> LocalModels {
        self.local.view()
    }

    /// How much the local checker adds to this model's set-up. Setting up a listed model that is already here only
    /// chooses it, so that begins no download.
    pub fn checker_bytes_with(&self, choice: &ModelChoice) -> u64 {
        let checker = self.checker_progress();
        let is_downloaded = self.listed_progress(choice).is_some_and(|model| model.done == model.total);
        if is_downloaded && checker.done == 0 { 0 } else { checker.total - checker.done }
    }

    /// The model is chosen before the checker is downloaded, so it can be used whatever happens to that download. The
    /// progress counts both.
    pub async fn setup_model_and_checker(&self, choice: &ModelChoice, report: Report<'_>) -> Result<ModelSetup> {
        if self.checker_bytes_with(choice) == 0 {
            return Ok(ModelSetup { entry: self.setup_model(choice, report).await?, checker_problem: None });
        }
        let beside = |other: Progress| {
            move |stage: Stage, own: Progress| match stage {
                Stage::Downloading => {
                    report(stage, Progress { done: own.done + other.done, total: own.total + other.total })
                }
                _ => report(stage, own),
            }
        };
        let entry = self.setup_model(choice, &beside(self.checker_progress())).await?;
        let model = self.listed_progress(choice).unwrap_or_default();
        match self.download_checker(Part::Model, &beside(model)).await {
            Err(Problem::Stopped) => Err(Problem::Stopped),
            downloaded => Ok(ModelSetup { entry, checker_problem: downloaded.err() }),
        }
    }

    /// None for a file of the user's own.
    fn listed_progress(&self, choice: &ModelChoice) -> Option<Progress> {
        let ModelChoice::Listed { id } = choice else { return None };
        self.local_models().models.into_iter().find(|model| model.id == *id).map(|model| model.progress)
    }

    /// Installs what is missing, and makes it the chosen model. Returns its entry.
    pub async fn setup_model(&self, choice: &ModelChoice, report: Report<'_>) -> Result<String> {
        let (net, mirror) = (self.net(), self.mirror()?);
        let name =
            self.unless_cancelled(Part::Model, self.local.install(&net, mirror.as_ref(), choice, report)).await?;
        let entry = self.local_entries(Some(&name))?.pop().map_or_else(|| self.free_entry(&name), Ok)?;
        let changes: [Change<'_>; 3] = [
            (&["model"], Some(entry.as_str().into())),
            (&["models", &entry, "protocol"], Some("local".into())),
            (&["models", &entry, "name"], Some(name.into())),
        ];
        edit(&self.home, &changes).map(|()| entry)
    }

    /// With no id, every one and llama.cpp too. Their entries go with them.
    pub async fn remove_local_model(&self, id: Option<&str>) -> Result<()> {
        match id {
            Some(id) => self.local.remove(id).await?,
            None => self.local.remove_all().await?,
        }
        for entry in self.local_entries(id)? {
            self.remove_model(&entry).await?;
        }
        Ok(())
    }

    /// Starts the model if Footnote runs it. The lease keeps it loaded.
    pub(crate) async fn local_model(&self, settings: &ModelSettings) -> Result<(Model, Lease)> {
        let lease = self.local.lease(&self.net(), &settings.name, settings.context_tokens).await?;
        let settings = ModelSettings {
            url: lease.url.to_string(),
            dialect: Some(footnote_models::dialects::LLAMA_SERVER.into()),
            context_tokens: Some(lease.context_tokens),
            ..settings.clone()
        };
        let mut model = Model::new(self.net(), &settings, Key::Present(lease.key.clone()))?;
        model.name = settings.shown_name().into();
        Ok((model, lease))
    }

    fn local_entries(&self, name: Option<&str>) -> Result<Vec<String>> {
        let local = self.settings()?.models.into_iter().filter(|(_, model)| model.protocol == WireProtocol::Local);
        Ok(local.filter(|(_, model)| name.is_none_or(|name| model.name == name)).map(|(entry, _)| entry).collect())
    }

    fn free_entry(&self, name: &str) -> Result<String> {
        let file = name.rsplit(['/', '\\']).next().unwrap_or_default().to_lowercase();
        let words =
            file.trim_end_matches(".gguf").split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let (stem, taken) = (["local"].into_iter().chain(words).collect::<Vec<_>>().join("-"), self.settings()?.models);
        let mut entries = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        Ok(entries.find(|entry| !taken.contains_key(entry)).unwrap_or_default())
    }
}
