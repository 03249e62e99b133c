//! Which engine is chosen, what is remembered of it, and setting it up.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::sync::Mutex;

use footnote_net::Net;
use footnote_protocol::parts::{Progress, Stage};
use footnote_protocol::settings::{PythonEngine, PythonSettings};
use footnote_protocol::{Problem, PythonProblem};

use super::Desk;
use crate::support::*;

#[tokio::test]
async fn with_no_engine_nothing_runs_and_it_says_where_it_looked() {
    let off = Desk::bare(PythonEngine::Off);
    assert!(off.sandbox.runner(&off.settings).await.unwrap().is_none());
    assert_eq!(off.sandbox.view(&off.settings).await.problem, None);

    let desk = Desk::bare(PythonEngine::Docker);
    let detail = format!("Docker or Podman: unix://{}/no-engine: no such socket", desk.folder.path().display());
    let refusal = Problem::from(PythonProblem::NoSandbox { detail });
    assert_eq!(desk.sandbox.runner(&desk.settings).await.unwrap_err(), refusal);
    assert_eq!(desk.sandbox.install(&Net::default(), None, &desk.settings, &|_, _| {}).await, Err(refusal));
    assert_eq!(desk.sandbox.remove().await, Ok(()));
}

#[tokio::test]
#[ignore = "needs bubblewrap; scripts/test runs it"]
async fn the_systems_python_is_proven_once_and_a_forbidden_bubblewrap_is_refused() {
    let mut desk = Desk::bare(PythonEngine::Auto);
    let [program, calls, ban] = ["bwrap", "calls", "ban"].map(|name| desk.folder.path().join(name));
    let script = format!(
        "#!/bin/sh\necho >>{calls:?}\nif [ -e {ban:?} ]; then echo 'No permissions' >&2; exit 1; fi\nexec /usr/bin/bwrap \"$@\"\n"
    );
    // Written by another process: a handle of ours, copied by some test's fork, would make the file busy.
    let written =
        std::process::Command::new("sh").args(["-c", r#"printf %s "$1" >"$0""#]).arg(&program).arg(script).status();
    assert!(written.unwrap().success());
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    desk.sandbox = desk.sandbox.with_bubblewrap(Some(&program));
    let count = || fs::read(&calls).unwrap().len();

    let runner = desk.runner().await;
    assert_eq!((desk.runner().await.engine.as_str(), count()), ("bubblewrap", 1));
    assert_eq!(desk.output("import sys; sys.executable").await, "'/usr/bin/python3'\n");
    let view = desk.sandbox.view(&desk.settings).await;
    assert_eq!(
        (view.engine.as_deref(), view.is_installed, view.problem, count()),
        (Some("bubblewrap"), false, None, 3)
    );

    fs::write(&ban, "").unwrap();
    assert_eq!(runner.run("1", &desk.path("")).await.unwrap_err().code(), "python_sandbox_failed");
    let refusal = desk.sandbox.runner(&desk.settings).await.unwrap_err();
    assert!(
        matches!(&refusal, Problem::Python(PythonProblem::NoSandbox { detail }) if detail.contains("No permissions")),
        "{refusal}"
    );
    fs::remove_file(&ban).unwrap();
    assert_eq!(desk.sandbox.view(&desk.settings).await.problem, None);
    assert_eq!(desk.output("6 * 7").await, "42\n");
}

#[tokio::test]
#[ignore = "needs Podman, the test image, bubblewrap and conda-forge; scripts/test runs it"]
async fn auto_prefers_a_named_image_and_then_the_prepared_python() {
    let mut desk = Desk::with_podman().await;
    link_prepared_python(&desk.folder.path().join("data")).await;
    desk.settings.engine = PythonEngine::Auto;
    assert_eq!(desk.runner().await.engine, "Podman");
    desk.settings.image = None;
    assert_eq!(desk.output("import sys; sys.prefix").await, "'/opt/python'\n");
}

/// The base image has every package already, so the build asks no package source.
#[tokio::test]
#[ignore = "needs Podman and the test images; scripts/test runs it"]
async fn an_image_is_built_with_progress_and_removed() {
    let (mut desk, net, reports) = (Desk::with_podman().await, Net::default(), Mutex::new(Vec::new()));
    let named = desk.settings.clone();
    desk.settings = PythonSettings { image: None, ..desk.settings };
    let not_installed = Some(Problem::from(PythonProblem::NotInstalled { engine: "Podman".into() }));
    assert_eq!(desk.sandbox.runner(&desk.settings).await.err(), not_installed);

    // That image has no apt.
    let unfit = desk.sandbox.clone().with_base_image(Podman::IMAGE);
    let failed = unfit.install(&net, None, &desk.settings, &|_, _| {}).await.unwrap_err();
    assert!(
        matches!(&failed, Problem::Python(PythonProblem::ImageFailed { detail }) if detail.contains("STEP 2/4")),
        "{failed}"
    );

    let report = |stage, progress| reports.lock().unwrap().push((stage, progress));
    let fit = desk.sandbox.clone().with_base_image(Podman::PYTHON_IMAGE);
    assert_eq!(fit.install(&net, None, &desk.settings, &report).await.unwrap(), "Podman");
    let seen = std::mem::take(&mut *reports.lock().unwrap());
    assert!((0..=4).all(|done| seen.contains(&(Stage::Building, Progress { done, total: 4 }))), "{seen:?}");
    let view = desk.sandbox.view(&desk.settings).await;
    assert_eq!((view.engine.as_deref(), view.is_installed, view.libraries.len()), (Some("Podman"), true, 8));

    assert_eq!((desk.sandbox.remove().await, desk.sandbox.remove().await), (Ok(()), Ok(())));
    assert_eq!(desk.sandbox.runner(&desk.settings).await.err(), not_installed);
    assert!(!desk.podman.as_ref().unwrap().run(&["images"]).contains("footnote-python"));

    assert_eq!(desk.sandbox.install(&net, None, &named, &report).await.unwrap(), "Podman");
    assert_eq!((reports.lock().unwrap().len(), desk.containers()), (1, 0));
}
