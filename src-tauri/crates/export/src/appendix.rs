//! A report's key findings, each with how widely it is supported and what speaks against it.

use footnote_protocol::research::Finding;
use footnote_protocol::{Block, Evidence, Inline, ListItem, Sentence, SentenceCheck, SourceId, Verdict};
use serde_json::json;

use crate::paper::Paper;
use crate::parts::Prose;
use crate::references::PASSAGE_CHARS;
use crate::text::{abridged, emphasised, one_line, plain};

const TITLE_CHARS: usize = 60;

pub fn of(paper: &Paper, findings: &[Finding]) -> Option<Prose> {
    let mut prose = Prose::default();
    let items: Vec<ListItem> = findings.iter().map(|finding| item(paper, finding, &mut prose)).collect();
    let heading = Block::Heading {
        index: footnote_protocol::FIRST_HEADING,
        level: 2,
        content: vec![plain(paper.say("export-findings"))],
    };
    (!items.is_empty()).then(|| Prose { blocks: vec![heading, Block::List { start: Some(1), items }], ..prose })
}

fn item(paper: &Paper, finding: &Finding, prose: &mut Prose) -> ListItem {
    let support = paper.language.say("export-support", &json!({ "count": finding.support.len() }));
    let mut content =
        vec![plain(one_line(&finding.text)), Inline::Break, emphasised(lead(paper, &support)), plain(" ")];
    for (position, group) in finding.support.iter().enumerate() {
        for (place, id) in group.iter().enumerate() {
            let separator = if place > 0 {
                ", "
            } else if position > 0 {
                "; "
            } else {
                ""
            };
            let title = paper.sources.get(id).map(|known| abridged(&known.source.title, TITLE_CHARS));
            content.extend([plain(format!("{separator}{}", title.unwrap_or_default())), citation(*id)]);
        }
        content.extend((group.len() > 1).then(|| emphasised(format!(" {}", paper.say("export-copies")))));
    }
    content.extend(finding.is_left_out.then(|| emphasised(format!(" {}", paper.say("finding-left-out")))));
    let mut blocks = vec![paragraph(content, &finding.evidence, prose)];
    for conflict in &finding.conflicts {
        let spot = paper.language.spot(conflict.page, conflict.place.as_ref()).map(|spot| format!(" ({spot})"));
        let quoted = format!("“{}”{}", abridged(&conflict.text, PASSAGE_CHARS), one_line(&spot.unwrap_or_default()));
        let lead = emphasised(lead(paper, &paper.say("export-conflict")));
        let content = vec![lead, plain(format!(" {quoted}")), citation(conflict.source)];
        blocks.push(Block::Quote { blocks: vec![paragraph(content, std::slice::from_ref(conflict), prose)] });
    }
    ListItem { checked: None, blocks }
}

/// With the colon of the paper's language.
fn lead(paper: &Paper, words: &str) -> String {
    paper.language.say("export-mark", &json!({ "verdict": words, "reasons": "" })).trim_end().into()
}

fn citation(source: SourceId) -> Inline {
    Inline::Citation { source }
}

/// It is entered as a sentence that was found, so that its citations lead to its passages.
fn paragraph(content: Vec<Inline>, evidence: &[Evidence], prose: &mut Prose) -> Block {
    let index = prose.checks.len();
    let sources = evidence.iter().map(|passage| passage.source).collect();
    let check = SentenceCheck {
        verdict: Verdict::Supported,
        evidence: evidence.to_vec(),
        ..SentenceCheck::new(index, String::new(), sources)
    };
    prose.checks.insert(index, check);
    Block::Paragraph { sentences: vec![Sentence { index, content }] }
}
