//! A real PostgreSQL of the test's own. The tables crate's tests use it too.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

const NOBODY: u32 = 65_534;
pub const PASSWORD: &str = "correct horse";

pub struct Cluster {
    folder: tempfile::TempDir,
    programs: PathBuf,
    is_root: bool,
    pub url: String,
}

impl Cluster {
    pub fn start() -> Self {
        let versions = std::fs::read_dir("/usr/lib/postgresql").expect("PostgreSQL is not installed");
        let programs = versions.map(|version| version.unwrap().path().join("bin")).max().unwrap();
        let folder = tempfile::tempdir().unwrap();
        // PostgreSQL refuses to run as root.
        let is_root = folder.path().metadata().unwrap().uid() == 0;
        if is_root {
            chown(folder.path(), Some(NOBODY), Some(NOBODY)).unwrap();
        }
        std::fs::write(folder.path().join("password"), PASSWORD).unwrap();
        let port = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let cluster = Self { folder, programs, is_root, url: format!("postgresql://me@127.0.0.1:{port}/postgres") };
        let setup = "-D data -U me -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync";
        assert!(cluster.run("initdb", &setup.split(' ').collect::<Vec<_>>()));
        let options = format!("-p {port} -h 127.0.0.1 -k '' -F -c timezone=UTC");
        assert!(cluster.run("pg_ctl", &["start", "-D", "data", "-l", "log", "-o", &options]));
        cluster
    }

    /// Switches TLS on, with a certificate for `localhost` from a private authority. Returns that authority's file.
    pub fn offer_tls(&self) -> PathBuf {
        let new = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256";
        let authority = format!("{new} -subj /CN=Authority -keyout authority.key -out authority.crt");
        let server = format!(
            "{new} -subj /CN=localhost -keyout data/server.key -out data/server.crt -CA authority.crt -CAkey authority.key \
             -addext basicConstraints=CA:FALSE -addext subjectAltName=DNS:localhost"
        );
        for arguments in [authority, server] {
            assert!(self.run("/usr/bin/openssl", &arguments.split(' ').collect::<Vec<_>>()));
        }
        assert!(self.run("psql", &["-X", "-c", "ALTER SYSTEM SET ssl = on", &format!("{}?sslmode=disable", self.url)]));
        assert!(self.run("pg_ctl", &["restart", "-D", "data", "-l", "log"]));
        self.folder.path().join("authority.crt")
    }

    pub fn run(&self, program: &str, arguments: &[&str]) -> bool {
        let mut command = Command::new(self.programs.join(program));
        if self.is_root {
            command.uid(NOBODY).gid(NOBODY);
        }
        let output = command.args(arguments).env("PGPASSWORD", PASSWORD).current_dir(&self.folder).output().unwrap();
        eprint!("{}", String::from_utf8_lossy(&output.stderr));
        output.status.success()
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        self.run("pg_ctl", &["stop", "-D", "data", "-m", "immediate"]);
    }
}
