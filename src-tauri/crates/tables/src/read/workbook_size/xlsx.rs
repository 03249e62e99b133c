//! The sheets of an xlsx are read cell by cell, but its lists of strings, styles and sheets are held whole. Each style
//! gets its own copy of its font and format, and each sheet of its path.

use std::io::{BufReader, Cursor};

use footnote_protocol::Result;
use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::{check_bytes, check_cells, unreadable};

/// What calamine holds for an entry of a list, apart from what it copies.
const ENTRY_BYTES: u64 = 500;
const DEPTH: usize = 512;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

pub(super) fn check(name: &str, archive: &mut Archive<'_>) -> Result<()> {
    let paths: Vec<String> = archive.file_names_raw().map(|path| folded(&String::from_utf8_lossy(path))).collect();
    let mut lists = Lists::default();
    for (index, _) in paths.iter().enumerate().filter(|(_, path)| path.ends_with("_rels/.rels")) {
        lists.add(name, archive, index)?;
    }
    let workbook = lists.workbook.take().unwrap_or("workbook.xml".into());
    let endings = ["sharedstrings.xml", "styles.xml", &workbook, &format!("{workbook}.rels")];
    for (index, _) in paths.iter().enumerate().filter(|(_, path)| endings.iter().any(|ending| path.ends_with(ending))) {
        lists.add(name, archive, index)?;
    }
    Ok(())
}

/// calamine finds a part whatever its case and slashes.
fn folded(path: &str) -> String {
    path.replace('\\', "/").to_ascii_lowercase()
}

#[derive(Default)]
struct Lists {
    /// The file name of the part that lists the sheets.
    workbook: Option<String>,
    strings: u64,
    entries: u64,
    longest_copied: u64,
}

impl Lists {
    fn add(&mut self, name: &str, archive: &mut Archive<'_>, index: usize) -> Result<()> {
        let part = archive.by_index(index).map_err(|error| unreadable(name, error))?;
        let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(part)), Vec::new());
        let mut open = Vec::new();
        loop {
            buffer.clear();
            let before = reader.buffer_position();
            let event = reader.read_event_into(&mut buffer).map_err(|error| unreadable(name, error))?;
            let copied_from = match &event {
                Event::Eof => return Ok(()),
                Event::Start(_) if open.len() == DEPTH => return Err(unreadable(name, "its elements nest too deeply")),
                Event::Start(tag) => {
                    open.push(self.count(name, tag)?.then_some(before));
                    None
                }
                Event::Empty(tag) => self.count(name, tag)?.then_some(before),
                Event::End(_) => open.pop().flatten(),
                _ => continue,
            };
            self.longest_copied = self.longest_copied.max(copied_from.map_or(0, |at| reader.buffer_position() - at));
            check_bytes(name, self.entries * (ENTRY_BYTES + self.longest_copied))?;
        }
    }

    /// Returns whether other entries may copy this one.
    fn count(&mut self, name: &str, tag: &BytesStart<'_>) -> Result<bool> {
        let (is_entry, is_copied) = match tag.local_name().as_ref() {
            "si" => {
                self.strings += 1;
                return check_cells(name, self.strings).map(|()| false);
            }
            "Relationship" => {
                self.note_workbook(name, tag)?;
                (true, true)
            }
            "font" | "fill" | "border" | "numFmt" => (true, true),
            other => (matches!(other, "xf" | "sheet" | "definedName"), false),
        };
        self.entries += u64::from(is_entry);
        Ok(is_copied)
    }

    fn note_workbook(&mut self, name: &str, relation: &BytesStart<'_>) -> Result<()> {
        let attribute = |key: &str| -> Result<String> {
            let found = relation.try_get_attribute(key).map_err(|error| unreadable(name, error))?;
            let value = found.map(|found| found.normalized_value(XmlVersion::Implicit1_0)).transpose();
            Ok(value.map_err(|error| unreadable(name, error))?.unwrap_or_default().into())
        };
        if attribute("Type")?.ends_with("/relationships/officeDocument") {
            self.workbook = attribute("Target")?.rsplit('/').next().filter(|file| !file.is_empty()).map(folded);
        }
        Ok(())
    }
}
