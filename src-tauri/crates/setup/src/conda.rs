//! Programs from conda-forge, installed into a folder of Footnote's own. Packages' scripts are never run.

mod progress;
mod solve;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use footnote_net::Net;
use footnote_protocol::parts::{Progress, Stage};
use footnote_protocol::{Problem, Result, SetupProblem};
use rattler::install::Installer;
use rattler::package_cache::PackageCache;
use tokio::sync::watch;
use tokio::time::timeout;
use url::Url;

use self::progress::Tally;
use crate::Report;
use crate::disk::{Lock, blocking, lock, remove_folder};
use crate::text::innermost_cause;

const SILENCE: Duration = Duration::from_secs(180);
const REPORT_PAUSE: Duration = Duration::from_millis(100);
/// Long enough for a cancelled installation to wind down.
const LOCK_WAIT: Duration = Duration::from_secs(5);
/// rattler's own variable, by which a cache is shared with other programs. Such a cache is not ours to remove.
const SHARED_CACHE: &str = "RATTLER_CACHE_DIR";

/// A folder that holds a prefix and its package cache. The two share their files through hard links.
#[derive(Clone)]
pub struct Environment {
    pub folder: PathBuf,
}

impl Environment {
    /// None unless an installation ran to its end.
    pub fn prefix(&self) -> Option<PathBuf> {
        self.mark().exists().then(|| self.prefix_folder())
    }

    pub fn version_of(&self, package: &str) -> Option<String> {
        fs::read_dir(self.prefix()?.join("conda-meta")).ok()?.find_map(|record| {
            let file = record.ok()?.file_name().into_string().ok()?;
            let (name, version) = file.rsplit_once('-')?.0.rsplit_once('-')?;
            (name == package).then(|| version.into())
        })
    }

    /// Makes the prefix hold just `specs` and what they need. After a cancel, whole packages are not downloaded again.
    pub async fn install(&self, net: &Net, mirror: Option<&Url>, specs: &[String], report: Report<'_>) -> Result<()> {
        report(Stage::Installing, Progress::default());
        let (sender, mut progress) = watch::channel(Progress::default());
        let (environment, net, mirror, specs) = (self.clone(), net.clone(), mirror.cloned(), specs.to_vec());
        // rattler spawns its downloads as tasks, so only ending their runtime cancels them.
        let installed = blocking(move || {
            let _lock = environment.lock_patiently()?;
            let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build();
            runtime.map_err(failed)?.block_on(async {
                tokio::select! {
                    outcome = environment.fill(&net, mirror.as_ref(), &specs, Tally::new(sender.clone())) => outcome,
                    () = sender.closed() => Err(Problem::Stopped),
                }
            })
        });
        let relay_until_silent = async {
            while let Ok(changed) = timeout(SILENCE, progress.changed()).await {
                if changed.is_ok() {
                    let latest = *progress.borrow_and_update();
                    report(Stage::Installing, latest);
                }
                tokio::time::sleep(REPORT_PAUSE).await;
            }
        };
        tokio::select! {
            outcome = installed => outcome?,
            () = relay_until_silent => {
                return Err(SetupProblem::PackagesFailed { detail: format!("nothing came for {} s", SILENCE.as_secs()) }.into());
            }
        }
        let last = *progress.borrow();
        report(Stage::Installing, last);
        Ok(())
    }

    pub async fn remove(&self) -> Result<()> {
        let environment = self.clone();
        blocking(move || {
            let lock = environment.lock_patiently()?;
            // The mark goes first, so that a removal that fails half-way does not look installed.
            let _ = fs::remove_file(environment.mark());
            remove_folder(&environment.prefix_folder())?;
            remove_folder(&environment.own_cache())?;
            drop(lock);
            remove_folder(&environment.folder)
        })
        .await
    }

    async fn fill(&self, net: &Net, mirror: Option<&Url>, specs: &[String], tally: Tally) -> Result<()> {
        let cache = std::env::var_os(SHARED_CACHE).filter(|path| !path.is_empty());
        let cache = cache.map_or_else(|| self.own_cache(), PathBuf::from);
        let (client, packages) = solve::packages_for(specs, net, mirror, &cache, &tally).await?;
        // With no mark to take away, whatever is there was left by an installation that broke off.
        if fs::remove_file(self.mark()).is_err() {
            remove_folder(&self.prefix_folder())?;
        }
        let installer = Installer::new().with_package_cache(PackageCache::new(cache.join("pkgs")));
        let installer = installer.with_download_client(client).with_execute_link_scripts(false).with_reporter(tally);
        installer.install(self.prefix_folder(), packages).await.map_err(failed)?;
        fs::write(self.mark(), "").map_err(|error| Problem::unwritable(&self.folder, &error))
    }

    fn lock_patiently(&self) -> Result<Lock> {
        let began = std::time::Instant::now();
        loop {
            match lock(&self.folder) {
                Err(Problem::Setup(SetupProblem::DownloadBusy)) if began.elapsed() < LOCK_WAIT => {
                    std::thread::sleep(REPORT_PAUSE)
                }
                outcome => return outcome,
            }
        }
    }

    fn prefix_folder(&self) -> PathBuf {
        self.folder.join("prefix")
    }

    fn own_cache(&self) -> PathBuf {
        self.folder.join("cache")
    }

    fn mark(&self) -> PathBuf {
        self.folder.join("installed")
    }
}

/// Where conda puts a program that is not a Python script.
pub fn program_folder(prefix: &Path) -> PathBuf {
    prefix.join(if cfg!(windows) { r"Library\bin" } else { "bin" })
}

fn failed(error: impl std::error::Error + 'static) -> Problem {
    let (what, why) = (error.to_string(), innermost_cause(&error));
    SetupProblem::PackagesFailed {
        detail: if what.contains(&why) { what } else { format!("{what}: {why}") }.trim().into(),
    }
    .into()
}
