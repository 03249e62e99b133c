//! What can go wrong with search services.

problems! {
    SearchProblem {
        FoundNothing { service: String } = "search_found_nothing",
        NotSetUp = "search_not_set_up",
        Unreachable { url: String, detail: String } = "search_unreachable",
        JsonOff { url: String } = "search_json_off",
        Limited { url: String } = "search_limited",
        Login { url: String } = "search_login",
        WrongAddress { url: String } = "search_wrong_address",
        Blocked { engines: String } = "search_blocked",
        Failed { status: u16, detail: String } = "search_failed",
        ServiceUnreachable { service: String, detail: String } = "search_service_unreachable",
        ServiceNotReady { service: String } = "search_service_not_ready",
        ServiceSlow { service: String } = "search_service_slow",
        ServiceBlocked { service: String } = "search_service_blocked",
        ServiceUnreadable { service: String, detail: String } = "search_service_unreadable",
        KeyRejected { service: String } = "search_key_rejected",
        KeyMalformed { service: String } = "search_key_malformed",
        QuotaSpent { service: String } = "search_quota_spent",
        WantsKey { service: String, url: String } = "search_wants_key",
        AllBlocked = "search_all_blocked",
        AllUnreadable = "search_all_unreadable",
        AllFailed = "search_all_failed",
        ContainerMissing = "search_container_missing",
        ContainerSilent { detail: String } = "search_container_silent",
    }
}
