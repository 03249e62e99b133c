//! Which version of a turn's answer stands, and how it reads once its citations are put right.

use footnote_evidence::markdown::{parse, realigned, with_citations, write};
use footnote_protocol::record::{Entry, Item, Reply};
use footnote_protocol::{Activity, Block, Flag, SentenceCheck, Turn, TurnStatus, Verdict, Version};

/// `turn.status` must be set already.
pub fn fill_in(turn: &mut Turn, items: &[Item]) {
    let mut versions: Vec<(&str, Option<&[SentenceCheck]>)> = Vec::new();
    for item in items {
        match &item.entry {
            Entry::Reply(reply) if reply.calls.is_empty() && !reply.text.trim().is_empty() => {
                versions.push((reply.text.trim(), None))
            }
            Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. } => {
                if let Some((_, checks)) = versions.last_mut() {
                    *checks = Some(sentences);
                }
            }
            Entry::Note { activity: Activity::RepairFailed { .. }, .. } | Entry::End(_) => {
                drop_unchecked_repair(&mut versions)
            }
            _ => {}
        }
    }
    if turn.status != TurnStatus::Running {
        drop_unchecked_repair(&mut versions);
    }
    let version = |(text, checks): (&str, Option<&[SentenceCheck]>)| {
        let blocks = parse(text);
        let sentences = realigned(&blocks, checks.unwrap_or_default());
        Version { blocks: with_citations(blocks, &sentences), sentences }
    };
    let Some(standing) = versions.pop() else { return };
    Version { blocks: turn.blocks, sentences: turn.sentences } = version(standing);
    let was_recited = turn.sentences.iter().any(|sentence| sentence.written.is_some());
    turn.answer = if was_recited { as_answer(&turn.blocks) } else { standing.0.into() };
    turn.first_version = versions.first().copied().map(version);

    let claims = || turn.sentences.iter().filter(|sentence| sentence.is_claim);
    let found = claims().filter(|sentence| sentence.verdict == Verdict::Supported).count();
    let unread =
        claims().filter(|sentence| sentence.flags.contains(&Flag::WordsMatch) && !sentence.is_marked()).count();
    turn.summary = match claims().count() {
        0 => {
            let cites_nothing = turn.sentences.iter().all(|sentence| sentence.sources.is_empty());
            (turn.model.is_some() && !turn.sentences.is_empty() && cites_nothing).then_some(Activity::NoSourceUsed)
        }
        count if claims().all(|sentence| sentence.flags.contains(&Flag::FromPicture)) => {
            Some(Activity::ReadFromPictures { count })
        }
        total => Some(Activity::Checked { found, unread, total }),
    };
}

/// Returns the reply that a new check is about: the turn's last, unless that one calls a tool or is a repair that did
/// not stand.
pub fn latest_answer(items: &[Item]) -> Option<&Reply> {
    let (mut latest, mut checked) = (None, None);
    for item in items {
        match &item.entry {
            Entry::Reply(reply) => latest = reply.calls.is_empty().then_some(reply),
            Entry::Check { .. } => checked = latest,
            Entry::Note { activity: Activity::RepairFailed { .. }, .. } => latest = checked,
            _ => {}
        }
    }
    latest
}

/// Writes the blocks as Markdown that cites like `[1]`.
pub fn as_answer(blocks: &[Block]) -> String {
    write(blocks, &|source| format!("[{source}]"))
}

/// A repair that was stopped, failed or was turned down never takes the place of a whole answer.
fn drop_unchecked_repair(versions: &mut Vec<(&str, Option<&[SentenceCheck]>)>) {
    if versions.len() > 1 {
        versions.pop_if(|(_, checks)| checks.is_none());
    }
}
