//! What a reader is given, and what its word may change.

use footnote_protocol::Method;

use super::*;
use crate::check::score::Entailment;

fn long_page(sentences: &[&str]) -> String {
    let filler = "Nothing else of note happened that season. ".repeat(40);
    sentences.iter().map(|sentence| format!("{filler}\n\n{sentence}\n\n")).collect()
}

#[test]
fn a_reader_gets_a_passage_for_each_clause_and_what_a_pronoun_stands_for() {
    let page = long_page(&[
        "The harbour was dredged in spring.",
        "Mara Quill took over the shipyard. She doubled its workforce.",
    ]);
    let sources = snapshots([(SourceKind::Page, &*page)]);
    let answer = "Mara Quill ran the shipyard [1]. Under her the workforce doubled, and the harbour was dredged [1]. It was deep [1].";
    let briefs: Vec<Brief> =
        traced(&Checker::new(&sources, ""), answer, true).into_iter().filter_map(|checked| checked.brief).collect();
    let passages: Vec<&str> = briefs[1].passages.iter().map(|passage| &*passage.text).collect();
    for wanted in
        ["The harbour was dredged in spring.", "She doubled its workforce.", "Mara Quill took over the shipyard."]
    {
        assert!(passages.contains(&wanted), "{passages:?}");
    }
    assert!(passages.concat().len() < 500);
    assert_eq!(briefs[2].before.as_deref(), Some("Under her the workforce doubled, and the harbour was dredged."));
}

#[test]
fn a_copy_is_read_only_if_its_pronoun_may_have_changed_its_meaning() {
    let is_read = |answer| traced(&Checker::new(&session(&[]), ""), answer, true).pop().unwrap().brief.is_some();
    assert!(!is_read("A chain ferry crosses the estuary every twenty minutes [2]. It carries up to twelve cars [2]."));
    assert!(is_read("The wheel does not turn at neap tides [1]. It carries up to twelve cars [2]."));
}

#[test]
fn a_model_may_overrule_a_word_and_never_a_figure() {
    let approved = |claim| {
        let mut checked = check_claim(claim, MILL);
        checked.accept_judgement(Judgement::Verdict(Verdict::Supported, checked.sentence.evidence.clone()));
        (checked.sentence.verdict, checked.sentence.method)
    };
    assert_eq!(approved("The wheel turns at neap tides."), (Verdict::Supported, Method::Model));
    assert_eq!(approved("The mill closed in 1958."), (Verdict::Unsupported, Method::Text));
    assert_eq!(approved("Agnes Thorne called it “a tireless machine”."), (Verdict::Partial, Method::Text));
}

#[test]
fn a_reading_adds_a_missing_citation_and_takes_back_one_that_words_alone_gave() {
    let judged = |answer, verdict| {
        let mut checked = traced(&Checker::new(&session(&[]), ""), answer, true).remove(0);
        checked.accept_judgement(Judgement::Verdict(verdict, checked.brief.as_ref().unwrap().passages.clone()));
        (checked.sentence.verdict, checked.sentence.sources)
    };
    assert_eq!(
        judged("Boats on a chain shuttle people to and fro all day.", Verdict::Supported),
        (Verdict::Supported, vec![2])
    );
    assert_eq!(judged("A chain ferry crosses the estuary.", Verdict::Unsupported), (Verdict::Uncited, vec![]));
}

#[test]
fn across_languages_the_local_checker_finds_the_passage() {
    let page = long_page(&["The harbour was dredged in spring."]);
    let mut checked = check_claim("港口在春季进行了疏浚。", &page);
    let read = |premise: &str, _: &str| {
        Ok::<_, ()>(Entailment { entails: if premise.contains("dredged") { 0.99 } else { 0.01 }, contradicts: 0.005 })
    };
    checked.read_locally(read).unwrap();
    assert_eq!((checked.sentence.verdict, checked.sentence.method), (Verdict::Supported, Method::Local));
    assert!(checked.sentence.evidence[0].text.contains("dredged"));
}
