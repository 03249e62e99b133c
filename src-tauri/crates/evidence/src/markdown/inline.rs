//! Flattens comrak's nested inlines into styled runs, and groups the runs into sentences.

use comrak::Node;
use comrak::arena_tree::NodeEdge;
use comrak::nodes::NodeValue;
use footnote_protocol::{Inline, Style};
use url::Url;

use super::marks::{Mark, Marks, Piece};
use crate::sentences::{CITATION, split};

pub(super) fn flatten(parent: Node<'_>, marks: &Marks<'_>) -> Vec<Inline> {
    let mut runs = Vec::new();
    // A stack and not recursion, since emphasis can nest as deeply as the model likes.
    let mut styles = vec![Style::default()];
    for edge in parent.traverse() {
        let NodeEdge::Start(node) = edge else {
            styles.pop();
            continue;
        };
        let mut style = styles.last().cloned().unwrap_or_default();
        match &node.data().value {
            NodeValue::Strong(_) => style.bold = true,
            NodeValue::Emph(_) => style.italic = true,
            NodeValue::Strikethrough(_) => style.strike = true,
            // An image is never loaded, since its address could carry data out. It becomes a link.
            NodeValue::Link(link) | NodeValue::Image(link) => {
                style.link = web_address(&marks.restore(&link.url));
                if let (None, Some(url)) = (node.first_child(), &style.link) {
                    push_text(&mut runs, url, &style);
                }
            }
            NodeValue::Text(text) => push_marked(&mut runs, text, &style, marks),
            NodeValue::Code(code) => {
                push_text(&mut runs, &marks.restore(&code.literal), &Style { code: true, ..style.clone() });
            }
            NodeValue::HtmlInline(tag) if tag.trim_end_matches(['>', '/', ' ']) == "<br" => runs.push(Inline::Break),
            NodeValue::HtmlInline(html) => push_marked(&mut runs, html, &style, marks),
            NodeValue::HtmlBlock(html) => {
                for line in html.literal.lines() {
                    push_marked(&mut runs, line, &style, marks);
                    runs.push(Inline::Break);
                }
                runs.pop();
            }
            // Models mean a line break by a single newline.
            NodeValue::SoftBreak | NodeValue::LineBreak => runs.push(Inline::Break),
            _ => {}
        }
        styles.push(style);
    }
    runs
}

fn web_address(text: &str) -> Option<String> {
    Url::parse(text).ok().filter(|url| matches!(url.scheme(), "http" | "https")).map(Into::into)
}

fn push_marked(runs: &mut Vec<Inline>, text: &str, style: &Style, marks: &Marks<'_>) {
    for piece in marks.pieces(text) {
        match piece {
            Piece::Text(text) | Piece::Mark(Mark::Literal, text) => push_text(runs, text, style),
            Piece::Mark(Mark::Raised(power), _) => push_text(runs, power, style),
            Piece::Mark(Mark::Address, url) => {
                push_text(runs, url, &Style { link: style.link.clone().or_else(|| web_address(url)), ..style.clone() });
            }
            Piece::Mark(Mark::Citations(sources), _) => {
                runs.extend(sources.iter().map(|&source| Inline::Citation { source }))
            }
            Piece::Mark(Mark::Formula { tex, display }, _) => {
                runs.push(Inline::Formula { tex: tex.clone(), display: *display })
            }
        }
    }
}

fn push_text(runs: &mut Vec<Inline>, text: &str, style: &Style) {
    match runs.last_mut() {
        Some(Inline::Text { text: last, style: same }) if same == style => last.push_str(text),
        _ if text.is_empty() => {}
        _ => runs.push(Inline::Text { text: text.into(), style: style.clone() }),
    }
}

/// The content of each sentence. The space between two sentences goes with the first.
pub(super) fn into_sentences(runs: Vec<Inline>) -> Vec<Vec<Inline>> {
    // Code and formulas are masked, so that a full stop in them ends nothing.
    let masks: Vec<String> = runs
        .iter()
        .map(|run| match run {
            Inline::Text { text, style } if style.code => "0".repeat(text.len()),
            Inline::Text { text, .. } => text.clone(),
            Inline::Formula { .. } => "0000".into(),
            Inline::Citation { .. } => CITATION.into(),
            Inline::Break => "\n".into(),
        })
        .collect();
    let mut starts = split(&masks.concat()).into_iter().skip(1).map(|span| span.start).peekable();
    let mut sentences = Vec::new();
    let mut current = Vec::new();
    let mut position = 0;
    for (mut run, mask) in runs.into_iter().zip(masks) {
        let end = position + mask.len();
        while let Some(start) = starts.next_if(|&start| start < end) {
            if let Inline::Text { text, style } = &mut run {
                let before: String = text.drain(..start - position).collect();
                push_text(&mut current, &before, style);
                position = start;
            }
            sentences.push(std::mem::take(&mut current));
        }
        current.push(run);
        position = end;
    }
    sentences.push(current);
    sentences
}
