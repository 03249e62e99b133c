//! The steps of a research, in their order.

use footnote_protocol::research::{Phase, Task};
use footnote_protocol::{Problem, Result};

use super::run::Run;

impl Run<'_> {
    /// Leaves the report as the turn's answer. It gets no repair, since it is too long to be written again in one reply.
    pub async fn run(&self) -> Result<()> {
        let steps = async {
            self.agree_on_plan().await?;
            self.while_searching(Phase::Investigating, self.investigate(Task::Investigate)).await?;
            self.while_searching(Phase::FillingGaps, self.fill_gaps()).await?;
            self.while_searching(Phase::CrossChecking, self.seek_second_sources()).await?;
            self.cross_check().await?;
            self.write_report().await
        };
        let mut steering = self.recorder.controls.listen().ok_or(Problem::Stopped)?;
        let done = tokio::select! {
            done = steps => done,
            Err(problem) = self.take_steering(&mut steering) => Err(problem),
        };
        // What the user said just before the end has been accepted, and must not be lost.
        steering.close();
        while let Ok(steer) = steering.try_recv() {
            self.follow(steer)?;
        }
        done
    }

    /// Runs `work` until it is done, or the user or the budget says that it is time to write.
    async fn while_searching(&self, phase: Phase, work: impl Future<Output = Result<()>>) -> Result<()> {
        if self.log(|log| log.research.cut_short.is_some() || log.research.phase >= Phase::Writing) {
            return Ok(());
        }
        self.reach(phase)?;
        self.unless(|log| log.research.cut_short.is_some(), work).await
    }
}
