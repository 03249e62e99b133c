//! A presentation, slide by slide in the order in which it is shown.

use footnote_protocol::{Place, Result, one_line};

use super::archive::{Archive, target_of, target_of_kind};
use super::chart::chart;
use super::formulas::formula;
use super::numbering::numeral;
use super::xml::Element;
use crate::Document;
use crate::structure::inline::{Runs, Style};
use crate::structure::{Cell, Grid, Structure, in_font};

pub(super) fn read(archive: &mut Archive<'_>, path: &str, root: &Element) -> Result<Document> {
    let (slides, mut structure) = (archive.relations(path)?, Structure::default());
    let listed = root.child("sldIdLst").map(|list| list.all("sldId")).unwrap_or_default();
    for (entry, number) in listed.into_iter().zip(1..) {
        let Some(path) = target_of(&slides, entry) else { continue };
        let (slide, relations) = (archive.xml(path)?, archive.relations(path)?);
        structure.begin(Place::Slide { number });
        // The title comes first, wherever it lies in the stack of shapes.
        for title in slide.all("sp").into_iter().filter(|shape| is_title(shape)) {
            let title = one_line(&text_of(title));
            structure.paragraph(&title);
            if number == 1 && structure.title.is_empty() {
                structure.title = title;
            }
        }
        shapes(&slide, &mut structure);
        for relation in &relations {
            match relation.kind.as_str() {
                "hyperlink" => drop(structure.link(&relation.target)),
                "diagramData" => paragraphs(&archive.optional_xml(Some(&relation.target))?, false, &mut structure),
                "chart" => chart(&archive.optional_xml(Some(&relation.target))?, &mut structure),
                _ => {}
            }
        }
        let notes = archive.optional_xml(target_of_kind(&relations, "notesSlide"))?;
        for shape in notes.all("sp").into_iter().filter(|shape| !is_furniture(shape)) {
            paragraphs(shape, false, &mut structure);
        }
    }
    Ok(structure.write())
}

fn shapes(parent: &Element, structure: &mut Structure) {
    for element in parent.content() {
        match element.name.as_str() {
            "sp" if is_title(element) || is_furniture(element) => {}
            "sp" => paragraphs(element, matches!(placeholder(element), Some("body" | "obj")), structure),
            "tbl" => structure.table(Grid { rows: element.all("tr").into_iter().map(cells).collect() }),
            _ => shapes(element, structure),
        }
    }
}

/// The cells that another one spans are stored too, and are marked as merged.
fn cells(row: &Element) -> Vec<Cell> {
    let is_covered =
        |cell: &Element| ["hMerge", "vMerge"].iter().any(|name| matches!(cell.attribute(name), Some("1" | "true")));
    let own = row.all("tc").into_iter().filter(|cell| !is_covered(cell));
    own.map(|cell| Cell::new(&text_of(cell)).spanning(cell.attribute("gridSpan"), cell.attribute("rowSpan"))).collect()
}

/// `has_bullets` is what holds for a paragraph that does not say.
fn paragraphs(shape: &Element, has_bullets: bool, structure: &mut Structure) {
    let all = shape.all("p");
    // This holds the latest number at each depth.
    let mut counts: Vec<Option<u32>> = Vec::new();
    for paragraph in &all {
        let (text, format) = (text_of(paragraph), paragraph.child("pPr"));
        if text.trim().is_empty() {
            continue;
        }
        let said = |name| format.and_then(|format| format.child(name));
        let depth = format.and_then(|format| format.attribute("lvl")?.parse().ok()).unwrap_or(0_usize).min(8);
        counts.resize(depth + 1, None);
        counts[depth] = said("buAutoNum").map(|rule| {
            let first = rule.attribute("startAt").and_then(|first| first.parse().ok()).unwrap_or(1);
            counts[depth].map_or(first, |latest| latest.saturating_add(1).max(first))
        });
        if let Some((rule, number)) = said("buAutoNum").zip(counts[depth]) {
            structure.item(depth, &label(rule.attribute("type").unwrap_or_default(), number), &one_line(&text));
        } else if said("buChar").is_some() || has_bullets && all.len() > 1 && said("buNone").is_none() {
            structure.item(depth, "-", &one_line(&text));
        } else {
            structure.paragraph(&text);
        }
    }
    structure.end_list();
}

/// `scheme` is a name such as `alphaLcParenR`, which gives "a)".
fn label(scheme: &str, number: u32) -> String {
    let formats = [
        ("alphaLc", "lowerLetter"),
        ("alphaUc", "upperLetter"),
        ("romanLc", "lowerRoman"),
        ("romanUc", "upperRoman"),
        ("ea1Ch", "chineseCounting"),
    ];
    let numeral = numeral(
        number,
        formats.iter().find(|(start, _)| scheme.starts_with(start)).map_or("decimal", |(_, format)| format),
    );
    if scheme.ends_with("ParenBoth") {
        format!("({numeral})")
    } else if scheme.ends_with("ParenR") {
        format!("{numeral})")
    } else {
        format!("{numeral}.")
    }
}

fn text_of(parent: &Element) -> String {
    let mut runs = Runs::default();
    gather(parent, &mut runs);
    runs.into_text()
}

fn gather(parent: &Element, runs: &mut Runs) {
    for element in parent.content() {
        match element.name.as_str() {
            "t" => {
                let format = parent.child("rPr");
                let font =
                    |kind| format.and_then(|format| format.child(kind)?.attribute("typeface")).unwrap_or_default();
                // The symbol font is only for the characters that no other font has.
                let is_symbol = element.text.contains(|c| ('\u{f020}'..='\u{f0ff}').contains(&c));
                let drawn =
                    |c: char| in_font(c.encode_utf8(&mut [0; 4]), font(if c >= '\u{f000}' { "sym" } else { "latin" }));
                let text = if is_symbol {
                    element.text.chars().map(drawn).collect()
                } else {
                    in_font(&element.text, font("latin"))
                };
                runs.push(&text, format.map(style_of).unwrap_or_default());
            }
            "oMath" => runs.push(&formula(element), Style::Plain),
            "br" => runs.push("\n", Style::Plain),
            "p" => {
                gather(element, runs);
                runs.push("\n", Style::Plain);
            }
            _ => gather(element, runs),
        }
    }
}

fn style_of(format: &Element) -> Style {
    // The shift is in thousandths of a per cent. A slight one only adjusts the look.
    let shift = format.attribute("baseline").and_then(|shift| shift.parse::<i32>().ok()).unwrap_or(0);
    match shift {
        _ if matches!(format.attribute("strike"), Some("sngStrike" | "dblStrike")) => Style::Struck,
        10_000.. => Style::Raised,
        ..=-10_000 => Style::Lowered,
        _ => Style::Plain,
    }
}

fn placeholder(shape: &Element) -> Option<&str> {
    Some(shape.child("nvSpPr")?.child("nvPr")?.child("ph")?.attribute("type").unwrap_or("obj"))
}

fn is_title(shape: &Element) -> bool {
    matches!(placeholder(shape), Some("title" | "ctrTitle"))
}

fn is_furniture(shape: &Element) -> bool {
    matches!(placeholder(shape), Some("sldNum" | "dt" | "ftr" | "hdr"))
}
