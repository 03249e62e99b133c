//! Which engine and which Python run code, or would once Python is set up.

use std::path::PathBuf;

use footnote_protocol::settings::{PythonEngine, PythonSettings};
use footnote_protocol::{Problem, PythonProblem, Result};
use footnote_setup::conda::program_folder;
use footnote_setup::containers::ContainerEngine;

use crate::Sandbox;
use crate::bubblewrap::{self, Bubblewrap, Python, SYSTEM_PYTHON, try_out};
use crate::container::{Containers, reason};
use crate::platform::{HAS_BUBBLEWRAP, namespace_ban, owner_of};
use crate::proof::{Proof, prove};
use crate::runner::Way;

/// Where files have no owner to match.
const ANY_USER: &str = "1000:1000";
/// In a rootless engine, this is the user who runs the engine.
const ROOT: &str = "0:0";

pub struct Choice {
    pub outcome: Result<Proof>,
    /// It works, and nothing better failed.
    pub is_settled: bool,
}

/// An engine that Python can be set up for.
pub enum Host {
    /// With the system's program if that works. Otherwise conda-forge's is needed.
    Bubblewrap(Option<PathBuf>),
    Containers(ContainerEngine),
}

impl Host {
    pub async fn name(&self) -> &'static str {
        match self {
            Self::Bubblewrap(_) => bubblewrap::NAME,
            Self::Containers(engine) => engine.name().await,
        }
    }
}

impl Sandbox {
    /// The first that works of the named image, the prepared environment, the built image and the system's Python.
    pub(crate) async fn choose(&self, settings: &PythonSettings) -> Choice {
        let (prefix, built) = (self.folder.environment().prefix(), self.folder.built_image());
        let (named, mut failures) = (named_image(settings), Vec::new());
        let has_system_python = std::path::Path::new(SYSTEM_PYTHON).is_file();
        let candidates = [
            named.map(|image| Candidate::Image(image.into())),
            prefix.map(|prefix| Candidate::Bubblewrap(Python::Prepared(prefix))),
            built.filter(|_| named.is_none()).map(Candidate::Image),
            has_system_python.then_some(Candidate::Bubblewrap(Python::System)),
        ];
        let mut is_first = true;
        for candidate in candidates.into_iter().flatten() {
            let outcome = match &candidate {
                Candidate::Image(image) if allows_containers(settings) => self.prove_image(image).await,
                Candidate::Bubblewrap(python) if allows_bubblewrap(settings) => self.prove_bubblewrap(python).await,
                _ => continue,
            };
            match outcome {
                Some(Ok(proof)) => {
                    return Choice { outcome: Ok(proof), is_settled: is_first };
                }
                // Setting Python up replaces the system's, so its failure is no reason to give up.
                Some(Err(problem)) if !matches!(candidate, Candidate::Bubblewrap(Python::System)) => {
                    failures.push(problem)
                }
                _ => {}
            }
            is_first = false;
        }
        let problem = match failures.into_iter().next() {
            Some(Problem::Python(PythonProblem::SandboxFailed { engine, detail })) => {
                Problem::from(PythonProblem::NoSandbox { detail: format!("{engine}: {detail}") })
            }
            Some(other) => Problem::from(PythonProblem::NoSandbox { detail: reason(other) }),
            None => match self.host(settings).await {
                Ok(host) => Problem::from(PythonProblem::NotInstalled { engine: host.name().await.into() }),
                Err(problem) => problem,
            },
        };
        Choice { outcome: Err(problem), is_settled: false }
    }

