//! What a document says, in order, before it is put in any format.

use std::collections::BTreeMap;

use footnote_protocol::record::Job;
use footnote_protocol::{Block, Flag, SentenceCheck, Turn, TurnStatus};
use serde_json::json;

use crate::paper::{Image, Paper};
use crate::text::{abridged, one_line};
use crate::{appendix, exhibits};

const TITLE_CHARS: usize = 200;
const ASIDE_CHARS: usize = 600;

pub enum Part {
    /// A turn's question. `byline` is its date and its model.
    Title {
        text: String,
        byline: String,
        is_report: bool,
    },
    /// The rest of a long question.
    Question(String),
    /// A line in our own words.
    Aside(String),
    Prose(Prose),
    /// The caption comes first.
    Table {
        caption: String,
        table: Prose,
    },
    /// It holds its own title.
    Chart {
        title: String,
        svg: String,
    },
    Picture {
        caption: String,
        image: Image,
    },
}

#[derive(Clone, Default)]
pub struct Prose {
    /// No heading among them is of the first level, which is the titles'.
    pub blocks: Vec<Block>,
    /// By the index of a sentence or row.
    pub checks: BTreeMap<usize, SentenceCheck>,
}

pub fn parts(paper: &Paper) -> Vec<Part> {
    paper.turns.iter().flat_map(|turn| turn_parts(paper, turn)).collect()
}

fn turn_parts(paper: &Paper, turn: &Turn) -> Vec<Part> {
    let language = paper.language;
    let aside = |text: String| Part::Aside(abridged(&text, ASIDE_CHARS));
    let mut parts = heading(paper, turn);
    parts.extend(attached(paper, turn).map(aside));
    parts.extend((!turn.blocks.is_empty()).then(|| Part::Prose(answer(turn))));
    parts.extend(turn.summary.iter().chain(turn.library_coverage()).map(|activity| aside(language.narrate(activity))));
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
    parts.extend(exhibits::parts(paper, turn));
    parts.extend(turn.research.as_ref().and_then(|research| appendix::of(paper, &research.findings)).map(Part::Prose));
    parts
}

fn heading(paper: &Paper, turn: &Turn) -> Vec<Part> {
    let question = turn.question.trim();
    let (first, rest) = question.split_once('\n').unwrap_or((question, ""));
    let text = abridged(first, TITLE_CHARS);
    let rest = if text == one_line(first) { rest.trim() } else { question };
    let date = turn.asked.to_zoned_datetime(paper.zone.clone()).date().to_string();
    let byline = ["Footnote", &date].into_iter().chain(turn.model.as_deref()).collect::<Vec<_>>().join(" · ");
    let title = Part::Title { text, byline: abridged(&byline, TITLE_CHARS), is_report: turn.job == Job::Research };
    // A draft is its own answer, and would be there twice.
    let rest = (!rest.is_empty() && turn.job != Job::CheckDraft).then(|| Part::Question(rest.into()));
    [title].into_iter().chain(rest).collect()
}

fn attached(paper: &Paper, turn: &Turn) -> Option<String> {
    let read = turn.attachments.iter().filter_map(|file| Some(&*paper.sources.get(&file.source)?.source.title));
    let names: Vec<&str> = read.chain(turn.unread_files.iter().filter_map(|path| path.rsplit('/').next())).collect();
    (!names.is_empty()).then(|| paper.language.say("export-attached", &json!({ "names": names.join(", ") })))
}

fn answer(turn: &Turn) -> Prose {
    let mut blocks = turn.blocks.clone();
    let levels = blocks.iter().filter_map(|block| match block {
        Block::Heading { level, .. } => Some(*level),
        _ => None,
    });
    let top = levels.min().unwrap_or(2);
    put_under_title(&mut blocks, top);
    Prose { blocks, checks: turn.sentences.iter().map(|check| (check.index, check.clone())).collect() }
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
