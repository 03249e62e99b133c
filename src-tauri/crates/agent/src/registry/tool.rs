//! What a tool is, and the one adapter between its typed input and a model's JSON.

use std::time::Duration;

use footnote_models::ToolSpec;
use footnote_protocol::{AgentProblem, Result, Title, abridged};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::approval::Outgoing;
use super::arguments::{mend, schema};
use super::context::Context;
use super::output::Output;
use super::privacy::Reads;

/// What bears on privacy has no default here, so a tool that leaves it out does not compile.
pub trait Tool: Send + Sync + 'static {
    /// The doc comments of its fields are what the model reads about the arguments.
    type Input: DeserializeOwned + JsonSchema + Send;
    const NAME: &'static str;
    const TITLE: Title;
    /// This tells the model when to use the tool, and when not to.
    const DESCRIPTION: &'static str;
    const READS: Reads;
    const GUESTS: Guests;
    /// Small models are lost among many tools, so they are offered only the basic ones.
    const IS_BASIC: bool = false;

    /// Says what this call would send out of the computer. The registry then asks the user, if it must.
    fn sends(&self, input: &Self::Input) -> Result<Outgoing<'_>>;

    /// The future is dropped on Stop and at the deadline.
    fn run(&self, input: Self::Input, call: Context<'_>) -> impl Future<Output = Result<Output>> + Send;

    /// Override this if the description depends on the settings.
    fn description(&self) -> String {
        Self::DESCRIPTION.into()
    }

    fn policy(&self) -> Policy {
        Policy::default()
    }
}

/// Whether another assistant may call a tool through `footnote mcp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guests {
    /// Use this only for a tool that changes nothing, and reaches neither a workspace nor a database.
    Allowed,
    Refused,
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub deadline: Duration,
    /// Whether an identical call in the same turn is answered from the record.
    pub repeats_from_record: bool,
    /// This is the least time between the starts of two calls in a turn.
    pub spacing: Duration,
    pub calls_per_turn: Option<u32>,
    /// After this many failures in a row, the tool is off for the turn.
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

/// This is a call with valid arguments that has not started yet.
pub struct Prepared<'a> {
    pub outgoing: Outgoing<'a>,
    pub work: BoxFuture<'a, Result<Output>>,
}

/// A tool whose input is JSON. Only a tool that is found while the app runs implements this by hand.
pub trait AnyTool: Send + Sync {
    fn name(&self) -> &str;
    fn reads(&self) -> Reads;
    fn guests(&self) -> Guests;
    fn is_basic(&self) -> bool;
    fn spec(&self) -> ToolSpec;
    fn policy(&self) -> Policy;
    fn prepare<'a>(&'a self, arguments: Map<String, Value>, call: Context<'a>) -> Result<Prepared<'a>>;
}

impl<T: Tool> AnyTool for T {
    fn name(&self) -> &str {
        T::NAME
    }

    fn reads(&self) -> Reads {
        T::READS
    }

    fn guests(&self) -> Guests {
        T::GUESTS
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
                AgentProblem::BadArguments { tool: T::NAME.into(), detail: abridged(&error.to_string(), 300) }
            })?;
        Ok(Prepared { outgoing: self.sends(&input)?, work: self.run(input, call).boxed() })
    }
}
