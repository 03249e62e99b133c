//! Finds the date in a page's or a document's metadata.

use std::sync::LazyLock;

use footnote_notation::dates::{Form, leading};
use jiff::civil::Date;
use regex::Regex;

use crate::details::pattern;

/// Returns the day that `text` names, in its own time zone, as YYYY-MM-DD.
pub(crate) fn calendar_date(text: &str) -> Option<String> {
    // A date and a time in elements of their own may have no space between them.
    static GLUED_TIME: LazyLock<Regex> = LazyLock::new(|| pattern("([0-9]{4}|[-/][0-9]{2})([0-9]{1,2}:[0-9]{2})"));
    let text = &*GLUED_TIME.replace(text, "$1 $2");
    let compact = text.split('T').next().filter(|digits| digits.len() == 8).and_then(|digits| digits.parse().ok());
    let mut dates = compact.into_iter().chain(word_starts(text).filter_map(|start| whole_date(&text[start..])));
    // Publishing systems write the year 1 or the Unix epoch for "no date".
    dates.find(|date| date.year() > 1000 && *date != Date::constant(1970, 1, 1)).map(|date| date.to_string())
}

fn whole_date(text: &str) -> Option<Date> {
    let found = leading(text).next()?;
    let is_clear = match found.form {
        Form::YearFirst | Form::Chinese => true,
        // Countries read 03/04/2024 differently.
        Form::YearLast => false,
        // The numbers in "Issue 12, March 2024" and "Volume 7 - May 2024" are no days.
        Form::Named => found.has_usual_marks && !found.has_short_year && !text[..found.length].contains(" -"),
    };
    found.date().filter(|_| is_clear)
}

/// Returns where each run of digits or of Latin letters begins.
fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    let bytes = text.as_bytes();
    (0..bytes.len()).filter(|&at| {
        let goes_on = at > 0
            && bytes[at - 1].is_ascii_alphanumeric()
            && bytes[at - 1].is_ascii_digit() == bytes[at].is_ascii_digit();
        bytes[at].is_ascii_alphanumeric() && !goes_on
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_date_is_found_among_other_words_and_times() {
        for text in [
            "20240305",
            "20240305T1030",
            "2024-03-05T23:30:00-08:00",
            "Tue, 05 Mar 2024 10:00:00 GMT",
            "10:30 Mar 5, 2024",
            "发布于2024年3月5日 10:30",
            "le 5 mars 2024",
            "5 marca 2024",
            "© 2023, March 5, 2024",
            "March 5, 202410:30 AM",
            "2024-03-0510:30",
            "2024年03-05",
        ] {
            assert_eq!(calendar_date(text).as_deref(), Some("2024-03-05"), "{text}");
        }
        for text in [
            "03/04/2024",
            "0001-01-01T00:00:00Z",
            "1970-01-01",
            "Issue 12, March 2024",
            "Volume 7 - May 2024",
            "2024 Mar 10:30",
        ] {
            assert_eq!(calendar_date(text), None, "{text}");
        }
    }
}
