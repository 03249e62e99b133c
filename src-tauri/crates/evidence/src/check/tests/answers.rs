//! A whole answer: its citations, its headings, and the sentences that are no faults.

use super::*;

#[test]
fn missing_sources_unopened_links_and_snippets_are_told() {
    check_with(
        &[],
        &[
            ("Otters nest under the sluice [7].", "Unsupported, NoSuchSource [7]"),
            ("The mill closed in 1957 [1], see [this](https://a.example/).", "Match, UnopenedLink https://a.example/"),
            ("The mill closed in 1957 [1] (https://a.example/opened/2020).", "Match"),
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
    let (found, copied) = (Verdict::Unchecked, Verdict::Supported);
    assert_eq!(
        outcome,
        [
            (found, &[1][..], Some(&[][..])),
            (found, &[2], Some(&[1])),
            (copied, &[2], Some(&[9])),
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
    let remarks = "# 2. Otters\n\n**Wildlife along the lower river**\n\nThe main animals living there are these:\n\n```\nx = 5\n```\n\n\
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

const POWER: &str = "Wind farms produced 120 GWh in 2023 and 150 GWh in 2024. Solar parks produced 50 GWh in 2024. \
    The first turbine was built in 1991. The last coal plant closed in 2019. Coal once supplied 64% of the island's power.";

#[test]
fn arithmetic_on_cited_figures_is_done_again() {
    check_against(
        POWER,
        &[
            ("Wind output rose by 25%, from 120 GWh to 150 GWh [1].", "Match, 25% = (150 GWh − 120 GWh) ÷ 120 GWh"),
            ("Wind output rose by 35%, from 120 GWh to 150 GWh [1].", "Unsupported, Number 35%"),
            ("Wind output fell by 20%, from 120 GWh to 150 GWh [1].", "Unsupported, Number 20%"),
            (
                "Wind farms produced 150 GWh in 2024 [1]. Solar parks made 50 GWh [1]. Together they produced 200 GWh.",
                "Match; Match; Conclusion, 200 GWh = 50 GWh + 150 GWh",
            ),
            (
                "Wind farms produced 150 GWh in 2024 [1]. Solar parks made 50 GWh [1]. Together they produced 210 GWh.",
                "Match; Match; Uncited",
            ),
            (
                "The first turbine was built in 1991 [1]. The last coal plant closed 28 years later, in 2019 [1].",
                "Supported; Match, 28 years = 2019 − 1991",
            ),
        ],
    );
}

#[test]
fn everyday_sums_are_recognised() {
    for (claim, source, formula) in [
        ("The plan costs $144 a year.", "The plan costs $12 a month.", "$12 × 12"),
        ("She was 37 when she founded it.", "She was born in 1950 and founded it in 1987.", "1987 − 1950"),
        (
            "Cloud makes up 43% of revenue.",
            "Cloud brought $1.8 billion of the $4.2 billion in revenue.",
            "$1.8 billion ÷ $4.2 billion",
        ),
        ("失业率从4.7%降至4.4%。", "失业率为4.4%，下降0.3个百分点。", "4.4% + 0.3个百分点"),
        ("The sites have 2,995 staff in total.", "Site | Staff\nAsh | 800\nElm | 2,100\nOak | 95", "800 + 2,100 + 95"),
        ("Elm has 70% of the staff.", "Site | Staff\nAsh | 800\nElm | 2,100\nOak | 95", "2,100 ÷ (800 + 2,100 + 95)"),
    ] {
        let sentence = check_claim(claim, source).sentence;
        assert_eq!(
            (sentence.derivations.first().map(|one| &*one.formula), sentence.is_marked()),
            (Some(formula), false),
            "{claim}"
        );
    }
}

#[test]
fn a_fact_is_a_claim_however_it_is_framed() {
    for answer in [
        "You should know that Jo Park was convicted of fraud.",
        "**Acme was convicted of fraud**",
        "| Firm | State |\n|-|-|\n| Acme | Bankrupt |",
    ] {
        assert!(checked(answer, &[], true)[0].is_marked(), "{answer}");
    }
    for answer in [
        "I could not find figures for 2025.",
        "The report does not say how long it lasts.",
        "资料中没有提到2024年的数据。",
        "Get a second quote before you buy.",
    ] {
        assert!(!checked(answer, &[], true)[0].is_marked(), "{answer}");
    }
}

#[test]
fn conclusions_assumptions_constants_and_lead_ins_are_no_faults() {
    let facts = "Wind farms produced 150 GWh in 2024 [1]. Solar parks produced 50 GWh in 2024 [1].";
    let cases = [
        ("Overall, wind is by far the larger contributor.", "Conclusion"),
        ("This suggests that wind is the better choice for a small, cloudy island.", "Conclusion"),
        ("Assuming a price of $80 for each MWh, the sums follow.", "Assumption"),
        ("There are 8,760 hours in a year.", "CommonKnowledge"),
        ("Light travels at about 300,000 km/s.", "CommonKnowledge"),
        ("There are three main reasons for the difference.", "Remark"),
        ("Here is how the two compared in 2024:", "Remark"),
        ("There are 8,670 hours in a year.", "Uncited"),
        ("Overall, one director was jailed for fraud.", "Uncited"),
        ("Therefore Vestal Energy is the largest wind producer.", "Uncited"),
        ("In short, wind farms earned $9 million.", "Uncited"),
    ];
    for (sentence, expected) in cases {
        check_against(POWER, &[(&format!("{facts} {sentence}"), &format!("Match; Supported; {expected}"))]);
    }
    check_against(
        "风电场2024年发电150吉瓦时。光伏电站2024年发电50吉瓦时。",
        &[(
            "风电场2024年发电150吉瓦时[1]。光伏电站2024年发电50吉瓦时[1]。由此可见，风电的贡献明显更大。",
            "Supported; Supported; Conclusion",
        )],
    );
}

#[test]
fn a_heading_with_a_figure_is_checked() {
    check_against(
        POWER,
        &[
            (
                "## Wind farms produced 190 GWh in 2024\n\nThe first turbine was built in 1991 [1].",
                "Unsupported, Conflict 190 GWh / 150 GWh; Supported",
            ),
            ("## 150 GWh of wind\n\nThe first turbine was built in 1991 [1].", "Match; Supported"),
            ("## 3. Results for 2024\n\nThe first turbine was built in 1991 [1].", "Remark; Supported"),
            ("## Step 2: history\n\nThe first turbine was built in 1991 [1].", "Supported"),
        ],
    );
}

#[test]
fn a_marked_sentence_shows_its_closest_passage_and_a_citation_opens_no_unrelated_one() {
    let uncited = checked("The ferry was painted green by smugglers long ago.", &[], true).remove(0);
    assert_eq!((uncited.verdict, &uncited.sources[..], uncited.evidence[0].source), (Verdict::Uncited, &[][..], 2));
    let overcited = checked("The mill closed in 1957 [1][2].", &[], true).remove(0);
    assert_eq!(Vec::from_iter(overcited.evidence.iter().map(|passage| passage.source)), [1]);
}

#[test]
fn a_file_that_has_changed_counts_only_as_it_is_now() {
    let mut versions =
        snapshots([(SourceKind::Document, "The rent is 900 euros."), (SourceKind::Document, "The rent is 950 euros.")]);
    versions[1].source = 1;
    check_in(
        &Checker::new(&versions, ""),
        &[
            ("The rent is 900 euros [1].", "Unsupported, Conflict 900 euros / 950 euros"),
            ("The rent is 950 euros [1].", "Supported"),
        ],
    );
}
