//! Runs a model's Python in a container or under bubblewrap, and never without one of them.
//!
//! An engine keeps the code from the network and the host. Inside, a guard holds it to the limits of the policy, and a
//! driver runs it. The crate's README says what each engine does not protect.

mod bubblewrap;
mod choice;
mod container;
mod exchange;
mod folder;
mod guest;
mod install;
mod memory;
mod output;
mod platform;
mod policy;
mod proof;
mod runner;

use std::path::{Path, PathBuf};

use footnote_protocol::parts::PythonView;
use footnote_protocol::settings::{PythonEngine, PythonSettings};
use footnote_protocol::{Problem, PythonProblem, Result};
use footnote_setup::containers::usual_addresses;

use crate::choice::Choice;
use crate::folder::Folder;
use crate::install::{BASE_IMAGE, CONDA_DOWNLOAD_BYTES, IMAGE_DOWNLOAD_BYTES};
use crate::policy::Policy;
use crate::proof::{Proof, USUAL_LIBRARIES};
pub use crate::runner::{Run, Runner};

/// Cheap to clone. Its state is in the data folder, so the window and the command agree.
#[derive(Clone)]
pub struct Sandbox {
    folder: Folder,
    engine_addresses: Vec<String>,
    system_bubblewrap: Option<PathBuf>,
    base_image: String,
}

impl Sandbox {
    pub fn new(data_folder: &Path) -> Self {
        Self {
            folder: Folder::within(data_folder),
            engine_addresses: usual_addresses(),
            system_bubblewrap: platform::system_bubblewrap(),
            base_image: BASE_IMAGE.into(),
        }
    }

    /// With only the container engine at `address`, which has the form of `DOCKER_HOST`.
    pub fn with_engine_at(self, address: &str) -> Self {
        Self { engine_addresses: vec![address.into()], ..self }
    }

    /// As if this were the system's bubblewrap.
    pub fn with_bubblewrap(self, program: Option<&Path>) -> Self {
        Self { system_bubblewrap: program.map(PathBuf::from), ..self }
    }

    /// For `install` to build on.
    pub fn with_base_image(self, image: &str) -> Self {
        Self { base_image: image.into(), ..self }
    }

    /// None if Python is switched off. Quick once the answer is known, even to another process.
    pub async fn runner(&self, settings: &PythonSettings) -> Result<Option<Runner>> {
        if settings.engine == PythonEngine::Off {
            return Ok(None);
        }
        let Proof { engine, way, libraries, font_list } = match self.recall(&self.memory_key(settings)) {
            Some(outcome) => outcome?,
            None => self.choose_and_remember(settings).await.outcome?,
        };
        let (policy, folder) = (Policy::new(settings), self.folder.clone());
        Ok(Some(Runner { engine, libraries, way, policy, font_list: font_list.into(), folder }))
    }

    /// Always proves afresh.
    pub async fn view(&self, settings: &PythonSettings) -> PythonView {
        let mut view = PythonView {
            engine: None,
            problem: None,
            is_installed: self.folder.environment().prefix().is_some() || self.folder.built_image().is_some(),
            libraries: Vec::new(),
            download_bytes: if platform::HAS_BUBBLEWRAP { CONDA_DOWNLOAD_BYTES } else { IMAGE_DOWNLOAD_BYTES },
        };
        if settings.engine == PythonEngine::Off {
            return view;
        }
        match self.choose_and_remember(settings).await.outcome {
            Ok(Proof { engine, libraries, .. }) => {
                // An image that the settings name needs no setting up once the engine has it.
                view.is_installed |= engine != bubblewrap::NAME;
                view.engine = Some(engine);
                view.libraries = libraries.into_iter().filter(|name| USUAL_LIBRARIES.contains(&&**name)).collect();
            }
            Err(problem) => {
                if let Problem::Python(PythonProblem::NotInstalled { engine }) = &problem {
                    view.engine = Some(engine.clone());
                }
                view.problem = Some(problem);
            }
        }
        if view.engine.as_ref().is_some_and(|engine| engine != bubblewrap::NAME) {
            view.download_bytes = IMAGE_DOWNLOAD_BYTES;
        }
        view
    }

    /// Removes the containers whose owner has died. With none, it asks no engine.
    pub async fn clear_leftovers(&self) {
        container::clear_ownerless(&self.folder.owners()).await;
    }

    async fn choose_and_remember(&self, settings: &PythonSettings) -> Choice {
        // Taken first, so that a change during the proof is not taken as proven.
        let key = self.memory_key(settings);
        let choice = self.choose(settings).await;
        self.remember(key, &choice);
        choice
    }
}

/// Compiles only if the window can run these as tasks.
#[cfg(test)]
fn _futures_are_send(sandbox: Sandbox, runner: Runner, net: footnote_net::Net, settings: PythonSettings) -> impl Send {
    async move {
        let _ = (sandbox.runner(&settings).await, sandbox.view(&settings).await, runner.run("", Path::new("")).await);
        let _ = (sandbox.install(&net, None, &settings, &|_, _| {}).await, sandbox.remove().await);
        sandbox.clear_leftovers().await;
    }
}
