//! The numbers of a column, counted by their unit, and the unit that the column takes.

use super::conversion::Measure;
use super::fit::Fit;
use super::number::Number;
use super::units::{self, Unit};
use crate::names::shortened;

/// A column with more words after its numbers than this has no unit.
const MOST_UNITS: usize = 8;

/// Each pair holds the reading with a decimal point and then that with a decimal comma.
#[derive(Clone, Default)]
struct Group {
    fits: [Fit; 2],
    sums: [f64; 2],
    count: u64,
    first: String,
}

impl Group {
    #[inline(always)]
    fn see(&mut self, cell: &str, numbers: [Option<Number>; 2]) {
        if self.count == 0 {
            self.first = shortened(cell, 60);
        }
        self.count += 1;
        self.see_one_way(0, cell, numbers[0]);
        self.see_one_way(1, cell, numbers[1]);
    }

    #[inline(always)]
    fn see_one_way(&mut self, way: usize, cell: &str, number: Option<Number>) {
        self.fits[way].see(cell, number.map(|number| matches!(number, Number::Real(_))));
        self.sums[way] += number.map_or(0.0, Number::as_real);
    }
}

#[derive(Clone, Default)]
pub struct Amounts {
    bare: Group,
    /// Zero is the same in any unit.
    zeros: Group,
    with_unit: Vec<(Unit, Group)>,
    /// The first cell whose two readings differ.
    pub ambiguous: Option<String>,
    /// Some cell is like 1,200, which as a fraction would have no zero at its end.
    pub has_round_thousands: bool,
    /// The first cell with a unit or a magnitude.
    pub first_with_word: Option<String>,
    with_magnitude: u64,
}

/// The cells that would be the column's numbers.
#[derive(Default)]
pub struct Chosen {
    pub measure: Measure,
    pub fits: [Fit; 2],
    pub sums: [f64; 2],
    /// Dollars and euros do not add up, nor do 15% and 0.2. Leaving either out would give a false total.
    pub has_rival: bool,
}

impl Amounts {
    #[inline(always)]
    pub fn see_bare(&mut self, cell: &str, numbers: [Option<Number>; 2]) {
        let group = if is_zero(numbers) { &mut self.zeros } else { &mut self.bare };
        group.see(cell, numbers);
    }

    pub fn see(&mut self, cell: &str, numbers: [Option<Number>; 2], unit: Option<Unit>, has_magnitude: bool) {
        if has_magnitude || unit.is_some() {
            self.with_magnitude += u64::from(has_magnitude);
            self.first_with_word.get_or_insert_with(|| shortened(cell, 60));
        }
        match unit {
            None => self.see_bare(cell, numbers),
            Some(unit) => self.see_with_unit(cell, numbers, unit),
        }
        if matches!(numbers, [Some(a), Some(b)] if a != b) {
            self.ambiguous.get_or_insert_with(|| cell.into());
            self.has_round_thousands |= matches!(numbers[0], Some(Number::Whole(whole)) if whole % 10 == 0);
        }
    }

    fn see_with_unit(&mut self, cell: &str, numbers: [Option<Number>; 2], unit: Unit) {
        let index = self.with_unit.iter().position(|(known, _)| units::same(known, &unit)).unwrap_or_else(|| {
            self.with_unit.truncate(MOST_UNITS);
            self.with_unit.push((unit.clone(), Group::default()));
            self.with_unit.len() - 1
        });
        let (known, group) = &mut self.with_unit[index];
        group.see(cell, numbers);
        // The plural names the column.
        if unit.len() > known.len() {
            *known = unit;
        }
    }

    fn count(&self) -> u64 {
        self.bare.count + self.zeros.count + self.with_unit.iter().map(|(_, group)| group.count).sum::<u64>()
    }

    /// Whether bare numbers are in the header's unit or scale, and other cells state another.
    pub fn contradict(&self, header: &str) -> bool {
        let stated = units::in_brackets(header).filter(|unit| units::is_listed(unit));
        let is_plain_money = |unit: &str| units::is_money(unit) && !units::is_scale(unit);
        let agree =
            |stated: &str, unit: &str| units::same(stated, unit) || [stated, unit].into_iter().all(is_plain_money);
        let is_other = |unit: &Unit| stated.is_some_and(|stated| !agree(stated, unit));
        let scales = self.with_magnitude > 0 || self.chosen().measure.reads_letters;
        let has_other_unit = self.with_unit.iter().any(|(unit, _)| is_other(unit));
        (self.bare.count > 0 && has_other_unit)
            || (scales && self.count() > self.with_magnitude && units::names_a_scale(header))
    }

    pub fn chosen(&self) -> Chosen {
        let (measure, has_rival) = self.measure();
        let (mut fits, mut sums) = (<[Fit; 2]>::default(), [0.0; 2]);
        let with_unit = self.with_unit.iter().map(|(unit, group)| match units::power_of_letter(unit) {
            Some(power) if measure.reads_letters => (group, Some(10_f64.powi(power))),
            _ => (group, (measure.unit.as_ref() == Some(unit)).then_some(1.0)),
        });
        let groups = with_unit.chain([(&self.bare, measure.takes_bare.then_some(1.0)), (&self.zeros, Some(1.0))]);
        for (group, factor) in groups.filter(|(group, _)| group.count > 0) {
            for way in 0..2 {
                match factor {
                    Some(_) => fits[way].add(&group.fits[way]),
                    None => fits[way].see(&group.first, None),
                }
                sums[way] += group.sums[way] * factor.unwrap_or(0.0);
            }
        }
        Chosen { measure, fits, sums, has_rival }
    }

    /// Also says whether it has a rival.
    fn measure(&self) -> (Measure, bool) {
        let count_units = |is: fn(&str) -> bool| self.with_unit.iter().filter(|(unit, _)| is(unit)).count();
        let (letters, listed) =
            (count_units(|unit| units::power_of_letter(unit).is_some()), count_units(units::is_listed));
        if letters > 0 && letters == listed && (letters > 1 || self.with_magnitude > 0) {
            return (Measure { unit: None, takes_bare: true, reads_letters: true }, false);
        }
        let commonest = self.with_unit.iter().rev().max_by_key(|(unit, group)| (units::is_listed(unit), group.count));
        let Some((unit, group)) = commonest else { return (Measure { takes_bare: true, ..Measure::default() }, false) };
        // Beside 900k, the m of 5m may be millions or metres.
        let is_unclear = listed > 1 || (listed == 1 && self.with_magnitude > 0 && !units::is_money(unit));
        // A currency is often written on the first row alone. Any other unit must be on half of the numbers.
        if !units::SIGNS.contains(&&**unit) && group.count < self.bare.count {
            return (Measure { takes_bare: true, ..Measure::default() }, is_unclear);
        }
        let is_scale = units::is_scale(unit);
        let measure =
            Measure { unit: Some(unit.clone()), takes_bare: units::is_listed(unit) && !is_scale, reads_letters: false };
        (measure, is_unclear || self.with_unit.len() > 1 || (is_scale && self.bare.count > 0))
    }
}

#[inline]
pub fn is_zero([point, comma]: [Option<Number>; 2]) -> bool {
    point.or(comma).is_some_and(|number| number.as_real() == 0.0)
}
