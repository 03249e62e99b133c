//! A model on this computer: llama.cpp, a GGUF file, and a server that runs only while it is wanted.
//!
//! A model's name is the id of a listed one, or the absolute path of a file of the user's own.

mod gguf;
mod leases;
mod listed;
mod llama;
mod release;
mod server;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use footnote_net::{Net, parse_address};
use footnote_process::OwnExecutable;
use footnote_protocol::parts::{LocalModel, LocalModels, ModelChoice, Progress, Speed};
use footnote_protocol::{FileProblem, ModelProblem, Problem, Result};

pub use self::leases::Lease;
use self::leases::Lender;
pub use self::listed::{ListedModel, tokens_a_second};
use self::llama::Llama;
pub use self::llama::Mirrors;
pub use self::release::Release;
use self::server::Launch;
use crate::conda::Environment;
use crate::disk::{blocking, free_bytes, need_space, remove_folder};
use crate::{HUB, Report};

/// For a file of the user's own. In most models a longer context takes gigabytes.
const USUAL_CONTEXT_TOKENS: usize = 16_384;

/// Cheap to clone. A process has one, since it owns the server.
#[derive(Clone)]
pub struct LocalRuntime(Arc<Shared>);

struct Shared {
    models_folder: PathBuf,
    models: Vec<ListedModel>,
    variables: Vec<(String, String)>,
    llama: Llama,
    lender: Lender,
}

pub struct RuntimeOptions {
    pub models: Vec<ListedModel>,
    pub release: Option<Release>,
    /// The llama-server to run, in place of finding or installing one.
    pub program: Option<PathBuf>,
    /// For the server, beside those that it inherits.
    pub variables: Vec<(String, String)>,
    /// How long a model stays loaded with no lease.
    pub idle_time: Duration,
}

impl Default for RuntimeOptions {
    fn default() -> Self {
        let idle_time = Duration::from_secs(10 * 60);
        Self {
            models: listed::listed_models(),
            release: release::for_this_system(),
            program: None,
            variables: Vec::new(),
            idle_time,
        }
    }
}

impl LocalRuntime {
    pub fn new(data_folder: &Path, own: OwnExecutable) -> Self {
        Self::with_options(data_folder, own, RuntimeOptions::default())
    }

    pub fn with_options(data_folder: &Path, own: OwnExecutable, options: RuntimeOptions) -> Self {
        // conda writes its prefix's path into the files that it installs.
        let data_folder = std::path::absolute(data_folder).unwrap_or_else(|_| data_folder.into());
        let environment = Environment { folder: data_folder.join("llama.cpp") };
        Self(Arc::new(Shared {
            models_folder: data_folder.join("local-models"),
            models: options.models,
            variables: options.variables,
            llama: Llama {
                release: options.release,
                release_folder: data_folder.join("llama.cpp-release"),
                environment,
                chosen: options.program,
            },
            lender: Lender::new(own, options.idle_time),
        }))
    }

    pub fn view(&self, speed: Speed) -> LocalModels {
        let memory_bytes = sysinfo::System::new().map_or(0, |mut system| {
            system.refresh_memory();
            system.total_memory()
        });
        let recommended = listed::recommended(&self.0.models, memory_bytes, speed);
        let view = |model: &ListedModel| LocalModel {
            id: model.id.clone(),
            label: model.label.clone(),
            progress: model.progress(&self.folder_of(model)),
            memory_bytes: model.memory_bytes,
            answer_seconds: model.answer_seconds(speed),
            is_recommended: recommended.is_some_and(|recommended| recommended.id == model.id),
        };
        LocalModels {
            memory_bytes,
            free_bytes: free_bytes(&self.0.models_folder).unwrap_or_default(),
            runtime_bytes: self.0.llama.download_bytes(),
            update_bytes: self.update_bytes(),
            models: self.0.models.iter().map(view).collect(),
        }
    }

