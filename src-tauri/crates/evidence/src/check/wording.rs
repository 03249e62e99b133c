//! Traces a sentence's quotations, titles and names, which must be copied and not paraphrased.

use std::sync::LazyLock;

use footnote_protocol::{Difference, Flag};
use regex::Regex;

use super::overlap::is_framing;
use super::source::Source;
use crate::figures::Figure;
use crate::terms::{is_han, term, without_accents};

/// Letters and digits alone, so that case, accents, spacing and punctuation make no difference.
pub(super) fn fold(text: &str) -> String {
    without_accents(&text.to_lowercase()).chars().filter(|c| c.is_alphanumeric()).collect()
}

fn missing(flag: Flag, claim: &str) -> Difference {
    Difference { flag, claim: claim.into(), source: None }
}

pub(super) fn quotations(text: &str, sources: &[&Source<'_>]) -> Vec<Difference> {
    static QUOTED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#""[^"]+"|“[^”]+”|「[^」]+」|《[^》]+》"#).expect("valid"));
    let untraced = QUOTED.find_iter(text).filter_map(|quoted| {
        let inner = quoted.as_str().trim_matches(['"', '“', '”', '「', '」', '《', '》']);
        // What an ellipsis or a bracket stands for is the writer's.
        let mut pieces = inner.split("...").flat_map(|piece| piece.split(['…', '[', ']'])).map(fold);
        let is_there = pieces.all(|piece| sources.iter().any(|source| source.folded().contains(&piece)));
        (!is_there).then(|| missing(if quoted.as_str().starts_with('《') { Flag::Name } else { Flag::Quote }, inner))
    });
    untraced.collect()
}

/// A name counts as missing only if all of it is, since sources shorten names. The months in `figures` are traced as dates.
pub(super) fn names(text: &str, figures: &[Figure], sources: &[&Source<'_>]) -> Vec<Difference> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let word = r"[A-ZÀ-Þ][A-Za-zÀ-ÿĀ-ž]+";
        Regex::new(&format!(r"(?-u:\b){word}(?:[ -]{word})*")).expect("valid")
    });
    let is_known = |word: &str| {
        let has = |source: &&Source<'_>, term: &String| {
            source.index().title_terms.contains(term) || source.index().kindred_occurrences(term).next().is_some()
        };
        term(word).is_none_or(|term| sources.iter().any(|source| has(source, &term)))
    };
    let mut names = Vec::new();
    for name in NAME.find_iter(text) {
        let touches = |figure: &Figure| figure.span.start <= name.end() && name.start() < figure.span.end;
        let words: Vec<&str> =
            name.as_str().split([' ', '-']).filter(|word| term(word).is_some() && !is_framing(word)).collect();
        // Any word has a capital where a sentence, a cell or a quotation opens.
        let before = text[..name.start()].trim_end();
        let is_opening = (before.is_empty() || before.ends_with([':', '|', '.', '"', '“', '(']))
            && words.first().is_some_and(|first| name.as_str().starts_with(first));
        let unknown = words.iter().skip(usize::from(is_opening)).filter(|word| !is_known(word)).count();
        if unknown == 0 || figures.iter().any(touches) || is_abbreviated(&words, sources) {
            continue;
        }
        if words.iter().all(|word| !is_known(word)) || is_miscopied(&words, &is_known, sources) {
            names.push(missing(Flag::Name, name.as_str()));
        }
    }
    names
}

/// "United States" where the source has "U.S.", or the other way round.
fn is_abbreviated(words: &[&str], sources: &[&Source<'_>]) -> bool {
    let pattern = match words {
        [word] if word.len() <= 6 && word.chars().all(|c| c.is_ascii_uppercase()) => {
            word.chars().map(|initial| format!(r"{initial}(?:\.|[a-z]+ ?(?:of |the |and |for )*)")).collect::<String>()
        }
        [_, _, ..] => {
            words
                .iter()
                .filter_map(|word| word.chars().next())
                .map(|initial| format!(r"{initial}\.?"))
                .collect::<String>()
                + r"(?-u:\b)"
        }
        _ => return false,
    };
    Regex::new(&format!(r"(?-u:\b){pattern}"))
        .is_ok_and(|pattern| sources.iter().any(|source| pattern.is_match(&source.snapshot.text)))
}

/// A name of two words, one of which the source only ever pairs with another: Agnes Horne for Agnes Thorne.
fn is_miscopied(words: &[&str], is_known: &dyn Fn(&str) -> bool, sources: &[&Source<'_>]) -> bool {
    let [first, last] = words else { return false };
    let is_first_kept = is_known(first);
    let paired = |text: &str, at: usize, word: &str| {
        let partner = if is_first_kept {
            text[at + word.len()..].strip_prefix(' ')
        } else {
            text[..at].strip_suffix(' ').and_then(|before| before.rsplit(' ').next())
        };
        partner.is_some_and(|partner| {
            partner.starts_with(char::is_uppercase) && term(partner.split(' ').next().unwrap_or_default()).is_some()
        })
    };
    let kept = if is_first_kept { first } else { last };
    let mut uses = sources
        .iter()
        .flat_map(|source| {
            source.snapshot.text.match_indices(kept).map(|(at, word)| paired(&source.snapshot.text, at, word))
        })
        .peekable();
    uses.peek().is_some() && uses.all(|is_paired| is_paired)
}

/// Chinese has no capitals to tell a name by. What shows is a copied stretch with a few characters swapped in the
/// middle of it, for some that the source nowhere puts together.
pub(super) fn miscopied_chinese(text: &str, passage: &str, sources: &[&Source<'_>]) -> Option<Difference> {
    const ANCHOR: usize = 4;
    /// A swap with one of these in it is a rewording, not a name.
    const GRAMMAR: &str =
        "的了着过在是和与及或有能可会要对把被将等更较很最不没也都就还又而但并其它他她们这那此该个为于以从到";
    let letters = |text: &str| text.chars().filter(|c| c.is_alphanumeric()).collect::<Vec<char>>();
    let (claim, passage) = (letters(text), letters(passage));
    let mut starts = (1..claim.len()).flat_map(|ours| (1..passage.len()).map(move |theirs| (ours, theirs)));
    starts.find_map(|(ours, theirs)| {
        let same_before = claim[..ours]
            .iter()
            .rev()
            .zip(passage[..theirs].iter().rev())
            .take(ANCHOR)
            .take_while(|(a, b)| a == b)
            .count();
        if claim[ours] == passage[theirs] || same_before == 0 {
            return None;
        }
        // Where both texts open with the name there is less before it, and the one character after it has to do.
        let after = if same_before == ANCHOR {
            ANCHOR
        } else if same_before == ours && ours == theirs {
            1
        } else {
            return None;
        };
        let length = (1..=after.max(2)).find(|length| {
            let ending = claim.get(ours + length..ours + length + after);
            ending.is_some() && ending == passage.get(theirs + length..theirs + length + after)
        })?;
        let swapped = claim[ours..ours + length].iter().chain(&passage[theirs..theirs + length]);
        let shown: String = claim[ours - 1..=ours + length].iter().filter(|c| is_han(**c)).collect();
        let is_new = !sources.iter().any(|source| source.folded().contains(&shown));
        (length > 1 && swapped.into_iter().all(|c| is_han(*c) && !GRAMMAR.contains(*c)) && is_new)
            .then(|| missing(Flag::Name, &shown))
    })
}
