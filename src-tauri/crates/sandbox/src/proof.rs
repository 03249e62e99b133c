//! Proves a way to run code by running some, and learns what its Python has.

use std::fs;

use footnote_protocol::{Problem, PythonProblem, Result};
use footnote_setup::text::with_end_of_log;
use serde::{Deserialize, Serialize};

use crate::folder::Folder;
use crate::guest::PROOF;
use crate::platform::owner_of;
use crate::policy::Policy;
use crate::runner::{Job, Way};

/// Those that `setup python` prepares.
pub const USUAL_LIBRARIES: [&str; 8] = ["numpy", "pandas", "matplotlib", "scipy", "sympy", "openpyxl", "PIL", "docx"];
/// A system's Python has dozens more, which serve the system and would only distract a model.
const OTHER_LIBRARIES: &str = "sklearn statsmodels seaborn polars pyarrow duckdb networkx mpmath numba xarray h5py \
    torch tensorflow jax xgboost lightgbm cv2 skimage plotly altair shapely geopandas astropy Bio rdkit pint nltk \
    spacy jieba bs4 lxml yaml dateutil xlrd xlsxwriter pptx pypdf fitz pdfplumber reportlab tabulate";
const SECONDS: u64 = 90;

#[derive(Clone, Serialize, Deserialize)]
pub struct Proof {
    pub engine: String,
    pub way: Way,
    pub libraries: Vec<String>,
    /// matplotlib's cache, which each run is handed.
    pub font_list: String,
}

pub async fn prove(engine: &str, way: Way, folder: &Folder) -> Result<Proof> {
    let failed = |detail| Problem::from(PythonProblem::SandboxFailed { engine: engine.into(), detail });
    let workspace = folder.trial_workspace()?;
    let code = PROOF.replace("$NAMES", &format!("{} {OTHER_LIBRARIES}", USUAL_LIBRARIES.join(" ")));
    let job = Job::new(Policy::for_own_code(SECONDS), &code, "".into(), workspace.path()).map_err(failed)?;
    let run = way.run(job, folder).await.map_err(failed)?;
    if let Some(problem) = run.problem {
        return Err(failed(with_end_of_log(problem.code(), &run.errors)));
    }
    let made = workspace.path().join("font-list");
    let font_list = fs::read_to_string(&made).map_err(|_| failed("its files do not reach the data folder".into()))?;
    if owner_of(&made) != owner_of(workspace.path()) {
        return Err(failed("its files would not belong to you".into()));
    }
    let libraries = run.output.split_whitespace().map(String::from).collect();
    Ok(Proof { engine: engine.into(), way, libraries, font_list })
}
