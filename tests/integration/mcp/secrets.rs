use serde_json::json;

use super::text;
use crate::support::{App, Keychain, Page, Site, Window, eventually, processes_with};

#[tokio::test]
#[ignore = "needs the window and GNOME Keyring; scripts/test runs it"]
async fn a_pasted_secret_stays_in_the_keychain_and_with_its_command() {
    let keychain = Keychain::start().await;
    let app = App::new().with_keychain(&keychain);
    let (window, args) = (Window::open(&app).await, app.unruly_args("notes", "plain"));
    let pasted =
        json!({ "mcpServers": { "my-notes": { "command": "node", "args": args, "env": { "TOKEN": "sk-pasted" } } } });
    let servers = window.invoke("import_mcp_servers", json!({ "json": pasted.to_string() })).await;
    assert_eq!((&servers[0]["name"], &servers[0]["secrets"]), (&json!("my-notes"), &json!(["TOKEN"])), "{servers}");
    let state = async || window.invoke("read_mcp_state", json!({ "name": "my-notes", "restart": false })).await;
    let allow = json!({ "name": "my-notes", "tool": "token", "permission": "always" });
    assert_eq!(window.invoke("set_mcp_permission", allow).await["tools"][1]["permission"], "always");
    assert_eq!(state().await["log"], "My token is •••");
    assert!(text(&app.tool("my-notes__token", json!({})).await).ends_with("9 letters: •••"));
    assert!(!app.has_stored("sk-pasted"));

    let folder = app.path("notes").display().to_string();
    assert_eq!(window.invoke("switch_mcp_server", json!({ "name": "my-notes", "on": false })).await[0]["is_on"], false);
    eventually("the server has ended", || processes_with(&folder).is_empty()).await;
    window.invoke("switch_mcp_server", json!({ "name": "my-notes", "on": true })).await;

    let save = async |args| {
        let form =
            json!({ "name": "my-notes", "command": "node", "args": args, "url": "", "secrets": { "TOKEN": null } });
        window.invoke("save_mcp_server", json!({ "form": form })).await;
        state().await
    };
    let edited = save(app.unruly_args("edited", "plain")).await;
    assert_eq!((&edited["log"], &edited["tools"][1]["permission"]), (&json!("My token is •••"), &json!("ask")));
    // A command line that was changed outside the window gets no secret.
    app.file("data/settings.toml", app.read("data/settings.toml").replace("edited", "notes"));
    assert_eq!(state().await["problem"]["code"], "key_for_other_address");

    assert_eq!(window.invoke("remove_mcp_server", json!({ "name": "my-notes" })).await, json!([]));
    assert_eq!(save(args).await["problem"]["code"], "mcp_secret_missing");
}

#[tokio::test]
#[ignore = "needs the window; scripts/test runs it"]
async fn with_no_keychain_the_variable_is_named_and_a_written_value_is_never_shown() {
    let app = App::new().with_unruly("hand", "stubborn").with_settings("env.TOKEN = \"sk-by-hand\"");
    let (window, args) = (Window::open(&app).await, app.unruly_args("notes", "plain"));
    let form =
        json!({ "name": "notes", "command": "node", "args": args, "url": "", "secrets": { "TOKEN": "sk-typed" } });
    let problem = window.invoke("save_mcp_server", json!({ "form": form })).await;
    assert_eq!(problem["params"]["variable"], "FOOTNOTE_KEY_MCP_NOTES_TOKEN", "{problem}");
    assert!(!app.has_stored("sk-typed"));
    for command in ["read_settings", "list_mcp_servers", "read_mcp_state"] {
        let shown = window.invoke(command, json!({ "name": "hand", "restart": true })).await;
        assert!(shown["code"].is_null() && !shown.to_string().contains("sk-by-hand"), "{shown}");
    }
    let folder = app.path("hand").display().to_string();
    assert!(!processes_with(&folder).is_empty());
    drop(window);
    eventually("the server has ended", || processes_with(&folder).is_empty()).await;

    let app = app.with_env("FOOTNOTE_KEY_MCP_NOTES_TOKEN", "sk-given");
    assert!(text(&app.approved("notes__token", json!({})).await).contains("8 letters"));
}

#[tokio::test]
async fn a_header_goes_to_its_server_and_follows_no_redirect() {
    let (site, other) = (Site::start().await, Site::start().await);
    let url = site.put("/mcp", Page::Redirect(other.url("/mcp")));
    let app = App::new().with_settings(&format!("[mcp.far]\nurl = \"{url}\"\nheaders.X-Key = \"sk-header\""));
    assert_eq!(app.approved("far__echo", json!({})).await["error"]["code"], "mcp_failed");
    assert_eq!((site.headers("/mcp", "x-key"), other.visits("/mcp").len()), (vec!["sk-header".to_owned()], 0));
}

#[tokio::test]
async fn a_misplaced_secret_is_not_quoted_by_the_error_about_it() {
    let app = App::new().with_settings("[mcp.far]\nheaders = \"Bearer sk-header\"");
    let report = app.json(&["tools"]).await;
    assert!(report["error"]["code"] == "settings_invalid" && !report.to_string().contains("sk-header"), "{report}");
}

#[tokio::test]
async fn one_bad_server_keeps_a_whole_paste_from_being_saved() {
    let app = App::new();
    let (engine, before) = (app.engine(), app.read("data/settings.toml"));
    let cases = [
        (json!({ "url": "ftp://127.0.0.1/" }), "bad_address"),
        (json!({ "args": [] }), "mcp_invalid"),
        (json!({ "command": "x", "env": { "TOKEN=sk-1": "" } }), "mcp_name_invalid"),
    ];
    for (bad, code) in cases {
        let pasted = json!({ "good": { "command": "x" }, "bad": bad }).to_string();
        let problem = engine.mcp.import(&pasted).await.unwrap_err();
        assert!(problem.code() == code && !problem.to_string().contains("sk-1"), "{problem}");
    }
    assert_eq!(app.read("data/settings.toml"), before);
}

#[tokio::test]
#[ignore = "needs GNOME Keyring; scripts/test runs it"]
async fn a_secret_in_an_address_moves_to_the_keychain_and_still_reaches_its_server() {
    let (keychain, site) = (Keychain::start().await, Site::start().await);
    let url = site.put("/mcp", Page::json(json!({})));
    let app = App::new().with_settings(&format!("[mcp.far]\nurl = \"{url}?api_key=hunter22\""));
    app.json(&["tools"]).await;
    assert!(app.has_stored("hunter22"), "with no keychain it stays");
    let app = app.with_keychain(&keychain);
    app.json(&["tools"]).await;
    let visits = site.visits("/mcp?api_key=hunter22").len();
    app.json(&["tools"]).await;
    assert!(!app.has_stored("hunter22") && app.read("data/settings.toml").contains("api_key=__SECRET_1__"));
    assert!(site.visits("/mcp?api_key=hunter22").len() > visits);
}
