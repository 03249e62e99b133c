//! The main text of an HTML page.

use std::collections::BTreeSet;
use std::iter::successors;

use dom_query::{Document as Dom, NodeRef};
use dom_smoothie::{Config, Readability, TextMode};
use footnote_protocol::{Problem, Result};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use html5ever::{ParseOpts, parse_document};
use url::Url;

use crate::{Document, Origin};

/// Browsers stop nesting at about this depth too.
const DEPTH: usize = 512;
const LINKS: usize = 2000;

pub(crate) fn read(html: &str, origin: &Origin) -> Result<Document> {
    let dom = parse(html).ok_or_else(|| Problem::TooDeep { name: origin.name.clone(), limit: DEPTH })?;
    let links = origin.url.as_ref().map(|base| links(&dom, base)).unwrap_or_default();
    // On a short page the extractor keeps everything, for fear of finding nothing.
    dom.select("nav, [role=navigation]").remove();
    let config = Config { text_mode: TextMode::Formatted, ..Config::default() };
    let article = Readability::with_document(dom, None, Some(config)).and_then(|mut page| page.parse());
    let article = article.map_err(|_| Problem::NoText { name: origin.name.clone() })?;
    Ok(Document {
        title: article.title.trim().into(),
        text: article.text_content.trim().into(),
        published: article.published_time,
        links,
    })
}

/// None for a page that nests too deeply. Parsing one takes quadratic time, so depth is watched on the way.
fn parse(html: &str) -> Option<Dom> {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..TreeBuilderOpts::default() };
    let mut parser = parse_document(Dom::default(), ParseOpts { tree_builder, ..ParseOpts::default() });
    let mut rest = html;
    while !rest.is_empty() {
        let (chunk, after) = rest.split_at(rest.ceil_char_boundary(8192));
        rest = after;
        parser.process(chunk.into());
        if successors(Some(parser.tokenizer.sink.sink.root()), NodeRef::last_child).nth(DEPTH).is_some() {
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

fn links(dom: &Dom, base: &Url) -> Vec<String> {
    let anchors = dom.select("a[href]");
    let targets = anchors.nodes().iter().filter_map(|anchor| base.join(&anchor.attr("href")?).ok());
    let web = targets.filter(|url| matches!(url.scheme(), "http" | "https")).take(LINKS);
    web.map(|url| url[..url::Position::AfterQuery].to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
}
