//! Dates and times of day.

mod moment;
mod scanner;
#[cfg(test)]
mod tests;
mod written;

pub use moment::{Moment, parse, parse_iso, parse_month, parse_time};
pub use scanner::MonthName;
pub use written::{Form, Written, leading};
