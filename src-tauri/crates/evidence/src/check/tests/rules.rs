//! The rules that may refuse a sentence, each beside an honest sentence that it must leave alone.

use super::*;

#[test]
fn what_the_source_says_is_found_however_its_figures_are_written() {
    check_with(
        &[],
        &[
            ("Agnes Thorne built the mill in 1793 [1].", "Match"),
            ("The pond holds about 1.2 million litres of water [1].", "Match"),
            ("The water pressure in the pond is 2500 kPa [1].", "Match"),
            ("It reopened as a museum on October 7th, 1984 [1].", "Match"),
            ("The ferry carries 12 cars [2].", "Match"),
            ("青溪水磨的游客数量去年增长了百分之十五[3]。", "Match"),
            ("The mill stands on the Ember, and a chain ferry crosses the estuary [1][2].", "Match"),
            ("| Thing | Year |\n|---|---|\n| Mill closed | 1957 [1] |", "Match"),
        ],
    );
}

#[test]
fn a_figure_that_is_changed_or_absent_is_marked() {
    check_with(
        &[],
        &[
            ("The mill closed in 1958 [1].", "Unsupported, Conflict 1958 / 1957"),
            ("The mill was built in 1957 by the miller Agnes Thorne [1].", "Unsupported, Conflict 1957 / 1793"),
            ("Its pond holds water at a pressure of 2.5 kPa [1].", "Unsupported, Conflict 2.5 kPa / 2.5 MPa"),
            ("The wheel of the tide mill weighs 4.73 tonnes [1].", "Unsupported, Number 4.73 tonnes"),
            ("The ferry carries up to fifteen cars [2].", "Unsupported, Conflict fifteen / twelve"),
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
            ("Visitor numbers fell by 15% last summer [1].", "Unsupported, Conflict fell by 15% / rose by 15%"),
            ("青溪水磨的游客数量去年下降了15%[3]。", "Unsupported, Conflict 下降了15% / 增长了15%"),
            ("水磨在冬季对外开放[3]。", "Unsupported, Conflict 对外 / 不对外"),
            ("The wheel never turns at neap tides [1].", "Match"),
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
        assert!(flags(answer).flags == [flag] && flags(answer).is_marked(), "{:?}", flags(answer));
    }
    assert!(flags("Agnes Thorne called it “A patient machine.” [1]").has_passed());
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
fn only_a_copy_of_a_whole_sentence_is_approved() {
    check_against(
        "Engineers agree that the dam is safe. The dam holds -4.2 million litres.[3] It is “old”.\n\n- 水坝建于1957年。",
        &[
            ("The dam holds -4.2 million litres [1].", "Supported"),
            ("IT IS \"OLD\" [1]", "Supported"),
            ("水坝建于1957年[1]。", "Supported"),
            ("The dam is safe [1].", "Match"),
            ("The dam holds 4.2 million litres [1].", "Unsupported, Conflict 4.2 million litres / -4.2 million litres"),
        ],
    );
}

#[test]
fn a_bound_may_not_be_turned_round() {
    check_against(
        "The clinic saw under 500 patients in the winter. A ticket costs at least $12. The pass is not sold to anyone under 18.",
        &[
            ("The clinic saw over 500 patients in the winter [1].", "Unsupported, Conflict over 500 / under 500"),
            ("The clinic saw 500 or more patients in the winter [1].", "Unsupported, Conflict 500 or more / under 500"),
            ("The clinic saw no more than 500 patients in the winter [1].", "Match"),
            ("A ticket costs up to $12 [1].", "Unsupported, Conflict up to $12 / at least $12"),
            ("A ticket costs no less than $12 [1].", "Match"),
        ],
    );
    check_against(
        "该诊所冬季接诊不到500名患者。门票价格在80元以上。",
        &[
            ("该诊所冬季接诊超过500名患者[1]。", "Unsupported, Conflict 超过500 / 不到500"),
            ("该诊所冬季接诊500多名患者[1]。", "Unsupported, Conflict 500多 / 不到500"),
            ("该诊所冬季接诊不超过500名患者[1]。", "Match"),
            ("门票价格低于80元[1]。", "Unsupported, Conflict 低于80元 / 80元以上"),
        ],
    );
    assert!(
        !check_claim("The pass is sold to anyone over 18.", "The pass is not sold to anyone under 18.")
            .has(&[Flag::Number])
    );
}

#[test]
fn a_sign_or_a_word_that_carries_one_must_agree() {
    check_against(
        "The airline reported a net loss of $45 million last year. Its margin was -3.1%. Traffic fell 8% to 120 million passengers.",
        &[
            (
                "The airline reported a net profit of $45 million last year [1].",
                "Unsupported, Conflict profit of $45 million / loss of $45 million",
            ),
            ("The airline lost $45 million last year [1].", "Match"),
            ("Its margin was 3.1% [1].", "Unsupported, Conflict 3.1% / -3.1%"),
            ("Its margin was minus 3.1% [1].", "Match"),
            ("Traffic was up 8% [1].", "Unsupported, Conflict up 8% / fell 8%"),
            ("Passenger traffic was 8% lower [1].", "Match"),
            ("Traffic was 120 million passengers [1].", "Match"),
        ],
    );
    check_against(
        "该航空公司去年净亏损45亿元。利润率为-3.1%。票价为3万-5万元。",
        &[
            ("该航空公司去年盈利45亿元[1]。", "Unsupported, Conflict 盈利45亿元 / 亏损45亿元"),
            ("利润率为3.1%[1]。", "Unsupported, Conflict 3.1% / -3.1%"),
            ("票价为5万元[1]。", "Match"),
        ],
    );
}

#[test]
fn points_powers_numerals_and_words_are_compared_by_value() {
    check_against(
        "Unemployment climbed by 2 percentage points in the spring. A dose holds 10⁶ cells. The abbey was closed by Henry VIII. \
         The bridge stood for three centuries. Half of the members voted. The drug is in a phase II trial.",
        &[
            ("Unemployment climbed by 2% in the spring [1].", "Unsupported, Conflict 2% / 2 percentage points"),
            ("Unemployment climbed by 200 basis points in the spring [1].", "Match"),
            ("A dose holds 10⁹ cells [1].", "Unsupported, Conflict 10⁹ / 10⁶"),
            ("A dose holds $10^{9}$ cells [1].", "Unsupported, Conflict 10^{9} / 10⁶"),
            ("A dose holds a million cells [1].", "Match"),
            ("A dose holds 1e6 cells [1].", "Match"),
            ("The abbey was closed by Henry VII [1].", "Unsupported, Conflict VII / VIII"),
            ("The drug is in a phase III trial [1].", "Unsupported, Conflict III / II"),
            ("The drug is in a phase 2 trial [1].", "Match"),
            ("The bridge stood for two centuries [1].", "Unsupported, Conflict two centuries / three centuries"),
            ("The bridge stood for 300 years [1].", "Match"),
            ("50% of the members voted [1].", "Match"),
            ("Two thirds of the members voted [1].", "Unsupported, Conflict Two thirds / Half"),
        ],
    );
}

#[test]
fn a_figure_must_stand_beside_its_subject() {
    check_against(
        "Of all trips, buses carried 41%, trams 18% and ferries 6%. Rents rose 3% in May and 7% in June.",
        &[
            ("Trams carried 41% of all trips [1].", "Unsupported, Conflict 41% / 18%"),
            ("Buses carried 6% [1].", "Unsupported, Conflict 6% / 41%"),
            ("Buses carried 18% and trams 41% [1].", "Unsupported, Conflict 18% / 41%, Conflict 41% / 18%"),
            ("Trams carried 18% of all trips, and buses 41% [1].", "Match"),
            ("Buses and trams carried 41% and 18% of trips [1].", "Match"),
            ("Unlike trams, buses carried 41% of trips [1].", "Match"),
            ("Rents rose 7% in May [1].", "Unsupported, Conflict 7% / 3%"),
            ("In June rents rose 7% [1].", "Match"),
        ],
    );
    check_against(
        "The port handled 120 ships in 2023 and 150 ships in 2024. Its losses rose 20%.",
        &[
            ("The port handled 120 ships in 2024 [1].", "Unsupported, Conflict 120 / 150"),
            ("In 2024 the port handled 150 ships, up from 120 [1].", "Match"),
            ("Its losses rose by 20% [1].", "Match"),
        ],
    );
    check_against(
        "公交车承担了全市出行量的41%，地铁承担了18%。",
        &[
            ("地铁承担了全市出行量的41%[1]。", "Unsupported, Conflict 41% / 18%"),
            ("地铁承担了全市出行量的18%[1]。", "Match"),
        ],
    );
}

#[test]
fn a_sentence_may_not_say_more_than_its_source() {
    check_against(
        "The additive could damage the liver of young rats. Some schools in the county banned phones. \
         Noise was linked to heart disease in commuters. The vote took place before the audit.",
        &[
            ("The additive damages the liver of young rats [1].", "Unsupported, Conflict damages / could damage"),
            ("The additive may damage the liver of young rats [1].", "Match"),
            ("All schools in the county banned phones [1].", "Unsupported, Conflict All / Some"),
            ("Several schools in the county banned phones [1].", "Match"),
            ("Noise causes heart disease in commuters [1].", "Unsupported, Conflict causes / linked to"),
            ("The vote took place after the audit [1].", "Unsupported, Conflict after / before"),
        ],
    );
    check_against(
        "这种添加剂可能损害幼鼠的肝脏。该县部分学校禁止学生带手机。",
        &[
            ("这种添加剂损害幼鼠的肝脏[1]。", "Unsupported, Conflict 损害 / 可能损害"),
            ("该县所有学校禁止学生带手机[1]。", "Unsupported, Conflict 所有 / 部分"),
        ],
    );
}

#[test]
fn two_parties_may_not_change_places() {
    check_against(
        "Last spring Orrin Steel sued Calder Mining over a late delivery. Ada Voss met Tom Reed in Lyon.",
        &[
            (
                "Calder Mining sued Orrin Steel over a late delivery [1].",
                "Unsupported, Conflict Calder Mining sued Orrin Steel / Orrin Steel sued Calder Mining",
            ),
            ("Calder Mining was sued by Orrin Steel over a late delivery [1].", "Match"),
            ("Tom Reed met Ada Voss in Lyon [1].", "Match"),
        ],
    );
    check_against(
        "去年春天，青岩钢铁起诉了白河矿业。",
        &[
            ("白河矿业起诉了青岩钢铁[1]。", "Unsupported, Conflict 白河矿业起诉了青岩钢铁 / 青岩钢铁起诉了白河矿业"),
            ("去年春天，白河矿业被青岩钢铁起诉[1]。", "Match"),
        ],
    );
}

#[test]
fn a_denial_a_question_or_a_disowned_sentence_supports_nothing() {
    let is_approved = |claim, source| check_claim(claim, source).sentence.verdict == Verdict::Supported;
    assert!(!is_approved("The well is poisoned.", "The following claim is false. The well is poisoned."));
    assert!(!is_approved("The laser draws 5 MW.", "The laser draws 5 mW."));
    for (claim, source) in [
        ("The clerk forged the deed.", "There is no evidence that the clerk forged the deed."),
        ("Fluoride rots bones.", "Fluoride rots bones? No study has found it."),
        ("乙厂于2020年兼并了甲厂。", "甲厂于2020年兼并了乙厂。"),
    ] {
        assert!(check_claim(claim, source).has(&[Flag::Conflict]), "{claim}");
    }
}

#[test]
fn a_figure_keeps_its_place_in_a_change_a_series_and_an_era() {
    check_against(
        "Orders rose from 320 to 412. Exports fell by 5%. Oak and ash cover 27% and 11% of the wood respectively. The wall dates from 300 BC.",
        &[
            ("Orders rose from 412 to 320 [1].", "Unsupported, Conflict from 412 / to 412, Conflict to 320 / from 320"),
            ("Exports fell to 5% [1].", "Unsupported, Conflict to 5% / by 5%"),
            ("Exports fell 5% [1].", "Match"),
            ("Ash covers 27% of the wood [1].", "Unsupported, Conflict 27% / 11%"),
            ("Oak covers 27% of the wood [1].", "Match"),
            ("The wall dates from the year 300 [1].", "Unsupported, Conflict 300 / 300 BC"),
        ],
    );
}

#[test]
fn a_date_may_be_given_in_other_terms() {
    for (claim, source) in [
        ("The hall was built in the 19th century.", "The hall was built in 1850."),
        ("The hall was built in the nineteenth century.", "The hall is a 19th-century building."),
        ("The gates open at 2 pm.", "The gates open at 14:00."),
        ("The gates open at 14:00.", "The gates open at 2 pm."),
        ("Sales were $5 million in 2022.", "Sales rose to $6 million in 2023 from $5 million a year earlier."),
        (
            "In 2024, profit was $610 million.",
            "These are the results for 2024. Profit was $610 million, compared with $480 million in 2023.",
        ),
        ("该厂建于20世纪80年代。", "该厂建于1987年。"),
    ] {
        assert!(!check_claim(claim, source).is_refused(), "{claim}");
    }
    assert!(check_claim("The hall was built in the 18th century.", "The hall was built in 1850.").is_refused());
}

#[test]
fn no_text_makes_the_trace_panic() {
    let mut random = fastrand::Rng::with_seed(17);
    let pieces = "over |under |-|5|10|⁹|^|e|%| | | |\n|\n|, |，|。|. |mill |Henry |II|and |loss |亏损|超过|水磨|万|年|half of |(|)|from | to |total |may |[1]|[2]|é|# |Assuming |=";
    let pieces: Vec<&str> = pieces.split('|').chain([" | ", "\nOutput:\n", "\n|-|-|\n"]).collect();
    let mut sentences = 0;
    for _ in 0..1500 {
        let mut text =
            |most| String::from_iter((0..random.usize(..most)).map(|_| pieces[random.usize(..pieces.len())]));
        let (page, run, answer) = (text(40), text(30), text(30));
        let sources = snapshots([(SourceKind::Page, &*page), (SourceKind::Computation, &*run)]);
        for checked in traced(&Checker::new(&sources, &run), &format!("{answer}\n\n{page} [1][2]"), true) {
            let passages =
                checked.sentence.evidence.iter().chain(checked.brief.iter().flat_map(|brief| &brief.passages));
            assert!(
                passages
                    .into_iter()
                    .all(|passage| passage.span.of(&sources[passage.snapshot as usize - 1].text) == passage.text)
            );
            sentences += 1;
        }
    }
    assert!(sentences > 1500);
}
