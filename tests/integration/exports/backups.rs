//! The complete backup, and what happens when an export cannot be written or the data folder cannot.

use std::io::Read;

use serde_json::{Value, json};

use super::{Mills, mills};
use crate::support::*;

fn text_of_zip(app: &App) -> String {
    let mut zip = zip::ZipArchive::new(std::fs::File::open(app.path("all.zip")).unwrap()).unwrap();
    let mut bytes = Vec::new();
    for index in 0..zip.len() {
        zip.by_index(index).unwrap().read_to_end(&mut bytes).unwrap();
    }
    String::from_utf8_lossy(&bytes).into()
}

async fn restore(from: &App, into: &App) -> Value {
    into.json(&["import", from.path("all.zip").to_str().unwrap()]).await
}

#[tokio::test]
async fn everything_comes_back_but_the_secrets() {
    let (Mills { app, session, .. }, other) = (&mills().await, App::new());
    let secrets = "# hunter22 is the key\n[mcp.mail]\ncommand = \"mail\"\nargs = [\"--token\", \"hunter22\"]\n\
                   env = { LOGIN = \"hunter22\" }\n[limits]\nsteps = 7\napi_key = \"hunter22\"\n";
    app.file("data/settings.toml", app.read("data/settings.toml") + secrets);
    app.file("papers/mill.txt", TIDE_MILL[0].2);
    app.json(&["library", "add", "papers"]).await;
    app.file(&format!("data/workspaces/{session}/.cache/kept.txt"), "hidden");
    assert_eq!(app.json(&["export", "--all", "-o", "all.zip"]).await["ok"], true);
    assert!(!text_of_zip(app).contains("hunter22"));

    std::fs::remove_file(other.path("data/settings.toml")).unwrap();
    assert_eq!(restore(app, &other).await["sessions"][0]["landing"], "restored");
    assert_eq!(whole_record(&other).await, whole_record(app).await);
    assert_eq!(other.read(&format!("data/workspaces/{session}/cache/kept.txt")), "hidden");
    let (engine, original) = (other.engine(), app.engine());
    assert_eq!(engine.library.shelf().unwrap(), original.library.shelf().unwrap());
    let settings = engine.config.settings().unwrap();
    assert_eq!((settings.limits.steps, settings.mcp["mail"].enabled), (7, false));

    // A Footnote that is in use keeps its own settings.
    let used = App::new();
    used.ask("6*7").await;
    let before = used.read("data/settings.toml");
    assert_eq!(restore(app, &used).await["ok"], true);
    assert_eq!((used.read("data/settings.toml"), used.path("data/library.db").exists()), (before, false));
}

#[cfg(unix)]
#[tokio::test]
async fn a_file_of_any_name_comes_back_in_both_formats() {
    let app = App::new();
    let session = app.ask("6*7").await["session"].as_str().unwrap().to_owned();
    let names = [r"C:\Users\me\out.csv", "C__Users_me_out.csv", "two\nlines.txt", "~lock", "a: b?.txt"];
    for name in names {
        app.file(&format!("data/workspaces/{session}/{name}"), name);
    }
    for file in ["all.zip", "all.json"] {
        let other = App::new();
        assert_eq!(app.run(&["export", "--all", "-o", file]).await.stderr, "");
        assert_eq!(other.json(&["import", app.path(file).to_str().unwrap()]).await["ok"], true);
        let restored = other.path(&format!("data/workspaces/{session}")).read_dir().unwrap();
        let mut texts: Vec<_> = restored.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
        texts.sort_by_key(|text| names.iter().position(|name| name == text));
        assert_eq!(texts, names);
    }
}

#[tokio::test]
async fn what_cannot_be_read_is_named_and_the_rest_is_saved() {
    let (Mills { app, session, .. }, other) = (&mills().await, App::new());
    app.file(&format!("data/tables/{session}/tables.db"), [7; 40_000]);
    let saved = app.run(&["export", "--all", "-o", "all.zip"]).await;
    assert!(saved.code == 1 && saved.stderr.contains(session), "{}", saved.stderr);
    assert_eq!(restore(app, &other).await["ok"], true);
    assert!(other.has_stored("四月"));
}

#[tokio::test]
async fn a_damaged_file_in_a_backup_costs_only_its_session() {
    let (Mills { app, .. }, other) = (&mills().await, App::new());
    app.json(&["ask", "6*7", "--model", "none"]).await;
    app.json(&["export", "--all", "-o", "all.zip"]).await;
    let mut bytes = std::fs::read(app.path("all.zip")).unwrap();
    let figure = bytes.windows(6).position(|part| part == b"1440.5").unwrap();
    bytes[figure] = b'9';
    app.file("all.zip", bytes);
    let partly = restore(app, &other).await;
    assert_eq!((&partly["sessions"][0]["title"], &partly["error"]["code"]), (&json!("6*7"), &json!("archive_invalid")));
    assert!(!other.has_stored("四月"));
}

#[tokio::test]
async fn two_imports_at_once_make_one_session() {
    let (Mills { app, .. }, other) = (&mills().await, App::new());
    app.json(&["export", "--all", "-o", "all.zip"]).await;
    let (one, two) = tokio::join!(restore(app, &other), restore(app, &other));
    let mut landings = [&one, &two].map(|import| import["sessions"][0]["landing"].as_str());
    landings.sort();
    assert_eq!(landings, [Some("present"), Some("restored")], "{one} {two}");
}