    /// bubblewrap comes first, since it starts ten times as fast, unless the settings name an image.
    pub(crate) async fn host(&self, settings: &PythonSettings) -> Result<Host> {
        let mut failures = Vec::new();
        let image_first = named_image(settings).is_some();
        for wants_containers in [image_first, !image_first] {
            let outcome = match wants_containers {
                true if allows_containers(settings) => self.container_host().await,
                false if allows_bubblewrap(settings) => self.bubblewrap_host().await,
                _ => continue,
            };
            match outcome {
                Ok(host) => return Ok(host),
                Err(failure) => failures.push(failure),
            }
        }
        let detail = if failures.is_empty() { "bubblewrap needs Linux".into() } else { failures.join("; ") };
        Err(PythonProblem::NoSandbox { detail }.into())
    }

    async fn container_host(&self) -> Result<Host, String> {
        let engines = ContainerEngine::find(&self.engine_addresses).await;
        let mut engines = engines.map_err(|problem| format!("Docker or Podman: {}", reason(problem)))?;
        Ok(Host::Containers(engines.swap_remove(0)))
    }

    async fn bubblewrap_host(&self) -> Result<Host, String> {
        if let Some(program) = &self.system_bubblewrap {
            match try_out(program, self.folder.trial_workspace().map_err(reason)?.path()).await {
                Ok(()) => return Ok(Host::Bubblewrap(Some(program.clone()))),
                // Before version 0.8 it cannot enforce the policy, and conda-forge's takes its place.
                Err(failure) if failure.contains("Unknown option") => {}
                Err(failure) => return Err(format!("bubblewrap: {failure}")),
            }
        }
        namespace_ban().map_or(Ok(Host::Bubblewrap(None)), |ban| Err(format!("bubblewrap: {ban} forbids it")))
    }

    /// None if there is no bubblewrap.
    pub(crate) async fn prove_bubblewrap(&self, python: &Python) -> Option<Result<Proof>> {
        let way = Bubblewrap { program: self.bubblewrap_program()?, python: python.clone() };
        Some(prove(bubblewrap::NAME, Way::Bubblewrap(way), &self.folder).await)
    }

    /// Our own is there only if the system's would not do.
    pub(crate) fn bubblewrap_program(&self) -> Option<PathBuf> {
        let own = self.folder.environment().prefix().map(|prefix| program_folder(&prefix).join("bwrap"));
        own.filter(|program| program.is_file()).or_else(|| self.system_bubblewrap.clone())
    }

    /// None if engines answer but none has the image.
    async fn prove_image(&self, image: &str) -> Option<Result<Proof>> {
        let engines = match ContainerEngine::find(&self.engine_addresses).await {
            Ok(engines) => engines,
            Err(problem) => {
                return Some(Err(PythonProblem::SandboxFailed {
                    engine: "Docker or Podman".into(),
                    detail: reason(problem),
                }
                .into()));
            }
        };
        for engine in engines {
            if engine.has_image(image).await {
                return Some(self.prove_image_in(&engine, image).await);
            }
        }
        None
    }

    /// Engines map users in several ways, so the proof finds out whose files end up as the user's.
    pub(crate) async fn prove_image_in(&self, engine: &ContainerEngine, image: &str) -> Result<Proof> {
        let name = engine.name().await;
        let way = |user: &str| {
            Way::Containers(Containers { address: engine.address.clone(), image: image.into(), user: user.into() })
        };
        let own = owner_of(self.folder.trial_workspace()?.path()).unwrap_or(ANY_USER.into());
        match prove(name, way(&own), &self.folder).await {
            Err(problem) if own != ROOT => prove(name, way(ROOT), &self.folder).await.or(Err(problem)),
            outcome => outcome,
        }
    }
}

enum Candidate {
    Image(String),
    Bubblewrap(Python),
}

pub fn named_image(settings: &PythonSettings) -> Option<&str> {
    settings.image.as_deref().map(str::trim).filter(|image| !image.is_empty())
}

fn allows_containers(settings: &PythonSettings) -> bool {
    settings.engine != PythonEngine::Bubblewrap
}

fn allows_bubblewrap(settings: &PythonSettings) -> bool {
    HAS_BUBBLEWRAP && settings.engine != PythonEngine::Docker
}
