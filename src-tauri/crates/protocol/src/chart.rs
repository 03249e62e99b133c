//! A chart with its data, from which the window draws and Rust writes an SVG.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Chart {
    pub kind: ChartKind,
    pub title: String,
    /// The name of the table that it was made from.
    pub table: String,
    pub x: Axis,
    /// The values: heights, a pie's shares, a heat map's colours.
    pub y: Axis,
    /// A pie and a histogram have one. In a heat map each is a row.
    pub series: Vec<Series>,
    /// In a histogram, where each point's x is the start of its bin.
    pub bin_width: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChartKind {
    Line,
    Bar,
    StackedBar,
    Area,
    Scatter,
    Histogram,
    Pie,
    Heatmap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Axis {
    pub label: String,
    pub unit: Option<String>,
    pub scale: Scale,
    /// For [`Scale::Category`].
    pub categories: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    /// A point's x is a position among the categories.
    Category,
    /// A point's x is milliseconds since 1970, of the first row's clock taken as UTC.
    Time,
    Linear,
    Log,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS)]
pub struct Series {
    pub name: String,
    /// In order of x. A gap has no y, and is drawn as a gap.
    pub points: Vec<(f64, Option<f64>)>,
}
