//! A page from the web or, if its length is odd, from a file.

#![no_main]

use footnote_fuzz::documents::{check, file, page};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let origin = if data.len().is_multiple_of(2) { page() } else { file("page.html") };
    check(footnote_reader::read(data, &origin));
});
