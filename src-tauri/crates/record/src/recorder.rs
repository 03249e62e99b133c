//! The one writer of a running turn. An item is stored first and shown second, so nothing shown can be lost.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use footnote_protocol::record::{CallId, Ending, Entry, Item, ItemId, Question, Reply, Usage};
use footnote_protocol::research::BranchId;
use footnote_protocol::revision::Change;
use footnote_protocol::{Activity, Event, Problem, Result, SentenceCheck, SessionId, StoreProblem, Turn};
use footnote_store::{History, SessionLock, StreamedReply};
use parking_lot::Mutex;
use tokio::sync::mpsc::UnboundedSender;
use tokio::sync::oneshot;

use crate::controls::{Controls, Decision};
use crate::view;

pub struct Recorder {
    pub history: Arc<History>,
    pub session: SessionId,
    pub controls: Arc<Controls>,
    trunk: Arc<Trunk>,
    /// This is set if the recorder is for one branch of a research. Such a recorder sees only its own items.
    fork: Option<(BranchId, Mutex<Vec<Item>>)>,
}

struct Trunk {
    session_lock: Mutex<Option<SessionLock>>,
    branch: Mutex<Vec<Item>>,
    forks: Mutex<view::Forks>,
    last_call: AtomicU32,
    events: UnboundedSender<Event>,
}

impl Recorder {
    /// With `replaces`, the branch forks just before that item, which is returned.
    pub fn open(
        history: Arc<History>,
        session: &str,
        replaces: Option<ItemId>,
        events: UnboundedSender<Event>,
    ) -> Result<(Self, Option<Item>)> {
        let lock = history.lock(session)?;
        let items = history.items(session)?;
        let calls = items.iter().filter_map(|item| match view::unwrapped(&item.entry) {
            Entry::Reply(reply) => reply.calls.last().map(|call| call.id),
            _ => None,
        });
        let last_call = AtomicU32::new(calls.max().unwrap_or_default());
        let forks = Mutex::new(view::Forks::of(&items));
        let mut branch = view::branch(items);
        let fork = branch.iter().position(|item| Some(item.id) == replaces && matches!(item.entry, Entry::Question(_)));
        if replaces.is_some() && fork.is_none() {
            return Err(StoreProblem::NoSuchTurn { turns: view::split(&branch).count() }.into());
        }
        let replaced = fork.and_then(|position| branch.drain(position..).next());
        let trunk = Arc::new(Trunk {
            session_lock: Mutex::new(Some(lock)),
            branch: Mutex::new(branch),
            forks,
            last_call,
            events,
        });
        Ok((
            Self { history, session: session.into(), controls: Arc::new(Controls::new()), trunk, fork: None },
            replaced,
        ))
    }

    /// Opens `turn` again to add late verdicts. The turn must have ended, and be on the branch that is shown. No lock
    /// is taken.
    pub fn revisit(history: Arc<History>, session: &str, turn: ItemId, events: UnboundedSender<Event>) -> Result<Self> {
        let items = history.items(session)?;
        let forks = Mutex::new(view::Forks::of(&items));
        let mut branch = view::branch(items);
        let has_ended = |items: &&[Item]| {
            items.iter().rfind(|item| !view::is_late(item)).is_some_and(|last| matches!(last.entry, Entry::End(_)))
        };
        let last = view::split(&branch)
            .find(|items| items[0].id == turn)
            .filter(has_ended)
            .and_then(<[_]>::last)
            .map(|last| last.id);
        let end = branch.iter().position(|item| Some(item.id) == last);
        branch.truncate(end.ok_or(StoreProblem::NoSuchTurn { turns: view::split(&branch).count() })? + 1);
        let trunk = Trunk {
            session_lock: Mutex::new(None),
            branch: Mutex::new(branch),
            forks,
            last_call: AtomicU32::new(0),
            events,
        };
        Ok(Self {
            history,
            session: session.into(),
            controls: Arc::new(Controls::new()),
            trunk: Arc::new(trunk),
            fork: None,
        })
    }

