//! What can go wrong with a question, its check, a research or a draft.

problems! {
    JobProblem {
        EmptyQuestion = "empty_question",
        QuestionTooLong { limit: usize } = "question_too_long",
        TooManyAttachments { limit: usize } = "too_many_attachments",
        NothingToQuote = "nothing_to_quote",
        NothingToResume { session: String } = "nothing_to_resume",
        DraftHasNoClaims = "draft_has_no_claims",
        DraftTooLong { limit: usize } = "draft_too_long",
        OneDraftAtATime = "one_draft_at_a_time",
        RepairLostTheAnswer = "repair_lost_the_answer",
        RepairChangedNothing = "repair_changed_nothing",
        JudgeReplyUnclear = "judge_reply_unclear",
        NothingToRevise = "nothing_to_revise",
        NoSuchSection { number: usize, sections: usize } = "no_such_section",
        NoSuchPassage = "no_such_passage",
        RevisionNeedsModel = "revision_needs_model",
        RevisionTooLong = "revision_too_long",
        RevisionChangedNothing = "revision_changed_nothing",
        RevisionDeclined { reply: String } = "revision_declined",
        RevisionLeftNothing = "revision_left_nothing",
        GridColumnsUnfit { columns: usize, characters: usize } = "grid_columns_unfit",
        GridTooLong { limit: usize } = "grid_too_long",
        GridHasNoDocuments = "grid_has_no_documents",
        GridUnclear { count: usize } = "grid_unclear",
        GridDeclined = "grid_declined",
        NoSuchCell = "no_such_cell",
        NoSourceFound = "no_source_found",
        ClaimsInvalid { path: String, line: usize, detail: String } = "claims_invalid",
    }
}
