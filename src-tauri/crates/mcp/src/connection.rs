//! One connection, over a program's standard streams or streamable HTTP. The caller sets the deadlines.

use std::time::Duration;

use footnote_net::Net;
use footnote_process::OwnExecutable;
use footnote_protocol::{FileProblem, McpProblem, Problem, Result, one_line};
use reqwest::Url;
use rmcp::model::{
    CallToolRequest, CallToolRequestParams, CancelledNotificationParam, ClientCapabilities, ClientConfig,
    ClientRequest, Implementation, ProtocolVersion, RequestId, ServerResult,
};
use rmcp::service::{ClientInitializeError, PeerRequestOptions, RunningService};
use rmcp::transport::DynamicTransportError;
use rmcp::transport::streamable_http_client::StreamableHttpError;
use rmcp::{Peer, RoleClient, ServiceError, ServiceExt};
use secrecy::SecretString;
use serde_json::{Map, Value};

use crate::http::Http;
use crate::redact::Redactor;
use crate::{Answer, ErrorLog, program};

pub const MESSAGE_MEGABYTES: usize = 16;
const DETAIL_CHARS: usize = 500;
/// For the error output of a program that has failed, which says why.
const LAST_WORDS: Duration = Duration::from_secs(1);

pub struct Server {
    pub name: String,
    pub target: Target,
    /// The folder that a program runs in, unless this is empty.
    pub cwd: String,
    /// A program's environment variables, or the headers for an address.
    pub secrets: Vec<(String, SecretString)>,
    /// The secrets that are within its arguments or its address.
    pub inline: Vec<(String, SecretString)>,
}

pub enum Target {
    Program { command: String, args: Vec<String> },
    Address(Url),
}

#[derive(Clone, Debug)]
pub struct RemoteTool {
    pub name: String,
    pub description: String,
    /// As the server gave it.
    pub schema: Value,
}

/// Dropping it ends a program.
pub struct Connection {
    service: RunningService<RoleClient, ClientConfig>,
    wording: Wording,
    credentials: Redactor,
}

impl Connection {
    pub async fn open(server: &Server, own: &OwnExecutable, net: &Net, log: &ErrorLog) -> Result<Self> {
        let all = [&server.secrets[..], &server.inline].concat();
        let wording = Wording { server: server.name.clone(), secrets: Redactor::of_all(&all) };
        log.begin(wording.secrets.clone());
        let us = Implementation::new("footnote", env!("CARGO_PKG_VERSION"));
        let client = ClientConfig::new(ClientCapabilities::default(), us)
            .with_protocol_version(ProtocolVersion::LATEST_WITH_INITIALIZE);
        let started = match &server.target {
            Target::Program { command, args } => {
                let streams = program::start(own, server, command, args).await?;
                let logging = log.follow(streams.errors);
                let started = client.serve((streams.output, streams.input)).await;
                if started.is_err() {
                    let _ = tokio::time::timeout(LAST_WORDS, logging).await;
                }
                started
            }
            Target::Address(url) => client.serve(Http::new(net, url, &server.secrets, log.clone())?).await,
        };
        let service = started.map_err(|error| wording.of_start(&error))?;
        Ok(Self { service, wording, credentials: Redactor::of_credentials(&all) })
    }

    pub fn is_closed(&self) -> bool {
        self.service.is_transport_closed()
    }

    pub async fn tools(&self) -> Result<Vec<RemoteTool>> {
        let listed = self.service.list_all_tools().await.map_err(|error| self.wording.of_request(&error))?;
        let tools = listed.into_iter().map(|tool| RemoteTool {
            name: tool.name.into_owned(),
            description: self.credentials.apply(tool.description.as_deref().unwrap_or_default()),
            schema: Value::Object((*tool.input_schema).clone()),
        });
        Ok(tools.collect())
    }

    /// Dropping the future tells the server to stop.
    pub async fn call(&self, tool: &str, arguments: Map<String, Value>) -> Result<Answer> {
        let params = CallToolRequestParams::new(tool.to_owned()).with_arguments(arguments);
        let request = ClientRequest::CallToolRequest(CallToolRequest::new(params));
        let sent = self.service.send_cancellable_request(request, PeerRequestOptions::no_options()).await;
        let handle = sent.map_err(|error| self.wording.of_request(&error))?;
        let mut unanswered = Unanswered { peer: handle.peer.clone(), request: Some(handle.id.clone()) };
        let response = handle.await_response().await;
        unanswered.request.take();
        match response {
            Ok(ServerResult::CallToolResult(result)) => {
                let redactor = if result.is_error == Some(true) { &self.wording.secrets } else { &self.credentials };
                Ok(Answer::new(result, redactor))
            }
            Ok(_) => Err(self.wording.of_request(&ServiceError::UnexpectedResponse)),
            Err(error) => Err(self.wording.of_request(&error)),
        }
    }
}

/// Cancels its request when dropped.
struct Unanswered {
    peer: Peer<RoleClient>,
    request: Option<RequestId>,
}

impl Drop for Unanswered {
    fn drop(&mut self) {
        if let (Some(request), Ok(runtime)) = (self.request.take(), tokio::runtime::Handle::try_current()) {
            let (peer, notice) = (self.peer.clone(), CancelledNotificationParam::new(Some(request), None));
            runtime.spawn(async move { peer.notify_cancelled(notice).await.is_ok() });
        }
    }
}

/// Makes problems of rmcp's errors, which may quote a secret or the address.
struct Wording {
    server: String,
    secrets: Redactor,
}

impl Wording {
    fn of_start(&self, error: &ClientInitializeError) -> Problem {
        match error {
            _ if error.is_authorization_required() => McpProblem::Unauthorized { server: self.server.clone() }.into(),
            ClientInitializeError::ConnectionClosed(_) => self.ended(),
            ClientInitializeError::TransportError { error, .. } => self.of_transport(error),
            other => self.failed(&other.to_string()),
        }
    }

    fn of_request(&self, error: &ServiceError) -> Problem {
        match error {
            _ if error.is_authorization_required() => McpProblem::Unauthorized { server: self.server.clone() }.into(),
            ServiceError::TransportClosed => self.ended(),
            ServiceError::TransportSend(error) => self.of_transport(error),
            ServiceError::ResponseTooLarge { .. } => {
                FileProblem::TooLarge { name: self.server.clone(), megabytes: MESSAGE_MEGABYTES }.into()
            }
            ServiceError::McpError(error) => self.failed(&error.message),
            other => self.failed(&other.to_string()),
        }
    }

    fn of_transport(&self, error: &DynamicTransportError) -> Problem {
        match error.error.downcast_ref::<StreamableHttpError<reqwest::Error>>() {
            Some(StreamableHttpError::Client(error)) => self.failed(&footnote_net::cause(error)),
            Some(other) => self.failed(&other.to_string()),
            None => self.ended(),
        }
    }

    fn ended(&self) -> Problem {
        McpProblem::Ended { server: self.server.clone() }.into()
    }

    fn failed(&self, detail: &str) -> Problem {
        // rmcp cuts a reply that it cannot read, perhaps through a secret, whose rest would not be recognised.
        let detail = detail.split_inclusive("unrecognized JSON-RPC message").next().unwrap_or_default();
        let line = one_line(&self.secrets.apply(detail));
        McpProblem::Failed { server: self.server.clone(), detail: line.chars().take(DETAIL_CHARS).collect() }.into()
    }
}