    /// Returns the recorder of one branch of the last turn's research, with whatever that branch has done so far.
    pub fn fork(&self, branch: BranchId) -> Self {
        let items = self.with_trunk(|trunk| {
            let logged = view::Log::of(view::last_items(trunk)).branches.remove(&branch);
            logged.into_iter().flat_map(|logged| logged.entries).cloned().map(unstored).collect()
        });
        let (history, session, controls) = (self.history.clone(), self.session.clone(), self.controls.clone());
        Self { history, session, controls, trunk: self.trunk.clone(), fork: Some((branch, Mutex::new(items))) }
    }

    pub fn with_branch<T>(&self, read: impl FnOnce(&[Item]) -> T) -> T {
        match &self.fork {
            Some((_, items)) => read(&items.lock()),
            None => self.with_trunk(read),
        }
    }

    /// Returns the session's own items, even for a fork.
    pub fn with_trunk<T>(&self, read: impl FnOnce(&[Item]) -> T) -> T {
        read(&self.trunk.branch.lock())
    }

    pub fn turn_id(&self) -> ItemId {
        self.with_trunk(|trunk| view::split(trunk).next_back().map(|turn| turn[0].id)).unwrap_or_default()
    }

    /// Returns the question that opened the last turn.
    pub fn question(&self) -> Option<Question> {
        self.with_branch(|branch| match &view::split(branch).next_back()?.first()?.entry {
            Entry::Question(question) => Some(question.clone()),
            _ => None,
        })
    }

    /// Returns the branch's questions, oldest first. A revision that the user did not word is none.
    pub fn questions(&self) -> Vec<String> {
        let text = |item: &Item| match &item.entry {
            Entry::Question(Question { revision: Some(revision), .. }) if revision.change != Change::Instruct => None,
            Entry::Question(question) => Some(question.text.clone()),
            _ => None,
        };
        self.with_branch(|branch| branch.iter().filter_map(text).collect())
    }

    /// Returns the standing instructions of the session's project.
    pub fn project_instructions(&self) -> String {
        self.with_trunk(|trunk| match view::last_items(trunk).first().map(|item| &item.entry) {
            Some(Entry::Question(question)) => question.instructions.clone(),
            _ => String::new(),
        })
    }

    pub fn turn_has(&self, is_wanted: impl Fn(&Entry) -> bool) -> bool {
        self.with_branch(|branch| view::last_items(branch).iter().any(|item| is_wanted(&item.entry)))
    }

    pub fn has_called(&self) -> bool {
        self.turn_has(|entry| matches!(entry, Entry::Outcome(_)))
    }

    /// Records the entries that open a turn, all or none: a research without its scope would be resumed with the widest.
    pub fn begin(&self, opening: Vec<Entry>) -> Result<()> {
        let mut trunk = self.trunk.branch.lock();
        for item in self.history.append_all(&self.session, view::tip(&trunk), opening)? {
            self.trunk.forks.lock().add(&item);
            trunk.push(item);
        }
        drop(trunk);
        self.announce(false);
        Ok(())
    }

    pub fn append(&self, entry: Entry) -> Result<()> {
        self.store(entry)?;
        self.announce(false);
        Ok(())
    }

    pub fn note(&self, call: Option<CallId>, activity: Activity) -> Result<()> {
        self.append(Entry::Note { call, activity })
    }

    /// Returns where to keep `reply` while it streams. What a fork writes is not shown, and so is not kept.
    pub fn begin_streamed(&self, reply: Reply) -> Option<StreamedReply> {
        self.fork.is_none().then(|| self.history.begin_streamed(&self.session, self.with_trunk(view::tip), reply))
    }

    pub fn send(&self, event: Event) {
        // What a fork writes is no draft of the answer.
        if self.fork.is_none() || !matches!(event, Event::Draft { .. }) {
            // Nobody may be listening, and the turn is worth finishing all the same.
            let _ = self.trunk.events.send(event);
        }
    }

