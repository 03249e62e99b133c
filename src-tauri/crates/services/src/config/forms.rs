//! Saves the settings for checking and for the web.

use footnote_net::site_name;
use footnote_protocol::settings::CheckSettings;
use footnote_protocol::window::WebForm;
use footnote_protocol::{Result, WebProblem};
use footnote_store::settings::Change;

use super::access::Config;
use super::choice::chosen_model;

impl Config {
    pub fn save_check(&self, CheckSettings { judge, model, repair }: CheckSettings) -> Result<()> {
        if let Some(name) = &model {
            chosen_model(&self.settings()?, Some(name))?;
        }
        let changes: [Change<'_>; 3] = [
            (&["check", "judge"], Some(judge.into())),
            (&["check", "model"], model.map(Into::into)),
            (&["check", "repair"], Some(repair.into())),
        ];
        self.edit(&changes)
    }

    pub fn save_web(&self, form: &WebForm) -> Result<()> {
        footnote_net::check_proxy(&form.proxy)?;
        for mirror in [form.mirror.trim(), form.github_mirror.trim()].into_iter().filter(|mirror| !mirror.is_empty()) {
            footnote_net::parse_address(mirror)?;
        }
        let text = |value: &str| Some(value.trim()).filter(|value| !value.is_empty()).map(Into::into);
        let hosts = |hosts: &[String]| {
            let given = hosts.iter().filter(|host| !host.trim().is_empty());
            given.map(|host| footnote_net::host_name(host)).collect::<Result<_>>().map(Some)
        };
        let changes: [Change<'_>; 6] = [
            (&["web", "proxy"], text(&form.proxy)),
            (&["web", "browser"], text(&form.browser)),
            (&["web", "api_hosts"], hosts(&form.api_hosts)?),
            (&["web", "allow_hosts"], hosts(&form.allow_hosts)?),
            (&["downloads", "mirror"], text(&form.mirror)),
            (&["downloads", "github_mirror"], text(&form.github_mirror)),
        ];
        self.edit(&changes)
    }

    pub fn save_sites(&self, block_sites: &[String], only_sites: &[String]) -> Result<()> {
        let names = |sites: &[String]| {
            let given = sites.iter().filter(|site| !site.trim().is_empty());
            given
                .map(|site| site_name(site).ok_or_else(|| WebProblem::BadAddress { url: site.clone() }.into()))
                .collect::<Result<_>>()
        };
        self.edit(&[
            (&["web", "block_sites"], Some(names(block_sites)?)),
            (&["web", "only_sites"], Some(names(only_sites)?)),
        ])
    }
}
