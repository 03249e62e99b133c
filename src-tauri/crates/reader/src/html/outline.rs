//! A page as a flat run of text blocks, with the regions that hold them.
//!
//! Lengths are in UTF-8 bytes, which weighs a Chinese character about as much as the letters that say the same.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem::{replace, take};

use dom_query::{Element, NodeData, NodeRef};

use super::formulas::formula_in;
use super::role::{Role, attribute, icon_label, is_hidden, is_unread, role, stands_apart, style_of, takes_room};
use crate::structure::inline::{Style, styled};
use crate::structure::{Cell, in_font};

/// A cell with several paragraphs and more text than this lays out the page, and is not data.
const LONGEST_CELL: usize = 400;
const DEEPEST_INDENT: usize = 8;

pub(super) struct Outline {
    /// In document order, so a region's descendants follow it. The first is the whole page.
    pub regions: Vec<Region>,
    pub blocks: Vec<Block>,
}

#[derive(Default)]
pub(super) struct Region {
    pub parent: usize,
    /// One past its last descendant.
    pub end: usize,
    pub role: Role,
    /// Whether the tag makes it a part of a text, as a list or a section is, and not a box in a layout.
    pub is_text_part: bool,
    /// Equal for elements with the same tag and first class, such as the posts of a thread.
    pub template: Option<u64>,
}

#[derive(Default)]
pub(super) struct Block {
    pub text: String,
    pub kind: Kind,
    pub region: usize,
    /// How much of the text is in links, and how much in inline furniture.
    pub linked: usize,
    pub furniture: usize,
    /// The list or table of which it is a line.
    pub group: Option<usize>,
    /// Only a row has these.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Kind {
    #[default]
    Paragraph,
    Heading(u8),
    Item,
    Code,
    Row,
}

impl Block {
    pub fn shares_group(&self, other: &Self) -> bool {
        self.group.is_some() && self.group == other.group
    }
}

impl Outline {
    /// The tree must be within the nesting limit, since the walk recurses.
    pub fn of(root: &NodeRef) -> Self {
        let mut walk = Walk { regions: vec![Region::default()], ..Walk::default() };
        walk.children(root, Context::default());
        walk.end_block();
        walk.regions[0].end = walk.regions.len();
        Self { regions: walk.regions, blocks: walk.blocks }
    }

    pub fn nearest(&self, region: usize, role: Role) -> Option<usize> {
        self.ancestry(region).find(|&index| self.regions[index].role == role)
    }

    /// A region, then those around it, up to the whole page.
    pub fn ancestry(&self, region: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(region), |&index| (index > 0).then(|| self.regions[index].parent))
    }
}

/// What an element passes down to its children.
#[derive(Clone, Copy, Default)]
struct Context {
    parent: usize,
    /// The nearest region that is a block.
    owner: usize,
    kind: Kind,
    group: Option<usize>,
    list_depth: usize,
    in_link: bool,
    in_code: bool,
    in_furniture: bool,
    in_symbol_font: bool,
}

#[derive(Default)]
struct Walk {
    regions: Vec<Region>,
    blocks: Vec<Block>,
    open: Block,
    space_is_due: bool,
    /// The bullet or number for the next block.
    marker: String,
    /// None in a list with bullets.
    next_number: Option<i64>,
    /// The latest table with header cells. Its links are data, not a menu.
    headed_table: Option<usize>,
}

impl Walk {
    fn children(&mut self, node: &NodeRef, context: Context) {
        node.children_it(false).for_each(|child| self.node(&child, context));
    }

    fn node(&mut self, node: &NodeRef, context: Context) {
        node.query(|stored| match &stored.data {
            NodeData::Text { contents } if context.in_symbol_font => self.text(&in_font(contents, "Symbol"), context),
            NodeData::Text { contents } => self.text(contents, context),
            NodeData::Element(element) => match formula_in(node, element) {
                Some(formula) => self.text(&formula, context),
                None if is_unread(element) => {}
                None => self.element(node, element, context),
            },
            _ => {}
        });
    }

