//! Exact arithmetic with units and dates. A line is read once, into a tree, and fend gets it fully bracketed. What the
//! grammar does not know, or could read in two ways, is refused.

mod calendar;
mod evaluate;
mod fend;
mod functions;
mod read;
#[cfg(test)]
mod tests;
mod tree;
mod units;

pub use fend_core::Interrupt;
use jiff::civil::Date;

use crate::evaluate::Evaluator;
use crate::tree::Expr;

pub const EXPRESSION_CHARS: usize = 4000;
/// The stack that a caller must give: reading and working out both recurse once for each operator and bracket.
pub const STACK_BYTES: usize = 256 << 20;

/// The error is the reason, written to follow "cannot be calculated:".
type Result<T> = std::result::Result<T, String>;

#[derive(Debug)]
pub struct Refusal {
    pub line: String,
    pub reason: String,
}

/// For each line of `text`, how it was read and what it comes to.
pub fn work_out(text: &str, today: Date, interrupt: &dyn Interrupt) -> std::result::Result<String, Refusal> {
    let refusal = |line: &str, reason: String| Refusal { line: line.into(), reason };
    if text.chars().count() > EXPRESSION_CHARS {
        return Err(refusal(text, format!("it is longer than {EXPRESSION_CHARS} characters")));
    }
    let mut evaluator = Evaluator::new(interrupt);
    let worked = lines(text).map(|line| work_line(line, today, &mut evaluator).map_err(|reason| refusal(line, reason)));
    let worked = worked.collect::<std::result::Result<Vec<String>, Refusal>>()?;
    if worked.is_empty() { Err(refusal(text, "there is nothing to calculate".into())) } else { Ok(worked.join("\n")) }
}

/// Whether the text asks for a calculation, rather than being a name or a year that has digits in it.
pub fn is_sum(text: &str, today: Date, interrupt: &dyn Interrupt) -> bool {
    if text.chars().count() > EXPRESSION_CHARS {
        return false;
    }
    let has_words = text.contains(char::is_alphabetic);
    let first_line = lines(text).next().unwrap_or_default();
    match read::line(first_line, today, &Evaluator::new(interrupt)) {
        Ok(line) if line.name.is_some() => lines(text).count() > 1 || line.expr.is_operation(),
        Ok(line) if matches!(line.expr, Expr::Date(_)) => !has_words,
        // Fend knows many everyday words as units, so "pound to dollar" must not pass for a sum.
        Ok(line) => line.expr.is_operation() && line.expr.to_string().contains(|c: char| c.is_ascii_digit()),
        Err(_) => !has_words && text.contains(char::is_numeric) && text.contains(['+', '-', '*', '/', '^', '×', '÷']),
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    let without_comments = text.lines().map(|line| line.split_once('#').map_or(line, |(sum, _)| sum));
    let parts = without_comments.flat_map(|line| line.split([';', '；']));
    parts.map(|part| part.trim().trim_end_matches(['=', '＝', '?', '？', ' '])).filter(|part| !part.is_empty())
}

fn work_line(written: &str, today: Date, evaluator: &mut Evaluator<'_>) -> Result<String> {
    let line = read::line(written, today, evaluator)?;
    let value = evaluator.value(&line.expr)?;
    let shown = evaluator.shown(&value)?;
    let reading = line.to_string();
    // Spaces matter only after a comma, where they tell two numbers from one.
    let is_as_written = !written.contains(',') && reading.replace(' ', "") == written.replace(' ', "");
    let reading = if is_as_written { written } else { &reading };
    let Some(name) = line.name else {
        return Ok(format!("{reading} {shown}"));
    };
    evaluator.define(name, value)?;
    Ok(if line.expr.is_operation() { format!("{reading} {shown}") } else { reading.into() })
}
