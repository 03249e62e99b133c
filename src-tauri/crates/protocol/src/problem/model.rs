//! What can go wrong with language models.

problems! {
    ModelProblem {
        CapReached { cap: String } = "spending_cap_reached",
        NotSetUp = "model_not_set_up",
        Unknown { name: String, known: String } = "model_unknown",
        EntryInvalid { name: String } = "model_entry_invalid",
        Unreachable { url: String, detail: String } = "model_unreachable",
        WrongAddress { url: String, detail: String } = "model_wrong_address",
        KeyMissing { name: String, variable: String } = "model_key_missing",
        KeyRejected { detail: String } = "model_key_rejected",
        Forbidden { detail: String } = "model_forbidden",
        NotFound { name: String, detail: String } = "model_not_found",
        RateLimited { detail: String } = "model_rate_limited",
        NoCredit { detail: String } = "model_no_credit",
        Overloaded { detail: String } = "model_overloaded",
        ContextFull { detail: String } = "model_context_full",
        Rejected { detail: String } = "model_rejected",
        Stalled { seconds: u64 } = "model_stalled",
        CutOff = "model_cut_off",
        Endless { megabytes: usize } = "model_endless",
        Filtered = "model_filtered",
        Silent = "model_silent",
        NoTools { detail: String } = "model_no_tools",
        GarbledCall = "model_garbled_call",
        DialectUnknown { name: String, known: String } = "model_dialect_unknown",
        ContextTooSmall { tokens: usize } = "model_context_too_small",
        NotInstalled { name: String } = "model_not_installed",
        FileInvalid { path: String } = "model_file_invalid",
        ServerFailed { detail: String } = "model_server_failed",
    }
}