    fn element(&mut self, node: &NodeRef, element: &Element, outer: Context) {
        let tag = &*element.name.local;
        if tag == "br" {
            return self.line_break(outer);
        }
        let style = style_of(element);
        if style == Style::Struck {
            self.space_is_due = true;
            return;
        }
        let is_block = is_block(tag);
        if outer.kind == Kind::Code {
            if tag != "button" && !is_hidden(element) {
                self.children(node, outer);
            }
            if is_block && !self.open.text.ends_with('\n') {
                self.line_break(outer);
            }
            return;
        }
        let target = attribute(element, "href").filter(|_| tag == "a");
        let is_local = target.is_some_and(|target| target.len() > 1 && target.starts_with('#'));
        if (is_local && is_permalink(node)) || (!is_block && !tag.contains('-') && is_hidden(element)) {
            return;
        }

        let index = self.regions.len();
        let is_masthead = tag == "header" && node.parent().is_some_and(|parent| parent.has_name("body"));
        let role = match role(element) {
            _ if outer.in_code => Role::Plain,
            Role::Plain if is_masthead => Role::Furniture,
            role => role,
        };
        let template = is_block.then(|| template(element)).flatten();
        self.regions.push(Region { parent: outer.parent, end: 0, role, is_text_part: is_text_part(tag), template });
        let mut inner = Context { parent: index, ..outer };
        inner.in_link |= target.is_some() && !(is_local && matches!(outer.kind, Kind::Heading(_)));
        inner.in_symbol_font |=
            tag == "font" && attribute(element, "face").is_some_and(|face| face.eq_ignore_ascii_case("symbol"));
        inner.in_code |= tag == "code";
        inner.in_furniture = !is_block && (outer.in_furniture || role == Role::Furniture);
        if is_block {
            self.end_block();
            let first = self.blocks.len();
            self.block(node, element, Context { owner: index, ..inner });
            self.regions[index].is_text_part |= is_one_exhibit(&self.blocks[first..]);
        } else if stands_apart(element) {
            self.space_is_due = true;
            self.inline(node, style, inner);
            self.space_is_due = true;
        } else {
            self.inline(node, style, inner);
        }
        self.regions[index].end = self.regions.len();
    }

    fn inline(&mut self, node: &NodeRef, style: Style, context: Context) {
        let (start, blocks) = (self.open.text.len(), self.blocks.len());
        self.children(node, context);
        if style != Style::Plain && self.blocks.len() == blocks && self.open.text.is_char_boundary(start) {
            let run = self.open.text.split_off(start);
            self.open.text += &styled(&run, style);
        }
    }

    fn block(&mut self, node: &NodeRef, element: &Element, mut context: Context) {
        let number = |name| attribute(element, name).and_then(|value| value.parse().ok());
        let tag = &*element.name.local;
        let mut outer_numbering = None;
        match tag {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => context.kind = Kind::Heading(tag.as_bytes()[1] - b'0'),
            "pre" => (context.kind, context.group) = (Kind::Code, None),
            "table" => context.group = Some(context.owner),
            "tr" => return self.row(node, context),
            "ul" | "ol" => {
                let first = (tag == "ol").then(|| number("start").unwrap_or(1));
                outer_numbering = Some(replace(&mut self.next_number, first));
                context.group = context.group.or(Some(context.owner));
                context.list_depth += 1;
            }
            "li" => {
                let number = self.next_number.map(|next| number("value").unwrap_or(next));
                self.next_number = number.map(|number| number.saturating_add(1));
                self.marker = "  ".repeat(context.list_depth.saturating_sub(1).min(DEEPEST_INDENT));
                self.marker.push_str(&number.map_or("- ".into(), |number| format!("{number}. ")));
                context.kind = Kind::Item;
            }
            _ => {}
        }
        self.children(node, context);
        self.end_block();
        if tag == "li" {
            self.marker.clear();
        }
        self.next_number = outer_numbering.unwrap_or(self.next_number);
    }

