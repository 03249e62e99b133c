//! Markup to a tree, within the nesting limit.

use std::cell::Cell;

use dom_query::{Document as Dom, NodeId};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::{Tracer, TreeBuilderOpts};
use html5ever::{ParseOpts, parse_document};

use crate::DEPTH;

/// None for a page that nests too deeply. Parsing one takes quadratic time, so depth is watched on the way.
pub(super) fn parse(html: &str) -> Option<Dom> {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let mut parser = parse_document(Dom::default(), ParseOpts { tree_builder, ..ParseOpts::default() });
    let mut rest = html;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(rest.ceil_char_boundary(8192));
        rest = after;
        parser.process(chunk.into());
        let open = OpenElements::default();
        parser.tokenizer.sink.trace_handles(&open);
        // The parser holds an open formatting element, such as <b>, twice.
        if open.0.get() > 2 * DEPTH {
            return None;
        }
    }
    let dom = parser.finish();
    let mut level = vec![dom.root()];
    for _ in 0..DEPTH {
        level = level.iter().flat_map(|node| node.children_it(false)).collect();
    }
    level.is_empty().then_some(dom)
}

#[derive(Default)]
struct OpenElements(Cell<usize>);

impl Tracer for OpenElements {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}
