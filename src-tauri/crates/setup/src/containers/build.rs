//! Building an image, with its steps counted.

use std::pin::pin;
use std::time::Duration;

use bollard::query_parameters::BuildImageOptions;
use footnote_protocol::parts::{Progress, Stage};
use futures_util::StreamExt;
use tokio::time::timeout;

use super::{ContainerEngine, archive_of, detail};
use crate::Report;
use crate::text::{append_to_log, with_end_of_log};

/// pip says nothing while it downloads a package.
const SILENCE: Duration = Duration::from_secs(900);
const RECIPE_FILE: &str = "Dockerfile";

impl ContainerEngine {
    /// `recipe` is a Dockerfile that needs no other file. A failure is its reason, with the end of the build's log.
    pub async fn build(&self, image: &str, recipe: &str, report: Report<'_>) -> Result<(), String> {
        report(Stage::Building, Progress::default());
        let context = archive_of(RECIPE_FILE, recipe.as_bytes()).map_err(|error| detail(&error))?;
        let options = BuildImageOptions {
            dockerfile: RECIPE_FILE.into(),
            t: Some(image.into()),
            rm: true,
            forcerm: true,
            ..Default::default()
        };
        let mut events = pin!(self.api.build_image(options, None, Some(bollard::body_full(context.into()))));
        let (mut log, mut steps) = (Vec::new(), 0);
        let failed = |what: &str, log: &[u8]| with_end_of_log(what, &String::from_utf8_lossy(log));
        while let Some(event) = timeout(SILENCE, events.next()).await.map_err(|late| failed(&late.to_string(), &log))? {
            let text = event.map_err(|error| failed(&detail(&error), &log))?.stream.unwrap_or_default();
            append_to_log(&mut log, text.as_bytes());
            for progress in text.lines().filter_map(step_begun) {
                steps = progress.total;
                report(Stage::Building, progress);
            }
        }
        // Podman can end a failed build with an error in a form that bollard passes over.
        if !self.has_image(image).await {
            return Err(failed("the build made no image", &log));
        }
        report(Stage::Building, Progress { done: steps, total: steps });
        Ok(())
    }
}

/// Docker writes "Step 2/4 : RUN …", and Podman "STEP 2/4: RUN …".
fn step_begun(line: &str) -> Option<Progress> {
    let counts = line.strip_prefix("Step ").or_else(|| line.strip_prefix("STEP "))?.split_once(':')?.0;
    let (number, total) = counts.trim().split_once('/')?;
    Some(Progress { done: number.parse::<u64>().ok()?.checked_sub(1)?, total: total.parse().ok()? })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_steps_of_both_engines_are_counted() {
        for line in ["Step 2/4 : RUN a:b", "STEP 2/4: RUN a:b"] {
            assert_eq!(step_begun(line), Some(Progress { done: 1, total: 4 }));
        }
        assert_eq!(["Step 0/4 :", "STEP 2: RUN", "Collecting numpy"].map(step_begun), [None; 3]);
    }
}
