//! A picture file, or a document's figure, as a model is sent it.

#![no_main]

use footnote_fuzz::{containers, tolerate_panics_of_libraries};

libfuzzer_sys::fuzz_target!(init: tolerate_panics_of_libraries(), |data: &[u8]| {
    let bytes = if footnote_reader::is_picture(data, "") { data.into() } else { containers::packed(data) };
    if let Ok(Ok(seen)) = std::panic::catch_unwind(|| footnote_reader::look_at(bytes, "a", 1, None)) {
        assert!(footnote_reader::is_picture(&seen.bytes, "") && seen.count > 0);
    }
});
