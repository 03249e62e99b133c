//! File names that every platform accepts.

use footnote_protocol::window::ExportFormat;

/// Even in four-byte characters, a name then stays under the 255 bytes that file systems allow.
const STEM_CHARS: usize = 50;

/// The title's words, and nothing else of it.
pub fn file_stem(title: &str) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = words.join(" ").chars().take(STEM_CHARS).collect();
    match stem.trim_end() {
        "" => "Footnote".into(),
        stem if is_device(stem) => format!("Footnote {stem}"),
        stem => stem.into(),
    }
}

pub fn file_name(title: &str, format: ExportFormat) -> String {
    let extension = match format {
        ExportFormat::Md => "md",
        ExportFormat::Html => "html",
        ExportFormat::Docx => "docx",
        ExportFormat::Pdf => "pdf",
        ExportFormat::Bib => "bib",
        ExportFormat::Ris => "ris",
        ExportFormat::Json => "json",
    };
    format!("{}.{extension}", file_stem(title))
}

/// Windows keeps these names, whatever their extension.
fn is_device(stem: &str) -> bool {
    let letters = stem.strip_suffix(char::is_numeric).unwrap_or(stem);
    ["con", "prn", "aux", "nul", "com", "lpt"].iter().any(|device| device.eq_ignore_ascii_case(letters))
}
