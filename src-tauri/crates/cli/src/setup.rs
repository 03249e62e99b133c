//! `setup`: says what it will download, asks, and shows the progress.

use footnote_engine::{Engine, Report};
use footnote_protocol::parts::{ModelChoice, Progress, Region, Stage};
use footnote_protocol::{Problem, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::args::{self, Part, SetupArgs};
use crate::console::{Console, Exit};

const CHECKER_NAME: &str = "mDeBERTa-v3-base-xnli";

pub async fn setup(engine: &Engine, console: Console, arguments: SetupArgs) -> Result<Exit> {
    let SetupArgs { part, remove, .. } = arguments;
    let detail = match (part, remove) {
        (Part::Checker, true) => engine.remove_checker().map(|()| String::new())?,
        (Part::Embedder, true) => engine.remove_embedder().await.map(|()| String::new())?,
        (Part::Searxng, true) => engine.remove_searxng().await.map(|()| String::new())?,
        (Part::Python, true) => engine.remove_python().await.map(|()| String::new())?,
        (Part::Model, true) => engine.remove_local_model(arguments.id.as_deref()).await.map(|()| String::new())?,
        (_, false) => install(engine, console, arguments).await?,
    };
    let name = json!(part);
    let message =
        format!("terminal-{}-{}", name.as_str().unwrap_or_default(), if remove { "removed" } else { "installed" });
    Ok(console.result(
        &json!({ "ok": true, "part": name, "installed": !remove }),
        &console.say(&message, json!({ "detail": detail })),
    ))
}

/// Returns the model's entry, SearXNG's address or Python's engine.
async fn install(engine: &Engine, console: Console, arguments: SetupArgs) -> Result<String> {
    let SetupArgs { part, yes, id, file, region, image, .. } = arguments;
    let confirm = async |bytes: u64, what: &str| {
        let megabytes = (bytes / 1_000_000).max(1);
        let path = engine.data_folder().display().to_string();
        let question = console.say("terminal-download", json!({ "what": what, "megabytes": megabytes, "path": path }));
        if bytes == 0 || yes || console.confirm(&question).await {
            Ok(())
        } else {
            Err(Problem::DownloadNotConfirmed { megabytes })
        }
    };
    match part {
        Part::Checker => {
            let Progress { done, total } = engine.checker_progress();
            confirm(total - done, CHECKER_NAME).await?;
            with_progress(console, async |report| engine.setup_checker(report).await.map(|()| String::new())).await
        }
        Part::Embedder => {
            let view = engine.library_view().await?;
            confirm(view.embedder.total - view.embedder.done, "paraphrase-multilingual-MiniLM-L12-v2").await?;
            with_progress(console, async |report| engine.setup_embedder(report).await.map(|()| String::new())).await?;
            crate::library::index(engine, console).await.map(|()| String::new())
        }
        Part::Python => {
            let view = engine.python_view().await?;
            confirm(if view.is_installed || view.engine.is_none() { 0 } else { view.download_bytes }, "Python").await?;
            with_progress(console, async |report| engine.setup_python(report).await).await
        }
        Part::Searxng => {
            let region = match region {
                Some(args::Region::World) => Region::World,
                Some(args::Region::China) => Region::China,
                None => footnote_engine::usual_region(),
            };
            with_progress(console, async |report| engine.setup_searxng(region, image.as_deref(), report).await).await
        }
        Part::Model => {
            let local = engine.local_models();
            let listed =
                local.models.iter().find(|model| id.as_ref().map_or(model.is_recommended, |id| *id == model.id));
            let (choice, missing, what) = match (file, listed) {
                (Some(path), _) => (ModelChoice::File { path }, 0, "llama.cpp"),
                (None, Some(model)) => (
                    ModelChoice::Listed { id: model.id.clone() },
                    model.progress.total - model.progress.done,
                    &*model.label,
                ),
                (None, None) => {
                    let known: Vec<&str> = local.models.iter().map(|model| model.id.as_str()).collect();
                    return Err(Problem::ModelUnknown { name: id.unwrap_or_default(), known: known.join(", ") });
                }
            };
            confirm(missing + local.runtime_bytes, what).await?;
            with_progress(console, async |report| engine.setup_model(&choice, report).await).await
        }
    }
}

async fn with_progress(console: Console, work: impl AsyncFnOnce(Report<'_>) -> Result<String>) -> Result<String> {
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
