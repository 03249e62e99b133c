//! What was found when each part was tried.

use serde::Serialize;
use ts_rs::TS;

use crate::Problem;

#[derive(Clone, Debug, Serialize, TS)]
#[ts(rename = "DoctorFinding")]
pub struct Finding {
    /// Its label is the message `doctor-PART`.
    #[ts(
        type = r#""data" | "history" | "settings" | "keychain" | "model" | "search" | "browser" | "wolfram" | "python" | "database" | "mcp" | "checker""#
    )]
    pub part: &'static str,
    pub health: Health,
    pub message: String,
    pub hint: Option<String>,
    pub code: Option<&'static str>,
    /// What the words were made from, by which the window chooses its button.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub problem: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Health {
    Ok,
    /// Optional, and not there or not answering.
    Absent,
    Broken,
}
