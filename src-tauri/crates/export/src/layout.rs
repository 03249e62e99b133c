//! What a document says, in order, before it is put in any format.

use footnote_evidence::markdown::{has_title, holds, plain};
use footnote_protocol::record::Job;
use footnote_protocol::{Block, Flag, Turn, TurnStatus};
use serde_json::json;

use crate::appendix;
use crate::exhibits::Exhibits;
use crate::paper::{Detail, Paper};
use crate::parts::{Part, Prose};
use crate::styles::{self, CitationStyle};
use crate::text::{abridged, one_line};

const TITLE_CHARS: usize = 200;
const ASIDE_CHARS: usize = 600;

/// Returns the parts as they are to be written, with the citations in the paper's style.
pub fn lay_out(paper: &Paper) -> Vec<Part> {
    let mut parts = parts(paper);
    let usual = (paper.style.is_none() && paper.detail != Detail::Full).then(|| CitationStyle::usual(paper.language));
    if let Some(style) = paper.style.as_ref().or(usual.as_ref()) {
        styles::apply(paper, style, &mut parts);
    }
    for part in &mut parts {
        if let (Part::Prose(prose), Detail::Clean) = (part, paper.detail) {
            prose.checks.clear();
        }
    }
    parts
}

/// Returns the parts with Footnote's own citations.
pub fn parts(paper: &Paper) -> Vec<Part> {
    let (mut parts, mut exhibits) = (Vec::new(), Exhibits::new(paper));
    for turn in paper.turns.iter().filter(|turn| paper.detail == Detail::Full || !turn.blocks.is_empty()) {
        let title = own_title(paper, turn);
        let skipped = usize::from(title.is_some());
        parts.extend(heading(paper, turn, title));
        if paper.detail == Detail::Full {
            parts.extend(attached(paper, turn).map(aside));
        }
        parts.extend(answer(turn, skipped, &mut exhibits));
        parts.extend(exhibits.rest_of(turn));
        if paper.detail == Detail::Full {
            parts.extend(remarks(paper, turn));
            parts.extend(exhibits.working_tables(turn));
            parts.extend(
                turn.research.as_ref().and_then(|research| appendix::of(paper, &research.findings)).map(Part::Prose),
            );
        }
    }
    parts
}

fn aside(text: String) -> Part {
    Part::Aside(abridged(&text, ASIDE_CHARS))
}

/// Says what the check found, and how the turn ended.
fn remarks(paper: &Paper, turn: &Turn) -> Vec<Part> {
    let language = paper.language;
    let mut parts: Vec<Part> =
        turn.summary.iter().chain(turn.library_coverage()).map(|activity| aside(language.narrate(activity))).collect();
    let is_imported = turn.sentences.iter().any(|sentence| sentence.flags.contains(&Flag::Imported));
    parts.extend(is_imported.then(|| aside(paper.say("checked-imported"))));
    let limit = turn.research.as_ref().and_then(|research| research.cut_short);
    parts.extend(limit.map(|limit| aside(paper.say(&format!("limit-{}", json!(limit).as_str().unwrap_or_default())))));
    let ending = match turn.status {
        // A report is saved just before its turn ends.
        TurnStatus::Done | TurnStatus::Running => None,
        TurnStatus::Failed => turn.error.as_ref().map(|error| language.explain(error).message),
        TurnStatus::Stopped => Some(paper.say("export-stopped")),
        TurnStatus::Interrupted => Some(paper.say("export-interrupted")),
    };
    parts.extend(ending.map(aside));
    parts
}

/// Returns the title that a report or a draft opens with. One that has a mark stays in the text, where the mark shows.
fn own_title(paper: &Paper, turn: &Turn) -> Option<String> {
    let title = turn.blocks.first().filter(|_| turn.job != Job::Answer && has_title(&turn.blocks))?;
    let is_marked = turn.sentences.iter().any(|check| check.is_marked() && holds(title, check.index));
    (!is_marked || paper.detail == Detail::Clean).then(|| plain(std::slice::from_ref(title)))
}

fn heading(paper: &Paper, turn: &Turn, title: Option<String>) -> Vec<Part> {
    let needs_question = paper.detail == Detail::Full || paper.detail == Detail::Clean && turn.job != Job::CheckDraft;
    if title.is_none() && !needs_question {
        return Vec::new();
    }
    let question = turn.question.trim();
    let (first, rest) = question.split_once('\n').unwrap_or((question, ""));
    let text = abridged(title.as_deref().unwrap_or(first), TITLE_CHARS);
    let rest = if text == one_line(first) { rest.trim() } else { question };
    let date = turn.asked.to_zoned_datetime(paper.zone.clone()).date().to_string();
    let maker = ["Footnote", &date].into_iter().chain(turn.model.as_deref()).collect::<Vec<_>>().join(" · ");
    let byline = if paper.detail == Detail::Full { abridged(&maker, TITLE_CHARS) } else { date };
    let title = Part::Title { text, byline, is_report: turn.job == Job::Research };
    // A draft is its own answer, and would be there twice.
    let shows_rest = !rest.is_empty() && turn.job != Job::CheckDraft && paper.detail == Detail::Full;
    let rest = shows_rest.then(|| Part::Question(rest.into()));
    [title].into_iter().chain(rest).collect()
}

fn attached(paper: &Paper, turn: &Turn) -> Option<String> {
    let read = turn.attachments.iter().filter_map(|file| Some(&*paper.sources.get(&file.source)?.source.title));
    let names: Vec<&str> = read.chain(turn.unread_files.iter().filter_map(|path| path.rsplit('/').next())).collect();
    (!names.is_empty()).then(|| paper.language.say("export-attached", &json!({ "names": names.join(", ") })))
}

/// Returns the text after its first `skipped` blocks, with each chart after the block that discusses it.
fn answer(turn: &Turn, skipped: usize, exhibits: &mut Exhibits<'_>) -> Vec<Part> {
    let mut blocks = turn.blocks[skipped..].to_vec();
    let levels = blocks.iter().filter_map(|block| match block {
        Block::Heading { level, .. } => Some(*level),
        _ => None,
    });
    let top = levels.min().unwrap_or(2);
    put_under_title(&mut blocks, top);
    let (mut parts, mut prose) = (Vec::new(), Prose::default());
    for (block, position) in blocks.into_iter().zip(skipped..) {
        let checks = turn.sentences.iter().filter(|check| holds(&block, check.index));
        prose.checks.extend(checks.map(|check| (check.index, check.clone())));
        prose.blocks.push(block);
        let charts = exhibits.charts_after(turn, position);
        if !charts.is_empty() || position + 1 == turn.blocks.len() {
            parts.push(Part::Prose(std::mem::take(&mut prose)));
            parts.extend(charts);
        }
    }
    parts
}

/// The `top` level becomes the second.
fn put_under_title(blocks: &mut [Block], top: u8) {
    for block in blocks {
        match block {
            Block::Heading { level, .. } => *level = level.saturating_sub(top).min(4) + 2,
            Block::List { items, .. } => items.iter_mut().for_each(|item| put_under_title(&mut item.blocks, top)),
            Block::Quote { blocks } => put_under_title(blocks, top),
            _ => {}
        }
    }
}

/// The title for the file's properties.
pub fn title_of<'a>(paper: &'a Paper, parts: &'a [Part]) -> &'a str {
    match parts.first() {
        Some(Part::Title { text, is_report: true, .. }) if paper.turns.len() == 1 => text,
        _ => &paper.title,
    }
}
