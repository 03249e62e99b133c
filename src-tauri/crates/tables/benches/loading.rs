//! Loads and groups a generated CSV side by side with pandas. See `docs/tables.md`. Needs Linux's /proc.

use std::error::Error;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::Command;

use footnote_protocol::table::Reading;
use footnote_tables::{Data, Tables};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROWS: u32 = 1_000_000;
const RUNS: usize = 5;
const PANDAS: &str = r#"
import sys, time, pandas
imported = time.process_time()
totals = pandas.read_csv(sys.argv[1], parse_dates=["date"]).groupby("region")["amount"].agg(["sum", "mean"])
peak = next(line.split()[1] for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(time.process_time(), imported, peak, totals["sum"].iloc[0])
"#;

struct Run {
    seconds: f64,
    import_seconds: f64,
    megabytes: f64,
    answer: f64,
}

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match arguments.as_slice() {
        [flag, file] if flag == "--load" => load_and_group(Path::new(file)),
        _ if arguments.iter().any(|argument| argument == "tables") => compare(),
        _ => Ok(()),
    }
}

fn compare() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (small, large) = (folder.path().join("small.csv"), folder.path().join("large.csv"));
    generate(&small, ROWS / 10)?;
    generate(&large, ROWS)?;
    let program = std::env::current_exe()?;
    let tenth = median(Command::new(&program).arg("--load").arg(&small))?;
    let ours = median(Command::new(&program).arg("--load").arg(&large))?;
    println!("{ROWS} rows, {} MB; the median of {RUNS} runs", fs::metadata(&large)?.len() / 1_000_000);
    println!("Footnote: {:.2} s of CPU, {:.0} MB", ours.seconds, ours.megabytes);
    println!("Ten times the rows: {:.1} times the CPU (target: at most 12)", ours.seconds / tenth.seconds);
    let Some(python) = std::env::var_os("FOOTNOTE_PANDAS_PYTHON") else {
        println!("Not compared: set FOOTNOTE_PANDAS_PYTHON to a Python that has pandas.");
        return Ok(());
    };
    let pandas = median(Command::new(python).env("OPENBLAS_NUM_THREADS", "1").args(["-c", PANDAS]).arg(&large))?;
    if (ours.answer / pandas.answer - 1.0).abs() > 1e-9 {
        return Err(format!("the sums differ: {} and {}", ours.answer, pandas.answer).into());
    }
    let working = pandas.seconds - pandas.import_seconds;
    println!("pandas: {:.2} s of CPU, {working:.2} s without starting, {:.0} MB", pandas.seconds, pandas.megabytes);
    println!("CPU ratio: {:.2} (target: at most 2)", ours.seconds / pandas.seconds);
    println!("CPU ratio, leaving out Python's start and the import: {:.2}", ours.seconds / working);
    println!("Memory ratio: {:.2} (target: below 1)", ours.megabytes / pandas.megabytes);
    Ok(())
}

fn generate(path: &Path, rows: u32) -> Result<()> {
    let (mut out, mut random) = (BufWriter::new(File::create(path)?), fastrand::Rng::with_seed(7));
    writeln!(out, "id,date,region,product,quantity,amount")?;
    for id in 1..=rows {
        let date = format!("2024-{:02}-{:02}", random.u8(1..=12), random.u8(1..=28));
        let region = ["North", "South", "East", "West", "Central"][random.usize(..5)];
        let (product, quantity, amount) = (random.u16(..500), random.u8(1..50), random.f64() * 2000.0);
        writeln!(out, "{id},{date},{region},Item {product},{quantity},{amount:.2}")?;
    }
    Ok(out.flush()?)
}

fn median(command: &mut Command) -> Result<Run> {
    let mut runs = Vec::new();
    for _ in 0..RUNS {
        let output = command.output()?;
        let figures: Vec<f64> = str::from_utf8(&output.stdout)?.split_whitespace().flat_map(str::parse).collect();
        let [seconds, import_seconds, kibibytes, answer] = figures[..] else {
            return Err(String::from_utf8_lossy(&output.stderr).into());
        };
        runs.push(Run { seconds, import_seconds, megabytes: kibibytes * 1024.0 / 1e6, answer });
    }
    runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    Ok(runs.swap_remove(RUNS / 2))
}

fn load_and_group(file: &Path) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let tables = Tables::at(&folder.path().join("tables.db"));
    tables.load("sales", "sales.csv", Data::Delimited(&fs::read_to_string(file)?), Reading::default())?;
    let sql = "SELECT region, sum(amount) AS total, avg(amount) FROM sales GROUP BY region";
    let (_, totals) = tables.columns(&tables.query(sql, Default::default())?.name, &["total".into()], 1)?;
    // In nanoseconds, where /proc/self/stat counts hundredths of a second. All the work is on this thread.
    let nanoseconds: f64 = fs::read_to_string("/proc/self/schedstat")?.split(' ').next().unwrap_or("").parse()?;
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{} 0 {} {}", nanoseconds / 1e9, peak.ok_or("no peak memory")?, totals[0][0]);
    Ok(())
}
