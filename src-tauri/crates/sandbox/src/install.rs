//! `setup python`: an environment from conda-forge for bubblewrap, or an image for Docker or Podman.

use std::fs;

use footnote_net::Net;
use footnote_protocol::parts::{Progress, Stage};
use footnote_protocol::settings::PythonSettings;
use footnote_protocol::{Problem, PythonProblem, Result};
use footnote_setup::Report;
use footnote_setup::containers::ContainerEngine;
use footnote_setup::disk::{lock, need_space};
use url::Url;

use crate::Sandbox;
use crate::bubblewrap::{self, Bubblewrap, Python};
use crate::choice::{Host, named_image};
use crate::guest::REGULAR_FONT;
use crate::policy::Policy;
use crate::runner::Job;

/// As measured on Linux for x86-64.
pub const CONDA_DOWNLOAD_BYTES: u64 = 340_000_000;
const CONDA_INSTALLED_BYTES: u64 = 1_500_000_000;
/// An estimate: the base image, the wheels and the font.
pub const IMAGE_DOWNLOAD_BYTES: u64 = 160_000_000;

pub const BASE_IMAGE: &str = "python:3.12-slim";
/// These have the same name for conda and for pip.
const PACKAGES: [&str; 7] = ["numpy", "pandas", "scipy", "sympy", "openpyxl", "pillow", "python-docx"];
/// `matplotlib` itself would bring Qt.
const CONDA_PACKAGES: [&str; 3] = ["python 3.12.*", "matplotlib-base", "font-ttf-noto-cjk"];
/// Python is read-only when code runs, so whatever is not compiled now would be compiled at every import.
const COMPILE: &str = "import compileall, re, sysconfig; \
    compileall.compile_dir(sysconfig.get_path('stdlib'), quiet=2, rx=re.compile('/tests?/'))";
const FINISHING_SECONDS: u64 = 900;

impl Sandbox {
    /// Prepares Python and proves it. Returns the name of the engine that it runs in.
    pub async fn install(
        &self,
        net: &Net,
        mirror: Option<&Url>,
        settings: &PythonSettings,
        report: Report<'_>,
    ) -> Result<String> {
        let _lock = lock(self.folder.path())?;
        let host = self.host(settings).await?;
        let installed = match &host {
            Host::Bubblewrap(system) => self.install_environment(net, mirror, system.is_none(), report).await,
            Host::Containers(engine) => self.install_image(engine, named_image(settings), report).await,
        };
        self.folder.forget_proof();
        installed?;
        Ok(host.name().await.into())
    }

    /// Removes what `install` made. An image that was only pulled stays, since others may use it.
    pub async fn remove(&self) -> Result<()> {
        let _lock = lock(self.folder.path())?;
        self.folder.forget_proof();
        self.folder.environment().remove().await?;
        if let Some(image) = self.folder.built_image() {
            for engine in ContainerEngine::find(&self.engine_addresses).await? {
                engine.remove_image(&image).await?;
            }
            let record = self.folder.image_record();
            fs::remove_file(&record).map_err(|error| Problem::unwritable(&record, &error))?;
        }
        Ok(())
    }

    async fn install_environment(
        &self,
        net: &Net,
        mirror: Option<&Url>,
        needs_bubblewrap: bool,
        report: Report<'_>,
    ) -> Result<()> {
        let environment = self.folder.environment();
        if environment.prefix().is_none() {
            need_space(&environment.folder, CONDA_INSTALLED_BYTES)?;
        }
        let specs = PACKAGES.into_iter().chain(CONDA_PACKAGES).chain(needs_bubblewrap.then_some("bubblewrap >=0.8"));
        let specs: Vec<String> = specs.map(String::from).collect();
        environment.install(net, mirror, &specs, report).await?;

        report(Stage::Starting, Progress::default());
        let failed = |detail| Problem::from(PythonProblem::SandboxFailed { engine: bubblewrap::NAME.into(), detail });
        let missing = || failed("it is not among what was installed".into());
        let (prefix, program) = environment.prefix().zip(self.bubblewrap_program()).ok_or_else(missing)?;
        let workspace = self.folder.trial_workspace()?;
        let writable = Bubblewrap { program, python: Python::BeingPrepared(prefix.clone()) };
        // Python works without these, only slower and with thinner Chinese, so their own failures are passed over.
        for code in [COMPILE, REGULAR_FONT] {
            let job =
                Job::new(Policy::for_own_code(FINISHING_SECONDS), code, "".into(), workspace.path()).map_err(failed)?;
            writable.run(&job).await.map_err(failed)?;
        }
        self.prove_bubblewrap(&Python::Prepared(prefix)).await.ok_or_else(missing)?.map(drop)
    }

    async fn install_image(&self, engine: &ContainerEngine, named: Option<&str>, report: Report<'_>) -> Result<()> {
        engine.pull_if_missing(named.unwrap_or(&self.base_image), report).await?;
        let image = named.map_or_else(|| self.folder.image_to_build(), String::from);
        if named.is_none() {
            let built = engine.build(&image, &recipe(&self.base_image), report).await;
            built.map_err(|detail| PythonProblem::ImageFailed { detail })?;
            let record = self.folder.image_record();
            fs::write(&record, &image).map_err(|error| Problem::unwritable(&record, &error))?;
        }
        report(Stage::Starting, Progress::default());
        self.prove_image_in(engine, &image).await.map(drop)
    }
}

/// apt and pip use the sources that the base image names.
fn recipe(base_image: &str) -> String {
    format!(
        "FROM {base_image}\n\
         RUN test -d /usr/share/fonts/truetype/wqy || (apt-get update \
         && apt-get install --yes --no-install-recommends fonts-wqy-microhei && rm -rf /var/lib/apt/lists/*)\n\
         RUN python3 -m pip install --no-cache-dir --disable-pip-version-check --only-binary :all: matplotlib {}\n\
         RUN python3 -c \"{COMPILE}\"\n",
        PACKAGES.join(" ")
    )
}
