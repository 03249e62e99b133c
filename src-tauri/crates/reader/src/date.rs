//! Dates as pages write them.

use std::sync::LazyLock;

use jiff::civil::Date;
use regex::Regex;

const MONTHS: [&str; 12] = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Forms such as 03/04/2024 are left out, since countries read them differently.
static FORMS: LazyLock<[Regex; 4]> = LazyLock::new(|| {
    [
        r"(?<year>[0-9]{4}) ?[-/.年] ?(?<month>[0-9]{1,2}) ?[-/.月] ?(?<day>[0-9]{1,2})",
        r"^(?<year>[0-9]{4})(?<month>[0-9]{2})(?<day>[0-9]{2})(?:$|T)",
        r"(?<day>[0-9]{1,2})(?:st|nd|rd|th)? (?<month>[A-Za-z]{3})[A-Za-z]*[.,]? (?<year>[0-9]{4})",
        r"(?<month>[A-Za-z]{3})[A-Za-z]*\.? (?<day>[0-9]{1,2})(?:st|nd|rd|th)?,? (?<year>[0-9]{4})",
    ]
    .map(|form| Regex::new(form).expect("the pattern is valid"))
});

/// The day that `text` names, in its own time zone, as YYYY-MM-DD.
pub(crate) fn calendar_date(text: &str) -> Option<String> {
    FORMS.iter().find_map(|form| {
        let parts = form.captures(text)?;
        let named = || MONTHS.iter().zip(1..).find(|(name, _)| name.eq_ignore_ascii_case(&parts["month"]));
        let month = parts["month"].parse().ok().or_else(|| Some(named()?.1))?;
        let date = Date::new(parts["year"].parse().ok()?, month, parts["day"].parse().ok()?).ok()?;
        // Publishing systems write the year 1 or the Unix epoch for "no date".
        (date.year() > 1000 && date != Date::constant(1970, 1, 1)).then(|| date.to_string())
    })
}