    /// Returns a number that no other call of the session has.
    pub fn next_call_id(&self) -> CallId {
        self.trunk.last_call.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// Every wait in a turn goes through here. Stopping drops the work, which closes its connections.
    pub async fn unless_stopped<T, E: From<Problem>>(&self, work: impl Future<Output = Result<T, E>>) -> Result<T, E> {
        self.until_stopped(work).await?
    }

    /// Does the same for work that cannot fail.
    pub async fn until_stopped<T>(&self, work: impl Future<Output = T>) -> Result<T> {
        self.controls.stopped.run_until_cancelled(work).await.ok_or(Problem::Stopped)
    }

    /// Puts `question` to the user, and waits until they allow or refuse.
    pub async fn decision(&self, call: CallId, question: Activity) -> Result<Decision> {
        let (sender, decision) = oneshot::channel();
        self.controls.awaiting.lock().insert(call, sender);
        self.note(Some(call), question)?;
        let decision = decision.await.unwrap_or(Decision::Refused);
        self.note(Some(call), if decision == Decision::Refused { Activity::Denied } else { Activity::Approved })?;
        Ok(decision)
    }

    /// The lock goes before the last event does, so whoever hears that the turn has ended can ask again at once.
    pub(crate) fn close(&self, ending: Ending, is_checking: bool) {
        let began = self.with_trunk(|trunk| view::last_items(trunk).first().map(|question| question.at));
        let synced = self.history.sync_files(&self.session, began.unwrap_or_default());
        let ending = synced.map_or_else(|error| Ending::Failed { error }, |()| ending);
        if let Err(error) = self.store(Entry::End(ending)) {
            // The failure cannot be stored, but it can still be shown.
            self.trunk.branch.lock().push(unstored(Entry::End(Ending::Failed { error })));
        }
        self.trunk.session_lock.lock().take();
        self.announce(is_checking);
    }

    pub fn is_open(&self) -> bool {
        self.trunk.session_lock.lock().is_some()
    }

    /// Takes the session again after [`Self::close`]. False if it has gone on meanwhile, or another version is shown.
    pub(crate) fn reopen(&self) -> bool {
        let Ok(lock) = self.history.lock(&self.session) else { return false };
        let is_last =
            self.history.items(&self.session).is_ok_and(|items| view::tip(&items) == self.with_trunk(view::tip));
        *self.trunk.session_lock.lock() = is_last.then_some(lock);
        is_last
    }

    /// Adds verdicts after the turn was closed. This needs no lock, since it changes no branch.
    pub fn append_late(&self, sentences: Vec<SentenceCheck>, usage: Usage, notes: Vec<Activity>) -> Result<()> {
        self.store(Entry::LateCheck { sentences, usage, notes })
    }

    /// Sends the late verdicts of a closed turn. Newer turns may follow it by now.
    pub fn announce_verdicts(&self, is_checking: bool) {
        if let Some(turn) = self.turn(is_checking) {
            self.send(Event::Verdicts { session: self.session.clone(), turn });
        }
    }

    /// Records an entry without sending the whole turn, for a job that has thousands and sends its own events.
    pub fn store(&self, entry: Entry) -> Result<()> {
        let stored = match &self.fork {
            Some((branch, _)) => Entry::Branch { branch: *branch, entry: entry.clone().into() },
            None => entry.clone(),
        };
        let mut trunk = self.trunk.branch.lock();
        let item = self.history.append(&self.session, view::tip(&trunk), stored)?;
        self.trunk.forks.lock().add(&item);
        trunk.push(item);
        drop(trunk);
        if let Some((_, items)) = &self.fork {
            items.lock().push(unstored(entry));
        }
        Ok(())
    }

    fn announce(&self, is_checking: bool) {
        if let Some(turn) = self.turn(is_checking) {
            let sources = self.history.sources(&self.session).unwrap_or_default();
            self.send(Event::Turn { session: self.session.clone(), turn, sources });
        }
    }

    fn turn(&self, is_checking: bool) -> Option<Box<Turn>> {
        let turn = self.with_trunk(view::last_turn)?;
        Some(Box::new(Turn { versions: self.trunk.forks.lock().versions(turn.id), is_checking, ..turn }))
    }
}

fn unstored(entry: Entry) -> Item {
    Item { id: ItemId::MAX, parent: None, at: jiff::Timestamp::now(), entry }
}
