//! `setup`: says what it will download, asks, and shows the progress.

use std::path::PathBuf;

use footnote_engine::{Engine, ModelSetup, Report};
use footnote_protocol::parts::{ModelChoice, Progress, Region, Stage};
use footnote_protocol::{Problem, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::args::{self, Part, SetupArgs};
use crate::console::{Console, Exit};

pub async fn setup(engine: &Engine, console: Console, arguments: SetupArgs) -> Result<Exit> {
    let SetupArgs { part, remove, yes, .. } = arguments;
    let installer = Installer { engine, console, is_confirmed: yes };
    let mut checker_problem = None;
    let detail = match (part, remove) {
        (Part::Checker, true) => engine.remove_checker().map(|()| String::new())?,
        (Part::Embedder, true) => engine.remove_embedder().await.map(|()| String::new())?,
        (Part::Searxng, true) => engine.remove_searxng().await.map(|()| String::new())?,
        (Part::Python, true) => engine.remove_python().await.map(|()| String::new())?,
        (Part::Model, true) => engine.remove_local_model(arguments.id.as_deref()).await.map(|()| String::new())?,
        (Part::Checker, false) => installer.checker().await.map(|()| String::new())?,
        (Part::Embedder, false) => installer.embedder().await.map(|()| String::new())?,
        (Part::Searxng, false) => installer.searxng(arguments.region, arguments.image.as_deref()).await?,
        (Part::Python, false) => installer.python().await?,
        (Part::Model, false) => {
            let installed = installer.model(arguments.id, arguments.file).await?;
            checker_problem = installed.checker_problem;
            installed.entry
        }
    };
    let name = json!(part);
    let message =
        format!("terminal-{}-{}", name.as_str().unwrap_or_default(), if remove { "removed" } else { "installed" });
    let mut result = json!({ "ok": true, "part": name, "installed": !remove });
    if let Some(problem) = checker_problem {
        let words = console.language.explain(&problem);
        console.aside(&console.say("terminal-checker-missing", json!({ "reason": words.message })));
        result["checker_error"] = json!(words);
    }
    Ok(console.result(&result, &console.say(&message, json!({ "detail": detail }))))
}

struct Installer<'a> {
    engine: &'a Engine,
    console: Console,
    is_confirmed: bool,
}

impl Installer<'_> {
    async fn checker(&self) -> Result<()> {
        let Progress { done, total } = self.engine.checker_progress();
        self.tell_of_old_checker();
        self.confirm(total - done, "mDeBERTa-v3-base-xnli").await?;
        with_progress(self.console, async |report| self.engine.setup_checker(report).await).await
    }

    async fn embedder(&self) -> Result<()> {
        let Progress { done, total } = self.engine.library_view().await?.embedder;
        self.confirm(total - done, "paraphrase-multilingual-MiniLM-L12-v2").await?;
        with_progress(self.console, async |report| self.engine.setup_embedder(report).await).await?;
        crate::library::index(self.engine, self.console).await
    }

    /// Returns its address.
    async fn searxng(&self, region: Option<args::Region>, image: Option<&str>) -> Result<String> {
        let region = match region {
            Some(args::Region::World) => Region::World,
            Some(args::Region::China) => Region::China,
            None => footnote_engine::usual_region(),
        };
        with_progress(self.console, async |report| self.engine.setup_searxng(region, image, report).await).await
    }

    /// Returns the engine that it runs in.
    async fn python(&self) -> Result<String> {
        let view = self.engine.python_view().await?;
        let bytes = if view.is_installed || view.engine.is_none() { 0 } else { view.download_bytes };
        self.confirm(bytes, "Python").await?;
        with_progress(self.console, async |report| self.engine.setup_python(report).await).await
    }

    async fn model(&self, id: Option<String>, file: Option<PathBuf>) -> Result<ModelSetup> {
        let local = self.engine.local_models();
        let listed = local.models.iter().find(|model| id.as_ref().map_or(model.is_recommended, |id| *id == model.id));
        let (choice, missing, name) = match (file, listed) {
            (Some(path), _) => (ModelChoice::File { path }, 0, "llama.cpp"),
            (None, Some(model)) => {
                let Progress { done, total } = model.progress;
                (ModelChoice::Listed { id: model.id.clone() }, total - done, &*model.label)
            }
            (None, None) => {
                let known: Vec<&str> = local.models.iter().map(|model| model.id.as_str()).collect();
                return Err(Problem::ModelUnknown { name: id.unwrap_or_default(), known: known.join(", ") });
            }
        };
        let (model_bytes, checker_bytes) = (missing + local.runtime_bytes, self.engine.checker_bytes_with(&choice));
        let what = match (model_bytes, checker_bytes) {
            (_, 0) => name.into(),
            (0, _) => self.console.say("checker-name", json!({})),
            _ => self.console.say("terminal-with-checker", json!({ "name": name })),
        };
        self.tell_of_old_checker();
        match self.confirm(model_bytes + checker_bytes, &what).await {
            Ok(()) => {
                with_progress(self.console, async |report| self.engine.setup_model_and_checker(&choice, report).await)
                    .await
            }
            // Only the checker was refused, and the model works without it.
            Err(refusal) if model_bytes == 0 => {
                let entry = with_progress(self.console, async |report| self.engine.setup_model(&choice, report).await);
                Ok(ModelSetup { entry: entry.await?, checker_problem: Some(refusal) })
            }
            Err(refusal) => Err(refusal),
        }
    }

    fn tell_of_old_checker(&self) {
        if self.engine.has_old_checker() {
            self.console.aside(&self.console.say("terminal-checker-old", json!({})));
        }
    }

    async fn confirm(&self, bytes: u64, what: &str) -> Result<()> {
        let megabytes = (bytes / 1_000_000).max(1);
        let path = self.engine.data_folder().display().to_string();
        let question =
            self.console.say("terminal-download", json!({ "what": what, "megabytes": megabytes, "path": path }));
        if bytes == 0 || self.is_confirmed || self.console.confirm(&question).await {
            Ok(())
        } else {
            Err(Problem::DownloadNotConfirmed { megabytes })
        }
    }
}

async fn with_progress<T>(console: Console, work: impl AsyncFnOnce(Report<'_>) -> Result<T>) -> Result<T> {
    let bar = progress_bar();
    let report = |stage: Stage, Progress { done, total }| {
        bar.set_message(console.say(&format!("stage-{}", json!(stage).as_str().unwrap_or_default()), json!({})));
        bar.set_length(total);
        bar.set_position(done);
    };
    unless_interrupted(&bar, work(&report)).await
}

pub fn progress_bar() -> ProgressBar {
    ProgressBar::new(0).with_style(ProgressStyle::with_template("{msg} {bar:40} {percent}%").expect("a valid template"))
}

pub async fn unless_interrupted<T>(bar: &ProgressBar, work: impl Future<Output = Result<T>>) -> Result<T> {
    let outcome = tokio::select! {
        outcome = work => outcome,
        _ = tokio::signal::ctrl_c() => Err(Problem::Stopped),
    };
    bar.finish_and_clear();
    outcome
}
