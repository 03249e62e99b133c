//! Asks the services that have the wanted days, and makes a table of their replies.

use std::time::Duration;

use footnote_agent::{Context, Guests, Outgoing, Output, Policy, Reads, Tool};
use footnote_evidence::{ORIGIN_LEAD, OUTPUT_LINE};
use footnote_net::Net;
use footnote_protocol::settings::Settings;
use footnote_protocol::table::{Reading, TableNote};
use footnote_protocol::{AgentProblem, Exhibit, Problem, Result, TableProblem, Title, ToolProblem, abridged};
use footnote_setup::blocking;
use footnote_tables::Data;
use jiff::ToSpan;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::Deserialize;
use tokio::sync::Mutex;

use super::series;
use super::service::{ARCHIVE, Api, FORECAST, OpenMeteo, Place};

const CREDIT: &str = "Weather data by Open-Meteo.com (CC BY 4.0)";
/// This leaves out the licence, whose version would count as a figure of each result.
const PROVIDER: &str = "Open-Meteo.com";
const HOME_PAGE: &str = "https://open-meteo.com/";
/// The forecast service reaches about three months back, with gaps toward the end. The archive lags five days.
const RECENT_DAYS: i32 = 60;
const ARCHIVE_LAG_DAYS: i32 = 7;
/// A whole forecast is given as it is.
const SHOWN_ROWS: usize = 16;

/// Open-Meteo asks for one request at a time.
pub struct GetWeather(Mutex<OpenMeteo>);

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    location: String,
    /// YYYY-MM-DD.
    start_date: Option<String>,
    end_date: Option<String>,
}

impl GetWeather {
    pub fn new(net: &Net, settings: &Settings) -> Self {
        Self(Mutex::new(OpenMeteo { net: net.clone(), services: settings.services.clone() }))
    }
}

impl Tool for GetWeather {
    type Input = Input;
    const NAME: &str = "get_weather";
    const TITLE: Title = Title::new("tool-get_weather");
    const DESCRIPTION: &str = "A city's weather now, forecast or past, as a table. Better than a search.";
    const READS: Reads = Reads::Public;
    const GUESTS: Guests = Guests::Allowed;
    const IS_BASIC: bool = true;

    fn sends(&self, input: &Input) -> Result<Outgoing<'_>> {
        Ok(Outgoing::Query(input.location.clone()))
    }

    fn policy(&self) -> Policy {
        Policy { deadline: Duration::from_secs(120), repeats_from_record: true, ..Policy::default() }
    }

    async fn run(&self, input: Input, call: Context<'_>) -> Result<Output> {
        let requests = plan(
            date(input.start_date.as_deref())?,
            date(input.end_date.as_deref())?,
            jiff::ZonedDateTime::now().date(),
        )?;
        let service = self.0.lock().await;
        let location = abridged(&input.location, 100);
        let places = service.places(&location).await?;
        let (mut rows, mut told) = (Vec::new(), String::new());
        for (api, days) in requests {
            let mut parameters = vec![
                ("latitude", places[0].latitude.to_string()),
                ("longitude", places[0].longitude.to_string()),
                ("timezone", "auto".into()),
                ("daily", series::variables(&series::DAILY)),
            ];
            match days {
                Some((start, end)) => {
                    parameters.extend([("start_date", start.to_string()), ("end_date", end.to_string())])
                }
                None => parameters.push(("current", series::variables(&series::CURRENT))),
            }
            let reply = service.get(api, &parameters).await?;
            series::check_units(&reply)?;
            rows.extend(series::rows(&reply));
            told = [series::zone(&reply), series::now(&reply)].into_iter().flatten().map(|line| line + "\n").collect();
        }
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
            return Err(ToolProblem::WeatherFailed { detail: "it has no days in that range".into() }.into());
        };
        let (place, day) =
            (places[0].label(), |row: &[serde_json::Value]| abridged(row[0].as_str().unwrap_or_default(), 10));
        let origin = format!("{CREDIT}: {place}, {} to {}", day(first), day(last));
        let (tables, budget) = (call.tables()?, call.budget);
        let mut material = blocking(move || {
            let data = Data::Typed { columns: series::columns(), rows };
            let table = tables
                .store
                .load("weather", &origin, data, Reading::default())?
                .pop()
                .ok_or(TableProblem::Empty { name: location })?;
            let table = tables.store.add_notes(&table.name, &[TableNote::Credit { provider: PROVIDER.into() }])?;
            tables.source(
                &table,
                &format!("{ORIGIN_LEAD}{origin}"),
                if table.row_count <= SHOWN_ROWS as u64 { SHOWN_ROWS } else { 5 },
                budget / 2,
            )
        })
        .await?;
        let heading = format!("{OUTPUT_LINE}{place}. {CREDIT}.\n{told}");
        material.snapshot.text = material.snapshot.text.replacen(OUTPUT_LINE, &heading, 1);
        (material.spans[0].end, material.snapshot.url) = (material.snapshot.text.len(), Some(HOME_PAGE.into()));

        let others: Vec<String> = places.iter().skip(1).take(3).map(Place::label).collect();
        let others = if others.is_empty() { String::new() } else { format!(" Other matches: {}.", others.join("; ")) };
        let exhibits = vec![Exhibit::Table { name: material.snapshot.title.clone() }];
        Ok(Output { remark: format!("Say which place this is.{others}"), exhibits, ..material.into() })
    }
}

