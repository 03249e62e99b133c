//! What code cannot reach, and that it ends. Every target is a file or a server that the test made.

use std::fs;
use std::net::TcpListener;
use std::time::Duration;

use super::Desk;
use crate::support::*;

pub async fn the_host_is_out_of_reach(desk: &Desk) {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let outside = desk.folder.path().join("private.txt");
    fs::write(&outside, "private").unwrap();
    fs::write(desk.path("uploads/a.txt"), "attached").unwrap();
    std::os::unix::fs::symlink(&outside, desk.path("link")).unwrap();
    assert!(std::env::var("FOOTNOTE_TEST_CACHE").is_ok());
    let code = format!(
        r#"import os, socket, sys
for attempt in [
    "socket.create_connection(('127.0.0.1', {port}), 5)",
    "open('{outside}')",
    "open('../private.txt')",
    "open('link')",
    "open('uploads/a.txt', 'a')",
    "open('uploads/new.txt', 'w')",
    "os.remove('uploads/a.txt')",
    "os.rename('uploads', 'moved')",
    "os.link('uploads/a.txt', 'linked')",
    "open(os.path.dirname(os.__file__) + '/new.py', 'w')",
    "open('/new', 'w')",
]:
    try:
        eval(attempt)
        print('allowed:', attempt)
    except OSError:
        pass
status = dict(line.split(':', 1) for line in open('/proc/self/status'))
print(int(status['CapEff'], 16), int(status['NoNewPrivs']), int(status['Seccomp']), [name for _, name in socket.if_nameindex()])
print('FOOTNOTE_TEST_CACHE' in os.environ, os.environ['OPENBLAS_NUM_THREADS'], os.getcwd(), open('uploads/a.txt').read())"#,
        port = server.local_addr().unwrap().port(),
        outside = outside.display(),
    );
    assert_eq!(desk.output(&code).await, "0 1 2 ['lo']\nFalse 1 /workspace attached\n");
    server.set_nonblocking(true).unwrap();
    assert!(server.accept().is_err());

    fs::rename(desk.path("uploads"), desk.path("moved")).unwrap();
    std::os::unix::fs::symlink(desk.folder.path(), desk.path("uploads")).unwrap();
    assert_eq!(desk.runner().await.run("1", &desk.path("")).await.unwrap_err().code(), "python_sandbox_failed");
}

pub async fn nothing_outlives_a_run(desk: &Desk) {
    let mark = format!("sleeper-{}", fastrand::u64(..));
    desk.output(&start_sleeper(&mark)).await;
    assert_eq!((processes_with(&mark), desk.containers()), (vec![], 0));

    let code = format!("{}\nimport time; time.sleep(600)", start_sleeper(&mark));
    let is_running = || !processes_with(&mark).is_empty();
    tokio::select! {
        run = desk.run(&code) => panic!("{run:?}"),
        () = eventually("the code runs", is_running) => {}
    }
    eventually("the dropped run has ended", || !is_running() && desk.containers() == 0).await;

    // A runtime that ends drops its tasks and their handles, as the death of Footnote would, and tidies nothing.
    let (runner, workspace) = (desk.runner().await, desk.path(""));
    let footnote = tokio::runtime::Runtime::new().unwrap();
    footnote.spawn(async move { runner.run(&code, &workspace).await });
    eventually("the code runs", is_running).await;
    let containers = usize::from(desk.podman.is_some());
    desk.sandbox.clear_leftovers().await;
    assert_eq!((is_running(), desk.containers()), (true, containers));
    tokio::task::spawn_blocking(|| footnote.shutdown_timeout(Duration::from_secs(60))).await.unwrap();
    eventually("the ownerless run has ended", || !is_running()).await;
    assert_eq!(desk.containers(), containers);
    desk.sandbox.clear_leftovers().await;
    assert_eq!(desk.containers(), 0);
}

/// Code that starts a process in a session of its own, with `mark` in its command line.
fn start_sleeper(mark: &str) -> String {
    format!(
        "import subprocess, sys
sleeper = subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)', '{mark}'], start_new_session=True)"
    )
}
