//! When a call needs the user's approval.
//!
//! A hostile page can talk a model into putting a private document's text in an address. So once a session holds
//! such a document, only addresses that the model cannot have composed are opened unasked, and nothing is
//! typed or sent. A request that may change something is always asked about, and so is an MCP server's tool.

use footnote_protocol::mcp::server_and_tool;
use footnote_protocol::record::{Call, CallId, Entry, Item, Job, Question};
use footnote_protocol::{Activity, Problem, Result, SourceKind};
use footnote_store::UPLOADS;
use url::Url;

use super::parse_arguments;
use crate::drafts::{Draft, text_of};
use crate::mcp::Consent;
use crate::reading::without_fragment;
use crate::turn::Recorder;
use crate::view;

pub enum Approval {
    Open(Url),
    Type { url: Url, text: String },
    Send { url: Url, method: String, content: String, changes: bool },
    Use(Box<Consent>),
    Search { queries: String },
}

impl Approval {
    /// Waits for the user, if they need to be asked.
    pub async fn obtain(self, recorder: &Recorder, call: CallId) -> Result<()> {
        let is_private = holds_private_material(recorder)?;
        let (url, question) = match self {
            Self::Use(consent) => return consent.obtain(recorder, call).await,
            Self::Search { queries } => ("the searches".into(), Activity::ApprovalToSearch { queries }),
            Self::Open(url) if is_private && !was_seen(recorder, &url)? => {
                (url.to_string(), Activity::ApprovalNeeded { url: url.into() })
            }
            Self::Type { url, text } if is_private => {
                (url.to_string(), Activity::ApprovalToType { url: url.into(), text })
            }
            Self::Send { url, method, content, changes } if is_private || changes => {
                (url.to_string(), Activity::ApprovalToSend { method, url: url.into(), content })
            }
            _ => return Ok(()),
        };
        if recorder.is_allowed(call, question).await? { Ok(()) } else { Err(Problem::NotApproved { url }) }
    }
}

fn holds_private_material(recorder: &Recorder) -> Result<bool> {
    let names_database = |call: &Call| {
        call.tool == "run_sql" && parse_arguments(&call.arguments).is_ok_and(|given| given.contains_key("database"))
    };
    // Even a server's error may quote something private.
    let is_private = |call: &Call| names_database(call) || server_and_tool(&call.tool).is_some();
    let asks_privately = |item: &Item| match view::unwrapped(&item.entry) {
        Entry::Reply(reply) => reply.calls.iter().any(is_private),
        Entry::Question(question) => question.job == Job::CheckDraft,
        _ => false,
    };
    let uploads = recorder.history.workspace(&recorder.session)?.path().join(UPLOADS);
    Ok(std::fs::read_dir(uploads).is_ok_and(|mut files| files.next().is_some())
        || recorder.with_trunk(|branch| branch.iter().any(asks_privately))
        || recorder.history.sources(&recorder.session)?.iter().any(|source| source.kind == SourceKind::Document))
}

fn was_seen(recorder: &Recorder, url: &Url) -> Result<bool> {
    let gives_it = |question: &Question| {
        mentions(&question.text, url)
            || question.job == Job::CheckDraft
                && Draft::parse(text_of(question))
                    .links()
                    .into_iter()
                    .any(|link| Url::parse(link).is_ok_and(|link| link == *url))
    };
    let imported = recorder.history.last_imported_item(&recorder.session)?;
    // Not a research's sub-questions, which a model may have written.
    let typed = recorder.with_trunk(|branch| {
        branch
            .iter()
            .any(|item| item.id > imported && matches!(&item.entry, Entry::Question(question) if gives_it(question)))
    });
    Ok(typed || recorder.history.has_seen_address(&recorder.session, &without_fragment(url))?)
}

/// People leave out the scheme, and put punctuation after an address.
fn mentions(text: &str, url: &Url) -> bool {
    let parts = |c: char| c.is_whitespace() || "<>\"“”，。；？！（）".contains(c);
    // Chinese may run straight into an address, or be part of one.
    let words = text.split(parts).flat_map(|word| word.split(|c: char| !c.is_ascii()).chain([word]));
    words.flat_map(|word| [word, word.trim_matches(['(', ')', '[', ']', '.', ',', ';', ':', '?', '!', '\''])]).any(
        |word| {
            let whole = if word.contains("://") { word.to_owned() } else { format!("{}://{word}", url.scheme()) };
            Url::parse(&whole).is_ok_and(|typed| without_fragment(&typed) == without_fragment(url))
        },
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_whole_address_counts_as_typed() {
        let url = |text| Url::parse(text).unwrap();
        for text in ["See (https://a.example/x?y=1).", "请看a.example/x?y=1这个页面", "<https://A.example/x?y=1#top>"]
        {
            assert!(mentions(text, &url("https://a.example/x?y=1")), "{text}");
            assert!(!mentions(text, &url("https://a.example/x?y=1&secret=2")), "{text}");
            assert!(!mentions(text, &url("https://a.example/x")), "{text}");
        }
    }
}
