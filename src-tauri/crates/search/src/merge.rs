//! Makes one ranked list out of several services' lists.

use footnote_net::{canonical, is_on_site};
use url::Url;

use crate::Hit;

/// Adverts and affiliate redirects, as the start of a canonical address.
const PAID_LINKS: [&str; 14] = [
    "duckduckgo.com/y.js",
    "bing.com/aclick",
    "bing.com/aclk",
    "baidu.com/baidu.php",
    "googleadservices.com/",
    "google.com/aclk",
    "ad.doubleclick.net/",
    "click.linksynergy.com/",
    "go.redirectingat.com",
    "go.skimresources.com",
    "awin1.com/cread.php",
    "shareasale.com/r.cfm",
    "s.click.taobao.com/",
    "union-click.jd.com/",
];
const OFFICIAL: [&str; 13] = [
    "gov",
    "edu",
    "int",
    "mil",
    "gov.cn",
    "edu.cn",
    "ac.cn",
    "gov.uk",
    "ac.uk",
    "gov.au",
    "gc.ca",
    "go.jp",
    "europa.eu",
];

/// `lists` are in the user's order of preference. Ranks are fused, so a page that two services give rises, and an
/// official or dated one rises by a place or two.
pub fn merge<'a>(lists: impl IntoIterator<Item = &'a [Hit]>, is_wanted: impl Fn(&Hit) -> bool) -> Vec<Hit> {
    let mut merged: Vec<(String, Hit, f64)> = Vec::new();
    for (list, preference) in lists.into_iter().zip(0..) {
        let mut seen = Vec::new();
        for hit in list.iter().take(100).filter(|hit| is_wanted(hit)) {
            let identity = canonical(&hit.url);
            if PAID_LINKS.iter().any(|start| identity.starts_with(start)) || seen.contains(&identity) {
                continue;
            }
            let score = 1.0 / (10.0 + seen.len() as f64 + 2.5 * f64::from(preference));
            seen.push(identity.clone());
            match merged.iter_mut().find(|(known, ..)| *known == identity) {
                Some((_, first, total)) => {
                    first.published = first.published.take().or(hit.published.clone());
                    *total += score;
                }
                None => merged.push((identity, hit.clone(), score)),
            }
        }
    }
    let weight = |(_, hit, score): &(String, Hit, f64)| {
        score * if is_official(&hit.url) { 1.25 } else { 1.0 } * if hit.published.is_some() { 1.12 } else { 1.0 }
    };
    merged.sort_by(|a, b| weight(b).total_cmp(&weight(a)));
    merged.into_iter().map(|(_, hit, _)| hit).collect()
}

fn is_official(url: &Url) -> bool {
    OFFICIAL.iter().any(|site| is_on_site(url, site))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn merged(lists: &[&[&str]]) -> Vec<String> {
        let hit =
            |url: &&str| Hit::new(&format!("https://{url}"), "", "", url.contains("dated").then_some("2026")).unwrap();
        let lists: Vec<Vec<Hit>> = lists.iter().map(|list| list.iter().map(hit).collect()).collect();
        let hits = merge(lists.iter().map(Vec::as_slice), |hit| hit.url.path() != "/unwanted");
        hits.iter().map(|hit| canonical(&hit.url)).collect()
    }

    #[test]
    fn repeats_are_joined_and_rise_and_the_preferred_service_leads() {
        let first = ["a.example", "b.example", "www.a.example/?utm_source=x", "c.example"];
        assert_eq!(
            merged(&[&first, &["d.example", "c.example"]]),
            ["c.example", "a.example", "b.example", "d.example"]
        );
    }

    #[test]
    fn adverts_go_and_official_and_dated_pages_rise() {
        let list = [
            "www.bing.com/aclick?u=1",
            "a.example/unwanted",
            "a.example",
            "notgov.cn",
            "stats.gov.cn",
            "b.example",
            "dated.example",
        ];
        assert_eq!(merged(&[&list]), ["stats.gov.cn", "a.example", "notgov.cn", "dated.example", "b.example"]);
    }
}
