//! The text of a PDF, page by page.
//!
//! hayro says where each glyph is drawn, and the text is laid out from that.

mod assembly;
mod fonts;
mod forms;
mod front;
mod glyphs;
mod journal;
mod line_numbers;
mod lines;
mod marks;
mod mending;
mod order;
mod page;
mod paragraphs;
mod picture;
mod right_to_left;
mod rules;
mod running_lines;
mod strings;
mod struck;
mod tables;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use footnote_protocol::{Problem, ReaderProblem, Result};
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::page::Page;
use hayro::hayro_syntax::{DecryptionError, LoadPdfError, Pdf};

use self::glyphs::Drawing;
pub use self::marks::Passage;
use self::mending::Vocabulary;
use self::page::{LETTERS_PER_PAGE, PageText};
pub(crate) use self::picture::page_as_picture;
pub use self::picture::{DrawnPage, draw_page};
use crate::{Document, Recogniser};

const PAGES: usize = 5000;

/// How the pages that are only pictures are read.
#[derive(Clone, Copy)]
pub struct Scans<'a> {
    pub recogniser: Recogniser<'a>,
    /// A scan with more pages is refused.
    pub most_pages: usize,
}

/// Viewers allow a little rubbish before the header, and servers do send some.
pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes.trim_ascii_start()).starts_with(b"%PDF-")
}

/// A bad file may crash this or keep it busy for ever, so it belongs in a process of its own.
pub fn read_pdf(bytes: Vec<u8>, name: &str, password: Option<&str>, scans: Option<Scans<'_>>) -> Result<Document> {
    let pdf = open(bytes, name, password)?;
    let count = pdf.pages().len();
    if count > PAGES {
        return Err(ReaderProblem::TooManyPages { name: name.into(), limit: PAGES }.into());
    }

    let (cache, mut pages, mut first_glyphs, mut failure) = (InterpreterCache::new(), Vec::new(), None, None);
    for page in pdf.pages().iter() {
        // One bad page costs only itself.
        let drawing = catch_unwind(AssertUnwindSafe(|| {
            let is_undecodable = page.raw().contains_key(b"Contents") && page.page_stream().is_none();
            (!is_undecodable).then(|| Drawing::of(page, &cache))
        }));
        let drawing = drawing.ok().flatten().unwrap_or_else(|| {
            failure = Some(broken(name, "its pages cannot be drawn"));
            Drawing::default()
        });
        pages.push(PageText::of(&drawing));
        first_glyphs.get_or_insert(drawing.glyphs);
    }

    if let Some(scans) = scans {
        read_scans(&mut pages, pdf.pages(), name, scans)?;
    }
    let is_unread_scan = scans.is_none() && pages.iter().all(PageText::is_scan);
    if is_unread_scan || pages.iter().map(PageText::letters).sum::<usize>() < LETTERS_PER_PAGE * count {
        return Err(failure.unwrap_or(Problem::from(ReaderProblem::NoTextLayer { name: name.into() })));
    }

    let vocabulary = Vocabulary::of(pages.iter().flat_map(PageText::texts));
    let first_lines = pages.first().map(|page| page.lines.clone()).unwrap_or_default();
    running_lines::take_running_lines(&mut pages);
    let document = assembly::structure_of(&pages, &vocabulary).write();
    let document =
        front::describe(document, pdf.metadata(), &first_lines, &first_glyphs.unwrap_or_default(), &vocabulary);
    Ok(Document { title: if document.title.is_empty() { name.into() } else { document.title }, ..document })
}

/// A file that only restricts copying opens with the empty password.
fn open(bytes: Vec<u8>, name: &str, password: Option<&str>) -> Result<Pdf> {
    let bytes = Arc::new(bytes);
    let load = |password| {
        catch_unwind(|| Pdf::new_with_password(bytes.clone(), password)).unwrap_or(Err(LoadPdfError::Invalid))
    };
    match load("").or_else(|error| password.map_or(Err(error), load)) {
        Ok(pdf) if pdf.pages().is_empty() => Err(broken(name, "it has no pages")),
        Ok(pdf) => Ok(pdf),
        Err(LoadPdfError::Decryption(DecryptionError::PasswordProtected)) => Err(match password {
            Some(_) => ReaderProblem::WrongPassword { name: name.into() }.into(),
            None => ReaderProblem::NeedsPassword { name: name.into() }.into(),
        }),
        Err(LoadPdfError::Decryption(_)) => Err(broken(name, "it is encrypted in an unknown way")),
        Err(LoadPdfError::Invalid) => Err(broken(name, "its pages cannot be found")),
    }
}

fn read_scans<'a>(pages: &mut [PageText], drawn: &'a [Page<'a>], name: &str, scans: Scans<'_>) -> Result<()> {
    let unread: Vec<_> = pages.iter_mut().zip(drawn).filter(|(page, _)| page.needs_ocr()).collect();
    let is_mostly_scanned = unread.iter().filter(|(page, _)| page.is_scan()).count() * 2 > drawn.len();
    if unread.len() > scans.most_pages {
        return if is_mostly_scanned {
            Err(ReaderProblem::TooManyPages { name: name.into(), limit: scans.most_pages }.into())
        } else {
            Ok(())
        };
    }
    for (page, drawn) in unread {
        match (scans.recogniser)(&picture::scan(drawn).in_grey()) {
            Ok(text) => page.replace(text),
            Err(problem) if is_mostly_scanned => return Err(problem),
            // A picture that cannot be read is no reason to refuse the text around it, or the other pictures.
            Err(_) => {}
        }
    }
    Ok(())
}

fn broken(name: &str, detail: impl std::fmt::Display) -> Problem {
    ReaderProblem::PdfBroken { name: name.into(), detail: detail.to_string().chars().take(200).collect() }.into()
}
