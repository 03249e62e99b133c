//! Checks claims from a file, each against the text that comes with it.

use std::path::Path;

use footnote_evidence::check::{Checked, check_claim};
use footnote_evidence::{Index, parts};
use footnote_protocol::{Evidence, Problem, Result, SentenceCheck};
use serde_json::Value;

use super::judge::Batch;
use crate::reading::read_bytes;
use crate::services::chosen_model;
use crate::{Engine, blocking};

/// The size of the passages that a judge chooses among.
pub(super) const PIECE_CHARS: usize = 500;
const FILE_MEGABYTES: usize = 200;
const CLAIMS_PER_REQUEST: usize = 10;
const REQUEST_CHARS: usize = 24_000;

pub struct CheckedClaim {
    /// The claim's own, or else its line number.
    pub id: Value,
    pub check: Result<SentenceCheck>,
}

struct Line {
    id: Value,
    /// A claim and its source.
    texts: Result<(String, String)>,
}

impl Engine {
    /// `path` holds JSON Lines of `{id, claim, source}`. A bad line costs only itself. If the judge or the local
    /// checker fails, the text verdicts stand and the problem comes with them.
    pub async fn check_claims(&self, path: &Path) -> Result<(Vec<CheckedClaim>, Option<Problem>)> {
        let path = path.to_owned();
        self.check_lines(blocking(move || read_lines(&path)).await?).await
    }

    pub(crate) async fn check_one(&self, claim: String, source: String) -> Result<SentenceCheck> {
        let (mut claims, _) = self.check_lines(vec![Line { id: Value::Null, texts: Ok((claim, source)) }]).await?;
        claims.pop().ok_or(Problem::Stopped)?.check
    }

    async fn check_lines(&self, lines: Vec<Line>) -> Result<(Vec<CheckedClaim>, Option<Problem>)> {
        let settings = self.settings()?;
        let (lines, mut checks) = blocking(move || {
            let checks = lines
                .iter()
                .filter_map(|line| line.texts.as_ref().ok())
                .map(|(claim, source)| check_claim(claim, source));
            let checks: Vec<Checked> = checks.collect();
            Ok((lines, checks))
        })
        .await?;
        let sources: Vec<&str> = lines.iter().filter_map(|line| Some(line.texts.as_ref().ok()?.1.as_str())).collect();
        let judged = async {
            let Some((entry, model)) = chosen_model(&settings, None)?.filter(|_| settings.check.judge) else {
                return Ok(());
            };
            let model = self.model(entry, model, None).await?;
            for (checks, sources) in checks.chunks_mut(CLAIMS_PER_REQUEST).zip(sources.chunks(CLAIMS_PER_REQUEST)) {
                let batch = Batch::new(checks, REQUEST_CHARS, |position| pieces(sources[position]));
                if batch.sentences() > 0 {
                    batch.put_to(&model.0, checks).await?;
                }
            }
            Ok(())
        };
        let trouble = judged.await.err().or(self.check_locally(&mut checks).await.err());
        let mut checks = checks.into_iter();
        let results = lines.into_iter().filter_map(|Line { id, texts }| {
            Some(CheckedClaim {
                id,
                check: match texts {
                    Ok(_) => Ok(checks.next()?.sentence),
                    Err(problem) => Err(problem),
                },
            })
        });
        Ok((results.collect(), trouble))
    }
}

fn pieces(source: &str) -> Vec<Evidence> {
    let spans = parts(&Index::new("", source), PIECE_CHARS).into_iter();
    spans
        .map(|span| Evidence { page: None, place: None, source: 1, snapshot: 1, span, text: span.of(source).into() })
        .collect()
}

fn read_lines(path: &Path) -> Result<Vec<Line>> {
    let text = footnote_reader::decode(&read_bytes(path, FILE_MEGABYTES)?, None);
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
    let invalid = |line, detail: String| Problem::ClaimsInvalid { path: path.display().to_string(), line, detail };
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
        None => Err(Problem::NoText { name: path.display().to_string() }),
        // A file of another kind gets one message, not one for each line.
        Some(Line { texts: Err(problem), .. }) if lines.iter().all(|line| line.texts.is_err()) => Err(problem.clone()),
        Some(_) => Ok(lines),
    }
}
