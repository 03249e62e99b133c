//! Opens turns and answers them with no model, in a temporary data folder.

use std::sync::Arc;

use footnote_agent::{Registry, Toolset};
use footnote_process::OwnExecutable;
use footnote_protocol::record::{Ending, Entry, ItemId, Job};
use footnote_protocol::table::{Reading, TableChange};
use footnote_protocol::window::Ask;
use footnote_record::{ActiveTurns, Recorder, view};
use footnote_services::config::Config;
use footnote_services::documents::Documents;
use footnote_services::meaning::Meaning;
use footnote_services::tables::SessionTables;
use footnote_store::{History, Home};
use tempfile::TempDir;

use crate::answer::quotations;
use crate::question::Questions;

struct Scene {
    history: Arc<History>,
    session: String,
    questions: Questions,
    folder: TempDir,
}

impl Scene {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(&folder.path().join("data")).unwrap();
        let history = Arc::new(History::open(&home).unwrap());
        let meaning = Meaning::new(home.path());
        let documents = Documents::new(Config::new(home), OwnExecutable(folder.path().join("no-such-program")));
        Self { session: history.create("").unwrap(), history, questions: Questions { documents, meaning }, folder }
    }

    fn with_file(&self, question: &str, name: &str, text: &str) -> Ask {
        let path = self.folder.path().join(name);
        std::fs::write(&path, text).unwrap();
        Ask { question: question.into(), attachments: vec![path], ..Ask::default() }
    }

    async fn begin(&self, ask: &Ask) -> Recorder {
        let events = tokio::sync::mpsc::unbounded_channel().0;
        let (recorder, replaced) = Recorder::open(self.history.clone(), &self.session, ask.replaces, events).unwrap();
        let question = self.questions.read(ask).await.unwrap();
        let (question, _) = self.questions.file(question, &recorder, replaced, 4000).await.unwrap();
        recorder.begin(vec![Entry::Question(question)]).unwrap();
        recorder
    }

    /// Returns the turn's id, and how often its question tells the model that sacks are “of flour”.
    async fn times_told(&self, job: Job, replaces: Option<ItemId>) -> (ItemId, usize) {
        let recorder = self.begin(&Ask { question: "And now?".into(), job, replaces, ..Ask::default() }).await;
        ActiveTurns::default().close(&recorder, Ending::Done, false);
        (recorder.turn_id(), recorder.question().unwrap().attached_text.matches("of flour").count())
    }

    async fn answer(&self, ask: &Ask) -> String {
        let recorder = self.begin(ask).await;
        let mut tools = Toolset::default();
        tools.add(footnote_tools::Calculate);
        quotations::answer(&recorder, &mut Registry::new(tools, &recorder, 4000), &ask.question).await.unwrap();
        recorder.with_branch(view::last_turn).unwrap().answer
    }
}

#[tokio::test]
async fn with_no_model_a_sum_is_calculated_and_a_file_is_quoted() {
    let scene = Scene::new();
    assert_eq!(scene.answer(&Ask { question: "What is 6*7?".into(), ..Ask::default() }).await, "`6*7` = **42** [1]");
    let answer =
        scene.answer(&scene.with_file("When did the mill close?", "mill.txt", "The mill closed in 1957.")).await;
    assert!(answer.ends_with("> The mill closed in 1957. [2]"), "{answer}");
}

#[tokio::test]
async fn a_change_to_a_table_is_an_item_that_each_branch_hears_of_once() {
    let scene = Scene::new();
    drop(scene.begin(&scene.with_file("How many?", "sacks.csv", "day,sacks\n1/2/2024,3\n3/4/2024,5\n")).await);
    let (before, _) = scene.times_told(Job::Answer, None).await;
    let tables = SessionTables::of(&scene.history, &scene.session).unwrap();
    let reading = Reading { day_first: Some(true), ..Reading::default() };
    tables.set_meaning("sacks", Some("sacks".into()), "of flour").unwrap();
    tables.reread("sacks", reading).unwrap();
    assert!(tables.set_meaning("sacks", Some("no such column".into()), "x").is_err());

    let entries = scene.history.items(&scene.session).unwrap().into_iter().map(|item| item.entry);
    let changes: Vec<Entry> = entries.filter(|entry| matches!(entry, Entry::TableChanged { .. })).collect();
    let described = TableChange::Described { column: Some("sacks".into()), meaning: "of flour".into() };
    assert_eq!(
        changes,
        [described, TableChange::Reread { reading }]
            .map(|change| Entry::TableChanged { table: "sacks".into(), change })
    );

    assert_eq!(scene.times_told(Job::CheckDraft, None).await.1, 0);
    let (after, times) = scene.times_told(Job::Answer, None).await;
    assert_eq!((times, scene.times_told(Job::Answer, None).await.1), (1, 0));
    assert_eq!(scene.times_told(Job::Answer, Some(after)).await.1, 1);
    assert_eq!(scene.times_told(Job::Answer, Some(before)).await.1, 1);
}
