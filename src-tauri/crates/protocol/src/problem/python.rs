//! What can go wrong with the sandbox and the code in it.

problems! {
    PythonProblem {
        NoSandbox { detail: String } = "python_no_sandbox",
        NotInstalled { engine: String } = "python_not_installed",
        SandboxFailed { engine: String, detail: String } = "python_sandbox_failed",
        ImageFailed { detail: String } = "python_image_failed",
        CodeFailed { status: i64 } = "code_failed",
        CodeTimedOut { seconds: u64 } = "code_timed_out",
        CodeOutOfMemory { megabytes: u64 } = "code_out_of_memory",
        CodeOutputFlood { megabytes: u64 } = "code_output_flood",
        CodeTooManyProcesses { limit: u64 } = "code_too_many_processes",
        CodeDiskFull { megabytes: u64, files: u64 } = "code_disk_full",
    }
}
