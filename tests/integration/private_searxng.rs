//! The private SearXNG's life, on a real Podman.

use std::net::TcpListener;
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Router;
use axum::body::Body;
use axum::extract::Path;
use axum::routing::get;
use footnote_net::{Net, parse_address};
use footnote_protocol::parts::{ContainerState, Progress, Region, Stage};
use footnote_protocol::{SearchProblem, SetupProblem};
use footnote_setup::PrivateSearxng;
use futures_util::stream;
use serde_json::{Value, json};

use crate::support::*;

fn searxng(podman: &Podman, data_folder: &str) -> PrivateSearxng {
    PrivateSearxng::new(&podman.path(data_folder)).with_engine_at(&podman.docker_host)
}

async fn get_json(address: String) -> Value {
    let url = parse_address(&address).unwrap();
    let response = Net::default().download_client(&url).unwrap().get(url).send().await.unwrap();
    response.error_for_status().unwrap().json().await.unwrap()
}

#[tokio::test]
#[ignore = "needs Podman and the test image; scripts/test runs it"]
async fn it_is_installed_stopped_started_replaced_and_removed() {
    let (podman, net, stages) = (Podman::start().await, Net::default().via("none"), Mutex::new(Vec::new()));
    let ours = searxng(&podman, "data");
    let view = ours.view().await;
    assert_eq!((view.engine.as_deref(), view.state), (Some("Podman"), ContainerState::Absent));
    assert_eq!(ours.start(&net).await, Err(SearchProblem::ContainerMissing.into()));

    let report = |stage, _| stages.lock().unwrap().push(stage);
    let url = ours.install(&net, Some(Podman::IMAGE), Region::World, &report).await.unwrap();
    assert_eq!(*stages.lock().unwrap(), [Stage::Starting]);
    assert_eq!(
        get_json(format!("{url}search?q=ferry&format=json")).await["results"][0]["url"],
        podman.site.url("/ferry")
    );
    let world = get_json(format!("{url}given-settings")).await;
    assert_eq!((&world["server"]["limiter"], &world["use_default_settings"]), (&json!(false), &json!(true)));
    let published = &podman.containers()[0]["Ports"];
    assert_eq!((&published[0]["host_ip"], &published[1]), (&json!("127.0.0.1"), &Value::Null));

    assert_eq!(searxng(&podman, "data").start(&net).await, Ok(url));
    assert!(ours.is_running().await && !searxng(&podman, "other data").is_running().await);
    assert_eq!((ours.stop().await, ours.stop().await), (Ok(()), Ok(())));
    assert_eq!(ours.view().await.state, ContainerState::Stopped);

    let as_another_process = searxng(&podman, "data");
    let (first, second) = tokio::join!(ours.start(&net), as_another_process.start(&net));
    assert_eq!(first, second);
    assert_eq!(get_json(format!("{}given-settings", first.unwrap())).await, world);

    let url = ours.install(&net, Some(Podman::IMAGE), Region::China, &|_, _| {}).await.unwrap();
    let china = get_json(format!("{url}given-settings")).await;
    assert_eq!(china["engines"][0], json!({"name": "baidu", "disabled": false}));
    assert_ne!(china["server"]["secret_key"], world["server"]["secret_key"]);
    assert_eq!((podman.containers().len(), podman.run(&["volume", "ls", "--quiet"]).lines().count()), (1, 2));

    assert_eq!((ours.remove().await, ours.remove().await), (Ok(()), Ok(())));
    assert_eq!((podman.containers().len(), podman.run(&["volume", "ls", "--quiet"])), (0, String::new()));
}

#[tokio::test]
#[ignore = "needs Podman and the test image; scripts/test runs it"]
async fn it_moves_when_its_port_was_taken_while_it_was_stopped() {
    let (podman, net) = (Podman::start().await, Net::default().via("none"));
    let ours = searxng(&podman, "data");
    let old = ours.install(&net, Some(Podman::IMAGE), Region::China, &|_, _| {}).await.unwrap();
    ours.stop().await.unwrap();
    let mut taken = None;
    eventually("the port is free", || {
        taken = TcpListener::bind(("127.0.0.1", old.port().unwrap())).ok();
        taken.is_some()
    })
    .await;

    let new = ours.start(&net).await.unwrap();
    assert_ne!(new, old);
    assert_eq!(get_json(format!("{new}given-settings")).await["engines"][0]["name"], "baidu");
}

