//! The policy as bubblewrap's arguments. The root starts empty, so whatever is not named here does not exist inside.

use std::ffi::OsString;
use std::path::Path;

use super::Python;
use crate::policy::{HOST_NAME, MEGABYTE, Policy, UPLOADS, VARIABLES, WORKSPACE};

const PREFIX: &str = "/opt/python";
const TIME_ZONES: &str = "/usr/share/zoneinfo";
/// The C library, which conda's Python takes from the system.
const LIBRARIES: [&str; 5] = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", "/etc/ld.so.cache"];
/// Where distributions spread Python, its libraries, their data and fonts.
const SYSTEM_PYTHON: [&str; 8] = [
    "/bin",
    "/usr/bin",
    "/usr/share",
    "/usr/local/lib",
    "/usr/local/lib64",
    "/etc/alternatives",
    "/etc/fonts",
    "/etc/matplotlibrc",
];
const ISOLATION: [&str; 14] = [
    "--unshare-all",
    "--unshare-user",
    "--disable-userns",
    "--uid",
    "1000",
    "--gid",
    "1000",
    "--cap-drop",
    "ALL",
    "--new-session",
    "--die-with-parent",
    "--as-pid-1",
    "--hostname",
    HOST_NAME,
];

/// All that comes before the program.
pub fn arguments(policy: &Policy, python: &Python, workspace: &Path) -> Vec<OsString> {
    let mut all = Arguments::default();
    all.add(ISOLATION).add(["--clearenv"]);
    for (name, value) in VARIABLES {
        all.add(["--setenv", name, value]);
    }
    all.share(&LIBRARIES);
    match python {
        Python::System => all.share(&SYSTEM_PYTHON).add(["--setenv", "PATH", "/usr/bin"]),
        Python::Prepared(prefix) => all.prefix("--ro-bind", prefix),
        Python::BeingPrepared(prefix) => all.prefix("--bind", prefix),
    };
    all.add(["--proc", "/proc", "--dev", "/dev"]);
    for (folder, megabytes) in [("/tmp", policy.disk_megabytes), ("/dev/shm", policy.shared_memory_megabytes)] {
        all.add(["--size", &(megabytes * MEGABYTE).to_string(), "--tmpfs", folder]);
    }
    all.mount("--bind", workspace, WORKSPACE);
    all.mount("--ro-bind", &workspace.join(UPLOADS), &format!("{WORKSPACE}/{UPLOADS}"));
    // The root and /dev are memory without a bound. In /proc, root could change the kernel's settings.
    for folder in ["/proc", "/dev", "/"] {
        all.add(["--remount-ro", folder]);
    }
    all.add(["--chdir", WORKSPACE, "--"]);
    all.0
}

pub fn program(python: &Python) -> String {
    match python {
        Python::System => super::SYSTEM_PYTHON.into(),
        Python::Prepared(_) | Python::BeingPrepared(_) => format!("{PREFIX}/bin/python3"),
    }
}

#[derive(Default)]
struct Arguments(Vec<OsString>);

impl Arguments {
    fn add<const N: usize>(&mut self, words: [&str; N]) -> &mut Self {
        self.0.extend(words.map(OsString::from));
        self
    }

    fn mount(&mut self, how: &str, source: &Path, target: &str) -> &mut Self {
        self.0.extend([how.into(), source.into(), target.into()]);
        self
    }

    fn share(&mut self, paths: &[&str]) -> &mut Self {
        paths.iter().fold(self, |all, path| all.add(["--ro-bind-try", path, path]))
    }

    fn prefix(&mut self, how: &str, prefix: &Path) -> &mut Self {
        self.mount(how, prefix, PREFIX).add(["--setenv", "PATH", &format!("{PREFIX}/bin")]);
        // Python would look for time zones where it was installed. Finding none here adds 0.1 s to importing pandas.
        self.mount("--ro-bind", &prefix.join("share/zoneinfo"), TIME_ZONES).add([
            "--setenv",
            "PYTHONTZPATH",
            TIME_ZONES,
        ])
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn line(python: &Python) -> String {
        arguments(&Policy::for_own_code(30), python, Path::new("/w")).join(" ".as_ref()).into_string().unwrap()
    }

    #[test]
    fn the_prepared_python_gets_exactly_this() {
        let variables = VARIABLES.map(|(name, value)| format!("--setenv {name} {value}")).join(" ");
        let expected = format!(
            "--unshare-all --unshare-user --disable-userns --uid 1000 --gid 1000 --cap-drop ALL --new-session \
             --die-with-parent --as-pid-1 --hostname sandbox --clearenv {variables} \
             --ro-bind-try /lib /lib --ro-bind-try /lib64 /lib64 --ro-bind-try /usr/lib /usr/lib \
             --ro-bind-try /usr/lib64 /usr/lib64 --ro-bind-try /etc/ld.so.cache /etc/ld.so.cache \
             --ro-bind /p /opt/python --setenv PATH /opt/python/bin \
             --ro-bind /p/share/zoneinfo /usr/share/zoneinfo --setenv PYTHONTZPATH /usr/share/zoneinfo \
             --proc /proc --dev /dev --size 536870912 --tmpfs /tmp --size 67108864 --tmpfs /dev/shm \
             --bind /w /workspace --ro-bind /w/uploads /workspace/uploads \
             --remount-ro /proc --remount-ro /dev --remount-ro / --chdir /workspace --"
        );
        assert_eq!(line(&Python::Prepared("/p".into())), expected);
    }

    #[test]
    fn the_systems_python_can_write_only_to_the_workspace() {
        assert_eq!(
            line(&Python::System).split(" --bind ").skip(1).map(|rest| &rest[..13]).collect::<Vec<_>>(),
            ["/w /workspace"]
        );
    }
}