fn wrong(detail: String) -> Problem {
    AgentProblem::BadArguments { tool: GetWeather::NAME.into(), detail }.into()
}

fn date(text: Option<&str>) -> Result<Option<Date>> {
    text.map(|text| {
        text.trim().parse().map_err(|_| wrong(format!("“{}” is not a date as YYYY-MM-DD", abridged(text, 40))))
    })
    .transpose()
}

/// This says which service to ask for which days. Without days, it asks for now and the usual forecast.
type Leg = (Api, Option<(Date, Date)>);

fn plan(start: Option<Date>, end: Option<Date>, today: Date) -> Result<Vec<Leg>> {
    let (start, end) = match (start, end) {
        (None, None) => return Ok(vec![(FORECAST, None)]),
        (Some(start), None) => (start, start.max(today)),
        (None, Some(end)) => (end.min(today), end),
        (Some(start), Some(end)) => (start, end),
    };
    let ago = |days: i32| today.saturating_sub(days.days());
    if end < start || start.year() < 1940 || end > ago(-15) {
        return Err(wrong(format!("the dates must be in order, from 1940 to {}", ago(-15))));
    }
    Ok(if start >= ago(RECENT_DAYS) {
        vec![(FORECAST, Some((start, end)))]
    } else if end <= ago(ARCHIVE_LAG_DAYS) {
        vec![(ARCHIVE, Some((start, end)))]
    } else {
        vec![(ARCHIVE, Some((start, ago(ARCHIVE_LAG_DAYS)))), (FORECAST, Some((ago(ARCHIVE_LAG_DAYS - 1), end)))]
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_day_is_asked_once_of_a_service_that_has_it() {
        let day = |text: &str| text.parse::<Date>().unwrap();
        let planned = |start, end| plan(Some(day(start)), Some(day(end)), day("2026-06-30"));
        let leg = |api, start, end| (api, Some((day(start), day(end))));
        assert_eq!(planned("2026-06-01", "2026-07-05").unwrap(), [leg(FORECAST, "2026-06-01", "2026-07-05")]);
        assert_eq!(planned("1980-01-01", "1980-12-31").unwrap(), [leg(ARCHIVE, "1980-01-01", "1980-12-31")]);
        assert_eq!(
            planned("2026-01-01", "2026-06-30").unwrap(),
            [leg(ARCHIVE, "2026-01-01", "2026-06-23"), leg(FORECAST, "2026-06-24", "2026-06-30")]
        );
        assert!(
            [("2026-06-02", "2026-06-01"), ("1900-01-01", "1950-01-01"), ("2026-07-01", "2026-08-01")]
                .iter()
                .all(|(start, end)| planned(start, end).is_err())
        );
    }
}
