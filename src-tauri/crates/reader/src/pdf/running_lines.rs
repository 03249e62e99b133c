//! Takes out running heads, running feet and page numbers. In doubt a line stays, since it may be a heading or a total.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use super::lines::Line;
use super::page::PageText;
use crate::details::pattern;

/// A running head or foot has at most this many lines.
const EDGE_LINES: usize = 2;
/// This is the share of a page's height that its top or bottom margin may take.
const MARGIN: f64 = 0.14;

/// A line at the top or bottom of a page, as it is compared with those of other pages.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Edge {
    height: i64,
    /// Only the page's number is left out, so a line whose other figures change is no repeat.
    words: String,
    /// This is the printed number minus the page's place in the file.
    offset: Option<i64>,
}

/// A running head stays where it first appears, since it may name the document or the chapter.
pub(super) fn take_running_lines(pages: &mut [PageText]) {
    let mut sizes: Vec<f64> = pages.iter().flat_map(PageText::all_lines).map(|line| line.size).collect();
    sizes.sort_by(f64::total_cmp);
    let usual_size = sizes.get(sizes.len() / 2).copied().unwrap_or_default();
    let edges: Vec<Vec<(usize, Edge)>> =
        pages.iter().zip(0..).map(|(page, place)| edges_of(page, place, usual_size)).collect();
    let mut counts = HashMap::<&Edge, usize>::new();
    for (_, edge) in edges.iter().flatten() {
        *counts.entry(edge).or_default() += 1;
    }
    let (least, mut seen) = (pages.len().clamp(2, 3), HashSet::new());
    for (page, edges) in pages.iter_mut().zip(&edges) {
        let running = edges.iter().filter(|(_, edge)| counts[edge] >= if edge.offset.is_some() { 2 } else { least });
        let taken: Vec<usize> = running
            .filter(|(_, edge)| edge.offset.is_some() && is_only_number(&edge.words) || !seen.insert(edge))
            .map(|(at, _)| *at)
            .collect();
        page.lines =
            page.lines.drain(..).enumerate().filter(|(at, _)| !taken.contains(at)).map(|(_, line)| line).collect();
    }
}

/// Each line comes once as it is, and once for each number in it that may be the page's.
fn edges_of(page: &PageText, place: i64, usual_size: f64) -> Vec<(usize, Edge)> {
    let mut edges = Vec::new();
    for at in lines_in_margins(page) {
        let line = &page.lines[at];
        if line.size > 1.25 * usual_size || line.text.contains(['$', '€', '£', '¥', '%']) {
            continue;
        }
        let height = (line.baseline / 3.0).round() as i64;
        edges.push((at, Edge { height, words: line.text.clone(), offset: None }));
        let numbers = line.text.split(|c: char| !c.is_ascii_digit()).filter(|digits| (1..=6).contains(&digits.len()));
        for digits in numbers.take(8) {
            let words = line.text.replacen(digits, "", 1);
            let edge = Edge { height, offset: digits.parse::<i64>().ok().map(|number| number - place), words };
            if is_page_number(digits, line, &edge.words) && !edges.contains(&(at, edge.clone())) {
                edges.push((at, edge));
            }
        }
    }
    edges
}

/// The margin ends at a gap that is wider than those between lines.
fn lines_in_margins(PageText { lines, height, .. }: &PageText) -> HashSet<usize> {
    let mut downwards: Vec<usize> = (0..lines.len()).collect();
    downwards.sort_by(|&a, &b| lines[a].baseline.total_cmp(&lines[b].baseline));
    let upwards: Vec<usize> = downwards.iter().rev().copied().collect();
    let is_apart =
        |pair: &[usize]| (lines[pair[0]].baseline - lines[pair[1]].baseline).abs() > 1.9 * lines[pair[0]].size;
    let mut found = HashSet::new();
    for inwards in [downwards, upwards] {
        let gap = inwards[..inwards.len().min(EDGE_LINES + 1)].windows(2).rposition(is_apart);
        found.extend(&inwards[..gap.map_or(usize::from(inwards.len() == 1), |gap| gap + 1)]);
    }
    found.retain(|&at: &usize| !(MARGIN..1.0 - MARGIN).contains(&(lines[at].baseline / height)));
    found
}

/// "Invoice 1042" and "Phase 2" also rise by one on each page. A page's number is called so, or stands apart from the words.
fn is_page_number(digits: &str, line: &Line, rest: &str) -> bool {
    let is_at_end = line.text.starts_with(digits) || line.text.ends_with(digits);
    let is_apart = line.between_cells.is_some()
        || rest.trim().starts_with(['|', '•', '·'])
        || rest.trim().ends_with(['|', '•', '·'])
        || rest.len() > 50;
    is_only_number(rest) || rest.to_lowercase().contains("page") || rest.contains('页') || is_at_end && is_apart
}

/// `rest` is a line without its page number.
fn is_only_number(rest: &str) -> bool {
    static AROUND_NUMBER: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?i)^(?:[-–—\s/()\[\],，第页共]|page|p\.|(?:of|/|共) ?[0-9]+)*$"));
    AROUND_NUMBER.is_match(rest)
}
