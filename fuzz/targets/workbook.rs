//! An xlsx, ods or xls file as tables, which are read in the app's own process.

#![no_main]

use footnote_fuzz::{containers, tables, tolerate_panics_of_libraries};
use footnote_tables::Data;

libfuzzer_sys::fuzz_target!(init: tolerate_panics_of_libraries(), |data: &[u8]| {
    tables::check(Data::Workbook(&containers::packed(data)));
});
