//! The grammar's operators, from the loosest to the tightest. What binds tighter than them all is in `quantities`.

use jiff::civil::Date;

use super::Names;
use super::lexer::Lexeme;
use super::words::{Token, Word};
use crate::Result;
use crate::functions::Function;
use crate::tree::Operator::{self, *};
use crate::tree::{Expr, Target};

pub(super) struct Parser<'a> {
    lexemes: &'a [Lexeme<'a>],
    at: usize,
    pub today: Date,
    names: &'a dyn Names,
}

pub fn parse(lexemes: &[Lexeme<'_>], today: Date, names: &dyn Names) -> Result<Expr> {
    let mut parser = Parser { lexemes, at: 0, today, names };
    let expr = parser.conversion()?;
    if parser.ahead(0).is_some() { Err(parser.unexpected()) } else { Ok(expr) }
}

impl<'a> Parser<'a> {
    pub fn ahead(&self, steps: usize) -> Option<&'a Token> {
        self.lexemes.get(self.at + steps).map(|lexeme| &lexeme.token)
    }

    pub fn behind(&self) -> Option<&'a Token> {
        self.lexemes[..self.at].last().map(|lexeme| &lexeme.token)
    }

    /// Whether the sign before is a slash with no space after it, as in 6/1/2.
    pub fn is_after_tight_slash(&self) -> bool {
        self.lexemes[..self.at].last().is_some_and(|lexeme| lexeme.written.ends_with('/')) && !self.is_spaced(0)
    }

    pub fn is_spaced(&self, steps: usize) -> bool {
        self.lexemes.get(self.at + steps).is_some_and(|lexeme| lexeme.is_spaced)
    }

    pub fn skip(&mut self, steps: usize) {
        self.at += steps;
    }

    pub fn take(&mut self, word: Word) -> bool {
        let is_next = self.ahead(0) == Some(&Token::Word(word));
        self.skip(is_next.into());
        is_next
    }

    pub fn take_operator(&mut self, among: &[Operator]) -> Option<Operator> {
        let operator = *among.iter().find(|operator| self.ahead(0) == Some(&Token::Operator(**operator)))?;
        self.skip(1);
        Some(operator)
    }

    pub fn unexpected(&self) -> String {
        match self.lexemes.get(self.at) {
            Some(lexeme) => format!("“{}” is not expected there", lexeme.written),
            None => "it ends too soon".into(),
        }
    }

    pub fn conversion(&mut self) -> Result<Expr> {
        let mut expr = self.sum()?;
        while self.take(Word::To) || self.take(Word::In) {
            expr = match (expr, self.ahead(0), self.ahead(1)) {
                (expr, Some(Token::Number(places)), Some(Token::Word(Word::Places))) => {
                    self.skip(2);
                    Expr::Call(Function::ROUND, vec![expr, Expr::Number(places.clone())])
                }
                // "Feet in 3 miles" names its target first.
                (Expr::Unit(unit), Some(Token::Number(_)), _) if self.behind() == Some(&Token::Word(Word::In)) => {
                    converted(self.sum()?, Target::Unit(unit))
                }
                (expr, ..) => converted(expr, self.target()?),
            };
        }
        Ok(expr)
    }

    fn target(&mut self) -> Result<Target> {
        let (target, steps) = match (self.ahead(0), self.ahead(1)) {
            (Some(Token::Word(Word::Percent)), _) => (Target::Percent, 1),
            (Some(Token::Word(Word::In)), None) => (Target::Unit("inch".into()), 1),
            (Some(Token::Notation(notation)), _) => (Target::Notation((*notation).into()), 1),
            (Some(Token::Number(count)), Some(Token::Word(Word::Figures))) => {
                let count = count.parse().ok().filter(|count| (1..=100).contains(count));
                (Target::Figures(count.ok_or("it rounds to between 1 and 100 figures")?), 2)
            }
            _ => (Target::Unit(self.unit().ok_or_else(|| self.unexpected())?), 0),
        };
        self.skip(steps);
        Ok(target)
    }

    fn sum(&mut self) -> Result<Expr> {
        let mut sum = self.product()?;
        while let Some(operator) = self.take_operator(&[Add, Subtract]) {
            if operator == Subtract && self.is_within_range(&sum) {
                return Err("it may be a range; calculate with each end, or put spaces around the minus".into());
            }
            let term = self.product()?;
            // 200 + 15% is 230, as on a pocket calculator. But 10% + 5% is 15%, and 1 - 20% - 10% is 0.7.
            let is_change = self.is_percentage(&term) && !self.is_share_of_one(&sum);
            if is_change && is_below_one(&sum) {
                return Err(format!("{term} may be a share of {sum} or of 1; write “{term} of” the one that is meant"));
            }
            sum = if is_change { Expr::Changed(operator, sum.into(), term.into()) } else { operator.of(sum, term) };
        }
        for (word, operator) in [(Word::After, Add), (Word::From, Add), (Word::Before, Subtract)] {
            if matches!(self.ahead(1), Some(Token::Date(_))) && self.take(word) {
                return Ok(operator.of(self.product()?, sum));
            }
        }
        Ok(sum)
    }

    fn is_percentage(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Percent(_) | Expr::Converted(_, Target::Percent) => true,
            Expr::Variable(name) => self.names.is_percentage(name),
            Expr::Negative(inner) => self.is_percentage(inner),
            Expr::Binary(Divide, share, parts) => matches!(**parts, Expr::Number(_)) && self.is_percentage(share),
            Expr::Binary(Add | Subtract, left, right) => self.is_percentage(right) && self.is_percentage(left),
            Expr::Call(function, arguments) if *function == Function::ROUND => self.is_percentage(&arguments[0]),
            Expr::Call(function, arguments) => {
                function.keeps_kind() && arguments.iter().all(|argument| self.is_percentage(argument))
            }
            _ => false,
        }
    }

    /// Whether the minus that was just taken is that of 3-5 million or 2-3万.
    fn is_within_range(&self, from: &Expr) -> bool {
        let (Expr::Number(from), [.., minus], [end, ..]) = (from, &self.lexemes[..self.at], &self.lexemes[self.at..])
        else {
            return false;
        };
        let digits = end.written.trim_end_matches(['千', '万', '亿']);
        let has_magnitude = digits != end.written || matches!(self.ahead(1), Some(Token::Magnitude(_)));
        let rises = from.parse::<f64>().is_ok_and(|from| digits.parse().is_ok_and(|end| from < end));
        has_magnitude && rises && !minus.is_spaced && !end.is_spaced
    }

    fn is_share_of_one(&self, expr: &Expr) -> bool {
        match expr {
            Expr::Number(digits) => digits == "1",
            Expr::Binary(Add | Subtract, left, right) => self.is_percentage(right) && self.is_share_of_one(left),
            _ => self.is_percentage(expr),
        }
    }

    fn product(&mut self) -> Result<Expr> {
        let mut product = self.signed(None)?;
        loop {
            let is_remainder = self.is_remainder_sign();
            self.skip(is_remainder.into());
            let others = [Multiply, Divide, WholeDivide, Remainder, Combinations, Permutations];
            let Some(operator) = is_remainder.then_some(Remainder).or_else(|| self.take_operator(&others)) else {
                return Ok(product);
            };
            product = operator.of(product, self.signed(Some(operator))?);
        }
    }

    /// With an operand after it, % is a remainder.
    pub fn is_remainder_sign(&self) -> bool {
        let has_operand = match self.ahead(1) {
            Some(Token::Number(_) | Token::Variable(_)) => true,
            Some(Token::Word(Word::Open)) => self.is_spaced(0),
            Some(Token::Operator(Subtract)) => self.is_spaced(0) && !self.is_spaced(2),
            _ => false,
        };
        // 20% 50 is neither, and is refused.
        self.ahead(0) == Some(&Token::Word(Word::Percent)) && has_operand && self.is_spaced(0) == self.is_spaced(1)
    }

    fn signed(&mut self, after: Option<Operator>) -> Result<Expr> {
        match self.take_operator(&[Add, Subtract]) {
            Some(Subtract) => Ok(Expr::Negative(self.signed(after)?.into())),
            Some(_) => self.signed(after),
            None => self.side_by_side(after),
        }
    }

    /// Factors with no sign between them, as in 2(3 + 4), 2 pi and 15% of 80.
    fn side_by_side(&mut self, after: Option<Operator>) -> Result<Expr> {
        let mut product = self.quantity()?;
        loop {
            let is_share = |expr: &Expr| self.is_percentage(expr) || matches!(expr, Expr::Binary(Divide, ..));
            product = match self.ahead(0) {
                Some(Token::Word(Word::Of)) if is_share(&product) => {
                    self.skip(1);
                    Multiply.of(product, self.signed(None)?)
                }
                Some(Token::Word(Word::Off)) if self.is_percentage(&product) => {
                    self.skip(1);
                    Expr::Changed(Subtract, self.signed(None)?.into(), product.into())
                }
                Some(Token::Word(Word::Whose)) => {
                    self.skip(1);
                    self.owned_by(product)?
                }
                _ if !self.begins_factor() => return Ok(product),
                _ if after.is_some_and(|operator| operator != Multiply) => {
                    return Err(format!("it is unclear whether the divisor ends after {product}; add brackets"));
                }
                _ => Multiply.of(product, self.quantity()?),
            };
        }
    }

    pub fn begins_factor(&self) -> bool {
        match self.ahead(0) {
            Some(Token::Variable(_) | Token::Constant(_) | Token::Function(_) | Token::Word(Word::Open)) => true,
            Some(Token::Number(_)) => self.behind() == Some(&Token::Word(Word::Close)) && !self.is_spaced(0),
            _ => false,
        }
    }

    /// What follows 的: a power, as in 2的10次方, or a share, as in 200的15%.
    fn owned_by(&mut self, owner: Expr) -> Result<Expr> {
        let is_negative = self.take_operator(&[Subtract]).is_some();
        let owned = self.suffixed()?;
        if self.take(Word::NthPower) {
            return Ok(Power.of(owner, if is_negative { Expr::Negative(owned.into()) } else { owned }));
        }
        match owned {
            Expr::Percent(_) | Expr::Binary(Divide, ..) if !is_negative => Ok(Multiply.of(owner, owned)),
            _ => Err("的 needs a percentage, a fraction or a power after it".into()),
        }
    }
}

fn is_below_one(expr: &Expr) -> bool {
    let size = |expr: &Expr| if let Expr::Number(digits) = expr { digits.parse::<f64>().ok() } else { None };
    match expr {
        Expr::Binary(Divide, top, bottom) => size(top).zip(size(bottom)).is_some_and(|(top, bottom)| top < bottom),
        _ => size(expr).is_some_and(|size| size < 1.0),
    }
}

/// The difference of two dates is in days already.
pub fn converted(expr: Expr, target: Target) -> Expr {
    let is_in_days = matches!(&expr, Expr::Binary(Subtract, _, from) if matches!(**from, Expr::Date(_)));
    let wants_days = matches!(&target, Target::Unit(unit) if unit == "天" || unit.eq_ignore_ascii_case("days"));
    if is_in_days && wants_days { expr } else { Expr::Converted(expr.into(), target) }
}
