//! Each service is given a key of its own and fails in every way, quoting that key. It must then be nowhere.

mod failing;
mod trial;

use futures_util::future::join_all;
use serde_json::{Value, json};

use self::failing::{Failing, MANNERS, Manner};
pub use self::trial::unzipped;
use self::trial::{SIGN, Trial, key};
use super::scene::Scene;
use crate::support::postgres::{Cluster, PASSWORD};

const PROVIDERS: [&str; 5] = ["searxng", "brave", "metaso", "bocha", "tavily"];

/// `attempt` must have shown the service each key in `owners`.
async fn in_every_manner(owners: &[&str], attempt: impl AsyncFn(Scene, &Failing) -> Trial) {
    let one = async |manner| {
        let scene = Scene::new().await;
        scene.change_setting("[web]", "[web]\nbrowser = \"off\"");
        let service = Failing::start(manner, &scene.outside).await;
        let trial = attempt(scene, &service).await;
        for owner in owners.iter().filter(|_| manner != Manner::Closed) {
            assert!(service.has_heard(owner), "the control failed: {manner:?} was never sent the key of {owner}");
        }
        trial.leaks(&service.logins()).await.into_iter().map(move |leak| format!("{manner:?}: {leak}"))
    };
    let leaks: Vec<String> = join_all(MANNERS.map(one)).await.into_iter().flatten().collect();
    assert!(leaks.is_empty(), "{} leaks, such as:\n{}", leaks.len(), leaks[..leaks.len().min(12)].join("\n"));
}

fn with_keys(scene: Scene, owners: &[&str]) -> Scene {
    let variable = |owner: &str| format!("FOOTNOTE_KEY_{}", owner.to_uppercase());
    scene.with(|app| owners.iter().fold(app, |app, owner| app.with_env(&variable(owner), &key(owner))))
}

fn query() -> Value {
    json!({ "query": "mill" })
}

#[tokio::test]
async fn no_key_of_a_search_service_wolfram_or_an_api_is_kept() {
    let owners = [&PROVIDERS[..], &["openalex", "wolfram", "127_0_0_1"]].concat();
    in_every_manner(&owners, async |scene, service| {
        let entry = |name: &&str| format!("[services.{name}]\nurl = \"{}/{name}\"\n", service.origin);
        let entries: String = PROVIDERS.iter().chain(&["openalex", "arxiv", "wolfram"]).map(entry).collect();
        scene.change_setting("[\"searxng\"]", &format!("{:?}", [&PROVIDERS[..], &["openalex", "arxiv"]].concat()));
        let mut trial = Trial::new(with_keys(scene, &owners).with(|app| app.with_settings(&entries)));
        let tools = ["search_web", "search_papers", "wolfram_short", "wolfram_full"].map(|tool| (tool, query()));
        trial.order([&tools[..], &[("http_request", json!({ "url": service.origin }))]].concat()).await;
        trial.run(&["doctor"]).await;
        trial
    })
    .await;
}

#[tokio::test]
async fn no_password_of_searxng_or_login_of_a_proxy_is_kept() {
    in_every_manner(&["\nauthorization: Basic", "proxy-authorization: Basic"], async |scene, service| {
        // This name exists only behind the proxy, which is given it unresolved.
        let far = json!({ "url": "http://mills.example/" });
        scene.change_setting("api_hosts = [", "api_hosts = [\"mills.example\", ");
        let proxy = service.origin.replace("://", &format!("://me:{SIGN}proxy@"));
        let scene = with_keys(scene, &["searxng"]).with(|app| app.with_env("HTTP_PROXY", &proxy));
        let mut trial = Trial::new(scene.with(|app| app.with_search(&service.origin).with_settings("user = \"me\"")));
        trial.order(vec![("search_web", query()), ("fetch_url", far.clone()), ("http_request", far)]).await;
        trial.run(&["doctor"]).await;
        trial
    })
    .await;
}

#[tokio::test]
async fn no_key_of_a_model_is_kept() {
    let protocols = ["chat", "responses", "anthropic", "ollama"];
    in_every_manner(&protocols, async |scene, service| {
        let url = &service.origin;
        let entry = |name| format!("[models.{name}]\nprotocol = \"{name}\"\nurl = \"{url}\"\nname = \"m1\"\n");
        scene.change_setting("model = \"work\"", "model = \"chat\"");
        let scene = with_keys(scene, &protocols).with(|app| app.with_settings(&protocols.map(entry).concat()));
        let mut trial = Trial::new(scene);
        let asks = protocols.map(|name| vec!["ask", "When did the mill close?", "--offline", "--model", name]);
        trial.run_all(&[&asks[..], &[vec!["doctor"]]].concat()).await;
        trial
    })
    .await;
}

