//! What bubblewrap, the guard and the driver add to the same Python run bare. The two take turns, to share any load.

#[cfg(not(target_os = "linux"))]
pub async fn run() {
    println!("Sandbox: bubblewrap needs Linux.");
}

#[cfg(target_os = "linux")]
pub async fn run() {
    use std::time::Instant;

    use footnote_protocol::settings::{PythonEngine, PythonSettings};
    use footnote_sandbox::Sandbox;

    use crate::{median, milliseconds};

    const ROUNDS: usize = 31;

    let folder = tempfile::tempdir().unwrap();
    let (data, workspace) = (folder.path().join("data"), folder.path().join("workspace"));
    std::fs::create_dir_all(workspace.join("uploads")).unwrap();
    crate::support::link_prepared_python(&data).await;
    let settings = PythonSettings { engine: PythonEngine::Bubblewrap, ..Default::default() };
    let mut asking = Vec::new();
    for _ in 0..=ROUNDS {
        let began = Instant::now();
        Sandbox::new(&data).runner(&settings).await.unwrap();
        asking.push(milliseconds(began));
    }
    println!("Sandbox: {:.0} ms to prove, {:.1} ms to recall the proof", asking.remove(0), median(asking));

    let runner = Sandbox::new(&data).runner(&settings).await.unwrap().unwrap();
    for code in ["print(1)", "import pandas; print(1)"] {
        let (mut bare, mut sandboxed) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let mut python = std::process::Command::new(data.join("python/conda/prefix/bin/python3"));
            python.args(["-I", "-B", "-c", code]).env_clear().env("OPENBLAS_NUM_THREADS", "1");
            let began = Instant::now();
            assert_eq!(python.output().unwrap().stdout, b"1\n");
            bare.push(milliseconds(began));
            let began = Instant::now();
            assert_eq!(runner.run(code, &workspace).await.unwrap().output, "1\n");
            sandboxed.push(milliseconds(began));
        }
        let (bare, sandboxed) = (median(bare), median(sandboxed));
        println!(
            "{code}: {bare:.0} ms bare, {sandboxed:.0} ms in bubblewrap, {:.0} ms added (target: under 100)",
            sandboxed - bare
        );
    }
}
