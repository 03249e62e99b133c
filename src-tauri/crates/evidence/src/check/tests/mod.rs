mod answers;
mod computations;
mod reading;
mod rules;
mod tables;

use footnote_protocol::{Difference, Flag, SentenceCheck, Verdict};

use super::*;
use crate::markdown::{parse, with_citations, write};

const MILL: &str = "The tide mill at Harrowmere stands at the mouth of the river Ember. It was built in 1793 by the miller \
    Agnes Thorne, who called it \"a patient machine\".\n\nIts pond holds 1,234,000 litres of water at a pressure of 2.5 MPa. \
    The wheel does not turn at neap tides. Visitor numbers rose by 15% last summer.\n\n\
    The mill closed in 1957, and reopened as a museum on 7 October 1984.";
const FERRY: &str = "A chain ferry crosses the estuary every twenty minutes. It carries up to twelve cars.";
const NEWS: &str = "新华社权威快报栏目报道，青溪水磨的游客数量去年增长了15%。水磨在冬季不对外开放。";

const QUESTION: &str = "What do 40 tickets cost?";

fn snapshots<'a>(texts: impl IntoIterator<Item = (SourceKind, &'a str)>) -> Vec<Snapshot> {
    texts
        .into_iter()
        .zip(1..)
        .map(|((kind, text), id)| Snapshot { id, source: id, kind, ..plain_snapshot(text) })
        .collect()
}

/// Sources 1 to 3 are pages and 4 is a snippet. The computations follow.
fn session(computations: &[&str]) -> Vec<Snapshot> {
    let pages = [MILL, FERRY, NEWS].map(|text| (SourceKind::Page, text));
    let snippet = (SourceKind::Snippet, "The quay cafe serves lunch on Sundays.");
    snapshots(
        pages.into_iter().chain([snippet]).chain(computations.iter().map(|text| (SourceKind::Computation, *text))),
    )
}

fn traced(checker: &Checker<'_>, answer: &str, gathered_sources: bool) -> Vec<Checked> {
    let was_opened = &|url: &str| url.contains("opened");
    checker.answer(
        &parse(answer),
        Circumstances { leaves_citing_to_us: false, gathered_sources, is_by_model: true, was_opened },
    )
}

fn checked(answer: &str, computations: &[&str], gathered_sources: bool) -> Vec<SentenceCheck> {
    let snapshots = session(computations);
    traced(&Checker::new(&snapshots, QUESTION), answer, gathered_sources)
        .into_iter()
        .map(|checked| checked.sentence)
        .collect()
}

/// Its verdict or quiet state, then each flag with its words and each figure that was worked out again.
fn outcome(sentence: &SentenceCheck) -> String {
    let state = match sentence.aside {
        Some(aside) => format!("{aside:?}"),
        None if !sentence.is_claim => "Remark".into(),
        None if sentence.flags.contains(&Flag::WordsMatch) => "Match".into(),
        None => format!("{:?}", sentence.verdict),
    };
    let is_contradicted =
        |claim: &str| sentence.differences.iter().any(|other| other.flag == Flag::Conflict && other.claim == claim);
    let differences =
        sentence.differences.iter().filter(|one| one.flag != Flag::Number || !is_contradicted(&one.claim));
    let differences = differences.map(|Difference { flag, claim, source }| {
        format!(", {flag:?} {claim}{}", source.as_ref().map(|source| format!(" / {source}")).unwrap_or_default())
    });
    let derivations = sentence.derivations.iter().map(|one| format!(", {} = {}", one.claim, one.formula));
    state + &differences.chain(derivations).collect::<String>()
}

/// Each case is an answer and the outcomes of its sentences, with "; " between them.
#[track_caller]
fn check_in(checker: &Checker<'_>, cases: &[(&str, &str)]) {
    let outcomes = |answer: &str| {
        traced(checker, answer, true).iter().map(|one| outcome(&one.sentence)).collect::<Vec<_>>().join("; ")
    };
    let wrong = cases
        .iter()
        .map(|(answer, expected)| (answer, outcomes(answer), expected))
        .filter(|(_, got, expected)| got != *expected);
    let wrong: String =
        wrong.map(|(answer, got, expected)| format!("\n{answer}\n     got {got}\n  wanted {expected}")).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[track_caller]
fn check_with(computations: &[&str], cases: &[(&str, &str)]) {
    check_in(&Checker::new(&session(computations), QUESTION), cases);
}

/// The page is source 1.
#[track_caller]
fn check_against(page: &str, cases: &[(&str, &str)]) {
    check_in(&Checker::new(&snapshots([(SourceKind::Page, page)]), ""), cases);
}
