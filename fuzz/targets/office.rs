//! An Office, OpenDocument or RTF file, or an e-book, as text.

#![no_main]

use footnote_fuzz::documents::{check, file};
use footnote_fuzz::{containers, tolerate_panics_of_libraries};
use footnote_reader::Origin;

libfuzzer_sys::fuzz_target!(init: tolerate_panics_of_libraries(), |data: &[u8]| {
    let (bytes, origin) = (containers::packed(data), Origin { keep_links: data.len().is_multiple_of(2), ..file("a") });
    if footnote_reader::is_archive(&bytes) {
        let _ = std::panic::catch_unwind(|| check(footnote_reader::read(&bytes, &origin)));
    }
});
