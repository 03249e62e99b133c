//! Markdown, with the sources as footnotes and the images in a folder beside it.

use std::sync::LazyLock;

use footnote_evidence::markdown::{escape, write};
use footnote_protocol::{Block, Inline, Language, SentenceCheck, SourceId, Style, Turn};
use regex::Regex;

use crate::bare_links::without_bare_links;
use crate::exhibits::left_out;
use crate::layout::lay_out;
use crate::marks::{Mark, split_ending};
use crate::paper::Paper;
use crate::parts::{Caption, Entry, Part, Prose};
use crate::preview::paragraph;
use crate::references::{Cited, cited};
use crate::text::{percent_encoded, plain};

pub struct Markdown {
    pub text: String,
    /// By their paths from the text's own folder.
    pub images: Vec<(String, Vec<u8>)>,
}

/// With no `folder`, images are only named.
pub fn markdown(paper: &Paper, folder: Option<&str>) -> Markdown {
    let parts = lay_out(paper);
    let references = cited(paper, &parts);
    let cite =
        |id| if references.contains_key(&id) { format!("[^{id}]") } else { format!("*{}*", paper.missing_source(id)) };
    let aside = |text: &str| format!("*{}*", escape(text));
    let mut images = Vec::new();
    let mut image = |caption: &Caption, extension: &str, bytes: &[u8]| {
        let Some(folder) = folder else { return aside(&left_out(paper, &caption.text)) };
        let path = format!("{folder}/figure-{}.{extension}", images.len() + 1);
        let link = percent_encoded(&path, |c| !(c.is_alphanumeric() || "/.-_".contains(c)));
        images.push((path, bytes.to_vec()));
        format!("![{}]({link})\n\n{}", escape(&caption.text).replace('[', r"\["), aside(&caption.line()))
    };
    let spell = |part: &Part| match part {
        Part::Title { text, .. } => format!("# {}", escape(text)),
        Part::Question(text) => escape(text),
        Part::Aside(text) => aside(text),
        Part::Prose(prose) => write(&without_bare_links(marked(paper, prose)), &cite),
        Part::Table { caption, table } => {
            format!("{}\n\n{}", aside(&caption.line()), write(&without_bare_links(table.blocks.clone()), &cite))
        }
        Part::Listing { heading, entries } => {
            format!("## {heading}\n\n{}", entries.iter().map(entry).collect::<Vec<_>>().join("\n\n"))
        }
        Part::Chart { caption, svg } => image(caption, "svg", svg.as_bytes()),
        Part::Picture { caption, image: picture } => image(caption, picture.extension(), &picture.bytes),
    };
    let mut sections: Vec<String> = parts.iter().map(spell).collect();
    sections.extend((!references.is_empty()).then(|| format!("## {}", paper.say("export-references"))));
    sections.extend(references.iter().map(|(id, cited)| footnote(*id, cited)));
    Markdown { text: sections.join("\n\n") + "\n", images }
}

/// It cites as `[1]`. An answer with no mark is left as the model wrote it.
pub fn answer_with_marks(turn: &Turn, language: Language) -> String {
    if !turn.sentences.iter().any(SentenceCheck::is_marked) {
        return turn.answer.clone();
    }
    let mut blocks = turn.blocks.clone();
    add_marks(&mut blocks, &|index| Mark::of(turn.sentences.iter().find(|check| check.index == index)?, language));
    write(&blocks, &|source| format!("[{source}]"))
}

fn entry(Entry { label, content, passages }: &Entry) -> String {
    // Brackets such as those of "[J]" make no link unless an address follows, so they can stay as they are.
    static KIND: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(\[[\w/ -]{1,40})\\\]([^(:\[]|$)").expect("valid"));
    let text = write(&without_bare_links(vec![paragraph(content.clone())]), &|_| String::new());
    let passages: String = passages.iter().map(|passage| format!("\n\n> {}", escape(passage))).collect();
    let label =
        if label.chars().all(|c| c.is_ascii_digit() || "[]().".contains(c)) { label.clone() } else { escape(label) };
    format!("{label} {}{passages}", KIND.replace_all(text.trim(), "$1]$2")).trim_start().into()
}

fn footnote(id: SourceId, cited: &Cited<'_>) -> String {
    let address = cited.address.as_ref().map(|url| format!(", <{url}>")).unwrap_or_default();
    let passages = cited.passages.iter().map(|passage| format!("\n\n    > {}", escape(&passage.labelled())));
    format!("[^{id}]: {}{address} ({}){}", escape(&cited.description), cited.remark, passages.collect::<String>())
}

fn marked(paper: &Paper, prose: &Prose) -> Vec<Block> {
    let mut blocks = prose.blocks.clone();
    add_marks(&mut blocks, &|index| {
        prose.checks.get(&index).and_then(|check: &SentenceCheck| Mark::of(check, paper.language))
    });
    blocks
}

fn add_marks(blocks: &mut [Block], mark_of: &dyn Fn(usize) -> Option<Mark>) {
    let add = |index: usize, content: &mut Vec<Inline>, is_last: bool| {
        let Some(Mark { words, .. }) = mark_of(index) else { return };
        let (body, ending) = split_ending(content);
        let mark = Inline::Text { text: format!("({words})"), style: Style { bold: true, ..Style::default() } };
        *content = body.into_iter().chain([plain(" "), mark]).chain((!is_last).then_some(ending)).collect();
    };
    for block in blocks {
        match block {
            Block::Paragraph { sentences } => {
                let count = sentences.len();
                (1..).zip(sentences).for_each(|(number, one)| add(one.index, &mut one.content, number == count));
            }
            Block::Table { rows, .. } => {
                for row in rows {
                    row.cells.last_mut().into_iter().for_each(|cell| add(row.index, cell, true));
                }
            }
            Block::List { items, .. } => items.iter_mut().for_each(|item| add_marks(&mut item.blocks, mark_of)),
            Block::Quote { blocks } => add_marks(blocks, mark_of),
            Block::Heading { index, content, .. } => add(*index, content, true),
            Block::Code { .. } | Block::Formula { .. } | Block::Rule => {}
        }
    }
}
