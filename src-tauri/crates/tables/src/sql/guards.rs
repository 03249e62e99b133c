//! The functions and the collation that a reviewed query calls. They refuse a value that would give a wrong number.

use std::cmp::Ordering;
use std::sync::mpsc::Sender;

use footnote_protocol::Problem;
use rusqlite::functions::Context;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result};

use super::maths::{self, PURE};
use crate::names::shortened;
use crate::read::fit::only_reading;
use crate::read::{date, number, units};
use crate::values;

/// Takes a value and the name to blame, and gives the value as a number.
pub const NUMBER: &str = "footnote_number";
/// The same, and gives the value as SQLite's date functions read it.
pub const DATE: &str = "footnote_date";
/// The same for a column of text with numbers or dates in it, and gives what sorts them by their values.
pub const SORT_KEY: &str = "footnote_sort_key";
/// Takes two numbers and three spellings of their division. It refuses whole numbers that leave a remainder.
pub const DIVIDE_EVENLY: &str = "footnote_divide_evenly";
/// Is `%` for numbers that may have fractions.
pub const REMAINDER: &str = "footnote_remainder";
/// Rounds to tens or hundreds too, which SQLite's `round` does not.
pub const ROUND: &str = "footnote_round";
/// Compares dates and times however they are spelled.
pub const BY_TIME: &str = "footnote_by_time";

type Guarded = std::result::Result<Value, Problem>;

/// SQLite carries only a message, so the reason for a refusal is sent to `refusals`.
pub fn register(db: &Connection, refusals: &Sender<Problem>) -> Result<()> {
    type Guard = fn(&Context<'_>) -> Guarded;
    let guards: [(&str, i32, Guard); 4] =
        [(NUMBER, 2, as_number), (DATE, 2, as_date), (SORT_KEY, 2, sort_key), (DIVIDE_EVENLY, 5, divide_evenly)];
    for (name, arguments, guard) in guards {
        let refusals = refusals.clone();
        db.create_scalar_function(name, arguments, PURE, move |call| {
            guard(call).map_err(|problem| {
                let message = problem.to_string();
                drop(refusals.send(problem));
                Error::UserFunctionError(message.into())
            })
        })?;
    }
    db.create_scalar_function(REMAINDER, 2, PURE, |call| {
        Ok(match (call.get_raw(0), call.get_raw(1)) {
            (ValueRef::Integer(x), ValueRef::Integer(y)) => Value::from(x.checked_rem(y)),
            _ => Value::from(maths::finite(maths::number(call, 0)?.zip(maths::number(call, 1)?).map(|(x, y)| x % y))),
        })
    })?;
    db.create_scalar_function(ROUND, 2, PURE, |call| {
        let step = maths::number(call, 1)?.map(|places| 10_f64.powf(-places.trunc()));
        Ok(maths::finite(maths::number(call, 0)?.zip(step).map(|(x, step)| (x / step).round() * step)))
    })?;
    db.create_collation(BY_TIME, by_time)
}

fn as_number(call: &Context<'_>) -> Guarded {
    let text = match call.get_raw(0) {
        ValueRef::Integer(number) => return Ok(Value::Integer(number)),
        ValueRef::Real(number) => return Ok(Value::Real(number)),
        other => values::text(other),
    };
    if text.trim().is_empty() {
        return Ok(Value::Null);
    }
    values::plain_number(&text).ok_or_else(|| {
        let (column, cell) = (values::text(call.get_raw(1)), shortened(&text, 60));
        match date::parse_iso(&text) {
            Some(_) => Problem::SqlDateAsNumber { column, cell },
            None => Problem::SqlNotNumber { column, cell },
        }
    })
}

fn as_date(call: &Context<'_>) -> Guarded {
    let text = values::text(call.get_raw(0));
    // A month, a time of day and a count of seconds are left for SQLite to read.
    let is_for_sqlite = matches!(&*date::pattern(&text), "9999-99" | "99:99" | "99:99:99");
    match only_reading(date::parse(&text)) {
        Some(moment) => Ok(Value::Text(moment.to_iso())),
        None if text.trim().is_empty() => Ok(Value::Null),
        None if is_for_sqlite || values::plain_number(&text).is_some() => Ok(Value::Text(text)),
        None => Err(Problem::SqlNotDate { column: values::text(call.get_raw(1)), cell: shortened(&text, 60) }),
    }
}

fn sort_key(call: &Context<'_>) -> Guarded {
    let ValueRef::Text(_) = call.get_raw(0) else { return as_number(call) };
    let text = values::text(call.get_raw(0));
    match number::parse(&text, false) {
        number::Parsed::Number { values, unit } => {
            // With two readings, or with a unit that the other cells may not share, its place is unknown.
            let is_comparable = unit.is_none_or(|unit| units::is_money(&unit));
            let number = only_reading(values).filter(|_| is_comparable);
            number.map_or_else(|| as_number(call), |number| Ok(Value::Real(number.as_real())))
        }
        _ if date::parse(&text) != [None; 2] => as_date(call),
        _ => Ok(Value::Text(text)),
    }
}

fn divide_evenly(call: &Context<'_>) -> Guarded {
    if let (ValueRef::Integer(dividend), ValueRef::Integer(divisor)) = (call.get_raw(0), call.get_raw(1))
        && let Some(remainder) = dividend.checked_rem(divisor)
    {
        let [division, fraction, whole] = [2, 3, 4].map(|index| values::text(call.get_raw(index)));
        return match remainder {
            0 => Ok(Value::Integer(dividend / divisor)),
            _ => Err(Problem::SqlUnclearDivision { division, fraction, whole }),
        };
    }
    let [dividend, divisor] = [0, 1].map(|index| maths::number(call, index).ok().flatten());
    Ok(maths::finite(dividend.zip(divisor).map(|(x, y)| x / y)).map_or(Value::Null, Value::Real))
}

/// A date alone is its midnight. Zones count only if both have one; otherwise the clocks are compared as written.
fn by_time(a: &str, b: &str) -> Ordering {
    const CLOCK_END: usize = "2024-03-05T14:30:00".len();
    let layout = |text: &str| (text.len(), text.as_bytes().get(10).copied());
    if layout(a) == layout(b) && a.len() >= CLOCK_END && a.get(CLOCK_END..) == b.get(CLOCK_END..) {
        return a.cmp(b);
    }
    let (Some(first), Some(second)) = (date::parse_iso(a), date::parse_iso(b)) else { return a.cmp(b) };
    let clock = |moment: date::Moment| moment.date.to_datetime(moment.time.unwrap_or_default());
    let ahead = first.offset_minutes.zip(second.offset_minutes).map_or(0, |(first, second)| first - second);
    clock(first).duration_since(clock(second)).cmp(&jiff::SignedDuration::from_mins(ahead.into()))
}
