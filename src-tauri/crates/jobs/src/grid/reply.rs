//! Reads a model's lines of answers, as models really write them.

use std::sync::LazyLock;

use footnote_protocol::abridged;
use footnote_protocol::grid::{AnswerKind, GridColumn};
use regex::Regex;

const VALUE_CHARS: usize = 300;

#[derive(Debug, PartialEq)]
pub struct Said {
    /// This is the column's position, and `passage` is the passage's.
    pub position: usize,
    pub passage: Option<usize>,
    /// None means that the document does not state it.
    pub value: Option<String>,
}

pub fn read_reply(reply: &str, columns: &[&GridColumn]) -> Vec<Said> {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(?i)^[^a-z]*Q([0-9]{1,3}) *[|:：.–—-](.*)$",
            r"(?i)(?:^|\|) *(?:[(\[]?P([0-9]{1,4})(?:[ ,–-]+P?[0-9]+)*[)\]]? *(?:[|:：–—]|- )|([0-9]{1,3}) *\|)(.*[^| ].*)",
            r"(?i)^(?:n/a|null|unknown|-|not (?:\w+ly )?(?:stated|mentioned|specified|reported|given|found|available|provided)|未(?:提及|说明|提供))(?:$| *[|(（,，;]| in th)",
            r"(?i)^(?:(?:none|无|not )|.*\| *none$)",
        ]
        .map(|pattern| Regex::new(pattern).expect("valid"))
    });
    let [opening, with_passage, not_stated, nothing] = &*PATTERNS;
    let read = |line: &str| {
        let line = line.replace("**", "").replace('`', "");
        let line = opening.captures(&line)?;
        let position = line[1].parse::<usize>().ok()?.checked_sub(1)?;
        let (passage, value) = match with_passage.captures(&line[2]) {
            Some(found) => {
                (found.get(1).or(found.get(2))?.as_str().parse::<usize>().ok()?.checked_sub(1), found.get(3)?.as_str())
            }
            None => (None, &line[2]),
        };
        let value = abridged(value.trim_matches([' ', '|', '"']).trim_end_matches('。'), VALUE_CHARS);
        let bare = value.trim_end_matches('.');
        // With a passage, "none" is what the document says.
        let is_absent = not_stated.is_match(bare) || passage.is_none() && nothing.is_match(bare);
        let kind = &columns.get(position)?.kind;
        let value = if is_absent { None } else { fitted(value, kind)? };
        Some(Said { position, passage, value })
    };
    reply.lines().filter_map(read).collect()
}

/// Returns None for a value that is not of its kind, and Some(None) for "none" where that can be no value.
fn fitted(value: String, kind: &AnswerKind) -> Option<Option<String>> {
    let opening = value.split([',', '，', '(', '（', ';']).next()?.trim().trim_end_matches('.').to_lowercase();
    match (kind, opening.as_str()) {
        (AnswerKind::Choice { options }, _) => {
            let is_it = |option: &&String| [&opening, &value.to_lowercase()].contains(&&option.to_lowercase());
            options.iter().find(is_it).cloned().map(Some).or((opening == "none").then_some(None))
        }
        (AnswerKind::YesNo, "yes" | "是") => Some(Some("yes".into())),
        (AnswerKind::YesNo, "no" | "否") => Some(Some("no".into())),
        (AnswerKind::YesNo | AnswerKind::Date, "none") => Some(None),
        (AnswerKind::YesNo, _) | (_, "") => None,
        _ => Some(Some(value)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_gives_its_passage_and_its_value_however_it_is_dressed() {
        let columns = [GridColumn::read("Period?"), GridColumn::read("Blind? [yes/no]")];
        let read = |reply| {
            read_reply(reply, &columns.each_ref())
                .into_iter()
                .map(|said| (said.passage, said.value))
                .collect::<Vec<_>>()
        };
        for (reply, passage, value) in [
            ("Q1 | P2 | 30 days\n\nQ1 is answered in the first passage.", Some(1), Some("30 days")),
            ("| **Q1** | **P2** | 30 days |", Some(1), Some("30 days")),
            ("Q1: Period? | P2,3 | 30 days", Some(1), Some("30 days")),
            ("Q1 | 2 | 30 days", Some(1), Some("30 days")),
            ("Q1 | P2 | -3.5%", Some(1), Some("-3.5%")),
            ("Q1 | 30 |", None, Some("30")),
            ("Q1 | P1 | none", Some(0), Some("none")),
            ("Q1 | none, the passages do not say", None, None),
            ("Q1 | Not explicitly stated", None, None),
            ("Q2 | P1 | Yes, it was double blind", Some(0), Some("yes")),
        ] {
            assert_eq!(read(reply), [(passage, value.map(String::from))], "{reply}");
        }
    }
}
