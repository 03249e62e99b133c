//! The program llama-server: one that Footnote installed, or one that was there already.

use std::env;
use std::path::PathBuf;

use footnote_net::Net;
use footnote_protocol::{Problem, Result, SetupProblem};
use url::Url;

use crate::Report;
use crate::conda::{Environment, program_folder};

/// As measured on Linux for x86-64.
pub const DOWNLOAD_BYTES: u64 = 205_000_000;
pub const INSTALLED_BYTES: u64 = 1_100_000_000;

const PACKAGE: &str = "llama.cpp";
/// The build that Footnote is tested with.
const OLDEST_BUILD: u32 = 9222;
/// An app that is started from the desktop often lacks these in its PATH.
const USUAL_FOLDERS: [&str; 4] =
    ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin", "/home/linuxbrew/.linuxbrew/bin"];

pub struct Llama {
    pub environment: Environment,
    /// Used in place of any other.
    pub chosen: Option<PathBuf>,
}

impl Llama {
    /// Only our own can meet `needs_build`, since packaged builds do not report their number reliably.
    pub fn program(&self, needs_build: Option<u32>) -> Option<PathBuf> {
        let own = || program_in(program_folder(&self.environment.prefix()?));
        self.chosen.clone().or_else(|| match needs_build {
            Some(needed) => own().filter(|_| self.own_build() >= Some(needed)),
            None => own().or_else(system_program),
        })
    }

    pub async fn install(
        &self,
        net: &Net,
        mirror: Option<&Url>,
        needs_build: Option<u32>,
        report: Report<'_>,
    ) -> Result<()> {
        // On macOS the preferred build uses Metal, which the system has.
        let variant = if cfg!(target_os = "macos") { "*" } else { "cpu*" };
        let spec = format!("{PACKAGE} >={} {variant}", needs_build.unwrap_or(OLDEST_BUILD));
        self.environment.install(net, mirror, &[spec], report).await?;
        let missing =
            || Problem::from(SetupProblem::PackagesFailed { detail: format!("{PACKAGE} came without llama-server") });
        self.program(needs_build).map(drop).ok_or_else(missing)
    }

    fn own_build(&self) -> Option<u32> {
        self.environment.version_of(PACKAGE)?.parse().ok()
    }
}

fn system_program() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let in_home = env::home_dir().map(|home| home.join(".local/bin"));
    let folders = env::split_paths(&path).chain(in_home).chain(USUAL_FOLDERS.map(PathBuf::from));
    // A relative entry would run whatever lies in the current folder.
    folders.filter(|folder| folder.is_absolute()).find_map(program_in)
}

fn program_in(folder: PathBuf) -> Option<PathBuf> {
    Some(folder.join(format!("llama-server{}", env::consts::EXE_SUFFIX))).filter(|program| program.is_file())
}
