//! One run as seen from outside, on any engine: the request goes in, and output comes until the end or a limit.

use std::pin::pin;
use std::time::Duration;

use footnote_protocol::{Problem, PythonProblem};
use footnote_setup::text::with_end_of_log;
use futures_util::{Stream, StreamExt};
use tokio::io::{AsyncWrite, AsyncWriteExt};
use tokio::time::{Instant, timeout_at};

use crate::guest::{READY, problem_of};
use crate::output::Ends;
use crate::policy::{MEGABYTE, Policy};
use crate::runner::Run;

pub const START_WAIT: Duration = Duration::from_secs(60);
/// The guard keeps the time too. It gets the first turn, so that no output is still on its way.
const GUARDS_HEAD_START: Duration = Duration::from_secs(1);

pub enum Piece {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

#[derive(Default)]
pub struct Exchange {
    output: Ends,
    errors: Ends,
    has_started: bool,
    /// The limit at which listening stopped, with the code still running.
    passed: Option<Problem>,
}

impl Exchange {
    /// `input` must stay open for as long as the code may run.
    pub async fn hold(
        policy: &Policy,
        request: &str,
        input: &mut (impl AsyncWrite + Unpin),
        pieces: impl Stream<Item = Piece>,
    ) -> Self {
        let send = async {
            // A sandbox that fails does not read, and its errors say more than a broken pipe would.
            let _ = input.write_all(request.as_bytes()).await;
            let _ = input.flush().await;
            std::future::pending().await
        };
        tokio::select! {
            exchange = Self::listen(policy, pieces) => exchange,
            never = send => never,
        }
    }

    async fn listen(policy: &Policy, pieces: impl Stream<Item = Piece>) -> Self {
        let (mut exchange, mut pieces, mut deadline) = (Self::default(), pin!(pieces), Instant::now() + START_WAIT);
        while exchange.passed.is_none() {
            match timeout_at(deadline, pieces.next()).await {
                Ok(Some(Piece::Output(bytes))) if exchange.has_started => exchange.output.push(&bytes),
                Ok(Some(Piece::Output(bytes))) => {
                    if let Some(at) = bytes.iter().position(|byte| *byte == READY) {
                        exchange.has_started = true;
                        exchange.output.push(&bytes[at + 1..]);
                        deadline = Instant::now() + Duration::from_secs(policy.seconds) + GUARDS_HEAD_START;
                    }
                }
                Ok(Some(Piece::Errors(bytes))) => exchange.errors.push(&bytes),
                Ok(None) => break,
                Err(_) => exchange.passed = Some(PythonProblem::CodeTimedOut { seconds: policy.seconds }.into()),
            }
            if exchange.output.total_bytes + exchange.errors.total_bytes > policy.output_megabytes * MEGABYTE {
                exchange.passed = Some(PythonProblem::CodeOutputFlood { megabytes: policy.output_megabytes }.into());
            }
        }
        exchange
    }

    pub fn is_cut_short(&self) -> bool {
        self.passed.is_some()
    }

    /// `status` is the guard's, if it is known. A failure is the sandbox's own.
    pub fn conclude(self, status: Option<i64>, policy: &Policy) -> Result<Run, String> {
        let (output, errors) = (self.output.text(), self.errors.text());
        match (self.has_started, self.passed, status) {
            (false, ..) => Err(with_end_of_log("Python did not start", &errors)),
            (true, Some(problem), _) => Ok(Run { output, errors, problem: Some(problem) }),
            (true, None, Some(status)) => Ok(Run { output, errors, problem: problem_of(status, policy) }),
            (true, None, None) => Err(with_end_of_log("the sandbox broke off", &errors)),
        }
    }
}
