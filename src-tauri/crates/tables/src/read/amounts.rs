//! The numbers of a column, counted by their unit, and the unit that the column takes.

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
    #[inline]
    fn see(&mut self, cell: &str, numbers: [Option<Number>; 2]) {
        if self.count == 0 {
            self.first = shortened(cell, 60);
        }
        self.count += 1;
        for (way, number) in numbers.into_iter().enumerate() {
            self.fits[way].see(cell, number.map(|number| matches!(number, Number::Real(_))));
            self.sums[way] += number.map_or(0.0, Number::as_real);
        }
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
}

/// The cells that would be the column's numbers.
#[derive(Default)]
pub struct Chosen {
    pub unit: Option<Unit>,
    pub takes_bare: bool,
    pub fits: [Fit; 2],
    pub sums: [f64; 2],
    /// Dollars and euros do not add up, nor do 15% and 0.2. Leaving either out would give a false total.
    pub has_rival: bool,
}

impl Amounts {
    #[inline]
    pub fn see(&mut self, cell: &str, numbers: [Option<Number>; 2], unit: Option<Unit>) {
        match unit {
            None if is_zero(numbers) => self.zeros.see(cell, numbers),
            None => self.bare.see(cell, numbers),
            Some(unit) => self.see_with_unit(cell, numbers, unit),
        }
        if matches!(numbers, [Some(a), Some(b)] if a != b) && self.ambiguous.is_none() {
            self.ambiguous = Some(cell.into());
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

    pub fn count(&self) -> u64 {
        self.bare.count + self.zeros.count + self.with_unit.iter().map(|(_, group)| group.count).sum::<u64>()
    }

    pub fn chosen(&self) -> Chosen {
        let listed = self.with_unit.iter().filter(|(unit, _)| units::is_listed(unit)).count();
        let commonest = self.with_unit.iter().rev().max_by_key(|(unit, group)| (units::is_listed(unit), group.count));
        // A currency is often written on the first row alone. Any other unit must be on half of the numbers.
        let taken = commonest.filter(|(unit, group)| units::SIGNS.contains(&&**unit) || group.count >= self.bare.count);
        let is_scale = commonest.is_some_and(|(unit, _)| units::is_scale(unit));
        let mut chosen = Chosen {
            unit: taken.map(|(unit, _)| unit.clone()),
            takes_bare: taken.is_none_or(|(unit, _)| units::is_listed(unit) && !is_scale),
            has_rival: listed > 1
                || (taken.is_some() && (self.with_unit.len() > 1 || (is_scale && self.bare.count > 0))),
            ..Chosen::default()
        };
        let with_unit = self.with_unit.iter().map(|(unit, group)| (group, chosen.unit.as_ref() == Some(unit)));
        let groups: Vec<_> = with_unit.chain([(&self.bare, chosen.takes_bare), (&self.zeros, true)]).collect();
        for (group, is_taken) in groups.into_iter().filter(|(group, _)| group.count > 0) {
            for way in 0..2 {
                if is_taken {
                    chosen.fits[way].add(&group.fits[way]);
                    chosen.sums[way] += group.sums[way];
                } else {
                    chosen.fits[way].see(&group.first, None);
                }
            }
        }
        chosen
    }
}

#[inline]
pub fn is_zero([point, comma]: [Option<Number>; 2]) -> bool {
    point.or(comma).is_some_and(|number| number.as_real() == 0.0)
}
