//! Whether a session holds private material, and whether the model could have put some of it in an address.

use std::collections::{HashMap, HashSet};

use footnote_net::{addresses_in, without_fragment};
use footnote_protocol::record::{Call, CallId, CallStatus, Entry, Item, Job, Question};
use footnote_protocol::{Result, Source, SourceKind};
use footnote_record::{Draft, Recorder, parse_arguments, view};
use footnote_store::{DOWNLOADS, UPLOADS};
use url::Url;

/// What a tool can show the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reads {
    /// It reads what anyone can read, or nothing at all.
    Public,
    /// It reads the session's own files and tables. Whatever is private among them has made the session private already.
    Session,
    /// It reads the user's own data, so its call makes the session private.
    Private,
    /// It reads the user's own data when it is given this argument, and otherwise only the session's.
    PrivateWith(&'static str),
}

/// What each tool reads, by its name.
pub type Declared = HashMap<String, Reads>;

/// Looks at every branch, since the tables and files of a hidden one are still within the model's reach.
pub fn holds_private_material(recorder: &Recorder, declared: &Declared, current: CallId) -> Result<bool> {
    let Recorder { history, session, .. } = recorder;
    let uploads = history.workspace(session)?.path().join(UPLOADS);
    let has_uploads = std::fs::read_dir(uploads).is_ok_and(|mut files| files.next().is_some());
    Ok(has_uploads
        || history.sources(session)?.iter().any(|source| source.kind == SourceKind::Document)
        || has_private_item(&history.items(session)?, declared, current))
}

fn has_private_item(items: &[Item], declared: &Declared, current: CallId) -> bool {
    let mut private_calls = HashSet::new();
    for item in items {
        match view::unwrapped(&item.entry) {
            // An attached table lasts longer than its file.
            Entry::Question(question) if question.job == Job::CheckDraft || !question.attachments.is_empty() => {
                return true;
            }
            // The model wrote the calls of the current step before it had seen any of their results.
            Entry::Reply(reply) if reply.calls.iter().all(|call| call.id != current) => {
                private_calls.extend(reply.calls.iter().filter(|call| is_private(call, declared)).map(|call| call.id));
            }
            // A refused call never ran. A failed one counts, since its error may quote something private.
            Entry::Outcome(outcome) if outcome.status == CallStatus::Refused => {
                private_calls.remove(&outcome.call);
            }
            _ => {}
        }
    }
    !private_calls.is_empty()
}

fn is_private(call: &Call, declared: &Declared) -> bool {
    match declared.get(&call.tool) {
        Some(Reads::Public | Reads::Session) => false,
        Some(Reads::PrivateWith(argument)) => {
            parse_arguments(&call.arguments).is_ok_and(|given| given.contains_key(*argument))
        }
        // A tool that is no longer known, such as that of a removed MCP server, may have read anything.
        Some(Reads::Private) | None => true,
    }
}

/// Whether a model wrote this call after it had read a page, a hit or a download, any of which may have told it to.
pub fn follows_a_stranger(recorder: &Recorder, current: CallId) -> Result<bool> {
    let Recorder { history, session, .. } = recorder;
    let is_foreign =
        |source: &Source| source.url.is_some() || matches!(source.kind, SourceKind::Page | SourceKind::Snippet);
    let foreign: HashSet<_> =
        history.sources(session)?.into_iter().filter(is_foreign).map(|source| source.id).collect();
    let mut has_read = history.last_imported_item(session)? > 0;
    for item in history.items(session)? {
        match view::unwrapped(&item.entry) {
            Entry::Reply(reply) if reply.calls.iter().any(|call| call.id == current) => {
                return Ok(has_read && reply.model.is_some());
            }
            Entry::Outcome(outcome) => {
                has_read |= outcome.excerpts.iter().any(|excerpt| foreign.contains(&excerpt.source))
                    || outcome.files.iter().any(|path| path.starts_with(DOWNLOADS));
            }
            _ => {}
        }
    }
    Ok(has_read)
}

/// Whether the user typed this address, or a source linked to it.
pub fn was_seen(recorder: &Recorder, url: &Url) -> Result<bool> {
    let gives_it = |question: &Question| {
        mentions(&question.text, url)
            || question.job == Job::CheckDraft
                && Draft::parse(Draft::text_of(question))
                    .links()
                    .into_iter()
                    .any(|link| Url::parse(link).is_ok_and(|link| link == *url))
    };
    let imported = recorder.history.last_imported_item(&recorder.session)?;
    // The trunk leaves out a research's sub-questions, which a model may have written.
    let typed = recorder.with_trunk(|branch| {
        branch
            .iter()
            .any(|item| item.id > imported && matches!(&item.entry, Entry::Question(question) if gives_it(question)))
    });
    // The fragment must match too. No server is sent it, but a page's script can read it.
    Ok(typed || recorder.history.has_seen_address(&recorder.session, url.as_str())?)
}

fn mentions(text: &str, url: &Url) -> bool {
    addresses_in(text, url.scheme()).into_iter().any(|typed| typed == *url || without_fragment(&typed) == url.as_str())
}

#[cfg(test)]
mod tests {
    use footnote_protocol::record::{Outcome, Reply};

    use super::*;

    /// Tells whether the session is private for call number `current`, after one step with call number 1.
    fn is_private_after(tool: &str, arguments: &str, status: Option<CallStatus>, current: CallId) -> bool {
        let declared = [
            ("web", Reads::Public),
            ("files", Reads::Session),
            ("mail", Reads::Private),
            ("sql", Reads::PrivateWith("database")),
        ];
        let call = Call { id: 1, wire_id: String::new(), tool: tool.into(), arguments: arguments.into() };
        let mut entries = vec![Entry::Reply(Reply { calls: vec![call], ..Reply::default() })];
        if let Some(status) = status {
            let (text, excerpts, files, exhibits) = Default::default();
            entries.push(Entry::Outcome(Outcome {
                call: 1,
                status,
                ms: 0,
                text,
                excerpts,
                error: None,
                files,
                exhibits,
            }));
        }
        let items: Vec<Item> =
            entries.into_iter().map(|entry| Item { id: 0, parent: None, at: Default::default(), entry }).collect();
        has_private_item(&items, &declared.map(|(name, reads)| (name.into(), reads)).into(), current)
    }

    #[test]
    fn a_tool_makes_the_session_private_by_what_it_declares() {
        let after = |tool, arguments| is_private_after(tool, arguments, Some(CallStatus::Ok), 2);
        assert!(!after("web", "{}") && !after("files", "{}") && !after("sql", r#"{"query": "SELECT 1"}"#));
        assert!(after("mail", "{}") && after("sql", r#"{"database": "shop"}"#) && after("a_removed_tool", "{}"));
    }

    #[test]
    fn a_call_counts_unless_it_never_ran_or_is_of_the_same_step() {
        for status in [Some(CallStatus::Failed), Some(CallStatus::Stopped), None] {
            assert!(is_private_after("mail", "{}", status, 2), "{status:?}");
        }
        assert!(!is_private_after("mail", "{}", Some(CallStatus::Refused), 2));
        assert!(!is_private_after("mail", "{}", None, 1));
    }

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
