//! RSS, Atom and JSON feeds. What is none of them is read as JSON or Markdown.

#![no_main]

use footnote_fuzz::documents::{check, file};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(footnote_reader::read(data, &file("feed.md"))));
