//! A disk that is really full: a small tmpfs over the data folder, which only one command sees.

use std::process::Stdio;

use tokio::process::Command;

use super::scene::Scene;
use crate::support::{App, Ran};

/// Its arguments are the kilobytes to leave free, and the command. What it leaves on the disk ends up in `after`.
const ON_A_SMALL_DISK: &str = r#"
    set -e
    cp -a data before
    mount -t tmpfs -o size=12m tmpfs data
    cp -a before/. data
    head -c "$(($(df -k --output=avail data | tail -n 1) - $1))K" /dev/zero >data/filler
    shift
    "$@" || status=$?
    rm -r data/filler before
    cp -a data after
    exit ${status:-0}
"#;

/// Goes before a command. [`make_room`] must follow it.
fn wrapper(free_kilobytes: &str) -> [&str; 8] {
    ["unshare", "--map-root-user", "--mount", "sh", "-c", ON_A_SMALL_DISK, "sh", free_kilobytes]
}

fn make_room(app: &App) {
    assert!(app.path("after").exists(), "the small disk could not be mounted");
    std::fs::remove_dir_all(app.path("data"))
        .and_then(|()| std::fs::rename(app.path("after"), app.path("data")))
        .unwrap();
}

pub async fn list_history(app: &App, free_kilobytes: u32) -> Ran {
    let free = free_kilobytes.to_string();
    let [program, arguments @ ..] = wrapper(&free);
    let mut command = Command::new(program);
    command.args(arguments).args([env!("CARGO_BIN_EXE_footnote"), "history", "list"]);
    command.env_clear().envs(&app.env).current_dir(app.path("")).stdout(Stdio::piped()).stderr(Stdio::piped());
    let ran = Ran::of(command.spawn().unwrap()).await;
    make_room(app);
    ran
}

/// Twice, since the second finds whatever the first left half done.
pub async fn fill(scene: &mut Scene) {
    for _ in 0..2 {
        let question = scene.any_question();
        let free = (scene.rng.f64().powi(2) * if question.is_deep { 2000.0 } else { 600.0 }) as u32;
        let child = scene.spawn(&wrapper(&free.to_string()), &question);
        let ending = scene.watch(question, child).await;
        make_room(&scene.app);
        let tells_of_room = ending["error"]["hint"].as_str().is_some_and(|hint| hint.contains("disk has room"));
        assert!(ending["status"] == "done" || tells_of_room, "with {free} kB free: {ending}");
    }
}
