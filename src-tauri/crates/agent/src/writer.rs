//! The model as one turn uses it: how it is put to work, how much it can be told, and what follows when it stumbles.

use std::sync::{Arc, LazyLock};

use footnote_models::Model;
use footnote_protocol::record::{Entry, Item, Mode};
use footnote_protocol::settings::{ModelSettings, Settings, ToolMode, WireProtocol};
use footnote_protocol::{Activity, ModelProblem, Problem, Result, StoreProblem};
use footnote_record::{Recorder, view};
use footnote_services::config::{INSTRUCTION_CHARS, chosen_model};
use footnote_services::models::Models;
use footnote_setup::Lease;
use regex::Regex;

/// These count parameters. A tiny model cannot choose a tool. A small one is lost among many tools, and cannot judge a
/// sentence.
const TINY: u64 = 1_000_000_000;
const SMALL: u64 = 3_000_000_000;
/// This counts tokens. All the tools and the whole prompt would take a quarter of such a context.
const SMALL_WINDOW: usize = 8000;

pub struct Writer {
    pub model: Arc<Model>,
    pub mode: Mode,
    /// This is the tokens that a prompt may take.
    pub room: usize,
    /// These are the user's standing instructions, as they were when the turn began.
    pub instructions: String,
    /// A model is sent pictures unless it is known not to see them.
    pub sees: bool,
    models: Models,
    settings: ModelSettings,
    parameters: Option<u64>,
    has_stumbled: bool,
    lease: Option<Lease>,
}

/// Returns None for a model that would read worse than the local checker does.
pub async fn model_fit_to_judge(models: &Models, entry: &str, settings: &ModelSettings) -> Result<Option<Model>> {
    if settings.protocol == WireProtocol::Local || matches!(settings.tools, ToolMode::Schema | ToolMode::Pipeline) {
        return Ok(None);
    }
    let (mut model, _) = models.open(entry, settings, None).await?;
    let abilities = models.inspect(&mut model, settings).await;
    let is_weak = abilities.calls_tools == Some(false) || abilities.parameters.is_some_and(|count| count < SMALL);
    Ok(if is_weak { None } else { Some(model) })
}

/// Returns what an earlier turn of the session had to fall back to with this model.
fn fallen_back_to(branch: &[Item], model: &str) -> Option<Mode> {
    let fell_back = |item: &Item| {
        matches!(item.entry, Entry::Note { activity: Activity::UsingSchema | Activity::UsingPipeline, .. })
    };
    let mut items = view::split(branch).filter(|turn| turn.iter().any(fell_back)).flatten().rev();
    let mode = items.find_map(|item| match &item.entry {
        Entry::Reply(reply) if reply.model.as_deref() == Some(model) => reply.mode,
        _ => None,
    });
    mode.filter(|mode| *mode != Mode::Native)
}

impl Writer {
    /// Opens the `requested` model, or else the chosen one. Returns None if that is no model.
    pub async fn open(
        models: &Models,
        settings: &Settings,
        requested: Option<&str>,
        recorder: &Recorder,
    ) -> Result<Option<Self>> {
        let Some((entry, model)) = chosen_model(settings, requested)? else { return Ok(None) };
        let writer = Self::new(models, entry, model, settings.instructions.trim(), recorder);
        recorder.unless_stopped(writer).await.map(Some)
    }

    async fn new(
        models: &Models,
        entry: &str,
        settings: &ModelSettings,
        instructions: &str,
        recorder: &Recorder,
    ) -> Result<Self> {
        if instructions.chars().count() > INSTRUCTION_CHARS {
            return Err(StoreProblem::InstructionsTooLong { limit: INSTRUCTION_CHARS }.into());
        }
        if models.must_start(settings) {
            recorder.note(None, Activity::StartingModel)?;
        }
        let (mut model, lease) = models.open(entry, settings, None).await?;
        let abilities = models.inspect(&mut model, settings).await;
        let mut writer = Self {
            room: model.window() - (model.window() / 5).min(16_384),
            model: Arc::new(model),
            mode: match settings.tools {
                ToolMode::Auto | ToolMode::Native => Mode::Native,
                ToolMode::Schema => Mode::Schema,
                ToolMode::Pipeline => Mode::Pipeline,
            },
            instructions: format!("{instructions}\n\n{}", recorder.project_instructions()).trim().into(),
            sees: settings.vision.or(abilities.sees).unwrap_or(true),
            models: models.clone(),
            settings: settings.clone(),
            parameters: abilities.parameters,
            has_stumbled: false,
            lease,
        };
        let fitting = match abilities.calls_tools {
            Some(false) if writer.has_few_parameters() => Some(Mode::Pipeline),
            Some(false) => Some(Mode::Schema),
            _ => None,
        };
        if let Some(mode) = recorder.with_branch(|branch| fallen_back_to(branch, &writer.model.name)).or(fitting) {
            writer.fall_back_to(mode, recorder)?;
        }
        Ok(writer)
    }

