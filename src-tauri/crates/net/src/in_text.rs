//! Finds addresses in what people and models write.

use linkify::{LinkFinder, LinkKind};
use percent_encoding::percent_decode_str;
use url::{Position, Url};

use crate::canonical;

/// No space need stand between these and an address.
const AROUND_ADDRESSES: &str = "<>\"“”，。；？！（）";

/// Every other sign outside ASCII may be part of a name.
const SENTENCE_SIGNS: &str = "“”‘«»，。、；：？！（）《》「」『』【】…—";

/// Returns the first address that begins with `http`.
pub fn first_link(text: &str) -> Option<&str> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]);
    text.match_indices("http").find_map(|(start, _)| {
        let (before, rest) = text.split_at(start);
        if !(rest.starts_with("http://") || rest.starts_with("https://")) {
            return None;
        }
        let stands_apart = before.chars().next_back().is_none_or(|c| !c.is_alphanumeric());
        let link = finder.links(without_words_after(rest, stands_apart)).next()?;
        Some(link.as_str()).filter(|_| link.start() == 0)
    })
}

/// Chinese and Japanese follow an address with no space. They are part of it only where they begin a name, as after
/// `/docs/`, and the writer set the address apart from the words before it. In a wiki's title, or before another slash,
/// they always are.
fn without_words_after(text: &str, stands_apart: bool) -> &str {
    let is_unspaced = |c: char| matches!(c, '\u{2e80}'..='\u{d7ff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..);
    let is_end = |c: char| c.is_whitespace() || SENTENCE_SIGNS.contains(c);
    let word = &text[..text.find(is_end).unwrap_or(text.len())];
    let Some(at) = word.find(is_unspaced) else { return word };
    let (start, rest) = word.split_at(at);
    let begins_name = start.ends_with(['=', '_']) || start.ends_with('/') && start.matches('/').count() > 3;
    // An article's name that is already whole is followed by words, as in `/wiki/Mill_(building)这个页面`.
    let is_title = start.contains("/wiki/") && !start.ends_with(|c: char| c.is_ascii_lowercase() || c == ')');
    if stands_apart && begins_name || is_title || rest.contains('/') && !rest.contains("://") { word } else { start }
}

/// Returns every way in which a word of `text` can be read as an address. One that has no scheme is given `scheme`.
///
/// Approvals rest on this, so it must not miss an address. A link finder would, since it stops at signs such as `|`.
pub fn addresses_in(text: &str, scheme: &str) -> Vec<Url> {
    let mut spellings = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || AROUND_ADDRESSES.contains(c)) {
        // Chinese may be next to an address or part of it, and so may a full stop at its end.
        for piece in word.split(|c: char| !c.is_ascii()).chain([word]) {
            spellings.extend([piece, piece.trim_matches(['(', ')', '[', ']', '.', ',', ';', ':', '?', '!', '\''])]);
        }
    }
    let with_scheme = |text: &str| if text.contains("://") { text.to_owned() } else { format!("{scheme}://{text}") };
    spellings.into_iter().filter_map(|text| Url::parse(&with_scheme(text)).ok()).collect()
}

/// Whether `text` spells out this address, whatever signs stand around it.
pub fn is_written_in(text: &str, url: &Url) -> bool {
    let plain = |text: &str| percent_decode_str(text).decode_utf8_lossy().to_lowercase();
    let written = plain(url[Position::BeforeHost..Position::AfterQuery].trim_end_matches('/'));
    plain(text).contains(&written)
        || addresses_in(text, url.scheme()).iter().any(|given| canonical(given).eq_ignore_ascii_case(&canonical(url)))
}

pub fn without_fragment(url: &Url) -> String {
    url[..Position::AfterQuery].into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sign_in_or_around_an_address_hides_it() {
        for address in [
            "http://a.example/p?d=Ann|91000",
            "http://a.example/p?d=1*",
            "http://a.example/p?d=1.",
            "http://a.example/p/安1",
        ] {
            let url = Url::parse(address).unwrap();
            for (open, close) in [("\"", "\""), ("(", ")."), ("《", "》"), ("`", "`"), ("url=", "")] {
                assert!(is_written_in(&format!("mill {open}{address}{close}"), &url), "{open}{address}");
            }
            assert!(addresses_in(&format!("See \"{address}\", please"), "http").contains(&url), "{address}");
            assert!(!is_written_in("mill a.example Ann 91000", &url));
        }
    }

    #[test]
    fn brackets_and_letters_of_any_script_stay_in_an_address() {
        for path in [
            "Mühle_(Köln)",
            "Мельница",
            "Café–Bar",
            "水磨",
            "水磨_(云岭)",
            "2024年",
            "Category:水磨",
            "ダ・ヴィンチ",
            "हिन्दी",
            "L’Étranger",
        ] {
            let address = format!("https://a.example/wiki/{path}");
            for text in [format!("Sum up {address}."), format!("请看{address}，谢谢"), format!("(see {address})")]
            {
                assert_eq!(first_link(&text), Some(&*address), "{text}");
            }
        }
        assert_eq!(first_link("总结：https://a.example/docs/水磨"), Some("https://a.example/docs/水磨"));
        assert_eq!(first_link("看https://a.example/item/水磨/1"), Some("https://a.example/item/水磨/1"));
        assert_eq!(first_link("https://a.example/mill을 요약해줘"), Some("https://a.example/mill"));
        assert_eq!(first_link("看https://a.example/docs/这一页"), Some("https://a.example/docs/"));
        assert_eq!(first_link("https://a.example/讲了什么"), Some("https://a.example/"));
    }

    #[test]
    fn an_address_is_found_among_punctuation_and_chinese() {
        let wanted = Url::parse("https://a.example/x_(y)?z=1").unwrap();
        for text in [
            "See (https://a.example/x_(y)?z=1).",
            "请看https://a.example/x_(y)?z=1这个页面。",
            "\"https://a.example/x_(y)?z=1\",",
        ] {
            assert_eq!(first_link(text), Some(wanted.as_str()), "{text}");
            assert!(addresses_in(text, "https").contains(&wanted), "{text}");
        }
        assert!(
            addresses_in("看 a.example/水磨。谢谢", "https").contains(&Url::parse("https://a.example/水磨").unwrap())
        );
        assert_eq!(first_link("Write to me@a.example, or see a.example."), None);
    }
}
