//! The faults, and the course of one seed: a session in peace, a fault, the verdict, and going on.

use std::time::{Duration, Instant};

use footnote_protocol::window::Ask;
use footnote_protocol::{Event, Problem, TurnStatus};
use rusqlite::Connection;
use serde_json::{Value, json};
use tokio::time::sleep;

use super::scene::{Question, Scene, Shown};
use super::verdict::{self, Rows};
use super::wire::Mishap;
use super::{deleting, disk, importing, parts};
use crate::formats::{OLDER_VERSIONS, sample};
use crate::support::{App, Ran};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Site(Mishap),
    Model(Mishap),
    LockedForLong,
    LockedBriefly,
    Killed,
    KilledAgainAndAgain,
    KilledInFirstStart,
    KilledInImport,
    KilledInDeletion,
    TwoWriters,
    Podman,
    Bubblewrap,
    McpServer,
    LockedKeychain,
    FullDisk,
    FullDiskInFirstStart,
}

/// The slow ones come first, so that the others run while they wait.
pub const FAULTS: [Fault; 22] = [
    Fault::Site(Mishap::Stall),
    Fault::LockedForLong,
    Fault::Podman,
    Fault::Bubblewrap,
    Fault::Model(Mishap::Stall),
    Fault::Model(Mishap::Reset),
    Fault::Model(Mishap::Rubbish),
    Fault::Model(Mishap::Drip),
    Fault::Site(Mishap::Reset),
    Fault::Site(Mishap::Rubbish),
    Fault::Site(Mishap::Drip),
    Fault::LockedBriefly,
    Fault::Killed,
    Fault::KilledAgainAndAgain,
    Fault::KilledInFirstStart,
    Fault::TwoWriters,
    Fault::McpServer,
    Fault::LockedKeychain,
    Fault::FullDisk,
    Fault::FullDiskInFirstStart,
    Fault::KilledInImport,
    Fault::KilledInDeletion,
];
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

impl Fault {
    pub fn of(seed: u64) -> Self {
        FAULTS[seed as usize % FAULTS.len()]
    }

    pub fn needs_parts(self) -> bool {
        use Fault::*;
        matches!(self, Podman | Bubblewrap | McpServer | LockedKeychain | FullDisk | FullDiskInFirstStart)
    }
}

pub async fn befall(seed: u64) {
    let (fault, mut scene) = (Fault::of(seed), Scene::set(seed).await);
    // A fault's seeds take turns at its two forms, so that the usual few cover both.
    let is_second_form = seed as usize / FAULTS.len() % 2 == 1;
    if !matches!(fault, Fault::KilledInFirstStart | Fault::FullDiskInFirstStart) {
        scene.warm_up().await;
    } else if !is_second_form || scene.rng.bool() {
        scene.app.file("data/history.db", sample(scene.rng.choice(OLDER_VERSIONS).unwrap(), "history.db"));
    }
    let before = Rows::of(&scene.app.path("data/history.db"));
    match fault {
        Fault::Site(mishap) => spoil_site(&mut scene, mishap).await,
        Fault::Model(mishap) => spoil_model(&mut scene, mishap, is_second_form).await,
        Fault::LockedForLong => lock(&mut scene, (!is_second_form).then_some(BUSY_TIMEOUT.mul_f32(1.2))).await,
        Fault::LockedBriefly => lock(&mut scene, Some(BUSY_TIMEOUT / 10)).await,
        Fault::Killed => kill_once(&mut scene).await,
        Fault::KilledAgainAndAgain => {
            for _ in 0..4 {
                kill_once(&mut scene).await;
            }
        }
        Fault::KilledInFirstStart => kill_in_first_start(&mut scene).await,
        Fault::KilledInImport => importing::kill(&mut scene).await,
        Fault::KilledInDeletion => deleting::kill(&mut scene).await,
        Fault::TwoWriters => write_at_once(&mut scene).await,
        Fault::Podman => parts::end_podman(&mut scene, is_second_form).await,
        Fault::Bubblewrap => parts::end_bubblewrap(&mut scene, is_second_form).await,
        Fault::McpServer => parts::end_mcp_server(&mut scene, is_second_form).await,
        Fault::LockedKeychain => parts::lock_keychain(&mut scene).await,
        Fault::FullDisk | Fault::FullDiskInFirstStart => disk::fill(&mut scene).await,
    }
    verdict::nothing_is_left_running(&scene.app).await;
    let last = verdict::nothing_is_lost(&scene, &before).await;
    go_on(&mut scene, last).await;
    verdict::nothing_is_lost(&scene, &before).await;
    importing::comes_back_equal(&scene.app, &App::new()).await;
}

/// In the session that the fault befell, if its question got as far as the record.
async fn go_on(scene: &mut Scene, last: Option<Value>) {
    if let Some(turn) = last {
        let session = turn["session"].as_str().unwrap();
        scene.session = Some(session.into());
        if turn["research"].is_object() && turn["research"]["report"].is_null() {
            let resumed = scene.app.json(&["resume", session, "--yes"]).await;
            assert_eq!(resumed["status"], "done", "{resumed}");
            scene.shown.last_mut().unwrap().ending = resumed;
        }
    }
    let question = scene.question();
    scene.ask_in_peace(question).await;
}

async fn kill_once(scene: &mut Scene) {
    let question = scene.any_question();
    let mut child = scene.spawn(&[], &question);
    scene.any_moment(&mut child, &question).await;
    // It may have ended by itself.
    let _ = child.start_kill();
    scene.watch(question, child).await;
}

