//! Pictures as a model may be sent them, with their text: a picture file, a page of a PDF, or a document's figure.

mod pixels;

use footnote_protocol::{ReaderProblem, Result};
use serde::{Deserialize, Serialize};

pub(crate) use self::pixels::Pixels;
use crate::{has_ending, is_archive, is_pdf, office, pdf};

const ENDINGS: [&str; 5] = [".png", ".jpg", ".jpeg", ".webp", ".gif"];

/// Gives the text in an image file.
pub type Recogniser<'a> = &'a dyn Fn(&[u8]) -> Result<String>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Seen {
    /// A PNG or JPEG file that was made from the pixels alone, so it has none of the original's metadata.
    pub bytes: Vec<u8>,
    /// A PDF page's own text, or else what OCR found. It may be empty.
    pub text: String,
    /// How many pages or pictures the file has.
    pub count: usize,
    /// The slide that the picture is on, in a presentation.
    pub slide: Option<usize>,
}

/// A file with a picture's name counts too, so that a damaged one is refused as a picture.
pub fn is_picture(bytes: &[u8], name: &str) -> bool {
    pixels::format_of(bytes).is_some() || has_ending(name, &ENDINGS) && !is_pdf(bytes) && !is_archive(bytes)
}

/// `number` picks a page of a PDF or a picture of another document, and counts from 1. A bad file may crash this, so it
/// belongs in a process of its own.
pub fn look_at(bytes: Vec<u8>, name: &str, number: usize, recogniser: Option<Recogniser<'_>>) -> Result<Seen> {
    let seen = |pixels: Pixels, text: Option<String>, count, slide| {
        // A picture is worth having even if OCR fails on it.
        let text = text.or_else(|| recogniser?(&pixels.for_ocr()).ok()).unwrap_or_default();
        Ok(Seen { bytes: pixels.for_model(name)?, text: text.trim().into(), count, slide })
    };
    if is_pdf(&bytes) {
        let (pixels, text, count) = pdf::page_as_picture(bytes, name, number)?;
        let text = text.or_else(|| recogniser?(&pixels.in_grey()).ok());
        seen(pixels, text, count, None)
    } else if is_archive(&bytes) {
        let figure = office::figure(&bytes, name, number)?;
        let whole = Pixels::decode(&figure.bytes, &format!("{name}: {}", figure.part))?;
        seen(whole.cropped(figure.crop), None, figure.count, figure.slide)
    } else if is_picture(&bytes, name) {
        seen(Pixels::decode(&bytes, name)?, None, 1, None)
    } else {
        Err(ReaderProblem::NoSuchPicture { name: name.into(), count: 0 }.into())
    }
}
