//! Tells the sentences that claim something from those that lead in, ask, advise or give an opinion.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::patterns::any_word;
use crate::figures::{Figure, figures};
use crate::terms::{is_chinese, terms};

/// Only asked about sentences with no citation: one that cites is always checked.
pub(super) fn is_remark(text: &str) -> bool {
    static ASIDE: LazyLock<Regex> = LazyLock::new(|| {
        let opening = r"i|i['’](?:m|d|ll|ve)|let(?:['’]s| me| us)|here(?:['’]s| is| are)|below|sure|sorry|thanks|hello|please|feel free|hope|if you|you (?:may|might|should|could)|consider|in my|personally|unfortunately|(?:get|ask|check|try|make sure|be sure|remember|compare|look for|keep in mind|contact|consult|choose) |this (?:answer|table|section)|the following";
        let anywhere = r"i (?:think|believe|feel|suggest|recommend|would|could|found no)|my (?:view|opinion|advice)";
        let chinese = "^(?:以下|下面|如果你|如果您|如需|希望|建议|请|抱歉|你好|您好|好的)|我(?:认为|觉得|建议|推荐|没|无法)|个人(?:认为|看法)|仅供参考|如下";
        Regex::new(&format!(r"(?i)^(?:{opening})(?-u:\b)|(?-u:\b)(?:{anywhere})(?-u:\b)|{chinese}")).expect("valid")
    });
    if text.ends_with(['?', '？']) {
        return true;
    }
    if is_about_a_gap(text) {
        return figures(text).iter().all(|figure| !figure.is_quantity());
    }
    // "Here are the results for 2024:" states nothing, though it has a year.
    let is_lead_in = text.ends_with([':', '：']);
    let has_figure = figures(text)
        .iter()
        .any(|figure| if is_lead_in { figure.is_quantity() && !is_count(text, figure) } else { !figure.is_loose() });
    let is_short = terms(text).len() < if is_chinese(text) { 5 } else { 3 };
    !has_figure
        && !tells_of_an_event(text)
        && (is_short || is_lead_in || ASIDE.is_match(text) || COUNTS_POINTS.is_match(text))
}

/// It says what was not found, which no source can support.
fn is_about_a_gap(text: &str) -> bool {
    static GAP: LazyLock<Regex> = LazyLock::new(|| {
        let texts = "sources?|results?|reports?|pages?|articles?|documents?|files?|tables?|data";
        any_word(
            &format!(
                "(?:{texts}) (?:do|does|did)(?: not|n't) (?:say|mention|give|state|cover|include|show|specify|report|list)|\
                 i (?:could not|couldn't|did not|didn't|can't|cannot|was unable to) (?:find|confirm|verify|open)|nothing was found|\
                 no (?:results?|sources?|information)"
            ),
            "(?:没有|未能?)(?:找到|提及|提到|查到|给出|说明)",
        )
    });
    GAP.is_match(text)
}

/// "Jo Park was convicted" is a claim, however it is framed.
pub(super) fn tells_of_an_event(text: &str) -> bool {
    static EVENT: LazyLock<Regex> = LazyLock::new(|| {
        let name = "[A-Z][a-z]+";
        Regex::new(&format!("{name} (?:(?:was|were|has been|had been) [a-z]+ed(?-u:\\b)|[a-z]{{3,}}ed [a-z])|已经|已被|曾经|因.{{1,8}}[被入]")).expect("valid")
    });
    static POINTS_ONWARD: LazyLock<Regex> =
        LazyLock::new(|| any_word("i|below|follow(?:s|ing)|sources?|table", "我|以下|如下|下表"));
    EVENT.is_match(text) && !POINTS_ONWARD.is_match(text)
}

/// "There are three main reasons", and its kin.
static COUNTS_POINTS: LazyLock<Regex> = LazyLock::new(|| {
    let count = "several|a few|a number of|two|three|four|five|[2-9]|the following";
    let points = "reasons|factors|ways|points|things|differences|options|steps|causes|findings|caveats|considerations|\
        aspects|trends|patterns|takeaways|explanations";
    any_word(
        &format!(r"(?:{count}) (?:\w+ )?(?:{points})"),
        "(?:[几两三四五2-9]|以下)[个点方种]面?(?:主要)?的?(?:原因|因素|区别|方面|差异|要点|方法|。|：)",
    )
});

