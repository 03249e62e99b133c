//! CSV and its kin, and a table in Markdown.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| footnote_fuzz::tables::check(footnote_tables::Data::Delimited(text)));
