//! A real GNOME Keyring, unlocked, on a session bus of its own.

use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::{App, Process, eventually};

/// It lists no services to start on demand, so nothing runs on it that the test did not start.
const BUS_CONFIG: &str = r#"<busconfig>
  <type>session</type>
  <listen>ADDRESS</listen>
  <policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy>
</busconfig>"#;
const SECRETS: &str = "org.freedesktop.secrets";

pub struct Keychain {
    pub address: String,
    keyring: Option<Process>,
    _bus: Process,
    folder: TempDir,
}

impl Keychain {
    pub async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (socket, config) = (folder.path().join("bus"), folder.path().join("bus.conf"));
        let address = format!("unix:path={}", socket.display());
        std::fs::write(&config, BUS_CONFIG.replace("ADDRESS", &address)).unwrap();
        let mut daemon = command("dbus-daemon", &address, &folder);
        let bus = Process::spawn(daemon.args(["--nofork", "--config-file"]).arg(&config));
        let mut keychain = Self { address, keyring: None, _bus: bus, folder };
        eventually("the bus answers", || keychain.is_on_bus("org.freedesktop.DBus")).await;
        keychain.unlock().await;
        keychain
    }

    /// Nothing on the bus can ask for the password.
    pub fn lock(&self) {
        let collection = "array:objpath:/org/freedesktop/secrets/collection/login";
        assert!(self.call(SECRETS, "/org/freedesktop/secrets", "org.freedesktop.Secret.Service.Lock", collection));
    }

    /// As at the next login.
    pub async fn unlock(&mut self) {
        self.keyring = None;
        eventually("the keyring has left the bus", || !self.is_on_bus(SECRETS)).await;
        let mut daemon = command("gnome-keyring-daemon", &self.address, &self.folder);
        daemon.args(["--foreground", "--unlock", "--components=secrets"]).stdin(Stdio::piped()).stdout(Stdio::null());
        self.keyring.insert(Process::spawn(&mut daemon)).0.stdin.take().unwrap().write_all(b"password").unwrap();
        eventually("the keyring is on the bus", || self.is_on_bus(SECRETS)).await;
    }

    pub fn count_entries(&self) -> usize {
        let mut send = command("dbus-send", &self.address, &self.folder);
        send.args([
            "--session",
            "--print-reply",
            &format!("--dest={SECRETS}"),
            "/org/freedesktop/secrets/collection/login",
        ]);
        send.args(["org.freedesktop.DBus.Properties.Get", "string:org.freedesktop.Secret.Collection", "string:Items"]);
        String::from_utf8_lossy(&send.output().unwrap().stdout).matches("object path").count()
    }

    fn is_on_bus(&self, name: &str) -> bool {
        self.call("org.freedesktop.DBus", "/", "org.freedesktop.DBus.GetNameOwner", &format!("string:{name}"))
    }

    fn call(&self, service: &str, object: &str, method: &str, argument: &str) -> bool {
        let mut send = command("dbus-send", &self.address, &self.folder);
        send.args(["--session", "--print-reply", &format!("--dest={service}"), object, method, argument]);
        send.output().unwrap().status.success()
    }
}

fn command(program: &str, bus: &str, home: &TempDir) -> Command {
    let mut command = Command::new(program);
    command.env_clear().env("PATH", std::env::var("PATH").unwrap()).env("DBUS_SESSION_BUS_ADDRESS", bus);
    command.env("HOME", home.path()).env("XDG_RUNTIME_DIR", home.path()).stderr(Stdio::null());
    command
}

impl App {
    pub fn with_keychain(self, keychain: &Keychain) -> Self {
        self.with_env("DBUS_SESSION_BUS_ADDRESS", &keychain.address)
    }
}
