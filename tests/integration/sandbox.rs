//! The Python sandbox. Each behaviour is one function, which runs on real bubblewrap and on real Podman.

mod choosing;
mod isolation;
mod limits;
mod running;

use std::path::PathBuf;

use footnote_protocol::settings::{PythonEngine, PythonSettings};
use footnote_sandbox::{Run, Runner, Sandbox};
use tempfile::TempDir;

use crate::support::*;

macro_rules! on_both_engines {
    ($($module:ident::$behaviour:ident,)*) => {
        mod on_bubblewrap {
            $(#[tokio::test]
            #[ignore = "needs bubblewrap and conda-forge; scripts/test runs it"]
            async fn $behaviour() {
                super::$module::$behaviour(&super::Desk::with_bubblewrap().await).await;
            })*
        }
        mod on_podman {
            $(#[tokio::test]
            #[ignore = "needs Podman and the test image; scripts/test runs it"]
            async fn $behaviour() {
                super::$module::$behaviour(&super::Desk::with_podman().await).await;
            })*
        }
    };
}

on_both_engines! {
    running::code_runs_as_in_a_notebook,
    running::figures_become_files,
    limits::each_limit_ends_the_code_with_its_own_problem,
    isolation::the_host_is_out_of_reach,
    isolation::nothing_outlives_a_run,
}

/// A data folder with Python set up, and a workspace.
struct Desk {
    sandbox: Sandbox,
    settings: PythonSettings,
    podman: Option<Podman>,
    folder: TempDir,
}

impl Desk {
    /// With no Python set up, and no container engine.
    fn bare(engine: PythonEngine) -> Self {
        let folder = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(folder.path().join("工作 space/uploads")).unwrap();
        let no_engine = format!("unix://{}/no-engine", folder.path().display());
        let sandbox = Sandbox::new(&folder.path().join("data")).with_engine_at(&no_engine);
        // No test should end by the clock on a busy machine.
        let settings = PythonSettings { engine, timeout_seconds: 300, ..Default::default() };
        Self { sandbox, settings, podman: None, folder }
    }

    async fn with_bubblewrap() -> Self {
        let desk = Self::bare(PythonEngine::Bubblewrap);
        link_prepared_python(&desk.folder.path().join("data")).await;
        desk
    }

    async fn with_podman() -> Self {
        let (desk, podman) = (Self::bare(PythonEngine::Docker), Podman::start().await);
        Self {
            sandbox: desk.sandbox.with_engine_at(&podman.docker_host),
            settings: PythonSettings { image: Some(Podman::PYTHON_IMAGE.into()), ..desk.settings },
            podman: Some(podman),
            folder: desk.folder,
        }
    }

    /// Within the workspace.
    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join("工作 space").join(name)
    }

    fn files(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    async fn runner(&self) -> Runner {
        self.sandbox.runner(&self.settings).await.unwrap().unwrap()
    }

    async fn run(&self, code: &str) -> Run {
        self.run_with(&self.settings, code).await
    }

    async fn run_with(&self, settings: &PythonSettings, code: &str) -> Run {
        self.sandbox.runner(settings).await.unwrap().unwrap().run(code, &self.path("")).await.unwrap()
    }

    /// Of code that must run with no error or warning.
    async fn output(&self, code: &str) -> String {
        let run = self.run(code).await;
        assert_eq!((run.problem, run.errors.as_str()), (None, ""), "{code}");
        run.output
    }

    fn containers(&self) -> usize {
        self.podman.as_ref().map_or(0, |podman| podman.containers().len())
    }
}
