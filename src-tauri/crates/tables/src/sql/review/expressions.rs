//! Goes through an expression from the inside out.

use std::ops::Range;

use footnote_protocol::Result;
use syntaqlite::nodes::{
    BinaryExpr, BinaryOp, CaseExpr, CastExpr, ColumnRef, Expr, ExprList, InExpr, InExprSource, LiteralType, Select,
    UnaryOp,
};

use super::comparisons::Test;
use super::divisions::{Use, Wish};
use super::scopes::Relation;
use super::shape::{Kind, Shape};
use super::{Review, unreadable};
use crate::names::{one_line, shortened, string};
use crate::read::date;
use crate::sql::guards::{DATE, NUMBER};

/// Each level takes room on the stack. A sum of this many columns is one level for each.
const DEEPEST: usize = 400;

/// An expression that has been reviewed.
pub struct Term<'a> {
    /// The expression without any brackets around it.
    pub bare: Expr<'a>,
    pub place: Range<usize>,
    pub shape: Shape,
}

impl Term<'_> {
    pub fn is_column_of_text(&self) -> bool {
        self.shape.kind == Kind::Text && (self.shape.is_mixed || matches!(self.bare, Expr::ColumnRef(_)))
    }
}

pub fn listed(list: Option<ExprList<'_>>) -> Vec<Expr<'_>> {
    list.iter().flat_map(|list| list.iter()).collect()
}

pub fn without_brackets(mut expression: Expr<'_>) -> Expr<'_> {
    while let Expr::ParenExpr(brackets) = expression
        && let Some(inner) = brackets.expr()
    {
        expression = inner;
    }
    expression
}

impl<'a> Review<'a> {
    pub(super) fn term(&mut self, expression: Option<Expr<'a>>) -> Result<Term<'a>> {
        let expression = expression.ok_or_else(|| self.incomplete())?;
        if self.depth == DEEPEST {
            return Err(unreadable(&format!("an expression is more than {DEEPEST} levels deep"), self.tables));
        }
        let bare = without_brackets(expression);
        self.depth += 1;
        let shape = self.shape(bare)?;
        self.depth -= 1;
        Ok(Term { bare, place: self.place(expression.node_id())?, shape })
    }

    pub(super) fn terms(&mut self, list: Option<ExprList<'a>>) -> Result<Vec<Term<'a>>> {
        listed(list).into_iter().map(|item| self.term(Some(item))).collect()
    }

    fn shape(&mut self, expression: Expr<'a>) -> Result<Shape> {
        match expression {
            Expr::Literal(literal) => Ok(self.literal(expression, literal.literal_type())),
            Expr::ColumnRef(column) => Ok(self.column(column)),
            Expr::BinaryExpr(binary) => self.binary(binary),
            Expr::UnaryExpr(unary) => self.unary(unary.op(), unary.operand()),
            Expr::FunctionCall(_) | Expr::AggregateFunctionCall(_) => self.call(expression),
            Expr::CastExpr(cast) => self.cast(cast),
            Expr::CaseExpr(case) => self.case(case),
            Expr::CollateExpr(collated) => Ok(self.term(collated.expr())?.shape),
            Expr::SubqueryExpr(query) => self.select(query.select()).map(first_column),
            Expr::RowValue(row) => self.terms(row.items()).map(|_| Shape::default()),
            Expr::ExistsExpr(query) => self.select(query.select()).map(truth),
            Expr::IsExpr(is) => self.is(is).map(truth),
            Expr::BetweenExpr(between) => self.between(between).map(truth),
            Expr::LikeExpr(like) => self.like(like).map(truth),
            Expr::InExpr(within) => self.within(within).map(truth),
            _ => Ok(Shape::default()),
        }
    }

    fn literal(&self, literal: Expr<'a>, kind: LiteralType) -> Shape {
        let written = self.written(literal);
        Shape::constant(match kind {
            LiteralType::Integer => Kind::Whole,
            LiteralType::Float => Kind::Real,
            LiteralType::Qnumber => Kind::Number,
            LiteralType::Null => Kind::Null,
            LiteralType::Current if written.eq_ignore_ascii_case("current_date") => Kind::Date,
            LiteralType::Current if written.eq_ignore_ascii_case("current_timestamp") => Kind::DateTime,
            _ => match date::parse_iso(written.trim_matches('\'')) {
                Some(moment) if moment.time.is_some() => Kind::DateTime,
                Some(_) => Kind::Date,
                None => Kind::Text,
            },
        })
    }

    fn column(&self, column: ColumnRef<'a>) -> Shape {
        let unlisted = || match &*column.column().to_ascii_lowercase() {
            "true" | "false" => Shape::constant(Kind::Whole),
            "rowid" | "_rowid_" | "oid" => Shape::of(Kind::Whole),
            _ => Shape::default(),
        };
        self.scopes.column(column.table(), column.column()).map_or_else(unlisted, |field| field.shape.clone())
    }

    fn unary(&mut self, operator: UnaryOp, operand: Option<Expr<'a>>) -> Result<Shape> {
        let mut operand = self.term(operand)?;
        match operator {
            UnaryOp::Not => return Ok(Shape::of(Kind::Whole)),
            UnaryOp::Plus => {}
            UnaryOp::Minus | UnaryOp::BitNot => self.need_number(&mut operand),
        }
        Ok(operand.shape)
    }

    fn binary(&mut self, binary: BinaryExpr<'a>) -> Result<Shape> {
        if let Some(test) = Test::of(binary.op()) {
            return self.comparison(test, binary.left(), binary.right()).map(truth);
        }
        let (left, right) = (self.term(binary.left())?, self.term(binary.right())?);
        Ok(match binary.op() {
            BinaryOp::And | BinaryOp::Or => Shape::of(Kind::Whole),
            BinaryOp::Ptr | BinaryOp::Ptr2 => Shape::default(),
            BinaryOp::Concat => Shape { kind: Kind::Text, unit: None, ..left.shape.with(right.shape) },
            operator => self.arithmetic(operator, left, right),
        })
    }

    fn within(&mut self, within: InExpr<'a>) -> Result<()> {
        let operand = self.term(within.operand())?;
        let test = if within.negated() { Test::Unequal } else { Test::Equal };
        let select = match within.source() {
            Some(InExprSource::ExprList(list)) => {
                return self.terms(Some(list))?.iter().try_for_each(|item| self.compare(test, &operand, item));
            }
            Some(InExprSource::SubqueryExpr(query)) => query.select(),
            Some(InExprSource::SelectStmt(select)) => Some(Select::SelectStmt(select)),
            Some(InExprSource::CompoundSelect(select)) => Some(Select::CompoundSelect(select)),
            Some(InExprSource::WithClause(select)) => Some(Select::WithClause(select)),
            Some(InExprSource::ValuesClause(select)) => Some(Select::ValuesClause(select)),
            Some(InExprSource::TableRef(_)) | None => return Ok(()),
        };
        let column = first_column(self.select(select)?);
        self.compare_with_column(&operand, &column);
        Ok(())
    }

    fn case(&mut self, case: CaseExpr<'a>) -> Result<Shape> {
        let operand = case.operand().map(|operand| self.term(Some(operand))).transpose()?;
        let mut shape = Shape::constant(Kind::Null);
        for arm in case.whens().iter().flat_map(|list| list.iter()) {
            let condition = self.term(arm.when_expr())?;
            if let Some(operand) = &operand {
                self.compare(Test::Equal, operand, &condition)?;
            }
            shape = shape.or(self.term(arm.then_expr())?.shape);
        }
        if let Some(otherwise) = case.else_expr() {
            shape = shape.or(self.term(Some(otherwise))?.shape);
        }
        Ok(Shape { is_constant: false, ..shape })
    }

    /// The type is found from parts of its name, as SQLite does. It would cast a date to its year.
    fn cast(&mut self, cast: CastExpr<'a>) -> Result<Shape> {
        let (mut inner, name) = (self.term(cast.expr())?, cast.type_name().to_ascii_uppercase());
        let has = |parts: &[&str]| parts.iter().any(|part| name.contains(part));
        if !has(&["INT"]) && has(&["CHAR", "CLOB", "TEXT", "BLOB"]) {
            return Ok(self.as_text(inner));
        }
        if has(&["DATE", "TIMESTAMP"]) {
            let (place, is_day) = (self.place(cast.node_id())?, name == "DATE");
            self.guard(&inner, DATE);
            self.edits.replace(place.start..inner.place.start, if is_day { "substr(" } else { "(" });
            self.edits.replace(inner.place.end..place.end, if is_day { ", 1, 10)" } else { ")" });
            return Ok(Shape::of(if is_day { Kind::Date } else { Kind::DateTime }));
        }
        self.need_number(&mut inner);
        let divisions = std::mem::take(&mut inner.shape.divisions);
        if has(&["INT"]) {
            self.divisions.note(&self.division_of(&inner), Use::Says(Wish::Whole));
            return Ok(Shape { kind: Kind::Whole, ..inner.shape });
        }
        self.divisions.note(&divisions, Use::Says(Wish::Fraction));
        if !has(&["REAL", "FLOA", "DOUB"]) && has(&["DEC", "NUM"]) {
            // Whoever casts to DECIMAL wants fractions, and SQLite would keep a whole number whole.
            let place = self.place(cast.node_id())?;
            self.edits.wrap(&place, "(", " * 1.0)");
        }
        let kind = if has(&["REAL", "FLOA", "DOUB", "DEC", "NUM"]) { Kind::Real } else { Kind::Number };
        Ok(Shape { kind, ..inner.shape })
    }

    /// For a function that leaves a number or a date much as it is, such as `lower`.
    pub(super) fn as_text(&mut self, term: Term<'a>) -> Shape {
        let has_words = self.with_odd_cells(&term);
        let kind = if term.shape.kind.is_moment() && !has_words { term.shape.kind } else { Kind::Text };
        let is_digits = (term.shape.kind.is_number() || term.shape.is_digits) && !has_words;
        Shape { kind, unit: None, is_digits, ..term.shape }
    }

    /// If the term is a stored column with odd cells, they now have their text in place of a gap.
    pub(super) fn with_odd_cells(&mut self, term: &Term<'a>) -> bool {
        let Expr::ColumnRef(column) = term.bare else { return false };
        let Some(text) = self.scopes.column(column.table(), column.column()).and_then(|field| field.odd_text.as_ref())
        else {
            return false;
        };
        self.edits.wrap(&term.place, "coalesce(", &format!(", {text})"));
        true
    }

    /// From here on the term is a number or a gap, or the query is refused.
    pub(super) fn need_number(&mut self, term: &mut Term<'a>) {
        if !term.shape.kind.is_number() && term.shape.kind != Kind::Null {
            self.guard(term, NUMBER);
            (term.shape.kind, term.shape.is_mixed) = (Kind::Number, false);
        }
    }

    pub(super) fn guard(&mut self, term: &Term<'a>, guard: &str) {
        self.edits.wrap(&term.place, &format!("{guard}("), &format!(", {})", string(&self.label(term))));
    }

    pub(super) fn collate(&mut self, term: &Term<'a>, collation: &str) {
        self.edits.wrap(&term.place, "(", &format!(") COLLATE {collation}"));
    }

    /// What an error calls the term.
    pub(super) fn label(&self, term: &Term<'a>) -> String {
        let text = if let Expr::ColumnRef(column) = term.bare { column.column() } else { self.written(term.bare) };
        one_line(&shortened(text, 100))
    }

    pub(super) fn written(&self, expression: Expr<'a>) -> &'a str {
        self.place(expression.node_id()).map_or("", |place| &self.text[place])
    }

    /// The text within the quotation marks, if the term is a string.
    pub(super) fn string_in(&self, term: &Term<'a>) -> Option<&'a str> {
        let is_string = matches!(term.bare, Expr::Literal(literal) if literal.literal_type() == LiteralType::String);
        self.written(term.bare).strip_prefix('\'')?.strip_suffix('\'').filter(|_| is_string)
    }
}

fn first_column(result: Relation) -> Shape {
    let first = result.fields.into_iter().next().filter(|_| result.is_known);
    first.map(|field| field.shape).unwrap_or_default()
}

fn truth<T>(_: T) -> Shape {
    Shape::of(Kind::Whole)
}
