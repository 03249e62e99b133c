//! The downloader, against a server of our own that breaks off, ignores ranges or lies.

use std::path::Path;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::Body;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect};
use axum::routing::get;
use footnote_setup::{Asset, Bundle};
use futures_util::{StreamExt, stream};

use crate::support::*;

const BUNDLE: Bundle<'_> = Bundle {
    path: "maker/model",
    assets: &[Asset {
        name: "weights",
        bytes: 11,
        sha256: "b94d27b9934d3e08a52e52d7da7dabfac484efe37a5380ee9088f7ace2efcde9",
    }],
};

async fn download(hub: &str, folder: &Path) -> Result<(), &'static str> {
    let hub = footnote_net::parse_address(hub).unwrap();
    BUNDLE.download(&footnote_net::Net::default(), &hub, folder, &|_| {}).await.map_err(|problem| problem.code())
}

#[tokio::test]
async fn a_broken_download_goes_on_from_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let (ranges, part) = (Arc::new(Mutex::new(Vec::new())), folder.path().join("weights.part"));
    let seen = ranges.clone();
    let storage = move |headers: HeaderMap| async move {
        seen.lock().unwrap().push(headers["range"].to_str().unwrap().to_owned());
        if headers["range"] == "bytes=6-" {
            return (StatusCode::PARTIAL_CONTENT, [("content-range", "bytes 6-10/11")], "world").into_response();
        }
        let cut = stream::once(async move {
            eventually("the first half is written", || std::fs::read(&part).is_ok_and(|bytes| bytes.len() == 6)).await;
            Err(std::io::Error::other("cut"))
        });
        Body::from_stream(stream::iter([Ok("hello ")]).chain(cut)).into_response()
    };
    let router = Router::new()
        .route("/maker/model/weights", get(Redirect::temporary("/storage")))
        .route("/storage", get(storage));
    let hub = serve(router).await;

    assert_eq!(download(&hub, folder.path()).await, Err("download_broke_off"));
    assert_eq!((BUNDLE.progress(folder.path()).done, BUNDLE.is_installed(folder.path())), (6, false));
    assert_eq!((download(&hub, folder.path()).await, download(&hub, folder.path()).await), (Ok(()), Ok(())));
    assert_eq!(std::fs::read(folder.path().join("weights")).unwrap(), b"hello world");
    assert_eq!(*ranges.lock().unwrap(), ["bytes=0-", "bytes=6-"]);
    BUNDLE.remove(folder.path()).unwrap();
    assert_eq!(BUNDLE.progress(folder.path()).done, 0);
}

#[tokio::test]
async fn a_wrong_file_is_deleted_and_a_server_that_ignores_ranges_still_works() {
    let (folder, site) = (tempfile::tempdir().unwrap(), Site::start().await);
    site.put("/maker/model/weights", Page::Raw(200, "text/plain", "hello wOrld".into()));
    assert_eq!(download(&site.origin, folder.path()).await, Err("download_damaged"));
    assert_eq!(BUNDLE.progress(folder.path()).done, 0);

    std::fs::write(folder.path().join("weights.part"), "hello").unwrap();
    site.put("/maker/model/weights", Page::Raw(200, "text/plain", "hello world".into()));
    assert_eq!((download(&site.origin, folder.path()).await, BUNDLE.is_installed(folder.path())), (Ok(()), true));
}

#[tokio::test]
async fn setup_asks_first_and_uses_the_mirror() {
    let site = Site::start().await;
    let app = App::new().with_settings(&format!("[downloads]\nmirror = \"{}\"", site.url("/hub")));
    assert!(
        app.run(&["setup", "checker"]).await.stderr.contains("573 MB was not confirmed") && site.visits("").is_empty()
    );
    assert_eq!(app.json(&["setup", "checker", "--yes"]).await["error"]["code"], "http_status");
    assert_eq!(site.visits(&format!("/hub/{}/", footnote_setup::CHECKER.path)).len(), 1);
}
