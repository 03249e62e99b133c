//! Changes to a query's text, gathered in any order and made at once.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

#[derive(Default)]
pub struct Edits {
    wraps: Vec<Wrap>,
    /// `x IN (1, 2)` asks for the same guard around `x` twice.
    seen: HashSet<Wrap>,
    replacements: Vec<(Range<usize>, String)>,
    /// These stand for the expression itself, so they go inside every wrap around the same place.
    calls: Vec<Wrap>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Wrap {
    place: Range<usize>,
    before: String,
    after: String,
}

impl Edits {
    /// Of two wraps around the same place, the later is the outer.
    pub fn wrap(&mut self, place: &Range<usize>, before: &str, after: &str) {
        let wrap = Wrap { place: place.clone(), before: format!(" {before}"), after: format!("{after} ") };
        if self.seen.insert(wrap.clone()) {
            self.wraps.push(wrap);
        }
    }

    /// For a place with no other change inside it.
    pub fn replace(&mut self, place: Range<usize>, text: &str) {
        self.replacements.push((place, format!(" {text} ")));
    }

    /// Turns `left OPERATOR right` into a call. `more` holds any further arguments, each after a comma.
    pub fn call(&mut self, function: &str, left: &Range<usize>, right: &Range<usize>, more: &str) {
        self.replace(left.end..right.start, ",");
        let place = left.start..right.end;
        self.calls.push(Wrap { place, before: format!(" {function}("), after: format!("{more}) ") });
    }

    pub fn apply(&self, text: &str) -> String {
        let mut wraps: Vec<_> = self.calls.iter().chain(&self.wraps).collect();
        wraps.sort_by_key(|wrap| wrap.place.len());
        // At one offset, what closes comes first, from the inside out. Then what opens, from the outside in.
        let closing = wraps.iter().map(|wrap| (wrap.place.end..wrap.place.end, &wrap.after));
        let opening = wraps.iter().rev().map(|wrap| (wrap.place.start..wrap.place.start, &wrap.before));
        let replacing = self.replacements.iter().map(|(place, text)| (place.clone(), text));
        let mut changes: Vec<_> = closing.chain(opening).chain(replacing).collect();
        changes.sort_by_key(|(place, _)| (place.start, Reverse(place.is_empty())));
        let (mut changed, mut done) = (String::new(), 0);
        for (place, new) in changes {
            if place.start >= done {
                changed.push_str(&text[done..place.start]);
                changed.push_str(new);
                done = place.end;
            }
        }
        changed + &text[done..]
    }
}
