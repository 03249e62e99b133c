//! A published work, as a list of references describes it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Name, Source, SourceKind, one_line};

/// A text is empty where nothing is known.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Work {
    pub kind: WorkKind,
    pub title: String,
    pub authors: Vec<Name>,
    /// YYYY, YYYY-MM or YYYY-MM-DD.
    pub date: String,
    /// The journal, book, conference or site that it is part of.
    pub container: String,
    pub volume: String,
    pub issue: String,
    pub pages: String,
    /// For a thesis, the university.
    pub publisher: String,
    pub doi: String,
    pub url: String,
    /// The address of a PDF that anyone may read.
    pub open_pdf: String,
    pub is_retracted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum WorkKind {
    /// In a journal.
    Article,
    Preprint,
    ConferencePaper,
    Book,
    Chapter,
    Thesis,
    Report,
    News,
    WebPage,
    Dataset,
    #[default]
    Other,
}

impl Work {
    /// Keeps what it has, and takes the rest from `other`.
    pub fn fill_from(&mut self, other: &Self) {
        let texts = [
            (&mut self.title, &other.title),
            (&mut self.container, &other.container),
            (&mut self.volume, &other.volume),
            (&mut self.issue, &other.issue),
            (&mut self.pages, &other.pages),
            (&mut self.publisher, &other.publisher),
            (&mut self.doi, &other.doi),
            (&mut self.url, &other.url),
            (&mut self.open_pdf, &other.open_pdf),
        ];
        for (own, theirs) in texts.into_iter().filter(|(own, _)| own.is_empty()) {
            own.clone_from(theirs);
        }
        if other.date.starts_with(&self.date) {
            self.date.clone_from(&other.date);
        }
        if self.authors.is_empty() {
            self.authors.clone_from(&other.authors);
        }
        if matches!(self.kind, WorkKind::Other | WorkKind::WebPage) && other.kind != WorkKind::Other {
            self.kind = other.kind;
        }
        self.is_retracted |= other.is_retracted;
    }

    /// The year, the month and the day, as far as they are known.
    pub fn date_parts(&self) -> Vec<u16> {
        let numbers = self.date.split('-').map(|part| part.parse::<u16>().ok());
        let ranges = [1..=9999, 1..=12, 1..=31];
        numbers.zip(ranges).map_while(|(number, range)| number.filter(|number| range.contains(number))).collect()
    }

    pub fn year(&self) -> Option<u16> {
        self.date_parts().first().copied()
    }

    /// The authors, joined by "; ".
    pub fn byline(&self) -> String {
        self.authors.iter().map(Name::to_string).collect::<Vec<_>>().join("; ")
    }

    /// Writes a date as [`Self::date`] has it. The year may come first, as in "2019年3月", or be all that is clear.
    pub fn date_in(text: &str) -> String {
        let numbers: Vec<&str> = text.split(|c: char| !c.is_ascii_digit()).filter(|run| !run.is_empty()).collect();
        let Some(at) = numbers.iter().position(|number| number.len() == 4) else { return String::new() };
        let is_in_numbers = at == 0 && !text.chars().take(10).any(|c| c.is_ascii_alphabetic());
        let date = numbers[at..].iter().take(if is_in_numbers { 3 } else { 1 }).copied().collect::<Vec<_>>().join("-");
        let parts = Self { date, ..Self::default() }.date_parts();
        parts.iter().map(|part| format!("{part:02}")).collect::<Vec<_>>().join("-")
    }

    /// Returns the DOI without "doi:" or an address before it. It is empty if `text` is no DOI.
    pub fn bare_doi(text: &str) -> String {
        let doi = text.find("10.").and_then(|start| text[start..].split_whitespace().next()).unwrap_or_default();
        let is_doi = doi.split_once('/').is_some_and(|(prefix, suffix)| {
            prefix.len() > 5 && prefix.chars().all(|c| c.is_ascii_digit() || c == '.') && !suffix.is_empty()
        });
        if is_doi { doi.replace("\\_", "_") } else { String::new() }
    }

    /// A range such as "101-110", from its two ends.
    pub fn page_range(first: &str, last: &str) -> String {
        if last.is_empty() || first.is_empty() || first == last { first.into() } else { format!("{first}-{last}") }
    }
}

impl Source {
    /// All that is known of it as a work.
    pub fn described(&self) -> Work {
        let text = |field: &Option<String>| one_line(field.as_deref().unwrap_or_default());
        let url = text(&self.url);
        let in_address = url.split_once("://doi.org/").map(|(_, doi)| doi.to_owned());
        let plain = Work {
            kind: match self.kind {
                SourceKind::Table => WorkKind::Dataset,
                _ if self.url.is_some() => WorkKind::WebPage,
                _ => WorkKind::Other,
            },
            title: one_line(&self.title),
            authors: Name::all_in(&text(&self.author)),
            date: Work::date_in(&text(&self.published)),
            doi: text(&self.doi.clone().or(in_address)),
            url,
            ..Work::default()
        };
        let Some(own) = &self.work else { return plain };
        let mut work = Work::clone(own);
        work.fill_from(&plain);
        work
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_keeps_only_what_is_clear() {
        for (text, date) in [
            ("2021-05-04T10:00", "2021-05-04"),
            ("2019年3月", "2019-03"),
            ("2020/07//", "2020-07"),
            ("04/05/2021", "2021"),
            ("2018 Mar 12", "2018"),
            ("2019-2020", "2019"),
            ("soon", ""),
        ] {
            assert_eq!(Work::date_in(text), date, "{text}");
        }
    }
}