/// The 3 of "the 3 largest plants:".
fn is_count(text: &str, figure: &Figure) -> bool {
    let is_small = figure
        .amount()
        .is_some_and(|amount| amount.unit.is_none() && amount.value.fract() == 0.0 && amount.value <= 10.0);
    is_small
        && (COUNTS_POINTS.is_match(text)
            || ["the ", "top ", "are ", "前"]
                .iter()
                .any(|word| text[..figure.span.start].to_lowercase().ends_with(word)))
}

/// For the last sentence before a list or a table.
pub(super) fn announces_a_list(text: &str) -> bool {
    static ANNOUNCES: LazyLock<Regex> = LazyLock::new(|| {
        any_word(
            "below|follow(?:s|ing)|table|list(?:ed|s)?|summar\\w+|compar\\w+|break(?:s )?down|overview|stand out|formula|main|key",
            "下表|如下|以下|下列|对比|比较|汇总|主要|公式",
        )
    });
    ANNOUNCES.is_match(text) && figures(text).iter().all(|figure| !figure.is_quantity() || is_count(text, figure))
}

pub(super) fn opens_a_conclusion(text: &str) -> bool {
    static OPENS: LazyLock<Regex> = LazyLock::new(|| {
        let opening = "so|overall|in (?:short|sum|summary|conclusion|brief|other words|all|total)|(?:taken|put) together|all in all|\
            on balance|to (?:sum up|summari[sz]e)|bottom line|as a result|yes|no|together|\
            (?:this|that|these|those)(?: \\w+)? (?:means?|makes?|suggests?|implies|imply|shows?|indicates?|points?|puts?|leaves?|gives?)|that is|that['’]s";
        let chinese = "因此|所以|总之|综上|可见|总的来|总体|整体而言|简而言之|简言之|换言之|换句话说|也就是说|这[说表]明|这意味|由此|相比之下|综合来看";
        Regex::new(&format!(
            r"(?i)^\W*(?:{opening})(?-u:\b)|(?-u:\b)(?:therefore|thus|hence|consequently)(?-u:\b)|{chinese}"
        ))
        .expect("valid")
    });
    OPENS.is_match(text)
}

/// Whether it compares, ranks or weighs things, as conclusions do.
pub(super) fn is_evaluation(text: &str) -> bool {
    static EVALUATES: LazyLock<Regex> = LazyLock::new(|| {
        let compared = "(?:high|low|larg|bigg|small|great|strong|weak|fast|slow|cheap|saf|long|short|old|young|new|clos|wid|earli|lat|easi|simpl)(?:er|est)";
        any_word(
            &format!(
                "{compared}|better|best|worse|worst|more|most|less|least|fewer|ahead|behind|leads?|leader|outperform\\w*|dominat\\w+|\
                 similar|differ\\w*|gap|twice|double[ds]?|both|neither|suggests?|implies|likely|seems?|appears?|clear(?:ly)?|depends?|\
                 choice|main(?:ly)?|rather than|remains?|still|worth|suits?|suitable|trade-?off|trend\\w*|stead(?:y|ily)|stable|flat|peak\\w*|mixed|consistent(?:ly)?|rose|fell|grew|growth|declin\\w+"
            ),
            "更|最|较|优于|高于|低于|领先|落后|相近|相似|差距|差异|两者|二者|适合|值得|取决|明显|趋势|稳定|稳步|持续|逐[年月季]|主导|主要|关键|仍|阶段",
        )
    });
    EVALUATES.is_match(text)
}

/// Whether it opens with a pronoun, whose meaning is in the sentence before.
pub(super) fn refers_back(text: &str) -> bool {
    static PRONOUN: LazyLock<Regex> = LazyLock::new(|| {
        let english = "it|its|he|his|she|her|they|their|this|that|these|those|both|such|the (?:former|latter|same|company|firm|study|figure)";
        Regex::new(&format!(r"(?i)^\W*(?:[^,.]{{1,25}}, )?(?:{english})(?-u:\b)|^\W*(?:[^，。]{{1,8}}，)?(?:[它他她其这该此]|[前后两二]者)")).expect("valid")
    });
    PRONOUN.is_match(text)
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
        // Spaces keep every other word in its place.
        if number.is_some_and(|number| number <= pages) { " ".repeat(found[0].len()) } else { found[0].into() }
    })
}
