//! Reads an answer after its turn has ended, so that the user sees it at once and can ask on meanwhile.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use footnote_evidence::check::Checked;
use footnote_protocol::record::{Ending, ItemId};
use footnote_protocol::settings::Settings;
use footnote_protocol::{Activity, Flag, Method, Problem, Result, SessionId};
use tokio::sync::mpsc::unbounded_channel;
use tokio_util::sync::CancellationToken;

use super::Reader;
use super::repair::can_be_mended;
use super::trace::trace;
use crate::registry::Registry;
use crate::turn::{Recorder, Running};
use crate::writer::Writer;
use crate::{Engine, locked, view};

/// The checks that are under way.
#[derive(Default)]
pub struct Checks {
    late: Mutex<HashMap<(SessionId, ItemId), CancellationToken>>,
    pub(super) local_turn: Arc<tokio::sync::Mutex<()>>,
}

impl Checks {
    pub fn is_reading(&self, session: &str, turn: ItemId) -> bool {
        locked(&self.late).contains_key(&(session.into(), turn))
    }

    pub fn stop(&self, session: &str) {
        locked(&self.late).iter().filter(|((own, _), _)| own == session).for_each(|(_, stopped)| stopped.cancel());
    }

    fn enter(self: &Arc<Self>, recorder: &Recorder) -> UnderWay {
        let key = (recorder.session.clone(), recorder.turn_id());
        locked(&self.late).insert(key.clone(), recorder.controls.stopped().clone());
        UnderWay { checks: self.clone(), key }
    }
}

/// A check is listed for as long as this lives.
struct UnderWay {
    checks: Arc<Checks>,
    key: (SessionId, ItemId),
}

impl Drop for UnderWay {
    fn drop(&mut self) {
        locked(&self.checks.late).remove(&self.key);
    }
}

/// What follows a finished answer: its reading, and one chance to mend what failed.
pub struct Review<'a> {
    pub engine: &'a Engine,
    pub recorder: &'a Recorder,
    pub settings: &'a Settings,
    pub reader: &'a Reader,
}

impl Review<'_> {
    /// Ends the turn. It is opened again for a repair, unless the user has asked on by then.
    pub async fn run(
        &self,
        mut checks: Vec<Checked>,
        registry: &mut Registry<'_>,
        writer: Option<Writer>,
    ) -> Result<()> {
        let Self { engine, recorder, settings, .. } = *self;
        let mut mender = writer.filter(|writer| settings.check.repair && writer.can_mend());
        loop {
            let will_mend = |checks: &[Checked]| mender.is_some() && checks.iter().any(can_be_mended);
            if !self.reader.has_work(&checks) && !will_mend(&checks) {
                engine.close(recorder, Ending::Done, false);
                return Ok(());
            }
            let under_way = engine.checks.enter(recorder);
            engine.close(recorder, Ending::Done, true);
            let was_stopped = self.read(&mut checks).await?;
            let is_mending = will_mend(&checks) && !was_stopped && engine.reopen(recorder);
            drop(under_way);
            let Some(mut writer) = mender.take().filter(|_| is_mending) else {
                recorder.announce_verdicts(false);
                return Ok(());
            };
            match engine.repair(recorder, registry, &mut writer, settings.limits.steps, &checks).await? {
                Some(mended) => checks = mended,
                None => checks.clear(),
            }
        }
    }

    /// Returns whether it was stopped.
    async fn read(&self, checks: &mut [Checked]) -> Result<bool> {
        if !self.reader.has_work(checks) {
            return Ok(self.recorder.controls.stopped().is_cancelled());
        }
        let count = checks.iter().filter(|checked| checked.brief.is_some()).count();
        let reading = self.reader.read(checks, self.recorder.controls.stopped()).await;
        let (was_stopped, usage) = (reading.was_stopped(), reading.usage);
        let notes = [Activity::Judging { count }].into_iter().chain(reading.notes).collect();
        self.recorder.append_late(checks.iter().map(|checked| checked.sentence.clone()).collect(), usage, notes)?;
        Ok(was_stopped)
    }
}

impl Engine {
    /// Reads the sentences of an ended turn that nothing has read, as when the local checker has just been installed.
    pub fn read_turn(&self, session: &str, turn: ItemId) -> Result<Running> {
        let (sender, events) = unbounded_channel();
        let running = Running { session: session.into(), events };
        if self.checks.is_reading(session, turn) {
            return Ok(running);
        }
        let (recorder, settings) = (Recorder::revisit(self.history.clone(), session, turn, sender)?, self.settings()?);
        let (engine, under_way) = (self.clone(), self.checks.enter(&recorder));
        recorder.announce_verdicts(true);
        tokio::spawn(async move {
            let reader = Reader::new(&engine, &settings, None);
            let review = Review { engine: &engine, recorder: &recorder, settings: &settings, reader: &reader };
            if let Err(problem) = async { review.read(&mut unread(&recorder).await?).await }.await {
                tracing::warn!(session = recorder.session, %problem, "late check");
            }
            drop(under_way);
            recorder.announce_verdicts(false);
        });
        Ok(running)
    }
}

/// The turn's checks as they are stored, with a brief for each that rests on words alone.
async fn unread(recorder: &Recorder) -> Result<Vec<Checked>> {
    let turn = recorder.with_branch(view::last_turn).ok_or(Problem::NoSuchTurn { turns: 0 })?;
    let ended = recorder.with_branch(|branch| branch.iter().rfind(|item| !view::is_late(item)).map(|end| end.at));
    let mut fresh: HashMap<usize, Checked> = trace(recorder, ended.unwrap_or_default())
        .await?
        .into_iter()
        .map(|checked| (checked.sentence.index, checked))
        .collect();
    let each = turn.sentences.into_iter().map(|stored| {
        let is_unread = stored.method == Method::Text && stored.is_claim;
        match fresh
            .remove(&stored.index)
            .filter(|fresh| is_unread && fresh.sentence.text == stored.text)
            .filter(|fresh| fresh.brief.is_some())
        {
            Some(mut fresh) => {
                let links = stored.differences.iter().filter(|difference| difference.flag == Flag::UnopenedLink);
                links.for_each(|link| fresh.flag_link(&link.claim));
                fresh
            }
            None => Checked::new(stored),
        }
    });
    Ok(each.collect())
}
