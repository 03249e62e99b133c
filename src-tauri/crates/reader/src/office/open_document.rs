//! An OpenDocument text or presentation, as it reads with all its changes accepted.

use std::collections::HashMap;

use footnote_protocol::{Place, ReaderProblem, Result, one_line};

use super::archive::Archive;
use super::numbering::numeral;
use super::xml::Element;
use crate::Document;
use crate::structure::inline::{Runs, Style};
use crate::structure::{Cell, Grid, Structure, in_font};

/// A row may end in thousands of repeated empty cells.
const MOST_REPEATS: usize = 64;

pub(super) fn read(archive: &mut Archive<'_>, keep_links: bool) -> Result<Document> {
    if !archive.optional_xml(Some("META-INF/manifest.xml"))?.all("encryption-data").is_empty() {
        return Err(ReaderProblem::NeedsPassword { name: archive.name.into() }.into());
    }
    let (content, shared) = (archive.xml("content.xml")?, archive.optional_xml(Some("styles.xml"))?);
    let named = |kind| {
        [&shared, &content]
            .into_iter()
            .flat_map(|part| part.all(kind))
            .filter_map(|style| Some((style.attribute("name")?, style)))
            .collect()
    };
    let mut walk =
        Walk { styles: named("style"), lists: named("list-style"), structure: Structure::default(), slides: 0 };
    walk.structure.is_markdown = keep_links;
    walk.blocks(content.child("body").unwrap_or(&content));
    Ok(walk.structure.write())
}

struct Walk<'a> {
    styles: HashMap<&'a str, &'a Element>,
    lists: HashMap<&'a str, &'a Element>,
    structure: Structure,
    slides: usize,
}

/// A paragraph's content.
#[derive(Default)]
struct Words<'a> {
    runs: Runs,
    /// These are the notes and frames that hang from the paragraph, which are written after it.
    attached: Vec<&'a Element>,
}

impl<'a> Walk<'a> {
    fn blocks(&mut self, parent: &'a Element) {
        for element in &parent.children {
            match element.name.as_str() {
                "page" => {
                    self.slides += 1;
                    self.structure.begin(Place::Slide { number: self.slides });
                    self.blocks(element);
                }
                "p" | "h" => self.paragraph(element, None),
                "list" => {
                    self.list(element, None, 0);
                    self.structure.end_list();
                }
                "table" => self.table(element),
                "tracked-changes" | "annotation" | "note-citation" => {}
                "frame"
                    if matches!(
                        element.attribute("class"),
                        Some("page-number" | "date-time" | "footer" | "header")
                    ) => {}
                _ => self.blocks(element),
            }
        }
    }

    /// `item` is the depth and the label, if the paragraph begins an item of a list.
    fn paragraph(&mut self, paragraph: &'a Element, item: Option<(usize, &str)>) {
        let mut words = Words::default();
        self.inline(paragraph, Style::Plain, "", &mut words);
        let text = words.runs.into_text();
        match item {
            _ if text.trim().is_empty() => {}
            _ if paragraph.name == "h" => {
                self.structure.heading(
                    paragraph.attribute("outline-level").and_then(|level| level.parse().ok()).unwrap_or(1),
                    &text,
                );
            }
            Some((depth, label)) => self.structure.item(depth, label, &text),
            None => self.structure.paragraph(&text),
        }
        for attached in words.attached {
            self.blocks(attached);
        }
    }

    fn list(&mut self, list: &'a Element, outer_rules: Option<&'a Element>, depth: usize) {
        let rules = list.attribute("style-name").and_then(|name| self.lists.get(name).copied()).or(outer_rules);
        let level = (depth + 1).to_string();
        let rule = rules.and_then(|rules| rules.children.iter().find(|rule| rule.attribute("level") == Some(&level)));
        let start = |element: &Element| element.attribute("start-value")?.parse::<u32>().ok();
        let mut number = rule.and_then(start).unwrap_or(1);
        for item in &list.children {
            number = start(item).unwrap_or(number);
            let mut label = rule.and_then(|rule| label(rule, number)).unwrap_or_else(|| "-".into());
            number = number.saturating_add(1);
            for child in &item.children {
                match child.name.as_str() {
                    "list" => self.list(child, rules, depth + 1),
                    _ => self.paragraph(child, Some((depth, &std::mem::take(&mut label)))),
                }
            }
        }
    }

