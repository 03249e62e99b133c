//! The web, as the tools of one turn see it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use footnote_browser::{Browser, Rendered, Tab};
use footnote_net::{Download, Guard, Net, canonical, parse_address, without_fragment};
use footnote_process::OwnExecutable;
use footnote_protocol::settings::WebSettings;
use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result, SourceKind, WebProblem};
use footnote_reader::{Document, Feed, Origin};
use footnote_setup::blocking;
use footnote_store::NewSnapshot;
use parking_lot::Mutex;
use tokio::sync::OnceCell;
use url::Url;

use crate::documents::{Documents, origin_of};
use crate::tables::format_of;

pub(super) const DEADLINE: Duration = Duration::from_secs(20);
/// These are the content types of data. A download whose name has no such ending is given one.
const DATA: [(&str, &str); 5] = [
    ("csv", ".csv"),
    ("tab-separated", ".tsv"),
    ("ndjson", ".jsonl"),
    ("spreadsheetml", ".xlsx"),
    ("ms-excel", ".xls"),
];

pub struct Pages {
    pub net: Net,
    pub guard: Guard,
    documents: Documents,
    own: OwnExecutable,
    /// Each page is downloaded once, so that its parts fit together.
    opened: Mutex<HashMap<String, Opened>>,
    browser_program: Option<PathBuf>,
    /// The browser is started when it is first needed, and ends with the turn.
    browser: OnceCell<Browser>,
}

#[derive(Clone)]
pub struct NewFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone)]
pub struct Opened {
    pub page: Result<NewSnapshot>,
    /// This is set for a download, and not for a page.
    pub file: Option<NewFile>,
}

impl Pages {
    pub(super) fn new(net: Net, documents: Documents, own: OwnExecutable, web: WebSettings) -> Self {
        Self {
            net,
            guard: Guard { allow_hosts: web.allow_hosts, block_sites: web.block_sites, only_sites: web.only_sites },
            documents,
            own,
            opened: Mutex::default(),
            browser_program: footnote_browser::find(&web.browser),
            browser: OnceCell::new(),
        }
    }

    /// Call this before an approval, so that the user is never asked about an address that would be refused anyway.
    pub fn judged(&self, address: &str) -> Result<Url> {
        let url = parse_address(address)?;
        self.guard.judge(&url)?;
        Ok(url)
    }

    pub async fn download(&self, url: &Url) -> Result<Download> {
        self.net.fetch(url, &self.guard, DEADLINE).await
    }

    pub async fn open_feed(&self, url: &Url) -> Result<Feed> {
        let download = self.download(url).await?;
        blocking(move || footnote_reader::read_feed(&download.bytes, &origin_of(&download))).await
    }

    pub async fn open(&self, url: &Url) -> Result<Opened> {
        if let Some(opened) = self.opened.lock().get(&canonical(url)) {
            return Ok(opened.clone());
        }
        let opened = self.interpret(url, self.download(url).await?).await;
        self.opened.lock().insert(canonical(url), opened.clone());
        Ok(opened)
    }

    /// `asked` is the address before redirects.
    pub async fn interpret(&self, asked: &Url, download: Download) -> Opened {
        let read = self.documents.read_download(&download).await;
        let (mut name, kind) = (download.file_name(), download.content_type.as_deref().unwrap_or_default());
        if let Some((_, ending)) = DATA.iter().find(|(sign, _)| kind.contains(sign) && format_of(&name).is_none()) {
            name += ending;
        }
        let is_file = matches!(
            read,
            Err(Problem::Reader(ReaderProblem::UnsupportedContent { .. }) | Problem::File(FileProblem::TooLarge { .. }))
        ) || footnote_reader::is_picture(&download.bytes, "")
            || footnote_reader::is_archive(&download.bytes)
            || download.disposition.as_ref().is_some_and(|header| header.starts_with("attachment"))
            || format_of(&name).is_some() && !kind.contains("html");
        Opened {
            page: read.map(|document| snapshot(asked, &download.url, document)),
            file: is_file.then(|| NewFile { name, bytes: download.bytes.into() }),
        }
    }

    pub fn has_ocr(&self) -> bool {
        self.documents.has_ocr()
    }

    /// Returns a scan as OCR reads it. It takes the place of the failure to read it.
    pub async fn read_scan(&self, url: &Url) -> Result<NewSnapshot> {
        let download = self.download(url).await?;
        let page = snapshot(url, &download.url, self.documents.read_download_with_ocr(&download, None).await?);
        self.opened.lock().insert(canonical(url), Opened { page: Ok(page.clone()), file: None });
        Ok(page)
    }

    pub fn has_browser(&self) -> bool {
        self.browser_program.is_some()
    }

    pub async fn open_tab(&self, url: &Url) -> Result<Tab> {
        let program = self.browser_program.as_ref().ok_or(WebProblem::NoBrowser)?;
        let launch = || Browser::launch(program, &self.own, self.net.clone(), self.guard.clone());
        self.browser.get_or_try_init(launch).await?.open(url).await
    }

    /// Returns the page once its scripts have run. It takes the place of the empty shell.
    pub async fn render(&self, url: &Url) -> Result<NewSnapshot> {
        let mut tab = self.open_tab(url).await?;
        let rendered = tab.read().await;
        tab.close().await;
        let page = Self::read_rendered(url, rendered?).await?;
        self.opened.lock().insert(canonical(url), Opened { page: Ok(page.clone()), file: None });
        Ok(page)
    }

    pub async fn read_rendered(asked: &Url, Rendered { url, title, html, text, .. }: Rendered) -> Result<NewSnapshot> {
        let address = parse_address(&url)?;
        let origin = Origin { name: url.clone(), url: Some(address.clone()), content_type: None, ..Origin::default() };
        let document = match blocking(move || footnote_reader::read_rendered(&html, &origin)).await {
            // A page of nothing but controls or links has no main text, and is still worth seeing.
            Err(Problem::Reader(ReaderProblem::NoText { .. })) if !text.trim().is_empty() => {
                Document { title: if title.is_empty() { url } else { title }, text, ..Document::default() }
            }
            read => read?,
        };
        Ok(snapshot(asked, &address, document))
    }
}

fn snapshot(
    asked: &Url,
    address: &Url,
    Document { title, text, author, published, links, pages, outline, tables, doi, work }: Document,
) -> NewSnapshot {
    NewSnapshot {
        identities: vec![canonical(address), canonical(asked)],
        kind: SourceKind::Page,
        title,
        url: Some(without_fragment(address)),
        published,
        author,
        text,
        // The address that led here has been seen, as much as the ones that lead on.
        links: links.into_iter().chain([without_fragment(asked)]).collect(),
        pages,
        outline,
        tables,
        picture: None,
        doi,
        file: None,
        work,
    }
}
