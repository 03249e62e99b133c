//! The list of references under a draft, as people type one.

use std::sync::LazyLock;

use regex::Regex;

pub const ADDRESS: &str = r"https?://(?:[^\s<>()\[\]，。；）]|\([^\s()]*\))+";
pub const YEAR: &str = r"(?:(?:1[5-9]|20)[0-9]{2}[a-z]?|n\.d\.)";

#[derive(Default)]
pub struct ReferenceList {
    pub entries: Vec<Entry>,
}

pub struct Entry {
    /// Its number, or else a name for it that begins with `^`.
    pub mark: String,
    pub address: Option<String>,
    pub text: String,
}

pub fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("valid")
}

/// Returns the web address that a reference gives, or else that of its DOI or its arXiv number.
pub fn address_in(text: &str) -> Option<String> {
    static FORMS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
        [
            (pattern(&format!("({ADDRESS})")), ""),
            (pattern(r"(?:^|[^0-9.])(10\.[0-9]{4,9}/(?:[-._;/:A-Za-z0-9]|\([^\s()]*\))+)"), "https://doi.org/"),
            (pattern(r"(?i)arxiv:? ?([0-9]{4}\.[0-9]{4,5}(?:v[0-9]+)?)"), "https://arxiv.org/abs/"),
            (pattern(r"(?-u:\b)(www\.[^\s<>()\[\]，。；）]+)"), "https://"),
        ]
    });
    FORMS.iter().find_map(|(form, lead)| {
        Some(format!("{lead}{}", form.captures(text)?[1].trim_end_matches(['.', ',', ';', ':'])))
    })
}

impl ReferenceList {
    /// Returns the text without the list that follows a line such as "References", and that list.
    pub fn cut_from(text: &str) -> (String, Self) {
        static HEADING: LazyLock<Regex> = LazyLock::new(|| {
            let english = "references?(?: list)?|sources|bibliography|(?:works|literature) cited|citations";
            let chinese = "[参參]考(?:文[献獻]|[资資]料|[链鏈]接|[来來]源)|(?:[资資]料)?[来來]源|引用(?:文[献獻])?";
            pattern(&format!(
                r"(?i)^[\s#*_【\[]*(?:[0-9一二三四五六七八九十]+[.、] ?)?(?:{english}|{chinese})[\s*_】\]:：]*$"
            ))
        });
        let lines: Vec<&str> = text.lines().collect();
        let Some(start) = lines.iter().rposition(|line| HEADING.is_match(line)) else {
            return (text.into(), Self::default());
        };
        let (entries, taken) = read_entries(&lines[start + 1..]);
        let list = Self { entries };
        let above = lines[..start].join("\n");
        // "Sources" may also head a section about where something comes from.
        let is_cited = || {
            list.with_citations_as_marks(&above) != above
                || list.entries.iter().any(|entry| above.contains(&format!("[{}", entry.mark)))
        };
        let is_ambiguous = ["source", "来源", "來源"].iter().any(|word| lines[start].to_lowercase().contains(word));
        if list.entries.is_empty()
            || is_ambiguous && list.entries.iter().all(|entry| entry.address.is_none()) && !is_cited()
        {
            return (text.into(), Self::default());
        }
        ([&lines[..start], &lines[start + 1 + taken..]].concat().join("\n"), list)
    }
}

