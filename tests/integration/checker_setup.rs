//! Getting the local checker: in place of the old one, and together with a local model.

use std::fs::File;

use footnote_setup::CHECKER;

use crate::support::*;

fn with_mirror(site: &Site) -> App {
    App::new().with_settings(&format!("[downloads]\nmirror = \"{}\"", site.url("/hub")))
}

/// The file has only its size, and takes no room.
fn put_hollow_file(app: &App, name: &str, bytes: u64) {
    app.file(name, "");
    File::options().write(true).open(app.path(name)).unwrap().set_len(bytes).unwrap();
}

#[tokio::test]
async fn the_old_checker_is_named_as_unused_and_goes_only_once_the_new_one_is_confirmed() {
    let site = Site::start().await;
    let app = with_mirror(&site).with_settings("[search]\nproviders = []");
    put_hollow_file(&app, "data/models/checker/config.json", 1052);
    put_hollow_file(&app, "data/models/checker/model.safetensors", 567_605_820);
    assert!(app.run(&["doctor"]).await.stdout.contains("is no longer used"));

    let refused = app.run(&["setup", "checker"]).await;
    assert!(refused.stderr.contains("is no longer used") && refused.stderr.contains("573 MB"), "{}", refused.stderr);
    assert!(app.engine().turns.checker.has_old_model());
    app.run(&["setup", "checker", "--yes"]).await;
    assert!(!app.engine().turns.checker.has_old_model());
}

#[tokio::test]
async fn half_of_the_old_checker_is_thrown_away_and_half_of_the_new_one_is_kept() {
    for (config_bytes, is_kept) in [(1052, false), (CHECKER.assets[0].bytes, true)] {
        let site = Site::start().await;
        let (app, half) = (with_mirror(&site), "data/models/checker/model.safetensors.part");
        put_hollow_file(&app, "data/models/checker/config.json", config_bytes);
        put_hollow_file(&app, half, 300_000_000);
        assert_eq!(app.engine().turns.checker.progress().done > 0, is_kept);
        assert_eq!(app.json(&["setup", "checker", "--yes"]).await["error"]["code"], "http_status");
        assert_eq!(app.path(half).exists(), is_kept);
    }
}

/// With a llama-server on the PATH, so that only the checker is left to download.
#[cfg(unix)]
fn with_own_model(app: App) -> App {
    let variable = |name: &str| std::path::PathBuf::from(std::env::var_os(name).expect("scripts/test names it"));
    std::os::unix::fs::symlink(variable("FOOTNOTE_TEST_MODEL"), app.path("tiny.gguf")).unwrap();
    app.with_env("PATH", variable("FOOTNOTE_TEST_LLAMA_SERVER").parent().unwrap().to_str().unwrap())
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs llama-server and the tiny model; scripts/test runs it"]
async fn a_model_is_set_up_even_if_the_checker_is_refused_or_cannot_be_had() {
    for (flags, code) in [(&[][..], "download_not_confirmed"), (&["--yes"], "http_status")] {
        let site = Site::start().await;
        let app = with_own_model(with_mirror(&site));
        let setup = [&["setup", "model", "--file", "tiny.gguf"], flags].concat();
        let result = app.json(&setup).await;
        assert!(result["installed"] == true && result["checker_error"]["code"] == code, "{result}");
        assert!(app.read("data/settings.toml").contains("model = \"local-tiny\""));
        let ran = app.run(&setup).await;
        assert!(ran.code == 0 && ran.stderr.contains("the local checker was not installed"), "{}", ran.stderr);
    }
}

#[tokio::test]
async fn the_size_that_is_announced_for_a_model_includes_the_checker() {
    let site = Site::start().await;
    let app = with_mirror(&site);
    let local = app.engine().models.local_models();
    let announced = async || {
        let error = app.json(&["setup", "model", "--id", &local.models[0].id]).await["error"].take();
        error["message"]
            .as_str()
            .unwrap()
            .split(' ')
            .find_map(|word| word.replace(',', "").parse::<u64>().ok())
            .unwrap()
    };
    let with_checker = announced().await;
    for asset in CHECKER.assets {
        put_hollow_file(&app, &format!("data/models/checker/{}", asset.name), asset.bytes);
    }
    assert!((573..=574).contains(&(with_checker - announced().await)));
}

#[cfg(unix)]
#[tokio::test]
#[ignore = "needs llama-server, the tiny model and the local checker; scripts/test runs it"]
async fn the_checker_comes_with_a_model() {
    let (site, cached) = (Site::start().await, cached_checker().await);
    let app = with_own_model(with_mirror(&site));
    // The mirror serves the tokenizer, and the rest is there from an earlier try.
    let tokenizer = std::fs::read(cached.join("tokenizer.json")).unwrap();
    site.put(&format!("/hub/{}/tokenizer.json", CHECKER.path), Page::Raw(200, "text/plain", tokenizer));
    app.file("data/models/checker/config.json", std::fs::read(cached.join("config.json")).unwrap());
    std::fs::copy(cached.join("model.safetensors"), app.path("data/models/checker/model.safetensors.part")).unwrap();
    let result = app.json(&["setup", "model", "--file", "tiny.gguf", "--yes"]).await;
    assert!(result["installed"] == true && result["checker_error"].is_null(), "{result}");
    assert!(CHECKER.is_installed(&app.engine().turns.checker.folder));
}
