//! Who reads a sentence for meaning: a capable model, or else the local checker. Each sentence is read once.

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, Mutex};

use footnote_evidence::check::Checked;
use footnote_protocol::record::{Entry, Item, Usage};
use footnote_protocol::settings::{NO_MODEL, Settings};
use footnote_protocol::{Activity, Flag, Method, Problem, Result, SentenceCheck, SnapshotId, SourceId};
use footnote_setup::CHECKER;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::judge::Judge;
use super::local::LocalChecker;
use super::record;
use crate::services::chosen_model;
use crate::turn::Recorder;
use crate::writer::Writer;
use crate::{Engine, locked};

pub struct Reader {
    engine: Engine,
    settings: Settings,
    /// The model that the user asked for, in place of the chosen one.
    requested: Option<String>,
    /// Looked for when it is first needed, since that may ask the keychain and the server.
    judge: OnceCell<Option<Judge>>,
    known: Mutex<HashMap<Key, SentenceCheck>>,
}

/// What came of a reading, apart from its verdicts.
#[derive(Default)]
pub struct Reading {
    pub usage: Usage,
    /// What kept a reader from reading.
    pub notes: Vec<Activity>,
}

impl Reading {
    pub fn was_stopped(&self) -> bool {
        self.notes.contains(&Activity::CheckStopped)
    }
}

/// What makes a sentence the same as one that was read.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    statement: String,
    before: Option<String>,
    cited: Vec<SourceId>,
    snapshots: BTreeSet<SnapshotId>,
}

impl Key {
    fn new(statement: &str, before: Option<String>, sentence: &SentenceCheck) -> Self {
        Self {
            statement: statement.into(),
            before,
            cited: sentence.written.as_ref().unwrap_or(&sentence.sources).clone(),
            snapshots: sentence.evidence.iter().map(|passage| passage.snapshot).collect(),
        }
    }

    fn of(checked: &Checked) -> Option<Self> {
        checked.brief.as_ref().map(|brief| Self::new(&brief.statement, brief.before.clone(), &checked.sentence))
    }
}

impl Reader {
    pub fn new(engine: &Engine, settings: &Settings, requested: Option<&str>) -> Self {
        let (engine, settings, requested) = (engine.clone(), settings.clone(), requested.map(Into::into));
        Self { engine, settings, requested, judge: OnceCell::new(), known: Mutex::default() }
    }

    /// The model that wrote the answer judges it, unless the settings name another.
    pub fn follow(&self, writer: &Writer) {
        if self.settings.check.model.is_none() {
            let is_fit = self.settings.check.judge && writer.can_judge();
            // A research has many writers, and the first will do.
            let _ = self.judge.set(is_fit.then(|| Judge::new(writer.model.clone(), None)));
        }
    }

    /// Takes over what a model said of sentences in earlier turns.
    pub fn remember(&self, branch: &[Item]) {
        for item in branch {
            let (Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. }) = &item.entry else { continue };
            let judged =
                sentences.iter().filter(|one| one.method == Method::Model && !one.flags.contains(&Flag::Imported));
            locked(&self.known).extend(judged.map(|one| (Key::new(&one.text, None, one), one.clone())));
        }
    }

    /// Whether [`Self::read`] may change any of them.
    pub fn has_work(&self, checks: &[Checked]) -> bool {
        let may_have_judge = self.judge.get().map_or_else(|| self.judge_name().is_some(), Option::is_some);
        may_have_judge && checks.iter().any(|checked| checked.brief.is_some())
            || checks.iter().any(Checked::needs_local_reading) && self.local().is_some()
    }

    /// The local checker reads what no model did. The verdicts so far are kept, whatever goes wrong.
    pub async fn read(&self, checks: &mut [Checked], stopped: &CancellationToken) -> Reading {
        let keys: Vec<Option<Key>> = checks.iter().map(Key::of).collect();
        self.recall(checks, &keys);
        let mut reading = Reading::default();
        let both = async {
            if checks.iter().any(|checked| checked.brief.is_some())
                && let Err(cause) = self.judge(checks, &mut reading.usage).await
            {
                reading.notes.push(Activity::JudgeFailed { cause });
            }
            if let Some(local) = self.local()
                && let Err(cause) = local.read(checks).await
            {
                reading.notes.push(Activity::CheckerFailed { cause });
            }
        };
        if stopped.run_until_cancelled(both).await.is_none() {
            reading.notes.push(Activity::CheckStopped);
        }
        let read = keys.into_iter().zip(checks).filter(|(_, checked)| checked.brief.is_none());
        locked(&self.known).extend(read.filter_map(|(key, checked)| Some((key?, checked.sentence.clone()))));
        reading
    }

    /// For a turn that waits for its verdicts, as a research does. Only Stop and a failure to record are errors.
    pub async fn read_in_turn(&self, recorder: &Recorder, checks: &mut [Checked]) -> Result<()> {
        if !self.has_work(checks) {
            return Ok(());
        }
        recorder
            .note(None, Activity::Judging { count: checks.iter().filter(|checked| checked.brief.is_some()).count() })?;
        let reading = self.read(checks, recorder.controls.stopped()).await;
        record(recorder, checks, reading.usage)?;
        if reading.was_stopped() {
            return Err(Problem::Stopped);
        }
        reading.notes.into_iter().try_for_each(|note| recorder.note(None, note))
    }

    fn recall(&self, checks: &mut [Checked], keys: &[Option<Key>]) {
        let known = locked(&self.known);
        for (checked, key) in checks.iter_mut().zip(keys) {
            if let Some(earlier) = key.as_ref().and_then(|key| known.get(key)) {
                checked.take_over(earlier);
            }
        }
    }

    async fn judge(&self, checks: &mut [Checked], usage: &mut Usage) -> Result<()> {
        match self.judge.get_or_try_init(|| self.find_judge()).await? {
            Some(judge) => judge.read(checks, usage).await,
            None => Ok(()),
        }
    }

    /// Whoever asks for no model gets none, whatever the settings name.
    fn judge_name(&self) -> Option<&str> {
        let Settings { check, model: chosen, .. } = &self.settings;
        let requested = self.requested.as_deref();
        let name = check.model.as_deref().or(requested).unwrap_or(chosen);
        (check.judge && name != NO_MODEL && requested != Some(NO_MODEL)).then_some(name)
    }

    async fn find_judge(&self) -> Result<Option<Judge>> {
        let Some((entry, model)) = chosen_model(&self.settings, Some(self.judge_name().unwrap_or(NO_MODEL)))? else {
            return Ok(None);
        };
        // A model that the user named as the judge is taken at their word.
        let found = match self.settings.check.model {
            Some(_) => Some(self.engine.model(entry, model, None).await?),
            None => self.engine.model_fit_to_judge(entry, model).await?.map(|model| (model, None)),
        };
        Ok(found.map(|(model, lease)| Judge::new(Arc::new(model), lease)))
    }

    fn local(&self) -> Option<LocalChecker> {
        let folder = self.engine.checker_folder();
        CHECKER.is_installed(&folder).then(|| LocalChecker { folder, turn: self.engine.checks.local_turn.clone() })
    }
}
