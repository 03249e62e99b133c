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
        let (url, question) = match self {
            Self::Use(consent) => return consent.obtain(recorder, call).await,
            Self::Search { queries } => ("the searches".into(), Activity::ApprovalToSearch { queries }),
            Self::Open(url) if could_carry_text(recorder, &url)? => {
                (url.to_string(), Activity::ApprovalNeeded { url: url.into() })
            }
            Self::Type { url, text } if holds_private_material(recorder)? => {
                (url.to_string(), Activity::ApprovalToType { url: url.into(), text })
            }
            Self::Send { url, method, content, changes } if changes || holds_private_material(recorder)? => {
                (url.to_string(), Activity::ApprovalToSend { method, url: url.into(), content })
            }
            _ => return Ok(()),
        };
        if recorder.is_allowed(call, question).await? { Ok(()) } else { Err(Problem::NotApproved { url }) }
    }
}

/// Whether opening `url` would have to be asked about.
pub fn could_carry_text(recorder: &Recorder, url: &Url) -> Result<bool> {
    Ok(holds_private_material(recorder)? && !was_seen(recorder, url)?)
}

/// On any branch, since the tables and files of a hidden one are still within the model's reach.
fn holds_private_material(recorder: &Recorder) -> Result<bool> {
    let names_database = |call: &Call| {
        call.tool == "run_sql" && parse_arguments(&call.arguments).is_ok_and(|given| given.contains_key("database"))
    };
    // Even a server's error may quote something private.
    let is_private = |call: &Call| names_database(call) || server_and_tool(&call.tool).is_some();
    let asks_privately = |item: &Item| match view::unwrapped(&item.entry) {
        Entry::Reply(reply) => reply.calls.iter().any(is_private),
        // An attached table outlasts its file.
        Entry::Question(question) => question.job == Job::CheckDraft || !question.attachments.is_empty(),
        _ => false,
    };
    let uploads = recorder.history.workspace(&recorder.session)?.path().join(UPLOADS);
    Ok(std::fs::read_dir(uploads).is_ok_and(|mut files| files.next().is_some())
        || recorder.history.sources(&recorder.session)?.iter().any(|source| source.kind == SourceKind::Document)
        || recorder.history.items(&recorder.session)?.iter().any(asks_privately))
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
    // With its fragment, which no server is sent but a page's script can read.
    Ok(typed || recorder.history.has_seen_address(&recorder.session, url.as_str())?)
}

fn mentions(text: &str, url: &Url) -> bool {
    addresses_in(text, url.scheme()).any(|typed| typed == *url || without_fragment(&typed) == url.as_str())
}

/// Each word that can be read as an address. People leave out the scheme, and put punctuation after an address.
pub fn addresses_in(text: &str, scheme: &str) -> impl Iterator<Item = Url> {
    let parts = |c: char| c.is_whitespace() || "<>\"“”，。；？！（）".contains(c);
    // Chinese may run straight into an address, or be part of one.
    let words = text.split(parts).flat_map(|word| word.split(|c: char| !c.is_ascii()).chain([word]));
    words
        .flat_map(|word| [word, word.trim_matches(['(', ')', '[', ']', '.', ',', ';', ':', '?', '!', '\''])])
        .filter_map(move |word| {
            Url::parse(&if word.contains("://") { word.to_owned() } else { format!("{scheme}://{word}") }).ok()
        })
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
            assert!(!mentions(text, &url("https://a.example/x?y=1#secret")), "{text}");
            assert!(!mentions(text, &url("https://a.example/x")), "{text}");
        }
        assert!(mentions("See a.example/#/mills.", &url("https://a.example/#/mills")));
    }
}
