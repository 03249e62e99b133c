//! The settings that belong to no service: how the app looks, and what is asked of every answer.

use std::ops::RangeInclusive;

use footnote_protocol::settings::{InterfaceSettings, LanguageChoice, Limits};
use footnote_protocol::{Language, Result, StoreProblem};
use footnote_store::settings::Change;

use super::access::Config;

pub const INSTRUCTION_CHARS: usize = 4000;

impl Config {
    pub fn interface(&self) -> InterfaceSettings {
        self.sound_settings().interface
    }

    pub fn language(&self) -> Language {
        match self.interface().language {
            LanguageChoice::System => system_language(),
            LanguageChoice::En => Language::English,
            LanguageChoice::Zh => Language::Chinese,
        }
    }

    pub fn save_interface(&self, InterfaceSettings { language, theme, zoom }: InterfaceSettings) -> Result<()> {
        let changes: [Change<'_>; 3] = [
            (&["interface", "language"], Some(<&str>::from(language).into())),
            (&["interface", "theme"], Some(<&str>::from(theme).into())),
            (&["interface", "zoom"], Some(within(50..=300, zoom.into())?.into())),
        ];
        self.edit(&changes)
    }

    pub fn save_instructions(&self, text: &str) -> Result<()> {
        if text.trim().chars().count() > INSTRUCTION_CHARS {
            return Err(StoreProblem::InstructionsTooLong { limit: INSTRUCTION_CHARS }.into());
        }
        self.edit(&[(&["instructions"], Some(text.trim()).filter(|text| !text.is_empty()).map(Into::into))])
    }

    pub fn save_limits(&self, Limits { steps, searches }: Limits) -> Result<()> {
        let changes: [Change<'_>; 2] = [
            (&["limits", "steps"], Some(within(1..=100, steps)?.into())),
            (&["limits", "searches"], Some(within(0..=100, searches)?.into())),
        ];
        self.edit(&changes)
    }
}

pub fn system_language() -> Language {
    if sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh")) {
        Language::Chinese
    } else {
        Language::English
    }
}

fn within(range: RangeInclusive<u32>, value: u32) -> Result<i64> {
    let (least, most) = (*range.start(), *range.end());
    if range.contains(&value) { Ok(value.into()) } else { Err(StoreProblem::LimitOutOfRange { least, most }.into()) }
}
