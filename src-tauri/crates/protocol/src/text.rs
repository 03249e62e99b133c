//! Text from anywhere, made fit for a title, a label or a line of a log.

/// Each run of spaces, line breaks and control characters becomes one space.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join(" ")
}

/// On one line, and with an ellipsis if there was more than `chars`.
pub fn abridged(text: &str, chars: usize) -> String {
    let line = one_line(text);
    line.char_indices().nth(chars).map_or_else(|| line.clone(), |(end, _)| format!("{}…", &line[..end]))
}
