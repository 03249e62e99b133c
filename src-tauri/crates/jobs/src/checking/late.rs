//! Reads an answer after its turn has ended, so that the user sees it at once and can ask on meanwhile.

use std::collections::HashMap;
use std::sync::Arc;

use footnote_agent::{Registry, Writer};
use footnote_evidence::check::Checked;
use footnote_protocol::record::Ending;
use footnote_protocol::settings::Settings;
use footnote_protocol::{Activity, Flag, Method, Result, StoreProblem};
use footnote_record::{ActiveTurns, Recorder, view};
use footnote_services::library::Library;

use super::reader::Reader;
use super::repair::{can_be_mended, repair};
use super::trace::trace;

/// This is what follows a finished answer: its reading, and one chance to mend what failed.
pub struct Review<'a> {
    pub active: &'a Arc<ActiveTurns>,
    pub library: &'a Library,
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
        let Self { active, library, recorder, settings, reader } = *self;
        let mut mender = writer.filter(|writer| settings.check.repair && writer.can_mend());
        loop {
            let will_mend = |checks: &[Checked]| mender.is_some() && checks.iter().any(can_be_mended);
            if !reader.has_work(&checks) && !will_mend(&checks) {
                active.close(recorder, Ending::Done, false);
                return Ok(());
            }
            let under_way = active.begin_late_check(recorder);
            active.close(recorder, Ending::Done, true);
            let was_stopped = read_late(recorder, reader, &mut checks).await?;
            let is_mending = will_mend(&checks) && !was_stopped && active.reopen(recorder);
            drop(under_way);
            let Some(mut writer) = mender.take().filter(|_| is_mending) else {
                recorder.announce_verdicts(false);
                return Ok(());
            };
            match repair(recorder, library, registry, &mut writer, settings.limits.steps, &checks).await? {
                Some(mended) => checks = mended,
                None => checks.clear(),
            }
        }
    }
}

/// Reads the sentences of an ended turn that nothing has read yet.
pub async fn read_unread(recorder: &Recorder, reader: &Reader) -> Result<()> {
    read_late(recorder, reader, &mut unread(recorder).await?).await?;
    Ok(())
}

/// Returns whether the reading was stopped.
async fn read_late(recorder: &Recorder, reader: &Reader, checks: &mut [Checked]) -> Result<bool> {
    if !reader.has_work(checks) {
        return Ok(recorder.controls.stopped().is_cancelled());
    }
    let count = checks.iter().filter(|checked| checked.brief.is_some()).count();
    let reading = reader.read(checks, recorder.controls.stopped()).await;
    let (was_stopped, usage) = (reading.was_stopped(), reading.usage);
    let notes = [Activity::Judging { count }].into_iter().chain(reading.notes).collect();
    recorder.append_late(checks.iter().map(|checked| checked.sentence.clone()).collect(), usage, notes)?;
    Ok(was_stopped)
}

/// Returns the turn's checks as they are stored, with a brief for each that rests on words alone.
async fn unread(recorder: &Recorder) -> Result<Vec<Checked>> {
    let turn = recorder.with_branch(view::last_turn).ok_or(StoreProblem::NoSuchTurn { turns: 0 })?;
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
                for link in links {
                    fresh.flag_link(&link.claim);
                }
                fresh
            }
            None => Checked::new(stored),
        }
    });
    Ok(each.collect())
}
