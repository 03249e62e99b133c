//! The document tree as Markdown that any reader shows the same way, with no HTML or image in it.

use footnote_protocol::{Align, Block, Cite, Inline, ListItem, SourceId, Style};

use super::citations::bracketed;

/// `cite` spells a citation.
pub fn write(blocks: &[Block], cite: &dyn Fn(SourceId) -> String) -> String {
    blocks.iter().map(|block| write_block(block, cite)).collect::<Vec<_>>().join("\n\n")
}

/// Text that stays text in Markdown: it makes no link, citation, formula, emphasis or HTML, and opens no block.
pub fn escape(text: &str) -> String {
    text.split('\n').map(|line| escape_line_start(escape_inline(line.trim_start()))).collect::<Vec<_>>().join("\n")
}

fn escape_inline(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let needs_backslash = match c {
            // Only the closing bracket, since `\[` opens a formula.
            '\\' | '`' | '*' | ']' | '$' | '|' | '~' => true,
            '_' => !(before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)),
            '<' => !after.starts_with(|next: char| next == ' ' || next.is_ascii_digit()),
            '&' => after.trim_start_matches(|next: char| next.is_ascii_alphanumeric() || next == '#').starts_with(';'),
            _ => false,
        };
        // A backslash escapes only ASCII, and `\(` opens a formula.
        if c != '[' && bracketed(&text[at..]).is_some() || opens_wide_number(c, after) {
            escaped.push_str(&format!("&#{};", u32::from(c)));
            continue;
        }
        escaped.extend(needs_backslash.then_some('\\'));
        escaped.push(c);
    }
    escaped
}

/// Its closing bracket may be in the next run of text.
fn opens_wide_number(c: char, after: &str) -> bool {
    matches!(c, '【' | '［') && after.starts_with(|next: char| next.is_ascii_digit())
}

fn escape_line_start(mut line: String) -> String {
    let digits = line.len() - line.trim_start_matches(|c: char| c.is_ascii_digit()).len();
    let rest = &line[digits..];
    let is_number = rest.starts_with(['.', ')']) && rest[1..].chars().next().is_none_or(char::is_whitespace);
    let is_signed_number = rest.strip_prefix(['-', '+']).is_some_and(|after| after.starts_with(char::is_numeric));
    if digits == 0 && rest.starts_with(['#', '>', '-', '+', '=']) && !is_signed_number || digits > 0 && is_number {
        line.insert(digits, '\\');
    }
    line
}

fn write_block(block: &Block, cite: &dyn Fn(SourceId) -> String) -> String {
    match block {
        Block::Paragraph { sentences } => {
            let text = write_inlines(sentences.iter().flat_map(|sentence| &sentence.content), cite, "\n");
            text.split('\n').map(|line| escape_line_start(line.into())).collect::<Vec<_>>().join("  \n")
        }
        Block::Heading { level, content, .. } => {
            format!("{} {}", "#".repeat(usize::from(*level)), write_inlines(content, cite, " "))
        }
        Block::List { start, items } => {
            let marker = |position| start.map_or("- ".into(), |start| format!("{}. ", start + position));
            let items = items.iter().enumerate().map(|(position, item)| write_item(&marker(position), item, cite));
            items.collect::<Vec<_>>().join("\n")
        }
        Block::Quote { blocks } => indent(&write(blocks, cite), "> ", "> "),
        Block::Code { language, text } => {
            let fence = fence(text, 3);
            format!("{fence}{}\n{text}\n{fence}", language.replace('`', ""))
        }
        Block::Formula { tex } => format!("$$\n{}\n$$", write_tex(tex)),
        Block::Table { align, head, rows } => {
            let line = |cells: Vec<String>| format!("| {} |", cells.join(" | "));
            // Text has its bars escaped already; code and formulas do not.
            let cell = |cell| write_inlines(cell, cite, " ").replace(r"\|", "|").replace('|', r"\|");
            let rule = align.iter().map(|align| match align {
                Align::Left => "---".into(),
                Align::Center => ":-:".into(),
                Align::Right => "--:".into(),
            });
            let body = rows.iter().map(|row| line(row.cells.iter().map(cell).collect()));
            let lines = [line(head.iter().map(cell).collect()), line(rule.collect())].into_iter().chain(body);
            lines.collect::<Vec<_>>().join("\n")
        }
        Block::Rule => "---".into(),
    }
}

