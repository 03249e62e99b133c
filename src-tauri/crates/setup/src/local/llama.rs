//! The program llama-server: one that Footnote installed, or one that was there already.
//!
//! llama.cpp's own build is preferred. conda-forge's is far slower on some processors, and is for where that cannot be had.

use std::env;
use std::path::PathBuf;

use footnote_net::{Net, parse_address};
use footnote_protocol::{Problem, Result, SetupProblem};
use url::Url;

use super::release::{Release, program_in};
use crate::Report;
use crate::conda::{Environment, program_folder};
use crate::disk::{blocking, need_space, remove_folder};

const GITHUB: &str = "https://github.com";
/// conda-forge's build, as measured on Linux for x86-64.
const PACKAGE_BYTES: u64 = 205_000_000;
const INSTALLED_PACKAGE_BYTES: u64 = 1_100_000_000;
const PACKAGE: &str = "llama.cpp";
/// The oldest build that Footnote is tested with.
const OLDEST_BUILD: u32 = 9222;
/// An app that is started from the desktop often lacks these in its PATH.
const USUAL_FOLDERS: [&str; 4] =
    ["/opt/homebrew/bin", "/usr/local/bin", "/opt/local/bin", "/home/linuxbrew/.linuxbrew/bin"];

/// The settings under `[downloads]`.
#[derive(Default)]
pub struct Mirrors {
    pub hub: Option<Url>,
    pub github: Option<Url>,
}

pub struct Llama {
    pub release: Option<Release>,
    pub release_folder: PathBuf,
    pub environment: Environment,
    /// Used in place of any other.
    pub chosen: Option<PathBuf>,
}

impl Llama {
    /// Only our own can meet `needs_build`, since packaged builds do not report their number reliably.
    pub fn program(&self, needs_build: Option<u32>) -> Option<PathBuf> {
        let released = || self.release_for(needs_build)?.program(&self.release_folder);
        let packaged = || program_in(program_folder(&self.environment.prefix()?));
        self.chosen.clone().or_else(released).or_else(|| match needs_build {
            Some(needed) => packaged().filter(|_| self.packaged_build() >= Some(needed)),
            None => packaged().or_else(system_program),
        })
    }

    /// Returns 0 if there is a program.
    pub fn download_bytes(&self) -> u64 {
        match self.program(None) {
            Some(_) => 0,
            None => self.release_for(None).map_or(PACKAGE_BYTES, |release| release.bytes),
        }
    }

    /// Returns 0 unless conda-forge's build is in use, and the release could take its place.
    pub fn update_bytes(&self) -> u64 {
        let is_packaged = self.program(None).is_some_and(|program| program.starts_with(&self.environment.folder));
        self.release_for(None).filter(|_| is_packaged).map_or(0, |release| release.bytes)
    }

    pub async fn install(
        &self,
        net: &Net,
        mirrors: &Mirrors,
        needs_build: Option<u32>,
        report: Report<'_>,
    ) -> Result<()> {
        if let Some(release) = self.release_for(needs_build) {
            match self.install_release(release, net, mirrors, report).await {
                Err(Problem::Web(_) | Problem::Setup(SetupProblem::LlamaUnfit { .. })) => {}
                outcome => return outcome,
            }
        }
        need_space(&self.environment.folder, INSTALLED_PACKAGE_BYTES)?;
        // On macOS the preferred build uses Metal, which the system has.
        let variant = if cfg!(target_os = "macos") { "*" } else { "cpu*" };
        let spec = format!("{PACKAGE} >={} {variant}", needs_build.unwrap_or(OLDEST_BUILD));
        self.environment.install(net, mirrors.hub.as_ref(), &[spec], report).await?;
        let missing =
            || Problem::from(SetupProblem::PackagesFailed { detail: format!("{PACKAGE} came without llama-server") });
        self.program(needs_build).map(drop).ok_or_else(missing)
    }

    /// Leaves conda-forge's build for the caller to remove, once nothing runs it.
    pub async fn update(&self, net: &Net, mirrors: &Mirrors, report: Report<'_>) -> Result<()> {
        match self.release_for(None) {
            Some(release) => self.install_release(release, net, mirrors, report).await,
            None => Ok(()),
        }
    }

    pub async fn remove(&self) -> Result<()> {
        let folder = self.release_folder.clone();
        blocking(move || remove_folder(&folder)).await?;
        self.environment.remove().await
    }

    async fn install_release(&self, release: &Release, net: &Net, mirrors: &Mirrors, report: Report<'_>) -> Result<()> {
        let folder = &self.release_folder;
        // One mirror may have everything.
        let is_downloaded = match (&mirrors.github, &mirrors.hub) {
            (None, Some(mirror)) => release.download(net, mirror, folder, report).await.is_ok(),
            _ => false,
        };
        if !is_downloaded {
            let site = mirrors.github.clone().map_or_else(|| parse_address(GITHUB), Ok)?;
            release.download(net, &site, folder, report).await?;
        }
        release.put_in_place(&self.release_folder).await
    }

    fn release_for(&self, needs_build: Option<u32>) -> Option<&Release> {
        let is_usable =
            |release: &&Release| Some(release.build) >= needs_build && !release.is_unfit(&self.release_folder);
        self.release.as_ref().filter(is_usable)
    }

    fn packaged_build(&self) -> Option<u32> {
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
