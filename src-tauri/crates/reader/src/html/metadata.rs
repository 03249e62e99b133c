//! What a page says about itself: title, author and date.

use std::collections::HashMap;

use dom_query::{Document as Dom, NodeRef};
use footnote_protocol::{Work, one_line};
use serde_json::Value;

use super::outline::{Kind, Outline};
use super::render::render;
use super::work::work_of;
use crate::date::calendar_date;

const AUTHOR_TAGS: [&str; 6] = ["author", "article:author", "dc.creator", "dcterms.creator", "parsely-author", "byl"];
const DATE_TAGS: [&str; 13] = [
    "article:published_time",
    "datepublished",
    "citation_publication_date",
    "citation_date",
    "dc.date.issued",
    "dcterms.issued",
    "og:published_time",
    "pubdate",
    "publishdate",
    "publish_date",
    "parsely-pub-date",
    "dc.date",
    "date",
];
/// Authors refer to other items, so looking them up costs the square of this.
const LINKED_ITEMS: usize = 100;
const LONGEST_TITLE: usize = 500;
/// Anything longer is a biography or a whole article under a misleading name.
const LONGEST_NAME: usize = 120;

pub(super) struct Metadata {
    pub title: String,
    pub author: Option<String>,
    pub published: Option<String>,
    pub work: Option<Box<Work>>,
    /// Whether the page declares itself a discussion, whose replies are part of its text.
    pub is_thread: bool,
}

impl Metadata {
    pub fn of(dom: &Dom, outline: &Outline) -> Self {
        let declared = Declared::of(dom);
        let is_thread = |kind: &str| kind.ends_with("DiscussionForumPosting") || kind.ends_with("QAPage");
        let linked_types = declared.linked.iter().filter_map(|item| item["@type"].as_str());
        Self {
            title: declared.title(outline).chars().take(LONGEST_TITLE).collect(),
            author: declared.author(),
            published: declared.published(),
            work: work_of(&declared.tags, &declared.linked),
            is_thread: linked_types.chain(declared.item_types.iter().map(String::as_str)).any(is_thread),
        }
    }
}

/// Everything that could be metadata, gathered in one pass.
#[derive(Default)]
struct Declared<'a> {
    title: Option<String>,
    tags: HashMap<String, Vec<String>>,
    /// The top-level items of the page's JSON-LD.
    linked: Vec<Value>,
    item_types: Vec<String>,
    byline: Option<NodeRef<'a>>,
    marked_date: Option<NodeRef<'a>>,
    times: Vec<NodeRef<'a>>,
}

impl<'a> Declared<'a> {
    fn of(dom: &'a Dom) -> Self {
        let mut declared = Self::default();
        dom.root().descendants_it().filter(NodeRef::is_element).for_each(|node| declared.note(node));
        declared.linked.truncate(LINKED_ITEMS);
        declared
    }

    fn note(&mut self, node: NodeRef<'a>) {
        let is = |name, value: &str| node.attr(name).is_some_and(|found| found.split(' ').any(|word| word == value));
        self.item_types.extend(node.attr("itemtype").map(String::from));
        if node.has_name("meta") {
            let content = one_line(&node.attr_or("content", ""));
            let names = ["name", "property", "itemprop"].into_iter().filter_map(|name| node.attr(name));
            for name in names.filter(|_| !content.is_empty()) {
                self.tags.entry(name.to_lowercase()).or_default().push(content.clone());
            }
        } else if node.has_name("title") && !node.parent().is_some_and(|parent| parent.has_name("svg")) {
            self.title.get_or_insert_with(|| one_line(&node.text()));
        } else if node.has_name("script") && is("type", "application/ld+json") {
            add_items(
                serde_json::from_str(&node.text().replace(['\n', '\t'], " ")).unwrap_or_default(),
                &mut self.linked,
            );
        } else if is("itemprop", "datePublished") || (node.has_name("time") && is("class", "published")) {
            self.marked_date.get_or_insert(node);
        } else if node.has_name("time") {
            self.times.push(node);
        } else if is("itemprop", "author") || (node.has_name("a") && is("rel", "author")) {
            self.byline.get_or_insert(node);
        }
    }

    fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)?.first().map(String::as_str)
    }

    /// A heading that makes up most of the declared title is that title without the site's name.
    fn title(&self, outline: &Outline) -> String {
        let own = self.title.as_deref().filter(|title| !title.is_empty());
        let mut headlines =
            outline.blocks.iter().filter(|block| block.kind == Kind::Heading(1)).map(|block| &*block.text);
        let Some(title) = self.tag("citation_title").or(self.tag("og:title")).or(own) else {
            return headlines.next().unwrap_or_default().into();
        };
        headlines.take(8).find(|line| title.starts_with(line) && line.len() * 2 > title.len()).unwrap_or(title).into()
    }

    fn author(&self) -> Option<String> {
        let paper = self.tags.get("citation_author").map(|names| names.join("; "));
        let linked = || self.linked.iter().find_map(|item| self.linked_names(&item["author"]));
        let tagged = || AUTHOR_TAGS.iter().find_map(|tag| name(self.tag(tag)?));
        let byline = || name(render(&Outline::of(&self.byline?).blocks).lines().next()?);
        paper.or_else(linked).or_else(tagged).or_else(byline)
    }

    fn linked_names(&self, authors: &Value) -> Option<String> {
        let one = |author: &Value| {
            let referred = || self.linked.iter().find(|item| item["@id"].is_string() && item["@id"] == author["@id"]);
            name(author.as_str().or(author["name"].as_str()).or_else(|| referred()?["name"].as_str())?)
        };
        let authors = authors.as_array().map_or(std::slice::from_ref(authors), Vec::as_slice);
        let names: Vec<String> = authors.iter().take(20).filter_map(one).collect();
        (!names.is_empty()).then(|| names.join("; "))
    }

    fn published(&self) -> Option<String> {
        let linked = self.linked.iter().filter_map(|item| item["datePublished"].as_str());
        let mut stated = linked.chain(DATE_TAGS.iter().filter_map(|tag| self.tag(tag)));
        let shown = |node: &NodeRef| {
            calendar_date(&node.attr("datetime").or(node.attr("content")).unwrap_or_else(|| node.text()))
        };
        let is_own = |time: &&NodeRef| !time.ancestors_it(None).any(|outer| is_about_other_pages(&outer));
        let mut times = self.marked_date.iter().chain(self.times.iter().take(50).filter(is_own));
        stated.find_map(calendar_date).or_else(|| times.find_map(shown))
    }
}

/// A post's link to itself is marked as a bookmark.
fn is_about_other_pages(node: &NodeRef) -> bool {
    let leads_away = node.has_name("a") && !node.attr_or("rel", "").contains("bookmark");
    leads_away || node.has_name("aside") || node.has_name("nav")
}

fn add_items(value: Value, items: &mut Vec<Value>) {
    match value {
        Value::Array(values) => values.into_iter().for_each(|value| add_items(value, items)),
        Value::Object(mut item) => {
            let graph = item.remove("@graph").unwrap_or_default();
            items.push(item.into());
            add_items(graph, items);
        }
        _ => {}
    }
}

fn name(text: &str) -> Option<String> {
    let text = one_line(text);
    let name =
        ["By ", "by ", "作者：", "作者:"].iter().find_map(|lead| text.strip_prefix(lead)).unwrap_or(&text).trim();
    (!name.is_empty() && name.len() <= LONGEST_NAME && !name.contains("://")).then(|| name.into())
}
