//! The document's paragraphs.

use footnote_protocol::{Block, ListItem, Sentence, SentenceCheck, SourceId};

use super::images::{Raster, drawing};
use super::numbering::INDENT;
use super::package::Annexes;
use super::runs::{field, formula, hyperlink, run};
use crate::exhibits::left_out;
use crate::marks::{Mark, split_ending};
use crate::paper::Paper;
use crate::parts::{Caption, Entry, Part, Prose};
use crate::references::{Cited, References};

const RULE: &str = r#"<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="BFBDB5"/></w:pBdr>"#;

pub struct Writer<'a> {
    pub paper: &'a Paper,
    pub references: &'a References<'a>,
    pub annexes: Annexes,
    has_title: bool,
}

/// Where a block stands.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    prose: &'a Prose,
    lists: usize,
    quotes: usize,
}

impl<'a> Setting<'a> {
    fn of(prose: &'a Prose) -> Self {
        Self { prose, lists: 0, quotes: 0 }
    }

    pub fn check(self, index: usize) -> Option<&'a SentenceCheck> {
        self.prose.checks.get(&index)
    }

    pub fn indent(self) -> usize {
        (self.lists + self.quotes) * INDENT
    }

    fn indentation(self) -> String {
        if self.indent() == 0 { String::new() } else { format!(r#"<w:ind w:left="{}"/>"#, self.indent()) }
    }

    fn style(self) -> &'static str {
        match (self.quotes, self.lists) {
            (0, 0) => "BodyText",
            (0, _) => "ListParagraph",
            _ => "Quote",
        }
    }
}

