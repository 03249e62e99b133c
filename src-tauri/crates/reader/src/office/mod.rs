//! Office files and e-books, told apart by what is in them.

mod archive;
mod before_2007;
mod chart;
mod docx;
mod epub;
mod figures;
mod formulas;
mod number_formats;
mod numbering;
mod open_document;
mod pptx;
mod properties;
mod rich_cells;
mod rtf;
mod workbook;
mod xml;

use footnote_protocol::{Problem, ReaderProblem, Result};
use office_oxide::DocumentFormat;

use self::archive::{Archive, broken, target_of_kind};
pub(crate) use self::figures::figure;
pub use self::rich_cells::with_plain_runs;
use crate::{Document, Origin, has_ending};

const ZIP: &[u8] = b"PK\x03\x04";
/// The container of Office before 2007, and of later files that have a password.
const OLE: &[u8] = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1";
const RTF: &[u8] = br"{\rtf";
const ENDINGS: [&str; 8] = [".docx", ".pptx", ".xlsx", ".xlsm", ".odt", ".odp", ".ods", ".epub"];

/// A bad one may crash the reader or fill the memory, so it belongs in a process of its own.
pub fn is_archive(bytes: &[u8]) -> bool {
    [ZIP, OLE, RTF].iter().any(|opening| bytes.starts_with(opening))
}

pub(crate) fn is_named_as_document(name: &str) -> bool {
    has_ending(name, &ENDINGS)
}

pub(crate) fn read(bytes: &[u8], origin: &Origin) -> Result<Document> {
    let name = origin.name.as_str();
    if bytes.starts_with(OLE) {
        return read_ole(bytes, name);
    } else if bytes.starts_with(RTF) {
        return rtf::read(bytes, name);
    }
    let unknown = |problem| if is_named_as_document(name) { problem } else { unsupported(name, "zip") };
    let mut archive = Archive::open(bytes, name).map_err(unknown)?;
    if archive.has(epub::CONTAINER) {
        return epub::read(&mut archive);
    }
    if archive.has("mimetype") && archive.has("content.xml") {
        let kind: String = archive.text("mimetype")?.trim().chars().take(80).collect();
        let document = if kind.contains("spreadsheet") {
            archive.check_size()?;
            workbook::read_ods(bytes, name)?
        } else if kind.contains("opendocument.text") || kind.contains("opendocument.presentation") {
            open_document::read(&mut archive, origin.keep_links)?
        } else {
            return Err(unsupported(name, &kind));
        };
        return Ok(properties::describe(document, &archive.optional_xml(Some("meta.xml"))?));
    }
    let relations = archive.relations("")?;
    let usual =
        || ["word/document.xml", "ppt/presentation.xml", "xl/workbook.xml"].into_iter().find(|p| archive.has(p));
    let Some(main) = target_of_kind(&relations, "officeDocument").or_else(usual) else {
        return Err(unknown(broken(name, "there is no document in it")));
    };
    if main.ends_with(".bin") {
        return Err(unsupported(name, "xlsb"));
    }
    let root = archive.xml(main)?;
    let document = match root.name.as_str() {
        "document" => docx::read(&mut archive, main, &root, origin.keep_links)?,
        "presentation" => pptx::read(&mut archive, main, &root)?,
        "workbook" => archive.check_size().and_then(|()| workbook::read_xlsx(&with_plain_runs(bytes), name))?,
        other => return Err(unsupported(name, other)),
    };
    // Damaged properties are no reason to refuse the text.
    let core = target_of_kind(&relations, "core-properties").or(Some("docProps/core.xml"));
    Ok(properties::describe(document, &archive.optional_xml(core).unwrap_or_default()))
}

fn read_ole(bytes: &[u8], name: &str) -> Result<Document> {
    // An entry of the directory is 128 bytes long, and begins with its stream's name.
    let has = |stream: &str| {
        let wanted: Vec<u8> = stream.encode_utf16().chain([0]).flat_map(u16::to_le_bytes).collect();
        bytes.chunks(128).any(|entry| entry.starts_with(&wanted))
    };
    let old_format = [("WordDocument", DocumentFormat::Doc), ("PowerPoint Document", DocumentFormat::Ppt)];
    let old_format = old_format
        .into_iter()
        .filter(|(stream, _)| has(stream))
        .min_by_key(|(_, format)| !has_ending(name, &[&format!(".{}", format.extension())]));
    // Each of these formats can have the others embedded in it, and then only the name tells which is outermost.
    let is_workbook = (has("Workbook") || has("Book")) && (old_format.is_none() || has_ending(name, &[".xls"]));
    match old_format {
        _ if has("EncryptedPackage") => Err(ReaderProblem::NeedsPassword { name: name.into() }.into()),
        _ if is_workbook => workbook::read_xls(bytes, name),
        Some((_, format)) => before_2007::read(bytes, name, format),
        None if is_named_as_document(name) => Err(broken(name, "there is no document in it")),
        None => Err(unsupported(name, "OLE")),
    }
}

fn unsupported(name: &str, kind: &str) -> Problem {
    ReaderProblem::UnsupportedContent { name: name.into(), kind: kind.into() }.into()
}
