//! What can go wrong with the history, the settings and the keychain.

problems! {
    StoreProblem {
        SettingsInvalid { path: String, detail: String, #[serde(default)] line: usize, #[serde(default)] known: String } = "settings_invalid",
        Database { path: String, detail: String } = "database",
        InstructionsTooLong { limit: usize } = "instructions_too_long",
        LimitOutOfRange { least: u32, most: u32 } = "limit_out_of_range",
        DatabaseNewer { path: String } = "database_newer",
        DatabaseDamaged { path: String, detail: String } = "database_damaged",
        DatabaseSetAside { path: String } = "database_set_aside",
        NoSuchCopy { day: String } = "no_such_copy",
        TitleUnfit { limit: usize } = "title_unfit",
        NoSuchSession { session: String } = "no_such_session",
        SessionBusy { session: String } = "session_busy",
        NoKeychain { variable: String, detail: String } = "no_keychain",
        KeyMalformed = "key_malformed",
        KeyForOtherAddress { name: String, origin: String } = "key_for_other_address",
        NoSuchTurn { turns: usize } = "no_such_turn",
    }
}
