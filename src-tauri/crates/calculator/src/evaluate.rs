//! Turns a tree into a fully bracketed expression for fend, and fend's answer into a result.

use std::collections::HashMap;

use fend_core::Interrupt;
use jiff::Span;
use jiff::civil::Date;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::fend::{Fend, KNOWN_FIGURES};
use crate::functions::Function;
use crate::read::Names;
use crate::tree::Operator::{self, *};
use crate::tree::{Expr, Target};
use crate::units::temperature_scale;
use crate::{Result, calendar};

/// Those of an inexact result. A number below 1 gets as many after its zeros.
const DECIMALS: i32 = 10;

#[derive(Clone)]
pub enum Value {
    Amount(Amount),
    Date(Date),
}

#[derive(Clone)]
pub struct Amount {
    /// In fend's language: one name, one number or one pair of brackets.
    code: String,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    /// Its code is the fraction. To fend a percent is a unit, which would make 200 * 15% into 3000%.
    Percentage,
    /// On the scale with this letter.
    Temperature(char),
    /// A rise of 10 °C is one of 18 °F, but fend would convert it to 50 °F.
    TemperatureChange,
    /// The days from one date to another.
    Period(Date, Date),
}

pub struct Evaluator<'a> {
    fend: Fend<'a>,
    variables: HashMap<String, Value>,
    /// Floating point has had a part in some value.
    is_rough: bool,
}

impl Amount {
    fn plain(code: String) -> Self {
        Self { code, kind: Kind::Plain }
    }

    /// Another amount of its kind. Once changed, a period no longer lies between its dates.
    fn changed_to(&self, code: String) -> Self {
        Self { code, kind: if matches!(self.kind, Kind::Period(..)) { Kind::Plain } else { self.kind } }
    }
}

impl Names for Evaluator<'_> {
    fn variables(&self) -> Vec<&str> {
        self.variables.keys().map(String::as_str).collect()
    }

    fn is_percentage(&self, variable: &str) -> bool {
        matches!(self.variables.get(variable), Some(Value::Amount(amount)) if amount.kind == Kind::Percentage)
    }

    fn is_unit(&self, word: &str) -> bool {
        self.fend.is_unit(word)
    }
}

impl<'a> Evaluator<'a> {
    pub fn new(interrupt: &'a dyn Interrupt) -> Self {
        Self { fend: Fend::new(interrupt), variables: HashMap::new(), is_rough: false }
    }

    pub fn define(&mut self, name: String, mut value: Value) -> Result<()> {
        if let Value::Amount(amount) = &mut value {
            amount.code = self.fend.keep(&amount.code)?;
        }
        self.variables.insert(name, value);
        Ok(())
    }

    /// The value after its sign, which is = or ≈.
    pub fn shown(&mut self, value: &Value) -> Result<String> {
        let amount = match value {
            Value::Date(date) => return Ok(date.strftime("= %Y-%m-%d (%A)").to_string()),
            Value::Amount(amount) => amount,
        };
        let kept = self.fend.keep(&amount.code)?;
        let code = if amount.kind == Kind::Percentage { format!("({kept} to %)") } else { kept };
        let text = self.fend.text(&code)?;
        let Some(inexact) = text.strip_prefix("approx. ") else { return Ok(format!("= {text}")) };
        // Fend's own rounding can get the last digit wrong, so it is left only complex numbers.
        let Ok(parts) = self.fend.parts(&code) else { return Ok(format!("≈ {inexact}")) };
        let figures = DECIMALS + (parts.first_place() + 1).max(0);
        let figures = if self.is_rough { figures.min(KNOWN_FIGURES - 1) } else { figures };
        Ok(format!("≈ {}", self.fend.text(&parts.to_figures(figures))?.trim_start_matches("approx. ")))
    }

