//! Random queries on random messy tables give what DuckDB finds in the clean data, or are refused.
//!
//! `FOOTNOTE_TEST_QUERIES` sets how many are run.

mod queries;
mod table;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use fastrand::Rng;
use serde_json::{Value, json};

use crate::Session;

const QUERIES_FOR_A_TABLE: u64 = 20;

#[test]
#[ignore = "needs DuckDB; scripts/test runs it"]
fn everyday_queries_on_messy_tables_are_right_or_refused() {
    let python = std::env::var_os("FOOTNOTE_DUCKDB_PYTHON").expect("scripts/test names a Python with DuckDB");
    let mut command = Command::new(python);
    let mut oracle =
        command.args(["-c", include_str!("oracle.py")]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut asked, mut answers) =
        (oracle.stdin.take().unwrap(), BufReader::new(oracle.stdout.take().unwrap()).lines());
    let count: u64 = std::env::var("FOOTNOTE_TEST_QUERIES").map_or(1_000, |count| count.parse().unwrap());
    let (mut wrong, mut refused) = (Vec::new(), Vec::new());
    for seed in 0..count / QUERIES_FOR_A_TABLE {
        let mut random = Rng::with_seed(seed);
        let table = table::random(&mut random);
        let asks_for_gaps = |sql: &str| {
            let mut asks =
                table.columns_of_text.iter().flat_map(|name| [format!("{name} IS NULL"), format!("count({name})")]);
            asks.any(|ask| sql.contains(&ask))
        };
        let queries =
            std::iter::repeat_with(|| queries::random(&mut random)).filter(|query| !asks_for_gaps(&query.sqlite));
        let queries: Vec<_> = queries.take(QUERIES_FOR_A_TABLE as usize).collect();
        let for_duckdb: Vec<_> = queries.iter().map(|query| &query.duckdb).collect();
        writeln!(asked, "{}", json!({ "setup": table.setup, "queries": for_duckdb })).unwrap();
        let session = Session::new();
        session.csv(&table.csv);
        let found = Vec::from_iter(queries.iter().map(|query| session.query(&query.sqlite).map(|t| session.rows(&t))));
        let expected: Vec<Value> = serde_json::from_str(&answers.next().unwrap().unwrap()).unwrap();
        for ((query, found), expected) in queries.iter().zip(found).zip(expected) {
            match found {
                Ok(found) if is_equal(&found, &expected) => {}
                Ok(found) => wrong.push(format!("seed {seed}: {}\n{found}\n{expected}", query.sqlite)),
                Err(problem) => refused.push(format!("seed {seed}: {}: {problem}", query.sqlite)),
            }
        }
    }
    drop(asked);
    oracle.wait().unwrap();
    eprintln!("{count} queries: {} wrong, {} refused", wrong.len(), refused.len());
    assert!(wrong.is_empty(), "{}", wrong[..wrong.len().min(30)].join("\n\n"));
    assert!(refused.len() as u64 * 50 < count, "{}", refused[..20].join("\n"));
}

fn is_equal(found: &Value, expected: &Value) -> bool {
    match (found, expected) {
        (Value::Array(a), Value::Array(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_equal(a, b)),
        (Value::Number(a), Value::Number(b)) => {
            let (a, b) = (a.as_f64().unwrap(), b.as_f64().unwrap());
            (a - b).abs() <= 1e-9 * b.abs().max(1.0)
        }
        _ => found == expected,
    }
}
