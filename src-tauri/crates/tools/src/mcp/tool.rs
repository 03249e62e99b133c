//! A server's tool, as the registry sees it.

use std::time::Duration;

use footnote_agent::{AnyTool, Consent, Context, Guests, Outgoing, Policy, Prepared, Reads, mend};
use footnote_mcp::schema::{check, portable};
use footnote_models::ToolSpec;
use footnote_protocol::{Activity, AgentProblem, McpProblem, Problem, Result, abridged};
use footnote_record::Decision;
use footnote_services::mcp::{McpServers, ReachedTool, Standing, offered_name, shown_description};
use footnote_services::meaning::Meaning;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use serde_json::{Map, Value};

use super::results::{Origin, output};

const DEADLINE: Duration = Duration::from_secs(120);

pub struct ServerTool {
    servers: McpServers,
    meaning: Meaning,
    reached: ReachedTool,
    spec: ToolSpec,
}

/// A use of a server's tool that is about to be made.
struct Use<'a> {
    tool: &'a ServerTool,
    arguments: String,
}

impl ServerTool {
    pub fn new(reached: ReachedTool, servers: &McpServers, meaning: &Meaning) -> Self {
        let ReachedTool { server, remote, .. } = &reached;
        let name = offered_name(server, &remote.name);
        let spec = ToolSpec { name, description: shown_description(remote), schema: portable(&remote.schema) };
        Self { servers: servers.clone(), meaning: meaning.clone(), reached, spec }
    }

    /// Only what does not fit is mended, since a blank may mean something to the server.
    fn mended(&self, arguments: Map<String, Value>) -> Map<String, Value> {
        let schema = &self.spec.schema;
        let is_required = |name: &str| schema["required"].as_array().is_some_and(|all| all.contains(&name.into()));
        let mend_one = |(name, value): (String, Value)| {
            let fits =
                if value.is_null() { is_required(&name) } else { check(&value, &schema["properties"][&name]).is_ok() };
            if fits {
                return Some((name, value));
            }
            let value = mend(Map::from_iter([(name.clone(), value)]), schema).get_mut(&name)?.take();
            Some((name, value))
        };
        arguments.into_iter().filter_map(mend_one).collect()
    }
}

impl AnyTool for ServerTool {
    fn name(&self) -> &str {
        &self.spec.name
    }

    fn reads(&self) -> Reads {
        Reads::Private
    }

    fn guests(&self) -> Guests {
        Guests::Refused
    }

    fn is_basic(&self) -> bool {
        false
    }

    fn spec(&self) -> ToolSpec {
        self.spec.clone()
    }

    fn policy(&self) -> Policy {
        Policy { deadline: DEADLINE, ..Policy::default() }
    }

    fn prepare<'a>(&'a self, arguments: Map<String, Value>, call: Context<'a>) -> Result<Prepared<'a>> {
        let arguments = self.mended(arguments);
        let whole = Value::from(arguments.clone());
        check(&whole, &self.spec.schema).map_err(|detail| AgentProblem::BadArguments {
            tool: self.spec.name.clone(),
            detail: abridged(&detail, 300),
        })?;
        let ReachedTool { server, connection, remote } = &self.reached;
        let origin = Origin { server, tool: &remote.name, arguments: whole.to_string() };
        let work = async move {
            let answer = connection.call(origin.tool, arguments).await?;
            output(answer, &origin, &self.meaning, call).await
        };
        let consent = Use { tool: self, arguments: whole.to_string() };
        Ok(Prepared { outgoing: Outgoing::WithConsent(Box::new(consent)), work: work.boxed() })
    }
}

impl Consent for Use<'_> {
    fn obtain<'a>(&'a self, call: Context<'a>) -> BoxFuture<'a, Result<()>> {
        self.ask_if_needed(call).boxed()
    }
}

impl Use<'_> {
    async fn ask_if_needed(&self, call: Context<'_>) -> Result<()> {
        let ServerTool { servers, reached, spec, .. } = self.tool;
        let (server, tool) = (reached.server.clone(), reached.remote.name.clone());
        let refusal = Problem::from(McpProblem::NotApproved { server: server.clone(), tool: tool.clone() });
        match servers.standing(reached)? {
            Standing::Off => return Err(refusal),
            Standing::Allowed => return Ok(()),
            Standing::Changed => call.note(Activity::ToolChanged { server: server.clone(), tool: tool.clone() })?,
            Standing::Ask => {}
        }
        let (description, arguments) = (spec.description.clone(), self.arguments.clone());
        match call.ask_user(Activity::ApprovalToUse { server, tool, description, arguments }).await? {
            Decision::Refused => Err(refusal),
            // The server may have been removed or switched off while the call waited.
            _ if servers.standing(reached)? == Standing::Off => Err(refusal),
            Decision::Once => Ok(()),
            Decision::Always => servers.allow_always(reached),
        }
    }
}
