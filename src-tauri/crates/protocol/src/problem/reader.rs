//! What can go wrong with reading the text of a page or a document.

problems! {
    ReaderProblem {
        TooDeep { name: String, limit: usize } = "too_deep",
        TooSlowToRead { name: String } = "too_slow_to_read",
        UnsupportedContent { name: String, kind: String } = "unsupported_content",
        NoText { name: String } = "no_text",
        NoTextLayer { name: String } = "no_text_layer",
        NeedsPassword { name: String } = "needs_password",
        WrongPassword { name: String } = "wrong_password",
        PdfBroken { name: String, detail: String } = "pdf_broken",
        TooManyPages { name: String, limit: usize } = "too_many_pages",
        DocumentBroken { name: String, detail: String } = "document_broken",
        CopyProtected { name: String } = "copy_protected",
        PictureBroken { name: String, detail: String } = "picture_broken",
        PictureTooLarge { name: String, megapixels: u64 } = "picture_too_large",
        NoSuchPicture { name: String, count: usize } = "no_such_picture",
        OcrFailed { name: String, detail: String } = "ocr_failed",
        NoSuchPage { page: usize, pages: usize } = "no_such_page",
        PageCookieWall { name: String } = "page_cookie_wall",
        PageBotCheck { name: String } = "page_bot_check",
        PageLogin { name: String } = "page_login",
        PageNeedsScripts { name: String } = "page_needs_scripts",
        NotAFeed { name: String } = "not_a_feed",
    }
}