fn write_item(marker: &str, item: &ListItem, cite: &dyn Fn(SourceId) -> String) -> String {
    let task = item.checked.map_or("", |checked| if checked { "[x] " } else { "[ ] " });
    indent(&format!("{task}{}", write(&item.blocks, cite)), marker, &" ".repeat(marker.len()))
}

fn indent(text: &str, first: &str, others: &str) -> String {
    let lines = text.split('\n').enumerate().map(|(position, line)| {
        let prefix = if position == 0 { first } else { others };
        format!("{}{line}", if line.is_empty() { prefix.trim_end() } else { prefix })
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn fence(code: &str, least: usize) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or_default();
    "`".repeat(least.max(longest + 1))
}

/// With nothing that would end the link, or open a piece of code.
fn write_address(url: &str) -> String {
    url.replace('(', "%28").replace(')', "%29").replace('\\', "%5C").replace('`', "%60")
}

/// TeX ignores these spaces, and with them a reader that lacks formulas finds no tag, link, image or code in one.
fn write_tex(tex: &str) -> String {
    let spaced = tex.replace('<', "< ").replace("<  ", "< ").replace("](", "] (").replace("![", "! [");
    spaced.replace("~~", "~ ~").replace('`', "‘")
}

fn write_inlines<'a>(
    runs: impl IntoIterator<Item = &'a Inline>,
    cite: &dyn Fn(SourceId) -> String,
    line_break: &str,
) -> String {
    // Runs were cut where sentences end, and are joined again here so that emphasis opens once.
    let mut joined: Vec<Inline> = Vec::new();
    for run in runs {
        match (joined.last_mut(), run) {
            (Some(Inline::Text { text, style }), Inline::Text { text: more, style: same }) if style == same => {
                text.push_str(more);
            }
            _ => joined.push(run.clone()),
        }
    }
    let mut written = String::new();
    for run in &joined {
        let piece = match run {
            Inline::Text { text, style } => write_text(text, style),
            Inline::Formula { tex, display: true } => format!("$${}$$", write_tex(tex).replace('\n', " ")),
            Inline::Formula { tex, display: false } => format!("${}$", write_tex(tex).replace('\n', " ")),
            Inline::Citation { source } => cite(*source),
            Inline::Break => line_break.into(),
        };
        // Neighbours must not fuse: `!` and a link into an image, or a citation and `(…)` or `:` into a link.
        if written.ends_with('!') && piece.starts_with('[') && matches!(run, Inline::Text { .. }) {
            written.insert(written.len() - 1, '\\');
        } else if written.ends_with(']') && !written.ends_with(r"\]") && piece.starts_with(['(', ':']) {
            written.push(' ');
        }
        written.push_str(&piece);
    }
    written
}

fn write_text(text: &str, style: &Style) -> String {
    let core = text.trim();
    if core.is_empty() {
        return text.into();
    }
    // Markdown cannot raise a number, and brackets keep it apart from a figure before it.
    if style.cite.is_some() && core.chars().all(|c| c.is_ascii_digit() || "[],–- ".contains(c)) {
        let needs_brackets = style.cite == Some(Cite::Raised) && !core.starts_with('[');
        return if needs_brackets { format!("[{core}]") } else { text.into() };
    }
    let mut written = if style.code {
        let (fence, pad) = (fence(core, 1), if core.contains('`') { " " } else { "" });
        format!("{fence}{pad}{core}{pad}{fence}")
    } else {
        escape_inline(core)
    };
    for (is_set, sign) in [(style.italic, "*"), (style.bold, "**"), (style.strike, "~~")] {
        if is_set {
            written = format!("{sign}{written}{sign}");
        }
    }
    if let Some(url) = &style.link {
        written = format!("[{written}]({})", write_address(url));
    }
    format!("{}{written}{}", &text[..text.len() - text.trim_start().len()], &text[text.trim_end().len()..])
}