    fn table(&mut self, table: &'a Element) {
        let header_rows = table.child("table-header-rows").map_or(0, |header| header.children.len());
        let mut grid = Grid::default();
        for (position, row) in table.all("table-row").into_iter().enumerate() {
            let mut cells = Vec::new();
            for element in row.children.iter().filter(|cell| cell.name == "table-cell") {
                let cell = Cell { is_header: position < header_rows, ..Cell::new(&self.flattened(element)) };
                let cell = cell
                    .spanning(element.attribute("number-columns-spanned"), element.attribute("number-rows-spanned"));
                let repeats =
                    element.attribute("number-columns-repeated").and_then(|count| count.parse().ok()).unwrap_or(1);
                cells.extend(std::iter::repeat_n(cell, MOST_REPEATS.min(repeats)));
            }
            grid.rows.push(cells);
        }
        self.structure.table(grid);
    }

    fn flattened(&mut self, parent: &'a Element) -> String {
        let mut pieces = Vec::new();
        for element in
            parent.children.iter().filter(|element| !matches!(element.name.as_str(), "annotation" | "note-citation"))
        {
            if matches!(element.name.as_str(), "p" | "h") {
                let mut words = Words::default();
                self.inline(element, Style::Plain, "", &mut words);
                pieces.push(words.runs.into_text());
                pieces.extend(
                    words
                        .attached
                        .into_iter()
                        .map(|attached| format!("({})", self.flattened(attached)))
                        .filter(|note| note != "()"),
                );
            } else {
                pieces.push(self.flattened(element));
            }
        }
        one_line(&pieces.join(" "))
    }

    fn inline(&mut self, parent: &'a Element, outer: Style, outer_font: &'a str, words: &mut Words<'a>) {
        let format = parent.attribute("style-name").and_then(|name| self.styles.get(name)?.child("text-properties"));
        let style = format.and_then(style_of).unwrap_or(outer);
        let font = format.and_then(|format| format.attribute("font-name")).unwrap_or(outer_font);
        let mut position = 0;
        for child in &parent.children {
            words.runs.push(&in_font(&parent.text[position..child.offset].replace('\n', " "), font), style);
            position = child.offset;
            match child.name.as_str() {
                "s" | "tab" => words.runs.push(" ", Style::Plain),
                "line-break" => words.runs.push("\n", Style::Plain),
                "note" | "frame" | "custom-shape" => words.attached.push(child),
                "annotation" | "ruby-text" => {}
                "a" => self.link(child, style, font, words),
                _ => self.inline(child, style, font, words),
            }
        }
        words.runs.push(&in_font(&parent.text[position..].replace('\n', " "), font), style);
    }

    fn link(&mut self, link: &'a Element, style: Style, font: &'a str, words: &mut Words<'a>) {
        let url = link.attribute("href").and_then(|address| self.structure.link(address));
        let start = words.runs.text_mut().len();
        self.inline(link, style, font, words);
        if let Some(url) = url.filter(|_| self.structure.is_markdown) {
            words.runs.link_from(start, &url);
        }
    }
}

fn style_of(format: &Element) -> Option<Style> {
    if format.attribute("text-line-through-style").is_some_and(|line| line != "none") {
        return Some(Style::Struck);
    }
    let shift = format.attribute("text-position")?.split(' ').next()?;
    Some(match (shift, shift.trim_end_matches('%').parse::<f32>()) {
        ("super", _) | (_, Ok(10.0..)) => Style::Raised,
        ("sub", _) | (_, Ok(..=-8.0)) => Style::Lowered,
        _ => Style::Plain,
    })
}

/// Returns None for a list with bullets.
fn label(rule: &Element, number: u32) -> Option<String> {
    let format = match rule.attribute("num-format").filter(|format| !format.is_empty())? {
        "a" => "lowerLetter",
        "A" => "upperLetter",
        "i" => "lowerRoman",
        "I" => "upperRoman",
        chinese if chinese.starts_with('一') => "chineseCounting",
        _ => "decimal",
    };
    let [before, after] = ["num-prefix", "num-suffix"].map(|name| rule.attribute(name).unwrap_or_default());
    Some(format!("{before}{}{after}", numeral(number, format)))
}
