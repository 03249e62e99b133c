//! Adds up what the models cost in each month, and holds them to the user's cap.

use std::path::PathBuf;

use footnote_models::Meter;
use footnote_protocol::record::Usage;
use footnote_protocol::settings::{Price, SpendingSettings};
use footnote_protocol::{ModelProblem, Problem, Result};
use footnote_store::settings::Change;
use footnote_store::write_whole;

use crate::config::Config;

pub(super) struct Account {
    pub config: Config,
    pub price: Price,
}

impl Meter for Account {
    fn allow(&self) -> Result<()> {
        let SpendingSettings { currency, monthly_cap } = self.config.sound_settings().spending;
        match monthly_cap.filter(|cap| self.config.spent_this_month() as f64 >= cap * 1e6) {
            Some(cap) => Err(ModelProblem::CapReached { cap: format!("{currency}{cap}") }.into()),
            None => Ok(()),
        }
    }

    fn charge(&self, usage: Usage) -> u64 {
        let Price { input, output } = self.price;
        let cost = (usage.input_tokens as f64 * input + usage.output_tokens as f64 * output).round() as u64;
        // The sum is apart from the history, since deleting a session brings no money back.
        let added = self.config.home().exclusively("_spending", || {
            let file = self.config.month_file();
            file.parent()
                .map_or(Ok(()), std::fs::create_dir_all)
                .map_err(|error| Problem::unwritable(&file, &error))?;
            write_whole(&file, self.config.spent_this_month().saturating_add(cost).to_string().as_bytes())
        });
        added.unwrap_or_else(|problem| tracing::warn!(%problem, "a cost was not added up"));
        cost
    }
}

impl Config {
    /// In millionths.
    pub fn spent_this_month(&self) -> u64 {
        std::fs::read_to_string(self.month_file()).ok().and_then(|text| text.trim().parse().ok()).unwrap_or_default()
    }

    pub fn save_spending(&self, SpendingSettings { currency, monthly_cap }: SpendingSettings) -> Result<()> {
        let changes: [Change<'_>; 2] = [
            (&["spending", "currency"], Some(footnote_protocol::abridged(&currency, 8).into())),
            (&["spending", "monthly_cap"], monthly_cap.map(Into::into)),
        ];
        self.edit(&changes)
    }

    fn month_file(&self) -> PathBuf {
        self.home().path().join("spending").join(jiff::ZonedDateTime::now().strftime("%Y-%m").to_string())
    }
}
