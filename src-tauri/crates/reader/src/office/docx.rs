//! A Word document, as it reads with all its changes accepted.

use std::collections::HashMap;
use std::mem::{replace, take};

use footnote_protocol::{Result, one_line};

use super::archive::{Archive, Relation, target_of, target_of_kind};
use super::chart::chart;
use super::formulas::formula;
use super::numbering::Numbering;
use super::xml::Element;
use crate::Document;
use crate::structure::inline::{Runs, Style};
use crate::structure::{Cell, Grid, Structure, in_font};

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
    let mut charts = HashMap::new();
    for relation in relations.iter().filter(|relation| relation.kind == "chart") {
        charts.insert(relation.id.as_str(), archive.optional_xml(Some(&relation.target))?);
    }
    let mut walk = Walk {
        styles: styles.children.iter().filter_map(|style| Some((style.attribute("styleId")?, style))).collect(),
        numbering: Numbering::of(&numbering),
        notes: notes.collect(),
        relations: &relations,
        charts,
        structure: Structure::default(),
    };
    walk.structure.is_markdown = keep_links;
    walk.blocks(root);
    Ok(walk.structure.write())
}

struct Walk<'a> {
    styles: HashMap<&'a str, &'a Element>,
    numbering: Numbering<'a>,
    /// By kind and id, with the relations of their part.
    notes: HashMap<(&'a str, &'a str), (&'a Element, &'a [Relation])>,
    /// Those of the part being read.
    relations: &'a [Relation],
    /// These are the charts of the document, by the ids of their relations.
    charts: HashMap<&'a str, Element>,
    structure: Structure,
}

