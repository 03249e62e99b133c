//! Installing a local model, and the life of its real llama-server.
#![cfg(unix)]

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use axum::routing::get;
use footnote_net::{Net, parse_address};
use footnote_process::OwnExecutable;
use footnote_protocol::parts::{ModelChoice, Progress, Speed, Stage};
use footnote_protocol::{ModelProblem, Problem};
use footnote_setup::{Lease, ListedModel, LocalRuntime, Mirrors, Release, RuntimeOptions};
use futures_util::{FutureExt, StreamExt, stream};
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use crate::support::*;

const CONTEXT: Option<usize> = Some(512);
const SPEED: Speed = Speed { operations: 1e11, memory_bytes: 1e10 };

struct Local {
    runtime: LocalRuntime,
    net: Net,
    folder: TempDir,
}

impl Local {
    fn new(options: RuntimeOptions) -> Self {
        let program = std::env::var_os("FOOTNOTE_TEST_LLAMA_SERVER").unwrap_or_else(|| "llama-server".into());
        // Its threads spin while they wait for each other, which stalls it when other tests have the cores.
        let variables = vec![("LLAMA_ARG_THREADS".into(), "1".into())];
        Self::with_no_llama(RuntimeOptions { program: Some(program.into()), variables, ..options })
    }

    fn with_no_llama(options: RuntimeOptions) -> Self {
        let (folder, own) = (tempfile::tempdir().unwrap(), OwnExecutable(env!("CARGO_BIN_EXE_footnote").into()));
        let runtime = LocalRuntime::with_options(&folder.path().join("data"), own, options);
        Self { runtime, net: Net::default(), folder }
    }

    /// The tiny model, under a name by which this test's servers can be told from all others.
    fn tiny_model(&self, name: &str) -> String {
        let model = std::env::var_os("FOOTNOTE_TEST_MODEL").expect("scripts/test makes the model and names it");
        std::os::unix::fs::symlink(model, self.path(name)).unwrap();
        self.path(name).display().to_string()
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    async fn install_file(&self, path: &Path) -> Result<String, Problem> {
        self.runtime.install(&self.net, &Mirrors::default(), &ModelChoice::File { path: path.into() }, &|_, _| {}).await
    }

    async fn lease(&self, name: &str) -> Lease {
        self.runtime.lease(&self.net, name, CONTEXT).await.unwrap()
    }

    async fn refusal(&self, name: &str) -> Problem {
        self.runtime.lease(&self.net, name, CONTEXT).await.err().unwrap()
    }

    async fn get(&self, lease: &Lease, path: &str, key: &str) -> (u16, Value) {
        let request = self.net.download_client(&lease.url).unwrap().get(lease.url.join(path).unwrap());
        let response = request.bearer_auth(key).send().await.unwrap();
        (response.status().as_u16(), response.json().await.unwrap_or_default())
    }

    async fn properties(&self, lease: &Lease) -> Value {
        self.get(lease, "/props", lease.key.expose_secret()).await.1
    }
}

/// The id and command line of each server of this model.
fn servers_of(model: &str) -> Vec<(String, String)> {
    let all = Command::new("ps").args(["-A", "-ww", "-o", "pid=", "-o", "args="]).output().unwrap().stdout;
    let all = String::from_utf8_lossy(&all);
    let servers = all.lines().filter(|line| line.ends_with(model) && !line.contains("--footnote-child"));
    servers.filter_map(|line| line.trim().split_once(' ')).map(|(id, line)| (id.into(), line.into())).collect()
}

/// The one listed model is `small`, whose file holds "GGUF".
fn listing(bytes: u64, needs_build: Option<u32>) -> RuntimeOptions {
    let model = ListedModel {
        id: "small".into(),
        path: "maker/small/resolve/abc".into(),
        file: "small.gguf".into(),
        bytes,
        sha256: hex::encode(Sha256::digest("GGUF")),
        needs_build,
        ..ListedModel::default()
    };
    RuntimeOptions { models: vec![model], ..RuntimeOptions::default() }
}

fn mirror_at(address: &str) -> Mirrors {
    Mirrors { hub: parse_address(address).ok(), github: parse_address(&format!("{address}/https://github.com")).ok() }
}

/// A release whose `llama-server` is this script, packed as llama.cpp packs its own. Returns the archive too.
fn release_of(script: &str) -> (Release, Page) {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("program"), format!("#!/bin/sh\n{script}\n")).unwrap();
    let pack = "mkdir llama-b20000 && install program llama-b20000/llama-server && tar -cz llama-b20000";
    let archive = Command::new("sh").args(["-c", pack]).current_dir(&folder).output().unwrap().stdout;
    let (bytes, sha256) = (archive.len() as u64, hex::encode(Sha256::digest(&archive)));
    let release = Release { build: 20_000, file: "llama.tar.gz".into(), bytes, sha256, ..Release::default() };
    (release, Page::Raw(200, "application/gzip", archive))
}

