//! The recorder and the views, on a real history.

use std::sync::Arc;

use footnote_protocol::record::{Ending, Entry, ItemId, Question, Reply};
use footnote_protocol::table::TableChange;
use footnote_protocol::{Problem, TurnStatus};
use footnote_record::{ActiveTurns, Recorder, view};
use footnote_store::{History, Home};
use tempfile::TempDir;

struct Scene {
    history: Arc<History>,
    session: String,
    active: ActiveTurns,
    _folder: TempDir,
}

impl Scene {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let history = Arc::new(History::open(&Home::at(folder.path()).unwrap()).unwrap());
        Self { session: history.create("").unwrap(), history, active: ActiveTurns::default(), _folder: folder }
    }

    fn begin(&self, text: &str, replaces: Option<ItemId>) -> Recorder {
        let events = tokio::sync::mpsc::unbounded_channel().0;
        let (recorder, _) = Recorder::open(self.history.clone(), &self.session, replaces, events).unwrap();
        self.active
            .begin(&recorder, vec![Entry::Question(Question { text: text.into(), ..Question::default() })])
            .unwrap();
        recorder
    }

    fn finish(&self, recorder: &Recorder, text: &str) {
        recorder.append(Entry::Reply(Reply { text: text.into(), ..Reply::default() })).unwrap();
        self.active.close(recorder, Ending::Done, false);
    }

    fn change_table(&self, table: &str) {
        let entry = Entry::TableChanged { table: table.into(), change: TableChange::Upgraded };
        self.history.append(&self.session, view::tip(&self.history.items(&self.session).unwrap()), entry).unwrap();
    }

    fn shown(&self) -> Vec<(String, TurnStatus)> {
        let turns = view::turns(&view::branch(self.history.items(&self.session).unwrap()), false);
        turns.into_iter().map(|turn| (turn.question + &turn.answer, turn.status)).collect()
    }
}

#[test]
fn a_question_that_is_asked_again_takes_the_place_of_the_first() {
    let scene = Scene::new();
    let first = scene.begin("When?", None);
    scene.finish(&first, "1957");
    drop(scene.begin("Where?", Some(first.turn_id())));
    assert_eq!(scene.shown(), [("Where?".into(), TurnStatus::Interrupted)]);
}

#[test]
fn a_table_that_is_changed_during_or_after_a_turn_leaves_the_turns_as_they_are() {
    let scene = Scene::new();
    let first = scene.begin("When?", None);
    scene.change_table("during");
    scene.finish(&first, "1957");
    scene.change_table("after");
    assert!(scene.active.reopen(&first), "a repair can still follow");
    scene.active.close(&first, Ending::Done, false);
    let second = scene.begin("Where?", None);
    scene.finish(&second, "Here");

    assert_eq!(scene.shown(), [("When?1957".into(), TurnStatus::Done), ("Where?Here".into(), TurnStatus::Done)]);
    let items = scene.history.items(&scene.session).unwrap();
    assert_eq!(view::tables_changed(&items, first.turn_id()), ["after", "during"].into());
    assert_eq!(view::every_turn(items.clone()).concat(), view::branch(items.clone()));
    assert!(view::tables_changed(&items, second.turn_id()).is_empty());
}

#[tokio::test]
async fn stop_ends_a_wait_of_its_own_session_only() {
    let scene = Scene::new();
    let recorder = scene.begin("When?", None);
    scene.active.stop("another");
    assert_eq!(recorder.until_stopped(async { 1 }).await, Ok(1));
    scene.active.stop(&scene.session);
    assert_eq!(recorder.until_stopped(std::future::pending::<()>()).await, Err(Problem::Stopped));
}
