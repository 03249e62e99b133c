//! BibTeX and BibLaTeX. Each entry is parsed by itself, so that a bad one loses no other.

use std::collections::HashMap;
use std::sync::LazyLock;

use biblatex::{Bibliography, ChunksExt, ParseErrorKind, Person};
use footnote_protocol::{Name, Work};
use regex::Regex;

use super::{ENTRY_BYTES, Entry, Reference, cut, kind_named, pattern};

/// An entry uses at most this many abbreviations.
const ABBREVIATIONS: usize = 30;
/// This stands in for a hyphen that must stay one.
const HYPHEN: &str = "\u{e000}";

pub(super) fn read(text: &str) -> Option<Vec<Entry>> {
    static PATTERNS: LazyLock<[Regex; 3]> = LazyLock::new(|| {
        [
            pattern(r"(?m)(?:^|\}) *(@\w+\s*[{(])"),
            pattern(r"^@(\w+)\s*([{(])\s*(?:([^,=]*),)?"),
            pattern(r#"(?s)^@\w+\s*[{(]\s*([^\s=]+)\s*=\s*[{"]([^#]{0,500}?)[}"]\s*[})]\s*(?:%|$)"#),
        ]
    });
    let [start, opening, definition] = &*PATTERNS;
    let starts: Vec<usize> = start.captures_iter(text).filter_map(|found| Some(found.get(1)?.start())).collect();
    let (mut abbreviations, mut parsed, mut keys) = (HashMap::new(), Vec::new(), HashMap::new());
    for (start, entry) in cut(text, starts) {
        let Some(head) = opening.captures(entry) else { continue };
        match head[1].to_lowercase().as_str() {
            "comment" | "preamble" => {}
            "string" => abbreviations
                .extend(definition.captures(entry).map(|found| (found[1].to_lowercase(), found[2].to_owned()))),
            kind => {
                keys.insert(head.get(3).map_or("", |key| key.as_str().trim()).to_owned(), parsed.len());
                let body = &entry[head[0].len()..];
                let body =
                    if &head[2] == "(" { format!("{}}}", body.trim_end().trim_end_matches(')')) } else { body.into() };
                parsed.push((start, kind.to_owned(), parse(&body, &abbreviations)));
            }
        }
    }
    let entries = parsed.iter().map(|(start, kind, entry)| {
        let reference = entry.as_ref().map(|entry| {
            let mut reference = reference(kind, entry);
            if let Some(whole) = keys
                .get(&field(entry, &["partof"]))
                .filter(|_| entry.get("partof").is_some())
                .and_then(|at| parsed[*at].2.as_ref())
            {
                let (container, publisher) = (field(whole, &["booktitle", "title"]), field(whole, &["publisher"]));
                reference.work.fill_from(&Work { container, publisher, date: date(whole), ..Work::default() });
            }
            reference
        });
        Entry { start: *start, reference }
    });
    Some(entries.collect::<Vec<_>>()).filter(|entries| !entries.is_empty())
}

/// `body` is what follows the key. Keys are left out, since databases write empty ones, and ones with spaces.
fn parse(body: &str, abbreviations: &HashMap<String, String>) -> Option<biblatex::Entry> {
    // The parser follows a reference to another entry without end, if the entry refers to itself.
    static LINK: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?i)(?-u:\b)(?:crossref|xdata)(\s*=)"));
    // The parser knows an accent only on a plain i, and turns two hyphens into a dash even in an address.
    static DOTLESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(\\['"`^~])\\i(?-u:\b) ?"#));
    static ADDRESS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"(?i)(?-u:\b)(?:doi|url)\s*=\s*[{"][^}"]*"#));
    let body = ADDRESS.replace_all(body, |found: &regex::Captures<'_>| found[0].replace('-', HYPHEN));
    let body = DOTLESS.replace_all(&LINK.replace_all(&body, "partof$1"), "${1}i").into_owned();
    // A line with one dollar sign names a price, and opens no formula.
    let has_odd_sign = |line: &str| line.replace("\\$", "").matches('$').count() % 2 == 1;
    let lines = body
        .lines()
        .map(|line| if has_odd_sign(line) { line.replace("\\$", "$").replace('$', "\\$") } else { line.into() });
    let mut text = format!("@misc{{key,{}", lines.collect::<Vec<String>>().join("\n"));
    for _ in 0..ABBREVIATIONS {
        if text.len() > ENTRY_BYTES {
            break;
        }
        match Bibliography::parse(&text).map_err(|error| error.kind) {
            Ok(parsed) => return parsed.into_vec().pop(),
            Err(ParseErrorKind::UnknownAbbreviation(name)) => {
                let meaning = abbreviations.get(&name.to_lowercase()).unwrap_or(&name);
                text = format!("@string{{{name} = {{{meaning}}}}}\n{text}");
            }
            Err(_) => break,
        }
    }
    None
}

/// Returns the first of the fields that the entry has, without the LaTeX commands that only style it.
fn field(entry: &biblatex::Entry, names: &[&str]) -> String {
    static COMMAND: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\\(?:text(?:it|bf|sc|tt|rm|su\w+)|emph|mk\w+|it|bf|em)(?-u:\b) ?|[{}]"));
    let text = names.iter().find_map(|name| entry.get(name)).map(ChunksExt::format_verbatim).unwrap_or_default();
    static SYMBOL: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"\$([^$\s]*[\\_^][^$\s]*)\$|\\text(mu|pm|times|alpha|beta)(?-u:\b) ?"));
    let text = SYMBOL.replace_all(&text, |found: &regex::Captures<'_>| {
        unicodeit::replace(&found.get(1).map_or_else(|| format!("\\{}", &found[2]), |formula| formula.as_str().into()))
    });
    COMMAND.replace_all(&text, "").replace(HYPHEN, "-")
}

