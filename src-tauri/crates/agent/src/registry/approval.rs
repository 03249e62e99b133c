//! When a call needs the user's approval.
//!
//! A hostile page can talk a model into sending out the question, or a private document's text. So once a session has
//! read someone else's text or holds such a document, only addresses that the model cannot have composed are opened
//! without asking, and nothing is typed. A query is asked about if it has private words in it. A request that may change
//! something always needs approval.

use footnote_net::owner_of;
use footnote_protocol::{Activity, AgentProblem, Result};
use footnote_record::Decision;
use futures_util::future::BoxFuture;
use url::Url;

use super::context::Context;

/// What a call sends out of the computer.
pub enum Outgoing<'a> {
    Nothing,
    /// A query goes to the user's own database.
    ToOwnDatabase,
    /// This text goes to a service that the user has on.
    Query(String),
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
        let for_site = |url: &Url| -> Result<_> {
            Ok(Some(Activity::SiteAllowed { site: owner_of(url), is_private: call.holds_private_material()? }))
        };
        // The last of the three is what "allow for this session" records.
        let (url, question, allowance) = match self {
            Self::WithConsent(consent) => return consent.obtain(call).await,
            Self::Searches(queries) => ("the searches".into(), Activity::ApprovalToSearch { queries }, None),
            Self::Query(query) => {
                let words = call.carried_by(&query).await?.join(", ");
                if words.is_empty() {
                    return Ok(());
                }
                return match call.ask_user(Activity::ApprovalToQuery { query, words: words.clone() }).await? {
                    Decision::Once => Ok(()),
                    Decision::Always => call.note(Activity::QueriesAllowed),
                    Decision::Refused => Err(AgentProblem::QueryNotApproved { words }.into()),
                };
            }
            Self::Open(url) if call.needs_approval(&url)? => {
                (url.to_string(), Activity::ApprovalNeeded { url: url.to_string() }, for_site(&url)?)
            }
            Self::Type { url, text } if call.guards(&url)? => {
                (url.to_string(), Activity::ApprovalToType { url: url.to_string(), text }, for_site(&url)?)
            }
            Self::Send { url, method, content, changes } if changes || call.guards(&url)? => {
                (url.to_string(), Activity::ApprovalToSend { method, url: url.into(), content }, None)
            }
            Self::Nothing | Self::ToOwnDatabase | Self::Open(_) | Self::Type { .. } | Self::Send { .. } => {
                return Ok(());
            }
        };
        match (call.ask_user(question).await?, allowance) {
            (Decision::Always, Some(allowance)) => call.note(allowance),
            (Decision::Once | Decision::Always, _) => Ok(()),
            (Decision::Refused, _) => Err(AgentProblem::NotApproved { url }.into()),
        }
    }
}
