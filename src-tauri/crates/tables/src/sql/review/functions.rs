//! What each function needs of its arguments, and what it gives.

use footnote_protocol::Result;
use syntaqlite::nodes::Expr;

use super::divisions::{Use, Wish};
use super::expressions::Term;
use super::scopes::Relation;
use super::shape::{Kind, Shape};
use super::{Review, calendar};
use crate::sql::guards::{BY_TIME, BY_VALUE, ROUND};
use crate::sql::{maths, statistics};

impl<'a> Review<'a> {
    pub(super) fn call(&mut self, call: Expr<'a>) -> Result<Shape> {
        let (name, arguments, filter, window) = match call {
            Expr::FunctionCall(call) => (call.func_name(), call.args(), call.filter_clause(), call.over_clause()),
            Expr::AggregateFunctionCall(call) => {
                self.order(call.orderby(), &Relation::default())?;
                (call.func_name(), call.args(), call.filter_clause(), call.over_clause())
            }
            _ => return Err(self.incomplete()),
        };
        let arguments = self.terms(arguments)?;
        filter.map(|filter| self.term(Some(filter))).transpose()?;
        self.window(window)?;
        let shape = self.function(call, &name.to_ascii_lowercase(), arguments)?;
        Ok(Shape { is_constant: false, ..shape })
    }

    #[inline(never)]
    fn function(&mut self, call: Expr<'a>, name: &str, mut arguments: Vec<Term<'a>>) -> Result<Shape> {
        Ok(match name {
            "count" => Shape { is_total: true, ..Shape::of(Kind::Whole) },
            "sum" => Shape { is_total: true, ..self.numbers(&mut arguments) },
            "total" => Shape { kind: Kind::Real, ..self.fractions(&mut arguments) },
            "abs" => self.numbers(&mut arguments),
            "sign" => Shape::of(self.fractions(&mut arguments).kind),
            "avg" => Shape { kind: Kind::Real, ..self.fractions(&mut arguments) },
            "round" => self.round(call, arguments)?,
            "min" | "max" => self.extreme(arguments),
            "coalesce" | "ifnull" => any_of(arguments.into_iter()),
            "iif" | "if" => {
                let last = arguments.len().saturating_sub(1);
                let results = arguments.into_iter().enumerate().filter(|(index, _)| index % 2 == 1 || *index == last);
                any_of(results.map(|(_, result)| result))
            }
            "nullif" | "first_value" | "last_value" | "nth_value" => any_of(arguments.into_iter().take(1)),
            "lag" | "lead" => any_of(arguments.into_iter().step_by(2)),
            "substr" | "substring" | "ntile" => {
                // These take positions or counts.
                for argument in &arguments {
                    self.divisions.note(&self.division_of(argument), Use::Says(Wish::Whole));
                }
                Shape::of(if name == "ntile" { Kind::Whole } else { Kind::Text })
            }
            "percent_rank" | "cume_dist" => Shape::of(Kind::Real),
            "row_number" | "rank" | "dense_rank" | "length" | "instr" | "unicode" | "random" => Shape::of(Kind::Whole),
            "trim" | "ltrim" | "rtrim" | "lower" | "upper" if !arguments.is_empty() => {
                self.as_text(arguments.remove(0))
            }
            "printf" | "format"
                if let [format, number] = arguments.as_mut_slice()
                    && self.shows_decimals(format) =>
            {
                self.fractions(std::slice::from_mut(number));
                Shape::of(Kind::Text)
            }
            "printf" | "format" | "replace" | "concat" | "concat_ws" | "group_concat" | "string_agg" | "typeof" => {
                Shape { kind: Kind::Text, unit: None, is_mixed: false, ..any_of(arguments.into_iter()) }
            }
            _ if calendar::FUNCTIONS.contains(&name) => self.date_function(call, name, &arguments)?,
            _ if maths::is_rounding(name) => self.whole_part(call, arguments)?,
            _ if statistics::keeps_unit(name) => Shape { kind: Kind::Real, ..self.fractions(&mut arguments) },
            _ if statistics::has(name) || maths::has(name) => {
                self.fractions(&mut arguments);
                Shape::of(Kind::Real)
            }
            _ => Shape::default(),
        })
    }

    /// Every argument must be a number. Gives the shape of the first.
    fn numbers(&mut self, arguments: &mut [Term<'a>]) -> Shape {
        arguments.iter_mut().for_each(|argument| self.need_number(argument));
        arguments.first().map(|first| first.shape.clone()).unwrap_or_default()
    }

    /// The same, for a function that would be pointless if the fractions were already gone.
    fn fractions(&mut self, arguments: &mut [Term<'a>]) -> Shape {
        for argument in arguments.iter_mut() {
            self.divisions.note(&std::mem::take(&mut argument.shape.divisions), Use::Says(Wish::Fraction));
        }
        self.numbers(arguments)
    }

    fn round(&mut self, call: Expr<'a>, mut arguments: Vec<Term<'a>>) -> Result<Shape> {
        if let [first, places] = arguments.as_slice()
            && self.written(places.bare).starts_with('-')
        {
            self.rename(call, first, ROUND)?;
        }
        Ok(Shape { kind: Kind::Real, ..self.fractions(&mut arguments) })
    }

    fn whole_part(&mut self, call: Expr<'a>, mut arguments: Vec<Term<'a>>) -> Result<Shape> {
        let has_division = arguments.iter().any(|argument| !self.division_of(argument).is_empty());
        let shape = self.fractions(&mut arguments);
        if !has_division {
            return Ok(shape);
        }
        // The label of a bucket reads 20, and not 20.0.
        let place = self.place(call.node_id())?;
        self.edits.wrap(&place, "CAST(", " AS INTEGER)");
        Ok(Shape { kind: Kind::Whole, ..shape })
    }

    fn extreme(&mut self, mut arguments: Vec<Term<'a>>) -> Shape {
        if arguments.iter().any(|argument| argument.shape.kind.is_number() || argument.shape.is_mixed) {
            self.numbers(&mut arguments);
        } else if arguments.iter().any(|argument| argument.shape.kind == Kind::DateTime) {
            self.collate(&arguments[0], BY_TIME);
        } else if let Some(first) =
            arguments.first().filter(|first| matches!(first.shape.kind, Kind::Text | Kind::Unknown))
        {
            if first.shape.kind == Kind::Unknown {
                // In `max(CASE … ELSE '' END)`, the empty text would be greater than every number.
                self.edits.wrap(&first.place, "nullif(", ", '')");
            }
            self.collate(first, BY_VALUE);
        }
        any_of(arguments.into_iter())
    }

    /// As `'%.2f'` does.
    fn shows_decimals(&self, format: &Term<'a>) -> bool {
        let after_sign = self.string_in(format).and_then(|format| format.split_once('%')).map(|(_, rest)| rest);
        after_sign.is_some_and(|rest| rest.trim_start_matches(|c: char| !c.is_alphabetic()).starts_with('f'))
    }

    /// Calls another function with the same arguments, of which `first` is the first.
    pub(super) fn rename(&mut self, call: Expr<'a>, first: &Term<'a>, function: &str) -> Result<()> {
        let start = self.place(call.node_id())?.start;
        self.edits.replace(start..first.place.start, &format!("{function}("));
        Ok(())
    }
}

fn any_of<'a>(terms: impl Iterator<Item = Term<'a>>) -> Shape {
    terms.map(|term| term.shape).reduce(Shape::or).unwrap_or_default()
}