/// A paragraph's content.
#[derive(Default)]
struct Words<'a> {
    runs: Runs,
    charts: Vec<Element>,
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
        let text = words.runs.into_text();
        if !text.trim().is_empty() {
            self.write(paragraph, text.trim());
        }
        for note in &words.notes {
            self.structure.paragraph(note);
        }
        for text_box in words.boxes {
            self.blocks(text_box);
        }
        for drawn in &words.charts {
            chart(drawn, &mut self.structure);
        }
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

        if name == "title" && self.structure.title.is_empty() {
            self.structure.title = one_line(text);
        }
        match (level.filter(|&level| level < BODY_LEVEL), label) {
            (Some(level), label) => self.structure.heading(level + 1, &format!("{} {text}", label.unwrap_or_default())),
            (None, Some(label)) => self.structure.item(depth, &label, text),
            (None, None) => self.structure.paragraph(text),
        }
    }

    fn table(&mut self, table: &'a Element) {
        let mut rows = table.all("tr");
        rows.retain(|row| row.child("trPr").is_none_or(|format| format.child("del").is_none()));
        // A table of one column is a frame around paragraphs.
        if rows.iter().all(|row| row.all("tc").len() <= 1) {
            self.structure.end_list();
            for row in rows {
                self.blocks(row);
            }
            return;
        }
        let mut grid = Grid::default();
        for row in rows {
            let format = row.child("trPr");
            let skipped = format.and_then(|format| format.property("gridBefore")?.parse::<u8>().ok()).unwrap_or(0);
            let is_header = format.is_some_and(|format| is_on(format, "tblHeader"));
            let mut cells = vec![Cell::new(""); skipped.into()];
            for element in row.all("tc") {
                let format = element.child("tcPr");
                let span = format.and_then(|format| format.property("gridSpan"));
                let cell = Cell { is_header, ..Cell::new(&self.flattened(element)) }.spanning(span, None);
                let merge = format.and_then(|format| format.child("vMerge"));
                let goes_on =
                    merge.is_some_and(|merge| merge.attribute("val") != Some("restart")) && cell.text.is_empty();
                cells.push(Cell { row_span: if goes_on { Cell::JOINS_ABOVE } else { 1 }, ..cell });
            }
            grid.rows.push(cells);
        }
        self.structure.table(grid.with_merges_as_spans());
    }

    fn flattened(&mut self, parent: &'a Element) -> String {
        let mut pieces = Vec::new();
        for paragraph in parent.all("p") {
            let mut words = Words::default();
            self.inline(paragraph, &mut words);
            pieces.push(words.runs.into_text());
            pieces.extend(words.notes.iter().map(|note| format!("({note})")));
            pieces.extend(words.boxes.into_iter().map(|text_box| self.flattened(text_box)));
        }
        one_line(&pieces.join(" "))
    }

    fn inline(&mut self, parent: &'a Element, words: &mut Words<'a>) {
        for element in parent.content() {
            match element.name.as_str() {
                "t" => words.runs.push(&in_font(&element.text, font_of(parent)), self.style_of(parent)),
                "sym" => {
                    let code = element.attribute("char").and_then(|code| u32::from_str_radix(code, 16).ok());
                    let sign = code.and_then(char::from_u32).unwrap_or(char::REPLACEMENT_CHARACTER);
                    words.runs.push(
                        &in_font(&sign.to_string(), element.attribute("font").unwrap_or_default()),
                        self.style_of(parent),
                    );
                }
                "oMath" => words.runs.push(&formula(element), Style::Plain),
                "chart" => words.charts.extend(element.relation().and_then(|id| self.charts.remove(id))),
                "tab" | "ptab" => words.runs.push(" ", Style::Plain),
                "br" | "cr" => words.runs.push("\n", Style::Plain),
                "noBreakHyphen" => words.runs.push("-", self.style_of(parent)),
                "del" | "moveFrom" | "pPr" | "rt" => {}
                "r" if is_hidden(element) => {}
                "txbxContent" => words.boxes.push(element),
                "footnoteReference" | "endnoteReference" => self.note(element, words),
                "hyperlink" => {
                    let start = words.runs.text_mut().len();
                    self.inline(element, words);
                    let anchor = element.attribute("anchor").map(|anchor| format!("#{anchor}")).unwrap_or_default();
                    let address = target_of(self.relations, element).map(|target| format!("{target}{anchor}"));
                    self.link(address.as_deref(), start, words);
                }
                "fldSimple" => {
                    let start = words.runs.text_mut().len();
                    self.inline(element, words);
                    self.link(element.attribute("instr").and_then(linked_address), start, words);
                }
                "instrText" => {
                    if let Some((instruction, _)) = words.fields.last_mut() {
                        *instruction += &element.text;
                    }
                }
                "fldChar" if element.attribute("fldCharType") == Some("begin") => {
                    words.fields.push((String::new(), words.runs.text_mut().len()));
                }
                "fldChar" if element.attribute("fldCharType") == Some("end") => {
                    let (instruction, start) = words.fields.pop().unwrap_or_default();
                    self.link(linked_address(&instruction), start, words);
                }
                _ => self.inline(element, words),
            }
        }
    }

    /// A run's own format goes before that of its character style.
    fn style_of(&self, run: &Element) -> Style {
        let own = run.child("rPr");
        let named = own.and_then(|own| self.styles.get(own.property("rStyle")?)?.child("rPr"));
        let formats = || own.into_iter().chain(named);
        let says =
            |name| formats().find(|format| format.child(name).is_some()).is_some_and(|format| is_on(format, name));
        match formats().find_map(|format| format.property("vertAlign")) {
            _ if says("strike") || says("dstrike") => Style::Struck,
            Some("superscript") => Style::Raised,
            Some("subscript") => Style::Lowered,
            _ => Style::of_shift(formats().find_map(|format| format.property("position")?.parse().ok()).unwrap_or(0)),
        }
    }

    /// Makes a link of the text from `start` on.
    fn link(&mut self, address: Option<&str>, start: usize, words: &mut Words<'_>) {
        let Some(url) = address.and_then(|address| self.structure.link(address)) else { return };
        if self.structure.is_markdown {
            words.runs.link_from(start, &url);
        }
    }

    fn note(&mut self, reference: &'a Element, words: &mut Words<'a>) {
        let key = (reference.name.trim_end_matches("Reference"), reference.attribute("id").unwrap_or_default());
        let Some((note, relations)) = self.notes.remove(&key) else { return };
        // With the notes out of reach, one that refers to another cannot lead on for ever.
        let outer = (take(&mut self.notes), replace(&mut self.relations, relations));
        let text = self.flattened(note);
        (self.notes, self.relations) = outer;
        if self.structure.is_markdown {
            // The mark follows the full stop, but the note belongs to the sentence before it.
            let sentence = words.runs.text_mut();
            let end = sentence.trim_end_matches(['.', '!', '?', '。', '！', '？']).len();
            sentence.insert_str(end, &format!(" ({})", text.trim_end_matches(['.', '。'])));
        } else {
            words.notes.push(text);
        }
    }
}

fn is_hidden(run: &Element) -> bool {
    run.child("rPr").is_some_and(|format| is_on(format, "vanish"))
}

fn is_on(format: &Element, name: &str) -> bool {
    format.child(name).is_some_and(|switch| !matches!(switch.attribute("val"), Some("0" | "false" | "off")))
}

fn font_of(run: &Element) -> &str {
    run.child("rPr").and_then(|format| format.child("rFonts")?.attribute("ascii")).unwrap_or_default()
}

fn linked_address(instruction: &str) -> Option<&str> {
    instruction.trim().strip_prefix("HYPERLINK")?.split(['"', ' ']).find(|word| word.contains("://"))
}
