//! Counts the cells that one way of reading suits.

use crate::names::shortened;

#[derive(Clone, Default)]
pub struct Fit {
    pub count: u64,
    pub first_misfit: Option<String>,
    /// Some number has a fraction, or some date a time of day.
    pub is_fine_grained: bool,
}

impl Fit {
    /// `is_fine_grained` is None for a cell that does not fit.
    #[inline]
    pub fn see(&mut self, cell: &str, is_fine_grained: Option<bool>) {
        match is_fine_grained {
            Some(is_fine_grained) => {
                self.count += 1;
                self.is_fine_grained |= is_fine_grained;
            }
            None if self.first_misfit.is_none() => self.keep_misfit(cell),
            None => {}
        }
    }

    #[cold]
    fn keep_misfit(&mut self, cell: &str) {
        self.first_misfit = Some(shortened(cell, 60));
    }

    pub fn add(&mut self, other: &Self) {
        self.count += other.count;
        self.is_fine_grained |= other.is_fine_grained;
        self.first_misfit = self.first_misfit.take().or_else(|| other.first_misfit.clone());
    }
}

/// A column takes the kind of three quarters of its values.
pub fn is_enough(count: u64, values: u64) -> bool {
    count > 0 && count * 4 >= values * 3
}

/// Which of two readings suit enough of `values`, and no fewer than the other does.
pub fn holding(fits: &[Fit; 2], values: u64) -> [bool; 2] {
    let most = fits[0].count.max(fits[1].count);
    fits.each_ref().map(|fit| fit.count == most && is_enough(most, values))
}

/// None if there is no reading, or there are two that differ.
pub fn only_reading<T: PartialEq>(readings: [Option<T>; 2]) -> Option<T> {
    match readings {
        [Some(one), Some(other)] if one != other => None,
        [one, other] => one.or(other),
    }
}
