//! Getting an image, with its layers' progress summed.

use std::collections::HashMap;
use std::pin::pin;
use std::time::Duration;

use bollard::models::CreateImageInfo;
use bollard::query_parameters::CreateImageOptions;
use footnote_protocol::parts::{Progress, Stage};
use footnote_protocol::{Problem, Result, SetupProblem};
use futures_util::StreamExt;
use tokio::time::timeout;

use super::{ContainerEngine, detail};
use crate::{Report, sum_of};

/// Podman says nothing while it unpacks a layer.
const SILENCE: Duration = Duration::from_secs(300);

impl ContainerEngine {
    pub async fn has_image(&self, image: &str) -> bool {
        is_image_name(image) && self.api.inspect_image(image).await.is_ok()
    }

    pub async fn pull_if_missing(&self, image: &str, report: Report<'_>) -> Result<()> {
        if self.has_image(image).await { Ok(()) } else { self.pull(image, report).await }
    }

    pub async fn pull(&self, image: &str, report: Report<'_>) -> Result<()> {
        let failed = |detail| Problem::from(SetupProblem::ImagePullFailed { image: image.into(), detail });
        if !is_image_name(image) {
            return Err(failed("that is not the name of an image".into()));
        }
        report(Stage::Pulling, Progress::default());
        let options = CreateImageOptions { from_image: Some(with_tag(image)), ..Default::default() };
        let (mut events, mut layers) = (pin!(self.api.create_image(Some(options), None, None)), Layers::default());
        while let Some(event) = timeout(SILENCE, events.next()).await.map_err(|late| failed(late.to_string()))? {
            report(Stage::Pulling, layers.after(event.map_err(|error| failed(detail(&error)))?));
        }
        // Podman can end a failed pull with an error in a form that bollard passes over.
        self.api.inspect_image(image).await.map(drop).map_err(|error| failed(detail(&error)))
    }
}

/// The name becomes part of a request's path.
fn is_image_name(text: &str) -> bool {
    text.split('/').all(|part| part.starts_with(|first: char| first.is_ascii_alphanumeric()))
        && text.chars().all(|character| character.is_ascii_alphanumeric() || "./:@_-".contains(character))
}

/// Given no tag, Docker pulls every tag there is.
fn with_tag(image: &str) -> String {
    let has_tag = image.rsplit('/').next().is_some_and(|last| last.contains(':'));
    if has_tag { image.into() } else { format!("{image}:latest") }
}

/// A layer's size is known only once its download begins, so the total grows.
#[derive(Default)]
struct Layers(HashMap<String, Progress>);

impl Layers {
    fn after(&mut self, event: CreateImageInfo) -> Progress {
        let layer = self.0.entry(event.id.unwrap_or_default()).or_default();
        let bytes = |count: Option<i64>| count.and_then(|count| u64::try_from(count).ok()).unwrap_or_default();
        match (event.status.as_deref(), event.progress_detail) {
            (Some("Downloading"), Some(counts)) => {
                *layer = Progress { done: bytes(counts.current).min(bytes(counts.total)), total: bytes(counts.total) };
            }
            (Some("Download complete" | "Pull complete"), _) => layer.done = layer.total,
            _ => {}
        }
        sum_of(self.0.values())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn one_tag_is_pulled_and_only_of_a_well_formed_name() {
        assert_eq!(with_tag("localhost:5000/a/b"), "localhost:5000/a/b:latest");
        for whole in ["a/b:2026.3", "a@sha256:00"] {
            assert_eq!((with_tag(whole).as_str(), is_image_name(whole)), (whole, true));
        }
        assert!(!["", "a b", "../info", "a?b", "https://a/b"].into_iter().any(is_image_name));
    }

    #[test]
    fn layers_are_summed_and_unpacking_does_not_go_back() {
        let mut layers = Layers::default();
        let mut after = |id, status, current, total| {
            let event = json!({"id": id, "status": status, "progressDetail": {"current": current, "total": total}});
            let Progress { done, total } = layers.after(serde_json::from_value(event).unwrap());
            (done, total)
        };
        assert_eq!(after("a", "Downloading", 10, 100), (10, 100));
        assert_eq!(after("b", "Downloading", 5, 50), (15, 150));
        assert_eq!(after("c", "Downloading", 5, -1), (15, 150));
        assert_eq!(after("a", "Download complete", 0, 0), (105, 150));
        assert_eq!(after("a", "Extracting", 1, 100), (105, 150));
    }
}