    /// Reads the cells as blocks, then joins them into a line unless the table only lays out the page.
    fn row(&mut self, node: &NodeRef, context: Context) {
        let first = self.blocks.len();
        let mut cells = Vec::new();
        for cell in
            node.children_it(false).filter(|cell| (cell.has_name("td") || cell.has_name("th")) && takes_room(cell))
        {
            let start = self.blocks.len();
            self.node(&cell, Context { group: None, ..context });
            cells.push((cell, start..self.blocks.len()));
            if cell.has_name("th") {
                self.headed_table = context.group;
            }
        }
        let is_headed = context.group.is_some() && self.headed_table == context.group;
        let is_data = |cell: &[Block]| {
            let length: usize = cell.iter().map(|block| block.text.len()).sum();
            let is_one_line = matches!(cell, [only] if !only.text.contains('\n'));
            cell.iter().all(|block| matches!(block.kind, Kind::Paragraph | Kind::Item))
                && (is_headed || is_one_line || length <= LONGEST_CELL)
        };
        // The other cells of a row may all begin in the rows above it.
        let follows_row =
            self.blocks[..first].last().is_some_and(|last| last.kind == Kind::Row && last.group == context.group);
        let is_line = (cells.len() > 1 || is_headed || follows_row)
            && cells.iter().all(|(_, own)| is_data(&self.blocks[own.clone()]));
        if !is_line || self.blocks.len() == first && !follows_row {
            return;
        }
        let cells: Vec<Cell> = cells.into_iter().map(|(node, own)| cell(&node, &self.blocks[own])).collect();
        let text = cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" | ");
        let linked: usize = self.blocks.drain(first..).map(|block| block.linked).sum();
        self.blocks.push(Block {
            text: text.trim().into(),
            kind: Kind::Row,
            region: context.owner,
            linked: if is_headed { 0 } else { linked },
            furniture: 0,
            group: context.group,
            cells,
        });
    }

    fn text(&mut self, text: &str, context: Context) {
        let before = self.open.text.len();
        if before == 0 {
            (self.open.kind, self.open.region, self.open.group) = (context.kind, context.owner, context.group);
        }
        if context.kind == Kind::Code {
            return self.open.text.push_str(text);
        }
        for c in text.chars().filter(|c| !matches!(c, '\u{ad}' | '\u{200b}' | '\u{feff}')) {
            if c.is_whitespace() {
                self.space_is_due = true;
                continue;
            }
            if take(&mut self.space_is_due) && !self.open.text.is_empty() && !self.open.text.ends_with('\n') {
                self.open.text.push(' ');
            }
            self.open.text.push(c);
        }
        let added = self.open.text.len() - before;
        self.open.linked += if context.in_link && !context.in_code { added } else { 0 };
        self.open.furniture += if context.in_furniture { added } else { 0 };
    }

    fn line_break(&mut self, context: Context) {
        match context.kind {
            Kind::Code => self.text("\n", context),
            Kind::Heading(_) => self.space_is_due = true,
            _ if self.open.text.is_empty() || self.open.text.ends_with('\n') => self.end_block(),
            _ => self.open.text.push('\n'),
        }
    }

    fn end_block(&mut self) {
        let mut block = take(&mut self.open);
        let text = block.text.trim_end().trim_start_matches('\n');
        if !text.is_empty() {
            let marker = take(&mut self.marker);
            block.text = if block.kind == Kind::Code { text.into() } else { marker + text };
            self.blocks.push(block);
        }
    }
}

/// A table or a listing belongs to the text around it, however many boxes wrap it.
fn is_one_exhibit(blocks: &[Block]) -> bool {
    match blocks {
        [only] => only.kind == Kind::Code,
        [first, .., last] => last.kind == Kind::Row && first.shares_group(last),
        [] => false,
    }
}

/// The "¶" or "#" beside a heading.
fn is_permalink(link: &NodeRef) -> bool {
    let is_sign = |child: NodeRef| child.is_text() && matches!(child.text().trim(), "¶" | "#" | "§" | "🔗");
    link.first_child().is_some_and(is_sign)
}

fn cell(node: &NodeRef, blocks: &[Block]) -> Cell {
    let mut text = blocks.iter().map(|block| block.text.as_str()).collect::<Vec<_>>().join(" ");
    if text.is_empty() {
        text = icon_label(node).unwrap_or_default();
    }
    let is_header =
        node.has_name("th") || node.parent().and_then(|row| row.parent()).is_some_and(|part| part.has_name("thead"));
    Cell { is_header, ..Cell::new(&text) }.spanning(node.attr("colspan").as_deref(), node.attr("rowspan").as_deref())
}

fn template(element: &Element) -> Option<u64> {
    let class = attribute(element, "class").and_then(|classes| classes.split_ascii_whitespace().next())?;
    let mut hasher = DefaultHasher::new();
    (&*element.name.local, class).hash(&mut hasher);
    Some(hasher.finish())
}

#[rustfmt::skip]
fn is_text_part(tag: &str) -> bool {
    matches!(
        tag,
        "p" | "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "ul" | "ol" | "li" | "dl" | "dt" | "dd" | "pre" | "blockquote"
            | "section" | "details" | "summary" | "thead" | "tbody" | "tfoot" | "tr" | "caption"
    )
}

#[rustfmt::skip]
fn is_block(tag: &str) -> bool {
    is_text_part(tag) || matches!(
        tag,
        "html" | "body" | "div" | "main" | "article" | "aside" | "header" | "footer" | "address" | "center" | "form"
            | "fieldset" | "legend" | "figure" | "figcaption" | "hr" | "table" | "td" | "th" | "dialog" | "menu"
            | "hgroup"
    )
}
