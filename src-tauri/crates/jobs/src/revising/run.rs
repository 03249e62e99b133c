//! The steps of a revision.

use footnote_agent::Writer;
use footnote_evidence::markdown::parse;
use footnote_protocol::record::{Entry, Job, Reply, Usage};
use footnote_protocol::revision::Change;
use footnote_protocol::settings::Settings;
use footnote_protocol::window::Ask;
use footnote_protocol::{JobProblem, Result, SentenceCheck};
use footnote_record::{Recorder, view};
use footnote_services::models::Models;
use footnote_tools::TurnTools;
use jiff::Timestamp;

use super::verdicts::keep_verdicts;
use super::version::Base;
use crate::checking::{Reader, trace_reply};
use crate::paper::save_report;

pub struct Revising<'a> {
    pub recorder: &'a Recorder,
    pub ask: &'a Ask,
    pub settings: &'a Settings,
    pub tools: &'a TurnTools<'a>,
    pub models: &'a Models,
    pub reader: &'a Reader,
}

impl Revising<'_> {
    /// Leaves the new version as the turn's answer. If it fails before that, there is no new version.
    pub async fn run(&self) -> Result<()> {
        let Self { recorder, reader, .. } = *self;
        let revision = recorder.question().and_then(|question| question.revision).ok_or(JobProblem::NothingToRevise)?;
        let base = Base::of(recorder, &revision)?;
        let (mut writer, mut sourced) = (None, Vec::new());
        let text = match &revision.change {
            Change::Restore => view::as_answer(&base.document.blocks),
            Change::Remove => base.with(Vec::new())?,
            Change::Edit { text } => base.with(parse(text))?,
            Change::FindSource => {
                let (blocks, found) = self.find_sources(&base).await?;
                sourced = found;
                base.with(blocks)?
            }
            change @ (Change::Instruct | Change::Correct) => {
                let (blocks, model) = self.rewrite(&base, change).await?;
                reader.follow(&model);
                writer = Some(model);
                base.with(blocks)?
            }
        };
        let reply = self.reply(text, &base, writer.as_ref());
        let mut checks = trace_reply(recorder, reply.clone(), Timestamp::MAX).await?;
        keep_verdicts(&mut checks, &parse(&reply.text), &base, revision.change == Change::Restore);
        for checked in &mut checks {
            let is_it = |found: &&SentenceCheck| {
                found.text == checked.sentence.text && found.sources == checked.sentence.sources
            };
            if let Some(found) = sourced.iter().find(is_it) {
                checked.take_over(found);
            }
        }
        // A version without its verdicts would look as if all of it had passed, so the two are stored together.
        let sentences = checks.iter().map(|checked| checked.sentence.clone()).collect();
        recorder.begin(vec![Entry::Reply(reply), Entry::Check { sentences, usage: Usage::default() }])?;
        reader.read_in_turn(recorder, &mut checks).await?;
        let turns = recorder.with_branch(|branch| view::turns(branch, true));
        match turns.last().filter(|_| base.document.job == Job::Research) {
            Some(version) => save_report(recorder, view::as_document(&turns, version)),
            None => Ok(()),
        }
    }

    fn reply(&self, text: String, base: &Base, writer: Option<&Writer>) -> Reply {
        // The sentences that are kept still rest on the pictures that their writer saw.
        let pictures_seen = self.recorder.with_branch(|branch| {
            let items = view::split(branch).find(|items| items[0].id == base.document.id)?;
            Some(view::latest_answer(items)?.pictures_seen.clone())
        });
        let (model, mode) = writer.map(|writer| (writer.model.name.clone(), writer.mode)).unzip();
        Reply { text, model, mode, pictures_seen: pictures_seen.unwrap_or_default(), ..Reply::default() }
    }
}
