//! SearXNG's settings.yml, which differs by region.

use footnote_protocol::parts::Region;
use jiff::tz::TimeZone;
use serde_json::json;
use url::Url;

/// Beside SearXNG's defaults, so that a block by one or two of those still leaves results.
const WORLD: &str = "\
use_default_settings: true
engines:
  - {name: bing, disabled: false}
  - {name: mojeek, disabled: false}
";

/// The defaults are dropped: from the mainland they hang, and every search would wait for their time-out.
const CHINA: &str = "\
use_default_settings:
  engines:
    keep_only: [baidu, bing, bing news, sogou, 360search, quark]
engines:
  - {name: baidu, disabled: false}
  - {name: bing, disabled: false, base_url: 'https://cn.bing.com'}
  - {name: sogou, disabled: false}
  - {name: 360search, disabled: false}
  - {name: quark, disabled: false}
";

pub fn settings_file(region: Region, secret: &str, proxy: Option<&Url>) -> String {
    let engines = match region {
        Region::World => WORLD,
        Region::China => CHINA,
    };
    // A JSON string is YAML too.
    let outgoing = proxy.map(|proxy| format!("outgoing:\n  proxies:\n    'all://': [{}]\n", json!(proxy.as_str())));
    let outgoing = outgoing.unwrap_or_default();
    format!(
        "{engines}{outgoing}server:\n  secret_key: '{secret}'\n  limiter: false\nsearch:\n  formats: [html, json]\n"
    )
}

/// As the time zone suggests.
pub fn usual_region() -> Region {
    region_of(TimeZone::system().iana_name().unwrap_or_default())
}

fn region_of(time_zone: &str) -> Region {
    match time_zone.trim_start_matches("Asia/") {
        "Shanghai" | "Urumqi" | "Chongqing" | "Chungking" | "Harbin" | "Kashgar" | "PRC" => Region::China,
        _ => Region::World,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_mainlands_time_zones_suggest_its_engines() {
        assert_eq!(["Asia/Shanghai", "Asia/Urumqi", "PRC"].map(region_of), [Region::China; 3]);
        assert_eq!(["Asia/Hong_Kong", "Asia/Taipei", "Europe/Paris", ""].map(region_of), [Region::World; 4]);
    }
}
