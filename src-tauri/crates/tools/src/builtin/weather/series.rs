//! Open-Meteo's parallel arrays as rows, in units that people use.

use footnote_protocol::table::{Column, ColumnKind};
use footnote_protocol::{Result, ToolProblem, abridged};
use serde_json::Value;

/// Each entry has Open-Meteo's name, our name and our unit.
pub const DAILY: [(&str, &str, &str); 8] = [
    ("weather_code", "conditions", ""),
    ("temperature_2m_max", "temperature_max", "°C"),
    ("temperature_2m_min", "temperature_min", "°C"),
    ("temperature_2m_mean", "temperature_mean", "°C"),
    ("precipitation_sum", "precipitation", "mm"),
    ("wind_speed_10m_max", "wind_speed_max", "km/h"),
    ("sunshine_duration", "sunshine_hours", "h"),
    ("daylight_duration", "daylight_hours", "h"),
];
pub const CURRENT: [(&str, &str, &str); 6] = [
    ("weather_code", "conditions", ""),
    ("temperature_2m", "temperature", "°C"),
    ("apparent_temperature", "feels like", "°C"),
    ("relative_humidity_2m", "humidity", "%"),
    ("precipitation", "precipitation in the last quarter of an hour", "mm"),
    ("wind_speed_10m", "wind", "km/h"),
];

pub fn variables(list: &[(&str, &str, &str)]) -> String {
    list.iter().map(|(name, ..)| *name).collect::<Vec<_>>().join(",")
}

pub fn columns() -> Vec<Column> {
    let column = |name: &str, kind, unit: &str| Column {
        name: name.into(),
        kind,
        unit: (!unit.is_empty()).then(|| unit.into()),
        meaning: String::new(),
    };
    let measured = DAILY
        .map(|(_, name, unit)| column(name, if unit.is_empty() { ColumnKind::Text } else { ColumnKind::Real }, unit));
    [column("date", ColumnKind::Date, "")].into_iter().chain(measured).collect()
}

/// Refuses a reply that states other units than those which the columns are labelled with.
pub fn check_units(reply: &Value) -> Result<()> {
    let asked =
        DAILY.iter().map(|daily| ("daily_units", daily)).chain(CURRENT.iter().map(|now| ("current_units", now)));
    for (part, &(name, _, unit)) in asked.filter(|(_, (.., unit))| !unit.is_empty()) {
        let expected = if name.ends_with("_duration") { "s" } else { unit };
        // A variable for which the service has no data is in "undefined".
        if let Some(stated) = reply[part][name].as_str().filter(|stated| ![expected, "undefined"].contains(stated)) {
            return Err(ToolProblem::WeatherFailed {
                detail: format!("it gave {name} in {stated:.20}, and not in {expected}"),
            }
            .into());
        }
    }
    Ok(())
}

/// Says in which time zone the days begin and end.
pub fn zone(reply: &Value) -> Option<String> {
    Some(format!("Days and times are those of the time zone {}.", abridged(reply["timezone"].as_str()?, 60)))
}

/// A value that is missing stays missing.
pub fn rows(reply: &Value) -> Vec<Vec<Value>> {
    let (daily, none) = (&reply["daily"], Vec::new());
    let row = |(day, date): (usize, &Value)| {
        [date.clone()].into_iter().chain(DAILY.map(|(name, ..)| readable(name, &daily[name][day]))).collect()
    };
    daily["time"].as_array().unwrap_or(&none).iter().enumerate().map(row).collect()
}

pub fn now(reply: &Value) -> Option<String> {
    let current = &reply["current"];
    let told = CURRENT.iter().filter_map(|(name, label, unit)| match readable(name, &current[name]) {
        Value::String(words) => Some(words),
        Value::Number(number) => Some(format!("{label} {number} {unit}")),
        _ => None,
    });
    Some(format!(
        "Now ({}, local time): {}.",
        current["time"].as_str()?.replace('T', " "),
        told.collect::<Vec<_>>().join(", ")
    ))
}

fn readable(name: &str, value: &Value) -> Value {
    match value.as_f64() {
        None => Value::Null,
        Some(code) if name == "weather_code" => conditions(code as u32).into(),
        Some(seconds) if name.ends_with("_duration") => ((seconds / 36.0).round() / 100.0).into(),
        Some(number) => number.into(),
    }
}

/// The codes are those of the World Meteorological Organization.
fn conditions(code: u32) -> Option<&'static str> {
    Some(match code {
        0 => "clear",
        1 => "mainly clear",
        2 => "partly cloudy",
        3 => "overcast",
        45 | 48 => "fog",
        51..=55 => "drizzle",
        56 | 57 => "freezing drizzle",
        61..=65 => "rain",
        66 | 67 => "freezing rain",
        71..=77 => "snow",
        80..=82 => "showers",
        85 | 86 => "snow showers",
        95..=99 => "thunderstorm",
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn other_units_than_the_labels_are_refused() {
        let reply = |temperature, sunshine| serde_json::json!({ "daily_units": { "temperature_2m_max": temperature, "sunshine_duration": sunshine } });
        assert_eq!(check_units(&reply("°C", "s")), Ok(()));
        assert!(check_units(&reply("°F", "s")).is_err() && check_units(&reply("°C", "h")).is_err());
    }

    #[test]
    #[ignore = "needs ../shared; scripts/test runs it where that is present"]
    fn with_shared_the_recorded_series_keep_their_values_and_their_gaps() {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/services/recorded/open-meteo");
        let recorded = |name: &str| {
            let reply = serde_json::from_slice(&std::fs::read(folder.join(name)).unwrap()).unwrap();
            check_units(&reply).map(|()| rows(&reply)).unwrap()
        };
        let (full, empty) = (recorded("archive-daily.json"), recorded("forecast-daily-nulls.json"));
        assert_eq!((full.len(), &full[0][0], &full[0][2]), (11, &"2022-12-29".into(), &26.4.into()));
        assert!(empty.len() == 11 && empty.iter().all(|row| row[1..].iter().all(Value::is_null)));
    }
}
