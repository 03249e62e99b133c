//! Past sessions and their evidence.

use footnote_protocol::window::{SnapshotView, TextPart};
use footnote_protocol::{Result, Session, SessionSummary, SnapshotId, Source, Span};

use crate::{Engine, view};

impl Engine {
    pub fn sessions(&self) -> Result<Vec<SessionSummary>> {
        self.history.sessions()
    }

    pub fn session(&self, session: &str) -> Result<Session> {
        let summary = self.history.summary(session)?;
        // Asked on both sides of the read, so that a turn that starts or ends meanwhile does not look interrupted.
        let was_running = self.history.is_running(&summary);
        let branch = view::branch(self.history.items(session)?);
        let turns = view::turns(&branch, was_running || self.history.is_running(&summary));
        Ok(Session { turns, sources: self.history.sources(session)?, session: summary.session, title: summary.title })
    }

    pub fn delete_session(&self, session: &str) -> Result<()> {
        self.history.delete(session).map(|()| self.search_memory.forget_replies())
    }

    pub fn snapshot(&self, session: &str, snapshot: SnapshotId, highlights: &[Span]) -> Result<SnapshotView> {
        let stored = self.history.snapshot(session, snapshot)?;
        let source = Source {
            id: stored.source,
            kind: stored.kind,
            title: stored.title,
            url: stored.url,
            published: stored.published,
            snapshot,
        };
        Ok(SnapshotView { source, taken: stored.taken, hash: stored.hash, parts: cut(&stored.text, highlights) })
    }
}

fn cut(text: &str, highlights: &[Span]) -> Vec<TextPart> {
    let mut highlights: Vec<Span> = highlights.iter().copied().filter(|span| !span.of(text).is_empty()).collect();
    highlights.sort_by_key(|span| span.start);
    let ends = highlights.iter().flat_map(|span| [(span.start, false), (span.end, true)]).chain([(text.len(), false)]);
    let mut position = 0;
    let parts = ends.filter_map(|(end, highlighted)| {
        let part = text.get(position..end).filter(|part| !part.is_empty())?;
        position = end;
        Some(TextPart { text: part.into(), highlighted })
    });
    parts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn highlights_may_overlap_be_unordered_or_miss_the_text() {
        let spans = [(9, 12), (1, 2), (3, 6), (3, 9), (50, 60)].map(|(start, end)| Span { start, end });
        let parts: Vec<_> = cut("一二三四五", &spans).into_iter().map(|part| (part.text, part.highlighted)).collect();
        let expected = [("一", false), ("二", true), ("三", true), ("四", true), ("五", false)];
        assert_eq!(parts, expected.map(|(text, highlighted)| (text.to_owned(), highlighted)));
    }
}
