//! What can go wrong with tables, queries and charts.

problems! {
    TableProblem {
        Empty { name: String } = "table_empty",
        Damaged { path: String } = "tables_damaged",
        Unreadable { name: String, detail: String } = "table_unreadable",
        TooLarge { name: String, rows: u64, columns: u64 } = "table_too_large",
        NotFromFile { name: String } = "table_not_from_file",
        NoSuchTable { name: String, known: String } = "no_such_table",
        NoSuchColumn { name: String, known: String } = "no_such_column",
        SqlFailed { detail: String, schema: String } = "sql_failed",
        SqlReadOnly = "sql_read_only",
        SqlReachesOutside { name: String } = "sql_reaches_outside",
        SqlTimedOut { seconds: u64 } = "sql_timed_out",
        SqlTooMuch { rows: u64, megabytes: u64 } = "sql_too_much",
        SqlNotNumber { column: String, cell: String } = "sql_not_number",
        SqlNotDate { column: String, cell: String } = "sql_not_date",
        SqlDateAsNumber { column: String, cell: String } = "sql_date_as_number",
        SqlNumberWithText { column: String, text: String } = "sql_number_with_text",
        SqlDateWithText { column: String, text: String } = "sql_date_with_text",
        SqlUnclearDivision { division: String, fraction: String, whole: String } = "sql_unclear_division",
        DatabaseUnknown { name: String, known: String } = "database_unknown",
        DatabaseAddressInvalid = "database_address_invalid",
        DatabaseUnreachable { name: String, detail: String } = "database_unreachable",
        DatabaseUntrusted { name: String, fingerprint: String, detail: String } = "database_untrusted",
        ChartNeedsNumbers { column: String } = "chart_needs_numbers",
        ChartUnfit { detail: String } = "chart_unfit",
        ChartTooLarge { what: String, limit: usize } = "chart_too_large",
    }
}
