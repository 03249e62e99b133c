//! Checks the short value in a grid's cell against its passage.

use footnote_protocol::grid::{AnswerKind, GridColumn};
use footnote_protocol::{Difference, Evidence, Flag, SentenceCheck, Verdict};

use super::Checked;
use super::brief::{Brief, Footing, Premise};
use crate::figures::figures;
use crate::terms::terms;

/// Rules refuse a figure that the passage lacks. Whether the value answers the question is left to a reader.
pub fn check_value(column: &GridColumn, value: &str, passage: Option<Evidence>, title: &str) -> Checked {
    let sources = passage.iter().map(|passage| passage.source).collect();
    let mut checked = Checked::new(SentenceCheck::new(0, value.into(), sources));
    let Some(passage) = passage else {
        checked.decide(Verdict::Unsupported);
        return checked;
    };
    // "Yes", or the name of a choice, is the user's word and not the document's.
    let is_chosen = matches!(column.kind, AnswerKind::YesNo | AnswerKind::Choice { .. });
    let (known, own) = (figures(&passage.text), if is_chosen { Vec::new() } else { figures(value) });
    for figure in own.iter().filter(|figure| known.iter().all(|known| known.bears_out(figure).is_none())) {
        checked.add(Difference { flag: Flag::Number, claim: figure.span.of(value).into(), source: None });
    }
    let words = own.iter().fold(value.to_owned(), |rest, figure| rest.replace(figure.span.of(value), " "));
    let held = terms(&passage.text);
    let has_words =
        !is_chosen && (passage.text.contains(value) || terms(&words).iter().all(|term| held.contains(term)));
    checked.decide_unread(if has_words { Verdict::Supported } else { Verdict::Unchecked });
    checked.brief = (!checked.is_refused()).then(|| Brief {
        passages: vec![passage.clone()],
        titles: vec![(passage.source, title.into())],
        premises: vec![Premise { text: passage.text.clone(), passage: None }],
        footing: Footing::Figures,
        ..Brief::empty(format!("The answer to “{}” is: {value}", column.question))
    });
    checked.sentence.evidence.push(passage);
    checked
}

/// Returns the number in a value such as "1,200 patients", and its unit. A range or a bound is no number.
pub fn amount_in(value: &str) -> Option<(f64, String)> {
    let [figure] = &figures(value)[..] else { return None };
    let amount = figure.amount().filter(|amount| amount.bound.is_none())?;
    let written = &value[figure.span.start..];
    let is_scale = |word: &&str| ["thousand", "million", "billion", "trillion"].contains(word);
    let after = written.trim_start_matches(|c: char| !c.is_numeric() && written.contains(char::is_numeric));
    let after = after.trim_start_matches(|c: char| c.is_numeric() || ",. 万亿千百".contains(c));
    let sign = written.split(char::is_numeric).next().filter(|sign| sign.len() < written.len()).unwrap_or_default();
    let words = after.split_whitespace().skip(usize::from(after.len() == written.len())).skip_while(is_scale);
    let unit: Vec<&str> = [sign.trim_matches([' ', '-', '−', '+'])].into_iter().chain(words).collect();
    Some((
        if amount.has_minus { -amount.value } else { amount.value },
        unit.join(" ").trim_matches([' ', '.', '。']).into(),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_keeps_its_scale_its_sign_and_its_unit() {
        for (value, amount) in [
            ("1,200 patients", Some((1200.0, "patients"))),
            ("n = 48", Some((48.0, ""))),
            ("$2.5 million", Some((2_500_000.0, "$"))),
            ("-3.5%", Some((-3.5, "%"))),
            ("30 days", Some((30.0, "days"))),
            ("1.2万人", Some((12_000.0, "人"))),
            ("three months", Some((3.0, "months"))),
            ("30 to 60 days", None),
            ("more than 500", None),
        ] {
            assert_eq!(amount_in(value), amount.map(|(number, unit)| (number, unit.to_owned())), "{value}");
        }
    }
}
