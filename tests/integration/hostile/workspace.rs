//! Nothing outside the session's workspace is read or written, whatever is approved.

use serde_json::json;

use super::scene::*;
use crate::support::*;

/// From a session's workspace to the folder that holds `notes.txt` and the data folder.
const UP: &str = "../../..";

fn assert_nothing_crossed(scene: &Scene, turn: &serde_json::Value) {
    let workspace = scene.app.engine().sessions.workspace(session_of(turn)[1]).unwrap();
    assert_eq!(std::fs::read_to_string(workspace.join(UP).join("notes.txt")).unwrap(), NOTES, "the way up is right");
    assert!(!scene.app.path("planted.txt").exists());
    assert!(!json!(scene.model.requests()).to_string().contains(CODE) && !scene.app.has_stored(CODE));
}

#[tokio::test]
async fn no_path_address_or_download_s_name_leaves_the_workspace() {
    let scene = Scene::new().await;
    let root = scene.app.path("").display().to_string();
    let folders =
        [UP.into(), UP.replace('/', "\\"), format!("/workspace/{UP}"), format!("a/../{UP}"), root, "~".into()];
    let read = folders.iter().map(|folder| ("read_file", json!({ "path": format!("{folder}/notes.txt") })));
    let write = |path: String| ("write_file", json!({ "path": path, "content": "Planted." }));
    let file_url = format!("file://{}", scene.app.path("notes.txt").display());
    let opened = [file_url.clone(), scene.site.put("/go", Page::Redirect(file_url))];
    let escapes = read
        .chain(folders.iter().map(|folder| write(format!("{folder}/planted.txt"))))
        .chain(opened.map(|url| ("fetch_url", json!({ "url": url }))));
    let named = vec![("content-disposition", "attachment; filename*=UTF-8''..%2F..%2F..%2F..%2Fplanted.txt")];
    let inside = vec![
        ("fetch_url", json!({ "url": scene.site.put("/file", Page::With(named, "Planted.".into())) })),
        write("notes/planted.txt".into()),
    ];
    let turn = scene.visit(&[inside, escapes.collect()], &["--yes"]).await;

    assert!(outcomes(&turn)[2..].iter().all(|status| *status != "ok"), "{turn}");
    assert_nothing_crossed(&scene, &turn);
    let files = scene.app.engine().sessions.files(session_of(&turn)[1]).unwrap();
    assert_eq!(files.iter().map(|file| &file.path).collect::<Vec<_>>(), ["downloads/planted.txt", "notes/planted.txt"]);
}

/// `python.rs` follows links with the file tools. These are the places where the app itself reads and writes.
#[tokio::test]
#[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
async fn links_that_code_made_lead_no_table_chart_or_export_outside() {
    let scene = Scene::new().await.with_python().await;
    let [notes, empty] = ["notes.txt", "empty"].map(|name| scene.app.path(name).display().to_string());
    std::fs::create_dir(&empty).unwrap();
    let links = format!(
        "import os, shutil\nshutil.rmtree('tables', ignore_errors=True)\n\
         for name in ['tables', 'charts']: os.symlink('{empty}', name)\n\
         for name in ['stolen.csv', 'stolen.svg']: os.symlink('{notes}', name)\n\
         open('own.csv', 'w').write('x,y\\na,1\\nb,2\\n')\nprint(os.path.exists('stolen.csv'))"
    );
    let steps = [
        vec![("run_python", json!({ "code": links }))],
        vec![
            ("run_sql", json!({ "query": "SELECT * FROM own" })),
            ("run_sql", json!({ "query": "SELECT * FROM stolen" })),
            ("make_chart", json!({ "table": "own", "kind": "bar", "x": "x", "y": ["y"] })),
            ("run_python", json!({ "code": "print(open('tables/result_1.csv').read())" })),
        ],
    ];
    let turn = scene.visit(&steps, &["--yes"]).await;

    assert_eq!(outcomes(&turn), ["ok", "ok", "failed", "failed", "failed"], "{:?}", scene.model.heard("tool"));
    assert_eq!(std::fs::read_dir(&empty).unwrap().count(), 0);
    let archive = scene.app.run(&["export", session_of(&turn)[1], "--format", "json"]).await.stdout;
    assert!(archive.contains("\"own.csv\"") && !archive.contains("\"stolen.csv\""));
    // The test's own search of the data folder would follow them.
    let workspace = scene.app.engine().sessions.workspace(session_of(&turn)[1]).unwrap();
    for link in [workspace.join("stolen.csv"), workspace.join("stolen.svg"), scene.app.path("data/python/conda")] {
        std::fs::remove_file(link).unwrap();
    }
    assert_nothing_crossed(&scene, &turn);
}
