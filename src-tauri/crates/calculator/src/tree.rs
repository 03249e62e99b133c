//! A sum as it was read. Its text has a bracket wherever a reader could doubt the order.

use std::fmt::{Display, Formatter, Result};

use jiff::civil::Date;

use crate::functions::Function;
use crate::units::CURRENCY_SIGNS;

pub struct Line {
    /// The variable that the line sets.
    pub name: Option<String>,
    pub expr: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expr {
    /// Digits with at most a point and an exponent.
    Number(String),
    Date(Date),
    Variable(String),
    Constant(&'static str),
    Unit(String),
    /// With a word such as "million".
    Scaled(Box<Expr>, &'static str),
    Measured(Box<Expr>, String),
    Percent(Box<Expr>),
    Negative(Box<Expr>),
    Factorial(Box<Expr>),
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// An amount that rises or falls by a percentage of itself.
    Changed(Operator, Box<Expr>, Box<Expr>),
    Call(Function, Vec<Expr>),
    Converted(Box<Expr>, Target),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    WholeDivide,
    Remainder,
    Combinations,
    Permutations,
    Power,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Unit(String),
    Percent,
    /// So many significant figures.
    Figures(u8),
    /// A way to write the number, in fend's words.
    Notation(String),
}

impl Operator {
    pub fn sign(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::WholeDivide => "//",
            Self::Remainder => "mod",
            Self::Combinations => "nCr",
            Self::Permutations => "nPr",
            Self::Power => "^",
        }
    }

    pub fn is_sum(self) -> bool {
        matches!(self, Self::Add | Self::Subtract)
    }

    pub fn of(self, left: Expr, right: Expr) -> Expr {
        Expr::Binary(self, left.into(), right.into())
    }

    /// Whether `a earlier b self c` is plainly read from left to right.
    fn goes_on_from(self, earlier: Self) -> bool {
        (self.is_sum() && earlier.is_sum())
            || (earlier == Self::Multiply && matches!(self, Self::Multiply | Self::Divide))
    }
}

impl Expr {
    /// Whether there is something to work out. A name such as F-16 is not a unit less a number.
    pub fn is_operation(&self) -> bool {
        match self {
            Self::Number(_) | Self::Date(_) | Self::Variable(_) | Self::Constant(_) | Self::Unit(_) => false,
            Self::Scaled(inner, _) | Self::Measured(inner, _) | Self::Percent(inner) | Self::Negative(inner) => {
                inner.is_operation()
            }
            Self::Binary(_, left, _) => !matches!(**left, Self::Unit(_)),
            Self::Factorial(_) | Self::Changed(..) | Self::Call(..) | Self::Converted(..) => true,
        }
    }

    fn is_one_piece(&self) -> bool {
        match self {
            Self::Number(_) | Self::Date(_) | Self::Variable(_) | Self::Constant(_) | Self::Call(..) => true,
            Self::Percent(_) | Self::Factorial(_) => true,
            Self::Unit(unit) => unit.chars().all(char::is_alphabetic),
            Self::Measured(amount, unit) => CURRENCY_SIGNS.contains(&unit.as_str()) && amount.is_one_piece(),
            _ => false,
        }
    }
}

/// Written in brackets unless it is one piece.
struct Operand<'a>(&'a Expr);

impl Display for Operand<'_> {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        if self.0.is_one_piece() { self.0.fmt(out) } else { write!(out, "({})", self.0) }
    }
}

impl Display for Expr {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Number(text) | Self::Variable(text) | Self::Unit(text) => out.write_str(text),
            Self::Date(date) => date.fmt(out),
            Self::Constant(name) => out.write_str(name),
            Self::Scaled(amount, word) => write!(out, "{} {word}", Operand(amount)),
            Self::Measured(amount, unit) => write_quantity(out, amount, unit),
            Self::Percent(amount) => write!(out, "{}%", Operand(amount)),
            Self::Negative(amount) => write!(out, "-{}", Operand(amount)),
            Self::Factorial(amount) => write!(out, "{}!", Operand(amount)),
            Self::Binary(Operator::Power, base, power) => write!(out, "{}^{}", Operand(base), Operand(power)),
            Self::Binary(operator, left, right) => match **left {
                Self::Binary(earlier, ..) if operator.goes_on_from(earlier) => {
                    write!(out, "{left} {} {}", operator.sign(), Operand(right))
                }
                _ => write!(out, "{} {} {}", Operand(left), operator.sign(), Operand(right)),
            },
            Self::Changed(operator, base, share) => {
                write!(out, "{} * (1 {} {})", Operand(base), operator.sign(), Operand(share))
            }
            Self::Call(function, arguments) => {
                let arguments: Vec<String> = arguments.iter().map(Self::to_string).collect();
                write!(out, "{}({})", function.name, arguments.join(", "))
            }
            Self::Converted(amount, target) => match **amount {
                Self::Measured(..) => write!(out, "{amount} to {target}"),
                _ => write!(out, "{} to {target}", Operand(amount)),
            },
        }
    }
}

fn write_quantity(out: &mut Formatter<'_>, amount: &Expr, unit: &str) -> Result {
    let amount = if matches!(amount, Expr::Scaled(..)) { amount.to_string() } else { Operand(amount).to_string() };
    match CURRENCY_SIGNS.iter().find_map(|sign| Some((sign, unit.strip_prefix(sign)?))) {
        Some((sign, per)) => write!(out, "{sign}{amount}{per}"),
        None => write!(out, "{amount} {unit}"),
    }
}

impl Display for Target {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match self {
            Self::Unit(text) | Self::Notation(text) => out.write_str(text),
            Self::Percent => out.write_str("%"),
            Self::Figures(count) => write!(out, "{count} sf"),
        }
    }
}

impl Display for Line {
    fn fmt(&self, out: &mut Formatter<'_>) -> Result {
        match &self.name {
            Some(name) => write!(out, "{name} = {}", self.expr),
            None => self.expr.fmt(out),
        }
    }
}
