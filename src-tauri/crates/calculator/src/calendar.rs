//! Arithmetic on dates, where a month is not a fixed number of days.

use jiff::civil::Date;
use jiff::{Span, Unit};

use crate::Result;
use crate::tree::{Expr, Operator};

/// The length of time, if it is written in whole years, months, weeks and days.
pub fn span(expr: &Expr) -> Option<Span> {
    added(Span::new(), expr)
}

fn added(span: Span, expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Binary(Operator::Add, left, right) => added(added(span, left)?, right),
        Expr::Measured(count, unit) => {
            let Expr::Number(count) = &**count else { return None };
            let count = i64::from(count.parse::<i32>().ok()?);
            let longer = match calendar_unit(unit)? {
                Unit::Year => span.try_years(i64::from(span.get_years()) + count),
                Unit::Month => span.try_months(i64::from(span.get_months()) + count),
                Unit::Week => span.try_weeks(i64::from(span.get_weeks()) + count),
                _ => span.try_days(i64::from(span.get_days()) + count),
            };
            longer.ok()
        }
        _ => None,
    }
}

pub fn shifted(date: Date, operator: Operator, span: Span) -> Result<Date> {
    let span = if operator == Operator::Subtract { span.negate() } else { span };
    date.checked_add(span).map_err(|_| "the date is past the year 9999 or before -9999".into())
}

pub fn days_between(from: Date, to: Date) -> i64 {
    to.duration_since(from).as_hours() / 24
}

/// The calendar's own months or years between two dates. An average year would make 18 years into 17.999.
pub fn months_or_years_between(from: Date, to: Date, unit: &str) -> Option<f64> {
    let unit = calendar_unit(unit).filter(|unit| matches!(unit, Unit::Year | Unit::Month))?;
    from.until(to).ok()?.total((unit, from)).ok()
}

fn calendar_unit(name: &str) -> Option<Unit> {
    match name.to_lowercase().trim_end_matches('s') {
        "year" | "yr" | "年" => Some(Unit::Year),
        "month" | "mo" | "个月" => Some(Unit::Month),
        "week" | "wk" | "周" => Some(Unit::Week),
        "day" | "d" | "天" => Some(Unit::Day),
        _ => None,
    }
}
