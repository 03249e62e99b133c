//! The document's paragraphs.

use footnote_protocol::{Block, ListItem, Sentence, SentenceCheck, SourceId};

use super::images::{Raster, drawing};
use super::numbering::INDENT;
use super::package::Annexes;
use super::runs::{formula, hyperlink, run};
use crate::exhibits::left_out;
use crate::layout::{Part, Prose};
use crate::marks::{Mark, split_ending};
use crate::paper::Paper;
use crate::references::{Cited, References};

const RULE: &str = r#"<w:pBdr><w:bottom w:val="single" w:sz="4" w:space="1" w:color="BFBDB5"/></w:pBdr>"#;

pub struct Writer<'a> {
    pub paper: &'a Paper,
    pub references: &'a References<'a>,
    pub annexes: Annexes,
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
        Self { paper, references, annexes: Annexes::default() }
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
        let caption = |text: &str, properties: &str| paragraph("Caption", properties, &run(text, ""));
        match part {
            Part::Title { text, byline, .. } => {
                line("Heading1", text) + &paragraph("Aside", "<w:keepNext/>", &run(byline, ""))
            }
            Part::Question(text) => line("Quote", text),
            Part::Aside(text) => line("Aside", text),
            Part::Prose(prose) => self.blocks(&prose.blocks, Setting::of(prose)),
            Part::Table { caption: text, table } => {
                caption(text, "<w:keepNext/>") + &self.blocks(&table.blocks, Setting::of(table))
            }
            Part::Chart { title, svg } => self.figure(title, Raster::of_svg(svg.as_bytes()), ""),
            Part::Picture { caption: text, image } => self.figure(text, Raster::of(image), &caption(text, "")),
        }
    }

    fn figure(&mut self, name: &str, raster: Option<Raster>, caption: &str) -> String {
        let Some(raster) = raster else { return line("Aside", &left_out(self.paper, name)) };
        let picture = drawing(self.annexes.images.len() + 1, name, &raster);
        self.annexes.images.push(raster);
        paragraph("Figure", if caption.is_empty() { "" } else { "<w:keepNext/>" }, &picture) + caption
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

fn reference(id: SourceId, cited: &Cited<'_>) -> String {
    let link = cited
        .address
        .as_ref()
        .map(|url| run(", ", "") + &hyperlink(url, &run(url, r#"<w:rStyle w:val="Hyperlink"/>"#)));
    let (opening, remark) = (format!("[{id}]\t{}", cited.description), format!(" ({})", cited.remark));
    paragraph("Bibliography", "", &(run(&opening, "") + &link.unwrap_or_default() + &run(&remark, "")))
}
