//! Searches every session's title, questions, answers and sources.

use footnote_evidence::Lookup;
use footnote_protocol::history::{FoundSession, Match, MatchPlace};
use footnote_protocol::window::TextPart;
use footnote_protocol::{
    Outline, Pagination, Problem, Result, SessionId, SessionSummary, Span, StoreProblem, text_parts,
};
use footnote_setup::blocking;
use footnote_store::{Holder, TextKind};

use super::sessions::Sessions;

const SESSIONS: usize = 30;
const MATCHES_PER_SESSION: usize = 3;
/// Once there are enough sessions, the search looks past this many texts of other sessions for more matches.
const PASSED_OVER: usize = 500;
/// These count the bytes around a match. A Chinese character has three bytes, and is about as wide as two letters.
const BEFORE: usize = 30;
const AFTER: usize = 130;

type Holders = Vec<(TextKind, Holder)>;

impl Sessions {
    /// Sessions that have the words in their title come first, then those with them in a turn, then in a source. Within
    /// each group, recent ones come first.
    pub async fn search(&self, query: &str) -> Result<Vec<FoundSession>> {
        let (sessions, lookup) = (self.clone(), Lookup::new(query));
        if lookup.words.is_empty() {
            return Ok(Vec::new());
        }
        blocking(move || {
            sessions.index()?;
            let holders = sessions.holders(&lookup)?;
            let found = holders.into_iter().map(|(session, holders)| sessions.found(&session, holders, &lookup));
            // One may have been deleted meanwhile.
            found.filter(|found| !matches!(found, Err(Problem::Store(StoreProblem::NoSuchSession { .. })))).collect()
        })
        .await
    }

    fn holders(&self, lookup: &Lookup) -> Result<Vec<(SessionId, Holders)>> {
        let mut sessions: Vec<(SessionId, Vec<_>)> = Vec::new();
        for kind in [TextKind::Title, TextKind::Turn, TextKind::Source] {
            let mut passed_over = 0;
            self.history.holders(kind, &lookup.words, |holder| {
                let position = sessions.iter().position(|(known, _)| *known == holder.session);
                if position.is_none() && sessions.len() == SESSIONS {
                    passed_over += 1;
                    return passed_over < PASSED_OVER;
                }
                let position = position.unwrap_or_else(|| {
                    sessions.push((holder.session.clone(), Vec::new()));
                    sessions.len() - 1
                });
                let holders = &mut sessions[position].1;
                if kind != TextKind::Title && holders.len() < MATCHES_PER_SESSION {
                    holders.push((kind, holder));
                }
                true
            })?;
        }
        Ok(sessions)
    }

    fn found(&self, session: &str, holders: Holders, lookup: &Lookup) -> Result<FoundSession> {
        let SessionSummary { session, title, created, updated, pinned, .. } = self.history.summary(session)?;
        let (mut matches, mut sources) = (Vec::new(), Vec::new());
        for (kind, Holder { part, question, answer, .. }) in holders {
            if kind == TextKind::Turn {
                let ((asked, in_question), (answered, in_answer)) =
                    (lookup.best_line(&question), lookup.best_line(&answer));
                // A question that is also the title is shown already.
                matches.push(if in_question > in_answer || in_question == in_answer && question != title {
                    Match { place: MatchPlace::Question { turn: part }, parts: excerpt(&question, &asked) }
                } else {
                    Match { place: MatchPlace::Answer { turn: part }, parts: excerpt(&answer, &answered) }
                });
                continue;
            }
            let snapshot = self.history.snapshot(&session, part)?;
            // A page has a snapshot for its snippet too, and one for each change.
            if !sources.contains(&snapshot.source) {
                sources.push(snapshot.source);
                let (highlights, _) = lookup.best_line(&snapshot.text);
                let parts = excerpt(&snapshot.text, &highlights);
                let place =
                    MatchPlace::Source { source: snapshot.source, snapshot: part, title: snapshot.title, highlights };
                matches.push(Match { place, parts });
            }
        }
        let title_parts = highlighted(&title, &lookup.find(&title).0);
        Ok(FoundSession { session, title, created, updated, pinned, title_parts, matches })
    }
}

/// Returns the text around the first of `spans`, or its opening, within one line.
fn excerpt(text: &str, spans: &[Span]) -> Vec<TextPart> {
    let first = spans.first().copied().unwrap_or(Span { start: 0, end: 0 });
    let line_start = text[..first.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line_end = text[first.end..].find('\n').map_or(text.len(), |newline| first.end + newline);
    let mut start = text.ceil_char_boundary(first.start.saturating_sub(BEFORE)).max(line_start);
    if start > line_start {
        start += text[start..first.start].find(' ').map_or(0, |space| space + 1);
    }
    let end = text.floor_char_boundary(first.end + AFTER).min(line_end);
    let (opening, closing) = (if start > line_start { "…" } else { "" }, if end < line_end { "…" } else { "" });
    let shift = |offset: usize| offset.min(end) - start + opening.len();
    let within = spans.iter().filter(|span| span.start < end);
    let within: Vec<Span> = within.map(|span| Span { start: shift(span.start), end: shift(span.end) }).collect();
    highlighted(&format!("{opening}{}{closing}", &text[start..end]), &within)
}

fn highlighted(text: &str, spans: &[Span]) -> Vec<TextPart> {
    text_parts(text, spans, &Pagination::default(), &Outline::default())
}
