//! What a download mirror has beside models: a conda-forge channel.

use std::process::Command;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Page, Site};

/// Serves a channel under `mirror_path` whose llama.cpp has these versions and builds. Each `llama-server` only prints
/// which it is, and fails. Returns the packages' paths.
pub fn put_channel(site: &Site, mirror_path: &str, builds: &[(&str, &str)]) -> Vec<String> {
    let (folder, mut records, mut paths) = (format!("{mirror_path}/conda-forge/noarch"), json!({}), Vec::new());
    for (version, build) in builds {
        let mut record = json!({
            "name": "llama.cpp", "version": version, "build": build, "build_number": 0, "subdir": "noarch", "depends": [],
        });
        let archive = pack(&record, &format!("#!/bin/sh\necho {version} {build} >&2\nexit 1\n"));
        record["size"] = archive.len().into();
        record["sha256"] = hex::encode(Sha256::digest(&archive)).into();
        let file = format!("llama.cpp-{version}-{build}.tar.bz2");
        site.put(&format!("{folder}/{file}"), Page::Raw(200, "application/octet-stream", archive));
        paths.push(format!("{folder}/{file}"));
        records[file] = record;
    }
    site.put(
        &format!("{folder}/repodata.json"),
        Page::json(json!({"info": {"subdir": "noarch"}, "packages": records})),
    );
    paths
}

fn pack(record: &Value, script: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let paths = json!({"paths_version": 1, "paths": [{"_path": "bin/llama-server", "path_type": "hardlink"}]});
    for (name, contents) in [
        ("info/index.json", record.to_string()),
        ("info/paths.json", paths.to_string()),
        ("bin/llama-server", script.into()),
    ] {
        std::fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(name), contents).unwrap();
    }
    let mut shell = Command::new("sh");
    let packed =
        shell.args(["-c", "chmod +x bin/* && tar -cjf - info bin"]).current_dir(folder.path()).output().unwrap();
    assert!(packed.status.success(), "tar and bzip2 are needed; scripts/test installs them");
    packed.stdout
}
