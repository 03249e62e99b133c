//! The policy as the description of a container.

use std::path::Path;

use bollard::models::{
    ContainerCreateBody, HealthConfig, HostConfig, HostConfigLogConfig, Mount, MountType, ResourcesUlimits,
};

use crate::guest::PYTHON_ARGUMENTS;
use crate::policy::{HOST_NAME, MEGABYTE, Policy, UPLOADS, VARIABLES, WORKSPACE};

/// The cgroup holds the guard too.
const GUARD_MEGABYTES: u64 = 64;
const CPU_PERIOD_MICROSECONDS: i64 = 100_000;
/// Podman's own is higher than some hosts let it set. It counts the user's threads outside too, so it cannot be low.
const THREADS_OF_USER: u64 = 12_000;
/// Podman hands its own on, and they may hold a password.
const PROXY_VARIABLES: [&str; 4] = ["http_proxy", "https_proxy", "ftp_proxy", "no_proxy"];

pub fn body(policy: &Policy, image: &str, user: &str, workspace: &Path) -> ContainerCreateBody {
    let variables = VARIABLES.iter().map(|(name, value)| format!("{name}={value}"));
    let proxies = PROXY_VARIABLES.iter().flat_map(|name| [format!("{name}="), format!("{}=", name.to_uppercase())]);
    ContainerCreateBody {
        image: Some(image.into()),
        entrypoint: Some(vec!["python3".into()]),
        cmd: Some(PYTHON_ARGUMENTS.map(String::from).into()),
        env: Some(variables.chain(proxies).collect()),
        user: Some(user.into()),
        hostname: Some(HOST_NAME.into()),
        working_dir: Some(WORKSPACE.into()),
        healthcheck: Some(HealthConfig { test: Some(vec!["NONE".into()]), ..Default::default() }),
        // The input then closes with our connection, however Footnote ends, and the guard exits.
        open_stdin: Some(true),
        stdin_once: Some(true),
        attach_stdin: Some(true),
        attach_stdout: Some(true),
        attach_stderr: Some(true),
        host_config: Some(host_config(policy, workspace)),
        ..Default::default()
    }
}

fn host_config(policy: &Policy, workspace: &Path) -> HostConfig {
    let signed = |number: u64| i64::try_from(number).ok();
    let ulimit =
        |name: &str, most| ResourcesUlimits { name: Some(name.into()), soft: signed(most), hard: signed(most) };
    let bind = |source: &Path, target: String, read_only| Mount {
        typ: Some(MountType::BIND),
        source: Some(source.display().to_string()),
        target: Some(target),
        read_only: Some(read_only),
        ..Default::default()
    };
    let memory = signed((policy.memory_megabytes + GUARD_MEGABYTES) * MEGABYTE);
    HostConfig {
        network_mode: Some("none".into()),
        readonly_rootfs: Some(true),
        cap_drop: Some(vec!["ALL".into()]),
        // Under SELinux the workspace could otherwise be used only by relabelling the user's files.
        security_opt: Some(vec!["no-new-privileges".into(), "label=disable".into()]),
        init: Some(false),
        mounts: Some(vec![
            bind(workspace, WORKSPACE.into(), false),
            bind(&workspace.join(UPLOADS), format!("{WORKSPACE}/{UPLOADS}"), true),
        ]),
        tmpfs: Some([("/tmp".into(), format!("rw,nosuid,nodev,mode=1777,size={}m", policy.disk_megabytes))].into()),
        shm_size: signed(policy.shared_memory_megabytes * MEGABYTE),
        memory,
        memory_swap: memory,
        cpu_period: Some(CPU_PERIOD_MICROSECONDS),
        cpu_quota: Some(CPU_PERIOD_MICROSECONDS),
        pids_limit: signed(policy.hard_processes()),
        ulimits: Some(vec![ulimit("nofile", policy.open_files), ulimit("nproc", THREADS_OF_USER)]),
        // The engine would keep all the output on disk.
        log_config: Some(HostConfigLogConfig { typ: Some("none".into()), config: None }),
        ..Default::default()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_container_gets_exactly_this_of_the_host() {
        let expected = json!({
            "NetworkMode": "none", "ReadonlyRootfs": true, "CapDrop": ["ALL"], "Init": false,
            "SecurityOpt": ["no-new-privileges", "label=disable"],
            "Mounts": [
                {"Type": "bind", "Source": "/w", "Target": "/workspace", "ReadOnly": false},
                {"Type": "bind", "Source": "/w/uploads", "Target": "/workspace/uploads", "ReadOnly": true},
            ],
            "Tmpfs": {"/tmp": "rw,nosuid,nodev,mode=1777,size=512m"}, "ShmSize": 64 << 20,
            "Memory": 1088 << 20, "MemorySwap": 1088 << 20, "CpuPeriod": 100_000, "CpuQuota": 100_000, "PidsLimit": 128,
            "Ulimits": [{"Name": "nofile", "Soft": 1024, "Hard": 1024}, {"Name": "nproc", "Soft": 12_000, "Hard": 12_000}],
            "LogConfig": {"Type": "none"},
        });
        let body = body(&Policy::for_own_code(30), "image", "7:8", Path::new("/w"));
        assert_eq!((json!(body.host_config), body.user.as_deref()), (expected, Some("7:8")));
    }
}
