//! The text of a PDF, page by page.
//!
//! hayro says where each glyph is drawn, and the text is laid out from that. pdf_oxide reads the properties, and the
//! pages that hayro cannot.

mod assembly;
mod fonts;
mod forms;
mod front;
mod glyphs;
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
mod struck;
mod tables;

use std::panic::{AssertUnwindSafe, catch_unwind};

use footnote_protocol::{Problem, ReaderProblem, Result};
use hayro::hayro_interpret::InterpreterCache;
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::page::Page;
use pdf_oxide::PdfDocument;
use pdf_oxide::editor::DocumentInfo;

use self::glyphs::Drawing;
use self::mending::Vocabulary;
use self::page::{LETTERS_PER_PAGE, PageText, is_legible};
pub use self::picture::{Picture, draw_page};
use crate::Document;

const PAGES: usize = 5000;
const SCANNED_PAGES: usize = 300;

/// Gives the text in an image file.
pub type Recogniser<'a> = &'a dyn Fn(&[u8]) -> Result<String>;

/// Viewers allow a little rubbish before the header, and servers do send some.
pub fn is_pdf(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().strip_prefix(b"\xef\xbb\xbf").unwrap_or(bytes.trim_ascii_start()).starts_with(b"%PDF-")
}

/// A bad file may crash this or keep it busy for ever, so it belongs in a process of its own.
pub fn read_pdf(
    bytes: Vec<u8>,
    name: &str,
    password: Option<&str>,
    recogniser: Option<Recogniser<'_>>,
) -> Result<Document> {
    let open = |password| catch_unwind(|| Pdf::new_with_password(bytes.clone(), password).ok()).ok().flatten();
    let drawn = open("").or_else(|| open(password?));
    let drawn_pages = drawn.as_ref().map_or(&[][..], |pdf| pdf.pages());
    let parsed = parse(bytes, name, password);
    let count = match &parsed {
        _ if !drawn_pages.is_empty() => drawn_pages.len(),
        Ok(pdf) => pdf.page_count().map_err(|error| broken(name, error))?,
        Err(problem) => return Err(problem.clone()),
    };
    if count > PAGES {
        return Err(ReaderProblem::TooManyPages { name: name.into(), limit: PAGES }.into());
    }

    let (cache, mut pages, mut first_glyphs, mut failure) = (InterpreterCache::new(), Vec::new(), Vec::new(), None);
    for index in 0..count {
        // One bad page costs only itself.
        let drawing =
            drawn_pages.get(index).and_then(|page| catch_unwind(AssertUnwindSafe(|| Drawing::of(page, &cache))).ok());
        let mut page = drawing.as_ref().map(PageText::of).unwrap_or_default();
        if let Ok(pdf) = &parsed
            && drawing.as_ref().is_none_or(|drawing| !is_legible(&drawing.glyphs))
        {
            page.replace(
                pdf.extract_text(index).map_err(|error| failure = Some(broken(name, error))).unwrap_or_default(),
            );
        }
        if index == 0 {
            first_glyphs = drawing.map(|drawing| drawing.glyphs).unwrap_or_default();
        }
        pages.push(page);
    }

    if let Some(recognise) = recogniser {
        read_scans(&mut pages, drawn_pages, name, recognise)?;
    }
    let is_unread_scan = recogniser.is_none() && pages.iter().all(PageText::is_scan);
    if is_unread_scan || pages.iter().map(PageText::letters).sum::<usize>() < LETTERS_PER_PAGE * count.max(1) {
        return Err(failure
            .or(parsed.err())
            .unwrap_or(Problem::from(ReaderProblem::NoTextLayer { name: name.into() })));
    }

    let vocabulary = Vocabulary::of(pages.iter().flat_map(PageText::texts));
    let info = parsed.ok().and_then(|pdf| pdf.resolve_references(pdf.trailer().as_dict()?.get("Info")?, 2).ok());
    let info = info.as_ref().map(DocumentInfo::from_object).unwrap_or_default();
    let first_lines = pages.first().map(|page| page.lines.clone()).unwrap_or_default();
    running_lines::take_running_lines(&mut pages);
    let document = assembly::structure_of(&pages, &vocabulary).write();
    let document = front::describe(document, &info, &first_lines, &first_glyphs, &vocabulary);
    Ok(Document { title: if document.title.is_empty() { name.into() } else { document.title }, ..document })
}

fn parse(bytes: Vec<u8>, name: &str, password: Option<&str>) -> Result<PdfDocument> {
    let pdf = PdfDocument::from_bytes(bytes).map_err(|error| broken(name, error))?;
    // A file that only restricts copying opens with the empty password. A locked one would give empty pages.
    let opens = |password: &str| pdf.authenticate(password.as_bytes()).unwrap_or(false);
    if pdf.is_encrypted() && !opens("") && !password.is_some_and(opens) {
        let name = name.into();
        return Err(if password.is_some() {
            Problem::from(ReaderProblem::WrongPassword { name })
        } else {
            Problem::from(ReaderProblem::NeedsPassword { name })
        });
    }
    Ok(pdf)
}

fn read_scans<'a>(pages: &mut [PageText], drawn: &'a [Page<'a>], name: &str, recognise: Recogniser<'_>) -> Result<()> {
    let scans: Vec<_> = pages.iter_mut().zip(drawn).filter(|(page, _)| page.is_scan()).collect();
    let is_mostly_scanned = scans.len() * 2 > drawn.len();
    if scans.len() > SCANNED_PAGES {
        return if is_mostly_scanned {
            Err(ReaderProblem::TooManyPages { name: name.into(), limit: SCANNED_PAGES }.into())
        } else {
            Ok(())
        };
    }
    for (page, drawn) in scans {
        match recognise(&picture::scan(drawn)) {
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
