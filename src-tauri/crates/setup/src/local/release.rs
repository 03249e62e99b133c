//! llama.cpp's own release builds, which choose their CPU code as they start. They are data, in releases.json.
//!
//! A Vulkan build has the CPU code too, and uses that where it finds no graphics card.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::Duration;

use footnote_net::Net;
use footnote_protocol::parts::Stage;
use footnote_protocol::{Problem, Result, SetupProblem};
use serde::Deserialize;
use url::Url;

use super::server::ON_CPU;
use crate::disk::{blocking, lock, remove_folder};
use crate::{Asset, Bundle, Report};

/// macOS and virus scanners look a new program over before it starts.
const FIRST_START: Duration = Duration::from_secs(120);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Release {
    /// The operating system and the processor, as Rust names them.
    pub system: String,
    pub build: u32,
    pub file: String,
    pub bytes: u64,
    pub sha256: String,
}

fn releases() -> Vec<Release> {
    serde_json::from_str(include_str!("releases.json")).expect("a test reads releases.json")
}

pub fn for_this_system() -> Option<Release> {
    releases().into_iter().find(|release| release.system == format!("{OS} {ARCH}"))
}

impl Release {
    pub(super) fn program(&self, folder: &Path) -> Option<PathBuf> {
        program_in(self.own_folder(folder))
    }

    /// Whether it was tried on this computer, and did not start.
    pub(super) fn is_unfit(&self, folder: &Path) -> bool {
        self.own_folder(folder).with_extension("unfit").exists()
    }

    /// `site` is GitHub or a mirror of it.
    pub(super) async fn download(&self, net: &Net, site: &Url, folder: &Path, report: Report<'_>) -> Result<()> {
        let path = format!("ggml-org/llama.cpp/releases/download/b{}", self.build);
        let assets = [Asset { name: &self.file, bytes: self.bytes, sha256: &self.sha256 }];
        Bundle { path: &path, assets: &assets }
            .download(net, site, folder, &|progress| report(Stage::Installing, progress))
            .await
    }

    /// The downloaded build gets its folder only once it has been seen to start.
    pub(super) async fn put_in_place(&self, folder: &Path) -> Result<()> {
        let _lock = lock(folder)?;
        let (archive, scratch) = (folder.join(&self.file), folder.join("unpacked"));
        let unpacked = {
            let (archive, scratch) = (archive.clone(), scratch.clone());
            blocking(move || {
                remove_folder(&scratch)?;
                unpack(&archive, &scratch).map_err(|error| Problem::unwritable(&scratch, &error))
            })
        };
        let unpacked = unpacked.await?;
        let (started, place) = (try_out(&unpacked).await, self.own_folder(folder));
        remove_folder(&place)?;
        let noted = match &started {
            Ok(()) => fs::rename(&unpacked, &place),
            Err(detail) => fs::write(place.with_extension("unfit"), detail),
        };
        noted.and_then(|()| fs::remove_file(archive)).map_err(|error| Problem::unwritable(folder, &error))?;
        remove_folder(&scratch)?;
        started.map_err(|detail| SetupProblem::LlamaUnfit { detail }.into())
    }

    fn own_folder(&self, folder: &Path) -> PathBuf {
        folder.join(format!("b{}", self.build))
    }
}

pub(super) fn program_in(folder: PathBuf) -> Option<PathBuf> {
    Some(folder.join(format!("llama-server{EXE_SUFFIX}"))).filter(|program| program.is_file())
}

/// Returns the folder of the programs. A zip has them at its top, and a tar in one folder.
fn unpack(archive: &Path, into: &Path) -> io::Result<PathBuf> {
    let file = File::open(archive)?;
    if archive.extension().is_some_and(|extension| extension == "zip") {
        zip::ZipArchive::new(file)?.extract(into)?;
    } else {
        tar::Archive::new(flate2::read::GzDecoder::new(file)).unpack(into)?;
    }
    let mut inner = fs::read_dir(into)?.flatten().map(|entry| entry.path());
    Ok(inner.find(|folder| program_in(folder.clone()).is_some()).unwrap_or_else(|| into.into()))
}

/// A Linux may be too old for it, and any system may lack one of its libraries.
async fn try_out(folder: &Path) -> Result<(), String> {
    let mut command = tokio::process::Command::new(program_in(folder.into()).ok_or("it has no llama-server")?);
    footnote_process::detach_from_terminal(&mut command);
    let ran = command.arg("--version").envs(ON_CPU).stdin(Stdio::null()).kill_on_drop(true).output();
    // A program that is only slow to start has its libraries.
    let Ok(ran) = tokio::time::timeout(FIRST_START, ran).await else { return Ok(()) };
    match ran.map_err(|error| error.to_string())? {
        output if output.status.success() => Ok(()),
        output => {
            Err(crate::text::with_end_of_log(&output.status.to_string(), &String::from_utf8_lossy(&output.stderr)))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn this_system_has_a_build_and_each_is_pinned() {
        assert!(for_this_system().is_some());
        for release in releases() {
            assert_eq!(hex::decode(&release.sha256).unwrap().len(), 32);
            assert!(release.file.starts_with(&format!("llama-b{}-bin-", release.build)));
        }
    }

    #[test]
    fn a_zip_has_its_programs_at_the_top() {
        let folder = tempfile::tempdir().unwrap();
        let mut zip = zip::ZipWriter::new(File::create(folder.path().join("a.zip")).unwrap());
        zip.start_file(format!("llama-server{EXE_SUFFIX}"), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(b"program").unwrap();
        zip.finish().unwrap();
        assert!(program_in(unpack(&folder.path().join("a.zip"), &folder.path().join("out")).unwrap()).is_some());
    }
}
