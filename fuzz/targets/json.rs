//! JSON and JSON Lines as a table.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| footnote_fuzz::tables::check(footnote_tables::Data::Json(text)));
