//! How people write dates, numerals and magnitudes, in English and Chinese.
//!
//! The calculator, the tables, the reader and the check all read these here, so they cannot disagree about a spelling.
//! Each of them decides for itself what to do with a spelling that could mean two things.

pub mod dates;
mod numerals;
mod width;

pub use numerals::{MAGNITUDE_WORDS, chinese_digit, chinese_place, english_number, magnitude, magnitude_after_money};
pub use width::half_width;