/// Returns the entries, and how many lines they take. The list ends at a heading, or at a paragraph that is no entry.
fn read_entries(lines: &[&str]) -> (Vec<Entry>, usize) {
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r"^\s*(?:[-*•] )?(?:[\[［【(（]\^?([0-9]{1,3})[\]］】)）]:?|([0-9]{1,3})(?:[.)]\s|[、．\t]| +\p{L}|\.\p{L}))",
        )
    });
    static AUTHOR_AND_YEAR: LazyLock<Regex> = LazyLock::new(|| {
        let author = r"(?:[a-z]{2,3} )*\p{Lu}[\p{L}'’ -]{1,70}?(?:[,.(]| \()|\p{Han}{2,20}[,，.．(（、 ]";
        pattern(&format!(r"^\s*(?:[-*•] )?(?:{author}).*{YEAR}"))
    });
    let (mut entries, mut taken, mut follows_gap) = (Vec::<Entry>::new(), 0, true);
    for (position, line) in lines.iter().enumerate().take_while(|(_, line)| !line.starts_with('#')) {
        if line.trim().is_empty() {
            follows_gap = true;
            continue;
        }
        let number = NUMBER.captures(line).and_then(|found| found.get(1).or(found.get(2)));
        let is_numbered_list = entries.first().is_some_and(|first| !first.mark.starts_with('^'));
        let is_bare_address =
            line.trim_start().starts_with("http") || line.trim_start().to_lowercase().starts_with("doi");
        let opens_unnumbered = !is_numbered_list
            && (AUTHOR_AND_YEAR.is_match(line) || follows_gap && address_in(line).is_some())
            && (!is_bare_address || entries.is_empty());
        let (mark, text) = match (number, entries.last_mut()) {
            (Some(number), _) => {
                // Markdown counts a list whose items are all "1." by itself.
                let is_repeated = entries.first().is_some_and(|first| first.mark == number.as_str());
                let mark = if is_repeated { (entries.len() + 1).to_string() } else { number.as_str().into() };
                (mark, line[number.end()..].trim_start_matches(|c: char| !c.is_alphanumeric()))
            }
            _ if opens_unnumbered => (format!("^reference-{position}"), line.trim_start_matches([' ', '-', '*', '•'])),
            (None, Some(last)) if !follows_gap || is_bare_address => {
                last.text += &format!(" {}", line.trim());
                last.address = address_in(&last.text);
                (taken, follows_gap) = (position + 1, false);
                continue;
            }
            _ => break,
        };
        entries.push(Entry { mark, address: address_in(text), text: text.into() });
        (taken, follows_gap) = (position + 1, false);
    }
    (entries, taken)
}

#[cfg(test)]
mod tests {
    use crate::Draft;

    #[track_caller]
    fn check(text: &str, expected: &[&[&str]]) {
        let links: Vec<Vec<String>> = Draft::parse(text).claims.into_iter().map(|claim| claim.links).collect();
        assert_eq!(links, expected, "{text}");
    }

    #[test]
    fn a_numbered_list_is_read_however_it_is_typed() {
        let body = "The mill closed in 1957 [1]. Its pond holds 42,000 cubic metres [2].";
        for list in [
            "References\n[1] Thorne, A. The mill. https://a.example/mill\n[2] Li, W. Ponds. doi:10.1000/xyz.",
            "**Sources:**\n\n1. Thorne, A. The mill.\n   https://a.example/mill\n2) Ponds, DOI 10.1000/xyz",
            "参考文献\n［1］张伟. 水磨[EB/OL]. https://a.example/mill.\n【2】李娜. 池塘[J]. DOI:10.1000/xyz.",
        ] {
            check(&format!("{body}\n{list}"), &[&["https://a.example/mill"], &["https://doi.org/10.1000/xyz"]]);
        }
    }

    #[test]
    fn authors_and_years_lead_to_their_entries() {
        let list = "References\nThorne, A., & Li, W. (2021). The mill. https://a.example/mill\n\
            World Health Organization. (2019). Ponds.\nhttps://b.example/ponds\n张伟, 李娜. 2018. 水磨. arXiv:1801.00001";
        check(
            &format!(
                "The mill closed in 1957 (Thorne & Li, 2021, p. 3; World Health Organization, 2019). \
                 Thorne and Li (2021) measured a pond of 42,000 cubic metres. The ferry sank in a storm (March 2021).\n\n\
                 青溪水磨始建于1821年（张伟等，2018）。\n\n{list}"
            ),
            &[
                &["https://a.example/mill", "https://b.example/ponds"],
                &["https://a.example/mill"],
                &[],
                &["https://arxiv.org/abs/1801.00001"],
            ],
        );
    }

    #[test]
    fn prose_under_such_a_heading_is_still_checked() {
        check("Sources\n\nThe river rises in the Ember hills and runs for 40 km.", &[&[]]);
    }
}
