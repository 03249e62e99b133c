//! The functions and collations that a reviewed query calls. They refuse a value that would give a wrong number.

use std::sync::mpsc::Sender;

use footnote_protocol::{Problem, TableProblem};
use rusqlite::functions::Context;
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result};

use super::maths::{self, PURE};
use super::ordering;
use crate::names::shortened;
use crate::read::date::Moment;
use crate::read::fit::only_reading;
use crate::read::{date, number, units};
use crate::values;

/// Takes a value and the name to blame, and gives the value as a number.
pub const NUMBER: &str = "footnote_number";
/// The same, and gives the value as SQLite's date functions read it.
pub const DATE: &str = "footnote_date";
/// The same for a column of text with numbers or dates in it, and gives what sorts them by their values.
pub const SORT_KEY: &str = "footnote_sort_key";
/// The same for a descending order. Words get no key, so that they still come last.
pub const DESCENDING_KEY: &str = "footnote_descending_key";
/// Takes two numbers and three spellings of their division. It refuses whole numbers that leave a remainder.
pub const DIVIDE_EVENLY: &str = "footnote_divide_evenly";
/// Is `%` for numbers that may have fractions.
pub const REMAINDER: &str = "footnote_remainder";
/// Rounds to tens or hundreds too, which SQLite's `round` does not.
pub const ROUND: &str = "footnote_round";
/// Takes two dates or times, and whether both are dates.
pub const DAYS_BETWEEN: &str = "footnote_days_between";
/// Gives a time without its zone, so that its day and hour stay those that were written.
pub const CLOCK: &str = "footnote_clock";
/// Is `datetime` for one argument, and keeps its zone.
pub const DATE_TIME: &str = "footnote_datetime";
/// Compares text by the numbers, dates or times of day that it spells.
pub const BY_VALUE: &str = "footnote_by_value";
/// Compares dates and times however they are spelled.
pub const BY_TIME: &str = "footnote_by_time";

type Guarded = std::result::Result<Value, Problem>;

/// SQLite carries only a message, so the reason for a refusal is sent to `refusals`.
pub fn register(db: &Connection, refusals: &Sender<Problem>) -> Result<()> {
    type Guard = fn(&Context<'_>) -> Guarded;
    let guards: [(&str, i32, Guard); 5] = [
        (NUMBER, 2, as_number),
        (DATE, 2, as_date),
        (SORT_KEY, 2, |call| sort_key(call, Value::Text)),
        (DESCENDING_KEY, 2, |call| sort_key(call, |_| Value::Null)),
        (DIVIDE_EVENLY, 5, divide_evenly),
    ];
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
    db.create_scalar_function(DAYS_BETWEEN, 3, PURE, |call| Ok(days_between(call)))?;
    db.create_scalar_function(CLOCK, 1, PURE, |call| {
        respelled(call, |moment| Moment { offset_minutes: None, ..moment }.to_iso())
    })?;
    db.create_scalar_function(DATE_TIME, 1, PURE, |call| {
        respelled(call, |moment| {
            let time = moment.time.and_then(|time| time.with().subsec_nanosecond(0).build().ok());
            Moment { time: Some(time.unwrap_or_default()), ..moment }.to_iso().replacen('T', " ", 1)
        })
    })?;
    db.create_collation(BY_VALUE, ordering::by_value)?;
    db.create_collation(BY_TIME, ordering::by_time)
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
            Some(_) => Problem::from(TableProblem::SqlDateAsNumber { column, cell }),
            None => Problem::from(TableProblem::SqlNotNumber { column, cell }),
        }
    })
}

fn as_date(call: &Context<'_>) -> Guarded {
    let text = values::text(call.get_raw(0));
    let from_digits = || date::from_digits(text.parse().ok()?).map(Moment::to_iso);
    match ordering::sortable(&text).or_else(from_digits) {
        Some(iso) => Ok(Value::Text(iso)),
        None if text.trim().is_empty() => Ok(Value::Null),
        None if text.eq_ignore_ascii_case("now") => Ok(Value::Text(text)),
        None => {
            Err(TableProblem::SqlNotDate { column: values::text(call.get_raw(1)), cell: shortened(&text, 60) }.into())
        }
    }
}

fn sort_key(call: &Context<'_>, of_words: fn(String) -> Value) -> Guarded {
    let ValueRef::Text(_) = call.get_raw(0) else { return as_number(call) };
    let text = values::text(call.get_raw(0));
    match number::parse(&text, false) {
        number::Parsed::Number { values, unit, .. } => {
            // With two readings, or with a unit that the other cells may not share, its place is unknown.
            let is_comparable = unit.is_none_or(|unit| units::is_money(&unit));
            let number = only_reading(values).filter(|_| is_comparable);
            number.map_or_else(|| as_number(call), |number| Ok(Value::Real(number.as_real())))
        }
        _ if date::parse(&text) != [None; 2] => as_date(call),
        _ => Ok(ordering::sortable(&text).map_or_else(|| of_words(text), Value::Text)),
    }
}

fn divide_evenly(call: &Context<'_>) -> Guarded {
    if let (ValueRef::Integer(dividend), ValueRef::Integer(divisor)) = (call.get_raw(0), call.get_raw(1))
        && let Some(remainder) = dividend.checked_rem(divisor)
    {
        let [division, fraction, whole] = [2, 3, 4].map(|index| values::text(call.get_raw(index)));
        return match remainder {
            0 => Ok(Value::Integer(dividend / divisor)),
            _ => Err(TableProblem::SqlUnclearDivision { division, fraction, whole }.into()),
        };
    }
    let [dividend, divisor] = [0, 1].map(|index| maths::number(call, index).ok().flatten());
    Ok(maths::finite(dividend.zip(divisor).map(|(x, y)| x / y)).map_or(Value::Null, Value::Real))
}

/// Text that is no date with a time is left as it is.
fn respelled(call: &Context<'_>, spell: fn(Moment) -> String) -> Result<Value> {
    let moment = call.get_raw(0).as_str().ok().and_then(date::parse_iso);
    moment.map_or_else(|| call.get(0), |moment| Ok(Value::Text(spell(moment))))
}

fn days_between(call: &Context<'_>) -> Option<Value> {
    let moment = |index| date::parse_iso(call.get_raw(index).as_str().ok()?);
    let (later, earlier) = (moment(0)?, moment(1)?);
    let days = later.since(earlier).as_secs_f64() / 86_400.0;
    Some(if call.get(2).ok()? { Value::Integer(days as i64) } else { Value::Real(days) })
}
