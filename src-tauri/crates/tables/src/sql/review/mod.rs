//! Reads a query before it runs, and changes the places where SQLite would give a wrong number in silence.
//!
//! SQLite takes text for 0, drops the remainder of whole numbers, and compares dates as text. The review finds what
//! each expression holds, and puts a guard or another spelling around it. The rest of the text stays as it was written.
//! It has no part in keeping a query read-only, which is the authorizer's job.

mod arithmetic;
mod calendar;
mod comparisons;
mod divisions;
mod edits;
mod expressions;
mod functions;
mod scopes;
mod selects;
mod shape;

use std::ops::Range;

use footnote_protocol::table::Table;
use footnote_protocol::{Problem, Result, TableProblem};
use rusqlite::Connection;
use syntaqlite::any::AnyNodeId;
use syntaqlite::nodes::{Select, Stmt};
use syntaqlite::parse::{ParsedStatement, ParserConfig};
use syntaqlite::{ParseOutcome, Parser};

use crate::describe;
use divisions::Divisions;
use edits::Edits;
use scopes::Scopes;

pub struct Reviewed {
    pub sql: String,
    /// The unit of each column of the result. None if the review could not tell which columns it has.
    pub units: Option<Vec<Option<String>>>,
}

/// `sql` is one statement, which SQLite has already accepted.
pub fn review(db: &Connection, sql: &str, tables: &[Table]) -> Result<Reviewed> {
    let mut session = Parser::with_config(&ParserConfig::default().with_collect_node_extents(true)).parse(sql);
    loop {
        match session.next() {
            // A semicolon may stand before the query.
            ParseOutcome::Ok(statement) if statement.root().is_none() => {}
            ParseOutcome::Ok(statement) => return review_statement(db, &statement, tables),
            ParseOutcome::Err(error) => return Err(unreadable(error.message(), tables)),
            ParseOutcome::Done => return Err(unreadable("it holds no statement", tables)),
        }
    }
}

fn review_statement<'a>(
    db: &'a Connection,
    statement: &'a ParsedStatement<'a>,
    tables: &'a [Table],
) -> Result<Reviewed> {
    let text = statement.text().as_str();
    let select = match statement.root() {
        Some(Stmt::SelectStmt(select)) => Select::SelectStmt(select),
        Some(Stmt::CompoundSelect(select)) => Select::CompoundSelect(select),
        Some(Stmt::WithClause(select)) => Select::WithClause(select),
        Some(Stmt::ValuesClause(select)) => Select::ValuesClause(select),
        // A PRAGMA computes nothing.
        _ => return Ok(Reviewed { sql: text.into(), units: None }),
    };
    let mut review = Review {
        db,
        statement,
        text,
        tables,
        scopes: Scopes::default(),
        edits: Edits::default(),
        divisions: Divisions::default(),
        depth: 0,
    };
    let result = review.select(Some(select))?;
    review.divisions.spell_out(review.text, &mut review.edits);
    let units = result.is_known.then(|| result.fields.into_iter().map(|field| field.shape.unit).collect());
    Ok(Reviewed { sql: review.edits.apply(review.text), units })
}

struct Review<'a> {
    db: &'a Connection,
    statement: &'a ParsedStatement<'a>,
    text: &'a str,
    tables: &'a [Table],
    scopes: Scopes,
    edits: Edits,
    divisions: Divisions,
    depth: usize,
}

impl Review<'_> {
    fn place(&self, node: impl Into<AnyNodeId>) -> Result<Range<usize>> {
        let found = self.statement.node_text(node.into());
        let place = found.map(|(text, start)| start.as_usize()..start.as_usize() + text.len());
        place.ok_or_else(|| self.incomplete())
    }

    fn incomplete(&self) -> Problem {
        unreadable("a part of it could not be checked; write it in another way", self.tables)
    }
}

fn unreadable(detail: &str, tables: &[Table]) -> Problem {
    TableProblem::SqlFailed { detail: detail.into(), schema: describe::schema(tables) }.into()
}
