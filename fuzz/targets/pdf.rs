//! The text of a PDF.

#![no_main]

use footnote_fuzz::{documents, tolerate_panics_of_libraries};

libfuzzer_sys::fuzz_target!(init: tolerate_panics_of_libraries(), |data: &[u8]| {
    let _ = std::panic::catch_unwind(|| documents::check(footnote_reader::read_pdf(data.into(), "a.pdf", None, None)));
});