/// `properties` are those that follow the style, in the order that the schema demands.
pub fn paragraph(style: &str, properties: &str, runs: &str) -> String {
    format!(r#"<w:p><w:pPr><w:pStyle w:val="{style}"/>{properties}</w:pPr>{runs}</w:p>"#)
}

fn line(style: &str, text: &str) -> String {
    paragraph(style, "", &run(text, ""))
}

impl<'a> Writer<'a> {
    pub fn new(paper: &'a Paper, references: &'a References<'a>) -> Self {
        Self { paper, references, annexes: Annexes::default(), has_title: false }
    }

    pub fn document(&mut self, parts: &[Part]) -> String {
        let mut body: String = parts.iter().map(|part| self.part(part)).collect();
        if !self.references.is_empty() {
            body += &line("Heading1", &self.paper.say("export-references"));
        }
        body.extend(self.references.iter().map(|(id, cited)| reference(*id, cited)));
        body
    }

    fn part(&mut self, part: &Part) -> String {
        match part {
            Part::Title { text, byline, .. } => {
                let is_first = !std::mem::replace(&mut self.has_title, true);
                line(if is_first { "Title" } else { "Heading1" }, text) + &paragraph("Subtitle", "", &run(byline, ""))
            }
            Part::Question(text) => line("Quote", text),
            Part::Aside(text) => line("Aside", text),
            Part::Prose(prose) => self.blocks(&prose.blocks, Setting::of(prose)),
            Part::Table { caption, table } => {
                caption.paragraph("Table", "<w:keepNext/>") + &self.blocks(&table.blocks, Setting::of(table))
            }
            Part::Chart { caption, svg } => self.figure(caption, Raster::of_svg(svg.as_bytes())),
            Part::Picture { caption, image } => self.figure(caption, Raster::of(image)),
            Part::Listing { heading, entries } => {
                line("Heading1", heading) + &entries.iter().map(|entry| self.entry(entry)).collect::<String>()
            }
        }
    }

    fn entry(&mut self, Entry { label, content, passages }: &Entry) -> String {
        let label = if label.is_empty() { String::new() } else { run(&format!("{label}\t"), "") };
        let passages: String = passages.iter().map(|passage| line("Quote", passage)).collect();
        paragraph("Bibliography", "", &(label + &self.runs(content, None, None))) + &passages
    }

    fn figure(&mut self, caption: &Caption, raster: Option<Raster>) -> String {
        let Some(raster) = raster else { return line("Aside", &left_out(self.paper, &caption.text)) };
        let picture = drawing(self.annexes.images.len() + 1, &caption.text, &raster);
        self.annexes.images.push(raster);
        paragraph("Figure", "<w:keepNext/>", &picture) + &caption.paragraph("Figure", r#"<w:jc w:val="center"/>"#)
    }

    fn blocks(&mut self, blocks: &[Block], setting: Setting<'_>) -> String {
        blocks.iter().map(|block| self.block(block, setting)).collect()
    }

    fn block(&mut self, block: &Block, setting: Setting<'_>) -> String {
        let indentation = setting.indentation();
        match block {
            Block::Paragraph { sentences } => {
                paragraph(setting.style(), &indentation, &self.sentences(sentences, setting))
            }
            Block::Heading { index, level, content } => {
                let words = self.sentences(&[Sentence { index: *index, content: content.clone() }], setting);
                // Under a single title, the sections are the first level.
                let level = level.saturating_sub(u8::from(self.paper.turns.len() == 1)).max(1);
                paragraph(&format!("Heading{level}"), &indentation, &words)
            }
            Block::List { start, items } => {
                let number = self.annexes.lists.add(*start, setting.lists, setting.indent() + INDENT);
                items
                    .iter()
                    .map(|item| self.item(item, &number, Setting { lists: setting.lists + 1, ..setting }))
                    .collect()
            }
            Block::Quote { blocks } => self.blocks(blocks, Setting { quotes: setting.quotes + 1, ..setting }),
            Block::Code { text, .. } => paragraph("Code", &indentation, &run(text, "")),
            Block::Formula { tex } => paragraph("Formula", &indentation, &formula(tex, true)),
            Block::Table { align, head, rows } => self.table(align, head, rows, setting),
            Block::Rule => paragraph("BodyText", RULE, ""),
        }
    }

    fn item(&mut self, item: &ListItem, number: &str, setting: Setting<'_>) -> String {
        let task = item.checked.map(|checked| run(if checked { "☑ " } else { "☐ " }, "")).unwrap_or_default();
        let (opening, rest) = match &item.blocks[..] {
            [Block::Paragraph { sentences }, rest @ ..] => (self.sentences(sentences, setting), rest),
            all => (String::new(), all),
        };
        paragraph(setting.style(), number, &(task + &opening)) + &self.blocks(rest, setting)
    }

    fn sentences(&mut self, sentences: &[Sentence], setting: Setting<'_>) -> String {
        let sentence = |sentence: &Sentence| {
            let check = setting.check(sentence.index);
            let Some(mark) = check.and_then(|check| Mark::of(check, self.paper.language)) else {
                return self.runs(&sentence.content, check, None);
            };
            let (body, ending) = split_ending(&sentence.content);
            self.runs(&body, check, Some(&mark)) + &run(" ", "") + &mark.run() + &self.runs(&[ending], None, None)
        };
        sentences.iter().map(sentence).collect()
    }
}

impl Caption {
    /// Its number is a field, so that Word can renumber it and list the figures.
    fn paragraph(&self, sequence: &str, properties: &str) -> String {
        let number = field(&format!(r"SEQ {sequence} \* ARABIC"), &run(&self.number.to_string(), ""));
        let (label, text) = (run(&format!("{} ", self.label), ""), run(&format!(". {}", self.text), ""));
        paragraph("Caption", properties, &(label + &number + &text))
    }
}

fn reference(id: SourceId, cited: &Cited<'_>) -> String {
    let link = cited
        .address
        .as_ref()
        .map(|url| run(", ", "") + &hyperlink(url, &run(url, r#"<w:rStyle w:val="Hyperlink"/>"#)));
    let (opening, remark) = (format!("[{id}]\t{}", cited.description), format!(" ({})", cited.remark));
    paragraph("Bibliography", "", &(run(&opening, "") + &link.unwrap_or_default() + &run(&remark, "")))
}
