//! Reads `settings.toml`, and edits it in place so that its comments and unknown keys survive.

use std::io::ErrorKind;

use footnote_protocol::settings::Settings;
use footnote_protocol::{Problem, Result, StoreProblem};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use crate::disk::keep_private;
use crate::{Home, write_whole};

/// A key's path, and its new value or None to remove it.
pub type Change<'a> = (&'a [&'a str], Option<Value>);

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
        let line = text.bytes().take(error.span().unwrap_or_default().start).filter(|&byte| byte == b'\n').count() + 1;
        invalid(home, format!("line {line}: {}", error.message().trim()))
    })
}

fn invalid(home: &Home, detail: String) -> Problem {
    StoreProblem::SettingsInvalid { path: home.settings().display().to_string(), detail }.into()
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
        assert!(load(&home).unwrap_err().to_string().contains("line 3: invalid type: string \"many\""));
        assert!(edit(&home, &[(&["model"], Some("work".into()))]).is_err());
        assert_eq!(text(&home).unwrap(), broken);
    }

    #[test]
    fn a_file_saved_by_notepad_loads() {
        let (_folder, home) = home_with("\u{feff}[limits]\r\nsteps = 3\r\n");
        assert_eq!(load(&home).unwrap().limits.steps, 3);
    }
}
