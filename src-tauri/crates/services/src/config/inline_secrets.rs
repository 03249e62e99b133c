//! Finds the secrets that stand inside a program's arguments or an address.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// How the name of an option, a variable, a parameter or a header ends if its value is a secret.
const NAME: &str = concat!(
    r"(?i:key|token|secret|passw(?:or)?d|\bpwd|\bpass|\bauth|authorization|\bsig|signature|[-_]pat|bearer|credentials?)",
    r"(?:_[A-Z0-9]+)*"
);
/// These choose how to log in.
const SWITCHES: [&str; 10] =
    ["none", "true", "false", "auto", "basic", "bearer", "token", "oauth", "oauth2", "default"];

static OPTION: LazyLock<Regex> = LazyLock::new(|| pattern(&format!(r"^--?[\w-]*{NAME}$")));
/// In each, the first group is the secret.
static WITHIN: LazyLock<[Regex; 8]> = LazyLock::new(|| {
    [
        pattern(&format!(r"^(?:--?[\w-]*|[A-Z0-9_]*){NAME}=(.+)")),
        pattern(r"(?i)^cookie:\s*(.+)"),
        pattern(r"://([^/\s:@]{16,})@"),
        pattern(r"^\w+:(.+)@(?:tcp|unix)\("),
        pattern(&format!(r#"{NAME}"?(?:=|:\s*)"?(?:(?i:bearer|basic|token)\s+)?([^\s&;",}}]+)"#)),
        pattern(r"://[^/\s:@]*:([^/\s]+)@"),
        pattern(r"\b((?:[sr]k[-_]|gh[opsu]_|github_pat_|glpat-|xox[abp]-|tvly-|hf_|AIza)[\w-]{16,})"),
        // Some hosts give each user an address with a long random part.
        pattern(r"https?://\S*?/([A-Za-z0-9+=_]{24,}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?:[/?]|$)"),
    ]
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("it is a valid pattern")
}

/// Returns the words with each secret in them replaced by what `replace` makes of it.
pub fn without_secrets(words: &[String], mut replace: impl FnMut(&str) -> String) -> Vec<String> {
    let hide = |(index, word): (usize, &String)| {
        let follows_option = index > 0 && OPTION.is_match(&words[index - 1]) && !word.starts_with('-');
        let within = WITHIN.iter().flat_map(|pattern| pattern.captures_iter(word)).filter_map(|found| found.get(1));
        let mut places: Vec<Range<usize>> = follows_option.then_some(0..word.len()).into_iter().collect();
        places.extend(within.map(|secret| secret.range()));
        places.sort_by_key(|place| place.start);
        let (mut hidden, mut end) = (String::new(), 0);
        for place in places {
            if place.start >= end && is_secret(&word[place.clone()]) {
                hidden.extend([&word[end..place.start], &replace(&word[place.clone()])]);
                end = place.end;
            }
        }
        hidden + &word[end..]
    };
    words.iter().enumerate().map(hide).collect()
}

/// A switch, a file's path, or a name that stands for a secret is not one.
fn is_secret(value: &str) -> bool {
    // One Base64 key in 64 begins with a slash, and it has no dot.
    let looks_random = value.contains(char::is_uppercase) && value.contains(char::is_numeric) && !value.contains('.');
    let is_path = ["./", "../", "~/"].iter().any(|start| value.starts_with(start))
        || value.get(1..3) == Some(r":\")
        || value.starts_with('/') && (!looks_random || std::path::Path::new(value).exists());
    let stands_for_one = value.contains("${") || value.contains("__SECRET_");
    value.len() > 3 && !is_path && !stands_for_one && !SWITCHES.contains(&&*value.to_lowercase())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hidden(line: &str) -> String {
        without_secrets(&line.split('|').map(Into::into).collect::<Vec<_>>(), |_| "*".into()).join("|")
    }

    #[test]
    fn secrets_are_found_as_people_write_them() {
        for (given, expected) in [
            ("-y|server|--api-key|hunter22|--port|8080", "-y|server|--api-key|*|--port|8080"),
            ("--token=hunter22|-e|GITHUB_PAT=hunter22", "--token=*|-e|GITHUB_PAT=*"),
            ("--password|/Hunter22x|--api-key|.hunter|--password|pw123", "--password|*|--api-key|*|--password|*"),
            (
                "--client-secret=ab,c&d|API_KEY_PROD=hunter22|--oauth2Bearer|hunter22",
                "--client-secret=*|API_KEY_PROD=*|--oauth2Bearer|*",
            ),
            (
                "Cookie: a=1; b=2|me:hunter22@tcp(db)/shop|https://hunter22hunter22@a.example/",
                "Cookie: *|me:*@tcp(db)/shop|https://*@a.example/",
            ),
            ("--header|Authorization: Bearer hunter22", "--header|Authorization: Bearer *"),
            ("postgresql://me:hunter@22@db.example/shop", "postgresql://me:*@db.example/shop"),
            ("https://a.example/mcp?tavilyApiKey=hunter22&x=1", "https://a.example/mcp?tavilyApiKey=*&x=1"),
            ("https://a.example/s/ZjQ4YTk2N2MtMTIzNDU2Nzg5MA==/mcp", "https://a.example/s/*/mcp"),
            (r#"--config|{"apiKey": "hunter22"}|sk-abcdefgh12345678"#, r#"--config|{"apiKey": "*"}|*"#),
        ] {
            assert_eq!(hidden(given), expected);
        }
    }

    #[test]
    fn other_arguments_stay() {
        for given in [
            "-y|@modelcontextprotocol/server-filesystem|/home/me/notes",
            "--key|/etc/ssl/me.pem|--max-tokens|100000|--auth|none",
            "--header|Authorization: Bearer ${TOKEN}|--token|__SECRET_1__",
            "https://a.example:8080/v1/mcp?profile=default",
        ] {
            assert_eq!(hidden(given), given);
        }
    }
}
