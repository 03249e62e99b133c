//! Text from anywhere, made fit for a title, a label or a line of a log.

/// Whether it is a Chinese character, or one of the Japanese ones that are also written with no spaces.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{3134f}')
}

/// Each run of spaces, line breaks and control characters becomes one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// On one line, and with an ellipsis if there was more than `chars`. It never ends inside a number, since half of one
/// would be another number.
pub fn abridged(text: &str, chars: usize) -> String {
    let line = one_line(text);
    let Some((end, _)) = line.char_indices().nth(chars) else { return line };
    let (kept, rest) = line.split_at(end);
    let splits_a_number = rest.trim_start_matches(['.', ',']).starts_with(|c: char| c.is_ascii_digit());
    let before_it = kept.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    format!("{}…", if splits_a_number && !before_it.is_empty() { before_it } else { kept })
}
