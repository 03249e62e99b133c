//! Turns the bytes of a page or file into its main text.

mod charset;
mod date;
mod details;
mod feed;
mod html;
mod json;
mod markdown;
mod office;
mod pdf;
mod picture;
pub mod references;
mod structure;

use footnote_protocol::{DocumentTable, FileProblem, Outline, Pagination, ReaderProblem, Result, Span, Work};
use mime::Mime;
use serde::{Deserialize, Serialize};
use url::Url;

pub use self::charset::{Charset, decode};
pub use self::feed::{Feed, FeedEntry};
pub use self::office::{is_archive, with_plain_runs};
pub use self::pdf::{DrawnPage, Passage, Scans, draw_page, is_pdf, read_pdf};
pub use self::picture::{Recogniser, Seen, is_picture, look_at};

/// The deepest that elements may nest. Browsers stop at about this depth too.
const DEPTH: usize = 512;
const TEXT_MEGABYTES: usize = 20;
/// The most text that a PDF or an archive may give.
pub const DOCUMENT_MEGABYTES: usize = 50;

/// Where the bytes came from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    /// A file's name or a page's address, which stands in for a missing title.
    pub name: String,
    pub url: Option<Url>,
    pub content_type: Option<String>,
    /// HTML, feeds and JSON are taken as plain text.
    pub as_written: bool,
    /// A Word document is written as Markdown, with `[words](address)` and each footnote where its mark is.
    pub keep_links: bool,
}

impl Origin {
    fn mime(&self) -> Option<Mime> {
        self.content_type.as_ref()?.parse().ok()
    }

