//! A draft's own citations. People and assistants number them or name their authors, and list the addresses at the end
//! or put them inline.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use footnote_protocol::SourceId;
use regex::{Captures, Regex};

use super::reference_list::{ADDRESS, ReferenceList, address_in};

/// A citation has at most three digits, and a draft's own are low, so inline and named ones count down from here.
const HIGHEST: SourceId = 999;

/// Returns the text without its list of references and with every mark as `[n]`, and the address of each number.
pub fn lift_references(text: &str) -> (String, HashMap<SourceId, String>) {
    static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"^ {0,3}(?:[-*] )?(?:\[(?<mark>[0-9]{1,3}|\^[\w-]+)\](?<colon>:)? |(?<item>[0-9]{1,3})[.)] )",
            r"\[\[?\^?[0-9]{1,3}\]?\]\((?<url>ADDRESS)\)",
            r"\[(?<mark>\^[\w-]+)\]",
            r"\[([0-9]{1,3}(?: ?[,–-] ?[0-9]{1,3})*)\]",
        ]
        .map(|pattern| Regex::new(&pattern.replace("ADDRESS", ADDRESS)).expect("valid"))
    });
    let [reference, inline, named, numbered] = &*PATTERNS;
    let (mut addresses, mut names) = (HashMap::new(), Vec::<String>::new());
    let mut number = |name: &str| {
        name.trim_start_matches('^').parse().unwrap_or_else(|_| {
            if !names.iter().any(|known| known == name) {
                names.push(name.into());
            }
            HIGHEST.saturating_sub(names.iter().position(|known| known == name).unwrap_or_default() as SourceId)
        })
    };
    let (text, list) = ReferenceList::cut_from(text);
    let text = list.with_citations_as_marks(&text);
    for entry in &list.entries {
        addresses.extend(entry.address.clone().map(|url| (number(&entry.mark), url)));
    }
    let (mut body, mut cited, mut may_be_list) = (String::new(), HashSet::<String>::new(), false);
    for line in text.lines() {
        // A sentence may begin with a citation, and a numbered one may hold a link. A reference is also cited above.
        let listed = reference.captures(line).filter(|found| match (found.name("mark"), found.name("item")) {
            (Some(mark), _) => found.name("colon").is_some() || may_be_list && cited.contains(mark.as_str()),
            (_, item) => {
                item.is_some_and(|item| cited.contains(item.as_str()))
                    && address_in(line).is_some()
                    && !numbered.is_match(line)
            }
        });
        may_be_list = listed.is_some()
            || line.trim().is_empty()
            || line.starts_with('#')
            || line.trim_end_matches(['*', ' ']).ends_with([':', '：']);
        match listed.as_ref().and_then(|found| found.name("mark").or(found.name("item"))) {
            Some(mark) => addresses.extend(address_in(line).map(|url| (number(mark.as_str()), url))),
            None => {
                let bare = inline.replace_all(line, "");
                let marks =
                    numbered.find_iter(&bare).flat_map(|found| found.as_str().split(|c: char| !c.is_ascii_digit()));
                cited.extend(marks.map(str::to_owned));
                body.extend([line, "\n"]);
            }
        }
    }
    let body = inline.replace_all(&body, |found: &Captures<'_>| {
        let mark = number(&found["url"]);
        addresses.extend(address_in(&found["url"]).map(|url| (mark, url)));
        format!("[{mark}]")
    });
    (named.replace_all(&body, |found: &Captures<'_>| format!("[{}]", number(&found["mark"]))).into(), addresses)
}

#[cfg(test)]
mod tests {
    use crate::Draft;

    #[test]
    fn a_link_is_found_however_it_is_cited() {
        for text in [
            "The old tide mill by the quay, as its last owner wrote,\n[closed](https://a.example/x_(y)) for good in 1957.",
            "The mill [closed](https://a.example/x_(y)) in 1957.",
            "The mill closed in 1957. ([Gazette](https://a.example/x_(y)))",
            "The mill closed in 1957 [[3]](https://a.example/x_(y)).",
            "The mill closed in 1957.[^mill]\n\n[^mill]: The Gazette, <https://a.example/x_(y)>.",
            "The mill closed in 1957 [1][2].\n\n## Sources\n\n[1] The Gazette. https://a.example/x_(y).\n[2] A. Thorne, Mills of 1990.",
            "The mill closed in 1957 [1].\n\n1. [The Gazette of 1958](https://a.example/x_(y))",
        ] {
            let draft = Draft::parse(text);
            assert_eq!((draft.blocks.len(), draft.claims.len()), (1, 1), "{text}");
            assert_eq!(draft.claims[0].links, ["https://a.example/x_(y)"], "{text}");
        }
    }

    #[test]
    fn a_sentence_is_not_taken_for_a_reference() {
        for text in [
            "1. The mill closed in 1957, says https://a.example/x today.",
            "1. The mill closed in 1957 [[1]](https://a.example/x).",
            "[3] reports that the mill closed in 1957.",
            "As its last owner wrote to the county [2], the old tide mill closed\n[2] in 1957.",
        ] {
            assert!(Draft::parse(text).claims.last().is_some_and(|claim| claim.text.contains("1957")), "{text}");
        }
    }
}
