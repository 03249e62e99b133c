//! Real files, against what pandas finds in them.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::Session;

const PANDAS: &str = r#"
import json, pathlib, sys, pandas
def facts(path):
    table = pandas.read_csv(path)
    means = {table.columns.get_loc(name): mean for name, mean in table.mean(numeric_only=True).dropna().items()}
    return [str(path), len(table), list(means.items())]
print(json.dumps([facts(path) for path in pathlib.Path(sys.argv[1]).glob("*.csv")]))
"#;

#[test]
#[ignore = "needs ../shared; scripts/test runs it where that is present"]
fn with_shared_row_counts_and_means_are_those_of_pandas() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/data/tables/csv");
    let python = std::env::var_os("FOOTNOTE_PANDAS_PYTHON").expect("scripts/test names a Python with pandas");
    let output = Command::new(python).args(["-c", PANDAS]).arg(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    type Facts = (String, u64, Vec<(usize, f64)>);
    let files: Vec<Facts> = serde_json::from_slice(&output.stdout).unwrap();
    assert!(!files.is_empty());
    let session = Session::new();
    for (path, row_count, means) in files {
        let table = session.csv(&std::fs::read_to_string(&path).unwrap());
        assert_eq!(table.row_count, row_count, "{path}");
        let rows = session.rows(&table);
        for (index, expected) in means {
            // pandas takes a code such as 0020200722 for a number.
            let code = |cell: &Value| cell.as_str().filter(|text| text.starts_with('0'))?.parse().ok();
            let cells = rows.as_array().unwrap().iter().map(|row| &row[index]);
            let numbers: Vec<f64> = cells.filter_map(|cell| cell.as_f64().or(code(cell))).collect();
            let mean = numbers.iter().sum::<f64>() / numbers.len() as f64;
            assert!((mean - expected).abs() <= 1e-9 * expected.abs().max(1.0), "{path}, column {index}: {mean}");
        }
    }
}
