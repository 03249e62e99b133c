//! The headings of a Markdown text.

use footnote_protocol::{Outline, Place, one_line};

pub(crate) fn outline(text: &str) -> Outline {
    let (mut headings, mut fence, mut end) = (Vec::new(), None::<&str>, 0);
    // Where the open paragraph begins, which an underline would make a heading.
    let mut paragraph = None;
    let front_matter = text.strip_prefix("---\n").and_then(|rest| rest.find("\n---")).map_or(0, |length| length + 8);
    for whole in text.split_inclusive('\n') {
        let start = end;
        end += whole.len();
        let line = whole.trim();
        let is_indented = whole.starts_with("    ") || whole.starts_with('\t');
        let (signs, rest) =
            line.split_at(line.len() - line.trim_start_matches(line.chars().next().unwrap_or(' ')).len());
        let above = paragraph.take();
        if start < front_matter || line.is_empty() {
            continue;
        } else if let Some(opening) = fence {
            fence = fence.filter(|_| !(signs.starts_with(opening) && rest.is_empty()));
        } else if (signs.starts_with("```") && !rest.contains('`')) || signs.starts_with("~~~") {
            fence = Some(signs);
        } else if is_indented {
            paragraph = above;
        } else if signs.starts_with('#') && signs.len() <= 6 && rest.starts_with([' ', '\t']) {
            let unclosed = rest.trim_end_matches('#');
            headings.push((start, if unclosed.ends_with(' ') { unclosed } else { rest }));
        } else if signs.starts_with(['=', '-']) && rest.is_empty() {
            headings.extend(above.map(|above| (above, &text[above..start])));
        } else if !line.starts_with(['-', '+', '>', '|']) && !line.starts_with("* ") {
            paragraph = above.or(Some(start));
        }
    }
    let plain = |heading: &str| one_line(&heading.replace("**", "").replace('`', ""));
    let headings = headings.into_iter().map(|(start, heading)| (start, plain(heading)));
    Outline(headings.filter(|(_, text)| !text.is_empty()).map(|(at, text)| (at, Place::Heading { text })).collect())
}
