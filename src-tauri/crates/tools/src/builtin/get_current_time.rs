//! Tells the time in a time zone.

use footnote_agent::{Context, Guests, Outgoing, Output, Reads, Tool};
use footnote_protocol::{Result, Title, ToolProblem, abridged};
use footnote_services::material::Material;
use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use schemars::JsonSchema;
use serde::Deserialize;

pub struct GetCurrentTime;

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// An IANA name.
    timezone: Option<String>,
}

impl Tool for GetCurrentTime {
    type Input = Input;
    const NAME: &str = "get_current_time";
    const TITLE: Title = Title::new("tool-get_current_time");
    const DESCRIPTION: &str = "The time now. Not for today's date, which you have.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn sends(&self, _input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Nothing)
    }

    async fn run(&self, input: Input, _call: Context<'_>) -> Result<Output> {
        let zone = match input.timezone {
            Some(name) => zone(&name).ok_or_else(|| ToolProblem::UnknownTimeZone { name: abridged(&name, 80) })?,
            None => TimeZone::system(),
        };
        let now = Timestamp::now().to_zoned_datetime(zone);
        let title = now.strftime("Time in %:Q").to_string();
        Ok(Material::computation(Self::NAME, &title, now.strftime("%A %Y-%m-%d %H:%M:%S in %:Q (UTC%:z)").to_string())
            .into())
    }
}

/// Takes an IANA name, the city in such a name, or an offset such as UTC+8.
fn zone(name: &str) -> Option<TimeZone> {
    let name = name.trim().replace(' ', "_").to_lowercase();
    let by_city = || {
        let full =
            jiff::tz::db().available().find(|full| full.as_str().to_lowercase().ends_with(&format!("/{name}")))?;
        TimeZone::get(full.as_str()).ok()
    };
    let by_offset = || {
        let offset = name.trim_start_matches("utc").trim_start_matches("gmt");
        let sign = if offset.starts_with('-') { -1 } else { 1 };
        let clock = offset.strip_prefix(['+', '-'])?;
        let (hours, minutes) = clock.split_once(':').unwrap_or((clock, "0"));
        let minutes = i32::from(hours.parse::<u8>().ok()?) * 60 + i32::from(minutes.parse::<u8>().ok()?);
        Offset::from_seconds(sign * minutes * 60).ok().map(TimeZone::fixed)
    };
    TimeZone::get(&name).ok().or_else(by_offset).or_else(by_city)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zones_are_found_by_name_city_or_offset() {
        let minutes = |name| Some(zone(name)?.to_offset(Timestamp::UNIX_EPOCH).seconds() / 60);
        assert_eq!(["Asia/Tokyo", "new york", "UTC+8", "-03:30"].map(minutes), [540, -300, 480, -210].map(Some));
        assert_eq!(["Mars/Olympus", "UTC+99", "../etc"].map(minutes), [None; 3]);
    }
}
