//! Checks an archive's answers anew against its own snapshots, by the trace alone.

use std::collections::HashSet;
use std::path::Path;

use footnote_evidence::check::{Checked, Checker, Circumstances, WrittenFile, amount_in, check_value};
use footnote_evidence::markdown::claims;
use footnote_jobs::is_among;
use footnote_protocol::grid::{GridCell, GridColumn, GridStep};
use footnote_protocol::record::{Archive, Entry, Item, Job};
use footnote_protocol::{Flag, Problem, Result, SentenceCheck, Snapshot, Turn, TurnStatus, Verdict, one_line};
use footnote_record::view;
use footnote_setup::blocking;

use super::{archive_file, soundness};

pub struct RecheckedClaim {
    /// This is `SESSION/TURN/SENTENCE`. The last two count from 1.
    pub id: String,
    pub check: SentenceCheck,
    /// This is the verdict that the file has.
    pub recorded: Option<Verdict>,
}

/// Returns the claims of an export or a backup, and a problem for each snapshot that was altered. Nothing is stored or
/// sent.
pub async fn check_archive(path: &Path) -> Result<(Vec<RecheckedClaim>, Vec<Problem>)> {
    let path = path.to_owned();
    blocking(move || {
        let (mut claims, mut altered) = (Vec::new(), Vec::new());
        for archive in archive_file::read(&path)? {
            let archive = archive.map_err(|left_out| left_out.problem)?;
            let alterations = soundness::alterations(&archive);
            // Spans cannot be expected to fit a text that was altered.
            if alterations.is_empty() {
                soundness::check(&archive).map_err(|fault| archive_file::invalid(&path, &fault))?;
            }
            altered.extend(alterations);
            for (number, Rechecked { turn, fresh, .. }) in (1..).zip(recheck(&archive)) {
                let told = fresh.into_iter().map(|fresh| fresh.sentence).filter(|one| one.is_claim || one.is_marked());
                claims.extend(told.map(|check| RecheckedClaim {
                    id: format!("{}/{number}/{}", archive.session, check.index + 1),
                    recorded: recorded(&turn, &check).map(|recorded| recorded.verdict),
                    check,
                }));
            }
        }
        Ok((claims, altered))
    })
    .await
}

struct Rechecked {
    turn: Turn,
    items: Vec<Item>,
    fresh: Vec<Checked>,
}

/// Returns the turns that are shown, then those of each other branch that a click would show.
fn recheck(archive: &Archive) -> Vec<Rechecked> {
    let (mut rechecked, mut seen) = (Vec::new(), HashSet::new());
    for branch in view::every_branch(&archive.items) {
        let (mut questions, mut written) = (String::new(), Vec::new());
        for (turn, items) in view::split(&branch).filter_map(|items| Some((view::turns(items, false).pop()?, items))) {
            questions += &format!("{}\n", turn.question);
            written.extend(view::written_files(items));
            if seen.insert(items.last().map(|last| last.id)) {
                let end = branch.iter().position(|item| item.id == turn.id).unwrap_or_default();
                let is_draft = turn.job == Job::CheckDraft || view::revised_draft(&branch[..=end]).is_some();
                let fresh = check_turn(&turn, is_draft, items, &archive.snapshots, &questions, &written);
                rechecked.push(Rechecked { fresh, items: items.to_vec(), turn });
            }
        }
    }
    rechecked
}

fn check_turn(
    turn: &Turn,
    is_draft: bool,
    items: &[Item],
    snapshots: &[Snapshot],
    questions: &str,
    written: &[WrittenFile],
) -> Vec<Checked> {
    let ended = items.iter().map(|item| item.at).max();
    let cited: Vec<_> = claims(&turn.blocks).into_iter().flat_map(|claim| claim.sources).collect();
    // A draft may be among the sources, and is never its own evidence.
    let usable = snapshots.iter().filter(|one| Some(one.taken) <= ended && (!is_draft || cited.contains(&one.source)));
    let usable: Vec<Snapshot> = usable.filter(|_| !turn.blocks.is_empty()).cloned().collect();
    let is_by_model = items.iter().rev().find_map(|item| match &item.entry {
        Entry::Reply(reply) => Some(reply.model.is_some()),
        _ => None,
    });
    let was_opened = |link: &str| is_among(link, usable.iter().filter_map(|one| one.url.as_deref()));
    let circumstances = Circumstances {
        gathered_sources: is_draft || view::excerpts(items).next().is_some(),
        is_by_model: is_draft || turn.job == Job::Revise || is_by_model == Some(true),
        leaves_citing_to_us: false,
        was_opened: &was_opened,
    };
    let mut checker = Checker::new(&usable, if is_draft { "" } else { questions });
    checker.written_files = written.to_vec();
    checker.pictures_seen = view::latest_answer(items).map(|answer| answer.pictures_seen.clone()).unwrap_or_default();
    checker.answer(&turn.blocks, circumstances)
}

