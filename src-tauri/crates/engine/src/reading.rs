//! Reads files and pages into snapshots.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use footnote_net::{Guard, Net, PAGE_MEGABYTES, canonical, parse_address};
use footnote_protocol::settings::WebSettings;
use footnote_protocol::{Problem, Result, SourceKind};
use footnote_reader::{Document, Feed, Origin};
use footnote_store::NewSnapshot;
use url::Url;

use crate::{Engine, blocking, locked};

const PAGE_DEADLINE: Duration = Duration::from_secs(20);
const FILE_MEGABYTES: usize = 2 * PAGE_MEGABYTES;

/// The pages of one turn. Each is downloaded once, so that its parts fit together.
pub struct Pages {
    net: Net,
    pub guard: Guard,
    opened: Mutex<HashMap<String, NewSnapshot>>,
}

impl Pages {
    pub fn new(net: Net, WebSettings { allow_hosts, block_sites, only_sites }: WebSettings) -> Self {
        Self { net, guard: Guard { allow_hosts, block_sites, only_sites }, opened: Mutex::default() }
    }

    /// For before an approval, so that the user is never asked about what would be refused anyway.
    pub fn judged(&self, address: &str) -> Result<Url> {
        let url = parse_address(address)?;
        self.guard.judge(&url).map(|()| url)
    }

    pub async fn open_feed(&self, url: &Url) -> Result<Feed> {
        Ok(download(&self.net, url, &self.guard, footnote_reader::read_feed).await?.1)
    }

    pub async fn open(&self, url: &Url) -> Result<NewSnapshot> {
        let identity = canonical(url);
        if let Some(page) = locked(&self.opened).get(&identity) {
            return Ok(page.clone());
        }
        let (address, document) = download(&self.net, url, &self.guard, footnote_reader::read).await?;
        let page = NewSnapshot {
            identities: vec![canonical(&address), identity.clone()],
            kind: SourceKind::Page,
            title: document.title,
            url: Some(without_fragment(&address)),
            published: document.published,
            text: document.text,
            // The address that led here has been seen, as much as the ones that lead on.
            links: document.links.into_iter().chain([without_fragment(url)]).collect(),
        };
        locked(&self.opened).insert(identity, page.clone());
        Ok(page)
    }
}

pub fn without_fragment(url: &Url) -> String {
    url[..url::Position::AfterQuery].into()
}

/// The address after redirects, and what `read` makes of the bytes.
async fn download<T: Send + 'static>(
    net: &Net,
    url: &Url,
    guard: &Guard,
    read: fn(&[u8], &Origin) -> Result<T>,
) -> Result<(Url, T)> {
    let page = net.fetch(url, guard, PAGE_DEADLINE).await?;
    let origin = Origin { name: page.url.to_string(), url: Some(page.url.clone()), content_type: page.content_type };
    blocking(move || Ok((page.url, read(&page.bytes, &origin)?))).await
}

pub fn read_attachment(path: &Path) -> Result<NewSnapshot> {
    let document = read_file(path)?;
    let place = std::fs::canonicalize(path).unwrap_or_else(|_| path.into());
    Ok(NewSnapshot {
        identities: vec![format!("file:{}", place.display())],
        kind: SourceKind::Document,
        title: name_of(path),
        url: None,
        published: document.published,
        text: document.text,
        links: Vec::new(),
    })
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

fn read_file(path: &Path) -> Result<Document> {
    footnote_reader::read(&read_bytes(path, FILE_MEGABYTES)?, &Origin { name: name_of(path), ..Origin::default() })
}

pub fn read_bytes(path: &Path, megabytes: usize) -> Result<Vec<u8>> {
    let shown = || path.display().to_string();
    let unreadable = |error: std::io::Error| match error.kind() {
        ErrorKind::NotFound => Problem::FileMissing { path: shown() },
        _ => Problem::FileUnreadable { path: shown(), detail: error.to_string() },
    };
    let metadata = std::fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        return Err(Problem::FileIsFolder { path: shown() });
    }
    if metadata.len() > (megabytes << 20) as u64 {
        return Err(Problem::TooLarge { name: shown(), megabytes });
    }
    std::fs::read(path).map_err(unreadable)
}

impl Engine {
    /// The main text of a file, or of an address that the user typed and may therefore be private.
    pub async fn read(&self, input: &str) -> Result<Document> {
        if !input.contains("://") {
            let path = Path::new(input).to_owned();
            return blocking(move || read_file(&path)).await;
        }
        let url = parse_address(input)?;
        let mut allow_hosts = self.settings()?.web.allow_hosts;
        allow_hosts.extend(url.host_str().map(Into::into));
        Ok(download(&self.net, &url, &Guard { allow_hosts, ..Guard::default() }, footnote_reader::read).await?.1)
    }
}
