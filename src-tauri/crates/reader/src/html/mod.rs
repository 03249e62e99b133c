//! The main text of an HTML page.

mod content;
mod formulas;
mod metadata;
mod outline;
mod parse;
mod render;
mod role;
mod wall;
mod work;

use std::collections::BTreeSet;
use std::sync::LazyLock;

use dom_query::Document as Dom;
use footnote_protocol::{Problem, ReaderProblem, Result};
use regex::Regex;
use url::Url;

use self::metadata::Metadata;
use self::outline::Outline;
use self::parse::parse;
use self::render::{render, structure_of};
use crate::details::pattern;
use crate::structure::Structure;
use crate::{Document, Origin};

const LINKS: usize = 2000;

pub(crate) fn read(html: &str, origin: &Origin, have_scripts_run: bool) -> Result<Document> {
    let dom = parse(html, &origin.name)?;
    let outline = Outline::of(&dom.root());
    let metadata = Metadata::of(&dom, &outline);
    let Document { text, outline: headings, tables, .. } =
        structure_of(content::main_blocks(&outline, &metadata)).write();
    if origin.url.is_some()
        && let Some(wall) = wall::wall(&dom, &outline, &metadata.title, &text, &origin.name)
        && !(have_scripts_run && matches!(wall, Problem::Reader(ReaderProblem::PageNeedsScripts { .. })))
    {
        return Err(wall);
    }
    let links = origin.url.as_ref().map(|base| links(&dom, base)).unwrap_or_default();
    let Metadata { title, author, published, work, .. } = metadata;
    let doi = work.as_ref().map(|work| work.doi.clone()).filter(|doi| !doi.is_empty());
    // A page on the web is cited by its address alone.
    let outline = if origin.url.is_none() { headings } else { Default::default() };
    Ok(Document { title, text, author, published, links, outline, tables, doi, work, ..Document::default() })
}

/// A chapter of an e-book, which is content throughout.
pub(crate) fn read_chapter(xhtml: &str, name: &str) -> Result<Structure> {
    // To an HTML parser, `<title/>` opens a title that swallows the rest.
    static SELF_CLOSED: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"<(title|script|style|a|span|div|p|iframe|textarea|audio|video)(\s[^<>]*)?/>"));
    let dom = parse(&SELF_CLOSED.replace_all(xhtml, "<$1$2></$1>"), name)?;
    Ok(structure_of(&Outline::of(&dom.root()).blocks))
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
