//! What the user says while a research runs, and its budget.

use std::time::Duration;

use footnote_protocol::research::{Limit, Milestone, Phase, Steer};
use footnote_protocol::{Problem, Result, abridged};
use footnote_record::view;
use tokio::time::{Instant, timeout};

use super::plan::within_limits;
use super::run::Run;

/// The rest of the budget is for writing.
const SEARCHING_SHARE: f64 = 0.75;
const BETWEEN_CHECKS: Duration = Duration::from_millis(200);
const INSTRUCTION_CHARS: usize = 1000;

impl Run<'_> {
    /// Ends only if the record cannot be written. The time counts from the plan's start, and anew after a resumption.
    pub(super) async fn take_steering(&self) -> Result<std::convert::Infallible> {
        let mut steering = self.recorder.controls.listen().ok_or(Problem::Stopped)?;
        let mut began = None;
        loop {
            let steer = timeout(BETWEEN_CHECKS, steering.recv()).await.ok().flatten();
            let (phase, plan, is_cut_short) =
                self.log(|log| (log.research.phase, log.research.plan.clone(), log.research.cut_short.is_some()));
            let is_searching = (Phase::Investigating..Phase::Writing).contains(&phase) && !is_cut_short;
            let milestone = match steer {
                Some(Steer::Start { plan }) if phase == Phase::AwaitingPlan => {
                    Some(Milestone::Started { plan: within_limits(plan, &self.ask.question) })
                }
                Some(Steer::Instruct { text }) if !text.trim().is_empty() => {
                    Some(Milestone::Instructed { text: abridged(&text, INSTRUCTION_CHARS) })
                }
                Some(Steer::Drop { branch }) if phase < Phase::Writing => Some(Milestone::Dropped { branch }),
                Some(Steer::WriteNow) if is_searching => Some(Milestone::CutShort { limit: Limit::User }),
                _ if is_searching => {
                    let seconds = began.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
                    let spent = [
                        (Limit::Time, seconds / 60.0 / f64::from(plan.minutes)),
                        (Limit::Tokens, self.tokens() / plan.tokens as f64),
                    ];
                    spent
                        .into_iter()
                        .find(|(_, share)| *share >= SEARCHING_SHARE)
                        .map(|(limit, _)| Milestone::CutShort { limit })
                }
                _ => None,
            };
            if let Some(milestone) = milestone {
                self.mark(milestone)?;
            }
        }
    }

    fn tokens(&self) -> f64 {
        let usage = self.recorder.with_branch(|branch| view::usage(view::last_items(branch)));
        usage.input_tokens as f64 + usage.output_tokens as f64
    }
}