    pub fn value(&mut self, expr: &Expr) -> Result<Value> {
        let amount = match expr {
            Expr::Date(date) => return Ok(Value::Date(*date)),
            Expr::Variable(name) => return self.variables.get(name).cloned().ok_or(format!("{name} has no value")),
            Expr::Binary(operator @ (Add | Subtract), left, right) => return self.sum(*operator, left, right),
            Expr::Binary(operator, left, right) => self.product(*operator, left, right)?,
            Expr::Number(digits) => Amount::plain(digits.clone()),
            Expr::Constant(name) => {
                self.is_rough = true;
                Amount::plain((*name).into())
            }
            Expr::Unit(unit) => self.measured("1", unit),
            Expr::Scaled(amount, word) => Amount::plain(format!("({} * {word})", self.amount(amount)?.code)),
            Expr::Measured(amount, unit) => {
                let amount = self.amount(amount)?;
                self.measured(&amount.code, unit)
            }
            Expr::Percent(amount) => {
                Amount { code: format!("({} / 100)", self.amount(amount)?.code), kind: Kind::Percentage }
            }
            Expr::Negative(amount) => {
                self.amount(amount).map(|amount| amount.changed_to(format!("(-{})", amount.code)))?
            }
            Expr::Factorial(amount) => Amount::plain(format!("({}!)", self.amount(amount)?.code)),
            Expr::Changed(operator, base, share) => {
                let (base, share) = (self.amount(base)?, self.amount(share)?);
                base.changed_to(format!("({} * (1 {} {}))", base.code, operator.sign(), share.code))
            }
            Expr::Call(function, arguments) => self.call(*function, arguments)?,
            Expr::Converted(amount, target) => self.converted(amount, target)?,
        };
        Ok(Value::Amount(amount))
    }

    fn amount(&mut self, expr: &Expr) -> Result<Amount> {
        match self.value(expr)? {
            Value::Amount(amount) => Ok(amount),
            Value::Date(date) => Err(format!("{date} is a date; subtract another from it, or add days to it")),
        }
    }

    fn measured(&self, code: &str, unit: &str) -> Amount {
        Amount {
            code: format!("({code} * (1 {unit}))"),
            kind: temperature_scale(unit).map_or(Kind::Plain, Kind::Temperature),
        }
    }

    fn sum(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Result<Value> {
        let (first, second) = match (self.value(left)?, self.value(right)?, operator) {
            (Value::Amount(first), Value::Amount(second), _) => (first, second),
            (Value::Date(to), Value::Date(from), Subtract) => {
                let days = self.measured(&format!("({})", calendar::days_between(from, to)), "day");
                return Ok(Value::Amount(Amount { kind: Kind::Period(from, to), ..days }));
            }
            (Value::Date(date), Value::Amount(length), _) => return self.shifted(date, operator, right, &length),
            (Value::Amount(length), Value::Date(date), Add) => return self.shifted(date, operator, left, &length),
            _ => return Err("a date can only be taken from another date".into()),
        };
        let kind = match (first.kind, second.kind) {
            (Kind::Temperature(one), Kind::Temperature(other)) if one != other => {
                return Err("the temperatures are on different scales; convert one of them first".into());
            }
            (Kind::Temperature(_), Kind::Temperature(_)) if operator == Subtract => Kind::TemperatureChange,
            (Kind::Period(..), _) => Kind::Plain,
            (one, other) if one == other => one,
            (Kind::Temperature(scale), Kind::TemperatureChange) => Kind::Temperature(scale),
            _ => Kind::Plain,
        };
        Ok(Value::Amount(Amount { code: self.without_noise(&first.code, operator, &second.code)?, kind }))
    }

    /// Where two inexact values cancel, what is left is their error, and is dropped.
    fn without_noise(&mut self, first: &str, operator: Operator, second: &str) -> Result<String> {
        if !self.is_rough {
            return Ok(format!("({first} {} {second})", operator.sign()));
        }
        let first = self.fend.keep(first)?;
        let sum = self.fend.keep(&format!("{first} {} {second}", operator.sign()))?;
        let is_noise = self.fend.parts(&first).ok().zip(self.fend.parts(&sum).ok()).is_some_and(|(first, sum)| {
            !sum.is_exact && !first.number.is_zero() && first.first_place() - sum.first_place() > KNOWN_FIGURES
        });
        Ok(if is_noise { format!("(0 * {sum})") } else { sum })
    }

    fn shifted(&mut self, date: Date, operator: Operator, written: &Expr, length: &Amount) -> Result<Value> {
        let in_days = |fend: &mut Fend<'_>| {
            let days = fend.parts(&format!("{} to days", length.code)).ok().filter(|days| days.number.is_integer())?;
            Span::new().try_days(days.number.to_i64()?).ok()
        };
        let span = calendar::span(written).or_else(|| in_days(&mut self.fend));
        let span = span.ok_or("a date moves only by whole days, weeks, months or years, such as 30 days")?;
        calendar::shifted(date, operator, span).map(Value::Date)
    }

