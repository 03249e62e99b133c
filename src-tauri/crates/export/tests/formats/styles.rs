use footnote_export::{CitationStyle, Detail, Paper, bibtex, ris};
use serde_json::json;

use crate::support::*;

fn in_style(name: &str, answer: &str) -> Paper {
    let article = json!({ "author": "Agnes Thorne; Wei Li", "doi": "10.1000/mill", "work": {
        "kind": "article", "title": "Tide mills of the Ember", "date": "2021-05", "container": "Journal of Mills",
        "volume": "12", "issue": "3", "pages": "101-110",
    } });
    let chinese = json!({ "title": "青溪水磨考", "author": "张伟、李娜", "url": null, "kind": "document", "work": {
        "kind": "article", "date": "2019", "container": "水利学报", "volume": "50", "issue": "2", "pages": "7-15",
    } });
    let page = json!({ "author": "The Mills Trust", "published": "2020-01-02" });
    let style = Some(CitationStyle::named(name).unwrap());
    Paper { detail: Detail::Clean, style, ..paper(answer, &[page, article, chinese]) }
}

const ANSWER: &str = "The mill was built in 1793 [2]. The mill closed in 1958.[1][2] 青溪水磨是唐代的遗物。[3][9]";

#[test]
fn each_style_cites_and_lists_in_its_own_way() {
    for (name, expected) in [
        (
            "apa",
            [
                "in 1793 (Thorne & Li, 2021).",
                "Thorne, A., & Li, W. (2021). Tide mills of the Ember. *Journal of Mills*, *12*(3), 101–110.",
            ],
        ),
        (
            "chicago",
            [
                "in 1793 (Thorne and Li 2021).",
                "Thorne, Agnes, and Wei Li. 2021. “Tide Mills of the Ember.” *Journal of Mills* 12 (3): 101–10.",
            ],
        ),
        ("mla", ["in 1793 (Thorne and Li).", "*Journal of Mills*, vol. 12, no. 3, May 2021, pp. 101–10"]),
        (
            "ieee",
            [
                "in 1793 [1].",
                "[1] A. Thorne and W. Li, “Tide mills of the Ember,” *Journal of Mills*, vol. 12, no. 3, pp. 101–110",
            ],
        ),
        (
            "vancouver",
            ["in 1793 (1).", "1. Thorne A, Li W. Tide mills of the Ember. Journal of Mills. 2021 May;12(3):101–10."],
        ),
        ("GB/T 7714", ["in 1793[1].", "[3] 张伟, 李娜. 青溪水磨考[J]. 水利学报, 2019, 50(2): 7-15."]),
    ] {
        let text = markdown(&in_style(name, ANSWER));
        assert_has(&text, &expected);
        assert!(!["✗", "[^", "> ", "no such source", "Footnote"].iter().any(|sign| text.contains(sign)), "{text}");
    }
    assert_has(&markdown(&in_style("apa", ANSWER)), &["in 1958 (The Mills Trust, 2020; Thorne & Li, 2021). "]);
}

#[test]
fn a_style_without_clean_keeps_the_marks_and_the_passages() {
    let paper = Paper { detail: Detail::Full, ..in_style("apa", ANSWER) };
    assert_has(&markdown(&paper), &["(Thorne & Li, 2021)", "✗", "> The mill was built in 1793"]);
    assert_eq!(paper.marked_sentences(), 2);
}

#[test]
fn word_has_a_title_real_headings_and_no_footnotes() {
    let body = word_part(&in_style("gb-t-7714", &format!("## It is old\n\n{ANSWER}")), "document");
    assert_has(&body, &["\"Title\"", "\"Heading1\"", "\"Bibliography\"", "superscript"]);
    assert!(!body.contains("footnoteReference"));
}

#[test]
fn a_record_has_its_own_type() {
    let paper = in_style("apa", ANSWER);
    assert_has(&bibtex(&paper), &["@article{thorne2021tide,", "journal = {Journal of Mills}", "pages = {101--110}"]);
    assert_has(
        &ris(&paper),
        &["TY  - JOUR", "T2  - Journal of Mills\r\nVL  - 12\r\nIS  - 3\r\nSP  - 101\r\nEP  - 110"],
    );
}

#[test]
fn a_csl_file_is_followed_and_a_broken_one_is_refused() {
    let csl = |body: &str| {
        let info = "<info><title>Own</title><id>own</id><updated>2020-01-01T00:00:00+00:00</updated></info>";
        let xml = format!(
            r#"<style xmlns="http://purl.org/net/xbiblio/csl" class="note" version="1.0">{info}{body}</style>"#
        );
        CitationStyle::from_csl(&xml, "own.csl")
    };
    let style = csl(r#"<citation><layout><text variable="title" prefix="See "/></layout></citation>"#).ok();
    let text = markdown(&Paper { style, ..in_style("apa", ANSWER) });
    assert_has(&text, &["in 1793[1].", "## Notes\n\n1. See Tide mills of the Ember"]);
    let endless = r#"<macro name="a"><text macro="a"/></macro><citation><layout><text macro="a"/></layout></citation>"#;
    for broken in [endless, "<citation>", ""] {
        assert_eq!(csl(broken).err().unwrap().code(), "style_invalid");
    }
}

#[test]
fn capitals_year_letters_and_et_al_are_as_a_reader_expects() {
    let work = |title: &str| json!({ "author": "Ann Berg; Bo Chen; Cy Dale; Di Eng", "work": { "kind": "article", "title": title, "date": "2019", "container": "BMJ" } });
    let written = |name| {
        let answer = "The mill was built in 1793 [1]. The mill closed in 1957 [2].";
        let works = [work("Weirs in the UK"), work("Mills of Wales")];
        markdown(&Paper { detail: Detail::Clean, style: CitationStyle::named(name).ok(), ..paper(answer, &works) })
    };
    assert_has(&written("chicago"), &["Weirs in the UK", "*BMJ*"]);
    assert_has(&written("apa"), &["1793 (Berg et al., 2019b).", "(2019a). Mills of Wales"]);
    assert_has(&written("gb-t-7714"), &[", et al. Weirs in the UK"]);
}
