//! One HTML file that needs no other, no network and no script.

mod prose;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use footnote_protocol::{Block, Inline, SourceId};

use self::prose::{Writer, heading_anchor, passage_anchor, styled};
use crate::layout::{lay_out, title_of};
use crate::paper::Paper;
use crate::parts::{Caption, Entry, Part};
use crate::references::{Cited, References, cited};
use crate::text::escape;

const STYLE: &str = include_str!("style.css");
const POLICY: &str =
    "default-src 'none'; img-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/// The text alone, for the clipboard.
pub fn html_to_paste(paper: &Paper) -> String {
    let parts = lay_out(paper);
    let pasted = |position| match &parts[position] {
        Part::Title { text, .. } => format!("<h1>{}</h1>", escape(text)),
        _ => part(paper, &References::new(), &parts, position),
    };
    format!("<meta charset=\"utf-8\">{}", (0..parts.len()).map(pasted).collect::<String>())
}

pub fn html(paper: &Paper) -> String {
    let parts = lay_out(paper);
    let references = cited(paper, &parts);
    let body: String = (0..parts.len()).map(|position| part(paper, &references, &parts, position) + "\n").collect();
    format!(
        r#"<!doctype html>
<html lang="{}">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{POLICY}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Footnote">
<title>{}</title>
<style>
{STYLE}</style>
</head>
<body>
<main>
{body}{}</main>
</body>
</html>
"#,
        paper.language_tag(),
        escape(title_of(paper, &parts)),
        reference_list(paper, &references),
    )
}

fn part(paper: &Paper, references: &References<'_>, parts: &[Part], position: usize) -> String {
    let write = |prose| Writer { paper, references, prose, position: anchored(parts, position) }.write();
    match &parts[position] {
        Part::Title { text, byline, is_report } => {
            let outline = if *is_report { outline(paper, parts, position) } else { String::new() };
            format!("<header><h1>{}</h1><p class=\"aside\">{}</p></header>{outline}", escape(text), escape(byline))
        }
        Part::Question(text) => format!("<p class=\"question\">{}</p>", escape(text)),
        Part::Aside(text) => format!("<p class=\"aside\">{}</p>", escape(text)),
        Part::Prose(prose) => write(prose),
        Part::Table { caption, table } => {
            format!(
                "<figure class=\"data\"><figcaption>{}</figcaption>{}</figure>",
                escape(&caption.line()),
                write(table)
            )
        }
        Part::Chart { caption, svg } => figure(svg, caption),
        Part::Listing { heading, entries } => {
            format!(
                "<section class=\"references\"><h2>{heading}</h2>\n{}</section>",
                entries.iter().map(entry).collect::<String>()
            )
        }
        // As an image, an SVG that code wrote can run and load nothing.
        Part::Picture { caption, image } => {
            let (name, data) = (escape(&caption.text), BASE64_STANDARD.encode(&image.bytes));
            figure(&format!("<img alt=\"{name}\" src=\"data:{};base64,{data}\">", image.media_type), caption)
        }
    }
}

fn figure(image: &str, caption: &Caption) -> String {
    format!("<figure>{image}<figcaption>{}</figcaption></figure>", escape(&caption.line()))
}

fn entry(Entry { label, content, passages }: &Entry) -> String {
    let runs = content
        .iter()
        .filter_map(|run| if let Inline::Text { text, style } = run { Some(styled(text, style)) } else { None });
    let label =
        if label.is_empty() { String::new() } else { format!("<span class=\"label\">{} </span>", escape(label)) };
    let passages: String =
        passages.iter().map(|passage| format!("<blockquote>{}</blockquote>", escape(passage))).collect();
    format!("<p class=\"entry\">{label}{}</p>{passages}\n", runs.collect::<String>())
}

/// Remarks are not counted, so that a link to a section still holds when one is added.
fn anchored(parts: &[Part], position: usize) -> usize {
    parts[..position].iter().filter(|part| !matches!(part, Part::Aside(_))).count()
}

/// The sections of the report whose title is at `title`.
fn outline(paper: &Paper, parts: &[Part], title: usize) -> String {
    let own = parts.iter().enumerate().skip(title + 1).take_while(|(_, part)| !matches!(part, Part::Title { .. }));
    let mut entries = String::new();
    for (position, part) in own {
        let Part::Prose(prose) = part else { continue };
        for (at, block) in prose.blocks.iter().enumerate() {
            let Block::Heading { level: level @ ..=3, content, .. } = block else { continue };
            let words = content.iter().filter_map(|run| match run {
                Inline::Text { text, .. } | Inline::Formula { tex: text, .. } => Some(escape(text)),
                Inline::Citation { .. } | Inline::Break => None,
            });
            let (anchor, words) = (heading_anchor(anchored(parts, position), at), words.collect::<String>());
            entries += &format!("<li class=\"level-{level}\"><a href=\"#{anchor}\">{words}</a></li>");
        }
    }
    let name = paper.say("export-outline");
    if entries.is_empty() {
        entries
    } else {
        format!("<nav aria-label=\"{name}\"><p>{name}</p><ul>{entries}</ul></nav>")
    }
}

fn reference_list(paper: &Paper, references: &References<'_>) -> String {
    if references.is_empty() {
        return String::new();
    }
    let entries: String = references.iter().map(|(id, cited)| reference(*id, cited)).collect();
    format!(
        "<section class=\"references\"><h2>{}</h2>\n<ul>\n{entries}</ul></section>\n",
        paper.say("export-references")
    )
}

fn reference(id: SourceId, cited: &Cited<'_>) -> String {
    let address = cited.address.as_deref().map(escape).map(|url| format!("<a href=\"{url}\">{url}</a> "));
    let passages = cited.passages.iter().enumerate().map(|(position, passage)| {
        let label = passage.label.as_ref().map(|label| format!(" <small>({})</small>", escape(label)));
        let anchor = passage_anchor(id, Some(position));
        format!("<blockquote id=\"{anchor}\">{}{}</blockquote>", escape(&passage.text), label.unwrap_or_default())
    });
    format!(
        "<li id=\"{}\"><p><span class=\"number\">[{id}]</span> {}<br><small>{}({})</small></p>{}</li>\n",
        passage_anchor(id, None),
        escape(&cited.description),
        address.unwrap_or_default(),
        escape(&cited.remark),
        passages.collect::<String>(),
    )
}
