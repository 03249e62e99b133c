//! Finds addresses in what people and models write.

use linkify::{LinkFinder, LinkKind};
use url::Url;

/// Chinese puts no space between these and an address.
const CHINESE_PUNCTUATION: &str = "“”，。；？！（）";

/// The first address that begins with `http`. It ends where Chinese text begins.
pub fn first_link(text: &str) -> Option<&str> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]).url_can_be_iri(false);
    let mut links = text.split(|c: char| !c.is_ascii()).flat_map(|run| finder.links(run)).map(|link| link.as_str());
    links.find(|link| link.starts_with("http://") || link.starts_with("https://"))
}

/// Every way in which the words of `text` can be read as an address. One that has no scheme is given `scheme`.
pub fn addresses_in(text: &str, scheme: &str) -> Vec<Url> {
    let mut finder = LinkFinder::new();
    finder.kinds(&[LinkKind::Url]).url_must_have_scheme(false);
    let mut spellings = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || CHINESE_PUNCTUATION.contains(c)) {
        // Chinese may be next to an address or part of it, and so may a full stop at its end.
        for piece in word.split(|c: char| !c.is_ascii()).chain([word]) {
            spellings.push(piece);
            spellings.extend(finder.links(piece).map(|link| link.as_str()));
        }
    }
    let with_scheme = |text: &str| if text.contains("://") { text.to_owned() } else { format!("{scheme}://{text}") };
    spellings.into_iter().filter_map(|text| Url::parse(&with_scheme(text)).ok()).collect()
}

pub fn without_fragment(url: &Url) -> String {
    url[..url::Position::AfterQuery].into()
}

#[cfg(test)]
mod tests {
    use super::*;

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
