use footnote_export::{Image, bibtex, file_name, file_stem, html, ris};
use footnote_protocol::record::Job;
use footnote_protocol::research::{Finding, Limit, Research};
use footnote_protocol::window::ExportFormat;
use footnote_protocol::{CallStep, Exhibit, Picture, Step, TurnStatus};
use serde_json::json;

use crate::support::*;

#[test]
fn a_mark_and_its_reason_are_in_every_format() {
    let paper = paper("The mill closed in 1958 [1]. The mill was built in 1793 [1].", &[json!({ "pages": [0, 44] })]);
    let expected = "\
# The mill?

The mill closed in 1958 [^1]. **(✗ Not found in source: The source says otherwise: “1957”, not “1958”)** \
The mill was built in 1793 [^1].

## References

[^1]: Tide mill, p. 1, <https://example.org/1> (retrieved 2026-03-01)

    > The mill closed in 1957, and reopened as a museum. (p. 2, closest passage)

    > The mill was built in 1793 by Agnes Thorne. (p. 1)
";
    assert_eq!(markdown(&paper), expected);
    for text in [html(&paper), word_part(&paper, "document"), bibtex(&paper), ris(&paper)] {
        assert_has(&text, &["Not found in source: The source says otherwise: “1957”, not “1958”"]);
    }
    assert_has(&html(&paper), &["href=\"#source-1-2\"", "<blockquote id=\"source-1-2\">The mill was built in 1793"]);
    assert_has(&word_part(&paper, "footnotes"), &["Tide mill [1]", ", p. 1: ", "“The mill was built in 1793 by"]);
}

#[test]
fn rows_items_and_quotations_are_marked_too() {
    let answer = "| Event | Year |\n| - | - |\n| The mill closed | 1958 [1] |\n\n- The mill closed in 1959 [1].\n\n> The mill closed in 1960 [1].";
    let paper = paper(answer, &[json!({})]);
    for text in [markdown(&paper), html(&paper), word_part(&paper, "document")] {
        assert_eq!(text.matches("✗ Not found in source").count(), 3, "{text}");
    }
}

#[test]
fn text_from_models_and_pages_stays_text() {
    let markup = "<script>alert(1)</script>\u{1}\"'&";
    let source = json!({ "title": markup, "author": markup, "url": "javascript://%0aalert(1)", "text": format!("Built {markup} in 1793.") });
    let mut paper =
        paper(&format!("Built `{markup}` in 1793 [1]. [Here](javascript:alert(1)) {markup} [7]"), &[source]);
    (paper.title, paper.turns[0].question) = (markup.into(), format!("{markup}\n{markup}"));
    let html = html(&paper);
    assert!(!html.contains("<script") && !html.contains("href=\"java") && !html.contains("#source-7"), "{html}");
    assert_has(&html, &["default-src 'none'", "&lt;script&gt;"]);
    assert!(!word_part(&paper, "document").contains("HYPERLINK") && !markdown(&paper).contains("<javascript"));
}

#[test]
fn a_report_has_an_outline_and_an_appendix_and_is_not_stopped_while_it_runs() {
    let mut paper =
        paper("## Summary\n\nThe mill was built in 1793 [1].", &[json!({}), json!({}), json!({}), json!({})]);
    let turn = &mut paper.turns[0];
    let evidence = turn.sentences[0].evidence.clone();
    let conflict = footnote_protocol::Evidence { source: 4, text: "It dates from 1801.".into(), ..evidence[0].clone() };
    let support = vec![vec![1, 2], vec![3]];
    let finding = Finding {
        is_left_out: false,
        branch: 1,
        text: "It was built in 1793.".into(),
        evidence,
        support,
        conflicts: vec![conflict],
    };
    turn.research = Some(Research { findings: vec![finding], cut_short: Some(Limit::Time), ..Research::default() });
    (turn.job, turn.status) = (Job::Research, TurnStatus::Running);
    let appendix = "\
*Searching ended early, to stay within the time limit.*

## Appendix: key findings

1. It was built in 1793.  \n   \
*Supported by 2 independent sources:* Tide mill[^1], Tide mill[^2] *(copies or pages of one site, counted once)*; Tide mill[^3]

   > *Another source says otherwise:* “It dates from 1801.”[^4]

## References";
    assert_has(&markdown(&paper), &[appendix, "[^4]: "]);
    assert!(!markdown(&paper).contains("stopped"));
    assert_has(&html(&paper), &["<a href=\"#section-1-0\">Summary</a>", "<h2 id=\"section-1-0\">Summary</h2>"]);
    assert_has(&word_part(&paper, "document"), &["Heading1", "<w:numPr>", "Supported by 2 independent sources"]);
}

#[test]
fn pictures_are_linked_or_embedded_and_a_damaged_one_is_named() {
    let mut paper = paper("See below.", &[]);
    let svg = br#"<svg xmlns="http://www.w3.org/2000/svg" width="400" height="10"><rect width="9" height="9"/></svg>"#;
    paper.pictures.insert("good".into(), Image { media_type: "image/svg+xml", bytes: svg.into() });
    paper.pictures.insert("bad".into(), Image { media_type: "image/jpeg", bytes: vec![0xff, 0xd8, 0xff, 0xe0, 0, 0] });
    let shown = |id: &str| Exhibit::Picture(Picture { id: id.into(), name: format!("figures/{id}") });
    paper.turns[0].steps.push(Step::Call(Box::new(CallStep {
        id: 1,
        tool: "run_python".into(),
        subject: String::new(),
        arguments: json!({}),
        status: None,
        notes: Vec::new(),
        ms: 0,
        result: String::new(),
        excerpts: Vec::new(),
        files: Vec::new(),
        exhibits: ["good", "bad", "good", "gone"].map(shown).into(),
        error: None,
    })));
    let beside = footnote_export::markdown(&paper, Some("水磨 (1)-images"));
    assert_has(&beside.text, &["![good](水磨%20%281%29-images/figure-1.svg)", "Picture not included: gone"]);
    assert_eq!((beside.images.len(), &beside.images[0]), (2, &("水磨 (1)-images/figure-1.svg".into(), svg.into())));
    assert_has(&html(&paper), &["src=\"data:image/svg+xml;base64,"]);
    assert_has(&word_part(&paper, "document"), &["r:embed=\"image1\"", "Picture not included: bad"]);
}

#[test]
fn any_title_makes_a_file_name() {
    assert_eq!(file_name("../a/b: \"长江\"有多长？", ExportFormat::Docx), "a b 长江 有多长.docx");
    assert_eq!(["???", "CON", "com1?"].map(file_stem), ["Footnote", "Footnote CON", "Footnote com1"]);
    assert!(file_stem(&"𠮷".repeat(300)).len() < 230);
}
