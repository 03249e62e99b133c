//! A real searx, SearXNG's ancestor, whose only engine is a full-text index of a [`Site`].

use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{Page, Process, Site, free_port};

const EXAMPLE_SETTINGS: &str = "/usr/share/doc/searx/examples/settings.yml";
/// Debian's Python has the YAML library, since searx needs it.
const WRITE_SETTINGS: &str = r#"
import sys, yaml
example, target, port, database, tokenizer = sys.argv[1:]
terms = {
    "unicode61": """'"' || replace(replace(:query, '"', ''), ' ', '" OR "') || '"' """,
    "trigram": """(WITH RECURSIVE starts(at) AS (SELECT 1 UNION ALL SELECT at + 1 FROM starts WHERE at < length(:query) - 2)
        SELECT group_concat('"' || substr(replace(:query, '"', ' '), at, 3) || '"', ' OR ') FROM starts)""",
}[tokenizer]
settings = yaml.safe_load(open(example))
settings.pop("checker", None)
settings["server"].update(port=int(port), bind_address="127.0.0.1", secret_key="for tests")
settings["engines"] = [dict(
    name="pages", engine="sqlite", shortcut="p", categories="general", database=database, result_template="default.html",
    timeout=30, query_str=f"""SELECT url, title, snippet(pages, 2, '', '', '…', 30) AS content FROM pages
        WHERE pages MATCH {terms} ORDER BY rank""")]
yaml.safe_dump(settings, open(target, "w"))
"#;

pub struct Searx {
    pub url: String,
    pub site: Site,
    _server: Process,
    _folder: TempDir,
}

impl Searx {
    /// Serves and indexes `articles`, each a path, a title and a text.
    pub async fn start(articles: &[(&str, &str, &str)]) -> Self {
        Self::serving(articles, false).await
    }

    /// The same, with each article on a site of its own.
    pub async fn start_apart(articles: &[(&str, &str, &str)]) -> Self {
        Self::serving(articles, true).await
    }

    async fn serving(articles: &[(&str, &str, &str)], is_apart: bool) -> Self {
        let (folder, site, port) = (tempfile::tempdir().unwrap(), Site::start().await, free_port());
        let (database, settings) = (folder.path().join("web.db"), folder.path().join("settings.yml"));
        let index = rusqlite::Connection::open(&database).unwrap();
        // Chinese has no spaces to split at.
        let tokenizer = if footnote_evidence::is_chinese(articles[0].2) { "trigram" } else { "unicode61" };
        let table =
            format!("CREATE VIRTUAL TABLE pages USING fts5(url UNINDEXED, title, body, tokenize = {tokenizer}); BEGIN");
        index.execute_batch(&table).unwrap();
        for (path, title, text) in articles {
            let own = if is_apart { Some(Site::start().await) } else { None };
            let url = own.as_ref().unwrap_or(&site).put(path, Page::article(title, text));
            index.execute("INSERT INTO pages VALUES (?1, ?2, ?3)", [&*url, title, text]).unwrap();
        }
        index.execute_batch("COMMIT").unwrap();

        let mut python = Command::new("/usr/bin/python3");
        python
            .args(["-c", WRITE_SETTINGS, EXAMPLE_SETTINGS])
            .arg(&settings)
            .arg(port.to_string())
            .arg(&database)
            .arg(tokenizer);
        assert!(python.status().unwrap().success(), "searx is missing; scripts/test installs it");
        let mut searx = Command::new("/usr/bin/searx-run");
        searx.env("SEARX_SETTINGS_PATH", settings).stdout(Stdio::null()).stderr(Stdio::null());
        let server = Process::listening(&mut searx, port).await;
        Self { url: format!("http://127.0.0.1:{port}"), site, _server: server, _folder: folder }
    }
}
