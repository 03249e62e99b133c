//! Times as milliseconds since 1970 on the table's own clock, and round moments for an axis.

use jiff::SignedDuration;
use jiff::civil::{DateTime, Time};

use crate::numbers::Step;

const EPOCH: DateTime = DateTime::constant(1970, 1, 1, 0, 0, 0, 0);
const SECOND: f64 = 1000.0;
const MINUTE: f64 = 60.0 * SECOND;
const HOUR: f64 = 60.0 * MINUTE;
pub const DAY: f64 = 24.0 * HOUR;
const MONTH: f64 = 30.44 * DAY;

/// Reads an ISO 8601 month, date or date and time. A time with an offset is moved to the clock of `zone`.
pub fn parse(text: &str, zone: Option<f64>) -> Option<f64> {
    // jiff would also take a code such as 20240305 for a date.
    if text.as_bytes().get(4) != Some(&b'-') {
        return None;
    }
    let moment = if text.len() == 7 { format!("{text}-01").parse() } else { text.trim_end_matches('Z').parse() };
    Some(to_millis(moment.ok()?) + zone.zip(offset(text)).map_or(0.0, |(zone, own)| zone - own))
}

/// How far the time's clock is ahead of UTC, if it says.
pub fn offset(text: &str) -> Option<f64> {
    let offset = jiff::fmt::temporal::Pieces::parse(text).ok()?.offset()?.to_numeric_offset();
    Some(f64::from(offset.seconds()) * SECOND)
}

pub fn describe(millis: f64) -> String {
    match from_millis(millis) {
        Some(moment) if moment.time() == Time::midnight() => moment.date().to_string(),
        Some(moment) => moment.to_string(),
        None => millis.to_string(),
    }
}

/// The coarsest unit of which every time is a whole, so that monthly data gets no ticks for days.
pub fn grain(times: &[f64]) -> f64 {
    let moments = || times.iter().filter_map(|millis| from_millis(*millis));
    if moments().any(|moment| moment.time() != Time::midnight()) {
        SECOND
    } else if moments().any(|moment| moment.day() != 1) {
        DAY
    } else {
        MONTH
    }
}

/// Ticks on the data's own day of the week. None unless the times are whole weeks apart, and too few for months.
pub fn weekly_ticks(times: &[f64], gap: f64) -> Option<Vec<(f64, String)>> {
    const WEEK: f64 = 7.0 * DAY;
    let (first, last) = crate::numbers::extent(times.iter().copied())?;
    let is_weekly = first < last && gap < MONTH && times.iter().all(|time| (time - first) % WEEK == 0.0);
    let step = (gap / WEEK).ceil() * WEEK;
    let ticks = (0..).map(|count| first + f64::from(count) * step).take_while(|time| *time <= last);
    is_weekly.then(|| label(ticks.filter_map(from_millis), "%m-%d", "%Y"))
}

/// Labelled round moments, at least `gap` apart. Empty outside the calendar.
pub fn ticks(low: f64, high: f64, gap: f64) -> Vec<(f64, String)> {
    let (Some(first), Some(last)) = (from_millis(low), from_millis(high)) else { return Vec::new() };
    let units: [(f64, &[f64], &str); 4] = [
        (SECOND, &[1.0, 2.0, 5.0, 15.0, 30.0], "%H:%M:%S"),
        (MINUTE, &[1.0, 2.0, 5.0, 15.0, 30.0], "%H:%M"),
        (HOUR, &[1.0, 2.0, 3.0, 6.0, 12.0], "%H:%M"),
        (DAY, &[1.0, 2.0, 3.0, 5.0, 7.0, 14.0], "%m-%d"),
    ];
    let mut steps = units.iter().flat_map(|(unit, counts, format)| counts.iter().map(move |n| (n * unit, *format)));
    if let Some((step, format)) = steps.find(|(step, _)| *step >= gap) {
        let origin = if step >= DAY { (low / DAY).ceil() * DAY } else { (low / step).ceil() * step };
        let times = (0..).map(|n| origin + f64::from(n) * step).take_while(|millis| *millis <= high);
        return label(times.filter_map(from_millis), format, if step >= DAY { "%Y" } else { "%Y-%m-%d" });
    }
    let months = [1, 2, 3, 6].into_iter().find(|months| f64::from(*months) * MONTH >= gap);
    let months = months.unwrap_or_else(|| 12 * Step::at_least((gap / MONTH / 12.0).clamp(1.0, 1e4)).times(1) as i32);
    let starts = (i32::from(first.year()) * 12..(i32::from(last.year()) + 1) * 12)
        .filter(|month| month % months == 0)
        .filter_map(|month| {
            DateTime::new(month.div_euclid(12) as i16, month.rem_euclid(12) as i8 + 1, 1, 0, 0, 0, 0).ok()
        })
        .filter(|moment| (first..=last).contains(moment));
    label(starts, if months < 12 { "%Y-%m" } else { "%Y" }, "")
}

/// The wider `context`, such as the year, goes on a second line wherever it changes.
fn label(moments: impl Iterator<Item = DateTime>, format: &str, context: &str) -> Vec<(f64, String)> {
    let mut shown = String::new();
    let labelled = moments.map(|moment| {
        let mut text = moment.strftime(format).to_string();
        let context = moment.strftime(context).to_string();
        if context != shown {
            text = format!("{text}\n{context}");
            shown = context;
        }
        (to_millis(moment), text)
    });
    labelled.collect()
}

fn to_millis(moment: DateTime) -> f64 {
    moment.duration_since(EPOCH).as_millis() as f64
}

fn from_millis(millis: f64) -> Option<DateTime> {
    EPOCH.checked_add(SignedDuration::from_millis(millis as i64)).ok()
}