    fn product(&mut self, operator: Operator, left: &Expr, right: &Expr) -> Result<Amount> {
        let is_divided_by_number = operator == Divide && matches!(right, Expr::Number(_));
        let (left, right) = (self.amount(left)?, self.amount(right)?);
        let code = match operator {
            WholeDivide => {
                let ratio = self.fend.parts(&format!("{} / {}", left.code, right.code))?;
                ratio.with(&ratio.number.floor())
            }
            Power => self.power(&left.code, &right.code)?,
            _ => format!("({} {} {})", left.code, operator.sign(), right.code),
        };
        let kind = match (left.kind, right.kind) {
            (Kind::TemperatureChange, _) | (_, Kind::TemperatureChange) => Kind::TemperatureChange,
            (Kind::Percentage, _) if is_divided_by_number => Kind::Percentage,
            _ => Kind::Plain,
        };
        Ok(Amount { code, kind })
    }

    fn power(&mut self, base: &str, power: &str) -> Result<String> {
        let (base, power) = (self.fend.keep(base)?, self.fend.keep(power)?);
        if self.fend.parts(&power).is_ok_and(|power| !power.number.is_integer()) {
            self.is_rough = true;
            if self.fend.parts(&base).is_ok_and(|base| base.number.is_negative()) {
                return Err("a negative number has several roots; use sqrt or cbrt".into());
            }
        }
        Ok(format!("({base}^{power})"))
    }

    fn call(&mut self, function: Function, arguments: &[Expr]) -> Result<Amount> {
        self.is_rough |= function.is_rough();
        let amounts = arguments.iter().map(|argument| self.amount(argument)).collect::<Result<Vec<Amount>>>()?;
        let values = if function == Function::ROUND { &amounts[..1] } else { &amounts };
        let is_one_kind = values.iter().all(|amount| amount.kind == values[0].kind);
        if !is_one_kind && values.iter().any(|amount| matches!(amount.kind, Kind::Temperature(_))) {
            return Err("the temperatures are on different scales; convert one of them first".into());
        }
        let kind = if function.keeps_kind() && is_one_kind { values[0].kind } else { Kind::Plain };
        let mut codes: Vec<String> = amounts.iter().map(|amount| amount.code.clone()).collect();
        if kind != Kind::Percentage {
            let code = function.applied(&codes, &mut self.fend)?;
            return Ok(if kind == Kind::Plain { Amount::plain(code) } else { values[0].changed_to(code) });
        }
        // To round 12.34% is to round the 12.34.
        codes.iter_mut().take(values.len()).for_each(|code| *code = format!("({code} * 100)"));
        Ok(Amount { code: format!("({} / 100)", function.applied(&codes, &mut self.fend)?), kind })
    }

    fn converted(&mut self, expr: &Expr, target: &Target) -> Result<Amount> {
        let amount = self.amount(expr)?;
        if let (Kind::Period(from, to), Target::Unit(unit)) = (amount.kind, target)
            && let Some(count) = calendar::months_or_years_between(from, to, unit)
        {
            let inexact = if count.fract() == 0.0 { "" } else { "approx. " };
            return Ok(self.measured(&format!("({inexact}({count}))"), unit));
        }
        Ok(match target {
            Target::Percent => Amount { code: format!("({} to unitless)", amount.code), kind: Kind::Percentage },
            Target::Figures(count) => amount.changed_to(self.fend.parts(&amount.code)?.to_figures((*count).into())),
            Target::Notation(notation) => Amount::plain(format!("({} to {notation})", amount.code)),
            Target::Unit(unit) => match (amount.kind, temperature_scale(unit)) {
                (Kind::TemperatureChange, Some(_)) => {
                    Amount { code: format!("(0 {unit} + {})", amount.code), kind: Kind::TemperatureChange }
                }
                (_, scale) => Amount {
                    code: format!("({} to (1 {unit}))", amount.code),
                    kind: scale.map_or(Kind::Plain, Kind::Temperature),
                },
            },
        })
    }
}
