//! A presentation, slide by slide in the order in which it is shown.

use footnote_protocol::{Place, Result, one_line};

use super::archive::{Archive, target_of, target_of_kind};
use super::writer::Writer;
use super::xml::Element;
use crate::Document;

pub(super) fn read(archive: &mut Archive<'_>, path: &str, root: &Element) -> Result<Document> {
    let (slides, mut writer) = (archive.relations(path)?, Writer::default());
    let listed = root.child("sldIdLst").map(|list| list.all("sldId")).unwrap_or_default();
    for (entry, number) in listed.into_iter().zip(1..) {
        let Some(path) = target_of(&slides, entry) else { continue };
        let (slide, relations) = (archive.xml(path)?, archive.relations(path)?);
        writer.begin(Place::Slide { number });
        // The title comes first, wherever it lies in the stack of shapes.
        for title in slide.all("sp").into_iter().filter(|shape| is_title(shape)) {
            let title = one_line(&text_of(title));
            writer.paragraph(&title);
            if number == 1 && writer.title.is_empty() {
                writer.title = title;
            }
        }
        shapes(&slide, &mut writer);
        for relation in &relations {
            match relation.kind.as_str() {
                "hyperlink" => drop(writer.link(&relation.target)),
                "diagramData" => paragraphs(&archive.optional_xml(Some(&relation.target))?, false, &mut writer),
                "chart" => chart(&archive.optional_xml(Some(&relation.target))?, &mut writer),
                _ => {}
            }
        }
        let notes = archive.optional_xml(target_of_kind(&relations, "notesSlide"))?;
        for shape in notes.all("sp").into_iter().filter(|shape| !is_furniture(shape)) {
            paragraphs(shape, false, &mut writer);
        }
    }
    Ok(writer.finish())
}

fn shapes(parent: &Element, writer: &mut Writer) {
    for element in parent.content() {
        match element.name.as_str() {
            "sp" if is_title(element) || is_furniture(element) => {}
            "sp" => paragraphs(element, matches!(placeholder(element), Some("body" | "obj")), writer),
            "tbl" => {
                for row in element.all("tr") {
                    writer.row(&row.all("tc").into_iter().map(text_of).collect::<Vec<_>>());
                }
                writer.end_group();
            }
            _ => shapes(element, writer),
        }
    }
}

/// `has_bullets` is what holds for a paragraph that does not say.
fn paragraphs(shape: &Element, has_bullets: bool, writer: &mut Writer) {
    let all = shape.all("p");
    for paragraph in &all {
        let (text, format) = (text_of(paragraph), paragraph.child("pPr"));
        let says = |name| format.is_some_and(|format| format.child(name).is_some());
        let is_item = says("buChar") || says("buAutoNum") || (has_bullets && all.len() > 1 && !says("buNone"));
        if is_item && !text.trim().is_empty() {
            let depth = format.and_then(|format| format.attribute("lvl")?.parse().ok()).unwrap_or(0_usize);
            writer.line(&format!("{}- {}", "  ".repeat(depth.min(8)), one_line(&text)));
        } else {
            writer.paragraph(&text);
        }
    }
    writer.end_group();
}

/// Its titles, then a row of categories and a row for each series.
fn chart(chart: &Element, writer: &mut Writer) {
    paragraphs(chart, false, writer);
    let values = |series: &Element, name: &str| -> Vec<String> {
        series.child(name).map(|part| part.all("v")).unwrap_or_default().iter().map(|v| v.text.clone()).collect()
    };
    let mut shown = Vec::new();
    for series in chart.all("ser") {
        let categories = [vec![String::new()], values(series, "cat"), values(series, "xVal")].concat();
        if categories != shown {
            writer.row(&categories);
            shown = categories;
        }
        writer.row(&[vec![values(series, "tx").join(" ")], values(series, "val"), values(series, "yVal")].concat());
    }
    writer.end_group();
}

fn text_of(parent: &Element) -> String {
    let piece = |element: &Element| match element.name.as_str() {
        "t" => element.text.clone(),
        "br" => "\n".into(),
        "p" => text_of(element) + "\n",
        _ => text_of(element),
    };
    parent.content().iter().map(piece).collect()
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
