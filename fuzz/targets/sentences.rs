//! Sentences, figures and words: the first line is a claim and a query, and the rest is its source.

#![no_main]

use footnote_evidence::check::check_claim;
use footnote_evidence::{Index, Lookup, findable_words, matches, parts, select};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (claim, source) = text.split_once('\n').unwrap_or((text, text));
    for evidence in check_claim(claim, source).closest {
        assert_eq!(evidence.span.of(source), evidence.text);
    }
    let (index, lookup) = (Index::new("", source), Lookup::new(claim));
    let (marked, count) = lookup.find(source);
    let indexed = findable_words(&[source]);
    assert!(
        count <= lookup.words.iter().filter(|wanted| indexed.split(' ').any(|word| word.starts_with(*wanted))).count()
    );
    for spans in [parts(&index, 80), select(claim, &[&index], 200, &[]).concat(), matches(claim, source), marked] {
        assert!(spans.iter().all(|span| !span.of(source).is_empty()), "{spans:?}");
        assert!(spans.windows(2).all(|pair| pair[0].end <= pair[1].start), "{spans:?}");
    }
});
