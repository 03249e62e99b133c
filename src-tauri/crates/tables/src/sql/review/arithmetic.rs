//! What the operators of arithmetic do to kinds and units, and what they show of a division's use.

use syntaqlite::nodes::{BinaryOp, Expr};

use super::Review;
use super::divisions::{Division, DivisionId, Form, Use, Wish, spelling};
use super::expressions::{Term, without_brackets};
use super::shape::{Kind, Shape};
use crate::read::units;
use crate::sql::guards::{DAYS_BETWEEN, REMAINDER};

pub const DAYS: &str = "days";

impl<'a> Review<'a> {
    pub(super) fn arithmetic(&mut self, operator: BinaryOp, mut left: Term<'a>, mut right: Term<'a>) -> Shape {
        if operator == BinaryOp::Minus && left.shape.kind.is_moment() && right.shape.kind.is_moment() {
            return self.days_between(&left, &right);
        }
        self.need_number(&mut left);
        self.need_number(&mut right);
        let kind = match (left.shape.kind, right.shape.kind) {
            (Kind::Real, _) | (_, Kind::Real) => Kind::Real,
            (Kind::Whole, Kind::Whole) => Kind::Whole,
            _ => Kind::Number,
        };
        let shape = match operator {
            BinaryOp::Plus | BinaryOp::Minus => self.add(left, right),
            BinaryOp::Star => self.multiply(left, right),
            BinaryOp::Slash => return self.divide(left, right),
            BinaryOp::Rem => self.remainder(left, right, kind),
            _ => return Shape::of(Kind::Whole),
        };
        Shape { kind, ..shape }
    }

    fn days_between(&mut self, later: &Term<'a>, earlier: &Term<'a>) -> Shape {
        let is_whole = later.shape.kind == Kind::Date && earlier.shape.kind == Kind::Date;
        self.edits.call(DAYS_BETWEEN, &later.place, &earlier.place, &format!(", {}", u8::from(is_whole)));
        Shape { unit: Some(DAYS.into()), ..Shape::of(if is_whole { Kind::Whole } else { Kind::Real }) }
    }

    fn add(&mut self, left: Term<'a>, right: Term<'a>) -> Shape {
        for (term, other) in [(&left, &right), (&right, &left)] {
            if other.shape.kind == Kind::Real {
                self.divisions.note(&term.shape.divisions, Use::Suggests(Wish::Fraction));
            } else if self.written(other.bare) == "1" {
                self.divisions.note(&self.division_of(term), Use::CountedFromOne);
            }
        }
        left.shape.with(right.shape)
    }

    fn multiply(&mut self, mut left: Term<'a>, mut right: Term<'a>) -> Shape {
        let unit = self.unit_kept(&left, &right).or_else(|| self.unit_kept(&right, &left));
        let (left_text, right_text) = (self.written(left.bare), self.written(right.bare));
        for (term, factor) in [(&mut left, right_text), (&mut right, left_text)] {
            term.shape.divisions.retain(|&id| self.divisions.note_factor(id, factor));
        }
        Shape { unit, ..left.shape.with(right.shape) }
    }

    fn divide(&mut self, left: Term<'a>, right: Term<'a>) -> Shape {
        let unit = self.unit_kept(&left, &right);
        let is_real = left.shape.kind == Kind::Real || right.shape.kind == Kind::Real;
        let division = (!is_real).then(|| Division {
            form: self.form(&left, &right),
            has_constant_divisor: right.shape.is_constant,
            is_of_total: left.shape.is_total,
            spellings: [self.written(left.bare), self.written(right.bare)].map(spelling),
            places: [left.place.clone(), right.place.clone()],
        });
        let mut shape = left.shape.with(right.shape);
        if is_real {
            self.divisions.note(&shape.divisions, Use::Suggests(Wish::Fraction));
        }
        shape.divisions.extend(division.map(|division| self.divisions.add(division)));
        Shape { kind: if is_real { Kind::Real } else { Kind::Number }, unit, ..shape }
    }

    fn remainder(&mut self, left: Term<'a>, right: Term<'a>, kind: Kind) -> Shape {
        self.divisions.note(&self.division_of(&left), Use::Says(Wish::Whole));
        self.divisions.note(&left.shape.divisions, Use::Suggests(Wish::Whole));
        self.divisions.note_remainder(
            self.division_of(&left).pop(),
            [self.written(left.bare), self.written(right.bare)].map(spelling),
        );
        if kind != Kind::Whole {
            // SQLite's own operator cuts the fractions off both sides first.
            self.edits.call(REMAINDER, &left.place, &right.place, "");
        }
        Shape::default()
    }

    /// Money times or by a count is still money. Any other factor may be a conversion, so the unit is no longer known.
    fn unit_kept(&self, term: &Term<'a>, factor: &Term<'a>) -> Option<String> {
        let unit = term.shape.unit.as_deref()?;
        let is_one = self.written(factor.bare).parse() == Ok(1.0);
        let is_count =
            factor.shape.kind.is_number() && factor.shape.unit.is_none() && names_a_count(self.written(factor.bare));
        (is_one || (is_count && (factor.shape.is_total || units::is_money(unit)))).then(|| unit.into())
    }

    /// The division that the term itself is, if it is one.
    pub(super) fn division_of(&self, term: &Term<'a>) -> Vec<DivisionId> {
        let place = self.place(term.bare.node_id()).ok();
        Vec::from_iter(place.and_then(|place| self.divisions.at(&place)))
    }

    fn form(&self, dividend: &Term<'a>, divisor: &Term<'a>) -> Form {
        let [top, bottom] = [dividend, divisor].map(|term| spelling(self.written(term.bare)));
        let count: Option<usize> = bottom.parse().ok();
        let adds = |number: usize| top.ends_with(&format!("+{number}")) || top.starts_with(&format!("{number}+"));
        // (n + 1) / 2 is the middle position only if n is a count.
        let rounds_up = count.is_some_and(|count| (count > 2 || dividend.shape.is_total) && adds(count.max(1) - 1));
        match dividend.bare {
            _ if rounds_up || top.ends_with(&format!("+{bottom}-1")) => Form::RoundsUp,
            _ if top.contains("-1)*") || (top.ends_with("-1") && !divisor.shape.is_constant) => Form::ShareFromZero,
            _ if !divisor.shape.is_constant || dividend.shape.is_constant => Form::Ratio,
            _ if top.ends_with("-1") => Form::CountsFromZero,
            _ if top.rsplit_once('%').is_some_and(|(_, modulus)| count.is_some() && modulus.parse().ok() > count) => {
                Form::Digits
            }
            Expr::BinaryExpr(product) if product.op() == BinaryOp::Star => Form::Ratio,
            sum if count.is_some_and(|count| count > 1 && count == varying_addends(sum)) => Form::Ratio,
            _ if dividend.shape.is_total => Form::PartOfTotal,
            _ => Form::Plain,
        }
    }
}

/// 2 for `a + b`, and 1 for `a + 5`.
fn varying_addends(sum: Expr<'_>) -> usize {
    match without_brackets(sum) {
        Expr::BinaryExpr(sum) if sum.op() == BinaryOp::Plus => {
            [sum.left(), sum.right()].into_iter().flatten().map(varying_addends).sum()
        }
        Expr::Literal(_) => 0,
        _ => 1,
    }
}

fn names_a_count(factor: &str) -> bool {
    const WORDS: [&str; 8] = ["count", "n", "qty", "quantity", "units", "sold", "items", "orders"];
    let factor = factor.to_lowercase();
    factor.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.contains(&word) || word.ends_with(['数', '量']))
}