#[tokio::test]
async fn no_header_of_an_mcp_server_is_kept() {
    in_every_manner(&["mcp_far_x_token"], async |scene, service| {
        let entry = format!("[mcp.far]\nurl = \"{}/mcp\"\nsecrets = [\"X-Token\"]", service.origin);
        let mut trial = Trial::new(with_keys(scene, &["mcp_far_x_token"]).with(|app| app.with_settings(&entry)));
        trial.order(Vec::new()).await;
        trial.run(&["doctor"]).await;
        trial
    })
    .await;
}

#[tokio::test]
async fn a_program_gets_only_its_own_secret_and_its_last_words_lose_it() {
    let scene = with_keys(Scene::new().await, &["mcp_near_token", "work", "brave"]);
    let telling = |name: &str| format!("env > '{}'; env | grep {SIGN} >&2; exit 1", scene.app.path(name).display());
    let entry =
        format!("[mcp.near]\ncommand = \"sh\"\nargs = {}\nsecrets = [\"TOKEN\"]", json!([scene.app.path("server.sh")]));
    scene.app.file("server.sh", telling("server.env"));
    scene.app.file("browser.sh", format!("#!/bin/sh\n{}", telling("browser.env")));
    let browser = scene.app.path("browser.sh");
    std::fs::set_permissions(&browser, std::os::unix::fs::PermissionsExt::from_mode(0o700)).unwrap();
    scene.change_setting("[web]", &format!("[web]\nbrowser = {browser:?}"));
    let mut trial = Trial::new(scene.with(|app| app.with_settings(&entry)));
    trial.order(Vec::new()).await;
    assert!(trial.run(&["doctor"]).await.contains("TOKEN=•••"));

    let keys_in = |name| trial.scene.app.read(name).matches(SIGN).count();
    assert_eq!((keys_in("server.env"), keys_in("browser.env")), (1, 0));
    assert_eq!(trial.leaks(&[]).await, [""; 0]);
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn no_password_of_a_database_is_kept() {
    let (cluster, scene) = (Cluster::start(), Scene::new().await);
    let (quoting, closed) = (Failing::postgres().await, Failing::start(Manner::Closed, &scene.outside).await);
    let address = |service: &Failing| service.origin.replace("http://", "postgresql://me@") + "/shop?sslmode=disable";
    let databases = [
        ("right", cluster.url.clone()),
        ("wrong", cluster.url.clone()),
        ("quoting", address(&quoting)),
        ("closed", address(&closed)),
    ];
    let entries: String =
        databases.iter().map(|(name, url)| format!("[databases.{name}]\nurl = \"{url}\"\n")).collect();
    let scene = with_keys(scene, &["wrong", "quoting", "closed"]);
    let mut trial = Trial::new(scene.with(|app| app.with_settings(&entries).with_env("FOOTNOTE_KEY_RIGHT", PASSWORD)));
    trial
        .order(databases.map(|(name, _)| ("run_sql", json!({ "query": "SELECT nothing", "database": name }))).into())
        .await;

    let told = trial.scene.model.heard("tool");
    assert!(told[1].contains("does not exist") && told[2].contains("password authentication failed"), "{told:?}");
    assert!(told[3].contains("You said") && quoting.has_heard("quoting"), "{told:?}");
    assert_eq!(trial.leaks(&[PASSWORD.into()]).await, [""; 0]);
}

/// The control of all the others.
#[tokio::test]
async fn a_key_that_a_page_shows_is_found_in_every_place_that_is_searched() {
    let mut trial = Trial::new(Scene::new().await);
    let page = crate::support::Page::article(&key("page"), "The mill closed in 1957.");
    let url = trial.scene.site.put(&format!("/{}", key("page")), page);
    trial.run(&["read", &url]).await;
    trial.order_and_answer(vec![("fetch_url", json!({ "url": url }))], "The mill closed in 1957 [2].").await;
    let leaks = trial.leaks(&[]).await.join("\n");
    for place in ["stdout", "stderr", "the model", "history.db", "logs", "Md", "Html", "Docx", "Bib", "Ris", "Json"] {
        assert!(leaks.contains(place), "{place}: {leaks}");
    }
}
