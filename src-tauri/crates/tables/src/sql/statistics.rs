//! Median, percentiles, spread and correlation, as aggregates and over windows. Gaps are left out.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rusqlite::functions::{Aggregate, Context, WindowAggregate};
use rusqlite::{Connection, Error, Result};

use super::maths::{PURE, finite, number};
use crate::limits;
use Statistic::{Correlation, Covariance, Deviation, Median, Percentile, Variance};

pub const TOO_MANY_VALUES: &str = "too many values to hold";
const MOST_HELD: usize = limits::RESULT_MEGABYTES * limits::MEGABYTE / size_of::<f64>();

#[derive(Clone, Copy)]
enum Statistic {
    Median,
    /// The second argument runs from 0 to `scale`.
    Percentile {
        scale: f64,
        interpolate: bool,
    },
    Variance(Of),
    Deviation(Of),
    Covariance(Of),
    Correlation,
}

#[derive(Clone, Copy, PartialEq)]
enum Of {
    Sample,
    Population,
}

/// The names of each statistic, and how many arguments it takes.
const STATISTICS: [(&str, i32, Statistic); 11] = [
    ("median", 1, Median),
    ("percentile", 2, Percentile { scale: 100.0, interpolate: true }),
    ("percentile_cont quantile quantile_cont", 2, Percentile { scale: 1.0, interpolate: true }),
    ("percentile_disc", 2, Percentile { scale: 1.0, interpolate: false }),
    ("variance var var_samp", 1, Variance(Of::Sample)),
    ("var_pop", 1, Variance(Of::Population)),
    ("stddev stdev std stddev_samp", 1, Deviation(Of::Sample)),
    ("stddev_pop stdevp", 1, Deviation(Of::Population)),
    ("covar_samp", 2, Covariance(Of::Sample)),
    ("covar_pop", 2, Covariance(Of::Population)),
    ("corr", 2, Correlation),
];

fn named(name: &str) -> Option<Statistic> {
    STATISTICS.iter().find(|(names, ..)| names.split(' ').any(|known| known == name)).map(|(.., statistic)| *statistic)
}

pub fn has(name: &str) -> bool {
    named(name).is_some()
}

pub fn keeps_unit(name: &str) -> bool {
    matches!(named(name), Some(Median | Percentile { .. } | Deviation(_)))
}

pub fn register(db: &Connection) -> Result<()> {
    let held = Arc::new(AtomicUsize::new(0));
    for (names, arguments, statistic) in STATISTICS {
        for name in names.split(' ') {
            db.create_window_function(name, arguments, PURE, Function { statistic, held: held.clone() })?;
        }
    }
    Ok(())
}

struct Function {
    statistic: Statistic,
    /// Values held by all of a query's statistics, which SQLite's own memory limit does not see.
    held: Arc<AtomicUsize>,
}

#[derive(Default)]
struct Sample {
    xs: VecDeque<f64>,
    ys: VecDeque<f64>,
    fraction: Option<f64>,
}

impl Function {
    /// None for a row with a gap.
    fn observation(&self, call: &Context<'_>) -> Result<Option<(f64, Option<f64>)>> {
        let x = number(call, 0)?;
        Ok(match self.statistic {
            Covariance(_) | Correlation => x.zip(number(call, 1)?.map(Some)),
            _ => x.map(|x| (x, None)),
        })
    }
}

impl Aggregate<Sample, Option<f64>> for Function {
    fn init(&self, _: &mut Context<'_>) -> Result<Sample> {
        Ok(Sample::default())
    }

    fn step(&self, call: &mut Context<'_>, sample: &mut Sample) -> Result<()> {
        if let Percentile { scale, .. } = self.statistic {
            let fraction = number(call, 1)?.map(|rank| rank / scale).filter(|f| (0.0..=1.0).contains(f));
            if fraction.is_none() || sample.fraction.is_some_and(|before| Some(before) != fraction) {
                let advice = format!("the percentile must be one number from 0 to {scale}");
                return Err(Error::UserFunctionError(advice.into()));
            }
            sample.fraction = fraction;
        }
        let Some((x, y)) = self.observation(call)? else { return Ok(()) };
        sample.xs.push_back(x);
        sample.ys.extend(y);
        if self.held.fetch_add(1 + usize::from(y.is_some()), Ordering::Relaxed) > MOST_HELD {
            return Err(Error::UserFunctionError(TOO_MANY_VALUES.into()));
        }
        Ok(())
    }

    fn finalize(&self, _: &mut Context<'_>, mut sample: Option<Sample>) -> Result<Option<f64>> {
        self.held.fetch_sub(sample.as_ref().map_or(0, |s| s.xs.len() + s.ys.len()), Ordering::Relaxed);
        self.value(sample.as_mut())
    }
}

impl WindowAggregate<Sample, Option<f64>> for Function {
    fn value(&self, sample: Option<&mut Sample>) -> Result<Option<f64>> {
        let Some(Sample { xs, ys, fraction }) = sample.filter(|sample| !sample.xs.is_empty()) else { return Ok(None) };
        Ok(finite(Some(match self.statistic {
            Median => percentile(xs, 0.5, true),
            Percentile { interpolate, .. } => percentile(xs, fraction.unwrap_or(0.5), interpolate),
            Variance(of) => covariance(xs, xs, of),
            Deviation(of) => covariance(xs, xs, of).sqrt(),
            Covariance(of) => covariance(xs, ys, of),
            Correlation => {
                let spread = covariance(xs, xs, Of::Sample).sqrt() * covariance(ys, ys, Of::Sample).sqrt();
                (covariance(xs, ys, Of::Sample) / spread).clamp(-1.0, 1.0)
            }
        })))
    }

    /// Rows leave a window in the order in which they came.
    fn inverse(&self, call: &mut Context<'_>, sample: &mut Sample) -> Result<()> {
        if self.observation(call)?.is_some() {
            let gone = sample.xs.pop_front().iter().chain(&sample.ys.pop_front()).count();
            self.held.fetch_sub(gone, Ordering::Relaxed);
        }
        Ok(())
    }
}

fn percentile(values: &VecDeque<f64>, fraction: f64, interpolate: bool) -> f64 {
    let mut values: Vec<_> = values.iter().copied().collect();
    let count = values.len() as f64;
    let rank = if interpolate { fraction * (count - 1.0) } else { ((fraction * count).ceil() - 1.0).max(0.0) };
    let (_, &mut below, higher) = values.select_nth_unstable_by(rank as usize, f64::total_cmp);
    let above = higher.iter().copied().min_by(f64::total_cmp).unwrap_or(below);
    below + (above - below) * rank.fract()
}

/// Measured from the first value and then from the mean, so that large, close values lose no digits.
fn covariance(xs: &VecDeque<f64>, ys: &VecDeque<f64>, of: Of) -> f64 {
    fn centred(values: &VecDeque<f64>) -> impl Iterator<Item = f64> {
        let first = values.front().copied().unwrap_or_default();
        let mean = values.iter().map(|value| value - first).sum::<f64>() / values.len() as f64;
        values.iter().map(move |value| value - first - mean)
    }
    let sum: f64 = centred(xs).zip(centred(ys)).map(|(x, y)| x * y).sum();
    sum / (xs.len() - usize::from(of == Of::Sample)) as f64
}
