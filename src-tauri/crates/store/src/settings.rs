//! Reads `settings.toml`, and edits it in place so that its comments and unknown keys survive.

mod faults;

use std::io::ErrorKind;

use footnote_protocol::settings::Settings;
use footnote_protocol::{Problem, Result, StoreProblem};
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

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
    let (text, is_damaged) = decoded(home)?;
    match text.find(|c| c == '\0' || is_damaged && c == char::REPLACEMENT_CHARACTER) {
        Some(offset) => Err(wrong_line(home, faults::line_at(&text, offset), "encoding", String::new())),
        None => Ok(text),
    }
}

/// Also says whether some bytes could not be read. Windows' editors and shells may save UTF-16.
fn decoded(home: &Home) -> Result<(String, bool)> {
    let bytes = match std::fs::read(home.settings()) {
        Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
        read => read.map_err(|error| invalid(home, error.to_string()))?,
    };
    let (text, _, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
    Ok((text.into_owned(), is_damaged))
}

/// The error gives the line's number and not its text, in case a key was pasted there.
fn parse(home: &Home, text: &str) -> Result<Settings> {
    toml_edit::de::from_str(text).map_err(|error| {
        let (line, fault) = faults::locate(&error, text);
        wrong_line(home, line, fault, String::new())
    })
}

/// Returns the settings without the lines that are wrong, so that one of those does not reset the language or the proxy.
pub fn load_sound(home: &Home) -> Settings {
    faults::sound_part(&decoded(home).unwrap_or_default().0)
}

/// Blames the line on which `search.providers` has the name at `position`.
pub fn unknown_provider(home: &Home, position: usize, known: &[&str]) -> Problem {
    let text = text(home).unwrap_or_default();
    let document = Document::parse(&text).ok();
    let span = document.and_then(|file| file.get("search")?.get("providers")?.get(position)?.span());
    wrong_line(home, faults::line_at(&text, span.unwrap_or_default().start), "provider", known.join(", "))
}

fn wrong_line(home: &Home, position: usize, fault: &str, known: String) -> Problem {
    let path = home.settings().display().to_string();
    StoreProblem::SettingsInvalid { path, detail: fault.into(), line: position + 1, known }.into()
}

fn invalid(home: &Home, detail: String) -> Problem {
    let path = home.settings().display().to_string();
    StoreProblem::SettingsInvalid { path, detail, line: 0, known: String::new() }.into()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn home_with(settings: impl AsRef<[u8]>) -> (tempfile::TempDir, Home) {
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
    fn an_odd_space_is_blamed_only_if_it_is_the_fault() {
        for (text, is_blamed) in [
            ("model\u{a0}= \"none\"", true),
            ("[web]\nblock_sites = [\n\u{3000}\"a\",\n]", true),
            ("instructions = \"请\u{3000}简短", false),
        ] {
            assert_eq!(
                load(&home_with(text).1).unwrap_err().to_string().contains("full-width space"),
                is_blamed,
                "{text}"
            );
        }
    }

    #[test]
    fn a_wrong_value_in_an_inline_table_spoils_no_other_in_it() {
        let (_folder, home) = home_with(
            "# Mine\nlimits = { steps = \"many\", searches = 2 } # for now\ninterface = { zoom = 150 }\nmodel = \"work\"\n\
             [models]\nwork = { name = \"small\", price = { input = -1, output = 2 } }\n",
        );
        let sound = load_sound(&home);
        assert_eq!((sound.limits.searches, sound.interface.zoom), (2, 150));
        assert_eq!(sound.models[&sound.model].name, "small");
    }

    #[test]
    fn a_file_saved_by_notepad_or_powershell_loads() {
        let text = "\u{feff}[limits]\r\nsteps = 3\r\n";
        for bytes in [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
            assert_eq!(load(&home_with(bytes).1).unwrap().limits.steps, 3);
        }
    }

    #[test]
    fn a_fault_is_blamed_on_the_line_where_it_begins_and_spoils_no_other_setting() {
        for (wrong, line) in [
            (&b"[web]\nblock_sites = [\"a.org\",\n"[..], 4),
            (b"[web]\nblock_sites = [\n  \"a.org\"\n  \"b.org\",\n]\n", 6),
            (b"[web]\nblock_sites = [\n  \"a.org\",\n  b.org,\n]\n", 6),
            (b"[web]\nproxy = \"\"\"\n[1] Use\nC:\\data\n\"\"\"\n", 6),
            (b"[web]\np\0r\0o\0\n", 4),
            (b"[web]\nproxy = \"\"\"none\n", 4),
            (b"[web]\nproxy = \"none\n", 4),
            (b"[web]\nproxy = \"\xb2\xe2\"\n[web\n", 4),
            (b"[interface]\n", 5),
            (b"[python\nsearches = 99\n", 3),
        ] {
            for ending in ["\n", "\r\n"] {
                let file = [b"[limits]\nsteps = 3\n", wrong, b"\n[interface]\nzoom = 150\n"].concat();
                let (_folder, home) =
                    home_with(file.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(ending.as_bytes()));
                let (message, sound) = (load(&home).unwrap_err().to_string(), load_sound(&home));
                assert!(message.contains(&format!("line {line} of")), "{}: {message}", wrong.escape_ascii());
                assert_eq!((sound.limits.steps, sound.limits.searches, sound.interface.zoom), (3, 6, 150));
            }
        }
    }
}
