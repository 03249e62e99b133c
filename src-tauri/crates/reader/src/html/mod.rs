//! The main text of an HTML page.

mod content;
mod metadata;
mod outline;
mod parse;
mod role;
mod wall;

use std::collections::BTreeSet;

use dom_query::Document as Dom;
use footnote_protocol::{Problem, Result};
use url::Url;

use self::metadata::Metadata;
use self::outline::{Outline, render};
use self::parse::parse;
use crate::{Document, Origin};

const LINKS: usize = 2000;

pub(crate) fn read(html: &str, origin: &Origin, have_scripts_run: bool) -> Result<Document> {
    let dom = parse(html, &origin.name)?;
    let outline = Outline::of(&dom.root());
    let metadata = Metadata::of(&dom, &outline);
    let text = render(content::main_blocks(&outline, &metadata));
    if origin.url.is_some()
        && let Some(wall) = wall::wall(&dom, &outline, &metadata.title, &text, &origin.name)
        && !(have_scripts_run && matches!(wall, Problem::PageNeedsScripts { .. }))
    {
        return Err(wall);
    }
    let links = origin.url.as_ref().map(|base| links(&dom, base)).unwrap_or_default();
    let Metadata { title, author, published, .. } = metadata;
    Ok(Document { title, text, author, published, links, ..Document::default() })
}

/// All the text of a piece of markup that is content throughout. Empty if it is beyond the parser's limits.
pub(crate) fn plain_text(html: &str) -> String {
    parse(html, "").map(|dom| render(&Outline::of(&dom.root()).blocks)).unwrap_or_default()
}

fn links(dom: &Dom, base: &Url) -> Vec<String> {
    let anchors = dom.select("a[href]");
    let targets = anchors.nodes().iter().filter_map(|anchor| base.join(&anchor.attr("href")?).ok());
    let web = targets.filter(|url| matches!(url.scheme(), "http" | "https")).take(LINKS);
    web.map(|url| url[..url::Position::AfterQuery].to_owned()).collect::<BTreeSet<_>>().into_iter().collect()
}
