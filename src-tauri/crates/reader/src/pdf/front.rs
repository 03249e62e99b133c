//! A paper's title, authors, year and DOI, from the file's properties and its first page.

use std::sync::LazyLock;

use hayro::hayro_syntax::metadata::Metadata;
use regex::Regex;

use super::glyphs::Glyph;
use super::journal::journal_in;
use super::lines::Line;
use super::mending::{Vocabulary, is_chinese};
use super::strings::text_of;
use crate::Document;
use crate::details::{self, pattern};

const EDGE_LINES: usize = 3;
/// Words that tell an affiliation or a heading from a person's name.
static NO_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(concat!(
        r"(?i)\b(?:universit\w+|institute?|department|school|college|laborator\w+|labs?|cent(?:er|re)|research|inc|ltd",
        r"|abstract|introduction|report|board|office|group|journal|summary|meeting|of|for|the|in|on)\b",
        r"|大学|学院|研究|公司|中心|摘要|报告",
    ))
});

/// `lines` and `glyphs` are those of the first page.
pub(super) fn describe(
    document: Document,
    info: &Metadata,
    lines: &[Line],
    glyphs: &[Glyph],
    vocabulary: &Vocabulary,
) -> Document {
    let first_page =
        document.text.get(..document.pages.0.get(1).copied().unwrap_or(usize::MAX)).unwrap_or(&document.text);
    // What follows this heading is about other papers.
    static REFERENCES: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?im)^(?:references|bibliography|参考文献)\b"));
    let front = REFERENCES.split(first_page).next().unwrap_or_default();
    let upright = lines.iter().take_while(|line| line.glyphs.first().is_some_and(|&at| glyphs[at].degrees == 0));
    let (headline, below) = headline(&lines[..upright.count()]);
    let printed_title = headline.iter().fold(String::new(), |mut title, line| {
        vocabulary.join(&mut title, &line.text);
        title
    });
    let [title, author, subject, keywords] =
        [&info.title, &info.author, &info.subject, &info.keywords].map(|field| field.as_deref().map(text_of));
    let doi = [&subject, &keywords, &title].into_iter().flatten().find_map(|field| details::doi(field));
    let doi = doi.or_else(|| details::doi(front));
    // Under the title of anything but a paper, capitalised words are more often a subtitle than a name.
    static ABSTRACT: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)\babstract\b|\bkeywords\b|摘\s*要"));
    let is_paper = doi.is_some() || ABSTRACT.is_match(front);
    let printed_authors = is_paper.then(|| authors(below, glyphs)).flatten();
    // A footnote in the middle of the page may cite another paper.
    let (top, foot) = (lines.iter().take(EDGE_LINES), lines.iter().rev().take(EDGE_LINES));
    let edges: Vec<&str> = top.chain(foot).map(|line| line.text.as_str()).filter(|_| is_paper).collect();
    let work = subject.as_deref().and_then(journal_in).or_else(|| journal_in(&edges.join("\n")));
    let stated_author = author.as_deref().and_then(details::author);
    Document {
        title: title.as_deref().and_then(details::title).or_else(|| details::title(&printed_title)).unwrap_or_default(),
        // Publishers often state only the first author, and word processors whoever owned the computer.
        author: match (stated_author, printed_authors) {
            (Some(stated), Some(printed)) if printed.contains(';') && !stated.contains([';', ',']) => Some(printed),
            (stated, printed) => stated.or(printed),
        },
        published: printed_year(front),
        doi,
        work,
        ..document
    }
}

