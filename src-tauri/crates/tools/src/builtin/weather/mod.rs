//! The weather of a place, now or for a range of days, as a table.

mod series;
mod service;
mod tool;

pub use tool::GetWeather;
