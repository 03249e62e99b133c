//! What an element's tag and attributes say about its part in the page.

use dom_query::{Element, NodeRef};

use crate::structure::inline::Style;

/// A longer text describes a picture, and is no value.
const LONGEST_ICON_LABEL: usize = 60;
const ICON_NODES: usize = 30;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Role {
    #[default]
    Plain,
    /// Marked by the page as holding its main content.
    Main,
    /// Pages hide copies of their text, but also all of it until a script has run.
    Hidden,
    /// Menus, adverts, captions and the like. Names can mislead, so this is only a hint.
    Furniture,
    /// Furniture under an article, but the content of a forum thread.
    Comments,
}

pub(super) fn attribute<'a>(element: &'a Element, name: &str) -> Option<&'a str> {
    element.attrs.iter().find(|attribute| &*attribute.name.local == name).map(|attribute| &*attribute.value)
}

/// Whether the element never holds text to read, whatever else the page has.
#[rustfmt::skip]
pub(super) fn is_unread(element: &Element) -> bool {
    let has_class = |wanted: fn(&str) -> bool| {
        attribute(element, "class").is_some_and(|classes| classes.split_ascii_whitespace().any(wanted))
    };
    matches!(
        &*element.name.local,
        "head" | "title" | "script" | "style" | "template" | "nav" | "svg" | "canvas" | "iframe" | "object" | "video"
            | "audio" | "select" | "textarea" | "datalist" | "noframes" | "noembed" | "annotation" | "rt" | "rp"
    ) || attribute(element, "role") == Some("navigation")
        || has_class(is_for_screen_readers)
}

pub(super) fn is_hidden(element: &Element) -> bool {
    let hides = |style: &str| {
        let style = style.to_ascii_lowercase().replace(' ', "");
        style.contains("display:none") || style.contains("visibility:hidden")
    };
    attribute(element, "hidden").is_some_and(|value| value != "until-found")
        || attribute(element, "aria-hidden") == Some("true")
        || attribute(element, "style").is_some_and(hides)
}

/// Whether an inline element is styled as a block, so that its text does not touch its neighbours'.
pub(super) fn stands_apart(element: &Element) -> bool {
    let style = attribute(element, "style").unwrap_or_default().to_ascii_lowercase().replace(' ', "");
    let mut classes = attribute(element, "class").unwrap_or_default().split_whitespace();
    ["display:block", "display:flex", "display:grid"].iter().any(|rule| style.contains(rule))
        || classes.any(|class| matches!(class, "block" | "d-block"))
}

/// A cell that is not displayed has no column, and the next cell moves into its place.
pub(super) fn takes_room(cell: &NodeRef) -> bool {
    !cell.has_attr("hidden")
        && !cell.attr_or("style", "").to_ascii_lowercase().replace(' ', "").contains("display:none")
}

pub(super) fn style_of(element: &Element) -> Style {
    let css = attribute(element, "style").unwrap_or_default().to_ascii_lowercase().replace(' ', "");
    match &*element.name.local {
        "s" | "del" | "strike" => Style::Struck,
        "sup" => Style::Raised,
        "sub" => Style::Lowered,
        _ if css.contains("line-through") => Style::Struck,
        _ if css.contains("vertical-align:super") => Style::Raised,
        _ if css.contains("vertical-align:sub") => Style::Lowered,
        _ => Style::Plain,
    }
}

/// Returns what a cell with no visible text says to someone who cannot see it, such as "Yes" for a tick.
pub(super) fn icon_label(cell: &NodeRef) -> Option<String> {
    let label = |node: NodeRef| {
        let is_spoken = node.has_name("title")
            || node.attr("class").is_some_and(|classes| classes.split(' ').any(is_for_screen_readers));
        let text = if is_spoken {
            Some(node.text())
        } else {
            node.attr("aria-label").or(node.attr("alt")).or(node.attr("title"))
        };
        text.filter(|text| !text.trim().is_empty() && text.len() <= LONGEST_ICON_LABEL).map(String::from)
    };
    cell.descendants_it().take(ICON_NODES).chain([*cell]).find_map(label)
}

