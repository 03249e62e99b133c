//! Rows labelled as totals. One is left out only where it cannot be data, since Total is also a company and a category.

use footnote_protocol::table::TableNote;

use super::Record;
use super::column::Profile;
use crate::names::shortened;

#[rustfmt::skip]
const LABELS: [&str; 17] = [
    "total", "totals", "grand total", "subtotal", "sub-total", "sum", "summe", "gesamt",
    "合计", "合 计", "总计", "总 计", "小计", "共计", "合計", "總計", "小計",
];
/// These are data too, as a rating is, so they count only where they are set apart below the rows.
#[rustfmt::skip]
const SUMMARIES: [&str; 10] =
    ["average", "mean", "median", "minimum", "maximum", "平均", "平均值", "中位数", "最大值", "最小值"];
/// And these only below another such row.
const FURTHER_SUMMARIES: [&str; 3] = ["min", "max", "count"];
/// A label on more rows than this is a category.
const MOST: usize = 1_000;

/// Holds such rows back until the others have shown what each column is. Rows are numbered from 1.
#[derive(Default)]
pub struct Totals {
    held: Vec<(u64, Record)>,
    /// The last row of data. A footnote has one cell, and is not counted.
    last_of_data: u64,
    last_line: u64,
}

impl Totals {
    #[inline]
    pub fn holds_back(&mut self, number: u64, row: &Record, reach: usize) -> bool {
        let is_set_apart = row.line > std::mem::replace(&mut self.last_line, row.line) + 1 && number > 1;
        let may_have_label = reach > 1 && !row.cell(0).as_bytes().first().is_some_and(u8::is_ascii_digit);
        let is_total = may_have_label && self.held.len() < MOST && self.is_labelled(number, row, is_set_apart);
        if is_total {
            self.held.push((number, row.clone()));
        } else if reach > 1 {
            self.last_of_data = number;
        }
        is_total
    }

    fn is_labelled(&self, number: u64, row: &Record, is_set_apart: bool) -> bool {
        let follows_held = self.held.last().is_some_and(|(held, _)| held + 1 == number);
        label_in(row, &LABELS).is_some()
            || ((is_set_apart || follows_held) && label_in(row, &SUMMARIES).is_some())
            || (follows_held && label_in(row, &FURTHER_SUMMARIES).is_some())
    }

    /// Shows the rows that are kept to `profiles`, and returns the numbers of the others, in order.
    pub fn settle(self, profiles: &mut [Profile], notes: &mut Vec<TableNote>) -> Vec<u64> {
        let (left_out, kept): (Vec<_>, Vec<_>) = self.held.iter().partition(|(number, row)| {
            let Some(label) = label_in(row, &LABELS) else { return *number > self.last_of_data };
            let labelled = profiles.get(label);
            let is_at_edge = *number == 1 || *number > self.last_of_data;
            labelled.is_some_and(Profile::is_typed) || (is_at_edge && adds_up(row, profiles))
        });
        for (_, row) in &kept {
            for (index, profile) in profiles.iter_mut().enumerate() {
                profile.see_out_of_turn(row.cell(index), row.is_exact(index));
            }
        }
        let label = kept.iter().find_map(|(_, row)| Some(row.cell(label_in(row, &LABELS)?)));
        notes.extend(label.map(|label| TableNote::TotalRow { label: label.into() }));
        if !left_out.is_empty() {
            let rows: Vec<_> = left_out.iter().map(|(_, row)| row.as_line(" | ")).collect();
            notes.push(TableNote::TotalsLeftOut { count: rows.len() as u64, text: shortened(&rows.join(" / "), 500) });
        }
        left_out.iter().map(|(number, _)| *number).collect()
    }
}

/// The first filled cell, or the second where the first names the group that is added up.
fn label_in(row: &Record, labels: &[&str]) -> Option<usize> {
    let filled = (0..row.width()).filter(|&index| !row.cell(index).is_empty());
    let mut words = filled.take(2).take_while(|&index| !row.cell(index).starts_with(|c: char| c.is_ascii_digit()));
    words.find(|&index| {
        let cell = row.cell(index).trim_end_matches([':', '：']);
        labels.iter().any(|label| label.eq_ignore_ascii_case(cell))
    })
}

/// Half its numbers are enough, for a row of totals often has averages too.
fn adds_up(row: &Record, profiles: &[Profile]) -> bool {
    let checks = profiles.iter().enumerate().filter_map(|(i, profile)| profile.sums_to(row.cell(i), row.is_exact(i)));
    let (sums, others): (Vec<bool>, Vec<bool>) = checks.partition(|&is_sum| is_sum);
    !sums.is_empty() && sums.len() >= others.len()
}
