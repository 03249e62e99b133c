//! `setup`: says what it will download, asks, and shows the progress.

use footnote_engine::{Engine, Installed, Offer, Report};
use footnote_protocol::parts::{ModelChoice, Progress, Region, SetupOptions, Stage};
use footnote_protocol::{Problem, Result, SetupProblem};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::args::{self, SetupArgs};
use crate::console::{Console, Exit};

pub async fn setup(engine: &Engine, console: Console, arguments: SetupArgs) -> Result<Exit> {
    let SetupArgs { part, yes, remove, update, id, file, region, image } = arguments;
    let options = SetupOptions {
        model: file.map(|path| ModelChoice::File { path }).or(id.map(|id| ModelChoice::Listed { id })),
        region: region.map(|region| match region {
            args::Region::World => Region::World,
            args::Region::China => Region::China,
        }),
        image,
        update: Some(update),
        skips_extras: false,
    };
    let mut result = json!({ "ok": true, "part": part, "installed": !remove });
    if remove {
        engine.parts.remove(&part, &options).await?;
        return Ok(console.result(&result, &console.say(&format!("part-{part}-removed"), json!({}))));
    }
    let installed = install(engine, console, &part, options, yes).await?;
    if installed.needs_indexing {
        crate::library::index(engine, console).await?;
    }
    if let Some(problem) = installed.checker_problem {
        let words = console.language.explain(&problem);
        console.aside(&console.say("terminal-checker-missing", json!({ "reason": words.message })));
        result["checker_error"] = json!(words);
    }
    let said = if update { "terminal-updated".into() } else { format!("part-{part}-installed") };
    Ok(console.result(&result, &console.say(&said, json!({ "detail": installed.detail }))))
}

async fn install(
    engine: &Engine,
    console: Console,
    part: &str,
    options: SetupOptions,
    is_confirmed: bool,
) -> Result<Installed> {
    let Offer { bytes, what, notice, is_only_extras } = engine.parts.offer(part, &options).await?;
    if let Some(notice) = notice {
        console.aside(&notice);
    }
    let megabytes = (bytes / 1_000_000).max(1);
    let path = engine.data_folder().display().to_string();
    let question = console.say("terminal-download", json!({ "what": what, "megabytes": megabytes, "path": path }));
    let is_agreed = bytes == 0 || is_confirmed || console.confirm(&question).await;
    let refusal = Problem::from(SetupProblem::DownloadNotConfirmed { megabytes });
    if !is_agreed && !is_only_extras {
        return Err(refusal);
    }
    let options = SetupOptions { skips_extras: !is_agreed, ..options };
    let installed = with_progress(console, async |report| engine.parts.install(part, &options, report).await).await?;
    Ok(if is_agreed { installed } else { Installed { checker_problem: Some(refusal), ..installed } })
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