const RELEASE: &str = "/hub/https://github.com/ggml-org/llama.cpp/releases/download/b20000/llama.tar.gz";

/// A mirror with the model `small` and conda-forge's llama.cpp.
async fn hub() -> (Site, Mirrors) {
    let site = Site::start().await;
    site.put("/hub/maker/small/resolve/abc/small.gguf", Page::Raw(200, "application/octet-stream", "GGUF".into()));
    put_channel(&site, "/hub", &[("20000", "cpu_0")]);
    let mirrors = mirror_at(&site.url("/hub"));
    (site, mirrors)
}

fn small() -> ModelChoice {
    ModelChoice::Listed { id: "small".into() }
}

#[tokio::test]
async fn a_listed_model_is_downloaded_from_the_mirror_cancelled_resumed_and_removed() {
    let (local, reports) = (Local::new(listing(4, None)), Mutex::new(Vec::new()));
    let file = async |headers: HeaderMap| match headers["range"].to_str().unwrap() {
        "bytes=2-" => (StatusCode::PARTIAL_CONTENT, [("content-range", "bytes 2-3/4")], "UF").into_response(),
        _ => Body::from_stream(stream::iter([Ok::<_, Problem>("GG")]).chain(stream::pending())).into_response(),
    };
    let origin = serve(Router::new().route("/hub/maker/small/resolve/abc/small.gguf", get(file))).await;
    let (mirror, choice) = (mirror_at(&format!("{origin}/hub")), small());
    let report = |stage, Progress { done, .. }| reports.lock().unwrap().push((stage, done));
    let install = || local.runtime.install(&local.net, &mirror, &choice, &report).boxed();
    let downloaded = || local.runtime.view(SPEED).models[0].progress.done;

    tokio::select! {
        outcome = install() => panic!("{outcome:?}"),
        () = eventually("half is written", || downloaded() == 2) => {}
    }
    assert_eq!(local.refusal("small").await, Problem::from(ModelProblem::NotInstalled { name: "small".into() }));
    reports.lock().unwrap().clear();
    assert_eq!((install().await, downloaded()), (Ok("small".into()), 4));
    let reports = reports.lock().unwrap().clone();
    assert_eq!([reports[0], reports[reports.len() - 1]], [(Stage::Downloading, 2), (Stage::Downloading, 4)]);

    assert_eq!((local.runtime.remove("small").await, downloaded()), (Ok(()), 0));
    assert_eq!(local.runtime.remove("..").await.unwrap_err().code(), "model_unknown");
    assert_eq!(local.runtime.remove_all().await, Ok(()));
    assert_eq!(std::fs::read_dir(local.path("data")).unwrap().count(), 0);
}

#[tokio::test]
#[ignore = "needs bzip2; scripts/test runs it"]
async fn llama_cpp_comes_from_the_mirrors_channel_in_a_build_that_suits_the_model() {
    // A model that names its build is never left to a llama-server that this computer may have.
    let (local, site) = (Local::with_no_llama(listing(4, Some(20_000))), Site::start().await);
    let (mirror, choice) = (mirror_at(&site.url("/hub")), small());
    let reports = Mutex::new(Vec::new());
    let report = |stage, progress| reports.lock().unwrap().extend((stage == Stage::Installing).then_some(progress));
    let install = || local.runtime.install(&local.net, &mirror, &choice, &report);
    site.put("/hub/maker/small/resolve/abc/small.gguf", Page::Raw(200, "application/octet-stream", "GGUF".into()));

    put_channel(&site, "/hub", &[("19999", "cpu_0")]);
    assert_eq!((install().await.unwrap_err().code(), site.visits("/hub/maker").len()), ("packages_failed", 0));

    let with_cuda = [("20000", "cpu_0"), ("20001", "cuda_0")];
    let builds = if cfg!(target_os = "macos") { &with_cuda[..1] } else { &with_cuda };
    let package = put_channel(&site, "/hub", builds).remove(0);
    site.put(&package, Page::NeverAnswers);
    tokio::select! {
        outcome = install() => panic!("{outcome:?}"),
        () = eventually("the package is asked for", || !site.visits(&package).is_empty()) => {}
    }
    put_channel(&site, "/hub", builds);
    assert_eq!((install().await, local.runtime.view(SPEED).runtime_bytes), (Ok("small".into()), 0));
    let last = *reports.lock().unwrap().last().unwrap();
    assert!(last.total > 0 && last.done == last.total, "{last:?}");
    let detail = "llama-server ended\n20000 cpu_0".into();
    assert_eq!(local.refusal("small").await, Problem::from(ModelProblem::ServerFailed { detail }));

    assert_eq!(local.runtime.remove_all().await, Ok(()));
    assert_eq!(std::fs::read_dir(local.path("data")).unwrap().count(), 0);
}

