//! What a tool is, and the one adapter between its typed input and a model's JSON.

use std::time::Duration;

use footnote_models::ToolSpec;
use footnote_protocol::record::CallId;
use footnote_protocol::{Activity, Picture, Problem, Result};
use footnote_store::Workspace;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use url::Url;

use super::approval::could_carry_text;
use super::arguments::{mend, schema};
use super::{Approval, Output};
use crate::tables::SessionTables;
use crate::turn::Recorder;

pub trait Tool: Send + Sync + 'static {
    /// Its fields' doc comments are what the model reads about the arguments.
    type Input: DeserializeOwned + JsonSchema + Send;
    const NAME: &'static str;
    /// Says when to use the tool, and when not to.
    const DESCRIPTION: &'static str;
    /// Offered to small models too, which are lost among many tools.
    const IS_BASIC: bool = false;

    /// For a tool whose description depends on the settings.
    fn description(&self) -> String {
        Self::DESCRIPTION.into()
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }

    /// What this call would do that may need the user's approval.
    fn approval(&self, _input: &Self::Input) -> Result<Option<Approval>> {
        Ok(None)
    }

    /// The future is dropped on Stop and at the deadline.
    fn run(&self, input: Self::Input, call: Context<'_>) -> impl Future<Output = Result<Output>> + Send;
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub deadline: Duration,
    /// Whether an identical call in the same turn is answered from the record.
    pub repeats_from_record: bool,
    /// The least time between the starts of two calls in a turn.
    pub spacing: Duration,
    pub calls_per_turn: Option<u32>,
    /// Failures in a row after which the tool is off for the turn.
    pub failures: u32,
}

impl Default for Policy {
    fn default() -> Self {
        Self {
            deadline: Duration::from_secs(30),
            repeats_from_record: false,
            spacing: Duration::ZERO,
            calls_per_turn: None,
            failures: 3,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The characters of source text that the model will be shown.
    pub budget: usize,
    pub(super) recorder: &'a Recorder,
    pub(super) call: CallId,
}

impl Context<'_> {
    /// Adds a line to the timeline. The model does not see it.
    pub fn note(&self, activity: Activity) -> Result<()> {
        self.recorder.note(Some(self.call), activity)
    }

    pub fn question(&self) -> String {
        self.recorder.questions().pop().unwrap_or_default()
    }

    /// Whether the model would need approval to open `url`.
    pub fn needs_approval(&self, url: &Url) -> Result<bool> {
        could_carry_text(self.recorder, url)
    }

    pub fn workspace(&self) -> Result<Workspace> {
        self.recorder.history.workspace(&self.recorder.session)
    }

    pub fn tables(&self) -> Result<SessionTables> {
        SessionTables::of(&self.recorder.history, &self.recorder.session)
    }

    /// None if it is no picture.
    pub fn keep_picture(&self, name: &str, bytes: &[u8]) -> Result<Option<Picture>> {
        self.recorder.history.add_picture(&self.recorder.session, name, bytes)
    }

    /// The identity of the attachment that has just this text.
    pub fn document_with(&self, text: &str) -> Result<Option<String>> {
        self.recorder.history.document_with(&self.recorder.session, text)
    }
}

/// A call with valid arguments, not yet started.
pub struct Prepared<'a> {
    pub approval: Option<Approval>,
    pub work: BoxFuture<'a, Result<Output>>,
}

pub trait AnyTool: Send + Sync {
    fn name(&self) -> &str;
    fn is_basic(&self) -> bool;
    fn spec(&self) -> ToolSpec;
    fn policy(&self) -> Policy;
    fn prepare<'a>(&'a self, arguments: Map<String, Value>, call: Context<'a>) -> Result<Prepared<'a>>;
}

impl<T: Tool> AnyTool for T {
    fn name(&self) -> &str {
        T::NAME
    }

    fn is_basic(&self) -> bool {
        T::IS_BASIC
    }

    fn spec(&self) -> ToolSpec {
        ToolSpec { name: T::NAME.into(), description: self.description(), schema: schema::<T::Input>() }
    }

    fn policy(&self) -> Policy {
        Tool::policy(self)
    }

    fn prepare<'a>(&'a self, arguments: Map<String, Value>, call: Context<'a>) -> Result<Prepared<'a>> {
        let input: T::Input =
            serde_path_to_error::deserialize(mend(arguments, &schema::<T::Input>())).map_err(|error| {
                Problem::BadArguments { tool: T::NAME.into(), detail: crate::abridged(&error.to_string(), 300) }
            })?;
        Ok(Prepared { approval: self.approval(&input)?, work: self.run(input, call).boxed() })
    }
}
