//! The names under which models see servers' tools: `SERVER__TOOL`, which no built-in tool's is like.
//!
//! Each depends on nothing but its server's and its own, so it stays the same when other servers come and go.

use footnote_mcp::RemoteTool;
use footnote_protocol::abridged;
use footnote_protocol::mcp::SEPARATOR;
use footnote_store::sha256;

use crate::config::is_plain_name;

const NAME_CHARS: usize = 64;
const SERVER_CHARS: usize = 24;
const DESCRIPTION_CHARS: usize = 2000;
const DIGEST_CHARS: usize = 6;

pub fn offered_name(server: &str, tool: &str) -> String {
    let prefix = server_prefix(server) + SEPARATOR;
    let room = NAME_CHARS - prefix.len();
    prefix + &if is_plain_name(tool) && tool.len() <= room { tool.into() } else { marked(&words(tool), tool, room) }
}

/// A prefix has no separator in it, and begins with a letter, as some providers demand.
pub fn server_prefix(server: &str) -> String {
    let begins_well = |text: &str| text.starts_with(|c: char| c.is_ascii_alphabetic());
    let is_ambiguous = server.contains(SEPARATOR) || server.ends_with('_');
    if is_plain_name(server) && begins_well(server) && !is_ambiguous && server.len() <= SERVER_CHARS {
        return server.into();
    }
    let stem = words(server);
    marked(&if begins_well(&stem) { stem } else { format!("mcp{stem}") }, server, SERVER_CHARS)
}

/// The user is shown the same description as the model.
pub fn shown_description(tool: &RemoteTool) -> String {
    abridged(if tool.description.trim().is_empty() { &tool.name } else { &tool.description }, DESCRIPTION_CHARS)
}

fn words(name: &str) -> String {
    name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A digest tells apart the names that come to the same stem.
fn marked(stem: &str, original: &str, room: usize) -> String {
    let stem: String = stem.chars().take(room - DIGEST_CHARS - 1).collect();
    format!("{stem}-{}", &sha256(original)[..DIGEST_CHARS])
}

pub fn key_name(server: &str, secret: &str) -> String {
    format!("mcp.{server}.{secret}")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_gets_a_safe_name_of_its_own() {
        assert_eq!(offered_name("notes", "search_web"), "notes__search_web");
        let (long, longer) = ("x".repeat(90), "x".repeat(91));
        let parts = ["a", "a_", "_a", "a__a", "a.b", "a b", "a-b", "笔记", "日记", "1", "", &long, &longer];
        let names: HashSet<_> = parts.iter().flat_map(|server| parts.map(|tool| offered_name(server, tool))).collect();
        assert_eq!(names.len(), parts.len().pow(2));
        assert!(
            names.iter().all(|name| is_plain_name(name) && name.len() <= 64 && name.starts_with(char::is_alphabetic))
        );
    }
}
