//! Brings the index up to date with the record. It is done before the index is read and not as turns run, so one way
//! serves new turns, imports, older databases and turns that were cut off.

use footnote_evidence::{findable_words, markdown};
use footnote_protocol::history::ActivityView;
use footnote_protocol::record::Item;
use footnote_protocol::{Problem, Result, StoreProblem};
use footnote_record::view;
use footnote_setup::blocking;
use footnote_store::{IndexedTurn, Searchable, TextKind};
use jiff::{SignedDuration, Timestamp};

use super::sessions::Sessions;
use super::uses::uses;

/// This is what one transaction takes in. Others wait for it, and a transaction for each session would be slow.
const BATCH_BYTES: usize = 500_000;

impl Sessions {
    /// Counts the use of tools and models in the last `days`, or in all time.
    pub async fn activity(&self, days: Option<u16>) -> Result<ActivityView> {
        let since =
            days.and_then(|days| Timestamp::now().checked_sub(SignedDuration::from_hours(24 * i64::from(days))).ok());
        let sessions = self.clone();
        blocking(move || sessions.index().and_then(|()| sessions.history.activity(since.unwrap_or(Timestamp::MIN))))
            .await
    }

    /// It blocks, for a few seconds for each thousand sessions that were never indexed.
    pub fn index(&self) -> Result<()> {
        let _alone = self.indexing.lock();
        let (mut batch, mut bytes) = (Vec::new(), 0);
        for stale in self.history.stale()? {
            let texts = match self.changed_texts(&stale.session) {
                Ok(texts) => texts,
                Err(damage @ Problem::Store(StoreProblem::DatabaseDamaged { .. })) => return Err(damage),
                // One session that is gone or unreadable is no reason to find none of the others.
                Err(_) => continue,
            };
            bytes += texts.iter().map(|text| text.words.len() + text.turn.answer.len()).sum::<usize>();
            batch.push((stale, texts));
            if bytes > BATCH_BYTES {
                self.history.index(&std::mem::take(&mut batch))?;
                bytes = 0;
            }
        }
        if batch.is_empty() { Ok(()) } else { self.history.index(&batch) }
    }

    fn changed_texts(&self, session: &str) -> Result<Vec<Searchable>> {
        let (title, indexed) = (self.history.summary(session)?.title, self.history.indexed(session)?);
        let text = |kind, part, texts: &[&str]| Searchable {
            kind,
            part,
            words: findable_words(texts),
            turn: IndexedTurn::default(),
        };
        let mut texts = vec![text(TextKind::Title, 0, &[&title])];
        for id in self.history.snapshots_after(session, indexed.last_snapshot)? {
            let snapshot = self.history.snapshot(session, id)?;
            let address = snapshot.url.as_deref().unwrap_or_default();
            texts.push(text(TextKind::Source, id, &[&snapshot.title, address, &snapshot.text]));
        }
        let is_changed = |items: &&Vec<Item>| indexed.turns.get(&items[0].id) != items.last().map(|last| &last.id);
        texts.extend(
            view::every_turn(self.history.items(session)?).iter().filter(is_changed).filter_map(|items| of_turn(items)),
        );
        Ok(texts)
    }
}

fn of_turn(items: &[Item]) -> Option<Searchable> {
    let turn = view::turns(items, false).pop()?;
    let (question, answer) = (turn.question, markdown::plain(&turn.blocks));
    Some(Searchable {
        kind: TextKind::Turn,
        part: turn.id,
        words: findable_words(&[&question, &answer]),
        turn: IndexedTurn { last_item: items.last()?.id, question, answer, uses: uses(items) },
    })
}
