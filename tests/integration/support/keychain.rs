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

pub struct Keychain {
    address: String,
    _keyring: Process,
    _bus: Process,
    _folder: TempDir,
}

impl Keychain {
    pub async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let (socket, config) = (folder.path().join("bus"), folder.path().join("bus.conf"));
        let address = format!("unix:path={}", socket.display());
        std::fs::write(&config, BUS_CONFIG.replace("ADDRESS", &address)).unwrap();
        let command = |program: &str| {
            let mut command = Command::new(program);
            command.env_clear().env("PATH", std::env::var("PATH").unwrap()).env("DBUS_SESSION_BUS_ADDRESS", &address);
            command.env("HOME", folder.path()).env("XDG_RUNTIME_DIR", folder.path()).stderr(Stdio::null());
            command
        };
        let is_on_bus = |name: &str| {
            let mut send = command("dbus-send");
            send.args(["--session", "--print-reply", "--dest=org.freedesktop.DBus", "/"]);
            send.args(["org.freedesktop.DBus.GetNameOwner", &format!("string:{name}")]);
            send.output().unwrap().status.success()
        };

        let bus = Process::spawn(command("dbus-daemon").args(["--nofork", "--config-file"]).arg(&config));
        eventually("the bus answers", || is_on_bus("org.freedesktop.DBus")).await;
        let mut daemon = command("gnome-keyring-daemon");
        daemon.args(["--foreground", "--unlock", "--components=secrets"]).stdin(Stdio::piped()).stdout(Stdio::null());
        let mut keyring = Process::spawn(&mut daemon);
        keyring.0.stdin.take().unwrap().write_all(b"password").unwrap();
        eventually("the keyring is on the bus", || is_on_bus("org.freedesktop.secrets")).await;
        Self { address, _keyring: keyring, _bus: bus, _folder: folder }
    }
}

impl App {
    pub fn with_keychain(self, keychain: &Keychain) -> Self {
        self.with_env("DBUS_SESSION_BUS_ADDRESS", &keychain.address)
    }
}
