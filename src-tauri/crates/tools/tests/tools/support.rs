use std::sync::Arc;

use footnote_agent::Registry;
use footnote_process::OwnExecutable;
use footnote_protocol::record::Outcome;
use footnote_protocol::window::Ask;
use footnote_record::Recorder;
use footnote_services::config::Config;
use footnote_services::databases::Databases;
use footnote_services::documents::Documents;
use footnote_services::library::Library;
use footnote_services::mcp::McpServers;
use footnote_services::meaning::Meaning;
use footnote_services::python::Python;
use footnote_services::search::Search;
use footnote_services::web::Web;
use footnote_store::{History, Home};
use footnote_tools::Toolbox;
use serde_json::Value;
use tempfile::TempDir;

/// One session with the default settings.
pub struct Bench {
    pub toolbox: Toolbox,
    pub recorder: Recorder,
    _folder: TempDir,
}

impl Bench {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        let history = Arc::new(History::open(&home).unwrap());
        let session = history.create("").unwrap();
        let (recorder, _) = Recorder::open(history, &session, None, tokio::sync::mpsc::unbounded_channel().0).unwrap();
        let own = OwnExecutable(folder.path().join("no-such-program"));
        let meaning = Meaning::new(folder.path());
        let config = Config::new(home);
        let documents = Documents::new(config.clone(), own.clone());
        let toolbox = Toolbox {
            databases: Databases::new(config.clone()),
            library: Library::new(config.clone(), documents.clone(), meaning.clone()),
            mcp: McpServers::new(config.clone(), own.clone()),
            python: Python::new(config.clone()),
            search: Search::new(config.clone()),
            web: Web::new(config.clone(), documents.clone(), own),
            config,
            documents,
            meaning,
            is_for_guest: false,
        };
        Self { toolbox, recorder, _folder: folder }
    }

    /// The turn is offline, so neither the network nor the keychain is used.
    pub async fn registry(&self) -> Registry<'_> {
        let (settings, ask) = (self.toolbox.config.settings().unwrap(), Ask { offline: true, ..Ask::default() });
        Registry::new(self.toolbox.without_python(&settings, &ask).await.built_in(), &self.recorder, 2000)
    }

    pub async fn call(&self, tool: &str, arguments: Value) -> Outcome {
        self.registry().await.call(tool, arguments.to_string()).await.unwrap()
    }
}
