//! The Python that runs inside every sandbox, from `guest/`: what it is sent, and what its exit status means.

use footnote_protocol::{Problem, PythonProblem};
use serde_json::json;

use crate::policy::{MEGABYTE, Policy};

const GUARD: &str = include_str!("../guest/guard.py");
const DRIVER: &str = include_str!("../guest/driver.py");
const FIGURES: &str = include_str!("../guest/figures.py");
pub const REGULAR_FONT: &str = include_str!("../guest/regular_font.py");
pub const PROOF: &str = include_str!("../guest/proof.py");

/// Isolated from the workspace's modules, unbuffered so that a killed run's output is kept, and writing no caches.
pub const PYTHON_ARGUMENTS: [&str; 7] = ["-I", "-u", "-B", "-X", "utf8", "-c", GUARD];
/// The guard's first byte of output. Whatever fails before it is the sandbox, and not the code.
pub const READY: u8 = 6;

const TIMED_OUT: i64 = 201;
const OUT_OF_MEMORY: i64 = 202;
const TOO_MANY_PROCESSES: i64 = 203;
const DISK_FULL: i64 = 204;
/// A cgroup may pick the guard itself, or the whole container, when memory runs out.
const KILLED: i64 = 128 + 9;
/// The kernel's limit counts what is only reserved too, such as threads' stacks and the buffers of BLAS.
const RESERVED_MEGABYTES: u64 = 1024;

/// The line that the guard reads. Without a cgroup, rlimits and affinity stand in for it.
pub fn request(policy: &Policy, has_cgroup: bool, code: &str, font_list: &str) -> String {
    let mut rlimits = json!({
        "RLIMIT_CORE": 0,
        "RLIMIT_FSIZE": policy.disk_megabytes * MEGABYTE,
        "RLIMIT_NOFILE": policy.open_files,
        "RLIMIT_DATA": (policy.memory_megabytes + RESERVED_MEGABYTES) * MEGABYTE,
    });
    if !has_cgroup {
        rlimits["RLIMIT_NPROC"] = policy.hard_processes().into();
    }
    let limits = json!({
        "seconds": policy.seconds,
        "memory_bytes": policy.memory_megabytes * MEGABYTE,
        "processes": policy.processes,
        "disk_bytes": policy.disk_megabytes * MEGABYTE,
        "files": policy.files,
        "pins_cpu": !has_cgroup,
        "rlimits": rlimits,
    });
    let modules = [("footnote_figures", FIGURES), ("footnote_driver", DRIVER)];
    format!("{}\n", json!({"limits": limits, "modules": modules, "font_list": font_list, "code": code}))
}

pub fn problem_of(status: i64, policy: &Policy) -> Option<Problem> {
    Some(match status {
        0 => return None,
        TIMED_OUT => Problem::from(PythonProblem::CodeTimedOut { seconds: policy.seconds }),
        OUT_OF_MEMORY | KILLED => Problem::from(PythonProblem::CodeOutOfMemory { megabytes: policy.memory_megabytes }),
        TOO_MANY_PROCESSES => Problem::from(PythonProblem::CodeTooManyProcesses { limit: policy.processes }),
        DISK_FULL => {
            Problem::from(PythonProblem::CodeDiskFull { megabytes: policy.disk_megabytes, files: policy.files })
        }
        status => Problem::from(PythonProblem::CodeFailed { status }),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rlimits_and_affinity_stand_in_for_a_cgroup() {
        let limits = |has_cgroup| {
            let request = request(&Policy::for_own_code(30), has_cgroup, "1\n2", "");
            assert_eq!(request.lines().count(), 1);
            let limits = request.parse::<serde_json::Value>().unwrap()["limits"].take();
            json!([limits["pins_cpu"], limits["rlimits"]["RLIMIT_NPROC"], limits["rlimits"]["RLIMIT_FSIZE"]])
        };
        assert_eq!([false, true].map(limits), [json!([true, 128, 512 << 20]), json!([false, null, 512 << 20])]);
    }
}
