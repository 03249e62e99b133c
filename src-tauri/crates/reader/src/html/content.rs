//! Chooses the blocks that are a page's main text.
//!
//! Prose counts for a region and links count against it. The region where prose is densest is the core, which then
//! widens to take in the rest of the article, manual or thread.

use super::metadata::Metadata;
use super::outline::{Block, Kind, Outline};
use super::role::Role;

/// Less prose than this is too little to tell an article from its surroundings.
const SHORT_PAGE: f64 = 300.0;
/// An undated text shorter than this, with replies, opens a discussion.
const LONGEST_OPENING: f64 = 1000.0;
/// A line up to this long, unless it is a sentence, is a label and not prose.
const LABEL: usize = 60;
const LABEL_WEIGHT: f64 = 0.3;
/// The share of a box's density that counts for the box around it.
const FADE: f64 = 0.6;
/// This many links in a list, or on a page with no prose, are an index and not a menu.
const INDEX: usize = 15;

pub(super) fn main_blocks<'a>(outline: &'a Outline, metadata: &Metadata) -> Vec<&'a Block> {
    let (article, thread) = (Page::new(outline, false), Page::new(outline, true));
    let is_thread = is_thread(&article, &thread, metadata);
    let page = if is_thread { thread } else { article };
    let core = page.core();
    let is_short = page.prose[core].max(page.prose[0]) < SHORT_PAGE || page.prose[core] < LABEL as f64;
    let mut blocks = page.blocks_in(if is_short {
        outline.nearest(core, Role::Main).unwrap_or(0)
    } else {
        page.widen(core, is_thread)
    });
    if blocks.is_empty() {
        blocks = outline.blocks.iter().collect();
    }
    // An index or a list of results is nothing but its links.
    if !is_short || blocks.iter().filter(|block| is_link(block)).count() < INDEX {
        narrow(&mut blocks, without_links);
    }
    narrow(&mut blocks, |blocks| without_headline(blocks, &metadata.title));
    if !is_short && !is_thread {
        narrow(&mut blocks, without_edge_labels);
    }
    blocks
}

/// Whether the comments are the point of the page, given its readings without them and with them.
fn is_thread(article: &Page, thread: &Page, metadata: &Metadata) -> bool {
    let core = article.core();
    let (opening, replies) = (article.prose[core], thread.prose[0] - article.prose[0]);
    let is_only_an_opening = opening < SHORT_PAGE || (metadata.published.is_none() && opening < LONGEST_OPENING);
    metadata.is_thread
        || article.outline.nearest(core, Role::Comments).is_some()
        || (is_only_an_opening && replies > opening / 2.0)
}

/// Applies a step unless it would leave nothing.
fn narrow<'a>(blocks: &mut Vec<&'a Block>, step: impl Fn(&[&'a Block]) -> Vec<&'a Block>) {
    let rest = step(blocks);
    if !rest.is_empty() {
        *blocks = rest;
    }
}

/// Every vector has an entry for each region, and leaves out the furniture inside that region.
struct Page<'a> {
    outline: &'a Outline,
    is_furniture: Vec<bool>,
    prose: Vec<f64>,
    links: Vec<f64>,
    /// Prose less links, fading with each box between the text and the region.
    density: Vec<f64>,
}

impl<'a> Page<'a> {
    fn new(outline: &'a Outline, with_comments: bool) -> Self {
        let count = outline.regions.len();
        let (mut prose, mut links) = (vec![0.0; count], vec![0.0; count]);
        let mut holds_main = vec![false; count];
        for run in outline.blocks.chunk_by(Block::shares_group) {
            let is_index = run.len() >= INDEX && outline.nearest(run[0].region, Role::Main).is_some();
            for block in run.iter().filter(|block| !is_furniture(block)) {
                match (is_link(block), is_index) {
                    (false, _) => prose[block.region] += prose_in(block),
                    (true, true) => prose[block.region] += block.text.len() as f64 * LABEL_WEIGHT,
                    (true, false) if block.kind == Kind::Heading(1) => {}
                    (true, false) => links[block.region] += block.linked as f64,
                }
            }
        }
        let mut density: Vec<f64> = prose.iter().zip(&links).map(|(prose, links)| prose - 0.5 * links).collect();
        let mut is_furniture = vec![false; count];
        for (index, region) in outline.regions.iter().enumerate().skip(1).rev() {
            holds_main[index] |= region.role == Role::Main && prose[index] >= SHORT_PAGE;
            is_furniture[index] = match region.role {
                Role::Hidden => true,
                _ if holds_main[index] => false,
                Role::Furniture => true,
                role => role == Role::Comments && !with_comments,
            };
            if !is_furniture[index] {
                holds_main[region.parent] |= holds_main[index];
                prose[region.parent] += prose[index];
                links[region.parent] += links[index];
                density[region.parent] += density[index] * if region.is_text_part { 1.0 } else { FADE };
            }
        }
        Self { outline, is_furniture, prose, links, density }
    }

    /// The densest region. One inside furniture can still win, since a wrapper's name may mislead.
    fn core(&self) -> usize {
        let mut trust = vec![1.0_f64; self.prose.len()];
        let mut best = (0, self.density[0]);
        for (index, region) in self.outline.regions.iter().enumerate().skip(1) {
            trust[index] = trust[region.parent]
                * match (self.is_furniture[index], region.role) {
                    (true, Role::Comments) => 0.05,
                    (true, _) => 0.25,
                    (false, Role::Main) => 1.5,
                    _ => 1.0,
                };
            let score = self.density[index] * trust[index];
            if score >= best.1 {
                best = (index, score);
            }
        }
        best.0
    }

