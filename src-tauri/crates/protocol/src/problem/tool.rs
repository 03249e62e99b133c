//! What can go wrong with particular tools.

problems! {
    ToolProblem {
        Calculation { expression: String, detail: String } = "calculation",
        UnitsMismatch { expression: String, detail: String } = "units_mismatch",
        UnknownTimeZone { name: String } = "unknown_time_zone",
        WolframKeyMissing = "wolfram_key_missing",
        WolframKeyRejected = "wolfram_key_rejected",
        WolframNotUnderstood { query: String, suggestions: String } = "wolfram_not_understood",
        WolframStillNotUnderstood { query: String } = "wolfram_still_not_understood",
        WolframFailed { detail: String } = "wolfram_failed",
        NoSuchPlace { name: String } = "no_such_place",
        WeatherFailed { detail: String } = "weather_failed",
        NoSuchPart { part: usize, parts: usize } = "no_such_part",
    }
}
