//! Gives shares an axis in percent.

use footnote_protocol::chart::{Axis, Series};

const PERCENT: [&str; 5] = ["percent", "percentage", "pct", "百分比", "%"];
const SHARE: [&str; 7] = ["share", "proportion", "fraction", "占比", "比例", "份额", "比重"];

/// A "share price" is no share, so the word must end the name or be followed by "of".
pub fn show_as_percent(axis: &mut Axis, series: &mut [Series]) {
    let name = axis.label.to_lowercase().replace('_', " ");
    let all_named = |words: &[&str]| {
        let is_one = |column: &str| {
            words
                .iter()
                .any(|word| column.trim_end_matches(')').ends_with(word) || column.starts_with(&format!("{word} of ")))
        };
        name.split(", ")
            .all(|column| is_one(column) && !["per share", "of share"].iter().any(|words| column.contains(words)))
    };
    let values = || series.iter().flat_map(|one| &one.points).filter_map(|point| point.1);
    let is_within = |most: f64| values().all(|value| (0.0..=most).contains(&value));
    let is_fraction = all_named(&SHARE) && is_within(1.0);
    // Values just above 1 are ratios, not percentages.
    let is_percent = all_named(&PERCENT) || all_named(&SHARE) && is_within(100.0) && !is_within(5.0);
    if axis.unit.is_some() || !(is_fraction || is_percent) {
        return;
    }
    axis.unit = Some("%".into());
    for value in
        series.iter_mut().flat_map(|one| &mut one.points).filter_map(|point| point.1.as_mut()).filter(|_| is_fraction)
    {
        // Through decimal text, so that 0.07 gives 7 and not 7.000000000000001.
        *value = format!("{value}e2").parse().unwrap_or(*value * 100.0);
    }
}