fn recorded<'a>(turn: &'a Turn, fresh: &SentenceCheck) -> Option<&'a SentenceCheck> {
    turn.sentences.iter().find(|sentence| sentence.index == fresh.index)
}

/// Whether a rule refuses a sentence that the record lets pass, or the record's verdict is about other words.
fn is_flattered(turn: &Turn, fresh: &Checked) -> bool {
    match recorded(turn, &fresh.sentence) {
        Some(then) if one_line(&then.text) != one_line(&fresh.sentence.text) => fresh.sentence.is_claim,
        Some(then) => fresh.is_refused() && (!then.is_marked() || then.verdict == Verdict::Unchecked),
        // A turn that was cut off may never have been checked.
        None if turn.sentences.is_empty() && turn.status != TurnStatus::Done => false,
        None => fresh.sentence.is_marked() && !fresh.sentence.sources.is_empty(),
    }
}

/// Replaces each verdict that a rule refuses, flags the others as imported, and returns how many it replaced. None if
/// the record is so tangled that the corrections would not be shown. The first `known` items are ours, and are left alone.
pub fn correct_verdicts(archive: &mut Archive, known: usize) -> Option<usize> {
    let first_new = archive.items.get(known).map_or(0, |item| item.id);
    let with_news = |archive: &Archive| {
        let has_news = move |turn: &Rechecked| turn.items.iter().any(|item| item.id >= first_new);
        recheck(archive).into_iter().filter(has_news)
    };
    for item in archive.items.iter_mut().skip(known) {
        if let Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. } = &mut item.entry {
            let told = sentences
                .iter_mut()
                .filter(|sentence| sentence.is_claim || sentence.aside.is_some() || !sentence.sources.is_empty());
            for sentence in told.filter(|sentence| !sentence.flags.contains(&Flag::Imported)) {
                sentence.flags.push(Flag::Imported);
            }
        }
    }
    let mut count = 0;
    for Rechecked { turn, items, fresh } in with_news(archive) {
        let corrections: Vec<SentenceCheck> =
            fresh.into_iter().filter(|fresh| is_flattered(&turn, fresh)).map(|fresh| fresh.sentence).collect();
        if corrections.is_empty() {
            continue;
        }
        count += corrections.len();
        let mut sentences = turn.sentences;
        for mut correction in corrections {
            // The tree that was checked has the recorded citations in it already.
            let earlier = sentences.extract_if(.., |one| one.index == correction.index).last();
            correction.written = earlier.and_then(|earlier| earlier.written).or(correction.written);
            sentences.push(correction);
        }
        sentences.sort_by_key(|sentence| sentence.index);
        record(archive, &items, first_new, sentences)?;
    }
    let is_honest = |Rechecked { turn, fresh, .. }: &Rechecked| !fresh.iter().any(|fresh| is_flattered(turn, fresh));
    (count == 0 || with_news(archive).all(|turn| is_honest(&turn))).then_some(count)
}

/// Puts the corrected verdicts in the place of the turn's last check, or adds them as a late check.
fn record(archive: &mut Archive, turn: &[Item], first_new: u32, corrected: Vec<SentenceCheck>) -> Option<()> {
    let last = turn.iter().rfind(|item| matches!(item.entry, Entry::Check { .. } | Entry::LateCheck { .. }));
    let last = last.filter(|last| last.id >= first_new);
    match last.and_then(|last| archive.items.iter_mut().find(|item| item.id == last.id)).map(|item| &mut item.entry) {
        Some(Entry::Check { sentences, .. } | Entry::LateCheck { sentences, .. }) => *sentences = corrected,
        _ => {
            let (end, id) = (turn.last()?, archive.items.last()?.id + 1);
            archive.items.push(Item {
                id,
                parent: Some(end.id),
                at: end.at,
                entry: Entry::LateCheck { sentences: corrected, usage: Default::default(), notes: Vec::new() },
            });
        }
    }
    Some(())
}

/// Holds the cells that come from a file to the rules, and flags the verdicts that no rule can speak to. Returns how many
/// were corrected.
pub fn correct_cells(items: &mut [Item]) -> usize {
    let mut corrected = 0;
    for item in items {
        let Entry::Grid(GridStep::Filled { cells, .. }) = &mut item.entry else { continue };
        for (column, GridCell { value, check, amount, is_by_user, .. }) in cells {
            (*is_by_user, *amount) = (false, amount.take().and(value.as_deref()).and_then(amount_in));
            let Some(value) = value else { continue };
            let passage = check.as_ref().and_then(|check| check.evidence.first().cloned());
            let traced = check_value(&GridColumn::read(column), value, passage, "").sentence;
            match check {
                Some(check) if check.verdict == Verdict::Unsupported => {}
                Some(check) if traced.verdict != Verdict::Unsupported => {
                    check.flags.extend((!check.flags.contains(&Flag::Imported)).then_some(Flag::Imported));
                }
                _ => (*check, corrected) = (Some(traced), corrected + 1),
            }
        }
    }
    corrected
}
