//! Date arithmetic, which fend lacks: it would read 2026-03-01 as two subtractions.

use std::sync::LazyLock;

use jiff::Span;
use jiff::civil::Date;
use regex::Regex;

use super::spelling::half_width;

/// Only spellings that cannot be misread: 01/02/2026 is not among them.
const DATE: &str = r"(?:@?[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}|[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}|[0-9]{4}年[0-9]{1,2}月[0-9]{1,2}[日号]|[0-9]{1,2} [a-z]{3,9} [0-9]{4}|[a-z]{3,9} [0-9]{1,2},? [0-9]{4}|today|今天)";

fn regex(pattern: &str) -> Regex {
    Regex::new(&format!("(?i){}", pattern.replace("DATE", DATE))).expect("valid")
}

/// Where a side is missing, it is today.
static DIFFERENCES: LazyLock<[Regex; 5]> = LazyLock::new(|| {
    [
        r"(?<to>DATE) *[-−] *(?<from>DATE)",
        r"(?:days (?:are there )?)?(?:between |from |从)?(?<from>DATE) *(?:and|to|until|到|至|和|与) *(?<to>DATE)(?:之间)?(?:相差|相隔|有)?(?:多少天|几天)?",
        r"days since (?<from>DATE)",
        r"days (?:until|till) (?<to>DATE)",
        r"距离?(?<to>DATE)还有(?:多少天|几天)",
    ]
    .map(regex)
});

/// The patterns take longer to compile than all else in a plain sum, so they are left alone unless they could match.
fn may_have_date(line: &str) -> bool {
    let line = half_width(line).to_lowercase();
    line.as_bytes().windows(4).any(|year| year.iter().all(u8::is_ascii_digit))
        || line.contains("today")
        || line.contains("今天")
}

pub fn is_difference(line: &str) -> bool {
    may_have_date(line) && DIFFERENCES.iter().any(|pattern| pattern.is_match(&half_width(line)))
}

/// Replaces each difference of two dates with its number of days.
pub fn with_differences_counted(line: &str) -> Result<String, String> {
    static STRAY: LazyLock<Regex> =
        LazyLock::new(|| regex(r"\b[0-9]{4}-[01][0-9]-[0-3][0-9]\b|\b[0-9]{1,2}/[0-9]{1,2}/(?:19|20)[0-9]{2}\b"));
    let mut line = half_width(line);
    if !may_have_date(&line) {
        return Ok(line);
    }
    for pattern in DIFFERENCES.iter() {
        while let Some(found) = pattern.captures(&line) {
            let side = |name| date(found.name(name).map_or("today", |text| text.as_str()));
            let days = side("to")?.duration_since(side("from")?).as_hours() / 24;
            line.replace_range(found.get_match().range(), &format!("({days} days)"));
        }
    }
    match STRAY.find(&line) {
        Some(stray) => Err(format!(
            "{} looks like a date; write dates as YYYY-MM-DD, and subtract two or add days to one",
            stray.as_str()
        )),
        None => Ok(line),
    }
}

/// The result, if the line is a date plus or minus a length of time.
pub fn shifted(line: &str) -> Option<Result<String, String>> {
    static SHIFT: LazyLock<Regex> =
        LazyLock::new(|| regex(r"^(DATE) *([-+]) *((?:[0-9]+ *(?:days?|weeks?|months?|years?|天|周|个月|年) *)+)$"));
    let line = may_have_date(line).then(|| half_width(line))?;
    let found = SHIFT.captures(&line)?;
    let length = [("天", "d"), ("周", "w"), ("个月", "mo"), ("年", "y")]
        .iter()
        .fold(found[3].to_lowercase(), |text, (word, unit)| text.replace(word, unit));
    Some(date(&found[1]).and_then(|start| {
        let end = format!("{}{}", &found[2], length.trim()).parse::<Span>().and_then(|span| start.checked_add(span));
        end.map(|end| end.strftime("%Y-%m-%d (%A)").to_string()).map_err(|error| error.to_string())
    }))
}

fn date(text: &str) -> Result<Date, String> {
    if text.eq_ignore_ascii_case("today") || text == "今天" {
        return Ok(jiff::ZonedDateTime::now().date());
    }
    let plain = text.replace(['/', '年', '月'], "-").replace(['@', '日', '号', ','], "");
    let formats = ["%Y-%m-%d", "%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
    formats
        .iter()
        .find_map(|format| Date::strptime(format, &plain).ok())
        .ok_or_else(|| format!("there is no date {text}"))
}
