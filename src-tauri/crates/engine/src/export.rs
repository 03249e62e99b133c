//! A session as a file to keep or to hand on.

use std::cell::RefCell;
use std::collections::BTreeSet;

use footnote_evidence::markdown::{escape, write};
use footnote_protocol::record::Archive;
use footnote_protocol::window::ExportFormat;
use footnote_protocol::{Language, Problem, Result, Session, Source, SourceId, SourceKind, Turn, TurnStatus};
use serde_json::json;

use crate::{Engine, abridged, language_of};

const ARCHIVE_FORMAT: &str = "footnote-session";
const ARCHIVE_VERSION: u32 = 1;

impl Engine {
    pub fn export(&self, session: &str, format: ExportFormat) -> Result<String> {
        match format {
            ExportFormat::Md => self.markdown(&self.session(session)?),
            _ => {
                let archive = Archive {
                    format: ARCHIVE_FORMAT.into(),
                    version: ARCHIVE_VERSION,
                    session: session.into(),
                    title: self.history.summary(session)?.title,
                    items: self.history.items(session)?,
                    snapshots: self.history.snapshots(session, None)?,
                };
                serde_json::to_string_pretty(&archive).map_err(|error| Problem::Internal { detail: error.to_string() })
            }
        }
    }

    fn markdown(&self, session: &Session) -> Result<String> {
        let language = language_of(&session.title);
        let cited = RefCell::new(BTreeSet::new());
        let cite = |id: SourceId| {
            if !session.sources.iter().any(|source| source.id == id) {
                return format!("*({id}: {})*", language.say("export-no-such-source", &json!({})));
            }
            cited.borrow_mut().insert(id);
            format!("[^{id}]")
        };
        let mut sections: Vec<String> =
            session.turns.iter().map(|turn| turn_section(turn, session, language, &cite)).collect();
        let cited = cited.into_inner();
        if !cited.is_empty() {
            sections.push(format!("## {}", language.say("export-references", &json!({}))));
        }
        for source in session.sources.iter().filter(|source| cited.contains(&source.id)) {
            sections.push(self.reference(session, source, language)?);
        }
        Ok(sections.join("\n\n") + "\n")
    }

    fn reference(&self, session: &Session, source: &Source, language: Language) -> Result<String> {
        let snapshot = self.history.snapshot(&session.session, source.snapshot)?;
        let author = source.author.as_ref().map(|author| escape(&abridged(author, 200)) + ", ").unwrap_or_default();
        let pages = language.cited_pages(session.turns.iter().flat_map(|turn| &turn.sentences), source.id);
        let what = if source.kind == SourceKind::Computation { &snapshot.text } else { &source.title };
        let address = source.url.as_ref().map(|url| format!(", <{url}>")).unwrap_or_default();
        let date = snapshot.taken.to_zoned_datetime(jiff::tz::TimeZone::system()).date().to_string();
        let retrieved = language.say("export-retrieved", &json!({ "date": date }));
        Ok(format!(
            "[^{}]: {author}{}{pages}{address} ({retrieved})",
            source.id,
            escape(&abridged(&what.replace('\n', "; "), 300))
        ))
    }
}

fn turn_section(turn: &Turn, session: &Session, language: Language, cite: &dyn Fn(SourceId) -> String) -> String {
    let (heading, rest) = turn.question.split_once('\n').unwrap_or((&turn.question, ""));
    let attached = session.sources.iter().filter(|source| turn.attachments.iter().any(|file| file.source == source.id));
    let names: Vec<&str> = attached.map(|source| source.title.as_str()).collect();
    let attached = (!names.is_empty()).then(|| language.say("export-attached", &json!({ "names": names.join(", ") })));
    let ending = match turn.status {
        TurnStatus::Done => None,
        TurnStatus::Failed => turn.error.as_ref().map(|error| language.explain(error).message),
        TurnStatus::Stopped | TurnStatus::Running => Some(language.say("export-stopped", &json!({}))),
        TurnStatus::Interrupted => Some(language.say("export-interrupted", &json!({}))),
    };
    let aside =
        |text: Option<String>| text.map(|text| format!("*{}*", escape(&abridged(&text, 600)))).unwrap_or_default();
    let parts = [
        format!("# {}", escape(heading.trim())),
        escape(rest.trim()),
        aside(attached),
        write(&turn.blocks, cite),
        aside(turn.summary.as_ref().map(|summary| language.narrate(summary))),
        marks(turn, language),
        aside(ending),
    ];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
}

/// The sentences that the window would mark, so that the doubt travels with the text.
fn marks(turn: &Turn, language: Language) -> String {
    let lines = turn.sentences.iter().filter(|sentence| sentence.is_marked()).map(|sentence| {
        let findings: String = language
            .findings(sentence)
            .iter()
            .map(|finding| format!(" *{}.*", escape(&abridged(finding, 600))))
            .collect();
        format!("- **{}:** {}{findings}", language.verdict(sentence), escape(&abridged(&sentence.text, 600)))
    });
    lines.collect::<Vec<_>>().join("\n")
}

/// A name for an export that every platform accepts.
pub fn file_name(title: &str, format: ExportFormat) -> String {
    let words: Vec<&str> = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let stem: String = ["Footnote"].into_iter().chain(words).collect::<Vec<_>>().join(" ").chars().take(60).collect();
    let extension = match format {
        ExportFormat::Md => "md",
        _ => "json",
    };
    format!("{}.{extension}", stem.trim_end())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_makes_a_file_name() {
        assert_eq!(file_name("../a/b: \"长江\"有多长？", ExportFormat::Md), "Footnote a b 长江 有多长.md");
        assert_eq!(file_name("???", ExportFormat::Json), "Footnote.json");
    }
}
