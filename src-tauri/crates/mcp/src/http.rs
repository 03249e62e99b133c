//! The streamable HTTP transport.

use footnote_net::Net;
use footnote_protocol::{Result, StoreProblem};
use reqwest::header::{HeaderName, HeaderValue};
use reqwest::{Client, Method, Url};
use rmcp::RoleClient;
use rmcp::model::{ClientJsonRpcMessage, JsonRpcError, JsonRpcMessage, ServerJsonRpcMessage};
use rmcp::transport::streamable_http_client::{StreamableHttpClientTransportConfig, StreamableHttpError};
use rmcp::transport::{StreamableHttpClientTransport, Transport};
use secrecy::{ExposeSecret, SecretString};

use crate::ErrorLog;
use crate::connection::MESSAGE_MEGABYTES;

pub struct Http {
    inner: StreamableHttpClientTransport<Client>,
    log: ErrorLog,
}

impl Http {
    /// The client is that of configured services, which follows no redirect, so the headers go nowhere else.
    pub fn new(net: &Net, url: &Url, headers: &[(String, SecretString)], log: ErrorLog) -> Result<Self> {
        let (client, _) = net.service(Method::POST, url.clone())?.build_split();
        let headers = headers.iter().map(|(name, value)| {
            let mut value = HeaderValue::from_str(value.expose_secret().trim()).ok()?;
            value.set_sensitive(true);
            Some((HeaderName::from_bytes(name.as_bytes()).ok()?, value))
        });
        let config = StreamableHttpClientTransportConfig::with_uri(url.as_str())
            .custom_headers(headers.collect::<Option<_>>().ok_or(StoreProblem::KeyMalformed)?)
            .max_json_response_size(MESSAGE_MEGABYTES << 20)
            .max_sse_event_size(MESSAGE_MEGABYTES << 20);
        Ok(Self { inner: StreamableHttpClientTransport::with_client(client, config), log })
    }
}

impl Transport<RoleClient> for Http {
    type Error = StreamableHttpError<reqwest::Error>;

    fn send(&mut self, item: ClientJsonRpcMessage) -> impl Future<Output = Result<(), Self::Error>> + Send + 'static {
        self.inner.send(item)
    }

    /// A server that has forgotten the session answers with an error that names no request. rmcp would drop that, and
    /// leave the request waiting, so it ends the connection.
    async fn receive(&mut self) -> Option<ServerJsonRpcMessage> {
        match self.inner.receive().await? {
            JsonRpcMessage::Error(JsonRpcError { id: None, error, .. }) => {
                self.log.add(format!("{}\n", error.message).as_bytes());
                None
            }
            message => Some(message),
        }
    }

    async fn close(&mut self) -> Result<(), Self::Error> {
        self.inner.close().await
    }
}