#[tokio::test]
#[ignore = "needs bzip2, llama-server and the tiny model; scripts/test runs it"]
async fn the_release_replaces_the_packaged_build_and_runs_on_the_cpu_if_the_graphics_card_fails() {
    let real = std::env::var("FOOTNOTE_TEST_LLAMA_SERVER").unwrap();
    let (release, archive) = release_of(&format!("[ \"$LLAMA_ARG_DEVICE\" = none ] && exec '{real}' \"$@\""));
    let (bytes, variables) = (release.bytes, vec![("LLAMA_ARG_THREADS".into(), "1".into())]);
    let local = Local::with_no_llama(RuntimeOptions { release: Some(release), variables, ..listing(4, Some(20_000)) });
    let (site, mirrors) = hub().await;
    local.runtime.install(&local.net, &mirrors, &small(), &|_, _| {}).await.unwrap();
    assert_eq!(
        local.runtime.view(SPEED).update_bytes,
        bytes,
        "conda-forge's stands in while the release cannot be had"
    );
    assert_eq!(local.runtime.update(&local.net, &mirrors, &|_, _| {}).await.unwrap_err().code(), "http_status");

    site.put(RELEASE, archive);
    local.runtime.update(&local.net, &mirrors, &|_, _| {}).await.unwrap();
    assert!(local.runtime.view(SPEED).update_bytes == 0 && !local.path("data/llama.cpp").exists());
    let lease = local.lease(&local.tiny_model("model.gguf")).await;
    assert_eq!(local.properties(&lease).await["total_slots"], 1);
    assert_eq!(local.runtime.remove_all().await, Ok(()));
    assert_eq!(std::fs::read_dir(local.path("data")).unwrap().count(), 0);
}

#[tokio::test]
#[ignore = "needs bzip2; scripts/test runs it"]
async fn the_packaged_build_is_installed_only_if_the_release_does_not_start() {
    for (script, is_packaged) in [("exit 0", false), ("exit 127", true)] {
        let (release, archive) = release_of(script);
        let local = Local::with_no_llama(RuntimeOptions { release: Some(release), ..listing(4, Some(20_000)) });
        let (site, mirrors) = hub().await;
        site.put(RELEASE, archive);
        local.runtime.install(&local.net, &mirrors, &small(), &|_, _| {}).await.unwrap();
        let view = local.runtime.view(SPEED);
        assert_eq!(
            (view.runtime_bytes, view.update_bytes, !site.visits("conda-forge").is_empty()),
            (0, 0, is_packaged)
        );
    }
}

#[tokio::test]
async fn nothing_is_downloaded_without_the_space_for_it() {
    let (local, site) = (Local::new(listing(1 << 60, None)), Site::start().await);
    let mirror = mirror_at(&site.origin);
    let refused = local.runtime.install(&local.net, &mirror, &small(), &|_, _| {}).await;
    assert_eq!((refused.unwrap_err().code(), site.visits("").len()), ("no_space", 0));
    let view = local.runtime.view(SPEED);
    assert!(view.free_bytes > 0 && view.memory_bytes > 0 && view.models[0].is_recommended, "{view:?}");
}

#[tokio::test]
async fn a_file_that_is_no_model_is_refused() {
    let local = Local::new(RuntimeOptions::default());
    std::fs::write(local.path("page.gguf"), "<html>").unwrap();
    for (name, code) in [("page.gguf", "model_file_invalid"), ("", "model_file_invalid"), ("gone", "file_missing")] {
        assert_eq!(local.install_file(&local.path(name)).await.unwrap_err().code(), code, "{name}");
        assert_eq!(local.refusal(local.path(name).to_str().unwrap()).await.code(), code, "{name}");
    }
    assert_eq!(local.refusal("unlisted").await.code(), "model_not_installed");
}

