//! What the user says while a research runs, and its budget.

use std::convert::Infallible;
use std::time::Duration;

use footnote_protocol::research::{Limit, Milestone, Phase, Steer};
use footnote_protocol::{Result, abridged};
use footnote_record::view;
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, timeout};

use super::plan::within_limits;
use super::run::Run;

/// The rest of the budget is for writing.
const SEARCHING_SHARE: f64 = 0.75;
const BETWEEN_CHECKS: Duration = Duration::from_millis(200);
const INSTRUCTION_CHARS: usize = 1000;

impl Run<'_> {
    /// Ends only if the record cannot be written. The time counts from the plan's start, and anew after a resumption.
    pub(super) async fn take_steering(&self, steering: &mut UnboundedReceiver<Steer>) -> Result<Infallible> {
        let mut began = None;
        loop {
            if let Ok(Some(steer)) = timeout(BETWEEN_CHECKS, steering.recv()).await {
                self.follow(steer)?;
            }
            if !self.is_searching() {
                continue;
            }
            let plan = self.log(|log| log.research.plan.clone());
            let seconds = began.get_or_insert_with(Instant::now).elapsed().as_secs_f64();
            let spent = [
                (Limit::Time, seconds / 60.0 / f64::from(plan.minutes)),
                (Limit::Tokens, self.tokens() / plan.tokens as f64),
            ];
            if let Some((limit, _)) = spent.into_iter().find(|(_, share)| *share >= SEARCHING_SHARE) {
                self.mark(Milestone::CutShort { limit })?;
            }
        }
    }

    pub(super) fn follow(&self, steer: Steer) -> Result<()> {
        let phase = self.log(|log| log.research.phase);
        let tidy = |plan| within_limits(plan, &self.ask.question);
        self.mark(match steer {
            Steer::Keep { plan } if phase == Phase::AwaitingPlan => Milestone::Proposed { plan: tidy(plan) },
            Steer::Start { plan } if phase == Phase::AwaitingPlan => Milestone::Started { plan: tidy(plan) },
            Steer::Instruct { text } if !text.trim().is_empty() => {
                let text = abridged(&text, INSTRUCTION_CHARS);
                if self.has_report() { Milestone::InstructedLate { text } } else { Milestone::Instructed { text } }
            }
            Steer::Drop { branch } if phase < Phase::Writing => Milestone::Dropped { branch },
            Steer::WriteNow if self.is_searching() => Milestone::CutShort { limit: Limit::User },
            _ => return Ok(()),
        })
    }

    fn is_searching(&self) -> bool {
        self.log(|log| {
            (Phase::Investigating..Phase::Writing).contains(&log.research.phase) && log.research.cut_short.is_none()
        })
    }

    fn tokens(&self) -> f64 {
        let usage = self.recorder.with_branch(|branch| view::usage(view::last_items(branch)));
        usage.input_tokens as f64 + usage.output_tokens as f64
    }
}
