//! Whole sessions while things break, and what is kept of old, newer and damaged files.
//!
//! A seed settles the fault, the session that it befalls and its moment. `FOOTNOTE_FAULT_SEEDS` is a count of seeds,
//! or a range such as `57..58`.

mod damage;
mod deleting;
mod disk;
mod fault;
mod importing;
mod migrations;
mod parts;
mod refused_writes;
mod scene;
mod script;
mod streaming;
mod verdict;
mod wire;

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use self::fault::{FAULTS, Fault};

/// Each fault twice.
const USUAL_SEEDS: u64 = 2 * FAULTS.len() as u64;
/// Most of a seed's time goes in waiting for a time-out.
const SIDE_BY_SIDE: usize = 6;
/// It only ends a seed that would hang. One may wait for many others to be done with Podman.
const DEADLINE: Duration = Duration::from_secs(1200);

#[test]
fn sessions_lose_nothing_to_kills_locks_and_bad_connections() {
    run_seeds(|fault| !fault.needs_parts());
}

#[test]
#[ignore = "needs mount namespaces, Podman, bubblewrap, conda-forge, Node and GNOME Keyring; scripts/test runs it"]
fn sessions_lose_nothing_to_full_disks_and_dying_parts() {
    run_seeds(Fault::needs_parts);
}

fn run_seeds(is_wanted: fn(Fault) -> bool) {
    let (waiting, failed) = (Mutex::new(seeds().filter(|seed| is_wanted(Fault::of(*seed)))), Mutex::new(Vec::new()));
    let next = || waiting.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..SIDE_BY_SIDE {
            scope.spawn(|| {
                while let Some(seed) = next() {
                    // A panic's message begins with its thread's name.
                    let name = format!("seed {seed}, {:?}", Fault::of(seed));
                    let thread = std::thread::Builder::new().name(name.clone()).spawn(move || run_seed(seed));
                    if thread.unwrap().join().is_err() {
                        failed.lock().unwrap().push(format!("{name}: scripts/faults {seed}..{}", seed + 1));
                    }
                }
            });
        }
    });
    let failed = failed.into_inner().unwrap();
    assert!(failed.is_empty(), "these failed, and are replayed so:\n{}", failed.join("\n"));
}

fn run_seed(seed: u64) {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(2).enable_all().build().unwrap();
    runtime.block_on(async { tokio::time::timeout(DEADLINE, Box::pin(fault::befall(seed))).await.expect("it hung") });
}

fn seeds() -> Range<u64> {
    let Ok(wanted) = std::env::var("FOOTNOTE_FAULT_SEEDS") else { return 0..USUAL_SEEDS };
    let (first, end) = wanted.split_once("..").unwrap_or(("0", &wanted));
    let number = |text: &str| text.parse().expect("FOOTNOTE_FAULT_SEEDS is a count, or a range such as 57..58");
    number(first)..number(end)
}