fn date(entry: &biblatex::Entry) -> String {
    let month = field(entry, &["month"]).to_lowercase();
    let named = "jan feb mar apr may jun jul aug sep oct nov dec".split(' ').position(|name| month.starts_with(name));
    let month = named.map_or(month, |position| (position + 1).to_string());
    Work::date_in(&format!(
        "{}-{}",
        field(entry, &["date", "year"]),
        if entry.get("date").is_some() { "" } else { &month }
    ))
}

fn authors(entry: &biblatex::Entry) -> Vec<Name> {
    let written = field(entry, &["author", "editor"]);
    // Chinese databases put commas between authors. A name of one character there is a family name.
    if !written.contains(|c: char| c.is_ascii_alphabetic())
        && written.split(',').all(|name| name.trim().chars().count() > 1)
    {
        return Name::all_in(&written);
    }
    let people = entry.get_as::<Vec<Person>>("author").or_else(|_| entry.get_as("editor")).unwrap_or_default();
    let name = |Person { name, given_name, prefix, suffix, .. }| {
        Name::of_parts(&format!("{prefix} {name} {suffix}"), &given_name)
    };
    people.into_iter().map(name).collect()
}

/// JabRef, Zotero and Mendeley write "description:path:type", with a semicolon between files.
fn files(written: &str) -> Vec<String> {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| pattern(r"(?:^|:)((?:[A-Za-z]:[\\/]|file:/)?[^:]+\.\w{2,5})(?::[^:]*)?$"));
    let written = written.replace(r"$\backslash$", "").replace(r"\:", ":").replace(r"{\_}", "_").replace(r"\;", "\0");
    let paths = written.split(';').filter_map(|file| {
        // A description may be a file's name too, so the part before the type is tried first.
        let described =
            file.split_once(':').filter(|(lead, rest)| lead.len() != 1 && *lead != "file" && rest.contains('.'));
        Some(PATH.captures(described.map_or(file, |(_, rest)| rest).trim())?[1].replace('\0', ";"))
    });
    // Mendeley writes the accents in a file's name as LaTeX does.
    let with_accents = |path: &String| {
        let has_accent = ["\\\"", "\\'", "\\^", "\\`"].iter().any(|accent| path.contains(accent));
        has_accent
            .then(|| parse(&format!("name = {{{path}}}}}"), &HashMap::new()))
            .flatten()
            .map(|entry| field(&entry, &["name"]))
    };
    paths.flat_map(|path| with_accents(&path).into_iter().chain([path])).collect()
}

fn reference(kind: &str, entry: &biblatex::Entry) -> Reference {
    let work = Work {
        kind: kind_named(kind),
        title: field(entry, &["title"]),
        authors: authors(entry),
        date: date(entry),
        container: field(entry, &["journaltitle", "journal", "booktitle"]),
        volume: field(entry, &["volume"]),
        issue: field(entry, &["number", "issue"]),
        pages: field(entry, &["pages"]),
        publisher: field(entry, &["publisher", "school", "institution", "organization"]),
        doi: field(entry, &["doi"]),
        url: field(entry, &["url"]),
        ..Work::default()
    };
    let file = ["file", "pdf", "local-url"].iter().find_map(|name| entry.get(name)).map(ChunksExt::format_verbatim);
    Reference { work, summary: field(entry, &["abstract"]), files: files(&file.unwrap_or_default()) }
}
