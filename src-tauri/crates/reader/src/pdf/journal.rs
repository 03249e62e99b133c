//! Where a paper appeared, from the line that publishers print on its first page or put in the file's subject.

use std::sync::LazyLock;

use footnote_protocol::{Work, WorkKind};
use regex::Regex;

use crate::details::pattern;

/// Running text cites other papers in the same forms, so the journal's name must open a line.
pub(super) fn journal_in(text: &str) -> Option<Box<Work>> {
    static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
        let journal = r"(?m)^(?<journal>\p{Lu}[\p{L}&:. -]{3,90}?)";
        let pages = r"(?<pages>e?[0-9]+(?: ?[-–] ?[0-9]+)?)";
        let (volume, issue, year) = ("(?<volume>[0-9]{1,4})", "(?<issue>[0-9]{1,3})", "(?<year>(?:19|20)[0-9]{2})");
        [
            // Water Research 188 (2021) 116–125
            format!(r"{journal},? {volume} \({year}\),? {pages}"),
            // Journal of Mills, Vol. 12, No. 3, 2021, pp. 101–110
            format!(
                r"{journal},? (?i:vol\.|volume) ?{volume}(?:,? (?i:no\.|issue|number) ?{issue})?(?:[^\n]{{0,30}}?(?i:pp\.|pages) ?{pages})?"
            ),
            // J Mills. 2021;12(3):101-110, or Journal of Mills (2021) 12:101–110
            format!(r"{journal}[.,]? \(?{year}\)?[;,]? ?{volume} ?(?:\({issue}\))?[:,] ?{pages}"),
            // 水利学报, 2021, 52(3): 101-110
            format!(r"(?m)^(?<journal>\p{{Han}}{{2,20}})[,，] ?{year}[,，] ?{volume} ?[(（]{issue}[)）][:：] ?{pages}"),
        ]
        .map(|form| pattern(&form))
    });
    let found = FORMS.iter().find_map(|form| form.captures(text))?;
    let part = |name: &str| found.name(name).map_or(String::new(), |part| part.as_str().trim().into());
    Some(Box::new(Work {
        kind: WorkKind::Article,
        container: part("journal"),
        volume: part("volume"),
        issue: part("issue"),
        pages: part("pages").replace(' ', "").replace('–', "-"),
        date: part("year"),
        ..Work::default()
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_usual_forms_are_read_and_a_citation_in_a_sentence_is_not() {
        for (line, expected) in [
            ("Water Research 188 (2021) 116–125", ["Water Research", "188", "", "116-125"]),
            ("Journal of Mills, Vol. 12, No. 3, 2021, pp. 101–110", ["Journal of Mills", "12", "3", "101-110"]),
            ("J Mills. 2021;12(3):101-110", ["J Mills", "12", "3", "101-110"]),
            ("水利学报, 2021, 52(3): 101-110", ["水利学报", "52", "3", "101-110"]),
        ] {
            let work = journal_in(line).unwrap();
            assert_eq!([work.container, work.volume, work.issue, work.pages], expected);
        }
        assert_eq!(journal_in("As shown before (Thorne, Water Research 188 (2021) 116), mills close."), None);
    }
}