    /// Returns the model's name. Calling it again after a cancel or a failure goes on from there.
    pub async fn install(
        &self,
        net: &Net,
        mirrors: &Mirrors,
        choice: &ModelChoice,
        report: Report<'_>,
    ) -> Result<String> {
        let (name, listed) = match choice {
            ModelChoice::Listed { id } => (id.clone(), Some(self.listed_or_unknown(id)?)),
            ModelChoice::File { path } => (name_of_file(path)?, None),
        };
        let needs_build = listed.and_then(|model| model.needs_build);
        let needs_llama = self.0.llama.program(needs_build).is_none();
        let Progress { done, total } = listed.map(|model| model.progress(&self.folder_of(model))).unwrap_or_default();
        need_space(&self.0.models_folder, total - done)?;
        // First, so that nobody waits for gigabytes that then cannot be run.
        if needs_llama {
            self.0.llama.install(net, mirrors, needs_build, report).await?;
        }
        if let Some(model) = listed {
            let hub = mirrors.hub.clone().map_or_else(|| parse_address(HUB), Ok)?;
            model.download(net, &hub, &self.folder_of(model), report).await?;
        }
        Ok(name)
    }

    pub fn update_bytes(&self) -> u64 {
        self.0.llama.update_bytes()
    }

    /// Replaces conda-forge's llama.cpp with the faster one, if that is the one in use.
    pub async fn update(&self, net: &Net, mirrors: &Mirrors, report: Report<'_>) -> Result<()> {
        if self.update_bytes() > 0 {
            self.0.llama.update(net, mirrors, report).await?;
            self.0.lender.unload_if_idle().await;
            // On Windows this fails while the old one runs. It then goes when the local model is removed.
            let _ = self.0.llama.environment.remove().await;
        }
        Ok(())
    }

    /// A file of the user's own is only unloaded.
    pub async fn remove(&self, name: &str) -> Result<()> {
        if self.is_running(name) {
            self.0.lender.unload().await;
        }
        if Path::new(name).is_absolute() {
            return Ok(());
        }
        let model = self.listed_or_unknown(name)?.clone();
        let folder = self.folder_of(&model);
        blocking(move || model.remove(&folder)).await
    }

    /// Every downloaded model, and llama.cpp if Footnote installed it.
    pub async fn remove_all(&self) -> Result<()> {
        self.0.lender.unload().await;
        for model in &self.0.models {
            self.remove(&model.id).await?;
        }
        // It may still hold models that an earlier release listed.
        let folder = self.0.models_folder.clone();
        blocking(move || remove_folder(&folder)).await?;
        self.0.llama.remove().await
    }

    /// Also while it is loading.
    pub fn is_running(&self, name: &str) -> bool {
        self.0.lender.running_model().is_some_and(|running| running == name)
    }

    /// Starts the server if need be. Another model, or a longer context, waits until the present leases are dropped,
    /// so drop yours before you ask for one.
    pub async fn lease(&self, net: &Net, name: &str, context_tokens: Option<usize>) -> Result<Lease> {
        let not_installed = || Problem::from(ModelProblem::NotInstalled { name: name.into() });
        let listed = self.listed(name);
        let file = match listed {
            Some(model) => Some(self.folder_of(model).join(&model.file)).filter(|file| file.exists()),
            None => Some(PathBuf::from(name)).filter(|file| file.is_absolute()),
        };
        let file = file.ok_or_else(not_installed)?;
        let trained = gguf::trained_context(&file)?.unwrap_or(usize::MAX);
        let usual = listed.map_or(USUAL_CONTEXT_TOKENS, |model| model.context_tokens).min(trained);
        let launch = Launch {
            name: name.into(),
            file,
            context_tokens: context_tokens.filter(|&tokens| tokens > 0).unwrap_or(usual),
            program: self.0.llama.program(listed.and_then(|model| model.needs_build)).ok_or_else(not_installed)?,
            variables: self.0.variables.clone(),
        };
        self.0.lender.lease(net, &launch).await
    }

    fn listed(&self, id: &str) -> Option<&ListedModel> {
        self.0.models.iter().find(|model| model.id == id)
    }

    fn listed_or_unknown(&self, id: &str) -> Result<&ListedModel> {
        self.listed(id).ok_or_else(|| {
            let known: Vec<&str> = self.0.models.iter().map(|model| model.id.as_str()).collect();
            Problem::from(ModelProblem::Unknown { name: id.into(), known: known.join(", ") })
        })
    }

    fn folder_of(&self, model: &ListedModel) -> PathBuf {
        self.0.models_folder.join(&model.id)
    }
}

/// Links are not followed: a model cache's links lead to files that are renamed at each update.
fn name_of_file(path: &Path) -> Result<String> {
    gguf::trained_context(path)?;
    let name = std::path::absolute(path).ok().and_then(|path| path.into_os_string().into_string().ok());
    name.ok_or_else(|| {
        FileProblem::Unreadable { path: path.display().to_string(), detail: "its name is not valid Unicode".into() }
            .into()
    })
}
