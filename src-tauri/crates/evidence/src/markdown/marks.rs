//! Lifts citations and formulas out of the source before CommonMark sees it, leaving numbered placeholders.
//!
//! CommonMark would turn `[1]` into a link once the model writes `[1]: address`, and would break a formula at a `|`, a
//! `_` or a line that begins with `-`. Wherever a placeholder ends up inside code or an address, its source is put back.

use std::borrow::Cow;
use std::sync::LazyLock;

use footnote_protocol::SourceId;
use regex::Regex;

use super::citations::bracketed;
use super::superscripts::superscript;

/// Punctuation, like the brackets and dollars that they replace, so that emphasis next to them reads the same.
const OPEN: char = '⸢';
const CLOSE: char = '⸣';
/// The search for a closing delimiter ends here, which keeps the scan linear.
const FORMULA_BYTES: usize = 4000;

#[derive(Debug, PartialEq)]
pub(super) enum Mark {
    Citations(Vec<SourceId>),
    Formula {
        tex: String,
        display: bool,
    },
    /// A bare web address. CommonMark's own rule would run it on into the Chinese text after it.
    Address,
    /// A power, in Unicode's raised characters.
    Raised(String),
    /// Stands for its own source.
    Literal,
}

pub(super) struct Marks<'a>(Vec<(Mark, &'a str)>);

pub(super) enum Piece<'t> {
    Text(&'t str),
    Mark(&'t Mark, &'t str),
}

impl<'a> Marks<'a> {
    pub(super) fn lift(source: &'a str) -> (String, Self) {
        let mut marks = Vec::new();
        let mut lifted = String::with_capacity(source.len());
        let mut at = 0;
        while let Some(c) = source[at..].chars().next() {
            let (before, rest) = source.split_at(at);
            let at_line_start = || before.trim_end_matches([' ', '>']).chars().next_back().is_none_or(|c| c == '\n');
            if let Some((mark, length)) = mark(before, rest, c) {
                lifted.push_str(&format!("{OPEN}{}{CLOSE}", marks.len()));
                marks.push((mark, &rest[..length]));
                at += length;
                continue;
            }
            let length = match c {
                '`' | '~' => code(rest, c, at_line_start()),
                '\\' => 1 + rest[1..].chars().next().filter(char::is_ascii).map_or(0, char::len_utf8),
                _ => c.len_utf8(),
            };
            // Code is skipped whole, but a placeholder's look-alike in it must not be taken for one.
            for c in rest[..length].chars() {
                if c == OPEN {
                    lifted.push_str(&format!("{OPEN}{}{CLOSE}", marks.len()));
                    marks.push((Mark::Literal, "⸢"));
                } else {
                    lifted.push(c);
                }
            }
            at += length;
        }
        (lifted, Self(marks))
    }

    pub(super) fn pieces<'t>(&'t self, text: &'t str) -> Vec<Piece<'t>> {
        let mut parts = text.split(OPEN);
        let mut pieces = Vec::from_iter(parts.next().map(Piece::Text));
        for part in parts {
            let found = part
                .split_once(CLOSE)
                .and_then(|(number, rest)| Some((self.0.get(number.parse::<usize>().ok()?)?, rest)));
            match found {
                Some(((mark, source), rest)) => pieces.extend([Piece::Mark(mark, source), Piece::Text(rest)]),
                None => pieces.push(Piece::Text(part)),
            }
        }
        pieces
    }

    pub(super) fn restore(&self, text: &str) -> String {
        self.pieces(text).into_iter().map(|(Piece::Text(text) | Piece::Mark(_, text))| text).collect()
    }
}

/// Takes out a model's own `[1]: address` lines, outside code. References are built from the record.
pub(super) fn without_definitions(source: &str) -> Cow<'_, str> {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| {
        let code = r"(?<code>^ *```(?s:.*?)(?:^ *```|\z))";
        let definition = r"^ {0,3}\[(?:\^[0-9]{1,3}\]:|(?:[Ss]ource ?|来源 ?)?[0-9]{1,3}\]:.*://).*\n?";
        Regex::new(&format!("(?m){code}|{definition}")).expect("valid")
    });
    DEFINITION.replace_all(source, "$code")
}