    /// Climbs to each ancestor that adds much prose and few links, or more of the same kind of box.
    fn widen(&self, core: usize, is_thread: bool) -> usize {
        let regions = &self.outline.regions;
        let mut chosen = core;
        for child in self.outline.ancestry(core).take_while(|&index| index > 0 && !self.is_furniture[index]) {
            let parent = regions[child].parent;
            let added = self.prose[parent] - self.prose[chosen];
            let is_one_text = is_thread || regions[parent].role == Role::Main || regions[chosen].is_text_part;
            let (link_cost, share) = if is_one_text { (1.0, 0.0) } else { (2.0, 0.3) };
            let gain = added - link_cost * (self.links[parent] - self.links[chosen]);
            if gain > share * self.prose[chosen] || self.prose_of_twins(child) > 0.6 * added.max(1.0) {
                chosen = parent;
            }
        }
        chosen
    }

    fn prose_of_twins(&self, index: usize) -> f64 {
        let regions = &self.outline.regions;
        let Some(template) = regions[index].template else { return 0.0 };
        let parent = regions[index].parent;
        let siblings = std::iter::successors(Some(parent + 1), |&at| {
            Some(regions[at].end).filter(|&next| next < regions[parent].end)
        });
        let twins =
            siblings.filter(|&at| at != index && !self.is_furniture[at] && regions[at].template == Some(template));
        twins.map(|at| (self.prose[at] - self.links[at]).max(0.0)).sum()
    }

    fn blocks_in(&self, root: usize) -> Vec<&'a Block> {
        let regions = &self.outline.regions;
        let mut is_kept = vec![false; regions.len()];
        is_kept[root] = true;
        for index in root + 1..regions[root].end {
            is_kept[index] = is_kept[regions[index].parent] && !self.is_furniture[index];
        }
        self.outline.blocks.iter().filter(|block| is_kept[block.region] && !is_furniture(block)).collect()
    }
}

fn prose_in(block: &Block) -> f64 {
    let unlinked = block.text.len().saturating_sub(block.linked) as f64;
    match block.kind {
        Kind::Code | Kind::Row => unlinked,
        _ if is_label(block) => unlinked * LABEL_WEIGHT,
        _ => unlinked,
    }
}

fn is_furniture(block: &Block) -> bool {
    block.furniture * 3 > block.text.len() * 2
}

fn is_headline(block: &Block, title: &str) -> bool {
    match block.kind {
        Kind::Heading(level) => (level == 1 || block.text.len() * 2 >= title.len()) && title.contains(&block.text),
        _ => block.text == title && !ends_sentence(block),
    }
}

fn is_link(block: &Block) -> bool {
    block.linked as f64 > block.text.len() as f64 * if ends_sentence(block) { 0.9 } else { 0.6 }
}

fn ends_sentence(block: &Block) -> bool {
    block.text.trim_end_matches(['"', '\'', '”', '’', ')', '）', '」']).ends_with(['.', '!', '?', '。', '！', '？'])
}

fn is_label(block: &Block) -> bool {
    block.text.len() <= LABEL && !ends_sentence(block)
}

/// Drops lines that only lead elsewhere. A list or table stands or falls as one.
fn without_links<'a>(blocks: &[&'a Block]) -> Vec<&'a Block> {
    let is_menu =
        |run: &[&Block]| run.len() < INDEX && run.iter().filter(|block| is_link(block)).count() * 4 > run.len() * 3;
    let mut runs = blocks.chunk_by(|a, b| a.shares_group(b)).peekable();
    let mut kept = Vec::new();
    while let Some(run) = runs.next() {
        let heads_text = matches!(run[0].kind, Kind::Heading(2..)) && runs.peek().is_some_and(|next| !is_menu(next));
        if heads_text || !is_menu(run) {
            kept.extend(run);
        }
    }
    kept
}

/// The headline is the document's title, so the text does not repeat it.
fn without_headline<'a>(blocks: &[&'a Block], title: &str) -> Vec<&'a Block> {
    let mut rest = blocks.to_vec();
    if let Some(at) = blocks.iter().take(5).position(|block| is_headline(block, title)) {
        rest.remove(at);
    }
    rest
}

/// Drops the bylines, dates and prompts before and after a text, and headings left with nothing under them.
fn without_edge_labels<'a>(blocks: &[&'a Block]) -> Vec<&'a Block> {
    let is_stray = |block: &Block| block.kind == Kind::Paragraph && is_label(block);
    let start = blocks.iter().take_while(|block| is_stray(block) && !block.text.ends_with([':', '：'])).count();
    let tail =
        blocks[start..].iter().rev().take_while(|block| is_stray(block) || matches!(block.kind, Kind::Heading(_)));
    let rest = &blocks[start..blocks.len() - tail.count()];
    // A poem or a list of facts is short lines throughout.
    let length = |blocks: &[&Block]| blocks.iter().map(|block| block.text.len()).sum::<usize>();
    if length(rest) * 3 < length(blocks) * 2 { blocks } else { rest }.to_vec()
}
