//! Builds the document tree from comrak's.

use comrak::nodes::{ListType, NodeValue, TableAlignment};
use comrak::{Arena, Node, Options};
use footnote_protocol::{Align, Block, FIRST_HEADING, Inline, ListItem, Row, Sentence};

use super::inline::{flatten, into_sentences};
use super::marks::{Marks, without_definitions};

/// Quotes and lists nested deeper than this keep their text and lose their structure.
const DEPTH: usize = 12;

pub fn parse(markdown: &str) -> Vec<Block> {
    let markdown = without_definitions(markdown);
    let (lifted, marks) = Marks::lift(&markdown);
    let mut options = Options::default();
    options.extension.table = true;
    options.extension.tasklist = true;
    options.extension.cjk_friendly_emphasis = true;
    // "10~20 and 30~40" would be struck through, so only a doubled tilde turns this on.
    options.extension.strikethrough = lifted.contains("~~");
    let arena = Arena::new();
    Builder { marks, sentences: 0, headings: 0 }.blocks(comrak::parse_document(&arena, &lifted, &options), 0)
}

struct Builder<'a> {
    marks: Marks<'a>,
    sentences: usize,
    headings: usize,
}

impl Builder<'_> {
    fn blocks(&mut self, parent: Node<'_>, depth: usize) -> Vec<Block> {
        parent.children().flat_map(|node| self.block(node, depth)).collect()
    }

    fn block(&mut self, node: Node<'_>, depth: usize) -> Vec<Block> {
        let block = match &node.data().value {
            NodeValue::Heading(heading) => {
                let index = FIRST_HEADING + self.headings;
                self.headings += 1;
                Block::Heading { index, level: heading.level, content: flatten(node, &self.marks) }
            }
            NodeValue::ThematicBreak(_) => Block::Rule,
            NodeValue::CodeBlock(code) => {
                let text = self.marks.restore(code.literal.trim_end_matches('\n'));
                match self.marks.restore(code.info.split(' ').next().unwrap_or_default()) {
                    language if language == "math" => Block::Formula { tex: text },
                    language => Block::Code { language, text },
                }
            }
            NodeValue::BlockQuote if depth < DEPTH => Block::Quote { blocks: self.blocks(node, depth + 1) },
            NodeValue::List(list) if depth < DEPTH => Block::List {
                start: (list.list_type == ListType::Ordered).then_some(list.start),
                items: node.children().map(|item| self.item(item, depth)).collect(),
            },
            NodeValue::Table(table) => self.table(node, &table.alignments),
            _ => return self.paragraphs(flatten(node, &self.marks)),
        };
        vec![block]
    }

    fn item(&mut self, node: Node<'_>, depth: usize) -> ListItem {
        let checked = match &node.data().value {
            NodeValue::TaskItem(task) => Some(task.symbol.is_some()),
            _ => None,
        };
        ListItem { checked, blocks: self.blocks(node, depth + 1) }
    }

    fn table(&mut self, node: Node<'_>, alignments: &[TableAlignment]) -> Block {
        let align = alignments.iter().map(|alignment| match alignment {
            TableAlignment::Center => Align::Center,
            TableAlignment::Right => Align::Right,
            TableAlignment::Left | TableAlignment::None => Align::Left,
        });
        let cells = |row: Node<'_>| row.children().map(|cell| flatten(cell, &self.marks)).collect::<Vec<_>>();
        let mut rows = node.children().map(cells).collect::<Vec<_>>().into_iter();
        let head = rows.next().unwrap_or_default();
        let rows = rows.map(|cells| Row { index: self.next_index(), cells }).collect();
        Block::Table { align: align.collect(), head, rows }
    }

    /// A display formula on lines of its own becomes a block, and parts the paragraph around it.
    fn paragraphs(&mut self, runs: Vec<Inline>) -> Vec<Block> {
        let mut blocks = Vec::new();
        let mut pending: Vec<Inline> = Vec::new();
        for line in runs.split(|run| *run == Inline::Break) {
            if let [Inline::Formula { tex, display: true }] = line {
                blocks.extend(self.paragraph(std::mem::take(&mut pending)));
                blocks.push(Block::Formula { tex: tex.clone() });
            } else {
                pending.extend((!pending.is_empty()).then_some(Inline::Break));
                pending.extend_from_slice(line);
            }
        }
        blocks.extend(self.paragraph(pending));
        blocks
    }

    fn paragraph(&mut self, runs: Vec<Inline>) -> Option<Block> {
        if runs.is_empty() {
            return None;
        }
        let sentences = into_sentences(runs).into_iter().map(|content| Sentence { index: self.next_index(), content });
        Some(Block::Paragraph { sentences: sentences.collect() })
    }

    fn next_index(&mut self) -> usize {
        self.sentences += 1;
        self.sentences - 1
    }
}