    pub fn is_auto(&self) -> bool {
        self.settings.tools == ToolMode::Auto
    }

    pub fn is_tiny(&self) -> bool {
        self.parameters.is_some_and(|count| count < TINY)
    }

    pub fn can_judge(&self) -> bool {
        self.mode == Mode::Native
            && self.settings.protocol != WireProtocol::Local
            && self.parameters.is_none_or(|count| count >= SMALL)
    }

    pub fn can_mend(&self) -> bool {
        self.mode != Mode::Pipeline && !self.is_tiny()
    }

    /// Left to itself, a weak model answers from memory, and wrongly.
    pub fn is_weak(&self) -> bool {
        self.mode != Mode::Native || self.has_few_parameters()
    }

    /// If it cannot call tools, such a model does far better with passages that the app chose than with a schema.
    fn has_few_parameters(&self) -> bool {
        self.parameters.is_some_and(|count| count < SMALL)
    }

    /// A small model gets few tools and a short prompt.
    pub fn is_small(&self) -> bool {
        self.is_weak() || self.model.window() < SMALL_WINDOW
    }

    /// Starts a local model again if it has died. Call this before another try.
    pub async fn revive(&mut self) -> Result<()> {
        if self.lease.take().is_some() {
            let (model, lease) = self.models.open_local(&self.settings).await?;
            (self.model, self.lease) = (Arc::new(model), Some(lease));
        }
        Ok(())
    }

    /// Prepares to ask again after `cause`. Returns `cause` as the error if asking again would not help.
    pub fn recover_from(&mut self, cause: Problem, recorder: &Recorder) -> Result<()> {
        let is_beyond_it = match cause {
            Problem::Model(ModelProblem::GarbledCall) if !self.has_stumbled => {
                self.has_stumbled = true;
                return recorder.note(None, Activity::AskingAgain { cause });
            }
            Problem::Model(ModelProblem::GarbledCall | ModelProblem::NoTools { .. }) => true,
            Problem::Model(ModelProblem::Rejected { .. }) => self.mode == Mode::Schema,
            _ => false,
        };
        if is_beyond_it && self.fall_back(recorder)? { Ok(()) } else { Err(cause) }
    }

    /// Changes to the next mode that asks less of the model. Returns whether it could.
    pub fn fall_back(&mut self, recorder: &Recorder) -> Result<bool> {
        match self.mode {
            Mode::Native if !self.has_few_parameters() => self.fall_back_to(Mode::Schema, recorder),
            Mode::Native | Mode::Schema => self.fall_back_to(Mode::Pipeline, recorder),
            Mode::Pipeline => Ok(false),
        }
    }

    fn fall_back_to(&mut self, mode: Mode, recorder: &Recorder) -> Result<bool> {
        if self.is_auto() {
            (self.mode, self.has_stumbled) = (mode, false);
            recorder.note(None, if mode == Mode::Schema { Activity::UsingSchema } else { Activity::UsingPipeline })?;
        }
        Ok(self.is_auto())
    }

    /// Makes the room smaller, after a prompt that we took for `estimate` tokens was refused as too long.
    pub fn shrink(&mut self, estimate: usize, refusal: &str) {
        self.room = room_after(estimate, refusal).min(self.room);
    }
}

/// A refusal often names the limit and the true count, which also corrects our estimate.
fn room_after(estimate: usize, refusal: &str) -> usize {
    static LIMIT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"(?i)(?:context (?:length|size|window)(?: is| of only| of)?|limit:?|allowed|n_ctx:?|>) ?\(?([0-9]{3,9})",
        )
        .expect("valid")
    });
    let refusal = refusal.replace(',', "");
    let Some(limit) = LIMIT.captures(&refusal).and_then(|found| found[1].parse::<usize>().ok()) else {
        return estimate / 2;
    };
    let numbers = refusal.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse::<usize>().ok());
    let counted =
        numbers.filter(|number| (limit + 1..estimate.saturating_mul(8)).contains(number)).max().unwrap_or(estimate);
    (estimate as f64 * (0.75 * limit as f64 / counted.max(1) as f64).min(0.7)) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_room_follows_the_figures_in_a_refusal() {
        assert_eq!(room_after(10_000, "request (20000 tokens) exceeds the available context size (4000 tokens)"), 1500);
        assert_eq!(
            room_after(10_000, "This model's maximum context length is 8,000 tokens (request 20261225001)"),
            6000
        );
        assert_eq!(room_after(10_000, "prompt is too long: 10100 tokens > 10000 maximum"), 7000);
        assert_eq!(room_after(10_000, "Cannot truncate prompt with n_keep (20000) >= n_ctx (4000)"), 1500);
        assert_eq!(room_after(10_000, "Prompt exceeds max length"), 5000);
    }
}
