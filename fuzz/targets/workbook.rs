//! An xlsx, ods or xls file as tables.

#![no_main]

use footnote_fuzz::{containers, tables, tolerate_panics_of_libraries};
use footnote_tables::{Data, Workbook};

libfuzzer_sys::fuzz_target!(init: tolerate_panics_of_libraries(), |data: &[u8]| {
    if let Ok(workbook) = Workbook::read("t", &containers::packed(data)) {
        tables::check(Data::Workbook(workbook));
    }
});