#[tokio::test]
#[ignore = "needs Podman and the test image; scripts/test runs it"]
async fn a_failed_start_shows_the_end_of_the_log_and_leaves_nothing() {
    let podman = Podman::start().await;
    podman.run(&["create", "--name", "base", Podman::IMAGE]);
    podman.run(&["commit", "--change", r#"CMD ["/bin/cat", "/no-such-settings"]"#, "base", "localhost/broken"]);
    podman.run(&["rm", "--volumes", "base"]);

    let ours = searxng(&podman, "data");
    let failed = ours.install(&Net::default(), Some("localhost/broken"), Region::World, &|_, _| {}).await;
    let detail = "it ended with status 1\n/bin/cat: /no-such-settings: No such file or directory".into();
    assert_eq!((failed, podman.containers().len()), (Err(SearchProblem::ContainerSilent { detail }.into()), 0));
}

#[tokio::test]
#[ignore = "needs Podman; scripts/test runs it"]
async fn a_missing_image_is_pulled_once_with_progress() {
    let (podman, net, reports) = (Podman::start().await, Net::default().via("none"), Arc::new(Mutex::new(Vec::new())));
    let (ours, registry) = (searxng(&podman, "data"), serve_registry(&podman, reports.clone()).await);
    let report = |stage, progress| reports.lock().unwrap().extend((stage == Stage::Pulling).then_some(progress));
    let install = async |name: &str| {
        let image = format!("{}/{name}", registry.trim_start_matches("http://"));
        ours.install(&net, Some(&image), Region::World, &report).await.unwrap_err().code()
    };

    assert_eq!(install("unknown").await, "image_pull_failed");
    // The image has no program in it.
    assert_eq!(install("noise").await, "container_failed");
    let seen = std::mem::take(&mut *reports.lock().unwrap());
    assert!(seen.iter().any(is_midway), "{seen:?}");
    assert!(seen.last().is_some_and(|last| last.total > 0 && last.done == last.total), "{seen:?}");
    assert_eq!((install("noise").await, reports.lock().unwrap().len()), ("container_failed", 0));
    let noise = format!("{}/noise", registry.trim_start_matches("http://"));
    assert_eq!((ours.pull(Some(&noise), &report).await, reports.lock().unwrap().is_empty()), (Ok(()), false));
}

#[tokio::test]
#[ignore = "needs Podman and the test image; scripts/test runs it"]
async fn it_is_given_the_proxy_as_that_is_at_each_start() {
    let (podman, net) = (Podman::start().await, Net::default());
    let ours = searxng(&podman, "data");
    ours.install(&net.via("none"), Some(Podman::IMAGE), Region::China, &|_, _| {}).await.unwrap();
    ours.stop().await.unwrap();
    // Podman takes a moment to clean up after it.
    eventually("it has exited", || podman.containers()[0]["State"] == "exited").await;

    let url = ours.start(&net.via(&podman.site.origin)).await.unwrap();
    let given = get_json(format!("{url}given-settings")).await;
    assert_eq!(
        (&given["outgoing"]["proxies"]["all://"][0], &given["engines"][0]["name"]),
        (&json!(podman.site.url("/")), &json!("baidu"))
    );
    let id = podman.containers()[0]["Id"].take();
    assert_eq!(podman.run(&["inspect", "--format", "{{.HostConfig.NetworkMode}}", id.as_str().unwrap()]), "host");
    assert!(std::net::TcpStream::connect(("127.0.0.2", url.port().unwrap())).is_err(), "it listens on one address");
}

#[tokio::test]
#[ignore = "needs Podman and the test image; scripts/test runs it"]
async fn an_image_is_old_after_two_months() {
    let (podman, net) = (Podman::start().await, Net::default().via("none"));
    std::fs::create_dir(podman.path("recipe")).unwrap();
    std::fs::write(podman.path("recipe/Containerfile"), format!("FROM {}\nLABEL a=b\n", Podman::IMAGE)).unwrap();
    let ours = searxng(&podman, "data");
    for (days, is_old) in [(50, false), (70, true)] {
        let made = (std::time::UNIX_EPOCH.elapsed().unwrap().as_secs() - days * 86_400).to_string();
        let image = format!("localhost/aged-{days}");
        podman.run(&[
            "build",
            "--pull=never",
            "--no-cache",
            "--timestamp",
            &made,
            "--tag",
            &image,
            podman.path("recipe").to_str().unwrap(),
        ]);
        ours.install(&net, Some(&image), Region::World, &|_, _| {}).await.unwrap();
        assert_eq!(ours.view().await.is_old, is_old);
    }
}

#[tokio::test]
async fn with_no_engine_it_says_where_it_looked() {
    let folder = tempfile::tempdir().unwrap();
    let address = format!("unix://{}/socket", folder.path().display());
    let ours = PrivateSearxng::new(folder.path()).with_engine_at(&address);
    let failed = ours.install(&Net::default(), None, Region::World, &|_, _| {}).await;
    assert_eq!(failed, Err(SetupProblem::NoContainerEngine { detail: format!("{address}: no such socket") }.into()));
    assert_eq!((ours.view().await.engine, ours.is_running().await, ours.stop().await), (None, false, Ok(())));
}

fn is_midway(progress: &Progress) -> bool {
    (1..progress.total).contains(&progress.done)
}

/// It has one image, `noise`, whose layer drips until some progress has been reported.
async fn serve_registry(podman: &Podman, reports: Arc<Mutex<Vec<Progress>>>) -> String {
    let blobs = podman.path("blobs");
    let manifest = write_image_of_noise(&blobs).to_string();
    let blob = async move |Path(digest): Path<String>| {
        let bytes = std::fs::read(blobs.join(digest.trim_start_matches("sha256:"))).unwrap();
        let length = [("content-length", bytes.len())];
        let pieces = stream::unfold((bytes, reports), async |(mut piece, reports)| {
            let was_seen = reports.lock().unwrap().iter().any(is_midway);
            tokio::time::sleep(Duration::from_millis(if was_seen { 0 } else { 50 })).await;
            let rest = piece.split_off(piece.len().min(1024));
            (!piece.is_empty()).then_some((Ok::<_, std::io::Error>(piece), (rest, reports)))
        });
        (length, Body::from_stream(pieces))
    };
    let kind = [("content-type", "application/vnd.oci.image.manifest.v1+json")];
    let router = Router::new()
        .route("/v2/", get("{}"))
        .route("/v2/noise/manifests/latest", get((kind, manifest)))
        .route("/v2/noise/blobs/{digest}", get(blob));
    serve(router).await
}

/// Writes its blobs, each named by its hash, and returns its manifest.
fn write_image_of_noise(folder: &std::path::Path) -> Value {
    let run = |program, arguments: &[&str]| Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    let add_blob = |kind: &str, bytes: &[u8]| {
        std::fs::write(folder.join("blob"), bytes).unwrap();
        let hash = String::from_utf8_lossy(&run("sha256sum", &["blob"]).stdout[..64]).into_owned();
        std::fs::rename(folder.join("blob"), folder.join(&hash)).unwrap();
        json!({"mediaType": format!("application/vnd.oci.image.{kind}"), "digest": format!("sha256:{hash}"), "size": bytes.len()})
    };
    std::fs::create_dir(folder).unwrap();
    std::fs::write(folder.join("noise"), (0..1 << 20).map(|_| fastrand::u8(..)).collect::<Vec<_>>()).unwrap();
    let layer = add_blob("layer.v1.tar", &run("tar", &["-c", "noise"]).stdout);
    let config = json!({"config": {"Cmd": ["/noise"]}, "rootfs": {"type": "layers", "diff_ids": [layer["digest"]]}});
    json!({"schemaVersion": 2, "config": add_blob("config.v1+json", config.to_string().as_bytes()), "layers": [layer]})
}

#[tokio::test]
#[ignore = "needs Podman and the test image; scripts/test runs it"]
async fn the_command_sets_it_up_a_search_starts_it_again_and_removal_mends_the_settings() {
    let app = App::new();
    assert_eq!(app.json(&["setup", "searxng"]).await["error"]["code"], "no_container_engine");
    let podman = Podman::start().await;
    let app = app.with_env("DOCKER_HOST", &podman.docker_host);
    assert_eq!(app.json(&["setup", "searxng", "--image", Podman::IMAGE]).await["installed"], true);

    podman.run(&["stop", "--all", "--time", "0"]);
    let ran = app.run(&["ask", "When did the Harrowmere mill close?", "-v"]).await;
    assert!(
        ran.stderr.contains("Starting your private SearXNG") && ran.stdout.contains("closed in 1957"),
        "{}",
        ran.stderr
    );

    assert_eq!(app.json(&["setup", "searxng", "--remove"]).await["installed"], false);
    assert!(podman.containers().is_empty() && app.json(&["tools"]).await[0]["name"] != "search_web");
}
