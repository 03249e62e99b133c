//! A database's address, as hosting services hand it out.

use std::path::PathBuf;

use footnote_protocol::{Result, TableProblem};
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode};
use url::Url;

use super::trust::Trust;

/// The driver reads these. Any other that is not read here is meant for some other client, such as `pgbouncer=true`.
const PASSED_ON: [&str; 10] = [
    "user",
    "password",
    "dbname",
    "host",
    "hostaddr",
    "port",
    "options",
    "channel_binding",
    "sslnegotiation",
    "target_session_attrs",
];

pub(super) struct Address {
    /// "host:port".
    server: String,
    pub config: Config,
    pub trust: Trust,
}

/// Refuses anything but the URL of one server, and a URL with a password in it.
pub fn check_address(url: &str) -> Result<()> {
    server(url).map(drop)
}

/// "host:port": where the password would be sent.
pub fn server(url: &str) -> Result<String> {
    Address::read(url).map(|address| address.server).ok_or(TableProblem::DatabaseAddressInvalid.into())
}

/// Takes the address out of what was pasted, such as `psql 'postgresql://…'`, and the password out of the address.
pub fn apart_from_password(pasted: &str) -> (String, Option<String>) {
    let start = ["postgresql://", "postgres://"].into_iter().find_map(|scheme| pasted.find(scheme)).unwrap_or_default();
    let address = pasted[start..].trim().trim_end_matches(['\'', '"', ';']);
    let Ok(mut url) = Url::parse(address) else { return (address.into(), None) };
    let (named, others): (Vec<&str>, Vec<&str>) = parameters(&url).partition(|pair| pair.starts_with("password="));
    let password = url.password().or(named.first().and_then(|pair| pair.strip_prefix("password="))).map(decoded);
    if password.is_none() {
        return (address.into(), None);
    }
    let query = others.join("&");
    url.set_query(Some(query.as_str()).filter(|query| !query.is_empty()));
    // This fails only for an address with no host, which has no password there.
    let _ = url.set_password(None);
    // Supabase shows a placeholder.
    (url.into(), password.filter(|password| password != "[YOUR-PASSWORD]"))
}

impl Address {
    pub fn read(text: &str) -> Option<Self> {
        let given = Url::parse(text.trim()).ok().filter(|url| matches!(url.scheme(), "postgres" | "postgresql"))?;
        let (mut passed_on, mut mode, mut trust) = (Vec::new(), SslMode::Prefer, Trust::default());
        for pair in parameters(&given) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            match (name, decoded(value).to_lowercase().as_str()) {
                ("sslmode", "disable") => mode = SslMode::Disable,
                ("sslmode", "allow" | "prefer") => mode = SslMode::Prefer,
                ("sslmode", "require" | "no-verify" | "verify-ca") | ("ssl", "true" | "1") => mode = SslMode::Require,
                ("sslmode", "verify-full") | ("sslrootcert", "system") => {
                    (mode, trust.needs_name) = (SslMode::Require, true);
                }
                ("sslmode", _) => return None,
                ("sslrootcert", _) => trust.authorities = Some(path(value)),
                ("sslcert", _) => trust.own_certificate = Some(path(value)),
                ("sslkey", _) => trust.own_key = Some(path(value)),
                ("certificate_sha256", fingerprint) => trust.fingerprint = Some(fingerprint.replace(':', "")),
                _ if PASSED_ON.contains(&name) => passed_on.push(pair),
                _ => {}
            }
        }
        let mut url = given.clone();
        url.set_query(Some(&passed_on.join("&")));
        let mut config: Config = url.as_str().parse().ok()?;
        // Someone in between could otherwise avoid the check by offering no TLS.
        let names_a_certificate = trust.fingerprint.is_some() || trust.authorities.is_some();
        config.ssl_mode(if mode == SslMode::Prefer && names_a_certificate { SslMode::Require } else { mode });
        // Parameters can name further servers, which would get a password that was meant for this one.
        let ([Host::Tcp(host)], [] | [_], []) = (config.get_hosts(), config.get_ports(), config.get_hostaddrs()) else {
            return None;
        };
        let port = config.get_ports().first().unwrap_or(&5432);
        let server =
            if host.contains(':') { format!("[{host}]:{port}") } else { format!("{}:{port}", host.to_lowercase()) };
        let is_sound = !host.is_empty() && url.password().is_none() && config.get_password().is_none();
        is_sound.then_some(Self { server, config, trust })
    }
}

/// Each `name=value` as it is written. PostgreSQL does not read `+` as a space, as a web address does.
fn parameters(url: &Url) -> impl Iterator<Item = &str> {
    url.query().unwrap_or_default().split('&').filter(|pair| !pair.is_empty())
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into()
}

fn path(value: &str) -> PathBuf {
    let path = decoded(value);
    match (path.strip_prefix("~/"), std::env::home_dir()) {
        (Some(within), Some(home)) => home.join(within),
        _ => path.into(),
    }
}