    fn charset(&self) -> Option<String> {
        Some(self.mime()?.get_param(mime::CHARSET)?.to_string())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document {
    pub title: String,
    /// Plain, with a blank line between paragraphs.
    pub text: String,
    /// Several names are joined by "; ".
    pub author: Option<String>,
    /// YYYY-MM-DD, or only the year.
    pub published: Option<String>,
    pub links: Vec<String>,
    pub pages: Pagination,
    /// Slides, sheets or headings.
    pub outline: Outline,
    /// A workbook has none here, since its tables are loaded from the file itself.
    pub tables: Vec<DocumentTable>,
    pub doi: Option<String>,
    /// What a list of references needs, beyond the fields above.
    pub work: Option<Box<Work>>,
}

/// Anything but a PDF or a picture, which are for [`read_pdf`] and [`look_at`].
pub fn read(bytes: &[u8], origin: &Origin) -> Result<Document> {
    let (name, mime) = (origin.name.clone(), origin.mime());
    if is_archive(bytes) {
        return titled(office::read(bytes, origin)?, origin);
    } else if decode(&bytes[..bytes.len().min(4096)], origin.charset().as_deref()).contains('\0') {
        if origin.url.is_none() && office::is_named_as_document(&name) {
            return Err(ReaderProblem::DocumentBroken { name, detail: "it is no zip archive".into() }.into());
        }
        return Err(ReaderProblem::UnsupportedContent {
            name,
            kind: mime.as_ref().map_or("binary", Mime::essence_str).into(),
        }
        .into());
    } else if bytes.len() > TEXT_MEGABYTES << 20 {
        return Err(FileProblem::TooLarge { name, megabytes: TEXT_MEGABYTES }.into());
    }
    let text = decode(bytes, origin.charset().as_deref());
    if origin.as_written {
        return titled(Document { text: text.into(), ..Document::default() }, origin);
    }
    // Servers label feeds as anything, HTML included, so the content decides.
    let document = if let Ok(feed) = feed::parse(&text, origin)
        && !feed.entries.is_empty()
    {
        feed.into()
    } else if is_html(&text, mime.as_ref(), &origin.name) {
        html::read(&text, origin, false)?
    } else {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let text = json::legible(&text).unwrap_or_else(|| text.trim().into());
        let is_markdown = origin.url.is_none() && has_ending(&name, &[".md", ".markdown", ".mdx", ".qmd", ".rmd"]);
        let outline = if is_markdown { markdown::outline(&text) } else { Outline::default() };
        let tables = DocumentTable::written_with_bars(&text, Span { start: 0, end: text.len() });
        Document { text, outline, tables, ..Document::default() }
    };
    titled(document, origin)
}

/// A page whose scripts have run, and which is therefore no empty shell however little it says.
pub fn read_rendered(html: &str, origin: &Origin) -> Result<Document> {
    titled(html::read(html, origin, true)?, origin)
}

fn titled(mut document: Document, origin: &Origin) -> Result<Document> {
    if document.text.is_empty() {
        return Err(ReaderProblem::NoText { name: origin.name.clone() }.into());
    }
    if document.title.is_empty() {
        document.title = origin.name.clone();
    }
    Ok(document)
}

/// Reads an RSS, Atom or JSON feed.
pub fn read_feed(bytes: &[u8], origin: &Origin) -> Result<Feed> {
    feed::parse(&decode(bytes, origin.charset().as_deref()), origin)
}

fn is_html(text: &str, mime: Option<&Mime>, name: &str) -> bool {
    let opening = text.trim_start().chars().take(14).collect::<String>().to_lowercase();
    let declared = match mime {
        Some(mime) => mime.subtype().as_str().ends_with("html"),
        None => has_ending(name, &[".html", ".htm", ".xhtml"]),
    };
    declared || opening.starts_with("<!doctype html") || opening.starts_with("<html")
}

fn has_ending(name: &str, endings: &[&str]) -> bool {
    let name = name.to_lowercase();
    endings.iter().any(|ending| name.ends_with(ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(name: &str, bytes: &[u8]) -> Result<Document> {
        read(bytes, &Origin { name: name.into(), ..Origin::default() })
    }

    #[test]
    fn text_is_the_same_however_it_was_saved() {
        let text = "# 年度报告\n\n今年的销售额增长了百分之十五，主要来自华东地区。";
        let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let windows = format!("\u{feff}{}\r\n", text.replace('\n', "\r\n"));
        for bytes in [text.as_bytes(), &encoding_rs::GBK.encode(text).0, &utf16, windows.as_bytes()] {
            assert_eq!(file("a.md", bytes).unwrap().text, text);
        }
    }

    #[test]
    fn what_is_not_text_is_refused_by_kind() {
        assert_eq!(file("a.txt", b"PK\x03\x04\0\0").unwrap_err().code(), "unsupported_content");
        assert_eq!(file("a.txt", b" \n").unwrap_err().code(), "no_text");
    }

    #[test]
    fn a_page_gives_its_article_title_and_links() {
        let article = "The tide mill turned twice a day, and ground the grain of nine villages. ".repeat(12);
        let page = format!(
            "<title>The tide mill</title><nav><a href='/about#us'>About us</a> <a href='mailto:a@b.example'>Mail</a></nav>\
             <article><p>{article}</p><p>It closed in <a href='1957'>1957</a>.</p></article><script>track()</script>"
        );
        let origin = Origin {
            name: "mill".into(),
            url: Url::parse("https://mills.example/tide/").ok(),
            content_type: Some("text/html; charset=utf-8".into()),
            ..Origin::default()
        };
        let document = read(page.as_bytes(), &origin).unwrap();
        assert_eq!(document.title, "The tide mill");
        assert_eq!(document.text, format!("{}\n\nIt closed in 1957.", article.trim()));
        assert_eq!(document.links, ["https://mills.example/about", "https://mills.example/tide/1957"]);
    }

    #[test]
    fn a_short_file_is_kept_and_endless_nesting_is_refused() {
        assert_eq!(file("NOTE.HTM", b"<p>Gate code: 4417</p>").unwrap().text, "Gate code: 4417");
        assert_eq!(file("a.html", "<div>".repeat(500_000).as_bytes()).unwrap_err().code(), "too_deep");
        let buried = format!("{}x{}<p>end", "<div>".repeat(600), "</div>".repeat(600));
        assert_eq!(file("a.html", buried.as_bytes()).unwrap_err().code(), "too_deep");
    }
}
