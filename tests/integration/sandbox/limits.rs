//! Code that takes too much. All but the endless loop stop by themselves, at a size that no machine would mind.

use footnote_protocol::settings::PythonSettings;
use footnote_protocol::{Problem, PythonProblem};

use super::Desk;

pub async fn each_limit_ends_the_code_with_its_own_problem(desk: &Desk) {
    let brief = PythonSettings { timeout_seconds: 2, ..desk.settings.clone() };
    let run = desk.run_with(&brief, "print('before')\nwhile True: pass").await;
    assert_eq!(
        (run.output.as_str(), run.problem),
        ("before\n", Some(PythonProblem::CodeTimedOut { seconds: 2 }.into()))
    );

    let small = PythonSettings { memory_megabytes: 128, ..desk.settings.clone() };
    let memory = Problem::from(PythonProblem::CodeOutOfMemory { megabytes: 128 });
    let processes = Problem::from(PythonProblem::CodeTooManyProcesses { limit: 64 });
    let disk = Problem::from(PythonProblem::CodeDiskFull { megabytes: 512, files: 10_000 });
    let usual = &desk.settings;
    let cases = [
        (&small, "hog = [b'x' * 2**20 for _ in range(400)]", &memory),
        (&small, "bytearray(2**31)", &memory),
        (usual, "for _ in range(200):\n  if os.fork() == 0: time.sleep(60); os._exit(0)", &processes),
        (usual, "for _ in range(200): threading.Thread(target=time.sleep, args=[60]).start()", &processes),
        (usual, "for n in range(6): open(f'/tmp/{n}', 'wb').write(bytes(100 * 2**20))", &disk),
        (usual, "for n in range(6): open(f'big-{n}', 'wb').write(bytes(100 * 2**20))", &disk),
    ];
    for (settings, code, problem) in cases {
        let run = desk
            .run_with(settings, &format!("import os, threading, time\nprint('before')\n{code}\ntime.sleep(60)"))
            .await;
        assert_eq!((run.output.as_str(), run.problem.as_ref()), ("before\n", Some(problem)), "{code}: {}", run.errors);
    }
    // A workspace that is over its limit can still be tidied, even if its files reach the disk meanwhile.
    let tidying = "import glob, os, time
for name in glob.glob('big-*'): os.fsync(os.open(name, os.O_RDONLY))
time.sleep(0.2)
for name in glob.glob('big-*'): os.remove(name)";
    desk.output(tidying).await;
    assert_eq!(desk.run("for n in range(10_500): open(f'small-{n}', 'w').close()").await.problem, Some(disk));

    let run = desk.run("print('before')\nfor n in range(20_000): print(n, 'x' * 1000)").await;
    assert_eq!(run.problem, Some(PythonProblem::CodeOutputFlood { megabytes: 4 }.into()));
    assert!(run.output.starts_with("before\n0 x") && run.output.len() <= 64_000);
    assert_eq!(desk.containers(), 0);

    // A container has a quota in its place.
    if desk.podman.is_none() {
        let pinned = "import os, threading, time
threading.Thread(target=time.sleep, args=[600], daemon=True).start()
while len(os.sched_getaffinity(0)) > 1: time.sleep(0.01)";
        desk.output(pinned).await;
    }
}
