//! Finds, for each cited sentence, the passage of each source that comes closest to it.

use std::collections::HashMap;

use footnote_protocol::{Block, Evidence, Flag, Method, SentenceCheck, Snapshot, SourceKind, Verdict};

use crate::markdown::claims;
use crate::{Index, parts, rank};

const EVIDENCE_CHARS: usize = 400;

pub fn check(blocks: &[Block], snapshots: &[&Snapshot]) -> Vec<SentenceCheck> {
    let claims = claims(blocks);
    let cited = snapshots.iter().filter(|snapshot| claims.iter().any(|claim| claim.sources.contains(&snapshot.source)));
    let indexes: HashMap<_, _> = cited.map(|snapshot| (snapshot.id, Index::new("", &snapshot.text))).collect();
    let checks = claims.into_iter().map(|claim| {
        let mut evidence = Vec::new();
        let mut flags = Vec::new();
        for &source in &claim.sources {
            // A page outranks its snippet, and a newer snapshot an older one.
            let mut versions: Vec<_> = snapshots.iter().rev().filter(|snapshot| snapshot.source == source).collect();
            if versions.iter().any(|snapshot| snapshot.kind != SourceKind::Snippet) {
                versions.retain(|snapshot| snapshot.kind != SourceKind::Snippet);
            }
            let texts: Vec<&Index<'_>> = versions.iter().map(|snapshot| &indexes[&snapshot.id]).collect();
            let best = rank(&claim.text, &texts, EVIDENCE_CHARS).next().map(|best| (best.text, best.span, best.score));
            let opening = || Some((0, *parts(texts.first()?, EVIDENCE_CHARS).first()?, 0.0));
            match best.or_else(opening) {
                Some((position, span, score)) => evidence.push((versions[position], span, score)),
                None => flags = vec![Flag::NoSuchSource],
            }
        }
        if !evidence.is_empty() && evidence.iter().all(|(snapshot, ..)| snapshot.kind == SourceKind::Snippet) {
            flags.push(Flag::SnippetOnly);
        }
        evidence.sort_by(|a, b| b.2.total_cmp(&a.2));
        let evidence = evidence.into_iter().map(|(snapshot, span, _)| Evidence {
            source: snapshot.source,
            snapshot: snapshot.id,
            span,
            text: span.of(&snapshot.text).into(),
        });
        SentenceCheck {
            index: claim.index,
            verdict: if claim.sources.is_empty() { Verdict::Uncited } else { Verdict::Unchecked },
            text: claim.text,
            sources: claim.sources,
            written: None,
            is_claim: true,
            flags,
            differences: Vec::new(),
            method: Method::Text,
            evidence: evidence.collect(),
        }
    });
    checks.collect()
}
