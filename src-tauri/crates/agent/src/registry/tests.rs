//! What no built-in tool can be made to do: hang, panic or flood. Time is paused, so nothing here waits.

use std::sync::Arc;
use std::time::Duration;

use footnote_models::ToolCall;
use footnote_protocol::record::{CallStatus, Outcome};
use footnote_protocol::{Problem, Result, Title};
use footnote_record::Recorder;
use footnote_services::material::Material;
use footnote_store::{History, Home};
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::time::Instant;

use super::approval::Outgoing;
use super::calls::{Registry, number_calls};
use super::context::Context;
use super::output::Output;
use super::privacy::Reads;
use super::tool::{Guests, Policy, Tool};
use super::toolset::Toolset;

struct Unruly;

#[derive(Deserialize, JsonSchema)]
struct Input {
    act: String,
    seconds: Option<u64>,
}

impl Tool for Unruly {
    type Input = Input;
    const NAME: &str = "unruly";
    const TITLE: Title = Title::new("tool-other");
    const DESCRIPTION: &str = "Misbehaves on request.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Refused;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    fn policy(&self) -> Policy {
        Policy { spacing: Duration::from_secs(1), ..Policy::default() }
    }

    async fn run(&self, input: Input, _call: Context<'_>) -> Result<Output> {
        tokio::time::sleep(Duration::from_secs(input.seconds.unwrap_or_default())).await;
        match &*input.act {
            "panic" => panic!("on purpose"),
            "flood" => Ok(Material::computation("unruly", "flood", "字".repeat(10_000)).into()),
            act => Ok(Material::computation("unruly", act, act.into()).into()),
        }
    }
}

/// Runs each list of arguments as one step, and gives all the outcomes.
async fn run(steps: &[&[&str]]) -> Vec<Outcome> {
    let folder = tempfile::tempdir().unwrap();
    let history = Arc::new(History::open(&Home::at(folder.path()).unwrap()).unwrap());
    let session = history.create("").unwrap();
    let (recorder, _) = Recorder::open(history, &session, None, tokio::sync::mpsc::unbounded_channel().0).unwrap();
    let mut tools = Toolset::default();
    tools.add_any(Unruly);
    let mut registry = Registry::new(tools, &recorder, 100);
    let mut outcomes = Vec::new();
    for step in steps {
        let calls =
            step.iter().map(|&text| ToolCall { id: String::new(), name: "unruly".into(), arguments: text.into() });
        outcomes.extend(registry.run(&number_calls(&recorder, calls.collect())).await.unwrap());
    }
    outcomes
}

#[tokio::test(start_paused = true)]
async fn a_panic_and_a_hang_come_back_as_text_and_cost_only_their_call() {
    let outcomes = run(&[&[r#"{"act":"panic"}"#, r#"{"act":"a","seconds":999}"#, r#"{"act":"fine"}"#]]).await;
    assert_eq!(outcomes[0].text, "Error: unruly crashed: on purpose Try other arguments or another tool.");
    assert_eq!(outcomes[1].text, "Error: unruly did not finish within 30 seconds. Try something smaller.");
    assert_eq!(outcomes[2].text, "[1] fine\n> fine");
}

#[tokio::test(start_paused = true)]
async fn calls_overlap_but_are_spaced_and_numbered_in_their_order() {
    let began = Instant::now();
    let outcomes =
        run(&[&[r#"{"act":"slow","seconds":10}"#, r#"{"act":"fast"}"#, r#"{"act":"late","seconds":9}"#]]).await;
    assert_eq!(began.elapsed().as_secs(), 11);
    assert_eq!(
        outcomes.iter().map(|outcome| &outcome.text[..8]).collect::<Vec<_>>(),
        ["[1] slow", "[2] fast", "[3] late"]
    );
}

#[tokio::test(start_paused = true)]
async fn only_failures_in_a_row_switch_a_tool_off() {
    let (bad, good): (&[&str], &[&str]) = (&[r#"{"act":"panic"}"#], &[r#"{"act":"fine"}"#]);
    let outcomes = run(&[bad, bad, good, bad, bad, bad, good]).await;
    let codes: Vec<_> = outcomes.iter().map(|outcome| outcome.error.as_ref().map_or("ok", Problem::code)).collect();
    let crashed = "tool_crashed";
    assert_eq!(codes, [crashed, crashed, "ok", crashed, crashed, crashed, "tool_keeps_failing"]);
}

#[tokio::test(start_paused = true)]
async fn output_is_cut_to_the_budget_and_a_flood_of_calls_is_refused() {
    let outcomes = run(&[&[r#"{"act":"flood"}"#; 17]]).await;
    assert_eq!(outcomes[0].text, format!("[1] flood\n> {}\n> …", "字".repeat(100)));
    assert_eq!((outcomes[15].status, outcomes[16].status), (CallStatus::Ok, CallStatus::Refused));
}
