//! Small questions about a run of items.

use std::collections::BTreeSet;

use footnote_protocol::Excerpt;
use footnote_protocol::grid::GridStep;
use footnote_protocol::record::{Entry, Item, ItemId, Reply, Usage};

/// Takes an entry of a research's branch out of its wrapper.
pub fn unwrapped(entry: &Entry) -> &Entry {
    if let Entry::Branch { entry, .. } = entry { unwrapped(entry) } else { entry }
}

pub fn usage(items: &[Item]) -> Usage {
    let mut sum = Usage::default();
    for item in items {
        if let Entry::Reply(Reply { usage, .. })
        | Entry::Check { usage, .. }
        | Entry::LateCheck { usage, .. }
        | Entry::Grid(GridStep::Replied { usage, .. } | GridStep::Filled { usage, .. }) = unwrapped(&item.entry)
        {
            sum += *usage;
        }
    }
    sum
}

/// Returns everything that the writer of an answer was shown.
pub fn excerpts(items: &[Item]) -> impl Iterator<Item = &Excerpt> {
    items.iter().flat_map(|item| match unwrapped(&item.entry) {
        Entry::Question(question) => &question.attachments[..],
        Entry::Outcome(outcome) => &outcome.excerpts,
        _ => &[],
    })
}

/// Returns the items of each turn.
pub fn split(branch: &[Item]) -> impl DoubleEndedIterator<Item = &[Item]> {
    branch.chunk_by(|_, next| !matches!(next.entry, Entry::Question(_)))
}

/// The items of the branch's last turn.
pub fn last_items(branch: &[Item]) -> &[Item] {
    split(branch).next_back().unwrap_or_default()
}

/// The names of the tables that were changed after the item `since`.
pub fn tables_changed(items: &[Item], since: ItemId) -> BTreeSet<&str> {
    let mut names = BTreeSet::new();
    for item in items.iter().filter(|item| item.id > since) {
        if let Entry::TableChanged { table, .. } = &item.entry {
            names.insert(table.as_str());
        }
    }
    names
}
