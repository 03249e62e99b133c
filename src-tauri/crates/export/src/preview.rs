//! A document as blocks, which the window can draw without any HTML.

use footnote_protocol::window::ExportPreview;
use footnote_protocol::{Block, Inline, Sentence};

use crate::layout::lay_out;
use crate::paper::Paper;
use crate::parts::Part;
use crate::text::{emphasised, plain};

/// A chart or a picture is shown by its caption.
pub fn preview(paper: &Paper) -> ExportPreview {
    let heading = |level, text: String| Block::Heading { index: 0, level, content: vec![plain(text)] };
    let blocks = lay_out(paper).into_iter().flat_map(|part| match part {
        Part::Title { text, byline, .. } => vec![heading(1, text), paragraph(vec![emphasised(byline)])],
        Part::Question(text) | Part::Aside(text) => vec![paragraph(vec![emphasised(text)])],
        Part::Prose(prose) => prose.blocks,
        Part::Table { caption, table } => [vec![paragraph(vec![emphasised(caption.line())])], table.blocks].concat(),
        Part::Chart { caption, .. } | Part::Picture { caption, .. } => {
            vec![paragraph(vec![emphasised(caption.line())])]
        }
        Part::Listing { heading: text, entries } => {
            let entries =
                entries.into_iter().map(|entry| paragraph([vec![plain(entry.label + " ")], entry.content].concat()));
            [heading(2, text)].into_iter().chain(entries).collect()
        }
    });
    ExportPreview { blocks: blocks.collect(), marked: paper.marked_sentences() }
}

pub fn paragraph(content: Vec<Inline>) -> Block {
    Block::Paragraph { sentences: vec![Sentence { index: 0, content }] }
}
