//! What code may do, as data. Each engine turns it into arguments, and the guard inside enforces the rest.
//!
//! Some things hold for every run, and so are not fields: no network, no privileges, a read-only system, and of the
//! host nothing but the workspace and Python.

use footnote_protocol::settings::PythonSettings;

pub const WORKSPACE: &str = "/workspace";
pub const UPLOADS: &str = "uploads";
pub const HOST_NAME: &str = "sandbox";
pub const MEGABYTE: u64 = 1 << 20;

/// All that the code's environment has, beside what locates Python.
pub const VARIABLES: [(&str, &str); 11] = [
    ("HOME", "/tmp"),
    ("TMPDIR", "/tmp"),
    ("LANG", "C.UTF-8"),
    // pandas leaves out the columns that do not fit.
    ("COLUMNS", "160"),
    ("MPLBACKEND", "agg"),
    ("MPLCONFIGDIR", "/tmp/.matplotlib"),
    ("PYTHONDONTWRITEBYTECODE", "1"),
    ("OMP_NUM_THREADS", "1"),
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MKL_NUM_THREADS", "1"),
    ("NUMEXPR_NUM_THREADS", "1"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Policy {
    pub seconds: u64,
    /// With what is in `/tmp` and `/dev/shm`.
    pub memory_megabytes: u64,
    /// With threads.
    pub processes: u64,
    pub open_files: u64,
    /// Of both streams together.
    pub output_megabytes: u64,
    /// Of the workspace without its attachments, and again of `/tmp`.
    pub disk_megabytes: u64,
    pub files: u64,
    pub shared_memory_megabytes: u64,
}

impl Policy {
    pub fn new(settings: &PythonSettings) -> Self {
        Self {
            seconds: settings.timeout_seconds.clamp(1, 3600),
            memory_megabytes: settings.memory_megabytes.clamp(128, 65_536),
            processes: 64,
            open_files: 1024,
            output_megabytes: 4,
            disk_megabytes: 512,
            files: 10_000,
            shared_memory_megabytes: 64,
        }
    }

    /// For Footnote's own code, which must not fail by the user's limits.
    pub fn for_own_code(seconds: u64) -> Self {
        Self::new(&PythonSettings { timeout_seconds: seconds, ..Default::default() })
    }

    /// Where the kernel refuses. It is above the guard's limit, since the guard can say what happened.
    pub fn hard_processes(&self) -> u64 {
        self.processes * 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_settings_give_sane_limits() {
        let limits = |number| {
            let settings = PythonSettings { timeout_seconds: number, memory_megabytes: number, ..Default::default() };
            (Policy::new(&settings).seconds, Policy::new(&settings).memory_megabytes)
        };
        assert_eq!([0, 300, u64::MAX].map(limits), [(1, 128), (300, 300), (3600, 65_536)]);
    }
}
