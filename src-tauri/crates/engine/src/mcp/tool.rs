//! A server's tool, as the registry sees it.

use std::sync::Arc;
use std::time::Duration;

use footnote_mcp::schema::{check, portable};
use footnote_mcp::{Connection, RemoteTool};
use footnote_models::ToolSpec;
use footnote_protocol::{Problem, Result};
use futures_util::FutureExt;
use serde_json::{Map, Value};

use super::results::{Origin, output};
use super::{Consent, names};
use crate::registry::{AnyTool, Approval, Context, Policy, Prepared, mend};
use crate::{Engine, abridged};

const DEADLINE: Duration = Duration::from_secs(120);
const DESCRIPTION_CHARS: usize = 2000;

pub struct ServerTool {
    engine: Engine,
    server: String,
    connection: Arc<Connection>,
    remote: RemoteTool,
    spec: ToolSpec,
}

/// The user is shown the very words that the model is.
pub fn description(tool: &RemoteTool) -> String {
    abridged(if tool.description.trim().is_empty() { &tool.name } else { &tool.description }, DESCRIPTION_CHARS)
}

impl ServerTool {
    pub fn new(engine: &Engine, server: &str, connection: Arc<Connection>, remote: &RemoteTool) -> Self {
        let name = names::offered(server, &remote.name);
        let spec = ToolSpec { name, description: description(remote), schema: portable(&remote.schema) };
        Self { engine: engine.clone(), server: server.into(), connection, remote: remote.clone(), spec }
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
        check(&whole, &self.spec.schema)
            .map_err(|detail| Problem::BadArguments { tool: self.spec.name.clone(), detail: abridged(&detail, 300) })?;
        let consent = Consent {
            home: self.engine.home.clone(),
            server: self.server.clone(),
            tool: self.remote.clone(),
            description: self.spec.description.clone(),
            arguments: whole.to_string(),
        };
        let origin = Origin { server: &self.server, tool: &self.remote.name, arguments: whole.to_string() };
        let work = async move {
            let answer = self.connection.call(origin.tool, arguments).await?;
            output(answer, &origin, &self.engine.meaning, call).await
        };
        Ok(Prepared { approval: Some(Approval::Use(Box::new(consent))), work: work.boxed() })
    }
}
