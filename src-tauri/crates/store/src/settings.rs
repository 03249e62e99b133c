//! Reads `settings.toml`, and edits it in place so that its comments and unknown keys survive.

use std::io::ErrorKind;

use footnote_protocol::settings::Settings;
use footnote_protocol::{Problem, Result, StoreProblem};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::disk::keep_private;
use crate::{Home, write_whole};

/// A key's path, and its new value or None to remove it.
pub type Change<'a> = (&'a [&'a str], Option<Value>);

/// A file with more is no longer a file of settings.
const WRONG_LINES: usize = 50;

pub fn load(home: &Home) -> Result<Settings> {
    parse(home, &text(home)?)
}

/// Whether the file names a model or "none", and does not leave it to the default.
pub fn has_chosen_model(home: &Home) -> bool {
    text(home).ok().and_then(|text| text.parse::<DocumentMut>().ok()).is_none_or(|file| file.contains_key("model"))
}

/// A broken file is left as it is.
pub fn edit(home: &Home, changes: &[Change<'_>]) -> Result<()> {
    home.exclusively("_settings", || {
        let text = text(home)?;
        parse(home, &text)?;
        let mut document: DocumentMut = text.parse().map_err(|error| invalid(home, format!("{error}")))?;
        for (path, value) in changes {
            apply(document.as_table_mut(), path, value.clone());
        }
        write_whole(&home.settings(), document.to_string().as_bytes()).inspect(|()| keep_private(&home.settings()))
    })
}

/// Adds the top-level keys and tables of `more` that the file lacks.
pub fn add_missing(home: &Home, more: &str) -> Result<()> {
    home.exclusively("_settings", || {
        let document = |text: &str| {
            parse(home, text)?;
            text.parse::<DocumentMut>().map_err(|error| invalid(home, error.to_string()))
        };
        let (mut own, more) = (document(&text(home)?)?, document(more)?);
        for (key, item) in more.iter() {
            own.entry(key).or_insert(item.clone());
        }
        write_whole(&home.settings(), own.to_string().as_bytes())?;
        keep_private(&home.settings());
        Ok(())
    })
}

fn apply(table: &mut dyn TableLike, path: &[&str], value: Option<Value>) {
    match (path, value) {
        ([key], None) => drop(table.remove(key)),
        ([key], Some(mut value)) => {
            let item = table.entry(key).or_insert(Item::None);
            // The comment after a value is part of it.
            if let Some(old) = item.as_value() {
                *value.decor_mut() = old.decor().clone();
            }
            *item = Item::Value(value);
        }
        ([key, rest @ ..], value) => {
            let mut empty = Table::new();
            empty.set_implicit(true);
            if let Some(inner) = table.entry(key).or_insert(Item::Table(empty)).as_table_like_mut() {
                apply(inner, rest, value);
            }
        }
        ([], _) => {}
    }
}

pub fn text(home: &Home) -> Result<String> {
    match std::fs::read_to_string(home.settings()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(String::new()),
        read => read.map_err(|error| invalid(home, error.to_string())),
    }
}

/// The error gives the line's number and not its text, in case a key was pasted there.
fn parse(home: &Home, text: &str) -> Result<Settings> {
    toml_edit::de::from_str(text).map_err(|error| {
        let position = line_of(&error, text);
        let has_odd_space = text.split('\n').nth(position).is_some_and(|line| line.contains(['\u{a0}', '\u{3000}']));
        let cause = match text.parse::<DocumentMut>() {
            Ok(_) => "value",
            Err(_) if has_odd_space => "space",
            Err(_) => "syntax",
        };
        StoreProblem::SettingsInvalid {
            path: home.settings().display().to_string(),
            detail: cause.into(),
            line: position + 1,
        }
        .into()
    })
}

/// Counts from 0.
fn line_of(error: &toml_edit::de::Error, text: &str) -> usize {
    text.bytes().take(error.span().unwrap_or_default().start).filter(|&byte| byte == b'\n').count()
}

/// Returns the settings without the lines that are wrong, so that one of those does not reset the language or the proxy.
pub fn load_sound(home: &Home) -> Settings {
    let text = text(home).unwrap_or_default().replace(['\u{a0}', '\u{3000}'], " ");
    let mut lines: Vec<&str> = text.split('\n').collect();
    for _ in 0..WRONG_LINES {
        let rest = lines.join("\n");
        match toml_edit::de::from_str(&rest) {
            Ok(settings) => return settings,
            Err(error) => lines[line_of(&error, &rest)] = "",
        }
    }
    Settings::default()
}

fn invalid(home: &Home, detail: String) -> Problem {
    StoreProblem::SettingsInvalid { path: home.settings().display().to_string(), detail, line: 0 }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home_with(settings: &str) -> (tempfile::TempDir, Home) {
        let folder = tempfile::tempdir().unwrap();
        let home = Home::at(folder.path()).unwrap();
        std::fs::write(home.settings(), settings).unwrap();
        (folder, home)
    }

    #[test]
    fn an_edit_keeps_comments_and_unknown_keys() {
        let (_folder, home) = home_with("# Mine\nmodel = \"none\" # for now\n\n[later]\nthing = 1\n");
        edit(&home, &[(&["model"], Some("work".into())), (&["models", "work", "url"], Some("http://a\"b".into()))])
            .unwrap();
        let expected =
            "# Mine\nmodel = \"work\" # for now\n\n[later]\nthing = 1\n\n[models.work]\nurl = 'http://a\"b'\n";
        assert_eq!(text(&home).unwrap(), expected);
    }

    #[test]
    fn a_broken_file_names_its_line_and_is_not_overwritten() {
        let broken = "model = \"none\"\n[limits]\nsteps = \"many\"\n";
        let (_folder, home) = home_with(broken);
        let message = load(&home).unwrap_err().to_string();
        assert!(message.contains("line 3 of") && message.contains("Its value is not one"), "{message}");
        assert!(edit(&home, &[(&["model"], Some("work".into()))]).is_err());
        assert_eq!(text(&home).unwrap(), broken);
    }

    #[test]
    fn a_file_saved_by_notepad_loads() {
        let (_folder, home) = home_with("\u{feff}[limits]\r\nsteps = 3\r\n");
        assert_eq!(load(&home).unwrap().limits.steps, 3);
    }
}
