//! A session's items form a tree, which forks where a question was edited or asked again. One branch of it is shown.

use std::collections::{BTreeSet, HashMap, HashSet};

use footnote_protocol::record::{Entry, Item, ItemId};

/// Returns the items that lead to the [`tip`], oldest first, each late check after the item that it hangs from.
pub fn branch(items: Vec<Item>) -> Vec<Item> {
    let end = tip(&items);
    branch_to(items, end)
}

/// Returns the branch that is shown, and then each one that the user could go back to.
pub fn every_branch(items: &[Item]) -> impl Iterator<Item = Vec<Item>> {
    let shown = branch(items.to_vec());
    let on_it: HashSet<ItemId> = shown.iter().map(|item| item.id).collect();
    let hidden = items.iter().filter(|item| is_question(item) && !on_it.contains(&item.id));
    let ends: BTreeSet<_> = hidden.map(|turn| end_after(items, turn.id)).collect();
    [shown].into_iter().chain(ends.into_iter().map(|end| branch_to(items.to_vec(), end)))
}

fn branch_to(items: Vec<Item>, mut wanted: Option<ItemId>) -> Vec<Item> {
    let mut late = HashMap::<_, Vec<Item>>::new();
    let mut branch = Vec::new();
    for item in items.into_iter().rev() {
        if is_late(&item) {
            late.entry(item.parent).or_default().push(item);
        } else if wanted == Some(item.id) {
            wanted = item.parent;
            branch.extend(late.remove(&Some(item.id)).unwrap_or_default());
            branch.push(item);
        }
    }
    branch.reverse();
    branch
}

/// Returns the item that the next one hangs from.
pub fn tip(items: &[Item]) -> Option<ItemId> {
    items.iter().rfind(|item| !is_late(item) && !is_table_change(item)).and_then(stands_for)
}

/// Returns where the branch through `turn` ended when it was last shown or added to.
pub fn end_after(items: &[Item], turn: ItemId) -> Option<ItemId> {
    let mut descendants = HashSet::new();
    let mut end = None;
    for item in items.iter().filter(|item| !is_late(item) && !is_table_change(item)) {
        let opens = item.id == turn && is_question(item);
        if opens || item.parent.is_some_and(|parent| descendants.contains(&parent)) {
            descendants.insert(item.id);
            end = stands_for(item);
        }
    }
    end
}

/// Returns the items of each turn, on every branch, oldest first.
pub fn every_turn(items: Vec<Item>) -> Vec<Vec<Item>> {
    let (mut turns, mut turn_of) = (Vec::<Vec<Item>>::new(), HashMap::new());
    for item in items.into_iter().filter(|item| item.entry != Entry::Shown && !is_table_change(item)) {
        if is_question(&item) {
            turn_of.insert(item.id, turns.len());
            turns.push(vec![item]);
        } else if let Some(&turn) = item.parent.and_then(|parent| turn_of.get(&parent)) {
            turn_of.insert(item.id, turn);
            turns[turn].push(item);
        }
    }
    turns
}

/// Tells which turns are versions of the same question.
#[derive(Default)]
pub struct Forks {
    parents: HashMap<ItemId, Option<ItemId>>,
    children: HashMap<Option<ItemId>, Vec<ItemId>>,
}

impl Forks {
    pub fn of(items: &[Item]) -> Self {
        let mut forks = Self::default();
        for item in items {
            forks.add(item);
        }
        forks
    }

    pub fn add(&mut self, item: &Item) {
        if is_question(item) {
            self.parents.insert(item.id, item.parent);
            self.children.entry(item.parent).or_default().push(item.id);
        }
    }

    /// Returns every version of `turn`, or nothing if it is the only one.
    pub fn versions(&self, turn: ItemId) -> Vec<ItemId> {
        let all = self.parents.get(&turn).and_then(|parent| self.children.get(parent));
        all.filter(|all| all.len() > 1).cloned().unwrap_or_default()
    }
}

pub fn is_late(item: &Item) -> bool {
    matches!(item.entry, Entry::LateCheck { .. })
}

fn is_table_change(item: &Item) -> bool {
    matches!(item.entry, Entry::TableChanged { .. })
}

fn is_question(item: &Item) -> bool {
    matches!(item.entry, Entry::Question(_))
}

fn stands_for(item: &Item) -> Option<ItemId> {
    if item.entry == Entry::Shown { item.parent } else { Some(item.id) }
}
