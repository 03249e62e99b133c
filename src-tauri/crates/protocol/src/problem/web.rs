//! What can go wrong with addresses, downloads and the browser.

problems! {
    WebProblem {
        BadAddress { url: String } = "bad_address",
        AddressHasPassword = "address_has_password",
        PrivateAddress { host: String } = "private_address",
        SiteExcluded { host: String } = "site_excluded",
        Unreachable { host: String, detail: String } = "unreachable",
        TimedOut { host: String } = "timed_out",
        TooManyRedirects { url: String, limit: usize } = "too_many_redirects",
        HttpStatus { url: String, status: u16 } = "http_status",
        SettingsProxyInvalid = "settings_proxy_invalid",
        RequestRefused { url: String, status: u16, detail: String } = "request_refused",
        HostNotListed { host: String, listed: String } = "host_not_listed",
        NoBrowser = "no_browser",
        BrowserFailed { detail: String } = "browser_failed",
        NoSuchElement { target: String } = "no_such_element",
        NoBrowserToPrint = "no_browser_to_print",
    }
}
