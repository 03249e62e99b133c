//! What a process needs from the system that it runs on.

/// The main thread has 1 MB on Windows and other threads have 2 MB, which the futures of a turn outgrow in a dev build.
const STACK_BYTES: usize = 8 << 20;

/// Runs `work` on a thread with [`STACK_BYTES`], and waits for it.
pub fn with_large_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().name("main".into()).stack_size(STACK_BYTES).spawn_scoped(scope, work);
        thread.expect("the system starts a thread").join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// A runtime whose threads have half of [`STACK_BYTES`]. It may start many, and each counts against a memory limit.
pub fn runtime() -> tokio::runtime::Runtime {
    let runtime = tokio::runtime::Builder::new_multi_thread().thread_stack_size(STACK_BYTES / 2).enable_all().build();
    runtime.expect("the system starts a runtime")
}

/// Returns the proxies and their exceptions as Windows stores them, if they are switched on.
#[cfg(windows)]
pub fn windows_proxy() -> Option<(String, String)> {
    let settings =
        windows_registry::CURRENT_USER.open(r"Software\Microsoft\Windows\CurrentVersion\Internet Settings").ok()?;
    let list =
        settings.get_string("ProxyServer").ok().filter(|_| settings.get_u32("ProxyEnable").is_ok_and(|on| on != 0))?;
    Some((list, settings.get_string("ProxyOverride").unwrap_or_default()))
}

#[cfg(not(windows))]
pub fn windows_proxy() -> Option<(String, String)> {
    None
}

/// Keeps a terminal's Ctrl-C, which only stops an answer, from reaching the process. On Windows it also opens no console.
pub fn detach_from_terminal(command: &mut tokio::process::Command) {
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    command.creation_flags(crate::NO_WINDOW);
}
