//! One table of orders, as a person might save it and as DuckDB gets it.

use fastrand::Rng;
use jiff::ToSpan;
use jiff::civil::{DateTime, date};

const COLUMNS: &str = "id INT, region TEXT, version TEXT, year INT, month INT, qty INT, stock INT, amount DOUBLE, \
                       weight DOUBLE, placed DATE, shipped DATE, seen TIMESTAMP";
const ODD_CELLS: [&str; 7] = ["TBD", "pending", "ask Ann", "待定", "10-20", "<5", "see note 2"];
const GAPS: [&str; 4] = ["", "N/A", "-", "NULL"];

pub struct Table {
    pub csv: String,
    /// The statement that makes the clean table.
    pub setup: String,
    /// The columns in which over a quarter of the values are words. There a word is a value, and no gap.
    pub columns_of_text: Vec<&'static str>,
}

/// What one file does throughout.
struct Style {
    has_decimal_comma: bool,
    groups_thousands: bool,
    has_brackets: bool,
    money: &'static str,
    weight: &'static str,
    date: &'static str,
    time: &'static str,
    /// One cell in this many is odd. A few columns then have too many to count as numbers.
    odd_one_in: u32,
}

/// A cell as it is written, and as SQL.
type Cell = (String, String);

pub fn random(random: &mut Rng) -> Table {
    let has_decimal_comma = random.u8(..3) == 0;
    let day_first = if has_decimal_comma { "%d.%m.%Y" } else { "%-m/%-d/%Y" };
    let style = Style {
        has_decimal_comma,
        groups_thousands: random.bool(),
        has_brackets: random.u8(..4) == 0,
        money: random.choice(["#", "$#", "# €", "¥#", "USD #", "#元"]).unwrap(),
        weight: random.choice(["#", "# kg", "#kg", "#公斤", "# lbs"]).unwrap(),
        date: random
            .choice(["%Y-%m-%d", "%Y/%-m/%-d", "%Y年%-m月%-d日", "%b %-d, %Y", "%-d-%b-%y", day_first])
            .unwrap(),
        time: random.choice([" %H:%M", " %H:%M:%S", " %-I:%M %p"]).unwrap(),
        odd_one_in: random.choice([10, 20, 50, 1000]).unwrap(),
    };
    let separator = random.choice(if has_decimal_comma { &b";\t"[..] } else { b",\t|" }).unwrap();
    let mut writer = csv::WriterBuilder::new().delimiter(*separator).flexible(true).from_writer(Vec::new());
    if random.u8(..4) == 0 {
        writer.write_record(["Orders, by region"]).unwrap();
    }
    let names: Vec<_> = COLUMNS.split(", ").map(|column| column.split_whitespace().next().unwrap()).collect();
    writer.write_record(&names).unwrap();
    let (mut rows, mut lines) = (Vec::new(), Vec::new());
    for id in 1..=random.u32(12..60) {
        let (written, clean): (Vec<_>, Vec<_>) = row(id, &style, random).into_iter().unzip();
        writer.write_record(&written).unwrap();
        lines.push(written);
        if random.u8(..30) == 0 {
            writer.write_record([""; 12]).unwrap();
        }
        rows.push(format!("({})", clean.join(", ")));
    }
    let setup = format!("CREATE OR REPLACE TABLE t ({COLUMNS}); INSERT INTO t VALUES {}", rows.join(", "));
    let count = |index: usize, cells: &[&str]| lines.iter().filter(|line| cells.contains(&&*line[index])).count();
    let is_text = |&index: &usize| count(index, &ODD_CELLS) * 4 > lines.len() - count(index, &GAPS);
    let columns_of_text = (0..names.len()).filter(is_text).map(|index| names[index]).collect();
    Table { csv: String::from_utf8(writer.into_inner().unwrap()).unwrap(), setup, columns_of_text }
}

fn row(id: u32, style: &Style, random: &mut Rng) -> Vec<Cell> {
    let text = |text: &str| (text.to_owned(), format!("'{text}'"));
    let whole = |number: u32| (number.to_string(), number.to_string());
    let day = |moment: DateTime| (moment.strftime(style.date).to_string(), format!("'{}'", moment.date()));
    // The first row shows the order of day and month, and that a version is a code.
    let placed = date(2024, 1, 25).at(0, 0, 0, 0) + if id == 1 { 0 } else { random.i32(0..60) }.days();
    let seen = date(2024, 3, random.i8(14..17)).at(random.i8(0..24), 15 * random.i8(0..4), 0, 0);
    let version = if id == 1 { "1.10" } else { random.choice(["1.1", "1.10", "1.2", "2.0"]).unwrap() };
    let mut cells = vec![
        whole(id),
        text(random.choice(["North", "South", "East", "华东"]).unwrap()),
        text(version),
        whole(random.u32(1985..2026)),
        whole(random.u32(1..=12)),
        whole(random.u32(1..40)),
        number(random.i64(1..5000), 0, "#", style),
        number(random.i64(-20_000..900_000), 2, style.money, style),
        number(random.i64(1..3000), 1, style.weight, style),
        day(placed),
        day(placed + random.i32(0..20).days()),
        (seen.strftime(&format!("{}{}", style.date, style.time)).to_string(), format!("'{seen}'")),
    ];
    for cell in cells.iter_mut().skip(6).filter(|_| id > 1) {
        if random.u32(..style.odd_one_in) == 0 {
            *cell = (random.choice(ODD_CELLS).unwrap().into(), "NULL".into());
        } else if random.u8(..25) == 0 {
            *cell = (random.choice(GAPS).unwrap().into(), "NULL".into());
        }
    }
    cells
}

/// `digits` has `places` decimal places. In `pattern`, # stands for the number.
fn number(digits: i64, places: usize, pattern: &str, style: &Style) -> Cell {
    let clean = format!("{:.places$}", digits as f64 / 10_f64.powi(places as i32));
    let (thousands, decimal) = if style.has_decimal_comma { ('.', ",") } else { (',', ".") };
    let mut written = clean.trim_start_matches('-').replace('.', decimal);
    let whole_digits = written.find(decimal).unwrap_or(written.len());
    if style.groups_thousands && whole_digits > 3 {
        written.insert(whole_digits - 3, thousands);
    }
    let written = pattern.replace('#', &written);
    match (digits < 0, style.has_brackets) {
        (false, _) => (written, clean),
        (true, false) => (format!("-{written}"), clean),
        (true, true) => (format!("({written})"), clean),
    }
}
