//! Measures, shortens and escapes text. Widths are estimates, since the reader's fonts are unknown.

use footnote_protocol::chart::Axis;

/// The size of labels, in pixels.
pub const SIZE: f64 = 12.0;

pub fn width(text: &str) -> f64 {
    text.chars().map(char_width).sum()
}

fn char_width(c: char) -> f64 {
    SIZE * match c {
        ' ' | ',' | '.' | ':' | 'i' | 'j' | 'l' | 'I' => 0.33,
        '-' | '(' | ')' | 'f' | 'r' | 't' => 0.42,
        '−' => 0.7,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '\u{1100}'.. => 1.0,
        _ if c.is_uppercase() => 0.72,
        _ => 0.6,
    }
}

pub fn shorten(text: &str, room: f64) -> String {
    if width(text) <= room {
        return text.to_owned();
    }
    let mut used = char_width('…');
    let kept = text.chars().take_while(|c| {
        used += char_width(*c);
        used <= room
    });
    kept.chain(['…']).collect()
}

/// One or two lines within `room`, broken at a space or before a Chinese character. None if it needs more.
pub fn wrap(text: &str, room: f64) -> Option<Vec<&str>> {
    if width(text) <= room {
        return Some(vec![text]);
    }
    let breaks = text.char_indices().filter(|(_, c)| *c == ' ' || ('\u{3400}'..='\u{9FFF}').contains(c));
    let (place, _) = breaks.take_while(|(place, _)| width(&text[..*place]) <= room).last()?;
    let rest = text[place..].trim_start();
    (width(rest) <= room).then(|| vec![&text[..place], rest])
}

/// As many lines within `room` as it takes, broken between words where it can be.
pub fn lines(text: &str, room: f64) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text.trim());
    while !rest.is_empty() {
        let mut used = 0.0;
        let overflow = rest.char_indices().find(|(at, c)| {
            used += char_width(*c);
            used > room && *at > 0
        });
        let end =
            overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').filter(|space| *space > at / 2).unwrap_or(at));
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines
}

/// The label is shortened and the unit kept.
pub fn axis_title(axis: &Axis, room: f64) -> String {
    match axis.unit.as_deref().filter(|unit| !unit.is_empty()).map(|unit| format!("({})", shorten(unit, 100.0))) {
        Some(unit) if !axis.label.ends_with(&unit) => format!("{} {unit}", shorten(&axis.label, room - width(&unit))),
        _ => shorten(&axis.label, room),
    }
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\n' | '\t' => escaped.push(' '),
            // XML forbids these two, although they are not control characters.
            '\u{FFFE}' | '\u{FFFF}' => {}
            _ if c.is_control() => {}
            _ => escaped.push(c),
        }
    }
    escaped
}
