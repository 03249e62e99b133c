//! The part of the grammar that binds tightest: a number with its magnitude and unit is one quantity.

use super::parser::{Parser, converted};
use super::words::{Token, Word};
use crate::Result;
use crate::functions::Function;
use crate::tree::Operator::*;
use crate::tree::{Expr, Target};
use crate::units::{CURRENCY_SIGNS, currency};

fn number(digits: impl ToString) -> Expr {
    Expr::Number(digits.to_string())
}

fn whole(value: i32) -> Expr {
    if value < 0 { Expr::Negative(number(value.unsigned_abs()).into()) } else { number(value) }
}

impl Parser<'_> {
    /// Quantities in a row are added, as in 1 hour 30 minutes.
    pub fn quantity(&mut self) -> Result<Expr> {
        let mut sum = self.measured()?;
        let is_measured = matches!(sum, Expr::Measured(..));
        while is_measured
            && matches!(self.ahead(0), Some(Token::Number(_)))
            && matches!(self.ahead(1), Some(Token::Unit(_) | Token::Word(Word::In)))
        {
            let part = self.measured()?;
            if !matches!(part, Expr::Measured(..)) {
                return Err(format!("{part} has no unit"));
            }
            sum = Add.of(sum, part);
        }
        Ok(sum)
    }

    fn measured(&mut self) -> Result<Expr> {
        if let (Some(Token::Unit(sign)), Some(next)) = (self.ahead(0), self.ahead(1))
            && currency(sign).is_some()
            && matches!(next, Token::Number(_) | Token::Word(Word::Open))
        {
            self.skip(1);
            return self.money(sign);
        }
        let amount = match self.fraction()? {
            Some(fraction) => fraction,
            None => self.power()?,
        };
        let amount = self.scaled(amount)?;
        let is_inch = self.ahead(0) == Some(&Token::Word(Word::In))
            && !matches!(self.ahead(1), Some(Token::Unit(_) | Token::Notation(_) | Token::Word(Word::Percent)));
        if is_inch && matches!(amount, Expr::Number(_) | Expr::Binary(Add | Divide, ..)) {
            self.skip(1);
            return Ok(Expr::Measured(amount.into(), self.raised("inch")));
        }
        Ok(match self.unit() {
            Some(unit) => Expr::Measured(amount.into(), unit),
            None => amount,
        })
    }

    fn money(&mut self, sign: &str) -> Result<Expr> {
        let amount = self.power()?;
        let amount = self.scaled(amount)?;
        // $5 USD names its currency twice.
        if matches!(self.ahead(0), Some(Token::Unit(name)) if currency(name) == currency(sign)) {
            self.skip(1);
        }
        let mut unit = sign.to_owned();
        self.add_divisors(&mut unit);
        Ok(Expr::Measured(amount.into(), unit))
    }

    /// The fractions of 3/4 cup, 1/3 of 90, 1 1/2 and 6 ÷ 1/2, each of which is one number.
    fn fraction(&mut self) -> Result<Option<Expr>> {
        let tight_fraction = |at: usize| match (self.ahead(at), self.ahead(at + 1), self.ahead(at + 2)) {
            (Some(Token::Fraction(top, bottom)), ..) => Some((u64::from(*top), u64::from(*bottom), 1)),
            (Some(Token::Number(top)), Some(Token::Operator(Divide)), Some(Token::Number(bottom)))
                if !self.is_spaced(at + 1) && !self.is_spaced(at + 2) =>
            {
                Some((top.parse().ok()?, bottom.parse().ok()?, 3))
            }
            _ => None,
        };
        if let (Some(Token::Number(units)), Some((top, bottom, steps))) = (self.ahead(0), tight_fraction(1))
            && top < bottom
        {
            self.skip(1 + steps);
            return Ok(Some(Add.of(number(units), Divide.of(number(top), number(bottom)))));
        }
        let Some((top, bottom, 3)) = tight_fraction(0).filter(|_| !self.is_after_tight_slash()) else {
            return Ok(None);
        };
        let is_everyday = top < bottom && bottom <= 100;
        let is_divisor = self.behind() == Some(&Token::Operator(Divide));
        let is_fraction = match self.ahead(3) {
            Some(Token::Word(Word::Percent)) if is_everyday => {
                return Err(format!("it may mean ({top}/{bottom})% or {top} / ({bottom}%); write one of them"));
            }
            Some(Token::Magnitude(word)) if top < bottom && bottom <= 10 && self.is_spaced(3) => {
                return Err(format!(
                    "it may mean ({top}/{bottom}) {word} or {top} / ({bottom} {word}); write one of them"
                ));
            }
            Some(Token::Unit(_) | Token::Word(Word::Of | Word::In)) => is_everyday || !is_divisor,
            Some(Token::Magnitude(_) | Token::Raised(_) | Token::Operator(Power) | Token::Word(Word::Factorial)) => {
                false
            }
            _ => is_everyday && is_divisor,
        };
        self.skip(if is_fraction { 3 } else { 0 });
        Ok(is_fraction.then(|| Divide.of(number(top), number(bottom))))
    }

    fn scaled(&mut self, mut amount: Expr) -> Result<Expr> {
        while let Some(Token::Magnitude(word)) = self.ahead(0) {
            self.skip(1);
            amount = Expr::Scaled(amount.into(), word);
        }
        if matches!(amount, Expr::Scaled(..)) { self.raised_amount(amount) } else { Ok(amount) }
    }

    /// Such as kg m/s^2.
    pub fn unit(&mut self) -> Option<String> {
        let mut unit = self.simple_unit()?;
        while !matches!(self.ahead(0), Some(Token::Unit(sign)) if CURRENCY_SIGNS.contains(&sign.as_str()))
            && let Some(factor) = self.simple_unit()
        {
            unit = format!("{unit} {factor}");
        }
        self.add_divisors(&mut unit);
        Some(unit)
    }

    fn add_divisors(&mut self, unit: &mut String) {
        while self.ahead(0) == Some(&Token::Operator(Divide))
            && matches!(self.ahead(1), Some(Token::Unit(_) | Token::UnitPower(_)))
            // In $10 / $2 the second sign begins a quantity of its own.
            && !matches!(self.ahead(2), Some(Token::Number(_) | Token::Word(Word::Open)))
        {
            self.skip(1);
            *unit = format!("{unit}/{}", self.simple_unit().unwrap_or_default());
        }
    }

    fn simple_unit(&mut self) -> Option<String> {
        match (self.ahead(0)?, self.ahead(1)) {
            (Token::UnitPower(power), Some(Token::Unit(name))) => {
                self.skip(2);
                Some(format!("{name}^{power}"))
            }
            (Token::Unit(name), _) => {
                self.skip(1);
                Some(self.raised(name))
            }
            _ => None,
        }
    }

    /// The unit with the power that follows it.
    fn raised(&mut self, unit: &str) -> String {
        let (power, steps) = match (self.ahead(0), self.ahead(1), self.ahead(2)) {
            (Some(Token::Raised(power)), ..) => (power.to_string(), 1),
            (Some(Token::Operator(Power)), Some(Token::Number(power)), _) => (power.clone(), 2),
            (Some(Token::Operator(Power)), Some(Token::Operator(Subtract)), Some(Token::Number(power))) => {
                (format!("-{power}"), 3)
            }
            _ => return unit.into(),
        };
        self.skip(steps);
        format!("{unit}^{power}")
    }

    fn power(&mut self) -> Result<Expr> {
        let base = self.suffixed()?;
        self.raised_amount(base)
    }

    fn raised_amount(&mut self, base: Expr) -> Result<Expr> {
        if let Some(Token::Raised(power)) = self.ahead(0) {
            self.skip(1);
            return Ok(Power.of(base, whole(*power)));
        }
        if self.take_operator(&[Power]).is_none() {
            return Ok(base);
        }
        let is_negative = self.take_operator(&[Add, Subtract]) == Some(Subtract);
        let power = self.power()?;
        Ok(Power.of(base, if is_negative { Expr::Negative(power.into()) } else { power }))
    }

    pub fn suffixed(&mut self) -> Result<Expr> {
        let expr = self.primary()?;
        Ok(if self.take(Word::Factorial) {
            Expr::Factorial(expr.into())
        } else if !self.is_remainder_sign() && self.take(Word::Percent) {
            if self.begins_factor() {
                return Err("% may be a percentage or a remainder there; write “% of” or “mod”".into());
            }
            Expr::Percent(expr.into())
        } else if self.take(Word::PartsOf) {
            Divide.of(self.primary()?, expr)
        } else {
            expr
        })
    }

    fn primary(&mut self) -> Result<Expr> {
        if let Some(days) = self.days_between() {
            return Ok(days);
        }
        if let Some(unit) = self.unit() {
            return Ok(match self.days_between() {
                Some(days) => converted(days, Target::Unit(unit)),
                None => Expr::Unit(unit),
            });
        }
        let unexpected = self.unexpected();
        let token = self.ahead(0).ok_or(&unexpected)?;
        self.skip(1);
        match token {
            Token::Number(digits) => Ok(number(digits)),
            Token::Fraction(top, bottom) => Ok(Divide.of(number(top), number(bottom))),
            Token::Date(date) => Ok(Expr::Date(*date)),
            Token::Variable(name) => Ok(Expr::Variable(name.clone())),
            Token::Constant(name) => Ok(Expr::Constant(name)),
            Token::Function(function) => self.call(*function),
            Token::Word(Word::Negative) => Ok(Expr::Negative(self.suffixed()?.into())),
            Token::Word(Word::PercentBefore) => Ok(Expr::Percent(self.primary()?.into())),
            Token::Word(Word::Open) => {
                let inner = self.conversion()?;
                self.closed(inner)
            }
            _ => Err(unexpected),
        }
    }

    fn closed(&mut self, expr: Expr) -> Result<Expr> {
        if self.take(Word::Close) { Ok(expr) } else { Err(self.unexpected()) }
    }

    /// Where one side is missing, it is today.
    fn days_between(&mut self) -> Option<Expr> {
        let at = usize::from(self.ahead(0) == Some(&Token::Word(Word::From)));
        let (from, to, steps) = match (self.ahead(at)?, self.ahead(at + 1)?, self.ahead(at + 2)) {
            (Token::Date(from), Token::Word(Word::And | Word::To | Word::Until), Some(Token::Date(to))) => {
                (*from, *to, 3)
            }
            (Token::Word(Word::Since), Token::Date(from), _) => (*from, self.today, 2),
            (Token::Word(Word::Until), Token::Date(to), _) => (self.today, *to, 2),
            _ => return None,
        };
        self.skip(at + steps);
        Some(Subtract.of(Expr::Date(to), Expr::Date(from)))
    }

    fn call(&mut self, function: Function) -> Result<Expr> {
        if !self.take(Word::Open) {
            return self.call_without_brackets(function);
        }
        let mut arguments = vec![self.conversion()?];
        while self.take(Word::Comma) {
            arguments.push(self.conversion()?);
        }
        self.closed(function.call(arguments)?)
    }

    fn call_without_brackets(&mut self, function: Function) -> Result<Expr> {
        let is_negative = self.take_operator(&[Subtract]).is_some();
        let argument = self.measured()?;
        // sin pi/2 and sin 2 pi are meant as one angle, but ln 2 / 5 is not one logarithm.
        let may_go_on = function.takes_an_angle()
            && !matches!(argument, Expr::Measured(..))
            && matches!(self.ahead(0), Some(Token::Operator(Multiply | Divide)));
        if may_go_on || self.begins_factor() {
            return Err(format!("it is unclear how much {} applies to; add brackets", function.name));
        }
        function.call(vec![if is_negative { Expr::Negative(argument.into()) } else { argument }])
    }
}
