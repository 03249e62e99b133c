//! A Word document, as it reads with all its changes accepted.

use std::collections::HashMap;
use std::mem::{replace, take};

use footnote_protocol::{Place, Result, one_line};

use super::archive::{Archive, Relation, target_of, target_of_kind};
use super::numbering::Numbering;
use super::writer::Writer;
use super::xml::Element;
use crate::Document;

/// Styles may be based on each other in a circle.
const LONGEST_INHERITANCE: usize = 16;
/// The outline level of text that is no heading.
const BODY_LEVEL: usize = 9;

pub(super) fn read(archive: &mut Archive<'_>, path: &str, root: &Element, keep_links: bool) -> Result<Document> {
    let relations = archive.relations(path)?;
    let styles = archive.optional_xml(target_of_kind(&relations, "styles"))?;
    let numbering = archive.optional_xml(target_of_kind(&relations, "numbering"))?;
    let mut note_parts = Vec::new();
    for part in ["footnotes", "endnotes"].into_iter().filter_map(|kind| target_of_kind(&relations, kind)) {
        note_parts.push((archive.optional_xml(Some(part))?, archive.relations(part)?));
    }
    let notes = note_parts.iter().flat_map(|(part, relations)| {
        part.children
            .iter()
            .filter_map(|note| Some(((note.name.as_str(), note.attribute("id")?), (note, &relations[..]))))
    });
    let mut walk = Walk {
        styles: styles.children.iter().filter_map(|style| Some((style.attribute("styleId")?, style))).collect(),
        numbering: Numbering::of(&numbering),
        notes: notes.collect(),
        relations: &relations,
        keep_links,
        writer: Writer::default(),
    };
    walk.blocks(root);
    Ok(walk.writer.finish())
}

struct Walk<'a> {
    styles: HashMap<&'a str, &'a Element>,
    numbering: Numbering<'a>,
    /// By kind and id, with the relations of their part.
    notes: HashMap<(&'a str, &'a str), (&'a Element, &'a [Relation])>,
    /// Those of the part being read.
    relations: &'a [Relation],
    keep_links: bool,
    writer: Writer,
}

/// A paragraph's content.
#[derive(Default)]
struct Words<'a> {
    text: String,
    notes: Vec<String>,
    boxes: Vec<&'a Element>,
    /// Each open field's instruction, and where its text begins.
    fields: Vec<(String, usize)>,
}

impl<'a> Walk<'a> {
    fn blocks(&mut self, parent: &'a Element) {
        for element in parent.content() {
            match element.name.as_str() {
                "p" => self.paragraph(element),
                "tbl" => self.table(element),
                "del" | "moveFrom" => {}
                _ => self.blocks(element),
            }
        }
    }

    fn paragraph(&mut self, paragraph: &'a Element) {
        let mut words = Words::default();
        self.inline(paragraph, &mut words);
        if !words.text.trim().is_empty() {
            self.write(paragraph, words.text.trim());
        }
        words.notes.iter().for_each(|note| self.writer.paragraph(note));
        words.boxes.into_iter().for_each(|text_box| self.blocks(text_box));
    }

    fn write(&mut self, paragraph: &'a Element, text: &str) {
        let own = paragraph.child("pPr");
        let style = |id: Option<&str>| self.styles.get(id?).copied();
        let first = style(own.and_then(|own| own.property("pStyle")));
        let styles: Vec<_> =
            std::iter::successors(first, |last| style(last.property("basedOn"))).take(LONGEST_INHERITANCE).collect();
        let formats = || own.into_iter().chain(styles.iter().filter_map(|style| style.child("pPr")));
        // A built-in style's id is translated, but its name is English in every language.
        let name = first.and_then(|style| style.property("name")).or(own.and_then(|own| own.property("pStyle")));
        let name = name.unwrap_or_default().to_lowercase();
        let level = formats().find_map(|format| format.property("outlineLvl")?.parse().ok());
        let level = level.or_else(|| name.strip_prefix("heading")?.trim().parse::<usize>().ok()?.checked_sub(1));
        let list = |property| formats().find_map(|format| format.child("numPr")?.property(property));
        let depth = list("ilvl").and_then(|depth| depth.parse().ok()).unwrap_or(0);
        let label = list("numId").and_then(|list| self.numbering.next(list, depth));

        if name == "title" && self.writer.title.is_empty() {
            self.writer.title = one_line(text);
        }
        match (level.filter(|&level| level < BODY_LEVEL), label) {
            (Some(level), label) => {
                let text = one_line(&format!("{} {text}", label.unwrap_or_default()));
                let signs = if self.keep_links { "#".repeat((level + 1).min(6)) } else { String::new() };
                self.writer.begin(Place::Heading { text: text.clone() });
                self.writer.paragraph(&format!("{signs} {text}"));
            }
            (None, Some(label)) => self.writer.line(&format!("{}{label} {text}", "  ".repeat(depth))),
            (None, None) => self.writer.paragraph(text),
        }
    }