#[tokio::test]
#[ignore = "needs llama-server; scripts/test runs it"]
async fn a_damaged_model_fails_with_the_end_of_the_servers_log() {
    let local = Local::new(RuntimeOptions::default());
    std::fs::write(local.path("cut.gguf"), "GGUF\x03\0\0\0").unwrap();
    let name = local.install_file(&local.path("cut.gguf")).await.unwrap();
    let problem = local.refusal(&name).await;
    assert!(
        matches!(&problem, Problem::Model(ModelProblem::ServerFailed { detail }) if detail.contains("cut.gguf")),
        "{problem}"
    );
    assert!(!local.runtime.is_running(&name));
}

#[tokio::test]
#[ignore = "needs llama-server and the tiny model; scripts/test runs it"]
async fn the_server_starts_once_on_demand_needs_its_key_and_ends_with_the_runtime() {
    let local = Local::new(RuntimeOptions::default());
    let name = local.install_file(local.tiny_model("a model.gguf").as_ref()).await.unwrap();
    assert!(!local.runtime.is_running(&name));
    let lease = || local.runtime.lease(&local.net, &name, None).map(Result::unwrap).boxed();
    let (first, second) = tokio::join!(lease(), lease());
    assert_eq!((&first.url, first.url.path(), servers_of(&name).len()), (&second.url, "/v1", 1));

    let properties = local.properties(&first).await;
    let (context, slots) = (&properties["default_generation_settings"]["n_ctx"], &properties["total_slots"]);
    assert_eq!((context, first.context_tokens, slots), (&json!(8192), 8192, &json!(1)), "as it was trained");
    assert_eq!(local.get(&first, "/props", "another key").await.0, 401);
    assert_eq!(local.get(&first, "/", first.key.expose_secret()).await.0, 404, "no web UI");
    let command_line = &servers_of(&name)[0].1;
    assert!(command_line.contains("--host 127.0.0.1") && !command_line.contains(first.key.expose_secret()));

    drop((first, second, local.runtime));
    eventually("the server is gone", || servers_of(&name).is_empty()).await;
}

#[tokio::test]
#[ignore = "needs llama-server and the tiny model; scripts/test runs it"]
async fn a_killed_server_is_started_again_and_removal_ends_it() {
    let local = Local::new(RuntimeOptions::default());
    let name = local.tiny_model("model.gguf");
    let old = local.lease(&name).await;
    assert!(Command::new("kill").args(["-9", &servers_of(&name)[0].0]).status().unwrap().success());
    eventually("the server is gone", || servers_of(&name).is_empty()).await;

    let new = local.lease(&name).await;
    assert_ne!(new.key.expose_secret(), old.key.expose_secret());
    assert_eq!(local.properties(&new).await["default_generation_settings"]["n_ctx"], json!(CONTEXT));

    local.runtime.remove(&name).await.unwrap();
    assert!(servers_of(&name).is_empty() && Path::new(&name).exists());
}

#[tokio::test]
#[ignore = "needs llama-server and the tiny model; scripts/test runs it"]
async fn it_is_unloaded_when_idle_but_never_under_a_lease() {
    let local = Local::new(RuntimeOptions { idle_time: Duration::ZERO, ..RuntimeOptions::default() });
    let name = local.tiny_model("model.gguf");
    let lease = local.lease(&name).await;
    drop(local.lease(&name).await);
    assert_eq!(local.properties(&lease).await["total_slots"], 1);
    drop(lease);
    eventually("it is unloaded", || !local.runtime.is_running(&name) && servers_of(&name).is_empty()).await;
}

#[tokio::test]
#[ignore = "needs llama-server and the tiny model; scripts/test runs it"]
async fn another_model_waits_for_the_leases_and_then_takes_over() {
    let local = Local::new(RuntimeOptions::default());
    let (first, second) = (local.tiny_model("first.gguf"), local.tiny_model("second.gguf"));
    let held = local.lease(&first).await;
    let mut waiting = local.lease(&second).boxed();
    assert!((&mut waiting).now_or_never().is_none());
    assert_eq!(local.lease(&first).await.url, held.url);
    assert!(local.runtime.is_running(&first) && servers_of(&second).is_empty());

    drop(held);
    assert_eq!(local.properties(&waiting.await).await["model_path"], second);
    assert!(local.runtime.is_running(&second) && servers_of(&first).is_empty());
}
