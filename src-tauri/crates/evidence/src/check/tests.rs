use super::*;
use crate::markdown::{parse, with_citations, write};

const MILL: &str = "The tide mill at Harrowmere stands at the mouth of the river Ember. It was built in 1793 by the miller \
    Agnes Thorne, who called it \"a patient machine\".\n\nIts pond holds 1,234,000 litres of water at a pressure of 2.5 MPa. \
    The wheel does not turn at neap tides. Visitor numbers rose by 15% last summer.\n\n\
    The mill closed in 1957, and reopened as a museum on 7 October 1984.";
const FERRY: &str = "A chain ferry crosses the estuary every twenty minutes. It carries up to twelve cars.";
const NEWS: &str = "新华社权威快报栏目报道，青溪水磨的游客数量去年增长了15%。水磨在冬季不对外开放。";

/// Sources 1 to 3 are pages and 4 is a snippet. The computations follow.
fn session(computations: &[&str]) -> Vec<Snapshot> {
    let pages = [MILL, FERRY, NEWS].map(|text| (SourceKind::Page, text));
    let snippet = (SourceKind::Snippet, "The quay cafe serves lunch on Sundays.");
    let all =
        pages.into_iter().chain([snippet]).chain(computations.iter().map(|text| (SourceKind::Computation, *text)));
    let snapshot = |((kind, text), id): ((SourceKind, &str), u32)| Snapshot {
        id,
        source: id,
        kind,
        title: String::new(),
        url: None,
        published: None,
        taken: Default::default(),
        hash: String::new(),
        text: text.into(),
        links: Vec::new(),
        author: None,
        pages: Default::default(),
        outline: Default::default(),
        doi: None,
        file: None,
    };
    all.zip(1..).map(snapshot).collect()
}

fn checked(answer: &str, computations: &[&str], gathered_sources: bool) -> Vec<SentenceCheck> {
    let circumstances = Circumstances {
        leaves_citing_to_us: false,
        gathered_sources,
        is_by_model: true,
        was_opened: &|url| url.contains("opened"),
    };
    let snapshots = session(computations);
    let all = Checker::new(&snapshots, "What do 40 tickets cost?").answer(&parse(answer), circumstances);
    all.into_iter().map(|checked| checked.sentence).collect()
}

