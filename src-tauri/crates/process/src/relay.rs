//! Supervision of a program that is talked to. Its input is the lifeline, and its descendants end with it.

use std::io::{self, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};

use crate::POLL;

/// The polls that a program is given to end by itself, and then again after it was asked to.
const GRACE: usize = 10;

/// The job [`crate::RELAY`]. Returns the status to exit with.
pub fn relay() -> i32 {
    let mut arguments = std::env::args_os().skip(3);
    let Some(program) = arguments.next() else { return 2 };
    let mut command = Command::new(&program);
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(&mut command, 0);
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, crate::NO_WINDOW);
    let mut child = match command.args(arguments).stdin(Stdio::piped()).spawn() {
        Ok(child) => child,
        Err(error) => {
            let _ = writeln!(io::stderr(), "{}: {error}", program.display());
            return 127;
        }
    };
    let lifeline = forward_input(child.stdin.take());
    while lifeline.recv_timeout(POLL) == Err(RecvTimeoutError::Timeout) && !has_ended(&mut child) {}
    give_time(&mut child);
    end_family(&mut child);
    child.wait().ok().and_then(|status| status.code()).unwrap_or(1)
}

/// The receiver hears when our own input has closed. There are two threads, so that it does even if the program has
/// stopped reading.
fn forward_input(input: Option<ChildStdin>) -> Receiver<()> {
    let ((queue, queued), (closed, lifeline)) = (channel::<Vec<u8>>(), channel());
    std::thread::spawn(move || input.map(|mut input| queued.iter().try_for_each(|bytes| input.write_all(&bytes))));
    std::thread::spawn(move || {
        let mut buffer = [0; 8192];
        while let Ok(length @ 1..) = io::stdin().read(&mut buffer) {
            let _ = queue.send(buffer[..length].to_vec());
        }
        closed.send(())
    });
    lifeline
}

fn has_ended(child: &mut Child) -> bool {
    !matches!(child.try_wait(), Ok(None))
}

fn give_time(child: &mut Child) {
    for _ in 0..GRACE {
        if has_ended(child) {
            return;
        }
        std::thread::sleep(POLL);
    }
}

#[cfg(unix)]
fn end_family(child: &mut Child) {
    use rustix::process::{Pid, Signal, kill_process_group};

    let group = Pid::from_child(child);
    if kill_process_group(group, Signal::TERM).is_ok() {
        give_time(child);
        let _ = kill_process_group(group, Signal::KILL);
    }
    let _ = child.kill();
}

#[cfg(windows)]
fn end_family(child: &mut Child) {
    if !has_ended(child) {
        let mut command = Command::new("taskkill");
        std::os::windows::process::CommandExt::creation_flags(&mut command, crate::NO_WINDOW);
        let _ = command.args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    }
    let _ = child.kill();
}
