//! The versions of a report, an answer or a draft. The first is a turn's answer, and each later one is a revision's.

use footnote_protocol::record::{Entry, Item, ItemId, Job, Question};
use footnote_protocol::{Step, Turn, TurnStatus};

use super::figures::place;

/// Leads each revision back to its first version, and numbers those that made a version.
pub fn link(turns: &mut [Turn]) {
    for position in 0..turns.len() {
        let (earlier, [turn, ..]) = turns.split_at_mut(position) else { break };
        let Some(revised) = &mut turn.revision else { continue };
        if let Some(base) = earlier.iter().find(|base| base.id == revised.original) {
            revised.original = original_of(base);
        }
        let before = earlier.iter().filter(|other| original_of(other) == revised.original && !other.blocks.is_empty());
        let before: Vec<&Turn> = before.collect();
        revised.number = (!turn.blocks.is_empty()).then_some(before.len().max(1) + 1);
        let calls: Vec<_> = before.into_iter().chain([&*turn]).flat_map(Turn::calls).collect();
        (turn.figures, turn.referred_tables) = place(&turn.blocks, &calls);
    }
}

pub fn original_of(turn: &Turn) -> ItemId {
    turn.revision.as_ref().map_or(turn.id, |revised| revised.original)
}

/// Returns a version as a whole turn: the first version's question, research and charts, with this version's text.
pub fn as_document(turns: &[Turn], version: &Turn) -> Turn {
    let family = turns.iter().filter(|turn| original_of(turn) == original_of(version) && turn.id <= version.id);
    let Some(original) = family.clone().next().filter(|first| first.id != version.id) else { return version.clone() };
    let calls = family.skip(1).flat_map(|turn| &turn.steps).filter(|step| matches!(step, Step::Call(_)));
    Turn {
        question: original.question.clone(),
        attachments: original.attachments.clone(),
        unread_files: original.unread_files.clone(),
        job: original.job,
        research: original.research.clone(),
        steps: original.steps.iter().chain(calls).cloned().collect(),
        model: original.model.clone().or(version.model.clone()),
        status: TurnStatus::Done,
        ..version.clone()
    }
}

/// Returns the turns that are no revisions, each in its newest version.
pub fn documents(turns: &[Turn]) -> Vec<Turn> {
    let is_first = |turn: &&Turn| turn.revision.is_none() || turns.iter().all(|other| other.id != original_of(turn));
    let newest = |first: &Turn| {
        let version = turns.iter().rfind(|turn| original_of(turn) == first.id && !turn.blocks.is_empty());
        as_document(turns, version.unwrap_or(first))
    };
    turns.iter().filter(is_first).map(newest).collect()
}

/// Returns the question of the draft that the branch's last turn revises, if it revises one.
pub fn revised_draft(branch: &[Item]) -> Option<&Question> {
    let mut questions = branch.iter().rev().filter_map(|item| match &item.entry {
        Entry::Question(question) => Some((item.id, question)),
        _ => None,
    });
    let mut base = questions.next()?.1.revision.as_ref()?.base;
    loop {
        let (_, question) = questions.find(|(id, _)| *id == base)?;
        match &question.revision {
            Some(revision) => base = revision.base,
            None => return Some(question).filter(|question| question.job == Job::CheckDraft),
        }
    }
}
