//! Decides what a column holds, after seeing every one of its cells.

use footnote_protocol::table::{Column, ColumnKind, Ground, Reading, TableNote};

use super::amounts::{Amounts, Chosen};
use super::codes::{self, CodeSigns};
use super::conversion::{Conversion, Known};
use super::date::{self, Moment};
use super::fit::{self, Fit};
use super::number::{self, Number, Parsed};
use super::spellings::Spellings;
use super::{gaps, units};
use crate::names::shortened;
use crate::values;

/// After this many words in a row, only a cell that starts as a number does is still parsed.
const PLAINLY_TEXT: u64 = 1_000;

#[derive(Clone, Default)]
struct Trend {
    last: Option<Moment>,
    rises: bool,
    falls: bool,
}

impl Trend {
    fn see(&mut self, moment: Moment) {
        if !self.is_in_order() {
            return;
        }
        let last = self.last.replace(moment).unwrap_or(moment);
        self.rises |= moment > last;
        self.falls |= moment < last;
    }

    fn is_in_order(&self) -> bool {
        !(self.rises && self.falls)
    }
}

/// Each pair holds the reading with the month first and then that with the day first.
#[derive(Clone, Default)]
pub struct Profile {
    /// Some cell has something in it, if only a sign for a gap.
    pub is_used: bool,
    values: u64,
    numbers: u64,
    amounts: Amounts,
    /// The first value that is no number.
    first_other: Option<String>,
    dates: [Fit; 2],
    /// The cells that are dates in either reading.
    date_count: u64,
    trends: [Trend; 2],
    /// The first date whose two readings differ.
    ambiguous_date: Option<String>,
    has_codes: bool,
    code_signs: CodeSigns,
    day_numbers: u64,
    spellings: Spellings,
    words_in_a_row: u64,
}

/// What the user chose, and what the file's clear columns and its separator suggest.
pub struct Habits {
    chosen: Reading,
    decimal_comma: Option<bool>,
    day_first: Option<bool>,
}

impl Habits {
    /// `columns` has each one's name. Codes such as version 1.10 have a point in any country, so they show nothing.
    pub fn of(columns: &[(&str, &Profile)], separator: Option<u8>, chosen: Reading) -> Self {
        let agreed = |holding: fn(&Profile) -> [bool; 2]| {
            let telling = columns.iter().filter(|(name, profile)| !profile.code_signs.shows_codes(name, false));
            let votes: Vec<_> = telling.map(|(_, profile)| holding(profile)).collect();
            let [usual, other] =
                [[true, false], [false, true]].map(|only| votes.iter().filter(|vote| **vote == only).count());
            (usual != other).then_some(other > usual)
        };
        let by_separator = separator.filter(|sign| b",;".contains(sign)).map(|sign| sign == b';');
        let decimal_comma = agreed(Profile::holds_numbers).or(by_separator);
        // Where the comma is the decimal mark, the day comes first.
        let day_first = agreed(Profile::holds_dates).or(decimal_comma.filter(|&comma| comma));
        Self { chosen, decimal_comma, day_first }
    }
}

impl Profile {
    #[inline(always)]
    pub fn see(&mut self, cell: &str, is_exact: bool) -> Known {
        self.is_used |= !cell.is_empty();
        if self.words_in_a_row >= PLAINLY_TEXT && !may_be_value(cell) {
            self.values += u64::from(!cell.is_empty());
            self.spellings.see(cell);
            return Known::Nothing;
        }
        match number::plain(cell, is_exact) {
            Some(values) => {
                self.values += 1;
                self.see_number(cell, values, !is_exact);
                self.amounts.see_bare(cell, values);
                Known::Bare(values)
            }
            None => self.see_uncommon(cell, is_exact),
        }
    }

    #[inline(always)]
    fn see_number(&mut self, cell: &str, values: [Option<Number>; 2], may_be_code: bool) {
        match values[0] {
            Some(Number::Real(_)) if may_be_code => self.code_signs.see_fraction(cell),
            // One number that is no day is enough to tell.
            Some(Number::Whole(number)) if self.day_numbers == self.numbers => {
                self.day_numbers += u64::from(date::may_be_day(number))
            }
            _ => {}
        }
        (self.numbers, self.words_in_a_row) = (self.numbers + 1, 0);
        self.dates.iter_mut().for_each(|fit| fit.see(cell, None));
    }

