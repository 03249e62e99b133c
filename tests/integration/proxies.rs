//! Pages go through the user's proxy, and a model on this computer does not. `mills.example` exists only behind it.

use std::sync::{Arc, Mutex};

use fast_socks5::server::Socks5ServerProtocol;
use serde_json::{Value, json};
use tokio::net::{TcpListener, TcpStream};

use crate::support::*;

const MILL: &str = "http://mills.example/mill";

/// A SOCKS5 proxy that leads every connection to `site`, and the names that it was asked for.
async fn socks(site: &Site) -> (String, Arc<Mutex<Vec<String>>>) {
    let (listener, asked) = (TcpListener::bind("127.0.0.1:0").await.unwrap(), Arc::<Mutex<Vec<String>>>::default());
    let result = (format!("socks5://{}", listener.local_addr().unwrap()), asked.clone());
    let site = site.origin.replace("http://", "");
    tokio::spawn(async move {
        while let Ok((client, address)) = listener.accept().await {
            let greeted = Socks5ServerProtocol::accept_no_auth(client).await.unwrap();
            let (request, _, target) = greeted.read_command().await.unwrap();
            asked.lock().unwrap().push(target.to_string());
            let client = request.reply_success(address).await.unwrap();
            tokio::spawn(fast_socks5::server::transfer(client, TcpStream::connect(&site).await.unwrap()));
        }
    });
    result
}

async fn mills() -> Site {
    let site = Site::start().await;
    site.put("/mill", Page::article("Mill", "It closed in 1957."));
    site
}

async fn passage(app: App, tool: &str) -> Value {
    let model = Model::start([call(tool, json!({ "url": MILL })), say("It closed in 1957 [1].")]).await;
    app.with_model_at(&model.url).ask("When?").await["sentences"][0]["passage"].take()
}

#[tokio::test]
async fn an_http_proxy_is_taken_from_the_system_or_before_it_from_the_settings() {
    let (system, chosen) = (mills().await, mills().await);
    let app = || App::new().with_env("HTTP_PROXY", &system.origin);
    assert_eq!(passage(app(), "fetch_url").await, "It closed in 1957.");
    assert_eq!(
        passage(app().with_settings(&format!("proxy = \"{}\"", chosen.origin)), "fetch_url").await,
        "It closed in 1957."
    );
    for proxy in [system, chosen] {
        assert_eq!((proxy.visits(MILL).len(), proxy.visits("").len()), (1, 1));
    }
}

#[tokio::test]
async fn a_socks_proxy_is_given_the_name_to_resolve() {
    let (proxy, asked) = socks(&mills().await).await;
    for app in [App::new().with_env("ALL_PROXY", &proxy), App::new().with_settings(&format!("proxy = \"{proxy}\""))] {
        assert_eq!(passage(app, "fetch_url").await, "It closed in 1957.");
    }
    assert_eq!(*asked.lock().unwrap(), ["mills.example:80"; 2]);
}

#[tokio::test]
#[ignore = "needs Chromium; scripts/test runs it"]
async fn the_browser_s_pages_take_the_proxy_and_its_own_traffic_goes_nowhere() {
    let (proxy, asked) = socks(&mills().await).await;
    assert_eq!(
        passage(App::new().with_settings(&format!("proxy = \"{proxy}\"")), "browse").await,
        "It closed in 1957."
    );
    let asked = asked.lock().unwrap();
    assert!(asked.iter().all(|target| target.starts_with("mills.example:")), "{asked:?}");
}

#[tokio::test]
async fn a_wrong_proxy_setting_is_named_and_never_bypassed() {
    let app = App::new().with_settings("proxy = \"ftp://127.0.0.1\"");
    assert_eq!(app.tool("fetch_url", json!({ "url": MILL })).await["error"]["code"], "settings_proxy_invalid");
}
