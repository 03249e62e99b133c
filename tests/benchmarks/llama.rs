//! The speed of llama.cpp as Footnote installs and starts it, beside a build for this processor and conda-forge's.

use std::path::PathBuf;

use footnote_net::{Net, parse_address};
use footnote_process::OwnExecutable;
use footnote_protocol::parts::ModelChoice;
use footnote_setup::{LocalRuntime, Mirrors, Release, RuntimeOptions};
use secrecy::ExposeSecret;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::median;
use crate::support::{Page, Site, program};

const ROUNDS: usize = 3;

pub fn builds() -> PathBuf {
    std::env::var_os("FOOTNOTE_BENCH_LLAMA").expect("scripts/bench makes them").into()
}

pub fn model() -> String {
    std::env::var("FOOTNOTE_BENCH_GGUF").expect("scripts/bench makes it")
}

pub async fn run() {
    let (net, site, folder) = (Net::default(), Site::start().await, tempfile::tempdir().unwrap());
    let runtime = |options| LocalRuntime::with_options(folder.path(), OwnExecutable(program("footnote")), options);
    let archive = std::fs::read(builds().join("llama-b0.tar.gz")).unwrap();
    let (bytes, sha256) = (archive.len() as u64, hex::encode(Sha256::digest(&archive)));
    site.put("/ggml-org/llama.cpp/releases/download/b0/llama.tar.gz", Page::Raw(200, "application/gzip", archive));
    let release = Some(Release { file: "llama.tar.gz".into(), bytes, sha256, ..Release::default() });
    let installed = runtime(RuntimeOptions { release, ..RuntimeOptions::default() });
    let mirrors = Mirrors { hub: None, github: parse_address(&site.origin).ok() };
    installed.install(&net, &mirrors, &ModelChoice::File { path: model().into() }, &|_, _| {}).await.unwrap();
    assert_eq!(site.visits("llama.tar.gz").len(), 1, "a llama-server on the PATH was taken");

    let running = |program: PathBuf| runtime(RuntimeOptions { program: Some(program), ..RuntimeOptions::default() });
    let all = [
        ("As installed", installed),
        ("Compiled for this processor", running(builds().join("native/llama-server"))),
        ("conda-forge's", running(std::env::var_os("FOOTNOTE_TEST_LLAMA_SERVER").unwrap().into())),
    ];
    let mut timings = [Vec::new(), Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for ((_, runtime), timings) in all.iter().zip(&mut timings) {
            timings.push(complete(&net, runtime).await);
        }
    }
    for ((name, _), timings) in all.iter().zip(timings) {
        let rate = |field: &str| median(timings.iter().map(|timing| timing[field].as_f64().unwrap()).collect());
        println!(
            "{name}: reads {:.1} and writes {:.1} tokens a second",
            rate("prompt_per_second"),
            rate("predicted_per_second")
        );
    }
    let (speed, file) = (footnote_neural::measure_speed(), std::fs::metadata(model()).unwrap().len());
    let (reading, writing) = footnote_setup::tokens_a_second(file, speed);
    println!("Estimated before a download: reads {reading:.1} and writes {writing:.1}");
}

async fn complete(net: &Net, runtime: &LocalRuntime) -> Value {
    let lease = runtime.lease(net, &model(), Some(2048)).await.unwrap();
    let body = json!({ "prompt": (1000..1128).collect::<Vec<u32>>(), "n_predict": 16, "ignore_eos": true, "cache_prompt": false });
    let request = net.download_client(&lease.url).unwrap().post(lease.url.join("/completion").unwrap());
    let reply = request.bearer_auth(lease.key.expose_secret()).json(&body).send().await.unwrap();
    reply.json::<Value>().await.unwrap()["timings"].take()
}