    fn see_uncommon(&mut self, cell: &str, is_exact: bool) -> Known {
        if gaps::is_gap_among_values(cell) {
            return Known::Nothing;
        }
        self.values += 1;
        if let Some(moment) = date::parse_iso(cell) {
            self.see_dates(cell, [Some(moment); 2]);
            return if moment.time.is_none() { Known::IsoDay } else { Known::Nothing };
        }
        match number::parse(cell, is_exact) {
            Parsed::Number { values, unit, has_magnitude } => {
                self.see_number(cell, values, !is_exact && unit.is_none() && !has_magnitude);
                self.amounts.see(cell, values, unit, has_magnitude);
            }
            Parsed::Code => {
                self.has_codes = true;
                self.see_other(cell, [None; 2]);
            }
            Parsed::Other => self.see_other(cell, date::parse(cell)),
        }
        Known::Nothing
    }

    /// For a row that was held back, and so says nothing about the order of the dates.
    pub fn see_out_of_turn(&mut self, cell: &str, is_exact: bool) {
        let trends = self.trends.clone();
        self.see(cell, is_exact);
        self.trends = trends;
    }

    fn see_other(&mut self, cell: &str, dates: [Option<Moment>; 2]) {
        self.see_dates(cell, dates);
        if dates == [None; 2] {
            self.code_signs.see_text(cell);
            self.words_in_a_row += 1;
        }
        self.spellings.see(cell);
    }

    #[inline(always)]
    fn see_dates(&mut self, cell: &str, dates: [Option<Moment>; 2]) {
        self.first_other.get_or_insert_with(|| shortened(cell, 60));
        self.date_count += u64::from(dates[0].is_some() || dates[1].is_some());
        for (way, moment) in dates.iter().enumerate() {
            self.dates[way].see(cell, moment.map(|moment| moment.has_time_of_day()));
            if let Some(moment) = moment {
                self.trends[way].see(*moment);
            }
        }
        if matches!(dates, [Some(a), Some(b)] if a.date != b.date) && self.ambiguous_date.is_none() {
            self.ambiguous_date = Some(cell.into());
        }
    }

    fn holds_numbers(&self) -> [bool; 2] {
        let Chosen { fits, has_rival, .. } = self.amounts.chosen();
        let [point, comma] = fit::holding(&fits, self.values);
        [point || self.may_have_slip(&fits), comma].map(|holds| holds && !has_rival && !self.has_codes)
    }

    /// One 12,50 among 1,200 and 3,400 may be a slip, and so does not show that their commas are decimal.
    fn may_have_slip(&self, [point, comma]: &[Fit; 2]) -> bool {
        self.amounts.has_round_thousands && point.count < comma.count && fit::is_enough(point.count, self.values)
    }

    /// Where some dates have the day first and some the month, no reading of the others can be trusted.
    fn holds_dates(&self) -> [bool; 2] {
        let holds = fit::holding(&self.dates, self.values);
        [0, 1].map(|way| holds[way] && self.dates[way].count == self.date_count)
    }

    /// It holds numbers, or it holds dates.
    pub fn is_typed(&self) -> bool {
        self.holds_numbers().contains(&true) || self.holds_dates().contains(&true)
    }

    /// Whether `cell` is the sum of the column, give or take rounding. None where that would show nothing.
    pub fn sums_to(&self, cell: &str, is_exact: bool) -> Option<bool> {
        let Parsed::Number { values, .. } = number::parse(cell, is_exact) else { return None };
        let sums = self.amounts.chosen().sums;
        let is_near = |total: f64, sum: f64| (total - sum).abs() <= sum.abs() * 1e-4;
        let is_sum = values.iter().zip(sums).any(|(total, sum)| total.is_some_and(|t| is_near(t.as_real(), sum)));
        (self.values > 1 && sums != [0.0; 2]).then_some(is_sum)
    }

