//! Raised, lowered and struck-out text within a cell of an xlsx file. The library that reads cells drops those styles.

use std::borrow::Cow;
use std::io::{Cursor, Read, Write};
use std::sync::LazyLock;

use regex::{Captures, Regex};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::archive::UNPACKED_MEGABYTES;
use crate::details::pattern;
use crate::structure::inline::{Style, styled};

/// Returns the workbook with such text written out, so that "420" with a raised "1" is 420¹ and not 4201.
///
/// Any other file comes back as it is. So does a damaged or huge one, which its reader will refuse.
pub fn with_plain_runs(bytes: &[u8]) -> Cow<'_, [u8]> {
    rewritten(bytes).map_or(Cow::Borrowed(bytes), Cow::Owned)
}

fn rewritten(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let mut room = (UNPACKED_MEGABYTES << 20) as u64;
    let mut changed = Vec::new();
    for index in 0..archive.len() {
        let path = archive.name_for_index(index)?.ok()?.to_lowercase();
        if path.ends_with(".xml") && (path.contains("sharedstrings") || path.contains("worksheets/")) {
            let mut xml = String::new();
            let length = archive.by_index(index).ok()?.take(room + 1).read_to_string(&mut xml).ok()?;
            room = room.checked_sub(length as u64)?;
            if xml.contains("vertAlign") || xml.contains("strike") {
                changed.push((index, with_styles_written(&xml)));
            }
        }
    }
    if changed.is_empty() {
        return None;
    }
    let mut copy = ZipWriter::new(Cursor::new(Vec::new()));
    let mut changed = changed.into_iter().peekable();
    for index in 0..archive.len() {
        match changed.next_if(|(at, _)| *at == index) {
            Some((_, xml)) => {
                let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
                copy.start_file(archive.name_for_index(index)?.ok()?, options).ok()?;
                copy.write_all(xml.as_bytes()).ok()?;
            }
            None => copy.raw_copy_file(archive.by_index_raw(index).ok()?).ok()?,
        }
    }
    Some(copy.finish().ok()?.into_inner())
}

fn with_styles_written(xml: &str) -> String {
    static RUN: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"(?<opening><(?:\w+:)?rPr>(?<format>(?s:.*?))</(?:\w+:)?rPr>\s*<(?:\w+:)?t(?: [^>/]*)?>)(?<text>[^<]*)",
        )
    });
    static STRIKE: LazyLock<Regex> = LazyLock::new(|| pattern(r#"strike(?: val="(?:1|true)")? ?/?>"#));
    let rewritten = RUN.replace_all(xml, |run: &Captures<'_>| {
        let style = match &run["format"] {
            format if STRIKE.is_match(format) => Style::Struck,
            format if format.contains("superscript") => Style::Raised,
            format if format.contains("subscript") => Style::Lowered,
            _ => Style::Plain,
        };
        format!("{}{}", &run["opening"], styled(&run["text"], style))
    });
    rewritten.into()
}
