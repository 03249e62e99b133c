use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::{Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, Command};

use super::Model;

/// Beside the command that cargo built, unless `FOOTNOTE_TEST_PROGRAMS` names a release's folder or an installed one.
pub fn program(name: &str) -> PathBuf {
    let built = || Path::new(env!("CARGO_BIN_EXE_footnote")).parent().unwrap().into();
    let folder = std::env::var_os("FOOTNOTE_TEST_PROGRAMS").map_or_else(built, PathBuf::from);
    folder.join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// The command, with a data folder and a working folder of its own, and none of the developer's keys or proxies.
pub struct App {
    folder: TempDir,
    pub env: BTreeMap<String, String>,
}

pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub async fn of(child: Child) -> Self {
        let Output { status, stdout, stderr } = child.wait_with_output().await.unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { code: status.code().unwrap_or(-1), stdout: text(stdout), stderr: text(stderr) }
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {}\n{}", self.stdout, self.stderr))
    }
}

impl App {
    pub fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().display();
        let env = [
            ("HOME", root.to_string()),
            ("FOOTNOTE_HOME", format!("{root}/data")),
            ("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={root}/no-keychain")),
            ("DOCKER_HOST", format!("unix://{root}/no-engine")),
            ("PATH", std::env::var("PATH").unwrap()),
            ("LANG", "en_US.UTF-8".into()),
            ("TZ", "Asia/Shanghai".into()),
        ];
        let app = Self { env: env.map(|(name, value)| (name.into(), value)).into(), folder };
        // The default providers are real services, which no test may ask.
        app.file("data/settings.toml", "[search]\nproviders = [\"searxng\"]\n[web]\nallow_hosts = [\"127.0.0.1\"]\n");
        app
    }

    /// The model gets only the loop's requests, since its judging and repairing are off.
    pub fn with_model(model: &Model) -> Self {
        Self::new().with_model_at(&model.url).with_settings("[check]\njudge = false\nrepair = false")
    }

    /// Further keys for the model can follow in `with_settings`.
    pub fn with_model_at(self, url: &str) -> Self {
        self.file("data/settings.toml", format!("model = \"work\"\n{}", self.read("data/settings.toml")));
        self.with_settings(&format!("[models.work]\nurl = \"{url}\"\nname = \"scripted\""))
    }

    /// conda-forge is the one outside service that a test may need. Its packages are kept in the tests' cache.
    pub fn with_conda_forge(mut self) -> Self {
        let is_for_network = |name: &str| name.to_uppercase().ends_with("_PROXY") || name.starts_with("SSL_CERT");
        self.env.extend(std::env::vars().filter(|(name, _)| is_for_network(name)));
        self.with_env("RATTLER_CACHE_DIR", super::test_cache().join("conda").to_str().unwrap())
    }

    /// Adds up every month, in millionths, since the command's time zone may be in another month than the test's.
    pub fn spent(&self) -> u64 {
        let months = std::fs::read_dir(self.path("data/spending")).into_iter().flatten();
        months.map(|month| std::fs::read_to_string(month.unwrap().path()).unwrap().parse::<u64>().unwrap()).sum()
    }

    pub fn with_search(self, url: &str) -> Self {
        self.with_settings(&format!("[services.searxng]\nurl = \"{url}\""))
    }

    pub fn with_settings(self, more: &str) -> Self {
        self.file("data/settings.toml", format!("{}{more}\n", self.read("data/settings.toml")));
        self
    }

    pub fn with_env(mut self, name: &str, value: &str) -> Self {
        self.env.insert(name.into(), value.into());
        self
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Whether any file in the data folder, the logs included, has `text` in it.
    pub fn has_stored(&self, text: &str) -> bool {
        fn search(path: &Path, text: &str) -> bool {
            match std::fs::read_dir(path) {
                Ok(mut entries) => entries.any(|entry| search(&entry.unwrap().path(), text)),
                Err(_) => String::from_utf8_lossy(&std::fs::read(path).unwrap_or_default()).contains(text),
            }
        }
        search(&self.path("data"), text)
    }

    /// The same engine, in the test's own process.
    pub fn engine(&self) -> footnote_engine::Engine {
        footnote_engine::Engine::open_at(&self.path("data"), &program("footnote")).unwrap()
    }

    pub fn spawn(&self, args: &[&str]) -> Child {
        let mut command = Command::new(program("footnote"));
        command.args(args).env_clear().envs(&self.env).current_dir(self.folder.path()).kill_on_drop(true);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    pub async fn run(&self, args: &[&str]) -> Ran {
        Ran::of(self.spawn(args)).await
    }

    /// In the script, `$0` is the command.
    pub async fn shell(&self, script: &str) -> Ran {
        let mut command = Command::new("sh");
        command
            .args(["-c", script])
            .arg(program("footnote"))
            .env_clear()
            .envs(&self.env)
            .current_dir(self.folder.path());
        Ran::of(command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()).await
    }

    pub async fn run_with_input(&self, args: &[&str], input: &str) -> Ran {
        let mut child = self.spawn(args);
        child.stdin.take().unwrap().write_all(input.as_bytes()).await.unwrap();
        Ran::of(child).await
    }

    pub async fn json(&self, args: &[&str]) -> Value {
        self.run(&[&["--json"], args].concat()).await.json()
    }

    pub async fn ask(&self, question: &str) -> Value {
        self.json(&["ask", question]).await
    }

    pub async fn follow_up(&self, earlier: &Value, question: &str) -> Value {
        self.json(&["ask", question, "--session", earlier["session"].as_str().unwrap()]).await
    }

    pub async fn tool(&self, name: &str, arguments: Value) -> Value {
        self.json(&["tool", name, &arguments.to_string()]).await
    }

    /// The turns of the most recent session.
    pub async fn stored_turns(&self) -> Value {
        let sessions = self.json(&["history", "list"]).await;
        self.json(&["history", "show", sessions[0]["session"].as_str().unwrap()]).await["turns"].take()
    }
}

/// Every session with its tables and files, less the flag that importing puts on each verdict.
pub async fn whole_record(app: &App) -> Vec<Value> {
    let text = app.run(&["export", "--all"]).await.json()["sessions"].to_string();
    let text = text.replace(",\"imported\"]", "]").replace("[\"imported\"]", "[]");
    let mut sessions: Vec<Value> = serde_json::from_str(&text).unwrap();
    sessions.sort_by_key(|session| session["session"].to_string());
    sessions
}