/// Each case is a sentence and its verdict, followed by each flag with its words.
#[track_caller]
fn check_with(computations: &[&str], cases: &[(&str, &str)]) {
    let outcome = |answer: &str| {
        let sentence = checked(answer, computations, true).remove(0);
        let differences = sentence.differences.iter().map(|Difference { flag, claim, source }| {
            format!(", {flag:?} {claim}{}", source.as_ref().map(|source| format!(" / {source}")).unwrap_or_default())
        });
        format!("{:?}{}", sentence.verdict, differences.collect::<String>())
    };
    let wrong: Vec<_> = cases
        .iter()
        .map(|(answer, expected)| (answer, outcome(answer), expected))
        .filter(|(_, got, expected)| got != *expected)
        .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn what_the_source_says_is_found_however_its_figures_are_written() {
    check_with(
        &[],
        &[
            ("Agnes Thorne built the mill in 1793 [1].", "Supported"),
            ("The pond holds about 1.2 million litres of water [1].", "Supported"),
            ("The water pressure in the pond is 2500 kPa [1].", "Supported"),
            ("It reopened as a museum on October 7th, 1984 [1].", "Supported"),
            ("The ferry carries 12 cars [2].", "Supported"),
            ("青溪水磨的游客数量去年增长了百分之十五[3]。", "Supported"),
            ("The mill stands on the Ember, and a chain ferry crosses the estuary [1][2].", "Supported"),
            ("| Thing | Year |\n|---|---|\n| Mill closed | 1957 [1] |", "Supported"),
        ],
    );
}

#[test]
fn a_figure_that_is_changed_or_absent_is_marked() {
    check_with(
        &[],
        &[
            ("The mill closed in 1958 [1].", "Unsupported, Conflict 1958 / 1957, Number 1958"),
            (
                "The mill was built in 1957 by the miller Agnes Thorne [1].",
                "Unsupported, Conflict 1957 / 1793, Number 1957",
            ),
            (
                "Its pond holds water at a pressure of 2.5 kPa [1].",
                "Unsupported, Conflict 2.5 kPa / 2.5 MPa, Number 2.5 kPa",
            ),
            ("The wheel of the tide mill weighs 4.73 tonnes [1].", "Unsupported, Number 4.73 tonnes"),
            ("The ferry carries up to fifteen cars [2].", "Unsupported, Conflict fifteen / twelve, Number fifteen"),
        ],
    );
}

#[test]
fn an_opposite_negation_or_direction_is_a_conflict() {
    check_with(
        &[],
        &[
            ("The wheel turns at neap tides [1].", "Unsupported, Conflict turns / not turn"),
            ("The ferry does not carry cars [2].", "Unsupported, Conflict not carry / carries"),
            ("Visitor numbers fell by 15% last summer [1].", "Unsupported, Conflict fell / rose"),
            ("青溪水磨的游客数量去年下降了15%[3]。", "Unsupported, Conflict 下降 / 增长"),
            ("水磨在冬季对外开放[3]。", "Unsupported, Conflict 对外 / 不对外"),
            ("The wheel never turns at neap tides [1].", "Supported"),
        ],
    );
}

#[test]
fn names_and_quotations_must_be_copied() {
    let flags = |answer| checked(answer, &[], true).remove(0);
    for (answer, flag) in [
        ("It was built in 1793 by the miller Agnes Horne [1].", Flag::Name),
        ("The tide mill stands at the mouth of the river Severn [1].", Flag::Name),
        ("The miller Agnes Thorne called it “a tireless machine” [1].", Flag::Quote),
        ("据新华社《权力建报》报道，青溪水磨的游客数量去年增长了15%[3]。", Flag::Name),
        ("据新华社权力建报栏目报道，青溪水磨的游客数量去年增长了15%[3]。", Flag::Name),
    ] {
        assert!(flags(answer).flags == [flag] && flags(answer).verdict != Verdict::Supported, "{:?}", flags(answer));
    }
    assert_eq!(flags("Agnes Thorne called it “A patient machine.” [1]").verdict, Verdict::Supported);
}

#[test]
fn another_language_is_unchecked_but_its_figures_are_traced() {
    check_with(
        &[],
        &[
            ("这座水磨于1984年10月7日作为博物馆重新开放[1]。", "Unchecked"),
            ("水池可以容纳约120万升水[1]。", "Unchecked"),
            ("水池可以容纳约150万升水[1]。", "Unsupported, Number 150万升"),
        ],
    );
}

#[test]
fn a_computation_does_not_launder_a_number() {
    let computations = [
        "1957 - 1793 = 164",
        "42.7 = 42.7",
        "price = 8.5\n40 * price = 340",
        "340 / 12 ≈ 28.3333333333",
        "share = 42.7",
    ];
    check_with(
        &computations,
        &[
            ("It worked for 164 years [5].", "Supported"),
            ("It worked for 164 years.", "Supported"),
            ("Otters live for 28 years.", "Uncited"),
            ("Its working life spanned 164 years [1][5].", "Partial"),
            ("It worked for 165 years [5].", "Unsupported, Number 165 years"),
            ("Some 42.7% of visitors return [6].", "Unsupported, Assumed 42.7, Number 42.7%"),
            ("Some 42.7% of visitors return [9].", "Unsupported, Assumed 42.7, Number 42.7%"),
            ("40 tickets cost $340 [7].", "Partial, Assumed 8.5"),
            ("That is 28.33 a month [8].", "Partial, Assumed 8.5"),
        ],
    );
}

#[test]
fn missing_sources_unopened_links_and_snippets_are_told() {
    check_with(
        &[],
        &[
            ("Otters nest under the sluice [7].", "Unsupported, NoSuchSource [7]"),
            (
                "The mill closed in 1957 [1], see [this](https://a.example/).",
                "Supported, UnopenedLink https://a.example/",
            ),
            ("The mill closed in 1957 [1] (https://a.example/opened/2020).", "Supported"),
        ],
    );
    let lunch = checked("The quay cafe serves lunch on Sundays [4].", &[], true).remove(0);
    assert_eq!(
        (lunch.verdict, &lunch.flags[..], lunch.is_marked()),
        (Verdict::Supported, &[Flag::SnippetOnly][..], false)
    );
}

#[test]
fn a_missing_or_wrong_citation_is_put_right_only_on_plain_support() {
    let answer = "The mill closed in 1957. A chain ferry crosses the estuary [1]. It carries up to twelve cars [9]. Otters nest under the sluice.";
    let sentences = checked(answer, &[], true);
    let outcome: Vec<_> = sentences.iter().map(|s| (s.verdict, &s.sources[..], s.written.as_deref())).collect();
    let found = Verdict::Supported;
    assert_eq!(
        outcome,
        [
            (found, &[1][..], Some(&[][..])),
            (found, &[2], Some(&[1])),
            (found, &[2], Some(&[9])),
            (Verdict::Uncited, &[], None)
        ]
    );
    let mended = write(&with_citations(parse(answer), &sentences), &|source| format!("[{source}]"));
    assert_eq!(
        mended,
        "The mill closed in 1957 [1]. A chain ferry crosses the estuary [2]. It carries up to twelve cars [2]. Otters nest under the sluice."
    );
}

#[test]
fn remarks_are_left_in_peace_and_so_is_an_answer_with_no_source() {
    let remarks = "# Otters of 1999\n\n**Wildlife along the lower river**\n\nThe main animals living there are these:\n\n```\nx = 5\n```\n\n\
        I think the walk is worth an afternoon. Would you like directions to the village? 希望这些信息对你有帮助。";
    assert!(checked(remarks, &[], true).iter().all(|sentence| !sentence.is_claim && !sentence.is_marked()));
    assert!(!checked("Otters nest under sluices in 14 counties.", &[], false)[0].is_marked());
}

#[test]
fn the_passage_is_the_one_that_supports_the_sentence() {
    let sentence =
        checked("A ferry carrying twelve cars passes the mill, which closed in 1957 [1][2].", &[], true).remove(0);
    let mut passages: Vec<_> =
        sentence.evidence.iter().map(|evidence| (evidence.source, evidence.text.as_str())).collect();
    passages.sort();
    assert_eq!(passages, [(1, "The mill closed in 1957, and reopened as a museum on 7 October 1984."), (2, FERRY)]);
}

#[test]
fn a_title_may_open_the_sentence_and_an_empty_claim_is_not_found_anywhere() {
    assert_eq!(
        check_claim("权力建报称，游客数量再创历史新高。", "权威快报：游客数量再创历史新高。").sentence.flags,
        [Flag::Name]
    );
    assert_eq!(check_claim(" ", "").sentence.verdict, Verdict::Unchecked);
}
