//! The text of a PDF, page by page.

use footnote_protocol::{Pagination, Problem, Result};
use pdf_oxide::PdfDocument;
use pdf_oxide::editor::DocumentInfo;

use crate::Document;

const PAGES: usize = 5000;
/// A scanner's stamp, or a page number on each page, is no text layer.
const LETTERS_PER_PAGE: usize = 4;

/// Viewers allow a little rubbish before the header, and servers do send some.
pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes.trim_ascii_start()).starts_with(b"%PDF-")
}

/// A bad file may crash this or keep it busy for ever, so it belongs in a process of its own.
pub fn read_pdf(bytes: Vec<u8>, name: &str, password: Option<&str>) -> Result<Document> {
    let broken = |error: pdf_oxide::Error| Problem::PdfBroken {
        name: name.into(),
        detail: error.to_string().chars().take(200).collect(),
    };
    let pdf = PdfDocument::from_bytes(bytes).map_err(broken)?;
    // A file that only restricts copying opens with the empty password. A locked one would give empty pages.
    let opens = |password: &str| pdf.authenticate(password.as_bytes()).unwrap_or(false);
    if pdf.is_encrypted() && !opens("") && !password.is_some_and(opens) {
        let name = name.into();
        return Err(if password.is_some() { Problem::WrongPassword { name } } else { Problem::NeedsPassword { name } });
    }
    let count = pdf.page_count().map_err(broken)?;
    if count > PAGES {
        return Err(Problem::TooManyPages { name: name.into(), limit: PAGES });
    }
    let (mut text, mut starts, mut failure) = (String::new(), Vec::new(), None);
    for page in 0..count {
        starts.push(text.len());
        // One bad page costs only itself.
        let words = pdf.extract_text(page).map_err(|error| failure = Some(error)).unwrap_or_default();
        if !words.trim().is_empty() {
            text += &tidied(&words);
            text += "\n\n";
        }
    }
    text.truncate(text.trim_end().len());
    if text.chars().filter(|c| c.is_alphabetic()).count() < LETTERS_PER_PAGE * count.max(1) {
        return Err(failure.map_or(Problem::NoTextLayer { name: name.into() }, broken));
    }
    let info = pdf.trailer().as_dict().and_then(|trailer| pdf.resolve_references(trailer.get("Info")?, 2).ok());
    let DocumentInfo { title, author, .. } = info.as_ref().map(DocumentInfo::from_object).unwrap_or_default();
    let title = title.and_then(legible).unwrap_or_else(|| name.into());
    Ok(Document { title, text, author: author.and_then(legible), pages: Pagination(starts), ..Document::default() })
}

/// Layout leaves runs of spaces and of blank lines, which would only fill a model's context.
fn tidied(page: &str) -> String {
    let lines: Vec<String> = page.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    let paragraphs = lines.split(String::is_empty).filter(|paragraph| !paragraph.is_empty());
    paragraphs.map(|paragraph| paragraph.join("\n")).collect::<Vec<_>>().join("\n\n")
}

/// Encrypted fields come as noise, and word processors put the name of the original file there.
fn legible(field: String) -> Option<String> {
    let field = field.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    let is_junk = field.contains(|c: char| c.is_control() || c == '\u{fffd}')
        || field.eq_ignore_ascii_case("untitled")
        || field.starts_with("Microsoft Word - ");
    (!field.is_empty() && !is_junk).then(|| field.into())
}
