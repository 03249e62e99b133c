//! What can go wrong with the optional parts.

problems! {
    SetupProblem {
        CheckupTimedOut { seconds: u64 } = "checkup_timed_out",
        CheckerBroken { detail: String } = "checker_broken",
        DownloadNotConfirmed { megabytes: u64 } = "download_not_confirmed",
        DownloadBusy = "download_busy",
        DownloadBrokeOff { name: String, detail: String } = "download_broke_off",
        DownloadDamaged { name: String } = "download_damaged",
        NoSpace { path: String, needed_megabytes: u64, free_megabytes: u64 } = "no_space",
        PackagesFailed { detail: String } = "packages_failed",
        LlamaUnfit { detail: String } = "llama_unfit",
        NoContainerEngine { detail: String } = "no_container_engine",
        ImagePullFailed { image: String, detail: String } = "image_pull_failed",
        ContainerFailed { engine: String, detail: String } = "container_failed",
        EmbedderBroken { detail: String } = "embedder_broken",
    }
}
