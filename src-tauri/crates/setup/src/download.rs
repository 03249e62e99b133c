//! A resumable download. A file has its own name only once its hash is right, so a name means a whole, sound file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use footnote_net::{Net, cause, endpoint, header};
use footnote_protocol::parts::Progress;
use footnote_protocol::{Problem, Result, SetupProblem, WebProblem};
use reqwest::Response;
use sha2::{Digest, Sha256};
use url::Url;

use crate::disk::{lock, need_space};

const SILENCE: Duration = Duration::from_secs(60);

pub struct Bundle<'a> {
    /// The folder of the assets on the hub.
    pub path: &'a str,
    pub assets: &'a [Asset<'a>],
}

pub struct Asset<'a> {
    pub name: &'a str,
    pub bytes: u64,
    pub sha256: &'a str,
}

impl Bundle<'_> {
    pub fn progress(&self, folder: &Path) -> Progress {
        let length = |path: PathBuf| fs::metadata(path).ok().map(|file| file.len());
        let on_disk = |asset: &Asset<'_>| match length(folder.join(asset.name)) {
            Some(bytes) if bytes == asset.bytes => bytes,
            // Never all of it, since it has not passed its check.
            _ => length(asset.part(folder)).unwrap_or_default().min(asset.bytes.saturating_sub(1)),
        };
        Progress {
            done: self.assets.iter().map(on_disk).sum(),
            total: self.assets.iter().map(|asset| asset.bytes).sum(),
        }
    }

    pub fn is_installed(&self, folder: &Path) -> bool {
        let Progress { done, total } = self.progress(folder);
        done == total
    }

    /// Dropping the future pauses the download, and calling this again resumes it.
    pub async fn download(
        &self,
        net: &Net,
        hub: &Url,
        folder: &Path,
        report: &(dyn Fn(Progress) + Sync),
    ) -> Result<()> {
        let _lock = lock(folder)?;
        let Progress { done, total } = self.progress(folder);
        need_space(folder, total - done)?;
        for asset in self.assets {
            if fs::metadata(folder.join(asset.name)).is_ok_and(|file| file.len() == asset.bytes) {
                continue;
            }
            let url = endpoint(hub, &format!("{}/{}", self.path, asset.name));
            asset.fetch(net, url, folder, &|| report(self.progress(folder))).await?;
            asset.verify(folder).await?;
        }
        report(self.progress(folder));
        Ok(())
    }

    pub fn remove(&self, folder: &Path) -> Result<()> {
        let _lock = lock(folder)?;
        let files = self.assets.iter().flat_map(|asset| [folder.join(asset.name), asset.part(folder)]);
        files
            .filter(|file| file.exists())
            .try_for_each(|file| fs::remove_file(&file).map_err(|error| Problem::unwritable(&file, &error)))
    }
}

impl Asset<'_> {
    fn part(&self, folder: &Path) -> PathBuf {
        folder.join(format!("{}.part", self.name))
    }

    async fn fetch(&self, net: &Net, url: Url, folder: &Path, report: &(dyn Fn() + Sync)) -> Result<()> {
        let path = self.part(folder);
        let failed = |error| Problem::unwritable(&path, &error);
        let mut written = fs::metadata(&path).map_or(0, |file| file.len());
        if written >= self.bytes {
            return Ok(());
        }
        let mut response = request(net, url, written).await?;
        // A server may ignore the range and send everything.
        if !header(response.headers(), "content-range")
            .is_some_and(|range| range.starts_with(&format!("bytes {written}-")))
        {
            written = 0;
            File::create(&path).map_err(failed)?;
        }
        let mut file = File::options().create(true).append(true).open(&path).map_err(failed)?;
        let broke_off =
            |detail: String| Problem::from(SetupProblem::DownloadBrokeOff { name: self.name.into(), detail });
        let mut reported = 0;
        // One byte too many is enough to fail the check, so an endless reply fills no disk.
        while written <= self.bytes {
            let chunk = tokio::time::timeout(SILENCE, response.chunk())
                .await
                .map_err(|elapsed| broke_off(elapsed.to_string()))?;
            let Some(chunk) = chunk.map_err(|error| broke_off(cause(&error)))? else { break };
            file.write_all(&chunk).map_err(failed)?;
            written += chunk.len() as u64;
            if written - reported >= self.bytes / 200 {
                reported = written;
                report();
            }
        }
        file.sync_all().map_err(failed)
    }

    async fn verify(&self, folder: &Path) -> Result<()> {
        let part = self.part(folder);
        let hashed = tokio::task::spawn_blocking({
            let part = part.clone();
            move || sha256(&part)
        });
        let hash =
            hashed.await.map_err(io::Error::other).flatten().map_err(|error| Problem::unwritable(&part, &error))?;
        if hash != self.sha256 {
            let _ = fs::remove_file(part);
            return Err(SetupProblem::DownloadDamaged { name: self.name.into() }.into());
        }
        fs::rename(&part, folder.join(self.name)).map_err(|error| Problem::unwritable(&part, &error))
    }
}

async fn request(net: &Net, url: Url, from: u64) -> Result<Response> {
    let host = url.host_str().unwrap_or_default();
    let sent = net.download_client(&url)?.get(url.clone()).header("range", format!("bytes={from}-")).send();
    let sent = tokio::time::timeout(SILENCE, sent).await.map_err(|_| WebProblem::TimedOut { host: host.into() })?;
    let response = sent.map_err(|error| WebProblem::Unreachable {
        // The hub redirects to its storage, which may be what cannot be reached.
        host: error.url().and_then(Url::host_str).unwrap_or(host).into(),
        detail: cause(&error),
    })?;
    match response.status() {
        status if status.is_success() => Ok(response),
        status => Err(WebProblem::HttpStatus { url: url.into(), status: status.as_u16() }.into()),
    }
}

fn sha256(path: &Path) -> io::Result<String> {
    let (mut file, mut hasher, mut buffer) = (File::open(path)?, Sha256::new(), vec![0; 1 << 20]);
    loop {
        match file.read(&mut buffer)? {
            0 => return Ok(hex::encode(hasher.finalize())),
            length => hasher.update(&buffer[..length]),
        }
    }
}
