//! `footnote key`, on a real keychain.

use crate::support::*;

const KEY: &str = "sk-keychain-52be1d";

async fn with_saved_key(model: &Model, keychain: &Keychain, key: &str) -> App {
    let app = App::with_model(model).with_keychain(keychain);
    let ran = app.run_with_input(&["key", "set", "work"], &format!("{key}\n")).await;
    assert_eq!(ran.code, 0, "{}", ran.stderr);
    app
}

#[tokio::test]
#[ignore = "needs GNOME Keyring; scripts/test runs it"]
async fn a_key_is_used_until_it_is_deleted_and_is_in_no_file() {
    let (model, keychain) = (Model::start([say("Hello.")]).await.requiring(KEY), Keychain::start().await);
    let app = with_saved_key(&model, &keychain, KEY).await;
    assert_eq!(app.ask("Hi").await["answer"], "Hello.");
    assert!(!app.has_stored(KEY));

    assert_eq!(app.run(&["key", "delete", "work"]).await.code, 0);
    assert_eq!(app.ask("Hi").await["error"]["code"], "model_key_missing");
}

#[tokio::test]
#[ignore = "needs GNOME Keyring; scripts/test runs it"]
async fn a_key_belongs_to_one_data_folder() {
    let (model, keychain) = (Model::start([say("Hello.")]).await.requiring(KEY), Keychain::start().await);
    let owner = with_saved_key(&model, &keychain, KEY).await;
    let other = App::with_model(&model).with_keychain(&keychain);
    assert_eq!(other.ask("Hi").await["error"]["code"], "model_key_missing");

    assert_eq!(other.run(&["key", "delete", "work"]).await.code, 0);
    assert_eq!(owner.ask("Hi").await["answer"], "Hello.");
}

#[tokio::test]
#[ignore = "needs GNOME Keyring; scripts/test runs it"]
async fn a_key_is_not_sent_to_an_edited_address() {
    let (model, keychain) = (Model::start([]).await, Keychain::start().await);
    let app = with_saved_key(&model, &keychain, KEY).await;
    let elsewhere = Site::start().await;
    elsewhere.put("/v1/chat/completions", Page::Raw(401, "application/json", b"{}".into()));
    app.file("data/settings.toml", app.read("data/settings.toml").replace(&model.url, &elsewhere.url("/v1")));

    assert_eq!(app.ask("Hi").await["error"]["code"], "key_for_other_address");
    assert_eq!(elsewhere.visits("/").concat(), "", "no request has an Authorization header");
}

#[tokio::test]
#[ignore = "needs GNOME Keyring; scripts/test runs it"]
async fn the_environment_overrides_the_keychain() {
    let (model, keychain) = (Model::start([say("Hello.")]).await.requiring(KEY), Keychain::start().await);
    let app = with_saved_key(&model, &keychain, "sk-expired-90ac44").await;
    assert_eq!(app.ask("Hi").await["error"]["code"], "model_key_rejected");
    assert_eq!(app.with_env("FOOTNOTE_KEY_WORK", KEY).ask("Hi").await["answer"], "Hello.");
}

#[tokio::test]
#[ignore = "needs GNOME Keyring; scripts/test runs it"]
async fn a_long_key_is_kept_in_pieces_that_windows_can_hold_and_none_is_left_behind() {
    let long: String = (0..1000).map(|number| format!("{number:03}")).collect();
    let (model, keychain) = (Model::start([say("Hello.")]).await.requiring(&long), Keychain::start().await);
    let app = with_saved_key(&model, &keychain, &long.repeat(2)).await;
    app.run_with_input(&["key", "set", "work"], &long).await;
    assert_eq!((app.ask("Hi").await["answer"].as_str(), keychain.count_entries()), (Some("Hello."), 6));
    app.run(&["key", "delete", "work"]).await;
    assert_eq!(keychain.count_entries(), 0);
}
