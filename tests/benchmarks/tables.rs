//! The command attaches a generated CSV and sums it by group, side by side with pandas.

use std::fmt::Write;
use std::path::Path;

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::process::Command;

use crate::median;
use crate::support::{App, program};

const ROWS: u32 = 1_000_000;
const ROUNDS: usize = 7;
const QUERY: &str = "SELECT region, sum(amount) FROM sales GROUP BY region";
const PANDAS: &str = r#"
import pandas
print(pandas.read_csv("sales.csv", parse_dates=["date"]).groupby("region")["amount"].sum().iloc[0])
"#;

struct Run {
    seconds: f64,
    megabytes: f64,
    /// The first group's sum.
    answer: f64,
}

pub async fn run() {
    let python = std::env::var("FOOTNOTE_PANDAS_PYTHON").expect("scripts/bench installs pandas");
    let (large, small) = (sales(ROWS), sales(ROWS / 10));
    let (mut ours, mut tenth, mut theirs) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        ours.push(footnote(&large).await);
        tenth.push(footnote(&small).await);
        theirs.push(measure(&large, python.as_ref(), &["-c", PANDAS], |printed| printed.trim().parse().ok()).await);
    }
    assert!((ours[0].answer / theirs[0].answer - 1.0).abs() < 1e-9, "the sums differ");
    let [ours, tenth, theirs] = [ours, tenth, theirs].map(|runs| {
        (median(runs.iter().map(|run| run.seconds).collect()), median(runs.iter().map(|run| run.megabytes).collect()))
    });
    println!("{ROWS} rows, {} MB; the medians of {ROUNDS} runs", large.len() / 1_000_000);
    println!("CPU: {:.2} s; pandas {:.2} s. Ratio {:.2} (target 1.5)", ours.0, theirs.0, ours.0 / theirs.0);
    println!("Memory: {:.0} MB; pandas {:.0} MB. Ratio {:.2} (target 0.5)", ours.1, theirs.1, ours.1 / theirs.1);
    println!("Ten times the rows: {:.1} times the CPU (target 12)", ours.0 / tenth.0);
}

fn sales(rows: u32) -> String {
    let (mut csv, mut random) = (String::from("id,date,region,product,quantity,amount\n"), Rng::with_seed(7));
    for id in 1..=rows {
        let date = format!("2024-{:02}-{:02}", random.u8(1..=12), random.u8(1..=28));
        let region = ["North", "South", "East", "West", "Central"][random.usize(..5)];
        let (product, quantity, amount) = (random.u16(..500), random.u8(1..50), random.f64() * 2000.0);
        writeln!(csv, "{id},{date},{region},Item {product},{quantity},{amount:.2}").unwrap();
    }
    csv
}

async fn footnote(csv: &str) -> Run {
    let arguments = ["tool", "run_sql", &json!({ "query": QUERY }).to_string(), "--attach", "sales.csv", "--json"];
    let answer = |printed: &str| printed.parse::<Value>().ok()?["table"]["rows"][0][1].as_f64();
    measure(csv, &program("footnote"), &arguments, answer).await
}

/// The CPU time of all threads, the system's included, and the peak memory, as GNU time reports them.
async fn measure(csv: &str, program: &Path, arguments: &[&str], answer: impl Fn(&str) -> Option<f64>) -> Run {
    let (app, mut command) = (App::new().with_env("OPENBLAS_NUM_THREADS", "1"), Command::new("/usr/bin/time"));
    app.file("sales.csv", csv);
    command.args(["-f", "%U %S %M"]).arg(program).args(arguments).env_clear().envs(&app.env).current_dir(app.path(""));
    let output = command.output().await.expect("GNU time is missing; scripts/bench installs it");
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let figures: Vec<f64> = stderr.lines().last().unwrap().split(' ').flat_map(str::parse).collect();
    let (Some(answer), &[user, system, kibibytes]) = (answer(&stdout), figures.as_slice()) else {
        panic!("{stdout}{stderr}")
    };
    Run { seconds: user + system, megabytes: kibibytes * 1.024e-3, answer }
}