fn is_for_screen_readers(class: &str) -> bool {
    matches!(class, "sr-only" | "screen-reader-text" | "visually-hidden" | "visuallyhidden")
}

pub(super) fn role(element: &Element) -> Role {
    let tag = &*element.name.local;
    let landmark = attribute(element, "role").unwrap_or_default();
    if matches!(tag, "html" | "body") {
        return Role::Plain;
    }
    // A closed tab is there to be read.
    if is_hidden(element) && landmark != "tabpanel" {
        return Role::Hidden;
    }
    if tag == "main" || landmark == "main" || attribute(element, "itemprop") == Some("articleBody") {
        return Role::Main;
    }
    if matches!(tag, "aside" | "footer" | "figcaption" | "dialog" | "noscript" | "button" | "label" | "menu")
        || matches!(landmark, "banner" | "complementary" | "contentinfo" | "dialog" | "alertdialog" | "menu" | "search")
    {
        return if landmark == "note" || landmark.starts_with("doc-") { Role::Plain } else { Role::Furniture };
    }
    // Documentation makes the ids of its sections from their headings, so any word can be in them.
    let class = attribute(element, "class").unwrap_or_default();
    let is_anchor = matches!(tag, "section" | "dt" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6")
        || matches!(class, "section" | "mw-headline");
    let id = attribute(element, "id").filter(|id| !is_anchor || *id == "comments");
    let names = class.split_ascii_whitespace().chain(id).filter(|name| !describes_state(name));
    let mut role = Role::Plain;
    for word in names.flat_map(words) {
        match role_of_word(&word.to_ascii_lowercase()) {
            Role::Plain => {}
            Role::Furniture => return Role::Furniture,
            found => role = found,
        }
    }
    role
}

/// "has-sidebar", "tag-social" and "social-embed" tell what an element holds or is about, not what it is.
fn describes_state(name: &str) -> bool {
    ["has-", "no-", "is-", "tag-", "category-", "author-id"].iter().any(|prefix| name.starts_with(prefix))
        || name.contains("with-")
        || name.contains("embed")
        || name.contains([':', '['])
}

/// The words of `share-bar`, `share_bar` or `shareBar`.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|c: char| !c.is_ascii_alphabetic()).flat_map(|run| {
        let mut rest = run;
        std::iter::from_fn(move || {
            let hump = rest.as_bytes().windows(2).position(|pair| pair[0] >= b'a' && pair[1] < b'a');
            let (word, after) = rest.split_at(hump.map_or(rest.len(), |at| at + 1));
            rest = after;
            (!word.is_empty()).then_some(word)
        })
    })
}

#[rustfmt::skip]
fn role_of_word(word: &str) -> Role {
    const STEMS: [&str; 16] = [
        "advert", "breadcrumb", "caption", "copyright", "footer", "newsletter", "promo", "recommend", "related",
        "share", "sharing", "sidebar", "social", "sponsor", "subscri", "editsection",
    ];
    match word {
        "comment" | "comments" | "commentlist" | "disqus" | "replies" => Role::Comments,
        "ad" | "ads" | "author" | "banner" | "bio" | "byline" | "consent" | "cookie" | "cookies" | "credit"
        | "credits" | "crumb" | "crumbs" | "cta" | "dateline" | "disclaimer" | "dropdown" | "foot" | "gallery"
        | "login" | "masthead" | "menu" | "meta" | "modal" | "nav" | "navbar" | "navbox" | "navigation" | "pager"
        | "pagination" | "popular" | "popup" | "respond" | "signup" | "slideshow" | "tags" | "teaser"
        | "timestamp" | "toc" | "toolbar" | "trending" | "nocontent" | "noprint" => Role::Furniture,
        "shared" => Role::Plain,
        _ if STEMS.iter().any(|stem| word.starts_with(stem)) => Role::Furniture,
        _ => Role::Plain,
    }
}