/// Soon after it begins to open the database, which it then makes or migrates.
async fn kill_in_first_start(scene: &mut Scene) {
    let question = scene.any_question();
    let mut child = scene.spawn(&[], &question);
    while !scene.app.path("data/locks/_history.lock").exists() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1)).await;
    }
    sleep(Duration::from_millis(100).mul_f64(scene.rng.f64().powi(2))).await;
    let _ = child.start_kill();
    scene.watch(question, child).await;
}

/// With no `span`, until the command has ended.
async fn lock(scene: &mut Scene, span: Option<Duration>) {
    let (question, other) = (scene.any_question(), Connection::open(scene.app.path("data/history.db")).unwrap());
    let mut child = scene.spawn(&[], &question);
    scene.any_moment(&mut child, &question).await;
    other.busy_timeout(Duration::from_secs(600)).and_then(|()| other.execute_batch("BEGIN IMMEDIATE")).unwrap();
    let began = Instant::now();
    let holding = async move {
        let Some(span) = span else { return (Some(other), Duration::MAX) };
        sleep(span).await;
        drop(other);
        (None, began.elapsed())
    };
    let (ending, (_other, held)) = tokio::join!(scene.watch(question, child), holding);
    // On a busy machine a brief lock may turn out long.
    let may_fail = held > BUSY_TIMEOUT / 2;
    assert!(ending["status"] == "done" || may_fail && ending["error"]["code"] == "database", "{ending}");
}

async fn spoil_model(scene: &mut Scene, mishap: Mishap, is_lasting: bool) {
    let (question, per_turn) = (scene.any_question(), scene.model_wire.carried() / scene.shown.len());
    let gap = scene.rng.usize(..per_turn * 3 / 4);
    scene.model_wire.spoil(mishap, gap, if is_lasting { usize::MAX } else { 1 }, scene.rng.fork());
    if mishap == Mishap::Stall {
        scene.change_setting("timeout_seconds = 120", "timeout_seconds = 2");
    }
    let ending = scene.ask(question).await;
    scene.change_setting("timeout_seconds = 2\n", "timeout_seconds = 120\n");
    let code = ending["error"]["code"].as_str().unwrap_or_default();
    assert!(ending["status"] == "done" || mishap != Mishap::Drip && code.starts_with("model_"), "{ending}");
    assert!(scene.model_wire.mend() > 0 || code == "model_stalled", "the fault never came");
}

async fn spoil_site(scene: &mut Scene, mishap: Mishap) {
    let (question, per_page) = (scene.any_question(), scene.site_wire.carried() / scene.shown.len());
    let gap = scene.rng.usize(..per_page * 9 / 10);
    scene.site_wire.spoil(mishap, gap, if mishap == Mishap::Stall { 1 } else { usize::MAX }, scene.rng.fork());
    let ending = scene.ask(question).await;
    assert_eq!(ending["status"], "done", "a page costs only itself: {ending}");
    assert!(scene.site_wire.mend() > 0, "the fault never came");
    // Rubbish of the promised length cannot be told from a page.
    if mishap != Mishap::Rubbish {
        verdict::no_page_is_cut(&scene.app);
    }
}

/// The window asks in the same session as one command, while another command begins a session and a third searches.
async fn write_at_once(scene: &mut Scene) {
    // The test's own process has no variable for the key.
    scene.model.require_no_key();
    let (engine, of_window, rival) = (scene.app.engine(), scene.question(), scene.question());
    let apart = Question { session: None, ..scene.any_question() };
    let (children, delay) =
        ([&rival, &apart].map(|one| scene.spawn(&[], one)), scene.turn_time.mul_f64(scene.rng.f64()));
    let window = async {
        sleep(delay).await;
        let (session, question) = (of_window.session.clone(), of_window.text.clone());
        let mut running = engine.turns.ask(Ask { session, question, ..Ask::default() }).await?;
        let mut latest = None;
        while let Some(event) = running.events.recv().await {
            if let Event::Turn { turn, .. } = event {
                engine.sessions.rename(&running.session, &format!("Step {}", turn.steps.len()))?;
                engine.sessions.search("mill").await?;
                for call in turn.calls() {
                    engine.turns.active.decide(&running.session, call.id, footnote_engine::Decision::Once);
                }
                latest = Some(turn);
            }
        }
        Ok::<_, Problem>(latest.unwrap())
    };
    let [first, second] = children.map(Ran::of);
    let (turn, first, second, found) =
        tokio::join!(window, first, second, scene.app.json(&["history", "search", "mill"]));
    assert!(found.is_array(), "{found}");
    let rivals = scene.note(rival, &first);
    assert!(rivals["status"] == "done" || turn.is_ok() && rivals["error"]["code"] == "session_busy", "{rivals}");
    match turn {
        Ok(turn) => {
            assert_eq!(turn.status, TurnStatus::Done, "{:?}", turn.error);
            let calls = turn.calls().map(|call| (call.tool.clone(), call.ms)).collect();
            let ending = json!({ "status": "done", "question": turn.question, "answer": turn.answer });
            scene.shown.push(Shown { question: of_window, calls, ending });
        }
        Err(problem) => assert_eq!(problem.code(), "session_busy"),
    }
    let ending = scene.note(apart, &second);
    assert_eq!(ending["status"], "done", "{ending}");
}
