//! The calls that a turn made to tools and to its model, for the Activity view.

use std::collections::HashMap;

use footnote_agent::tokens;
use footnote_protocol::grid::GridStep;
use footnote_protocol::record::{CallStatus, Ending, Entry, Item, Reply, Usage};
use footnote_protocol::research::Milestone;
use footnote_protocol::{Activity, Problem, StoreProblem, abridged};
use footnote_record::view;
use footnote_store::{Use, Used};

/// A model may call a tool by any name.
const NAME_CHARS: usize = 80;

pub fn uses(items: &[Item]) -> Vec<Use> {
    let (mut all, mut calls, mut model) = (Vec::new(), HashMap::new(), None);
    // A request is made as soon as the item before it is stored, on its own branch of a research.
    let mut last_at = HashMap::new();
    for item in items {
        let branch = if let Entry::Branch { branch, .. } = &item.entry { Some(*branch) } else { None };
        let began = last_at.insert(branch, item.at).unwrap_or(item.at);
        let ms = u64::try_from(item.at.duration_since(began).as_millis()).unwrap_or_default();
        let mut add = |of, failed, ms, Usage { input_tokens, output_tokens, .. }| {
            all.push(Use { of, at: item.at, failed, ms, input_tokens, output_tokens })
        };
        let request = match view::unwrapped(&item.entry) {
            Entry::Question(question) => {
                model = model.or(question.model.as_ref());
                if branch.is_none() {
                    add(Used::Question, false, 0, Usage::default());
                }
                None
            }
            Entry::Reply(Reply { model: author, usage, calls: made, .. }) => {
                calls.extend(made.iter().map(|call| (call.id, call)));
                model = author.as_ref().or(model);
                author.is_some().then_some((false, *usage))
            }
            Entry::Check { usage, .. }
            | Entry::Grid(GridStep::Replied { usage, .. } | GridStep::Filled { usage, .. }) => {
                (*usage != Usage::default()).then_some((false, *usage))
            }
            Entry::Note { call: None, activity: Activity::Retrying { seconds, .. } } => {
                let wait = jiff::SignedDuration::from_secs((*seconds).min(3600) as i64);
                last_at.insert(branch, item.at.checked_add(wait).unwrap_or(item.at));
                Some((true, Usage::default()))
            }
            Entry::End(Ending::Failed { error }) if is_of_a_request(error) => Some((true, Usage::default())),
            Entry::Outcome(outcome) => {
                if let Some(call) = calls.get(&outcome.call) {
                    let [input_tokens, output_tokens] =
                        [&call.arguments, &outcome.text].map(|text| tokens(text) as u64);
                    let failed = matches!(outcome.status, CallStatus::Failed | CallStatus::Refused);
                    let usage = Usage { input_tokens, output_tokens, cached_tokens: 0, cost_millionths: 0 };
                    add(Used::Tool(abridged(&call.tool, NAME_CHARS)), failed, outcome.ms, usage);
                }
                None
            }
            Entry::Research(Milestone::Resumed) => {
                for at in last_at.values_mut() {
                    *at = item.at;
                }
                None
            }
            _ => None,
        };
        if let Some(((failed, usage), model)) = request.zip(model) {
            add(Used::Model(abridged(model, NAME_CHARS)), failed, ms, usage);
        }
    }
    all
}

/// A server that wants a key, when there is none to give, is told as a problem of the keychain.
fn is_of_a_request(error: &Problem) -> bool {
    error.code().starts_with("model_")
        || matches!(error, Problem::Store(StoreProblem::NoKeychain { .. } | StoreProblem::KeyForOtherAddress { .. }))
}
