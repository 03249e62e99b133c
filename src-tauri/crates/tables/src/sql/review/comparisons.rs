//! Makes numbers compare as numbers and times as times. To SQLite, any text is greater than any number.

use footnote_protocol::{Result, TableProblem};
use syntaqlite::nodes::{BetweenExpr, BinaryOp, Expr, IsExpr, IsOp, LikeExpr, LikeKeyword};

use super::Review;
use super::divisions::{Use, Wish};
use super::expressions::{Term, listed};
use super::shape::{Kind, Shape};
use crate::names::{shortened, string};
use crate::read::conversion::Measure;
use crate::read::fit::only_reading;
use crate::read::number::{self, Parsed};
use crate::read::{date, gaps, units};
use crate::sql::guards::{BY_TIME, BY_VALUE, DATE, NUMBER};
use crate::values::plain_number;

/// A real holds this many digits, so a longer number in a query is a code.
const EXACT_DIGITS: usize = 15;

#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Equal,
    Unequal,
    /// `<` and `>=`, which part the values just below the right side.
    SplitsBelow,
    /// `<=` and `>`, which part them just above it.
    SplitsAbove,
}

impl Test {
    pub fn of(operator: BinaryOp) -> Option<Self> {
        match operator {
            BinaryOp::Eq | BinaryOp::EqDouble => Some(Self::Equal),
            BinaryOp::Ne | BinaryOp::NeAngle => Some(Self::Unequal),
            BinaryOp::Lt | BinaryOp::Ge => Some(Self::SplitsBelow),
            BinaryOp::Le | BinaryOp::Gt => Some(Self::SplitsAbove),
            _ => None,
        }
    }

    fn is_of_order(self) -> bool {
        matches!(self, Self::SplitsBelow | Self::SplitsAbove)
    }

    fn mirrored(self) -> Self {
        match self {
            Self::SplitsBelow => Self::SplitsAbove,
            Self::SplitsAbove => Self::SplitsBelow,
            same => same,
        }
    }
}

impl<'a> Review<'a> {
    /// Rows such as `(at, id)` are compared place by place.
    pub(super) fn comparison(&mut self, test: Test, left: Option<Expr<'a>>, right: Option<Expr<'a>>) -> Result<()> {
        if let (Some(Expr::RowValue(left)), Some(Expr::RowValue(right))) = (left, right) {
            let mut pairs = listed(left.items()).into_iter().zip(listed(right.items()));
            return pairs.try_for_each(|(left, right)| self.comparison(test, Some(left), Some(right)));
        }
        let (left, right) = (self.term(left)?, self.term(right)?);
        self.compare(test, &left, &right)
    }

    pub(super) fn is(&mut self, is: IsExpr<'a>) -> Result<()> {
        let left = self.term(is.left())?;
        let Some(right) = is.right() else { return Ok(()) };
        let test = if matches!(is.op(), IsOp::Is | IsOp::IsNotDistinct) { Test::Equal } else { Test::Unequal };
        let right = self.term(Some(right))?;
        self.compare(test, &left, &right)
    }

    pub(super) fn between(&mut self, between: BetweenExpr<'a>) -> Result<()> {
        let (operand, low, high) =
            (self.term(between.operand())?, self.term(between.low())?, self.term(between.high())?);
        self.compare(Test::SplitsBelow, &operand, &low)?;
        self.compare(Test::SplitsAbove, &operand, &high)
    }

