//! SQLite's mathematical functions, which the bundled build leaves out.

use rusqlite::functions::{Context, FunctionFlags};
use rusqlite::types::{Value, ValueRef};
use rusqlite::{Connection, Error, Result};

pub const PURE: FunctionFlags =
    FunctionFlags::SQLITE_UTF8.union(FunctionFlags::SQLITE_DETERMINISTIC).union(FunctionFlags::SQLITE_INNOCUOUS);

type Unary = (&'static str, fn(f64) -> f64);
type Binary = (&'static str, fn(f64, f64) -> f64);

const ROUNDING: [Unary; 4] =
    [("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];
const UNARY: [Unary; 20] = [
    ("sqrt", f64::sqrt),
    ("exp", f64::exp),
    ("ln", f64::ln),
    ("log", f64::log10),
    ("log10", f64::log10),
    ("log2", f64::log2),
    ("sin", f64::sin),
    ("cos", f64::cos),
    ("tan", f64::tan),
    ("asin", f64::asin),
    ("acos", f64::acos),
    ("atan", f64::atan),
    ("sinh", f64::sinh),
    ("cosh", f64::cosh),
    ("tanh", f64::tanh),
    ("asinh", f64::asinh),
    ("acosh", f64::acosh),
    ("atanh", f64::atanh),
    ("degrees", f64::to_degrees),
    ("radians", f64::to_radians),
];
const BINARY: [Binary; 5] = [
    ("pow", f64::powf),
    ("power", f64::powf),
    ("atan2", f64::atan2),
    ("mod", |x, y| x % y),
    ("log", |base, x| x.log10() / base.log10()),
];

pub fn is_rounding(name: &str) -> bool {
    ROUNDING.iter().any(|(known, _)| *known == name)
}

pub fn has(name: &str) -> bool {
    name == "pi" || UNARY.iter().any(|(known, _)| *known == name) || BINARY.iter().any(|(known, _)| *known == name)
}

pub fn register(db: &Connection) -> Result<()> {
    db.create_scalar_function("pi", 0, PURE, |_| Ok(std::f64::consts::PI))?;
    for (name, function) in ROUNDING {
        db.create_scalar_function(name, 1, PURE, move |call| match call.get_raw(0) {
            ValueRef::Integer(whole) => Ok(Value::Integer(whole)),
            _ => Ok(number(call, 0)?.map(function).map_or(Value::Null, Value::Real)),
        })?;
    }
    for (name, function) in UNARY {
        db.create_scalar_function(name, 1, PURE, move |call| Ok(finite(number(call, 0)?.map(function))))?;
    }
    for (name, function) in BINARY {
        db.create_scalar_function(name, 2, PURE, move |call| {
            Ok(finite(number(call, 0)?.zip(number(call, 1)?).map(|(x, y)| function(x, y))))
        })?;
    }
    Ok(())
}

pub fn finite(number: Option<f64>) -> Option<f64> {
    number.filter(|number| number.is_finite())
}

/// Text that is no number is an error: taking it for 0, or leaving it out, would give a wrong figure unseen.
pub fn number(call: &Context<'_>, index: usize) -> Result<Option<f64>> {
    match call.get_raw(index) {
        ValueRef::Null => Ok(None),
        ValueRef::Integer(number) => Ok(Some(number as f64)),
        ValueRef::Real(number) => Ok(Some(number)),
        other => {
            let text = crate::values::text(other);
            let refusal = || format!("'{}' is not a number", crate::names::shortened(&text, 40));
            finite(text.trim().parse().ok()).map(Some).ok_or_else(|| Error::UserFunctionError(refusal().into()))
        }
    }
}
