//! The optional parts that Footnote installs and runs for the user.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::Problem;

/// What the user chose when installing or removing a part. Each part reads the choices that concern it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, TS)]
#[serde(default)]
#[ts(optional_fields)]
pub struct SetupOptions {
    /// None installs the model that suits this computer, or removes every model.
    pub model: Option<ModelChoice>,
    /// None leaves the region to the time zone.
    pub region: Option<Region>,
    /// A container image to use in place of the usual one.
    pub image: Option<String>,
    /// Only get the newest of the program that the part runs: SearXNG's image, or llama.cpp.
    pub update: Option<bool>,
    /// The user agreed to the part, but not to the downloads that usually come with it.
    #[ts(skip)]
    #[serde(skip)]
    pub skips_extras: bool,
}

/// Bytes, of a download. It is whole when `done` equals `total`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, TS)]
pub struct Progress {
    pub done: u64,
    pub total: u64,
}

/// Its words are `stage-NAME`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// A container's image.
    Pulling,
    /// Programs from conda-forge.
    Installing,
    Downloading,
    /// A container's image. Its progress counts steps.
    Building,
    Starting,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
pub struct SetupEvent {
    pub part: String,
    pub stage: Stage,
    /// The total is 0 while it is not known.
    pub progress: Progress,
}

/// Decides which engines a private SearXNG asks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Region {
    World,
    /// The mainland.
    China,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct SearxngView {
    /// "Docker" or "Podman". None if neither answers.
    pub engine: Option<String>,
    pub state: ContainerState,
    /// The container's, or else as the time zone suggests.
    pub region: Region,
    /// The container's image is so old that some of its engines are likely to have stopped working.
    pub is_old: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ContainerState {
    Absent,
    Stopped,
    Running,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LocalModels {
    pub memory_bytes: u64,
    /// On the data folder's disk.
    pub free_bytes: u64,
    /// About how much llama.cpp adds to the download. 0 if it is there.
    pub runtime_bytes: u64,
    /// The download of a faster llama.cpp than the one that Footnote installed. 0 if there is none.
    pub update_bytes: u64,
    pub models: Vec<LocalModel>,
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct LocalModel {
    pub id: String,
    pub label: String,
    pub progress: Progress,
    /// The memory that a computer should have for it.
    pub memory_bytes: u64,
    /// About how long an answer takes on this computer's processor.
    pub answer_seconds: u32,
    /// The one for this computer.
    pub is_recommended: bool,
}

/// What this computer does in a second. A model reads as fast as the first allows, and writes as fast as the second.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Speed {
    pub operations: f64,
    pub memory_bytes: f64,
}

#[derive(Clone, Debug, PartialEq, Deserialize, TS)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ModelChoice {
    Listed { id: String },
    File { path: PathBuf },
}

#[derive(Clone, Debug, PartialEq, Serialize, TS)]
pub struct PythonView {
    /// "bubblewrap", "Docker" or "Podman": the engine that runs code, or that would once Python is installed.
    pub engine: Option<String>,
    /// Why `run_python` is not offered. None if it is, or if it is switched off.
    pub problem: Option<Problem>,
    /// `setup python` has run. Without it, bubblewrap may still run the system's own Python.
    pub is_installed: bool,
    /// Those of the usual libraries that the code can import.
    pub libraries: Vec<String>,
    /// About how much `setup python` downloads.
    pub download_bytes: u64,
}
