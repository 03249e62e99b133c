//! What can go wrong with the loop and the registry.

problems! {
    AgentProblem {
        UnknownTool { tool: String, known: String } = "unknown_tool",
        BadArguments { tool: String, detail: String } = "bad_arguments",
        ToolTimedOut { tool: String, seconds: u64 } = "tool_timed_out",
        ToolCrashed { tool: String, detail: String } = "tool_crashed",
        ToolOverLimit { tool: String, limit: u32 } = "tool_over_limit",
        ToolKeepsFailing { tool: String } = "tool_keeps_failing",
        TooManyCalls { limit: u32 } = "too_many_calls",
        OutOfSteps = "out_of_steps",
        NotApproved { url: String } = "not_approved",
        QueryNotApproved { words: String } = "query_not_approved",
    }
}
