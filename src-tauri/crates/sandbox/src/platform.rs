//! All that differs between operating systems.

use std::fs;
use std::path::{Path, PathBuf};

pub const HAS_BUBBLEWRAP: bool = cfg!(target_os = "linux");

/// As `user:group`.
#[cfg(unix)]
pub fn owner_of(path: &Path) -> Option<String> {
    use std::os::unix::fs::MetadataExt;

    fs::metadata(path).ok().map(|found| format!("{}:{}", found.uid(), found.gid()))
}

#[cfg(not(unix))]
pub fn owner_of(_: &Path) -> Option<String> {
    None
}

/// The system's own, if it has one.
pub fn system_bubblewrap() -> Option<PathBuf> {
    let folders = ["/usr/bin", "/usr/local/bin", "/bin", "/run/current-system/sw/bin"];
    folders.iter().map(|folder| Path::new(folder).join("bwrap")).find(|program| HAS_BUBBLEWRAP && program.is_file())
}

/// The kernel's setting that would stop a bubblewrap that the system did not install itself.
pub fn namespace_ban() -> Option<&'static str> {
    let bans = [
        ("kernel.apparmor_restrict_unprivileged_userns", "1"),
        ("kernel.unprivileged_userns_clone", "0"),
        ("user.max_user_namespaces", "0"),
    ];
    let value = |name: &str| fs::read_to_string(Path::new("/proc/sys").join(name.replace('.', "/")));
    bans.into_iter().find(|(name, ban)| value(name).is_ok_and(|value| value.trim() == *ban)).map(|(name, _)| name)
}

/// Changes at a restart, after which the kernel may allow other things. Empty where it is not known.
pub fn boot_id() -> String {
    fs::read_to_string("/proc/sys/kernel/random/boot_id").unwrap_or_default()
}
