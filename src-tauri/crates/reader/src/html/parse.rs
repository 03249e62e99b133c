//! Markup to a tree, within limits on nesting and time.

use std::cell::Cell;
use std::time::{Duration, Instant};

use dom_query::{Document as Dom, NodeId};
use footnote_protocol::{Problem, ReaderProblem, Result};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::{Tracer, TreeBuilderOpts};
use html5ever::{ParseOpts, parse_document};

use crate::DEPTH;

/// A tag with countless attributes takes the tokenizer quadratic time, and only a clock can see that from outside.
const TIME: Duration = Duration::from_secs(15);
const CHUNK: usize = 2048;

pub(super) fn parse(html: &str, name: &str) -> Result<Dom> {
    parse_within(html, name, TIME)
}

/// Parsing deep nesting takes quadratic time, so the limits are watched on the way.
fn parse_within(html: &str, name: &str, time: Duration) -> Result<Dom> {
    let too_deep = || Problem::from(ReaderProblem::TooDeep { name: name.into(), limit: DEPTH });
    let start = Instant::now();
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let mut parser = parse_document(Dom::default(), ParseOpts { tree_builder, ..ParseOpts::default() });
    let mut rest = html;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(rest.ceil_char_boundary(CHUNK));
        rest = after;
        parser.process(chunk.into());
        let open = OpenElements::default();
        parser.tokenizer.sink.trace_handles(&open);
        // The parser holds an open formatting element, such as <b>, twice.
        let is_deep = open.0.get() > 2 * DEPTH;
        // It also reopens every unclosed one in each new paragraph, which can make more nodes than there are bytes.
        let is_multiplying = parser.tokenizer.sink.sink.tree.len() > html.len() - rest.len() + 64 * DEPTH;
        if is_deep || is_multiplying {
            return Err(too_deep());
        }
        if start.elapsed() >= time {
            return Err(ReaderProblem::TooSlowToRead { name: name.into() }.into());
        }
    }
    let dom = parser.finish();
    let mut level = vec![dom.root()];
    for _ in 0..DEPTH {
        level = level.iter().flat_map(|node| node.children_it(false)).collect();
    }
    level.is_empty().then_some(dom).ok_or_else(too_deep)
}

#[derive(Default)]
struct OpenElements(Cell<usize>);

impl Tracer for OpenElements {
    type Handle = NodeId;

    fn trace_handle(&self, _: &NodeId) {
        self.0.set(self.0.get() + 1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parsing_stops_when_its_time_is_up() {
        assert_eq!(parse_within("<p>Tide", "a", Duration::ZERO).err().unwrap().code(), "too_slow_to_read");
    }

    #[test]
    fn unclosed_formatting_cannot_multiply_without_end() {
        let unclosed: String = (0..300).map(|id| format!("<b id={id}>")).collect();
        let html = format!("<p>{unclosed}</p>{}", "<p>x".repeat(100_000));
        assert_eq!(parse(&html, "a").err().unwrap().code(), "too_deep");
    }
}