fn mark(before: &str, rest: &str, c: char) -> Option<(Mark, usize)> {
    match c {
        '[' | '【' | '［' | '（' => citation(rest),
        // After a square bracket it is a link's address.
        '(' if !before.ends_with(']') => citation(rest),
        '<' => superscript(before, rest),
        '\\' if rest.starts_with(r"\(") => formula(before, rest, r"\)", false),
        '\\' if rest.starts_with(r"\[") => formula(before, rest, r"\]", true),
        '$' if rest.starts_with("$$") => formula(before, rest, "$$", true),
        '$' => dollar_formula(before, rest),
        'h' if !before.ends_with('<') && !before.ends_with("](") && !before.ends_with("]: ") => address(rest),
        // Models often leave out the delimiters around an environment.
        '\\' if rest.starts_with(r"\begin{") => {
            let window = head(rest);
            let end = format!(r"\end{}", &window[6..=window.find('}')?]);
            let length = window.find(&end)? + end.len();
            Some((Mark::Formula { tex: rest[..length].into(), display: true }, length))
        }
        _ => None,
    }
}

fn head(text: &str) -> &str {
    &text[..text.floor_char_boundary(FORMULA_BYTES)]
}

fn address(rest: &str) -> Option<(Mark, usize)> {
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^https?://(?:[A-Za-z0-9._~:/?#@!&+,;=%-]|\([A-Za-z0-9._,%-]*\))+").expect("valid")
    });
    let found = rest.starts_with("http").then(|| ADDRESS.find(rest))??;
    Some((Mark::Address, found.as_str().trim_end_matches(['.', ',', ';', ':', '!', '?', '_', '~']).len()))
}

fn citation(rest: &str) -> Option<(Mark, usize)> {
    bracketed(rest).map(|(sources, length)| (Mark::Citations(sources), length))
}

fn formula(before: &str, rest: &str, closer: &str, display: bool) -> Option<(Mark, usize)> {
    let body = head(&rest[2..]);
    let tex = &body[..body.find(closer)?];
    // \[1\] and \[sic\] are escaped brackets.
    let is_bracketed_word =
        closer == r"\]" && !tex.starts_with(' ') && tex.chars().all(|c| c.is_alphanumeric() || c == ' ');
    if tex.trim().is_empty() || tex.contains('`') || !display && tex.contains("\n\n") || is_bracketed_word {
        return None;
    }
    let is_quoted =
        tex.contains('\n') && before.rsplit('\n').next().is_some_and(|line| line.trim_start().starts_with('>'));
    let lines = tex.lines().map(|line| if is_quoted { line.trim_start_matches([' ', '>']) } else { line.trim_start() });
    Some((Mark::Formula { tex: lines.collect::<Vec<_>>().join("\n").trim().into(), display }, tex.len() + 4))
}

/// Pandoc's rule (no space inside the dollars, no digit after), and prose between two prices is not a formula either.
fn dollar_formula(before: &str, rest: &str) -> Option<(Mark, usize)> {
    let body = head(&rest[1..]);
    let (end, _) = body.match_indices(['$', '\n', '`']).find(|(end, _)| !body[..*end].ends_with('\\'))?;
    let (tex, after) = (&body[..end], body[end..].strip_prefix('$')?);
    let touches_word =
        before.ends_with(|c: char| c.is_ascii_alphanumeric()) || after.starts_with(|c: char| c.is_ascii_digit());
    let is_padded = tex.trim() != tex;
    let is_prose =
        !tex.contains(['\\', '^', '_']) && tex.contains(|c: char| crate::terms::is_han(c) || "，。".contains(c));
    let is_tex = tex.contains('\\') && tex.starts_with(' ') && tex.ends_with(' ');
    let ends_open = tex.ends_with(['(', '[', '-', '/', ',']);
    let accepted = !tex.is_empty() && !touches_word && !is_prose && !ends_open && (!is_padded || is_tex);
    accepted.then(|| (Mark::Formula { tex: tex.trim().into(), display: false }, end + 2))
}

/// The length of the code that starts here, or of the bare run of backticks or tildes if none does.
fn code(rest: &str, sign: char, at_line_start: bool) -> usize {
    let run = rest.len() - rest.trim_start_matches(sign).len();
    let (fence, body) = rest.split_at(run);
    if run >= 3 && at_line_start && !body.lines().next().unwrap_or_default().contains('`') {
        let closing =
            body.match_indices('\n').find(|(at, _)| body[at + 1..].trim_start_matches([' ', '>']).starts_with(fence));
        return closing.map_or(rest.len(), |(at, _)| {
            rest.len() - body[at + 1..].trim_start_matches([' ', '>']).trim_start_matches(sign).len()
        });
    }
    let paragraph = head(body).split("\n\n").next().unwrap_or_default();
    if sign == '`' { paragraph.find(fence).map_or(run, |end| run + end + run) } else { run }
}
