//! The report's outline: which findings go under which heading.

use std::sync::LazyLock;

use footnote_protocol::abridged;
use regex::Regex;

use super::findings::Found;

const HEADING_CHARS: usize = 200;

#[derive(Debug, Default, PartialEq)]
pub struct Outline {
    pub title: Option<String>,
    pub sections: Vec<Section>,
}

#[derive(Debug, Default, PartialEq)]
pub struct Section {
    pub heading: String,
    /// These are positions among the findings.
    pub findings: Vec<usize>,
    pub compares: bool,
}

impl Outline {
    /// Reads a model's reply. Every finding gets exactly one place, whatever the reply left out or named twice.
    pub fn read(reply: &str, found: &[Found], other_heading: &str) -> Self {
        let mut outline = Self::as_written(reply, found.len());
        if outline.sections.is_empty() {
            return Self::by_question(found);
        }
        let placed: Vec<usize> = outline.sections.iter().flat_map(|section| section.findings.clone()).collect();
        let mut others = Section { heading: other_heading.into(), ..Section::default() };
        for position in (0..found.len()).filter(|position| !placed.contains(position)) {
            let is_kin = |other: &&usize| found[**other].branch == found[position].branch;
            let kin = |section: &Section| section.findings.iter().filter(is_kin).count();
            let home =
                outline.sections.iter_mut().filter(|section| kin(section) > 0).max_by_key(|section| kin(section));
            home.unwrap_or(&mut others).findings.push(position);
        }
        outline.sections.extend((!others.findings.is_empty()).then_some(others));
        outline
    }

    /// With nobody to find themes, each sub-question is a section.
    fn by_question(found: &[Found]) -> Self {
        let positions: Vec<usize> = (0..found.len()).collect();
        let groups = positions.chunk_by(|one, next| found[*one].branch == found[*next].branch);
        let section = |group: &[usize]| Section {
            heading: found[group[0]].question.clone(),
            findings: group.into(),
            compares: false,
        };
        Self { title: None, sections: groups.map(section).collect() }
    }

    fn as_written(reply: &str, count: usize) -> Self {
        static PATTERNS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
            let numbers = r"(?<numbers>F[0-9]+(?:(?:[\s,，、;&和–-]|and)+F?[0-9]+)*)";
            [
                format!(r"(?i)^[\s*\[(-]*(?:(?:findings?|发现)[\s*:：]*)?{numbers}(?<rest>.*)"),
                format!(r"(?i)\s*[|(（\[:：—–]\s*{numbers}(?<rest>[\s,;)）\]|(]*(?:table)?[)）\]]?)\s*$"),
                r"(?i)(?:^[\s*\[(-]*|(?-u:\b)F)(?<numbers>[0-9]+(?:(?:[\s,，、;&和–-]|and)+F?[0-9]+)*)(?<rest>\W*(?:table\W*)?)$".into(),
                r"(?i)^(?:[#\s*-]|[0-9]{1,2}(?:[.)] |、)|(?:title|标题)\**[:：])*".into(),
            ]
            .map(|pattern| Regex::new(&pattern).expect("valid"))
        });
        let [opening, closing, anywhere, dress] = &*PATTERNS;
        let (mut outline, mut used) = (Self::default(), vec![false; count]);
        let marks_headings = reply.lines().any(|line| line.starts_with("##"));
        for line in reply.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("```")) {
            let is_no_heading = marks_headings && !line.starts_with('#');
            let listed =
                opening.captures(line).or_else(|| if is_no_heading { anywhere } else { closing }.captures(line));
            let words =
                &line[..listed.as_ref().and_then(|listed| listed.get(0)).map_or(line.len(), |whole| whole.start())];
            let heading = abridged(dress.replace(words, "").trim_end_matches(['*', ':', '：', ' ']), HEADING_CHARS);
            let is_title = ["# ", "Title", "**Title", "标题"].iter().any(|lead| line.starts_with(lead));
            if is_title && listed.is_none() && outline.title.is_none() && !heading.is_empty() {
                outline.title = Some(heading);
                continue;
            } else if !heading.is_empty() && !is_no_heading {
                outline.sections.push(Section { heading, ..Section::default() });
            }
            if let (Some(listed), Some(section)) = (listed, outline.sections.last_mut()) {
                let fresh =
                    positions_in(&listed["numbers"], count).filter(|at| !std::mem::replace(&mut used[*at], true));
                section.findings.extend(fresh);
                section.compares |= listed["rest"].to_lowercase().contains("table");
            }
        }
        outline.sections.retain(|section| !section.findings.is_empty());
        outline
    }
}

/// Reads "F1, F4–F6" as positions below `count`.
fn positions_in(numbers: &str, count: usize) -> impl Iterator<Item = usize> {
    static RANGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)([0-9]+)(?: ?[–-] ?F?([0-9]+))?").expect("valid"));
    RANGE.captures_iter(numbers).flat_map(move |range| {
        let first: usize = range[1].parse().unwrap_or_default();
        let last = range.get(2).and_then(|last| last.as_str().parse().ok()).unwrap_or(first);
        first.saturating_sub(1)..last.min(count)
    })
}

#[cfg(test)]
mod tests {
    use footnote_protocol::SentenceCheck;

    use super::*;

    #[track_caller]
    fn check(reply: &str, title: Option<&str>, expected: &[(&str, &[usize], bool)]) {
        let found = [1, 1, 2, 2, 3].map(|branch| Found {
            branch,
            question: format!("Question {branch}?"),
            check: SentenceCheck::new(0, String::new(), Vec::new()),
        });
        let outline = Outline::read(reply, &found, "Other");
        let sections: Vec<_> =
            outline.sections.iter().map(|one| (&*one.heading, &one.findings[..], one.compares)).collect();
        assert_eq!((outline.title.as_deref(), &sections[..]), (title, expected));
    }

    #[test]
    fn every_finding_gets_one_place_however_the_outline_is_written() {
        check(
            "Here it is:\n# Mills\n## F1 cars got faster\nF1, F3, F9\n## It was dear\nF3 F4 table",
            Some("Mills"),
            &[("F1 cars got faster", &[0, 2, 1], false), ("It was dear", &[3], true), ("Other", &[4], false)],
        );
        check(
            "**Title:** 水磨\n1. **水磨已停用** (F1–F3)\n2. 2024年的修缮 | F4、F5",
            Some("水磨"),
            &[("水磨已停用", &[0, 1, 2], false), ("2024年的修缮", &[3, 4], false)],
        );
        check(
            "None",
            None,
            &[("Question 1?", &[0, 1], false), ("Question 2?", &[2, 3], false), ("Question 3?", &[4], false)],
        );
    }

    #[test]
    fn only_marked_lines_are_headings_where_there_are_any() {
        for numbers in ["Findings used: F1, F3", "It covers the end.\nF1 and F3", "1, 3"] {
            let sections = Outline::as_written(&format!("# Mill\n## It is shut\n{numbers}"), 3).sections;
            assert_eq!(sections, [Section { heading: "It is shut".into(), findings: vec![0, 2], compares: false }]);
        }
    }
}