    fn table(&mut self, table: &'a Element) {
        self.writer.end_group();
        for row in
            table.all("tr").into_iter().filter(|row| row.child("trPr").is_none_or(|it| it.child("del").is_none()))
        {
            match row.all("tc")[..] {
                // A lone cell is a frame around paragraphs.
                [only] => self.blocks(only),
                ref cells => {
                    let cells: Vec<_> = cells.iter().flat_map(|cell| self.columns(cell)).collect();
                    self.writer.row(&cells);
                }
            }
        }
        self.writer.end_group();
    }

    /// A cell that spans several columns is followed by empty ones, so that the rest stay under their headers.
    fn columns(&mut self, cell: &'a Element) -> Vec<String> {
        let span = cell.child("tcPr").and_then(|format| format.property("gridSpan")?.parse::<u8>().ok());
        let mut columns = vec![self.flattened(cell)];
        columns.resize(span.unwrap_or(1).max(1).into(), String::new());
        columns
    }

    fn flattened(&mut self, parent: &'a Element) -> String {
        let mut pieces = Vec::new();
        for paragraph in parent.all("p") {
            let mut words = Words::default();
            self.inline(paragraph, &mut words);
            pieces.push(words.text);
            pieces.extend(words.notes.iter().map(|note| format!("({note})")));
            pieces.extend(words.boxes.into_iter().map(|text_box| self.flattened(text_box)));
        }
        one_line(&pieces.join(" "))
    }

    fn inline(&mut self, parent: &'a Element, words: &mut Words<'a>) {
        for element in parent.content() {
            let start = words.text.len();
            match element.name.as_str() {
                "t" => words.text += &element.text,
                "tab" | "ptab" => words.text.push(' '),
                "br" | "cr" => words.text.push('\n'),
                "noBreakHyphen" => words.text.push('-'),
                "del" | "moveFrom" | "pPr" | "rt" => {}
                "r" if is_hidden(element) => {}
                "txbxContent" => words.boxes.push(element),
                "footnoteReference" | "endnoteReference" => self.note(element, words),
                "hyperlink" => {
                    self.inline(element, words);
                    let anchor = element.attribute("anchor").map(|anchor| format!("#{anchor}")).unwrap_or_default();
                    let address = target_of(self.relations, element).map(|target| format!("{target}{anchor}"));
                    self.link(address.as_deref(), start, words);
                }
                "fldSimple" => {
                    self.inline(element, words);
                    self.link(element.attribute("instr").and_then(linked_address), start, words);
                }
                "instrText" => words.fields.last_mut().into_iter().for_each(|field| field.0 += &element.text),
                "fldChar" if element.attribute("fldCharType") == Some("begin") => {
                    words.fields.push((String::new(), start));
                }
                "fldChar" if element.attribute("fldCharType") == Some("end") => {
                    let (instruction, start) = words.fields.pop().unwrap_or_default();
                    self.link(linked_address(&instruction), start, words);
                }
                _ => self.inline(element, words),
            }
        }
    }

    /// Makes a link of the text from `start` on.
    fn link(&mut self, address: Option<&str>, start: usize, words: &mut Words<'_>) {
        let Some(url) = address.and_then(|address| self.writer.link(address)) else { return };
        if self.keep_links && words.text.is_char_boundary(start) {
            let label = words.text.split_off(start).replace('[', "\\[").replace(']', "\\]");
            words.text += &format!("[{label}]({})", url.as_str().replace('(', "%28").replace(')', "%29"));
        }
    }

    fn note(&mut self, reference: &'a Element, words: &mut Words<'a>) {
        let key = (reference.name.trim_end_matches("Reference"), reference.attribute("id").unwrap_or_default());
        let Some((note, relations)) = self.notes.remove(&key) else { return };
        // With the notes out of reach, one that refers to another cannot lead on for ever.
        let outer = (take(&mut self.notes), replace(&mut self.relations, relations));
        let text = self.flattened(note);
        (self.notes, self.relations) = outer;
        if self.keep_links {
            // The mark follows the full stop, but the note belongs to the sentence before it.
            let end = words.text.trim_end_matches(['.', '!', '?', '。', '！', '？']).len();
            words.text.insert_str(end, &format!(" ({})", text.trim_end_matches(['.', '。'])));
        } else {
            words.notes.push(text);
        }
    }
}

fn is_hidden(run: &Element) -> bool {
    let vanish = run.child("rPr").and_then(|format| format.child("vanish"));
    vanish.is_some_and(|vanish| !matches!(vanish.attribute("val"), Some("0" | "false" | "off")))
}

fn linked_address(instruction: &str) -> Option<&str> {
    instruction.trim().strip_prefix("HYPERLINK")?.split(['"', ' ']).find(|word| word.contains("://"))
}
