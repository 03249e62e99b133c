//! A real Podman with a socket, storage and network of its own, and the stand-in images that
//! `scripts/test` makes. Dropping it leaves no container, mount or process.

use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use footnote_protocol::settings::{PythonEngine, PythonSettings};
use footnote_sandbox::Sandbox;
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::sync::{Mutex, MutexGuard};

use super::{Page, Process, Site, TIDE_MILL, descendants, eventually, kill};

/// Two Podmans would race to make the firewall chains that they share.
static ONE_AT_A_TIME: Mutex<()> = Mutex::const_new(());

pub struct Podman {
    pub docker_host: String,
    /// Serves the articles of [`TIDE_MILL`], which are all that a container of the image finds.
    pub site: Site,
    service: Process,
    folder: TempDir,
    _turn: MutexGuard<'static, ()>,
}

impl Podman {
    pub const IMAGE: &str = "localhost/footnote-test-searxng:latest";
    /// It has Python with the usual libraries, and so will do as `python.image`.
    pub const PYTHON_IMAGE: &str = "localhost/footnote-test-python:latest";

    pub async fn start() -> Self {
        Self::start_through(&[]).await
    }

    /// One that comes back a second after [`Self::kill_service`], as under systemd.
    pub async fn start_restarting() -> Self {
        Self::start_through(&["sh", "-c", r#"while [ -e "$CONTAINERS_CONF" ]; do "$@"; sleep 1; done"#, "sh"]).await
    }

    async fn start_through(wrapper: &[&str]) -> Self {
        let images = std::env::var("FOOTNOTE_TEST_IMAGES").expect("scripts/test makes the image and names its store");
        let turn = ONE_AT_A_TIME.lock().await;
        let (folder, site) = (tempfile::tempdir().unwrap(), Site::start().await);
        let pages =
            TIDE_MILL.map(|(path, title, text)| json!([site.put(path, Page::article(title, text)), title, text]));
        let root = folder.path().display();
        // The site's port is this test's alone, so its bridge and subnet are too.
        let port: u16 = site.origin.rsplit(':').next().unwrap().parse().unwrap();
        let subnet = format!("10.{}.{}", 128 + port / 256 % 128, port % 256);
        let network = json!({
            "name": format!("footnote{port}"), "id": format!("{port:064}"), "driver": "bridge",
            "network_interface": format!("footnote{port}"), "ipam_options": {"driver": "host-local"},
            "subnets": [{"subnet": format!("{subnet}.0/24"), "gateway": format!("{subnet}.1")}],
        });
        let variable = json!(format!("PAGES={}", json!(pages)));
        let containers = format!(
            "[containers]\nlog_driver = 'k8s-file'\nenv = [{variable}]\n\
             [engine]\nruntime = 'runc'\ncgroup_manager = 'cgroupfs'\nevents_logger = 'none'\nlock_type = 'file'\n\
             tmp_dir = '{root}/tmp'\n\
             [network]\nnetwork_backend = 'netavark'\nnetwork_config_dir = '{root}/networks'\n\
             default_network = 'footnote{port}'\n"
        );
        let storage = format!(
            "[storage]\ndriver = 'overlay'\ngraphroot = '{root}/store'\nrootless_storage_path = '{root}/store'\n\
             runroot = '{root}/run'\n[storage.options]\nadditionalimagestores = ['{images}']\n"
        );
        let write = |name: &str, contents: &str| std::fs::write(folder.path().join(name), contents).unwrap();
        std::fs::create_dir(folder.path().join("networks")).unwrap();
        write(&format!("networks/footnote{port}.json"), &network.to_string());
        write("containers.conf", &containers);
        write("storage.conf", &storage);
        write("registries.conf", "[[registry]]\nlocation = '127.0.0.1'\ninsecure = true\n");

        // Every process and mount ends with these namespaces. Podman makes namespaces for other users by itself.
        let mut command = Command::new("unshare");
        if folder.path().metadata().unwrap().uid() == 0 {
            command.args(["--mount-proc", "--pid", "--kill-child", "catatonit", "--"]);
        }
        let (socket, docker_host) = (folder.path().join("socket"), format!("unix://{root}/socket"));
        command.args(wrapper).args(["podman", "system", "service", "--time", "0", &docker_host]).stdin(Stdio::null());
        let log = folder.path().join("log");
        command.stderr(std::fs::File::create(&log).unwrap());
        command
            .env_clear()
            .envs(std::env::vars().filter(|(name, _)| ["PATH", "HOME", "XDG_RUNTIME_DIR"].contains(&&**name)));
        command.env("CONTAINERS_CONF", folder.path().join("containers.conf"));
        command.env("CONTAINERS_STORAGE_CONF", folder.path().join("storage.conf"));
        command.env("CONTAINERS_REGISTRIES_CONF", folder.path().join("registries.conf"));
        let mut service = Process::spawn(&mut command);
        eventually("Podman listens", || {
            assert_eq!(service.0.try_wait().unwrap(), None, "{:?}", std::fs::read_to_string(&log));
            UnixStream::connect(&socket).is_ok()
        })
        .await;
        Self { docker_host, site, service, folder, _turn: turn }
    }

    /// Its containers live on.
    pub fn kill_service(&self) {
        let is_service = |id: &u32| {
            std::fs::read(format!("/proc/{id}/cmdline")).is_ok_and(|line| line.starts_with(b"podman\0system"))
        };
        let services: Vec<u32> = descendants(self.service.0.id()).into_iter().filter(is_service).collect();
        assert!(!services.is_empty(), "Podman is not running");
        kill(&services);
    }

    pub fn is_answering(&self) -> bool {
        self.command(&["ps"]).output().unwrap().status.success()
    }

    /// What the `podman` command prints.
    pub fn run(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "podman {arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap().trim().into()
    }

    /// Running or not.
    pub fn containers(&self) -> Vec<Value> {
        serde_json::from_str(&self.run(&["ps", "--all", "--format", "json"])).unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new("podman");
        command.args(["--url", &self.docker_host]).args(arguments);
        command
    }
}

impl Drop for Podman {
    fn drop(&mut self) {
        // This takes down the bridge and the port rules, which are the host's.
        let _ = self.command(&["rm", "--all", "--force", "--volumes", "--time", "0"]).output();
        // Without namespaces, what a wrapper started would outlive it.
        let family = descendants(self.service.0.id());
        let _ = self.service.0.kill();
        kill(&family);
    }
}

/// Gives a data folder the Python that `setup python` prepares for bubblewrap. It is really installed once, into the
/// tests' cache. The data folder gets a link to it, so a test must not set Python up or remove it there.
pub async fn link_prepared_python(data_folder: &Path) {
    static INSTALLING: Mutex<()> = Mutex::const_new(());
    let variable = |name| std::env::var_os(name).map(PathBuf::from);
    let caches = variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache")));
    // scripts/bench does not name the cache.
    let home =
        variable("FOOTNOTE_TEST_CACHE").unwrap_or_else(|| caches.unwrap().join("footnote/tests")).join("python-home");
    let _turn = INSTALLING.lock().await;
    if !home.join("ready").exists() {
        let settings = PythonSettings { engine: PythonEngine::Bubblewrap, ..Default::default() };
        // As on a system with no bubblewrap, so that conda-forge's is installed and used too.
        let sandbox = Sandbox::new(&home).with_bubblewrap(None);
        let engine = sandbox.install(&footnote_net::Net::default(), None, &settings, &|_, _| {}).await;
        assert_eq!(engine.unwrap(), "bubblewrap");
        std::fs::write(home.join("ready"), "").unwrap();
    }
    std::fs::create_dir_all(data_folder.join("python")).unwrap();
    std::os::unix::fs::symlink(home.join("python/conda"), data_folder.join("python/conda")).unwrap();
}
