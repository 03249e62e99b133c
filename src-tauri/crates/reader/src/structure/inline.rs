//! Writes text that is raised, lowered or struck out, so that it cannot run into the figure beside it.

use url::Url;

const PLAIN: &str = "0123456789+-−–=()n";
const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿ";
const LOWERED: &str = "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎ₙ";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Style {
    #[default]
    Plain,
    Raised,
    Lowered,
    /// It is left out, since its writer took it back.
    Struck,
}

impl Style {
    /// Some programs move a run up or down by some half points, and do not call it raised or lowered.
    pub fn of_shift(half_points: i32) -> Self {
        match half_points {
            4.. => Self::Raised,
            ..=-2 => Self::Lowered,
            _ => Self::Plain,
        }
    }
}

/// A line of text that is built run by run. Programs split runs anywhere, so neighbours of one style are joined.
#[derive(Default)]
pub(crate) struct Runs {
    text: String,
    open: String,
    style: Style,
}

impl Runs {
    pub fn push(&mut self, text: &str, style: Style) {
        if style != self.style && !text.is_empty() {
            self.text_mut();
            self.style = style;
        }
        self.open += text;
    }

    /// Ends the open run, and returns all the text so far.
    pub fn text_mut(&mut self) -> &mut String {
        let open = styled(&std::mem::take(&mut self.open), self.style);
        // A struck word leaves the spaces on both of its sides.
        self.text += if self.text.ends_with(' ') { open.strip_prefix(' ').unwrap_or(&open) } else { &open };
        &mut self.text
    }

    /// Makes a Markdown link of the text from the byte `start` on.
    pub fn link_from(&mut self, start: usize, url: &Url) {
        let text = self.text_mut();
        if text.is_char_boundary(start) {
            let label = text.split_off(start).replace('[', "\\[").replace(']', "\\]");
            *text += &format!("[{label}]({})", url.as_str().replace('(', "%28").replace(')', "%29"));
        }
    }

    pub fn into_text(mut self) -> String {
        std::mem::take(self.text_mut())
    }
}

pub(crate) fn styled(text: &str, style: Style) -> String {
    let core = text.trim();
    let written = match style {
        _ if core.is_empty() => return text.into(),
        Style::Plain => return text.into(),
        Style::Struck => return if text == core { String::new() } else { " ".into() },
        Style::Raised => shifted(core, RAISED, '^'),
        Style::Lowered => shifted(core, LOWERED, '_'),
    };
    text.replacen(core, &written, 1)
}

fn shifted(text: &str, forms: &str, sign: char) -> String {
    let is_ordinal =
        matches!(&*text.to_lowercase(), "st" | "nd" | "rd" | "th" | "er" | "re" | "e" | "ème" | "o" | "tm");
    // A whole line may be moved a little, only for its look.
    let is_sentence = text.len() > 24 && text.contains(char::is_alphabetic);
    let stands_apart = is_sentence
        || text.starts_with('[')
        || !text.contains(|c: char| c.is_ascii_alphanumeric() || "+-−".contains(c));
    if stands_apart || is_ordinal && sign == '^' {
        return text.into();
    }
    // A list of note marks keeps its commas. A decimal point has no raised form.
    let form = |c: char| {
        PLAIN.chars().position(|plain| plain == c).map_or(", ".contains(c).then_some(c), |at| forms.chars().nth(at))
    };
    match text.chars().map(form).collect::<Option<String>>() {
        Some(shifted) => shifted,
        None if text.chars().count() == 1 => format!("{sign}{text}"),
        None => format!("{sign}({text})"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_has_no_raised_form_gets_a_caret_and_what_is_clear_stays() {
        let raised = ["6", "−4", "1, 2 ", "0.5", "x", "th", "[3]", "™", "n+1"].map(|text| styled(text, Style::Raised));
        assert_eq!(raised, ["⁶", "⁻⁴", "¹, ² ", "^(0.5)", "^x", "th", "[3]", "™", "ⁿ⁺¹"]);
        assert_eq!(["2", "max"].map(|text| styled(text, Style::Lowered)), ["₂", "_(max)"]);
    }

    #[test]
    fn runs_of_one_style_are_written_as_one() {
        let mut runs = Runs::default();
        for (text, style) in [
            ("10", Style::Plain),
            ("0.", Style::Raised),
            ("", Style::Plain),
            ("5", Style::Raised),
            (" is ", Style::Plain),
            ("not", Style::Struck),
            (" it", Style::Plain),
        ] {
            runs.push(text, style);
        }
        assert_eq!(runs.into_text(), "10^(0.5) is it");
    }
}
