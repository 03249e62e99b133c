//! Tells the numbers in a program or a query that are data from those that are settings, sizes and limits.

use std::sync::LazyLock;

use regex::Regex;

use crate::figures::Figure;

/// Whether the number goes into the result, so that it needs a source. `is_closed` if the code reads no data, and so
/// has nothing else to make a result from.
pub(super) fn is_data(code: &str, literal: &Figure, is_closed: bool) -> bool {
    static SETTING: LazyLock<Regex> = LazyLock::new(|| {
        let names = r"(?:limit|offset|between|[0-9] and|(?:seed|range|head|tail|percentile|quantile)\((?:[^()]*,)?)";
        Regex::new(&format!(r"(?i)(?:(?-u:\b){names}|[<>]=?|[!=]=|[(,] *\w+=[(\[]?(?:[0-9., ]*,)?|#\w*|\{{[^{{}}]*:[<>^,.0-9]*|%[0-9]*\.?|\[[0-9]*:) *$"))
            .expect("valid")
    });
    static FED_IN: LazyLock<Regex> = LazyLock::new(|| {
        let assigned = r"^ *[\w, ]+= *(?:[\w.]+\()?[\[({]*(?:[0-9._]+ *, *)*";
        Regex::new(&format!(
            r#"(?i)(?:{assigned}|[-+*/]|["'] *[:,] *\[?(?:[0-9._]+ *, *)*|select|values *\(.*|print\() *$"#
        ))
        .expect("valid")
    });
    let Some(amount) = literal.amount().filter(|amount| !amount.is_year && !amount.is_loose) else { return false };
    let before = &code[code.floor_char_boundary(literal.span.start.saturating_sub(200))..literal.span.start];
    let (before, after) =
        (before.rsplit('\n').next().unwrap_or_default(), code[literal.span.end..].trim_start_matches(' '));
    let digits = literal.span.of(code).chars().filter(char::is_ascii_digit).collect::<String>();
    let is_specific = digits.trim_matches('0').len() >= 3 || amount.value >= 1000.0;
    let is_operand = after.starts_with(['*', '/', '+']) || after.starts_with("- ");
    // A name such as result_12 has no number in it.
    !before.ends_with('_')
        && (is_operand || !SETTING.is_match(before) && (is_closed || is_specific || FED_IN.is_match(before)))
}

/// Whether it takes numbers from anywhere but its own text.
pub(super) fn reads_data(code: &str) -> bool {
    static READS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?is)open\(|read_|\.load|glob|listdir|uploads|downloads|tables/|select.*\sfrom\s+["\w]"#)
            .expect("valid")
    });
    READS.is_match(code)
}
