//! The jobs that a second copy of the executable does for the first.

use footnote_services::documents::isolated;

/// Call this first in `main`. In such a copy it does the job and exits.
pub fn serve_if_child() {
    let status = match footnote_process::job().as_deref() {
        None => return,
        Some(footnote_process::SUPERVISE) => footnote_process::supervise(),
        Some(footnote_process::RELAY) => footnote_process::relay(),
        Some(isolated::JOB) => isolated::serve(),
        Some(_) => 2,
    };
    std::process::exit(status)
}
