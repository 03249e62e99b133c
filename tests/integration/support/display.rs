use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::Process;

/// An X server with no screen behind it.
pub struct Display {
    /// The value for `DISPLAY`.
    pub name: String,
    server: Process,
}

impl Display {
    pub fn start() -> Self {
        let mut xvfb = Command::new("Xvfb");
        xvfb.args(["-displayfd", "1", "-screen", "0", "1280x820x24", "-nolisten", "tcp", "-noreset"]);
        let mut server = Process::spawn(xvfb.stdout(Stdio::piped()).stderr(Stdio::null()));
        // It picks a free number, and prints it once it accepts clients.
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next().expect("Xvfb exited").unwrap();
        Self { name: format!(":{number}"), server }
    }
}

impl Drop for Display {
    /// Killed outright, it would leave its socket behind.
    fn drop(&mut self) {
        if signal("TERM", &self.server.0.id().to_string()) {
            let _ = self.server.0.wait();
        }
    }
}

/// The standard library sends only KILL, and only to one process. A negative `target` is a process group.
pub fn signal(name: &str, target: &str) -> bool {
    Command::new("sh")
        .args(["-c", &format!("kill -s {name} -- {target}")])
        .status()
        .is_ok_and(|status| status.success())
}