    pub fn decide(&self, name: &str, habits: &Habits, notes: &mut Vec<TableNote>) -> (Column, Conversion) {
        let Chosen { measure, fits, .. } = self.amounts.chosen();
        let unit = measure.unit.clone();
        let number_count = fits[0].count.max(fits[1].count);
        let has_sign = unit.as_deref().is_some_and(|unit| units::SIGNS.contains(&unit));
        let is_labels = !has_sign && self.amounts.first_with_word.is_some() && codes::names_a_label(name);
        let is_unsettled = self.may_have_slip(&fits) && habits.chosen.decimal_comma.or(habits.decimal_comma).is_none();
        let stays_text = is_labels || is_unsettled || self.amounts.contradict(name);
        let holds_numbers = self.holds_numbers().map(|holds| holds && !stays_text);
        let (kind, conversion) = match (holds_numbers, self.holds_dates()) {
            ([false, false], [false, false]) => {
                notes.extend(self.mixed_note(name, fits).or_else(|| self.spellings.note(name)));
                (ColumnKind::Text, Conversion::Text)
            }
            ([false, false], [month_first, day_first]) => {
                let day_first = if month_first && day_first { self.day_first(name, habits, notes) } else { day_first };
                let with_time = self.dates[usize::from(day_first)].is_fine_grained;
                (
                    if with_time { ColumnKind::DateTime } else { ColumnKind::Date },
                    Conversion::Date { day_first, with_time, is_past: codes::names_a_birth(name) },
                )
            }
            _ if unit.as_deref().is_none_or(|unit| unit == "B")
                && self.code_signs.shows_codes(name, number_count < self.values) =>
            {
                notes.extend(self.mixed_note(name, fits));
                (ColumnKind::Text, Conversion::Text)
            }
            _ if self.day_numbers == number_count && unit.is_none() && codes::names_a_date(name) => {
                (ColumnKind::Date, Conversion::DayNumber)
            }
            ([point, comma], _) => {
                let decimal_comma = if point && comma { self.decimal_comma(name, habits, notes) } else { comma };
                let is_real = fits[usize::from(decimal_comma)].is_fine_grained;
                let conversion = Conversion::Number { decimal_comma, measure };
                (if is_real { ColumnKind::Real } else { ColumnKind::Integer }, conversion)
            }
        };
        let unit = unit.filter(|_| matches!(conversion, Conversion::Number { .. })).map(String::from);
        (Column { unit, ..values::column(name, kind) }, conversion)
    }

    fn decimal_comma(&self, name: &str, habits: &Habits, notes: &mut Vec<TableNote>) -> bool {
        let Some(example) = self.amounts.ambiguous.clone() else { return false };
        let (comma, why) = match (habits.chosen.decimal_comma, habits.decimal_comma) {
            (Some(comma), _) => (comma, Ground::Chosen),
            (_, Some(comma)) => (comma, Ground::RestOfFile),
            _ => (false, Ground::Usual),
        };
        let column = name.into();
        notes.push(match comma {
            true => TableNote::DecimalComma { column, example, why },
            false => TableNote::DecimalPoint { column, example, why },
        });
        comma
    }

    fn day_first(&self, name: &str, habits: &Habits, notes: &mut Vec<TableNote>) -> bool {
        let Some(example) = self.ambiguous_date.clone() else { return false };
        let in_order = self.trends.each_ref().map(Trend::is_in_order);
        let (day_first, why) = match (habits.chosen.day_first, habits.day_first) {
            (Some(day_first), _) => (day_first, Ground::Chosen),
            (_, Some(day_first)) => (day_first, Ground::RestOfFile),
            _ if in_order[0] != in_order[1] => (in_order[1], Ground::Regular),
            _ => (!example.contains('/'), Ground::Usual),
        };
        let column = name.into();
        notes.push(match day_first {
            true => TableNote::DayFirst { column, example, why },
            false => TableNote::MonthFirst { column, example, why },
        });
        day_first
    }

    fn mixed_note(&self, name: &str, numbers: [Fit; 2]) -> Option<TableNote> {
        let numbers = numbers.map(|fit| Fit { first_misfit: self.first_other.clone().or(fit.first_misfit), ..fit });
        let best = numbers.iter().chain(&self.dates).rev().max_by_key(|fit| fit.count)?;
        let others = [&self.amounts.first_with_word, &numbers[0].first_misfit];
        let example = [&best.first_misfit].into_iter().chain(others).find_map(Clone::clone)?;
        let count = self.values - best.count;
        let is_mixed = count <= best.count || self.numbers * 2 >= self.values;
        (!self.has_codes && is_mixed).then(|| TableNote::MixedColumn {
            column: name.into(),
            count: count.max(1),
            example,
        })
    }
}

#[inline]
fn may_be_value(cell: &str) -> bool {
    const LONGEST: usize = 26;
    cell.len() <= LONGEST && cell.chars().next().is_some_and(|first| !first.is_alphabetic())
}
