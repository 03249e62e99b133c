//! When a call needs the user's approval.
//!
//! A hostile page can talk a model into putting a private document's text in an address. So once a session holds such a
//! document, only addresses that the model cannot have composed are opened without asking, and nothing is typed or sent.
//! A request that may change something always needs approval.

use footnote_protocol::{Activity, AgentProblem, Result};
use footnote_record::Decision;
use futures_util::future::BoxFuture;
use url::Url;

use super::context::Context;

/// What a call sends out of the computer.
pub enum Outgoing<'a> {
    Nothing,
    /// A query goes to a service that the user has on.
    Query,
    Open(Url),
    /// The text is typed into a page.
    Type {
        url: Url,
        text: String,
    },
    /// `changes` says whether the request may change something on the server.
    Send {
        url: Url,
        method: String,
        content: String,
        changes: bool,
    },
    /// These queries, one on each line, were made from the user's own text.
    Searches(String),
    /// The tool has rules of its own for when the user is asked.
    WithConsent(Box<dyn Consent + 'a>),
}

pub trait Consent: Send + Sync {
    /// Fails unless the user allows the call.
    fn obtain<'a>(&'a self, call: Context<'a>) -> BoxFuture<'a, Result<()>>;
}

impl Outgoing<'_> {
    /// Waits for the user, if they need to be asked.
    pub(super) async fn approve(self, call: Context<'_>) -> Result<()> {
        let (url, question) = match self {
            Self::WithConsent(consent) => return consent.obtain(call).await,
            Self::Searches(queries) => ("the searches".into(), Activity::ApprovalToSearch { queries }),
            Self::Open(url) if call.needs_approval(&url)? => {
                (url.to_string(), Activity::ApprovalNeeded { url: url.into() })
            }
            Self::Type { url, text } if call.holds_private_material()? => {
                (url.to_string(), Activity::ApprovalToType { url: url.into(), text })
            }
            Self::Send { url, method, content, changes } if changes || call.holds_private_material()? => {
                (url.to_string(), Activity::ApprovalToSend { method, url: url.into(), content })
            }
            Self::Nothing | Self::Query | Self::Open(_) | Self::Type { .. } | Self::Send { .. } => return Ok(()),
        };
        match call.ask_user(question).await? {
            Decision::Once | Decision::Always => Ok(()),
            Decision::Refused => Err(AgentProblem::NotApproved { url }.into()),
        }
    }
}