    /// A pattern such as `'2024-03-05 12%'` matches a time with a T too.
    pub(super) fn like(&mut self, like: LikeExpr<'a>) -> Result<()> {
        let (operand, pattern) = (self.term(like.operand())?, self.term(like.pattern())?);
        let has_words = self.with_odd_cells(&operand);
        if let Some(text) = self.string_in(&pattern).filter(|_| !has_words && !like.negated()) {
            self.refuse_letters(&operand, text)?;
        }
        if let Some(text) =
            self.string_in(&pattern).filter(|text| operand.shape.kind.is_moment() && text.contains(['/', '年', '月']))
        {
            return Err(
                TableProblem::SqlDateWithText { column: self.label(&operand), text: shortened(text, 60) }.into()
            );
        }
        if let Some(text) = self.string_in(&pattern).filter(|_| operand.shape.kind == Kind::DateTime) {
            let either = if like.keyword() == LikeKeyword::Glob { "?" } else { "_" };
            let changed = text.replacen([' ', 'T'], either, usize::from(!text.contains('[')));
            self.edits.replace(pattern.place, &format!("'{changed}'"));
        }
        Ok(())
    }

    /// A cell such as 12 kg is stored as 12, so `LIKE '%kg'` would match nothing.
    fn refuse_letters(&self, term: &Term<'a>, text: &str) -> Result<()> {
        match (term.shape.kind.is_number() || term.shape.is_digits) && text.contains(char::is_alphabetic) {
            true => Err(TableProblem::SqlNumberWithText { column: self.label(term), text: shortened(text, 60) }.into()),
            false => Ok(()),
        }
    }

    pub(super) fn compare(&mut self, test: Test, left: &Term<'a>, right: &Term<'a>) -> Result<()> {
        self.compare_one_way(test, left, right)?;
        self.compare_one_way(test.mirrored(), right, left)
    }

    /// Does what the kind of `term` asks of `other`.
    fn compare_one_way(&mut self, test: Test, term: &Term<'a>, other: &Term<'a>) -> Result<()> {
        let kind = term.shape.kind;
        match kind {
            Kind::Real => self.divisions.note(&other.shape.divisions, Use::Suggests(Wish::Fraction)),
            Kind::Whole if !test.is_of_order() => self
                .divisions
                .note(&other.shape.divisions, if term.shape.is_constant { Use::Picked } else { Use::Matched }),
            _ => {}
        }
        let text = self.string_in(other);
        // Queries test for the marks of gaps, such as '' and 'N/A', just in case. A gap passes neither test.
        let is_harmless = |text: &str| match test {
            Test::Unequal => !text.contains(|c: char| c.is_ascii_digit()),
            _ => text.is_empty(),
        };
        match text {
            Some(text) if is_harmless(text) => {}
            Some(text) if !test.is_of_order() && may_be_odd_cell(text) && self.with_odd_cells(term) => {}
            Some(text) if term.shape.is_digits && test == Test::Equal => self.refuse_letters(term, text)?,
            Some(text) if kind.is_number() && plain_number(text).is_none() => self.as_amount(term, other, text)?,
            Some(text) if kind.is_moment() && other.shape.kind == Kind::Text => {
                self.as_date(test, term, other, text)?
            }
            _ if kind.is_number() => self.as_number(test, term, other),
            _ if kind.is_moment() && other.is_column_of_text() && (test.is_of_order() || other.shape.is_mixed) => {
                self.guard(other, DATE);
                self.by_time(term, other);
            }
            _ if kind == Kind::DateTime && !other.is_column_of_text() && !other.shape.kind.is_number() => {
                self.by_time(term, other)
            }
            _ if term.shape.is_mixed && test.is_of_order() && other.shape.kind == Kind::Text => {
                self.guard(term, NUMBER);
                self.guard(other, NUMBER);
            }
            // As text, 9:30 is after 14:00.
            Some(text) if kind == Kind::Text && test.is_of_order() && spells_a_value(text) => {
                self.collate(term, BY_VALUE)
            }
            _ => {}
        }
        Ok(())
    }

