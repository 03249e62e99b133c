//! The sources that a document cites, each with the passages that its sentences rest on.

use std::collections::{BTreeMap, BTreeSet};

use footnote_protocol::{Block, Evidence, Inline, SentenceCheck, SourceId, SourceKind, Verdict};
use serde_json::json;

use crate::paper::{Paper, Reference};
use crate::parts::Part;
use crate::text::{abridged, web_address};

pub const PASSAGE_CHARS: usize = 700;
const TITLE_CHARS: usize = 300;
const AUTHOR_CHARS: usize = 200;

pub type References<'a> = BTreeMap<SourceId, Cited<'a>>;

pub struct Cited<'a> {
    pub reference: &'a Reference,
    /// The author, the title and the cited pages.
    pub description: String,
    pub address: Option<String>,
    /// When it was retrieved, and whether only its snippet was.
    pub remark: String,
    pub passages: Vec<Passage<'a>>,
    /// The sentences that cite it.
    pub sentences: Vec<&'a SentenceCheck>,
}

pub struct Passage<'a> {
    evidence: &'a Evidence,
    pub text: String,
    /// Its page, slide or heading, and whether it is only the closest to a sentence that was not found.
    pub label: Option<String>,
}

pub fn cited<'a>(paper: &'a Paper, parts: &'a [Part]) -> References<'a> {
    let (mut ids, mut checks) = (BTreeSet::new(), Vec::new());
    for part in parts {
        if let Part::Prose(prose) = part {
            gather(&prose.blocks, &mut ids);
            checks.extend(prose.checks.values());
        }
    }
    ids.into_iter().filter_map(|id| Some((id, Cited::new(paper, paper.sources.get(&id)?, &checks)))).collect()
}

fn gather(blocks: &[Block], ids: &mut BTreeSet<SourceId>) {
    for block in blocks {
        let runs: Vec<&Inline> = match block {
            Block::Paragraph { sentences } => sentences.iter().flat_map(|sentence| &sentence.content).collect(),
            Block::Heading { content, .. } => content.iter().collect(),
            Block::Table { head, rows, .. } => {
                head.iter().chain(rows.iter().flat_map(|row| &row.cells)).flatten().collect()
            }
            Block::List { items, .. } => {
                items.iter().for_each(|item| gather(&item.blocks, ids));
                continue;
            }
            Block::Quote { blocks } => {
                gather(blocks, ids);
                continue;
            }
            Block::Code { .. } | Block::Formula { .. } | Block::Rule => continue,
        };
        ids.extend(runs.into_iter().filter_map(|run| match run {
            Inline::Citation { source } => Some(*source),
            _ => None,
        }));
    }
}

impl<'a> Cited<'a> {
    fn new(paper: &Paper, reference: &'a Reference, checks: &[&'a SentenceCheck]) -> Self {
        let (language, source) = (paper.language, &reference.source);
        let sentences: Vec<_> = checks.iter().copied().filter(|check| check.sources.contains(&source.id)).collect();
        let pages = abridged(&language.cited_pages(sentences.iter().copied(), source.id), TITLE_CHARS);
        let retrieved = language.say("export-retrieved", &json!({ "date": reference.retrieved.to_string() }));
        let snippet = (source.kind == SourceKind::Snippet).then(|| format!("; {}", paper.say("export-snippet")));
        let is_retracted = source.work.as_ref().is_some_and(|work| work.is_retracted);
        let retracted = is_retracted.then(|| format!("; {}", paper.say("retracted")));
        let mut passages: Vec<Passage<'a>> = Vec::new();
        for evidence in sentences.iter().flat_map(|check| &check.evidence).filter(|one| one.source == source.id) {
            if passages.iter().all(|earlier| earlier.evidence != evidence) {
                let rests_on_it =
                    |check: &&SentenceCheck| check.verdict != Verdict::Unsupported && check.evidence.contains(evidence);
                passages.push(Passage::new(paper, evidence, sentences.iter().any(rests_on_it)));
            }
        }
        Self {
            reference,
            description: reference.name() + &pages,
            address: source.url.as_deref().and_then(web_address),
            remark: retrieved + &snippet.unwrap_or_default() + &retracted.unwrap_or_default(),
            passages,
            sentences,
        }
    }

    /// The position among `passages` of the one for this sentence.
    pub fn passage_of(&self, check: Option<&SentenceCheck>) -> Option<usize> {
        let evidence = check?.evidence.iter().find(|evidence| evidence.source == self.reference.source.id)?;
        self.passages.iter().position(|passage| passage.evidence == evidence)
    }
}

impl<'a> Passage<'a> {
    fn new(paper: &Paper, evidence: &'a Evidence, is_found: bool) -> Self {
        let spot = paper.language.spot(evidence.page, evidence.place.as_ref());
        let labels = spot.into_iter().chain((!is_found).then(|| paper.say("export-closest")));
        let label = labels.reduce(|first, second| format!("{first}, {second}"));
        Self {
            evidence,
            text: abridged(&evidence.text, PASSAGE_CHARS),
            label: label.map(|label| abridged(&label, TITLE_CHARS)),
        }
    }

    pub fn labelled(&self) -> String {
        self.label.as_ref().map_or_else(|| self.text.clone(), |label| format!("{} ({label})", self.text))
    }
}

impl Reference {
    /// The author and the title, or what was computed.
    pub(crate) fn name(&self) -> String {
        let author = self.source.author.as_ref().map(|author| abridged(author, AUTHOR_CHARS) + ", ");
        let what = self.working.as_ref().unwrap_or(&self.source.title);
        author.unwrap_or_default() + &abridged(&what.trim().replace('\n', "; "), TITLE_CHARS)
    }
}
