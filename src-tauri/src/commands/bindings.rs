//! Keeps `ui/src/bindings` equal to what the commands and events generate.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use crate::typescript::Types;

fn generate(folder: &Path) {
    let mut types = Types::exported_to(folder);
    let commands = super::table::signatures(&mut types);
    let events = crate::events::signatures(&mut types);
    fs::write(folder.join("Commands.ts"), types.module(&commands, &events)).unwrap();
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap());
    entries.map(|file| (file.file_name().into_string().unwrap(), fs::read_to_string(file.path()).unwrap())).collect()
}

#[test]
fn the_typescript_types_are_fresh() {
    let committed = Path::new(env!("CARGO_MANIFEST_DIR")).join("../ui/src/bindings");
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        let _ = fs::remove_dir_all(&committed);
        generate(&committed);
        return;
    }
    let fresh = tempfile::tempdir().unwrap();
    generate(fresh.path());
    let (fresh, committed) = (files(fresh.path()), files(&committed));
    for name in fresh.keys().chain(committed.keys()) {
        let fix = "UPDATE_BINDINGS=1 scripts/test bindings";
        assert_eq!(committed.get(name), fresh.get(name), "{name} is stale; run `{fix}`");
    }
}
