//! Nearly every change to a zip or compound file breaks the container, so the fuzzer changes what is inside instead.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

const XLS_START: &[u8] = b"\x09\x08";

/// Text becomes a zip archive in which each line `=== PATH` opens a part. The records of an xls become a compound
/// file. Anything else stays as it is.
pub fn packed(data: &[u8]) -> Vec<u8> {
    if data.starts_with(b"=== ") {
        zip_of(&format!("\n{}", String::from_utf8_lossy(data)))
    } else if data.starts_with(XLS_START) {
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream("Workbook").unwrap().write_all(data).unwrap();
        file.into_inner().into_inner()
    } else {
        data.into()
    }
}

fn zip_of(parts: &str) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (path, text) in parts.split("\n=== ").filter_map(|part| part.split_once('\n')) {
        // A repeated path is refused.
        if archive.start_file(path, stored).is_ok() {
            archive.write_all(text.as_bytes()).unwrap();
        }
    }
    archive.finish().unwrap().into_inner()
}
