//! Keeps the layout of the user's computer out of exports. Errors are where it would get in.

use std::path::{MAIN_SEPARATOR, Path};

use footnote_protocol::{Problem, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

/// This holds each path, and what stands in its place.
pub struct PrivatePaths(Vec<(String, String)>);

impl PrivatePaths {
    pub fn new(data_folder: &Path) -> Self {
        let home = std::env::home_dir().filter(|home| home.parent().is_some());
        let folders = [(data_folder, "FOOTNOTE_HOME")].into_iter().chain(home.as_deref().map(|home| (home, "~")));
        let inside = |folder: &str| format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR));
        Self(folders.map(|(folder, name)| (inside(&folder.to_string_lossy()), inside(name))).collect())
    }

    /// A file that a problem names keeps only its own name, wherever in `data` it is mentioned.
    pub fn removed_from<T: Serialize + DeserializeOwned>(&self, data: &T) -> Result<T> {
        let (mut value, mut paths) = (json!(data), Vec::new());
        gather_named_files(&value, &mut paths);
        paths.extend(self.0.iter().cloned());
        replace_throughout(&mut value, &paths);
        serde_json::from_value(value).map_err(|error| Problem::Internal { detail: error.to_string() })
    }
}

fn gather_named_files(value: &Value, paths: &mut Vec<(String, String)>) {
    for path in value["params"].as_object().into_iter().flat_map(|params| params.values()).filter_map(Value::as_str) {
        let name = Path::new(path).file_name().filter(|_| Path::new(path).is_absolute());
        paths.extend(name.map(|name| (path.into(), name.to_string_lossy().into())));
    }
    for field in value.as_object().into_iter().flat_map(|fields| fields.values()) {
        gather_named_files(field, paths);
    }
}

fn replace_throughout(value: &mut Value, paths: &[(String, String)]) {
    match value {
        Value::String(text) => {
            for (path, name) in paths {
                *text = replaced(text, path, name);
            }
        }
        Value::Array(list) => {
            for element in list {
                replace_throughout(element, paths);
            }
        }
        Value::Object(fields) => {
            for field in fields.values_mut() {
                replace_throughout(field, paths);
            }
        }
        _ => {}
    }
}

/// A path that follows a letter or a digit is part of something else, such as a web address, and is kept.
fn replaced(text: &str, path: &str, name: &str) -> String {
    let mut pieces = text.split(path);
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |done, piece| {
        let joint = if done.ends_with(|c: char| c.is_ascii_alphanumeric()) { path } else { name };
        done + joint + piece
    })
}

#[cfg(all(test, unix))]
mod tests {
    use footnote_protocol::FileProblem;

    use super::*;

    #[test]
    fn paths_go_and_addresses_stay() {
        let problem = Problem::from(FileProblem::Missing { path: "/mnt/secret plans/a.pdf".into() });
        let text = format!("{problem} See /srv/data/logs and https://a.example/srv/data/x");
        let cleaned =
            PrivatePaths::new(Path::new("/srv/data")).removed_from(&json!({ "error": problem, "text": text })).unwrap();
        assert_eq!(cleaned["text"], "There is no file a.pdf. See FOOTNOTE_HOME/logs and https://a.example/srv/data/x");
        assert_eq!(cleaned["error"]["params"]["path"], "a.pdf");
    }
}
