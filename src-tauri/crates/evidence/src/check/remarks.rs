//! Tells the sentences that claim something from those that lead in, ask, advise or give an opinion.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::figures::figures;
use crate::terms::{is_chinese, terms};

/// Only asked about sentences with no citation: one that cites is always checked.
pub(super) fn is_remark(text: &str) -> bool {
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        let opening = r"i|i['’](?:m|d|ll|ve)|let(?:['’]s| me| us)|here(?:['’]s| is| are)|below|sure|sorry|thanks|hello|please|feel free|hope|if you|you (?:may|might|should|could)|consider|in my|personally|unfortunately|this (?:answer|table|section)|the following";
        let anywhere = r"i (?:think|believe|feel|suggest|recommend|would|could|found no)|my (?:view|opinion|advice)|(?:sources?|results?) (?:do|does|did) not|nothing was found|no (?:results?|sources?|information)";
        let chinese = "^(?:以下|下面|如果你|如果您|如需|希望|建议|请|抱歉|你好|您好|好的)|我(?:认为|觉得|建议|推荐|没|无法)|个人(?:认为|看法)|(?:没有|未能?)(?:找到|提及|查到)|仅供参考|如下";
        Regex::new(&format!(r"(?i)^(?:{opening})(?-u:\b)|(?-u:\b)(?:{anywhere})(?-u:\b)|{chinese}")).expect("valid")
    });
    if text.ends_with(['?', '？']) {
        return true;
    }
    let has_figure = figures(text).iter().any(|figure| figure.amount().is_none_or(|amount| !amount.is_loose));
    let is_short = terms(text).len() < if is_chinese(text) { 5 } else { 3 };
    !has_figure && (is_short || text.ends_with([':', '：']) || ASIDE.is_match(text))
}

/// "On page 37" says where a fact is, and is no figure to look for. A page that the source does not have is one.
pub(super) fn without_page_numbers(text: &str, pages: usize) -> Cow<'_, str> {
    static PAGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(?-u:\b)(?:page|p\.) ?([0-9]+)|第 ?([0-9]+) ?页").expect("valid"));
    if pages == 0 {
        return text.into();
    }
    PAGE.replace_all(text, |found: &Captures<'_>| {
        let number = found.get(1).or(found.get(2)).and_then(|number| number.as_str().parse::<usize>().ok());
        if number.is_some_and(|number| number <= pages) { String::new() } else { found[0].into() }
    })
}
