//! Who reads a sentence for meaning: a capable model, or else the local checker. Each sentence is read once.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use footnote_agent::{Writer, model_fit_to_judge};
use footnote_evidence::check::Checked;
use footnote_protocol::record::{Entry, Item, Usage};
use footnote_protocol::settings::{NO_MODEL, Settings};
use footnote_protocol::{Activity, Flag, Method, ModelProblem, Problem, Result, SentenceCheck, SnapshotId, SourceId};
use footnote_record::Recorder;
use footnote_services::checker::LocalChecker;
use footnote_services::config::chosen_model;
use footnote_services::models::Models;
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use tokio_util::sync::CancellationToken;

use super::disputes::Dispute;
use super::judge::Judge;
use super::trace::record_checks;

pub struct Reader {
    models: Models,
    checker: LocalChecker,
    settings: Settings,
    /// This is the model that the user asked for, in place of the chosen one.
    requested: Option<String>,
    /// The judge is looked for when it is first needed, since that may ask the keychain and the server.
    judge: OnceCell<Option<Judge>>,
    known: Mutex<HashMap<Key, SentenceCheck>>,
}

/// This is what came of a reading, apart from its verdicts.
#[derive(Default)]
pub struct Reading {
    pub usage: Usage,
    /// This is what kept a reader from reading.
    pub notes: Vec<Activity>,
}

impl Reading {
    pub fn was_stopped(&self) -> bool {
        self.notes.contains(&Activity::CheckStopped)
    }

    /// Fails if the user's Stop or spending cap ended it. A job that can be resumed must then read these sentences again.
    pub fn whole(&self) -> Result<()> {
        self.notes.iter().try_for_each(|note| match note {
            Activity::CheckStopped => Err(Problem::Stopped),
            Activity::JudgeFailed { cause: cause @ Problem::Model(ModelProblem::CapReached { .. }) } => {
                Err(cause.clone())
            }
            _ => Ok(()),
        })
    }
}

/// This is what makes a sentence the same as one that was read.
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
    pub fn new(models: &Models, checker: &LocalChecker, settings: &Settings, requested: Option<&str>) -> Self {
        Self {
            models: models.clone(),
            checker: checker.clone(),
            settings: settings.clone(),
            requested: requested.map(Into::into),
            judge: OnceCell::new(),
            known: Mutex::default(),
        }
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
            self.known.lock().extend(judged.map(|one| (Key::new(&one.text, None, one), one.clone())));
        }
    }

    /// Whether [`Self::read`] may change any of them.
    pub fn has_work(&self, checks: &[Checked]) -> bool {
        let may_have_judge = self.judge.get().map_or_else(|| self.judge_name().is_some(), Option::is_some);
        may_have_judge && checks.iter().any(|checked| checked.brief.is_some())
            || checks.iter().any(Checked::needs_local_reading) && self.checker.is_installed()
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
            if self.checker.is_installed()
                && let Err(cause) = self.checker.read(checks).await
            {
                reading.notes.push(Activity::CheckerFailed { cause });
            }
        };
        if stopped.run_until_cancelled(both).await.is_none() {
            reading.notes.push(Activity::CheckStopped);
        }
        let read = keys.into_iter().zip(checks).filter(|(_, checked)| checked.brief.is_none());
        self.known.lock().extend(read.filter_map(|(key, checked)| Some((key?, checked.sentence.clone()))));
        reading
    }

    /// Reads while the turn waits, as a research does. Only Stop and a failure to record are errors.
    pub async fn read_in_turn(&self, recorder: &Recorder, checks: &mut [Checked]) -> Result<Reading> {
        if !self.has_work(checks) {
            return Ok(Reading::default());
        }
        recorder
            .note(None, Activity::Judging { count: checks.iter().filter(|checked| checked.brief.is_some()).count() })?;
        let reading = self.read(checks, recorder.controls.stopped()).await;
        record_checks(recorder, checks, reading.usage)?;
        if reading.was_stopped() {
            return Err(Problem::Stopped);
        }
        for note in &reading.notes {
            recorder.note(None, note.clone())?;
        }
        Ok(reading)
    }

    /// Returns whether each pair of sources disagrees. What no reader could decide counts as a disagreement.
    pub async fn weigh_disputes(&self, disputes: &[Dispute]) -> (Vec<bool>, Usage) {
        let (mut verdicts, mut usage) = (vec![None; disputes.len()], Usage::default());
        if !disputes.is_empty()
            && let Ok(Some(judge)) = self.judge.get_or_try_init(|| self.find_judge()).await
            && let Err(problem) = judge.weigh_disputes(disputes, &mut verdicts, &mut usage).await
        {
            tracing::warn!(%problem, "disputes not judged");
        }
        let open = disputes.iter().zip(&verdicts).filter(|(_, verdict)| verdict.is_none());
        let pairs: Vec<_> = open.map(|(dispute, _)| (dispute.passage.clone(), dispute.finding.clone())).collect();
        let mut local = self.checker.contradictions(pairs).await.unwrap_or_default().into_iter();
        (verdicts.into_iter().map(|verdict| verdict.or_else(|| local.next()).unwrap_or(true)).collect(), usage)
    }

    fn recall(&self, checks: &mut [Checked], keys: &[Option<Key>]) {
        let known = self.known.lock();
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
            Some(_) => Some(self.models.open(entry, model, None).await?),
            None => model_fit_to_judge(&self.models, entry, model).await?.map(|model| (model, None)),
        };
        Ok(found.map(|(model, lease)| Judge::new(Arc::new(model), lease)))
    }
}
