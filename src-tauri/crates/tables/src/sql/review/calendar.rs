//! SQLite's date functions. They give NULL for whatever they cannot read, and move a time with a zone to UTC.

use footnote_protocol::Result;
use syntaqlite::nodes::Expr;

use super::arithmetic::DAYS;
use super::divisions::{Use, Wish};
use super::expressions::Term;
use super::shape::{Kind, Shape};
use super::{Review, unreadable};
use crate::names::{shortened, string};
use crate::sql::guards::{CLOCK, DATE, DATE_TIME};

pub const FUNCTIONS: [&str; 6] = ["date", "time", "datetime", "strftime", "julianday", "unixepoch"];
/// After these, the first argument is a count of seconds or days.
const OF_NUMBERS: [&str; 3] = ["unixepoch", "julianday", "auto"];

impl<'a> Review<'a> {
    pub(super) fn date_function(&mut self, call: Expr<'a>, name: &str, arguments: &[Term<'a>]) -> Result<Shape> {
        let (format, rest) = arguments.split_at(usize::from(name == "strftime").min(arguments.len()));
        let format = format.first().and_then(|format| self.string_in(format));
        if let Some(format) = format.filter(|format| !self.is_understood("strftime(?, '2024-01-15')", format)) {
            let advice = "use %Y, %m, %d, %H, %M, %S, %w or %W; there is none for names or quarters";
            return Err(unreadable(
                &format!("SQLite has no date format '{}'; {advice}", shortened(format, 40)),
                self.tables,
            ));
        }
        if let Some((moment, modifiers)) = rest.split_first() {
            let modifiers = modifiers.iter().map(|modifier| self.modifier(modifier)).collect::<Result<Vec<_>>>()?;
            let has =
                |words: &[&str]| modifiers.iter().any(|modifier| words.iter().any(|word| modifier.contains(word)));
            self.divisions.note(&self.division_of(moment), Use::Says(Wish::Whole));
            if matches!(moment.shape.kind, Kind::Text | Kind::Whole) && !has(&OF_NUMBERS) {
                self.guard(moment, DATE);
            }
            // Whoever shifts a time by hours is moving it from UTC to a zone.
            let is_absolute =
                has(&["utc", "localtime", "hour"]) || format.is_some_and(|f| f.contains("%s") || f.contains("%J"));
            match name {
                _ if moment.shape.kind != Kind::DateTime || is_absolute => {}
                "datetime" if modifiers.is_empty() => self.rename(call, moment, DATE_TIME)?,
                "date" | "time" | "datetime" | "strftime" => self.edits.wrap(&moment.place, &format!("{CLOCK}("), ")"),
                _ => {}
            }
        }
        Ok(match (name, format) {
            ("julianday", _) => Shape { unit: Some(DAYS.into()), ..Shape::of(Kind::Real) },
            ("unixepoch", _) => Shape::of(Kind::Number),
            ("date", _) | (_, Some("%Y-%m-%d" | "%F" | "%Y-%m-01")) => Shape::of(Kind::Date),
            ("datetime", _) | (_, Some("%Y-%m-%d %H:%M" | "%Y-%m-%d %H:%M:%S" | "%Y-%m-%dT%H:%M:%S" | "%F %T")) => {
                Shape::of(Kind::DateTime)
            }
            _ => Shape::of(Kind::Text),
        })
    }

    /// Returns it in small letters, or nothing if it is worked out from the rows.
    fn modifier(&mut self, modifier: &Term<'a>) -> Result<String> {
        let Some(text) = self.string_in(modifier).map(str::to_ascii_lowercase) else { return Ok(String::new()) };
        let weeks = text.trim_end_matches('s').strip_suffix(" week").and_then(|count| count.parse::<f64>().ok());
        if let Some(weeks) = weeks {
            self.edits.replace(modifier.place.clone(), &string(&format!("{} days", weeks * 7.0)));
        } else if !OF_NUMBERS.contains(&&*text) && !self.is_understood("date('2024-01-15', ?)", &text) {
            let advice = "use one such as '+7 days', '-1 month', 'start of month' or 'weekday 1'";
            return Err(unreadable(
                &format!("SQLite has no date modifier '{}'; {advice}", shortened(&text, 40)),
                self.tables,
            ));
        }
        Ok(text)
    }

    fn is_understood(&self, call: &str, argument: &str) -> bool {
        self.db.query_row(&format!("SELECT {call} NOTNULL"), [argument], |row| row.get(0)).unwrap_or(true)
    }
}
