//! A grid asks the same questions of many documents. A session has at most one.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::json;
use ts_rs::TS;

use crate::record::Usage;
use crate::{Flag, Language, SentenceCheck, SnapshotId, SourceId, Verdict, one_line};

/// This is the origin of the grid's table, and its name unless another table has that.
pub const GRID_TABLE: &str = "grid";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct GridColumn {
    /// The question with its kind, as in "Sample size? [number]". The record knows a column by this.
    pub key: String,
    pub question: String,
    pub kind: AnswerKind,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum AnswerKind {
    Text,
    Number,
    Date,
    YesNo,
    Choice { options: Vec<String> },
}

impl GridColumn {
    /// A question may end in `[number]`, `[date]`, `[yes/no]` or `[one|another]`.
    pub fn read(written: &str) -> Self {
        let written = one_line(written);
        let typed = written.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')).and_then(|(question, kind)| {
            let options = kind.split('|').map(|option| option.trim().to_owned()).filter(|option| !option.is_empty());
            let kind = match kind.trim().to_lowercase().as_str() {
                "text" | "文字" => AnswerKind::Text,
                "number" | "数字" => AnswerKind::Number,
                "date" | "日期" => AnswerKind::Date,
                "yes/no" | "是/否" => AnswerKind::YesNo,
                _ if kind.contains('|') => AnswerKind::Choice { options: options.collect() },
                _ => return None,
            };
            Some((question.trim(), kind))
        });
        let (question, kind) = typed.unwrap_or((&written, AnswerKind::Text));
        Self { key: format!("{question}{kind}"), question: question.into(), kind }
    }
}

impl fmt::Display for AnswerKind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text => Ok(()),
            Self::Number => out.write_str(" [number]"),
            Self::Date => out.write_str(" [date]"),
            Self::YesNo => out.write_str(" [yes/no]"),
            Self::Choice { options } => write!(out, " [{}]", options.join("|")),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct GridDocument {
    pub source: SourceId,
    pub snapshot: SnapshotId,
    /// No other row has it.
    pub title: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct GridCell {
    /// None if the document does not say.
    pub value: Option<String>,
    /// The verdict on the value, with its passage.
    pub check: Option<SentenceCheck>,
    /// No model chose a value, so it is the sentence that best matches the question.
    pub is_quotation: bool,
    /// The document is long, and only its passages closest to the question were read.
    pub is_from_excerpts: bool,
    /// The user corrected or confirmed it.
    pub is_by_user: bool,
    /// The value as a number and its unit, in a column of numbers.
    pub amount: Option<(f64, String)>,
}

impl GridCell {
    /// Whether its passage does not bear the value out, and the user has not vouched for it.
    pub fn is_refused(&self) -> bool {
        !self.is_by_user && self.check.as_ref().is_some_and(|check| check.verdict == Verdict::Unsupported)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "step", rename_all = "snake_case")]
pub enum GridStep {
    /// These are the grid's columns and rows from now on. Cells of earlier ones are kept.
    Laid { columns: Vec<String>, rows: Vec<GridDocument> },
    /// A model's reply about a document, kept so that a row that is interrupted need not pay for it again.
    /// `request` is the hash of what was asked.
    Replied { snapshot: SnapshotId, request: String, text: String, usage: Usage },
    /// Each cell comes with its column's key.
    Filled { snapshot: SnapshotId, cells: Vec<(String, GridCell)>, usage: Usage },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, TS)]
pub struct Grid {
    pub columns: Vec<GridColumn>,
    pub rows: Vec<GridRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct GridRow {
    #[serde(flatten)]
    pub document: GridDocument,
    /// One for each column. None is not filled yet.
    pub cells: Vec<Option<GridCell>>,
}

/// What is left to do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, TS)]
pub struct GridEstimate {
    pub documents: usize,
    pub cells: usize,
    /// 0 with no model.
    pub tokens: u64,
}

impl Language {
    /// Says in a few words how a cell stands. None is one that is not filled yet.
    pub fn grid_standing(self, cell: Option<&GridCell>) -> String {
        let id = match cell {
            None => "grid-unfilled".into(),
            Some(GridCell { is_by_user: true, .. }) => "grid-by-user".into(),
            Some(GridCell { is_quotation: true, .. }) => "grid-quotation".into(),
            Some(GridCell { check: Some(check), .. }) if check.flags.contains(&Flag::WordsMatch) => {
                "verdict-words_match".into()
            }
            Some(GridCell { check: Some(check), .. }) => {
                format!("verdict-{}", json!(check.verdict).as_str().unwrap_or_default())
            }
            Some(GridCell { is_from_excerpts: true, .. }) => "grid-not-in-excerpts".into(),
            Some(_) => "grid-not-stated".into(),
        };
        self.say(&id, &json!({}))
    }
}
