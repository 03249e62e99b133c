//! Finds where an answer discusses a chart or refers to a table. It needs no markup, so it holds through any revision.

use std::sync::LazyLock;

use footnote_evidence::markdown::{claims, plain};
use footnote_evidence::terms;
use footnote_protocol::chart::Chart;
use footnote_protocol::{Block, CallStep, Exhibit, Figure, SourceId};
use regex::Regex;

/// Returns the charts that have a place among the blocks, and the names of the tables that the blocks refer to.
pub fn place(blocks: &[Block], calls: &[&CallStep]) -> (Vec<Figure>, Vec<String>) {
    let (mut figures, mut tables) = (Vec::<Figure>::new(), Vec::new());
    for exhibit in calls.iter().flat_map(|call| &call.exhibits) {
        match exhibit {
            Exhibit::Chart { chart, file } if figures.iter().all(|figure| figure.file != *file) => {
                let after = discussion_of(chart, &sources_of(&chart.table, calls), blocks);
                figures.extend(after.map(|after| Figure { file: file.clone(), after }));
            }
            Exhibit::Table { name } if !tables.contains(name) => tables.push(name.clone()),
            _ => {}
        }
    }
    (figures, referred_to(tables, blocks))
}

fn sources_of(table: &str, calls: &[&CallStep]) -> Vec<SourceId> {
    let made_it = |call: &&&CallStep| call.exhibits.contains(&Exhibit::Table { name: table.into() });
    calls.iter().filter(made_it).flat_map(|call| &call.excerpts).map(|excerpt| excerpt.source).collect()
}

/// Returns the block that cites the chart's data and has most of its words. A summary comes first and names everything,
/// so of two that are alike the later one is taken.
fn discussion_of(chart: &Chart, sources: &[SourceId], blocks: &[Block]) -> Option<usize> {
    let wanted = terms(&format!("{} {}", chart.title, chart.y.label));
    let scored = blocks.iter().enumerate().filter_map(|(position, block)| {
        let own = std::slice::from_ref(block);
        let cites_it = claims(own).iter().flat_map(|claim| &claim.sources).any(|source| sources.contains(source));
        let shared = terms(&plain(own)).iter().filter(|term| wanted.contains(term)).count();
        let is_about_it = cites_it || shared > 0 && shared * 2 >= wanted.len();
        (is_about_it && !matches!(block, Block::Heading { .. })).then_some(((cites_it, shared), position))
    });
    let (_, position) = scored.max()?;
    // A lead-in stays with the list or the table that it announces.
    let leads_in = plain(&blocks[position..=position]).ends_with([':', '：']) && position + 1 < blocks.len();
    Some(position + usize::from(leads_in))
}

/// A table's name may be an everyday word, so it counts only if it looks like a name or is called a table.
fn referred_to(mut tables: Vec<String>, blocks: &[Block]) -> Vec<String> {
    static POINTER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?i)table (?:below|above|shows|lists)|(?:see|in) the (?:full )?table|(?:following|attached) table|[下上附]表|见表")
            .expect("valid")
    });
    if tables.is_empty() {
        return tables;
    }
    let text = plain(blocks).to_lowercase();
    let has_its_own = blocks.iter().any(|block| matches!(block, Block::Table { .. }));
    let pointed_at = tables.last().filter(|_| !has_its_own && POINTER.is_match(&text)).cloned();
    let words: Vec<&str> = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_').collect();
    tables.retain(|table| {
        let name = table.to_lowercase();
        let is_named = name.contains('_') && words.contains(&name.as_str());
        is_named || text.contains(&format!("{name} table")) || pointed_at.as_ref() == Some(table)
    });
    tables
}