#[tokio::test]
async fn the_sample_of_the_format_imports() {
    let (app, sample) =
        (App::new(), concat!(env!("CARGO_MANIFEST_DIR"), "/../../../tests/formats/backup-2/backup.zip"));
    let session = app.json(&["import", sample]).await["session"].take();
    let query =
        ["tool", "run_sql", r#"{"query": "SELECT sum(sacks) FROM mills"}"#, "--session", session.as_str().unwrap()];
    assert_eq!(app.json(&query).await["table"]["rows"], json!([[119]]));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn output_that_cannot_be_written_is_a_failure() {
    let app = App::new();
    app.ask("6*7").await;
    for command in
        ["export --all", "history list", "--json history list", "--help", "export --all -o /dev/full --force"]
    {
        let ran = app.shell(&format!("\"$0\" {command} >/dev/full")).await;
        assert!(ran.code == 1 && ran.stderr.contains("the disk has room"), "{command}: {}", ran.stderr);
    }
}

#[cfg(unix)]
#[tokio::test]
async fn an_export_has_the_usual_mode_and_a_hand_made_data_folder_becomes_private() {
    use std::os::unix::fs::PermissionsExt;

    let app = App::new();
    let script =
        r#"umask 027; chmod 755 data; "$0" ask 6*7; "$0" export --all -o all.zip; "$0" export --all -o all.json"#;
    assert_eq!(app.shell(script).await.code, 0);
    let modes = ["all.zip", "all.json", "data", "data/history.db"].map(|name| app.path(name).metadata().unwrap());
    assert_eq!(modes.map(|found| found.permissions().mode() & 0o777), [0o640, 0o640, 0o700, 0o600]);
}

#[tokio::test]
#[ignore = "needs mount namespaces; scripts/test runs it"]
async fn a_read_only_or_full_data_folder_is_read_searched_and_backed_up() {
    let Mills { app, .. } = &mills().await;
    app.file("papers/mill.txt", TIDE_MILL[0].2);
    app.json(&["library", "add", "papers"]).await;
    // With this open, the newest session is only in the history's log when the folder is copied.
    let holder = app.engine();
    app.json(&["ask", "6*7", "--model", "none"]).await;
    app.shell("cp -a data with-log; rm with-log/*-shm").await;
    drop(holder);
    let copy = |from: &str| {
        format!("cp -a {from} before; mount -t tmpfs -o size=12m tmpfs data; cp -a before/. data; rm -r before")
    };
    for from in ["data", "with-log"] {
        for fault in ["mount -o remount,ro data", "cat /dev/zero >data/filler 2>&-"] {
            let commands = r#""$0" history search 1957 && "$0" export --all -o all.zip --force && ! "$0" ask 1+1"#;
            app.file("script", format!("{}; {fault}; {commands}", copy(from)));
            let ran = app.shell(r#"unshare --map-root-user --mount sh -c "$(cat script)" "$0""#).await;
            assert!(ran.code == 0 && ran.stdout.contains("«1957»"), "{from}, {fault}: {} {}", ran.stdout, ran.stderr);
            let other = App::new();
            assert_eq!(restore(app, &other).await["sessions"].as_array().unwrap().len(), 2, "{from}, {fault}");
        }
    }
}

#[tokio::test]
async fn a_backup_brings_back_the_files_and_tables_that_a_session_has_lost() {
    let app = App::new();
    app.file("mills.csv", "mill,sacks\nEmber,35\nQingxi,42\n");
    let session = app.json(&["ask", "6*7", "--attach", "mills.csv"]).await["session"].as_str().unwrap().to_owned();
    app.run(&["export", "--all", "-o", "all.zip"]).await;
    for folder in ["data/workspaces", "data/tables"] {
        std::fs::remove_dir_all(app.path(folder)).unwrap();
    }
    restore(&app, &app).await;
    let query = ["tool", "run_sql", r#"{"query": "SELECT sum(sacks) FROM mills"}"#, "--session", &session];
    assert_eq!(app.json(&query).await["table"]["rows"], json!([[77]]));
    assert_eq!(app.read(&format!("data/workspaces/{session}/uploads/mills.csv")), app.read("mills.csv"));
}

#[cfg(unix)]
#[tokio::test]
async fn a_folder_that_gets_a_file_s_name_in_the_backup_is_numbered() {
    let (app, other) = (App::new(), App::new());
    let session = app.ask("6*7").await["session"].as_str().unwrap().to_owned();
    for path in ["d_e", r"d\e/a.txt", "d:f/a.txt", "d_f"] {
        app.file(&format!("data/workspaces/{session}/{path}"), format!("text of {path}"));
    }
    app.run(&["export", "--all", "-o", "all.zip"]).await;
    assert_eq!(restore(&app, &other).await["session"], session);
    assert!(["d_e", r"d\e/a.txt", "d:f/a.txt", "d_f"].iter().all(|path| other.has_stored(&format!("text of {path}"))));
}

#[tokio::test]
async fn settings_that_only_look_like_secrets_come_back_as_they_were() {
    let (app, other) = (App::new(), App::new());
    let gateway = "https://gateway.example/v1/0123456789abcdef0123456789abcdef/openai";
    let prose = "Cite https://a.example if you can. The key: brevity.";
    app.file(
        "data/settings.toml",
        format!("instructions = {prose:?}\n[models.far]\nurl = \"{gateway}?key=hunter22\"\n"),
    );
    app.run(&["export", "--all", "-o", "all.zip"]).await;
    restore(&app, &other).await;
    let settings = other.read("data/settings.toml");
    assert!(settings.contains(prose) && settings.contains(gateway) && !settings.contains("hunter22"), "{settings}");
}
