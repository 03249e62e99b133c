//! Takes away from a process what it has no need of, in case a file or a program gains control of it.

use std::io::{self, Write};

use command_fds::{CommandFdExt, FdMapping};
use landlock::{ABI, AccessFs, PathBeneath, PathFd, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope};
use libc::c_long;
use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

/// Parts of the kernel that no honest program here uses, and in which most of its flaws are found.
const NEVER_NEEDED: [c_long; 27] = [
    libc::SYS_add_key,
    libc::SYS_bpf,
    libc::SYS_chroot,
    libc::SYS_delete_module,
    libc::SYS_finit_module,
    libc::SYS_fsconfig,
    libc::SYS_fsmount,
    libc::SYS_fsopen,
    libc::SYS_init_module,
    libc::SYS_io_uring_setup,
    libc::SYS_kexec_load,
    libc::SYS_keyctl,
    libc::SYS_mount,
    libc::SYS_move_mount,
    libc::SYS_open_by_handle_at,
    libc::SYS_open_tree,
    libc::SYS_perf_event_open,
    libc::SYS_pidfd_getfd,
    libc::SYS_pivot_root,
    libc::SYS_process_vm_readv,
    libc::SYS_process_vm_writev,
    libc::SYS_ptrace,
    libc::SYS_request_key,
    libc::SYS_setns,
    libc::SYS_umount2,
    libc::SYS_unshare,
    libc::SYS_userfaultfd,
];
/// On x86-64, each call has a second number with this bit set.
const X32: c_long = 0x4000_0000;
const FILTER_DESCRIPTOR: i32 = 3;

/// From now on this process and its children can open no socket and write no file. Call it before any thread is started.
/// A kernel that lacks a means is left without it, since documents must still be read there.
pub fn confine_to_reading() {
    let _ = forbid_writing();
    if let Ok(filter) = refusing(&[libc::SYS_socket]) {
        let _ = seccompiler::apply_filter(&filter);
    }
}

fn forbid_writing() -> Result<(), Box<dyn std::error::Error>> {
    let ruleset = Ruleset::default().handle_access(AccessFs::from_write(ABI::V3))?.scope(Scope::Signal)?.create()?;
    ruleset.add_rule(PathBeneath::new(PathFd::new("/dev/null")?, AccessFs::WriteFile))?.restrict_self()?;
    Ok(())
}

/// Gives bubblewrap a filter for the program that it runs. Call it before its other arguments are added.
pub fn filter_system_calls(bubblewrap: &mut tokio::process::Command) -> io::Result<()> {
    let (reader, mut writer) = io::pipe()?;
    for step in refusing(&[]).map_err(io::Error::other)? {
        writer.write_all(&[&step.code.to_ne_bytes()[..], &[step.jt, step.jf], &step.k.to_ne_bytes()].concat())?;
    }
    let mapping = FdMapping { parent_fd: reader.into(), child_fd: FILTER_DESCRIPTOR };
    bubblewrap
        .fd_mappings(vec![mapping])
        .map_err(io::Error::other)?
        .args(["--seccomp", &FILTER_DESCRIPTOR.to_string()]);
    Ok(())
}

fn refusing(further: &[c_long]) -> Result<BpfProgram, seccompiler::BackendError> {
    let calls = NEVER_NEEDED.iter().chain(further).flat_map(|&call| [call, call | X32]);
    let (rules, refusal) = (calls.map(|call| (call, Vec::new())).collect(), SeccompAction::Errno(libc::EPERM as u32));
    SeccompFilter::new(rules, SeccompAction::Allow, refusal, std::env::consts::ARCH.try_into()?)?.try_into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both means hold for the thread that asks for them, and for what it starts.
    #[test]
    fn a_confined_reader_reads_but_neither_writes_nor_opens_a_socket() {
        let folder = tempfile::tempdir().unwrap();
        let (old, new) = (folder.path().join("old"), folder.path().join("new"));
        let tries = || {
            let writes = [&old, &new].map(|path| std::fs::write(path, "text").is_ok());
            (std::fs::read(&old).is_ok(), writes, std::net::UdpSocket::bind("127.0.0.1:0").is_ok())
        };
        assert_eq!(tries(), (true, [true, true], true));
        std::fs::remove_file(&new).unwrap();
        let confined = std::thread::scope(|scope| scope.spawn(|| (confine_to_reading(), tries()).1).join().unwrap());
        assert_eq!(confined, (true, [false, false], false));
    }
}
