//! The names of sessions and of their files, as every system takes them.

use footnote_protocol::{FileProblem, Result};

/// Even in Chinese, a name then stays under the 255 bytes that file systems allow.
const STEM_CHARS: usize = 60;
const EXTENSION_CHARS: usize = 12;
/// Where the sandbox has the workspace, and so how a model may name it.
const MOUNT_POINT: &str = "/workspace/";
const PATH_BYTES: usize = 1000;

/// A model's path in the one spelling that the workspace uses.
pub fn inner_path(given: &str) -> Result<String> {
    let path = given.trim().replace('\\', "/");
    let path = path.strip_prefix(MOUNT_POINT).unwrap_or(&path);
    let parts: Vec<&str> = path.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
    let is_outside =
        parts.is_empty() || path.starts_with(['/', '~']) || parts.contains(&"..") || parts[0].ends_with(':');
    if is_outside {
        Err(FileProblem::OutsideWorkspace { path: given.chars().take(200).collect() }.into())
    } else {
        Ok(parts.join("/"))
    }
}

/// An id names folders and a lock, on any system. It is too long to be a device's name on Windows.
pub fn is_session_id(id: &str) -> bool {
    (8..=32).contains(&id.len()) && id.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

/// Whether `path` is within a workspace on every system, and in no hidden folder.
pub fn is_portable_path(path: &str) -> bool {
    let is_hidden = path.split('/').rev().skip(1).any(|folder| folder.starts_with('.'));
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    path.len() <= PATH_BYTES
        && !(is_hidden || has_drive || path.contains(char::is_control))
        && inner_path(path).is_ok_and(|tidy| tidy == path)
}

/// Returns `path` if it is portable, and else one that is. Code on Linux can name a single file `C:\out.csv`.
pub fn portable_path(path: &str) -> String {
    if is_portable_path(path) {
        return path.into();
    }
    let plain = |part: &str| part.trim().replace(|c: char| c.is_control() || "\\:~".contains(c), "_");
    let (folders, name) = path.rsplit_once('/').unwrap_or(("", path));
    let folders = folders.split('/').map(|folder| plain(folder.trim_start_matches(['.', ' '])));
    let (stem, extension) = safe_name(&plain(name));
    let name = format!("{}{}", stem.trim_start(), extension.trim_end());
    let whole = folders.filter(|folder| !folder.is_empty()).chain([name.clone()]).collect::<Vec<_>>().join("/");
    [whole, name].into_iter().find(|path| is_portable_path(path)).unwrap_or_else(|| "file".into())
}

/// Returns a portable path as this system can write it.
pub(crate) fn local_path(path: &str) -> String {
    let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
    let parts = path.split('/').map(|part| sanitize_filename::sanitize_with_options(part, options.clone()));
    if cfg!(windows) { parts.collect::<Vec<_>>().join("/") } else { path.into() }
}

/// Lists `a.csv`, `a-2.csv`, `a-3.csv` and so on.
pub fn numbered(path: &str) -> impl Iterator<Item = String> {
    let dot = path.rfind('.').filter(|&dot| !path[dot..].contains('/'));
    let (stem, extension) = path.split_at(dot.unwrap_or(path.len()));
    [path.to_owned()].into_iter().chain((2..).map(move |number: u32| format!("{stem}-{number}{extension}")))
}

/// A stem and an extension with its dot, which every platform accepts.
pub(crate) fn safe_name(name: &str) -> (String, String) {
    let last = name.rsplit(['/', '\\']).next().unwrap_or_default();
    let (stem, extension) = match last.rsplit_once('.') {
        Some((stem, extension)) if extension.len() <= EXTENSION_CHARS => (stem, extension),
        _ => (last, ""),
    };
    let clean = |part: &str| {
        let options = sanitize_filename::Options { windows: true, truncate: true, replacement: "_" };
        sanitize_filename::sanitize_with_options(part.chars().take(STEM_CHARS).collect::<String>(), options)
    };
    let stem = if stem.is_empty() { "file".into() } else { clean(stem) };
    (stem, if extension.is_empty() { String::new() } else { format!(".{}", clean(extension)) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_model_s_path_is_tidied_or_refused() {
        for given in ["/workspace/out/a.csv", "./out//a.csv", "out\\a.csv"] {
            assert_eq!(inner_path(given).unwrap(), "out/a.csv");
        }
        assert!(
            ["../a", "out/../../a", "/a", "/workspace/../a", "C:\\a", "~/a", "."]
                .iter()
                .all(|path| inner_path(path).is_err())
        );
    }

    #[test]
    fn any_name_becomes_a_portable_one() {
        assert_eq!(portable_path(r"C:\Users\me\out.csv"), "C__Users_me_out.csv");
        assert_eq!(portable_path(".cache/a\nb.csv"), "cache/a_b.csv");
        assert_eq!(portable_path("out/10:30 销售.csv"), "out/10:30 销售.csv");
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let path: String =
                (0..rng.usize(1..9)).filter_map(|_| rng.choice("a./\\:~ \n长".chars().collect::<Vec<_>>())).collect();
            assert!(is_portable_path(&portable_path(&path)), "{path:?}");
        }
    }
}
