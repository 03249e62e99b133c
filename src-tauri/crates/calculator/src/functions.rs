//! The functions. Rounding and comparing are done here on exact fractions, because fend rounds in floating point.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::Result;
use crate::fend::{Fend, KNOWN_FIGURES, Parts, ten_to};
use crate::tree::{Expr, Operator};

const MOST_PLACES: i32 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Function {
    pub name: &'static str,
    family: Family,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Family {
    Root,
    Logarithm,
    Trigonometric,
    /// Another function of one number that fend works out in floating point.
    Smooth,
    /// A function of one number that fend works out exactly.
    Exact,
    Rounding,
    Statistic,
    Divisors,
    /// Another spelling of an operator.
    Operator,
}

const FAMILIES: [(Family, &[&str]); 9] = [
    (Family::Root, &["sqrt", "cbrt"]),
    (Family::Logarithm, &["ln", "log", "log2", "log10"]),
    (Family::Trigonometric, &["sin", "cos", "tan"]),
    (Family::Smooth, &["exp", "asin", "acos", "atan", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "arg"]),
    (Family::Exact, &["abs", "fib", "real", "imag", "conjugate"]),
    (Family::Rounding, &["round", "floor", "ceil"]),
    (Family::Statistic, &["min", "max", "sum", "mean", "median"]),
    (Family::Divisors, &["gcd", "lcm"]),
    (Family::Operator, &["pow", "mod", "comb", "perm", "factorial"]),
];

const OTHER_NAMES: [(&str, &str); 9] = [
    ("avg", "mean"),
    ("average", "mean"),
    ("power", "pow"),
    ("ceiling", "ceil"),
    ("lg", "log10"),
    ("arcsin", "asin"),
    ("arccos", "acos"),
    ("arctan", "atan"),
    ("fibonacci", "fib"),
];

impl Function {
    pub const SQUARE_ROOT: Self = Self { name: "sqrt", family: Family::Root };
    pub const ROUND: Self = Self { name: "round", family: Family::Rounding };

    pub fn named(word: &str) -> Option<Self> {
        let word = word.to_lowercase();
        let word = OTHER_NAMES.iter().find(|(other, _)| *other == word).map_or(word.as_str(), |(_, name)| name);
        FAMILIES.iter().find_map(|(family, names)| {
            names.iter().find(|name| **name == word).map(|name| Self { name, family: *family })
        })
    }

    /// The fewest and the most that it takes.
    pub fn arguments(self) -> (usize, usize) {
        match (self.family, self.name) {
            (_, "round" | "log") => (1, 2),
            (_, "factorial") => (1, 1),
            (Family::Operator, _) => (2, 2),
            (Family::Statistic | Family::Divisors, _) => (2, usize::MAX),
            _ => (1, 1),
        }
    }

    pub fn needs_no_brackets(self) -> bool {
        self.arguments().0 == 1
    }

    pub fn takes_an_angle(self) -> bool {
        self.family == Family::Trigonometric
    }

    /// Whether percentages give a percentage.
    pub fn keeps_kind(self) -> bool {
        matches!(self.family, Family::Rounding | Family::Statistic) || self.name == "abs"
    }

    /// Whether only the first digits of an inexact result are right.
    pub fn is_rough(self) -> bool {
        matches!(self.family, Family::Root | Family::Logarithm | Family::Trigonometric | Family::Smooth)
    }

    /// The call, written so that it shows what is assumed.
    pub fn call(self, arguments: Vec<Expr>) -> Result<Expr> {
        let (fewest, most) = self.arguments();
        if !(fewest..=most).contains(&arguments.len()) {
            return Err(format!("{} does not take {} argument(s)", self.name, arguments.len()));
        }
        Ok(match (self.name, arguments.as_slice()) {
            ("log", [_]) => Expr::Call(Self { name: "log10", ..self }, arguments),
            ("factorial", [number]) => Expr::Factorial(number.clone().into()),
            ("pow", [left, right]) => Operator::Power.of(left.clone(), right.clone()),
            ("mod", [left, right]) => Operator::Remainder.of(left.clone(), right.clone()),
            ("comb", [left, right]) => Operator::Combinations.of(left.clone(), right.clone()),
            ("perm", [left, right]) => Operator::Permutations.of(left.clone(), right.clone()),
            (_, [angle @ Expr::Number(_)]) if self.takes_an_angle() => {
                Expr::Call(self, vec![Expr::Measured(angle.clone().into(), "radians".into())])
            }
            _ => Expr::Call(self, arguments),
        })
    }

    /// Fend's expression for the function of fend's expressions.
    pub fn applied(self, arguments: &[String], fend: &mut Fend<'_>) -> Result<String> {
        match self.family {
            Family::Root => root(self.name, &arguments[0], fend),
            Family::Logarithm => logarithm(self.name, arguments, fend),
            Family::Rounding => rounded(self.name, arguments, fend),
            Family::Statistic => statistic(self.name, arguments, fend),
            Family::Divisors => {
                let numbers = arguments.iter().map(|code| whole_number(code, fend)).collect::<Result<Vec<_>>>()?;
                let step = |a: BigInt, b: BigInt| if self.name == "gcd" { a.gcd(&b) } else { a.lcm(&b) };
                Ok(format!("({})", numbers.into_iter().reduce(step).unwrap_or_default()))
            }
            _ => Ok(format!("({}({}))", self.name, arguments[0])),
        }
    }
}

fn whole_number(code: &str, fend: &mut Fend<'_>) -> Result<BigInt> {
    let Parts { number, unit, .. } = fend.parts(code)?;
    if number.is_integer() && unit.is_empty() {
        Ok(number.to_integer())
    } else {
        Err("a whole number is needed there".into())
    }
}

fn root(name: &str, code: &str, fend: &mut Fend<'_>) -> Result<String> {
    let value = fend.keep(code)?;
    let is_negative = fend.parts(&value).is_ok_and(|parts| parts.number.is_negative());
    Ok(match (is_negative, name) {
        (false, _) => format!("({name}({value}))"),
        (true, "sqrt") => format!("((sqrt(-{value})) * i)"),
        (true, _) => format!("(-(cbrt(-{value})))"),
    })
}

fn logarithm(name: &str, arguments: &[String], fend: &mut Fend<'_>) -> Result<String> {
    let value = fend.keep(&arguments[0])?;
    let base = match name {
        "ln" => "e".into(),
        "log2" => "2".into(),
        "log10" => "10".into(),
        _ => fend.keep(&arguments[1])?,
    };
    for code in [&value, &base] {
        if !fend.parts(code)?.number.is_positive() {
            return Err("a logarithm needs numbers above zero".into());
        }
    }
    let rough = fend.keep(&format!("(ln({value})) / (ln({base}))"))?;
    // The logarithm of an exact power is a whole number, and must not round down to the one below.
    let (number, nearest) = fend.parts(&rough).map(|parts| (parts.number.clone(), parts.number.round()))?;
    let is_near = (number - &nearest).abs().to_f64().is_some_and(|gap| gap < 1e-9);
    let is_power = is_near && fend.text(&format!("{base}^({nearest}) == {value}"))? == "true";
    Ok(if is_power { format!("({nearest})") } else { rough })
}

/// A half is rounded away from zero, as in spreadsheets.
fn rounded(name: &str, arguments: &[String], fend: &mut Fend<'_>) -> Result<String> {
    let places = arguments.get(1).map_or(Ok(BigInt::ZERO), |code| whole_number(code, fend))?;
    let places = places.to_i32().filter(|places| (-MOST_PLACES..=MOST_PLACES).contains(places));
    let scale = ten_to(places.ok_or(format!("it rounds to at most {MOST_PLACES} places"))?);
    let parts = fend.parts(&arguments[0])?;
    let mut scaled = &parts.number * &scale;
    if !parts.is_exact {
        if scaled.abs() >= ten_to(KNOWN_FIGURES - 1) {
            return Err("the value is not known to that many digits".into());
        }
        // The square of sqrt(2) falls just short of 2, and must not round down to 1.
        scaled = parts.rounded(KNOWN_FIGURES) * &scale;
    }
    let whole = match name {
        "floor" => scaled.floor(),
        "ceil" => scaled.ceil(),
        _ => scaled.round(),
    };
    Ok(parts.with(&(whole / scale)))
}

fn statistic(name: &str, arguments: &[String], fend: &mut Fend<'_>) -> Result<String> {
    let mean = |values: &[String]| format!("(({}) / {})", values.join(" + "), values.len());
    match name {
        "sum" => return Ok(format!("({})", arguments.join(" + "))),
        "mean" => return Ok(mean(arguments)),
        _ => {}
    }
    let kept = arguments.iter().map(|code| fend.keep(code)).collect::<Result<Vec<String>>>()?;
    let unit = fend.parts(&kept[0])?.with(&ten_to(0));
    let size = |value: String| Ok((fend.parts(&format!("{value} to {unit}"))?.number, value));
    let mut sized = kept.into_iter().map(size).collect::<Result<Vec<_>>>()?;
    sized.sort();
    let sorted: Vec<String> = sized.into_iter().map(|(_, value)| value).collect();
    Ok(match name {
        "min" => sorted[0].clone(),
        "max" => sorted[sorted.len() - 1].clone(),
        _ => mean(&sorted[(sorted.len() - 1) / 2..=sorted.len() / 2]),
    })
}
