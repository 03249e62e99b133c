//! The pieces of LaTeX that Word's formulas and MathML are both written in.

use footnote_protocol::one_line;

/// Dollar signs are not used as the delimiters, since "$3" would be read as money.
pub(crate) fn formula(latex: &str) -> String {
    let latex = one_line(latex);
    let latex = latex.strip_prefix("{\\displaystyle ").and_then(|rest| rest.strip_suffix('}')).unwrap_or(&latex).trim();
    if latex.is_empty() { String::new() } else { format!("\\({latex}\\)") }
}

pub(crate) fn escaped(text: &str) -> String {
    let mut latex = String::new();
    for c in text.chars() {
        match c {
            '{' | '}' | '%' | '&' | '#' | '$' | '_' => latex.extend(['\\', c]),
            '\\' => latex += "\\backslash ",
            '×' => latex += " \\times ",
            '−' => latex.push('-'),
            // These mark a function, a product or a list, and are not drawn.
            '\u{2061}'..='\u{2064}' => latex.push(' '),
            _ => latex.push(c),
        }
    }
    latex
}

pub(crate) fn fraction(above: &str, below: &str, has_bar: bool) -> String {
    if has_bar { format!("\\frac{{{above}}}{{{below}}}") } else { format!("{{{above} \\atop {below}}}") }
}

pub(crate) fn root(inside: &str, degree: &str) -> String {
    if degree.is_empty() { format!("\\sqrt{{{inside}}}") } else { format!("\\sqrt[{degree}]{{{inside}}}") }
}

pub(crate) fn with_scripts(base: &str, below: &str, above: &str) -> String {
    let is_one_thing = base.chars().count() == 1 || !base.is_empty() && base.chars().all(char::is_alphanumeric);
    let mut latex = if is_one_thing { base.to_owned() } else { format!("{{{base}}}") };
    for (sign, script) in [('_', below), ('^', above)] {
        if !script.is_empty() {
            latex += &format!("{sign}{{{script}}}");
        }
    }
    latex
}

/// `mark` is drawn above the base, as a bar or a hat is.
pub(crate) fn with_accent(base: &str, mark: &str) -> String {
    let command = match mark.trim() {
        "¯" | "‾" | "\u{304}" | "\u{305}" | "\\_" => "overline",
        "^" | "ˆ" | "\u{302}" => "hat",
        "~" | "˜" | "\u{303}" => "tilde",
        "˙" | "\u{307}" => "dot",
        "→" | "\u{20d7}" => "vec",
        other => return with_scripts(base, "", other),
    };
    format!("\\{command}{{{base}}}")
}

pub(crate) fn matrix(rows: impl Iterator<Item = Vec<String>>) -> String {
    format!(
        "\\begin{{matrix}} {} \\end{{matrix}}",
        rows.map(|cells| cells.join(" & ")).collect::<Vec<_>>().join(" \\\\ ")
    )
}
