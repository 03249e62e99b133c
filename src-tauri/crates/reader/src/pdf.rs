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

/// Layout leaves runs of spaces and of blank lines, and breaks Chinese in the middle of a word.
fn tidied(page: &str) -> String {
    let (mut text, mut previous, mut gap) = (String::new(), String::new(), "");
    for line in page.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")) {
        if line.is_empty() {
            gap = if text.is_empty() { "" } else { "\n\n" };
            continue;
        }
        text += if runs_on(&previous, &line) { "" } else { gap };
        text += &line;
        (previous, gap) = (line, "\n");
    }
    text
}

/// Whether `line` is a full line of Chinese prose that stops short of its sentence's end.
fn runs_on(line: &str, next: &str) -> bool {
    let is_inner = |c: char| matches!(c, '\u{4e00}'..='\u{9fff}' | '，' | '、');
    line.chars().count() >= 20
        && line.contains(['，', '、', '。'])
        && line.ends_with(is_inner)
        && next.starts_with(is_inner)
}

/// Encrypted fields come as noise, and word processors put the name of the original file there.
fn legible(field: String) -> Option<String> {
    let field = field.trim_matches(|c: char| c.is_whitespace() || c == '\0');
    let is_junk = field.contains(|c: char| c.is_control() || c == '\u{fffd}')
        || field.eq_ignore_ascii_case("untitled")
        || field.starts_with("Microsoft Word - ");
    (!field.is_empty() && !is_junk).then(|| field.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chinese_prose_is_rejoined_and_headings_are_not() {
        let page = "\n青溪水磨保护工程二〇二四年度情况报告全文及其附件\n\n概况\n水磨位于云岭县，始建于清代，每天可以磨麦子三\n\n百斤。\nA   b\nc\n";
        let expected = "青溪水磨保护工程二〇二四年度情况报告全文及其附件\n\n概况\n水磨位于云岭县，始建于清代，每天可以磨麦子三百斤。\nA b\nc";
        assert_eq!(tidied(page), expected);
    }
}
