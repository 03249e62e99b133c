//! Exact arithmetic with units, by fend. This module teaches it the ways that people really write sums.

mod dates;
mod spelling;
#[cfg(test)]
mod tests;
mod units;

use std::sync::LazyLock;
use std::time::Duration;

use fend_core::{Context as Fend, Interrupt, evaluate_with_interrupt};
use footnote_protocol::{Problem, Result};
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

use crate::abridged;
use crate::material::Material;
use crate::registry::{Context, Output, Policy, Tool};

const EXPRESSION_CHARS: usize = 4000;
const RESULT_CHARS: usize = 20_000;
/// fend recurses once for each operator and bracket, and a stack overflow would end the whole app.
const STACK_BYTES: usize = 256 << 20;

pub struct Calculate;

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Such as 15% of 80, or 3 mph to m/s. Dates are YYYY-MM-DD.
    expression: String,
}

impl Tool for Calculate {
    type Input = Input;
    const NAME: &str = "calculate";
    const IS_BASIC: bool = true;
    const DESCRIPTION: &str =
        "Exact arithmetic, percentages, units and date differences. Use it for every sum. Not for algebra or facts.";

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(5), ..Policy::default() }
    }

    async fn run(&self, input: Input, _call: Context<'_>) -> Result<Output> {
        let expression = input.expression.trim();
        Ok(Material::computation(Self::NAME, expression, evaluate(expression).await?).into())
    }
}

/// The expression, if the question is a sum: it has a figure and an operation, and the calculator knows all its words.
pub async fn as_sum(question: &str) -> Result<Option<String>> {
    static ASKING: LazyLock<Regex> = LazyLock::new(|| {
        let before = r"^(?:(?:what(?:'s| is| are)|how much is|how many|calculate|compute|convert|please|请问|请|帮我|计算|算一下|把)[\s:：,，]*)*";
        Regex::new(&format!(r"(?is){before}(.*?)(?:等于多少|等于几|是多少|是几|等于|[\s=＝?？。]|\.$)*$"))
            .expect("valid")
    });
    static OPERATION: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[-+*/^(!%²³]|\b(?:to|in|as|mod|sqrt|plus|minus|days)\b|\.\.").expect("valid"));
    let expression = ASKING.captures(question).map_or(question, |found| found.get(1).map_or("", |sum| sum.as_str()));
    if !expression.contains(char::is_numeric)
        || !(OPERATION.is_match(&spelling::plain(expression)) || dates::is_difference(expression))
    {
        return Ok(None);
    }
    // Only a real sum takes long, and the tool's own deadline will say so.
    let trial = tokio::time::timeout(Duration::from_millis(500), evaluate(expression)).await;
    let is_sum = match trial {
        Ok(Err(Problem::Calculation { .. })) => !spelling::plain(expression).contains(char::is_alphabetic),
        _ => true,
    };
    Ok(is_sum.then(|| expression.into()))
}

struct Cancelled(CancellationToken);

impl Interrupt for Cancelled {
    fn should_interrupt(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// A line of working for each line of `expression`. Dropping the future interrupts the calculation.
async fn evaluate(expression: &str) -> Result<String> {
    if expression.chars().count() > EXPRESSION_CHARS {
        return Err(failure(expression, &format!("it is longer than {EXPRESSION_CHARS} characters")));
    }
    let token = CancellationToken::new();
    let (interrupt, _interrupts_when_dropped) = (Cancelled(token.clone()), token.drop_guard());
    let (sender, result) = tokio::sync::oneshot::channel();
    let owned = expression.to_owned();
    let thread =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work_out(&owned, &interrupt)));
    thread.map_err(|error| failure(expression, &error.to_string()))?;
    result.await.unwrap_or_else(|_| Err(failure(expression, "the calculator gave up")))
}

fn work_out(expression: &str, interrupt: &Cancelled) -> Result<String> {
    let mut fend = Fend::new();
    units::define(&mut fend);
    let lines = expression.split(['\n', ';', '；']).map(|line| line.trim().trim_end_matches(['=', '＝', ' ']));
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    let worked = lines.map(|line| {
        let value = value(line, &mut fend, interrupt).map_err(|detail| failure(line, &detail))?;
        Ok(match value.strip_prefix("approx. ") {
            Some(value) => format!("{line} ≈ {value}"),
            None if line.replace(' ', "").ends_with(&format!("={}", value.replace(' ', ""))) => line.into(),
            None => format!("{line} = {value}"),
        })
    });
    let worked = worked.collect::<Result<Vec<String>>>()?;
    if worked.is_empty() { Err(failure(expression, "there is nothing to calculate")) } else { Ok(worked.join("\n")) }
}

fn value(line: &str, fend: &mut Fend, interrupt: &Cancelled) -> Result<String, String> {
    if let Some(date) = dates::shifted(line) {
        return date;
    }
    let sum = spelling::plain(&dates::with_differences_counted(line)?);
    // A function that calls itself would recurse without end.
    if sum.contains([':', '\\', 'λ']) || sum.contains("=>") {
        return Err("defining functions is not supported".into());
    }
    let result = evaluate_with_interrupt(&sum, fend, interrupt)?;
    let mut value = result.get_main_result().to_owned();
    // fend rounds to ten decimals, which leaves little or nothing of a small number.
    if value.trim_start_matches("approx. ").trim_start_matches('-').starts_with('0') && value.starts_with("approx.") {
        let precise = evaluate_with_interrupt("_ to 10 sf", &mut fend.clone(), interrupt);
        value = precise.map_or(value, |precise| precise.get_main_result().into());
    }
    match value.len() {
        0 => Err("it has no value".into()),
        1..=RESULT_CHARS => Ok(value),
        _ => Err(format!("the result has more than {RESULT_CHARS} digits")),
    }
}

fn failure(expression: &str, detail: &str) -> Problem {
    let (expression, detail) = (abridged(expression, 200), abridged(detail, 200));
    if detail.contains("incompatible") {
        Problem::UnitsMismatch { expression, detail }
    } else {
        Problem::Calculation { expression, detail }
    }
}
