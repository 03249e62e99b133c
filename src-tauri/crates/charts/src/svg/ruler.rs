//! An axis's range and its round ticks.

use footnote_protocol::chart::{Axis, Scale};

use super::text;
use crate::numbers::{self, Step};
use crate::time;

/// Roughly the pixels that x spans, for judging how many labels fit.
const LENGTH: f64 = 640.0;

pub struct Ruler {
    low: f64,
    high: f64,
    log: bool,
    pub ticks: Vec<(f64, String)>,
}

impl Ruler {
    /// For heights and colours. It begins and ends on round numbers.
    pub fn of_values(axis: &Axis, values: &[f64], from_zero: bool) -> Self {
        let (low, high) = numbers::extent(values.iter().copied()).unwrap_or((1.0, 1.0));
        if axis.scale == Scale::Log {
            // A bar that stood on its own value would have no height.
            return Self::logarithmic(if from_zero { low * 0.9 } else { low }, high);
        }
        let (low, high) = if from_zero { (low.min(0.0), high.max(0.0)) } else { (low, high) };
        let (low, high) = numbers::widen(low, high);
        let step = Step::at_least(((high - low) / 7.0).max(finest(values)));
        let (low, high) = (step.times(step.floor(low)), step.times(step.ceil(high)));
        let mut ruler = Self::linear(low, high, step, named_as_years(axis) && could_be_years(values));
        if axis.unit.as_deref() == Some("%") {
            ruler.ticks.iter_mut().for_each(|(_, label)| label.push('%'));
        }
        ruler
    }

    /// For x. `padding` is the share of the range left free at each end.
    pub fn of_positions(axis: &Axis, positions: &[f64], padding: f64) -> Self {
        let (low, high) = numbers::extent(positions.iter().copied()).unwrap_or((1.0, 1.0));
        let padded = |(low, high): (f64, f64)| (low - (high - low) * padding, high + (high - low) * padding);
        match axis.scale {
            Scale::Category => {
                let ticks = axis.categories.iter().enumerate().map(|(place, name)| (place as f64, name.clone()));
                Self { low: -0.5, high: axis.categories.len().max(1) as f64 - 0.5, log: false, ticks: ticks.collect() }
            }
            Scale::Log => Self::logarithmic(low, high),
            Scale::Time => {
                let margin = if low == high { time::DAY } else { 0.0 };
                let (low, high) = padded(numbers::widen(low - margin, high + margin));
                let gap = ((high - low) / 10.0).max(time::grain(positions));
                let ticks = time::weekly_ticks(positions, gap).unwrap_or_else(|| time::ticks(low, high, gap));
                Self { low, high, log: false, ticks }
            }
            Scale::Linear => {
                let years = could_be_years(positions);
                let margin = if years && low == high { 1.0 } else { 0.0 };
                let (low, high) = padded(numbers::widen(low - margin, high + margin));
                let with = |count: f64| {
                    Self::linear(low, high, Step::at_least(((high - low) / count).max(finest(positions))), years)
                };
                let mut rulers = [12.0, 8.0, 5.0].into_iter().map(with);
                rulers
                    .find(|ruler| (ruler.widest() + 16.0) * ruler.ticks.len() as f64 <= LENGTH)
                    .unwrap_or_else(|| with(3.0))
            }
        }
    }

    fn linear(low: f64, high: f64, step: Step, years: bool) -> Self {
        let ticks = (step.ceil(low)..=step.floor(high)).map(|multiple| {
            let value = step.times(multiple);
            (value, if years { step.write(value) } else { numbers::grouped(&step.write(value)) })
        });
        Self { low, high, log: false, ticks: ticks.collect() }
    }

    fn logarithmic(low: f64, high: f64) -> Self {
        let first = low.log10().floor().max(-307.0) as i32;
        let last = (high.log10().ceil() as i32).max(first + 1);
        let digits: &[i32] = if last - first <= 2 { &[1, 2, 5] } else { &[1] };
        let value = |digit: i32, exponent: i32| format!("{digit}e{exponent}").parse().unwrap_or(1.0);
        let (low, high) = (value(1, first), value(1, last));
        let ticks = (first..=last)
            .step_by(((last - first) as usize).div_ceil(9))
            .flat_map(|exponent| digits.iter().map(move |digit| value(*digit, exponent)))
            .filter(|tick| *tick <= high)
            .map(|tick| (tick, numbers::short(tick)));
        Self { low, high, log: true, ticks: ticks.collect() }
    }

    /// From 0 at the low end to 1 at the high end.
    pub fn share(&self, value: f64) -> f64 {
        let scaled = |value: f64| if self.log { value.log10() } else { value };
        (scaled(value.clamp(self.low, self.high)) - scaled(self.low)) / (scaled(self.high) - scaled(self.low))
    }

    pub fn widest(&self) -> f64 {
        self.ticks.iter().map(|(_, label)| text::width(label)).fold(0.0, f64::max)
    }
}

/// Whole numbers get no ticks between them.
fn finest(values: &[f64]) -> f64 {
    if values.iter().all(|value| value.fract() == 0.0) { 1.0 } else { 0.0 }
}

fn could_be_years(values: &[f64]) -> bool {
    values.iter().all(|value| value.fract() == 0.0 && (1000.0..=2500.0).contains(value))
}

fn named_as_years(axis: &Axis) -> bool {
    axis.label.to_lowercase().contains("year") || axis.label.contains('年')
}
