//! Keeps what the local checker said of each pair, since reading them all takes a quarter of an hour.

use std::collections::HashMap;
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use footnote_evidence::check::score::Entailment;
use footnote_neural::Entailer;

pub struct Known {
    file: File,
    readings: HashMap<(String, String), [f64; 2]>,
}

impl Known {
    /// Another revision of the model gets another file.
    pub fn open() -> Self {
        let folder = PathBuf::from(std::env::var_os("FOOTNOTE_TEST_CACHE").expect("scripts/bench sets it"));
        let path = folder.join(format!("readings-{}.jsonl", footnote_setup::CHECKER.path.replace('/', "-")));
        let lines = std::fs::read_to_string(&path).unwrap_or_default();
        let readings = lines.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
        Self { file: File::options().create(true).append(true).open(path).unwrap(), readings }
    }

    pub fn or_read(&mut self, entailer: &Entailer, premise: &str, statement: &str) -> Entailment {
        let [entails, contradicts] =
            *self.readings.entry((premise.into(), statement.into())).or_insert_with_key(|pair| {
                let reading = entailer.read(premise, statement).unwrap();
                writeln!(self.file, "{}", serde_json::json!([pair, reading])).unwrap();
                reading
            });
        Entailment { entails, contradicts }
    }
}
