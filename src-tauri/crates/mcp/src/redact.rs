//! Keeps a server's secrets out of what it says.

use std::cmp::Reverse;

use secrecy::{ExposeSecret, SecretString};

/// A value such as "1" is no secret, and occurs everywhere.
const SHORTEST: usize = 4;
const CREDENTIAL_WORDS: [&str; 7] = ["KEY", "TOKEN", "SECRET", "PASS", "AUTH", "COOKIE", "CREDENTIAL"];

#[derive(Clone, Default)]
pub struct Redactor {
    /// Longest first, so that no part of one is left by another.
    hidden: Vec<String>,
}

impl Redactor {
    pub fn of_all(secrets: &[(String, SecretString)]) -> Self {
        Self::new(secrets.iter())
    }

    /// For results, in which a folder or a region that was given as a variable must stay readable.
    pub fn of_credentials(secrets: &[(String, SecretString)]) -> Self {
        Self::new(secrets.iter().filter(|(name, value)| {
            let (name, value) = (name.to_uppercase(), value.expose_secret());
            let has_login = value.contains("://") && value.contains('@');
            has_login || CREDENTIAL_WORDS.iter().any(|word| name.contains(word))
        }))
    }

    fn new<'a>(secrets: impl Iterator<Item = &'a (String, SecretString)>) -> Self {
        let mut hidden = Vec::new();
        for line in secrets.flat_map(|(_, value)| value.expose_secret().lines()).map(str::trim) {
            let token = line.strip_prefix("Bearer ").or(line.strip_prefix("Basic ")).unwrap_or(line);
            let escaped = line.replace('\\', "\\\\").replace('"', "\\\"");
            hidden.extend([line.to_owned(), token.to_owned(), escaped]);
        }
        hidden.retain(|text| text.len() >= SHORTEST);
        hidden.sort_by_key(|text| Reverse(text.len()));
        hidden.dedup();
        Self { hidden }
    }

    pub fn apply(&self, text: &str) -> String {
        footnote_net::Redactor::new(self.hidden.iter().cloned(), "•••").text(text)
    }

    /// In bytes.
    pub fn longest(&self) -> usize {
        self.hidden.first().map_or(0, String::len)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_lose_every_value_and_results_only_the_credentials() {
        let secrets = [("Authorization", "Bearer sk-123"), ("FOLDER", "/notes"), ("DEBUG", "1")];
        let secrets = secrets.map(|(name, value)| (name.to_owned(), value.into()));
        assert_eq!(Redactor::of_all(&secrets).apply("sk-123 read 1 in /notes"), "••• read 1 in •••");
        assert_eq!(Redactor::of_credentials(&secrets).apply("sk-123 read 1 in /notes"), "••• read 1 in /notes");
    }
}
