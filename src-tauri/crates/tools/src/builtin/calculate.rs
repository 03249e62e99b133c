//! The calculator as a tool, and as the first thing tried on a question that is a sum.

use std::sync::LazyLock;
use std::time::Duration;

use footnote_agent::{Context, FixedCall, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_calculator::{Interrupt, Refusal, STACK_BYTES, is_sum, work_out};
use footnote_protocol::{Problem, Result, Title, ToolProblem, abridged};
use footnote_services::material::Material;
use jiff::civil::Date;
use regex::Regex;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio_util::sync::CancellationToken;

pub struct Calculate;

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Such as 15% of 80, or 3 mph to m/s. Dates are YYYY-MM-DD.
    expression: String,
}

impl Tool for Calculate {
    type Input = Input;
    const NAME: &str = "calculate";
    const TITLE: Title = Title::new("tool-calculate");
    const DESCRIPTION: &str =
        "Exact arithmetic, percentages, units and date differences. Use it for every sum. Not for algebra or facts.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(5), ..Policy::default() }
    }

    async fn run(&self, input: Input, _call: Context<'_>) -> Result<Output> {
        let expression = input.expression.trim();
        let working = on_a_deep_stack(expression, work_out).await?;
        let working = working.map_err(|Refusal { line, reason }| failure(&line, &reason))?;
        Ok(Material::computation(Self::NAME, expression, working).into())
    }
}

/// Returns the call that answers `question`, if that is a sum: it has an operation, and the calculator knows all its words.
pub async fn sum_in(question: String) -> Result<Option<FixedCall>> {
    static ASKING: LazyLock<Regex> = LazyLock::new(|| {
        let before = r"^(?:(?:what(?:'s| is| are)|how much is|how many|calculate|compute|convert|please|请问|请|帮我|计算|算一下|把)[\s:：,，]*)*";
        Regex::new(&format!(r"(?is){before}(.*?)(?:等于多少|等于几|是多少|是几|等于|[\s=＝?？。]|\.$)*$"))
            .expect("valid")
    });
    let expression = ASKING.captures(&question).and_then(|found| found.get(1)).map_or(&*question, |sum| sum.as_str());
    if on_a_deep_stack(expression, is_sum).await? {
        Ok(Some(FixedCall { tool: Calculate::NAME, argument: "expression", value: expression.into() }))
    } else {
        Ok(None)
    }
}

struct Cancelled(CancellationToken);

impl Interrupt for Cancelled {
    fn should_interrupt(&self) -> bool {
        self.0.is_cancelled()
    }
}

/// A stack overflow would end the whole app. Dropping the future interrupts the work.
async fn on_a_deep_stack<T: Send + 'static>(expression: &str, work: fn(&str, Date, &dyn Interrupt) -> T) -> Result<T> {
    let token = CancellationToken::new();
    let (interrupt, _interrupts_when_dropped) = (Cancelled(token.clone()), token.drop_guard());
    let (sender, result) = tokio::sync::oneshot::channel();
    let (owned, today) = (expression.to_owned(), jiff::ZonedDateTime::now().date());
    let thread =
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || sender.send(work(&owned, today, &interrupt)));
    thread.map_err(|error| failure(expression, &error.to_string()))?;
    result.await.map_err(|_| failure(expression, "the calculator gave up"))
}

fn failure(expression: &str, detail: &str) -> Problem {
    let (expression, detail) = (abridged(expression, 200), abridged(detail, 200));
    if detail.contains("incompatible") {
        ToolProblem::UnitsMismatch { expression, detail }.into()
    } else {
        ToolProblem::Calculation { expression, detail }.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn sums_are_told_from_other_questions() {
        for (question, sum) in [
            ("What is 2+2?", "2+2"),
            ("123乘以456等于多少？", "123乘以456"),
            ("三加五等于几", "三加五"),
            ("How many feet in 3 miles?", "feet in 3 miles"),
            ("1/0 =", "1/0"),
        ] {
            assert_eq!(sum_in(question.into()).await.unwrap().unwrap().value, sum);
        }
        for question in ["1984", "What happened in 1066?", "Who won Super Bowl 50?", "What is 5G?", "What is pi?"] {
            assert!(sum_in(question.into()).await.unwrap().is_none(), "{question}");
        }
    }
}
