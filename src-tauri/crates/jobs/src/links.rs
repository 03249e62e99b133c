//! Which links of an answer may be followed. One that the model composed could carry private text to any server.

use footnote_evidence::markdown::each_content;
use footnote_net::{canonical, parse_address};
use footnote_protocol::record::Job;
use footnote_protocol::{Inline, Source, Turn};

/// Whether `link` is one of `opened`. It may leave out a fragment or a tracking parameter, but not add or change one.
pub fn is_among<'a>(link: &str, opened: impl Iterator<Item = &'a str>) -> bool {
    let Ok(link) = parse_address(link) else { return false };
    opened.filter_map(|url| parse_address(url).ok()).any(|url| {
        let is_known = |pair| url.query_pairs().any(|known| known == pair);
        canonical(&url) == canonical(&link)
            && link.fragment().is_none_or(|fragment| url.fragment() == Some(fragment))
            && link.query_pairs().all(is_known)
    })
}

/// Leaves only the words of each link that leads to none of the sources. A draft's links are the user's own.
pub fn disable_unopened_links(turn: &mut Turn, sources: &[Source]) {
    if turn.job != Job::CheckDraft {
        each_content(&mut turn.blocks, &mut |_, content| {
            for run in content {
                if let Inline::Text { style, .. } = run {
                    style
                        .link
                        .take_if(|link| !is_among(link, sources.iter().filter_map(|source| source.url.as_deref())));
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_may_drop_a_part_of_its_address_and_add_none() {
        let is_live = |link| is_among(link, ["https://a.example/mills?id=1&utm_source=x"].into_iter());
        assert!(is_live("https://a.example/mills?id=1&utm_source=x") && is_live("https://www.a.example/mills/?id=1"));
        for added in ["?id=1#secret", "?id=1&utm_source=secret", "?id=1&fbclid=secret", "?id=1&=secret", "?id=2"] {
            assert!(!is_among(
                &format!("https://a.example/mills{added}"),
                ["https://a.example/mills?id=1"].into_iter()
            ));
        }
    }
}
