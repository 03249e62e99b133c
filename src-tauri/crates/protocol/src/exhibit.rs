//! What a call shows to the user, beside the text that it gives the model.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::chart::Chart;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Exhibit {
    Picture(Picture),
    /// All that a program printed.
    Printout {
        output: String,
        errors: String,
    },
    Wolfram(WolframResult),
    /// Its rows are in the session's tables.
    Table {
        name: String,
    },
    /// `file` is the same chart as an SVG in the workspace.
    Chart {
        chart: Chart,
        file: String,
    },
}

/// A stored copy, which stays as it was whatever becomes of its file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Picture {
    /// The SHA-256 of its bytes, in hex.
    pub id: String,
    /// Its path within the workspace, or a description.
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct WolframResult {
    /// The same query on Wolfram|Alpha's site, which its credit must link to.
    pub link: String,
    /// How the query was understood. A short answer has none, and its query stands in.
    pub interpretation: String,
    /// Such as "“earth” is a planet".
    pub assumptions: Vec<String>,
    pub pods: Vec<Pod>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Pod {
    pub title: String,
    /// It holds the answer.
    pub is_primary: bool,
    pub parts: Vec<PodPart>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct PodPart {
    pub title: String,
    /// A table has a row on each line, with " | " between its cells.
    pub text: String,
    /// A plot. Wolfram draws on white.
    pub picture: Option<Picture>,
}