/// The lines in the largest type, if that is larger than the body's, and the lines after them.
fn headline(lines: &[Line]) -> (&[Line], &[Line]) {
    let is_words = |line: &&Line| line.text.chars().filter(|c| c.is_alphabetic()).count() >= 4;
    let largest = lines.iter().filter(is_words).map(|line| line.size).fold(0.0, f64::max);
    let is_largest = |line: &Line| (line.size - largest).abs() < 0.03 * largest;
    let start = lines.iter().position(|line| is_largest(line) && is_words(&line)).unwrap_or(lines.len());
    let is_one_block = |a: &Line, b: &Line| is_largest(b) && (0.0..2.2 * largest).contains(&(b.baseline - a.baseline));
    let title = lines[start..].chunk_by(is_one_block).next().unwrap_or_default();
    let length = |lines: &mut dyn Iterator<Item = &Line>| lines.map(|line| line.text.len()).sum::<usize>();
    let smaller = length(&mut lines.iter().filter(|line| line.size < 0.92 * largest));
    let stands_out = smaller > 0 && title.len() <= 4 && length(&mut title.iter()) <= 300;
    let is_body = length(&mut lines.iter().filter(|line| is_largest(line))) > smaller.max(300);
    if stands_out && !is_body { (title, &lines[start + title.len()..]) } else { (&[], &[]) }
}

/// The lines under the title, for as long as they are nothing but names.
fn authors(below: &[Line], glyphs: &[Glyph]) -> Option<String> {
    static SEPARATOR: LazyLock<Regex> = LazyLock::new(|| pattern(r"[,;，、；·&*∗†‡§¶()0-9]|\band\b|^[Bb]y "));
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        pattern(r"^(?:\p{Han}{2,4}|\p{Lu}[\p{L}.'’-]*(?: (?:\p{Lu}[\p{L}.'’-]*|van|von|de[rnl]?|d[aiu]|l[ae])){1,4})$")
    });
    let names = |text: &str| -> Option<Vec<String>> {
        let text = if text.starts_with(is_chinese) { text.replace(' ', ",") } else { text.into() };
        let parts = SEPARATOR.split(&text).map(str::trim).filter(|part| part.chars().count() > 1);
        parts.map(|part| (NAME.is_match(part) && !NO_NAME.is_match(part)).then(|| part.to_owned())).collect()
    };
    let first = below.first()?;
    let (mut text, mut found) = (String::new(), None);
    for line in below.iter().take(6).take_while(|line| (line.size - first.size).abs() < 0.05 * first.size) {
        let next = with_commas_at_gaps(line, glyphs);
        // In a list that is set with commas, a name may be broken over two lines.
        let is_broken = text.contains(',') && next.split(',').next().is_some_and(|word| !word.trim().contains(' '));
        text = format!(
            "{text}{}{next}",
            if text.is_empty() {
                ""
            } else if is_broken {
                " "
            } else {
                ", "
            }
        );
        found = names(&text).or(found);
    }
    found.filter(|names| !names.is_empty()).map(|names| names.join("; "))
}

/// Names may be set apart by space alone, or by the small marks of their affiliations.
fn with_commas_at_gaps(line: &Line, glyphs: &[Glyph]) -> String {
    let (mut text, mut right) = (String::new(), line.left);
    for glyph in line.glyphs.iter().map(|&at| &glyphs[at]) {
        let gap = (glyph.origin.x - right) / line.size;
        text += if gap > 0.8 {
            ","
        } else if gap > 0.14 {
            " "
        } else {
            ""
        };
        text += if glyph.size < 0.85 * line.size && glyph.origin.y < line.baseline - 0.1 * line.size {
            ","
        } else {
            &glyph.text
        };
        right = glyph.origin.x + glyph.width;
    }
    text
}

/// The year that the page gives for its own publication. The surest forms come first.
fn printed_year(front: &str) -> Option<String> {
    static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        [
            r"(?:(?-u:\b)Published(?: online| on)?|(?m:^)Publication date|出版日期)[:： ][^\n.]{0,20}?",
            r"(?:©|Copyright|arXiv:[0-9.v]+ \[)[^\n]{0,30}?",
            r"(?:(?-u:\b)Vol(?:\.|ume) ?[0-9]|(?m:^)Proceedings of)[^\n]{0,90}?",
            r"(?:(?-u:\b)Accepted|收稿日期)[:： ][^\n.]{0,20}?",
        ]
        .map(|before| pattern(&format!(r"{before}(?-u:\b)((?:19|20)[0-9]{{2}})(?-u:\b)")))
    });
    FORMS.iter().find_map(|form| Some(form.captures(front)?[1].into()))
}