    fn as_number(&mut self, test: Test, number: &Term<'a>, other: &Term<'a>) {
        let is_column = |term: &Term| matches!(term.bare, Expr::ColumnRef(_));
        let written = self.written(number.bare);
        let may_be_code = matches!(number.bare, Expr::Literal(_))
            && (number.shape.kind == Kind::Real || written.len() > EXACT_DIGITS);
        match other.shape.kind {
            Kind::Date | Kind::DateTime if let Some(day) = written.parse().ok().and_then(date::from_digits) => {
                self.edits.replace(number.place.clone(), &string(&day.to_iso()));
                self.collate(other, BY_TIME);
            }
            Kind::Null | Kind::Whole | Kind::Real | Kind::Number => {}
            Kind::Unknown if !test.is_of_order() => {}
            // A join of ids may meet codes that match nothing.
            Kind::Text if !test.is_of_order() && is_column(number) && is_column(other) && !number.shape.is_constant => {
                self.edits.wrap(&number.place, "CAST(", " AS NUMERIC)");
            }
            // As a number, version 1.10 would match 1.1.
            Kind::Text if !test.is_of_order() && may_be_code && is_column(other) && !other.shape.is_mixed => {
                self.edits.replace(number.place.clone(), &string(written));
            }
            _ => self.guard(other, NUMBER),
        }
    }

    /// `text` is compared with numbers. It may be written as their cells were, such as `'12 kg'`.
    fn as_amount(&mut self, numbers: &Term<'a>, literal: &Term<'a>, text: &str) -> Result<()> {
        let unit = numbers.shape.unit.clone();
        let measure = Measure {
            takes_bare: !unit.as_deref().is_some_and(units::is_scale),
            unit: unit.map(Into::into),
            reads_letters: false,
        };
        let Some(number) = only_reading(measure.read(text, false)) else {
            return Err(
                TableProblem::SqlNumberWithText { column: self.label(numbers), text: shortened(text, 60) }.into()
            );
        };
        self.edits.replace(literal.place.clone(), &format!("({})", number.as_real()));
        Ok(())
    }

    /// `text` is compared with dates, and is not written as they are stored.
    fn as_date(&mut self, test: Test, dates: &Term<'a>, literal: &Term<'a>, text: &str) -> Result<()> {
        let compares_as_text = match &*date::pattern(text) {
            "9999" | "9999-99" => test == Test::SplitsBelow,
            // A range often ends on the 31st of any month.
            "9999-99-99" => test.is_of_order(),
            _ => false,
        };
        if compares_as_text {
            return Ok(());
        }
        let Some(moment) = only_reading(date::parse(text)).or_else(|| date::from_digits(text.parse().ok()?)) else {
            return Err(TableProblem::SqlDateWithText { column: self.label(dates), text: shortened(text, 60) }.into());
        };
        self.edits.replace(literal.place.clone(), &string(&moment.to_iso()));
        self.collate(dates, BY_TIME);
        Ok(())
    }

    /// IN takes the collation of its left side only, so both sides get it.
    fn by_time(&mut self, term: &Term<'a>, other: &Term<'a>) {
        self.collate(term, BY_TIME);
        self.collate(other, BY_TIME);
    }

    /// For `term IN (SELECT column …)`.
    pub(super) fn compare_with_column(&mut self, term: &Term<'a>, column: &Shape) {
        let kind = term.shape.kind;
        if kind == Kind::Whole {
            self.divisions.note(&column.divisions, Use::Matched);
        }
        if kind == Kind::DateTime || column.kind == Kind::DateTime {
            self.collate(term, BY_TIME);
        } else if kind.is_number() && column.kind == Kind::Text {
            self.edits.wrap(&term.place, "CAST(", " AS NUMERIC)");
        } else if kind == Kind::Text && column.kind.is_number() && !matches!(term.bare, Expr::ColumnRef(_)) {
            self.guard(term, NUMBER);
        }
    }
}

fn spells_a_value(text: &str) -> bool {
    // Four digits may be the start of a date.
    (plain_number(text).is_some() && date::pattern(text) != "9999")
        || date::parse_time(text).is_some()
        || date::parse_month(text).is_some()
}

fn may_be_odd_cell(text: &str) -> bool {
    let is_value = matches!(number::parse(text, false), Parsed::Number { .. }) || date::parse(text) != [None; 2];
    !is_value && date::parse_month(text).is_none() && !gaps::is_gap_among_values(text)
}
