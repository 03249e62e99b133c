//! The lists of providers and parts, and what the settings make of them.

use footnote_protocol::Language;
use footnote_search::services::every_provider;
use footnote_services::config::{Config, chosen_providers, is_free_entry};
use footnote_services::parts::PARTS;
use footnote_services::search::Search;
use footnote_store::Home;
use serde_json::json;

fn config_with(settings: &str) -> (Config, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(folder.path()).unwrap();
    std::fs::write(home.settings(), settings).unwrap();
    (Config::new(home), folder)
}

fn chosen(config: &Config) -> Vec<&'static str> {
    chosen_providers(&config.settings().unwrap()).iter().map(|service| service.name).collect()
}

#[test]
fn every_provider_and_part_has_its_words() {
    let of_providers =
        every_provider().flat_map(|one| [format!("provider-{}", one.name), format!("service-about-{}", one.name)]);
    let of_parts =
        PARTS.iter().flat_map(|one| [format!("part-{}-installed", one.name), format!("part-{}-removed", one.name)]);
    for id in of_providers.chain(of_parts) {
        assert_ne!(Language::English.say(&id, &json!({})), id, "add it to locales/*/engine.ftl");
    }
}

#[test]
fn all_providers_are_on_until_the_user_chooses() {
    let (config, _folder) = config_with("");
    assert_eq!(chosen(&config).len(), every_provider().count());
    assert!(!is_free_entry(&config.settings().unwrap(), "bing"));
    let search = Search::new(config.clone());
    search.save_providers(&["wikipedia".into(), "bing".into()]).unwrap();
    assert_eq!(chosen(&config), ["wikipedia", "bing"]);
    assert!(search.save_providers(&["nobody".into()]).is_err());
    search.save_providers(&[]).unwrap();
    assert!(chosen(&config).is_empty());
}

#[test]
fn a_misspelled_provider_is_an_error_that_lists_the_right_names() {
    let (config, _folder) = config_with("[search]\nproviders = [\"bnig\"]");
    let problem = config.settings().unwrap_err();
    assert_eq!(problem.code(), "settings_invalid");
    assert!(["line 2 of", "searxng, brave"].iter().all(|words| problem.to_string().contains(words)), "{problem}");
}

#[tokio::test]
async fn one_s_own_searxng_turns_the_others_off_until_they_are_added_back() {
    for settings in ["", "[search]\nproviders = [\"bing\", \"searxng\", \"arxiv\"]"] {
        let (config, _folder) = config_with(settings);
        let search = Search::new(config.clone());
        let at = |url: &str| footnote_protocol::window::SearchForm { url: url.into(), user: None, key: None };
        search.save_searxng(&at("http://127.0.0.1:1")).await.unwrap();
        assert_eq!(chosen(&config), ["searxng"]);
        search.save_providers(&["searxng".into(), "bing".into()]).unwrap();
        search.save_searxng(&at("http://127.0.0.1:2")).await.unwrap();
        assert_eq!(chosen(&config), ["searxng", "bing"]);
    }
}

#[test]
fn an_older_list_of_public_providers_keeps_paper_search() {
    let reordered = r#"search.providers = ["bing", "searxng", "tavily", "duckduckgo", "baidu", "wikipedia"]"#;
    let own = "\nservices.searxng.url = \"http://127.0.0.1:1\"";
    for (settings, history, has_papers) in [
        (reordered, 0, true),
        (r#"search.providers = ["bing"]"#, 5, true),
        (r#"search.providers = ["bing"]"#, 0, false),
        (r#"search.providers = ["searxng"]"#, 5, false),
        (&format!("{reordered}{own}"), 5, false),
        (include_str!("../../../../tests/formats/settings-1/settings.toml"), 5, false),
    ] {
        let (config, _folder) = config_with(settings);
        config.upgrade_settings(history);
        assert_eq!(chosen(&config).ends_with(&["openalex", "arxiv", "hn"]), has_papers, "{settings}");
    }
}
