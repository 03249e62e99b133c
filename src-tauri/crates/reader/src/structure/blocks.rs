//! A document as a run of typed blocks.

use std::collections::BTreeSet;

use footnote_protocol::{Place, one_line};
use url::Url;

use super::grid::Grid;

const DEEPEST_INDENT: usize = 8;

#[derive(Default)]
pub(crate) struct Structure {
    pub title: String,
    /// Headings then begin with `#`, and readers keep links in the text.
    pub is_markdown: bool,
    pub(super) blocks: Vec<Block>,
    pub(super) links: BTreeSet<String>,
    is_in_list: bool,
}

pub(super) enum Block {
    /// A slide or a sheet begins with the next text, so an empty one has no place.
    Begin(Place),
    Page,
    Heading {
        level: usize,
        text: String,
    },
    Paragraph(String),
    /// Each line has its indent and its bullet or number.
    List(Vec<String>),
    Table(Grid),
    /// The rest of the paragraph before, which a page break cut. `cut` is how many bytes of that one to drop.
    MoreText {
        cut: usize,
        text: String,
    },
    /// Rows at the top of a page, which may be more of the table before.
    MoreRows(Grid),
}

impl Structure {
    pub fn begin(&mut self, place: Place) {
        self.push(Block::Begin(place));
    }

    pub fn begin_page(&mut self) {
        self.push(Block::Page);
    }

    /// Goes on with the last paragraph. `join` adds a line to a text, and may drop a hyphen between them.
    pub fn continue_paragraph(&mut self, more: &str, join: impl Fn(&mut String, &str)) {
        let last = self.blocks.iter().rev().find(|block| !matches!(block, Block::Page));
        let Some(Block::Paragraph(start) | Block::MoreText { text: start, .. }) = last else {
            return self.paragraph(more);
        };
        let mut whole = start.clone();
        join(&mut whole, more);
        let cut = usize::from(!whole.starts_with(start.as_str()));
        let text = whole.get(start.len().saturating_sub(cut)..).unwrap_or(more).into();
        self.push(Block::MoreText { cut, text });
    }

    pub fn continue_table(&mut self, grid: Grid) {
        self.push(Block::MoreRows(grid));
    }

    /// The top level is 1.
    pub fn heading(&mut self, level: usize, text: &str) {
        self.push(Block::Heading { level, text: one_line(text) });
    }

    pub fn paragraph(&mut self, text: &str) {
        self.preformatted(text.trim());
    }

    /// Adds a paragraph whose leading spaces matter, as in code.
    pub fn preformatted(&mut self, text: &str) {
        if !text.is_empty() {
            self.push(Block::Paragraph(text.into()));
        }
    }

    /// The outermost list has the depth 0.
    pub fn item(&mut self, depth: usize, label: &str, text: &str) {
        self.list_line(format!("{}{label} {}", "  ".repeat(depth.min(DEEPEST_INDENT)), text.trim()));
    }

    pub fn list_line(&mut self, line: String) {
        match self.blocks.last_mut() {
            Some(Block::List(lines)) if self.is_in_list => lines.push(line),
            _ => self.blocks.push(Block::List(vec![line])),
        }
        self.is_in_list = true;
    }

    pub fn end_list(&mut self) {
        self.is_in_list = false;
    }

    pub fn table(&mut self, grid: Grid) {
        if !grid.rows.is_empty() {
            self.push(Block::Table(grid));
        }
    }

    /// Notes an address, and returns it if it is on the web.
    pub fn link(&mut self, address: &str) -> Option<Url> {
        let url = Url::parse(address).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        self.links.insert(url[..url::Position::AfterQuery].into());
        Some(url)
    }

    /// Adds a chapter that was read by itself.
    pub fn append(&mut self, chapter: Self) {
        self.blocks.extend(chapter.blocks);
        self.end_list();
    }

    fn push(&mut self, block: Block) {
        self.blocks.push(block);
        self.end_list();
    }
}
