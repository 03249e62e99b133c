//! Checks claims from a file, each against the text that comes with it.

use std::path::Path;

use footnote_protocol::record::Usage;
use footnote_protocol::{Activity, JobProblem, Problem, ReaderProblem, Result, SentenceCheck};
use footnote_services::FILE_MEGABYTES;
use footnote_services::documents::read_bytes;
use footnote_setup::blocking;
use serde_json::Value;
use tokio_util::sync::CancellationToken;

use super::reader::Reader;

pub struct CheckedClaims {
    pub claims: Vec<CheckedClaim>,
    /// This is why the judge or the local checker did not read them. The trace's verdicts then stand.
    pub troubles: Vec<Problem>,
    pub usage: Usage,
}

pub struct CheckedClaim {
    /// This is the claim's own id, or else its line number.
    pub id: Value,
    pub check: Result<SentenceCheck>,
}

struct Line {
    id: Value,
    /// These are a claim and its source.
    texts: Result<(String, String)>,
}

/// `path` holds JSON Lines of `{id, claim, source}`. A bad line does not stop the others.
pub async fn check_claims(reader: &Reader, path: &Path) -> Result<CheckedClaims> {
    let path = path.to_owned();
    check_lines(reader, blocking(move || read_lines(&path)).await?).await
}

pub async fn check_claim(reader: &Reader, claim: String, source: String) -> Result<SentenceCheck> {
    let mut checked = check_lines(reader, vec![Line { id: Value::Null, texts: Ok((claim, source)) }]).await?;
    checked.claims.pop().ok_or(Problem::Stopped)?.check
}

async fn check_lines(reader: &Reader, lines: Vec<Line>) -> Result<CheckedClaims> {
    let (lines, mut checks) = blocking(move || {
        let pairs =
            lines.iter().filter_map(|line| line.texts.as_ref().ok()).map(|(claim, source)| (&**claim, &**source));
        let checks = footnote_evidence::check::check_claims(&pairs.collect::<Vec<_>>());
        Ok((lines, checks))
    })
    .await?;
    let reading = reader.read(&mut checks, &CancellationToken::new()).await;
    let troubles = reading.notes.into_iter().filter_map(|note| match note {
        Activity::JudgeFailed { cause } | Activity::CheckerFailed { cause } => Some(cause),
        _ => None,
    });
    let mut checks = checks.into_iter();
    let claims = lines.into_iter().filter_map(|Line { id, texts }| {
        let check = match texts {
            Ok(_) => Ok(checks.next()?.sentence),
            Err(problem) => Err(problem),
        };
        Some(CheckedClaim { id, check })
    });
    Ok(CheckedClaims { claims: claims.collect(), troubles: troubles.collect(), usage: reading.usage })
}

fn read_lines(path: &Path) -> Result<Vec<Line>> {
    let bytes = read_bytes(path, FILE_MEGABYTES)?;
    let text = footnote_reader::decode(&bytes, None);
    let records: Vec<(usize, serde_json::Result<Value>)> = match serde_json::from_str(&text) {
        // One JSON list, or one claim over several lines, means the same.
        Ok(Value::Array(list)) => (1..).zip(list.into_iter().map(Ok)).collect(),
        Ok(single) => vec![(1, Ok(single))],
        Err(_) => {
            let lines =
                (1..).zip(text.lines().flat_map(|line| line.split('\r'))).filter(|(_, line)| !line.trim().is_empty());
            lines.map(|(number, line)| (number, serde_json::from_str(line))).collect()
        }
    };
    let invalid = |line, detail: String| {
        Problem::from(JobProblem::ClaimsInvalid { path: path.display().to_string(), line, detail })
    };
    let lines = records.into_iter().map(|(number, record)| {
        let field = |name: &str| {
            let fields = record.as_ref().ok()?.as_object()?;
            fields.iter().find(|(key, _)| key.trim().eq_ignore_ascii_case(name)).map(|(_, value)| value)
        };
        let text = |name| {
            field(name)
                .and_then(Value::as_str)
                .map(str::to_owned)
                .ok_or_else(|| invalid(number, format!("no text under \"{name}\"")))
        };
        let texts = match &record {
            Ok(_) => text("claim").and_then(|claim| Ok((claim, text("source")?))),
            Err(error) => Err(invalid(number, error.to_string().split(" at line").next().unwrap_or_default().into())),
        };
        Line { id: field("id").cloned().unwrap_or(number.into()), texts }
    });
    let lines: Vec<Line> = lines.collect();
    match lines.first() {
        None => Err(ReaderProblem::NoText { name: path.display().to_string() }.into()),
        // A file of another kind gets one message, not one for each line.
        Some(Line { texts: Err(problem), .. }) if lines.iter().all(|line| line.texts.is_err()) => Err(problem.clone()),
        Some(_) => Ok(lines),
    }
}
