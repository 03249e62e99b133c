//! Everyday queries, as a model writes them for SQLite, and what each means in DuckDB's dialect.
//!
//! In a pattern, `<name>` is one of the choices for that name, and `{a|b}` is `a` for SQLite and `b` for DuckDB.
//! DuckDB's `/` keeps the fraction, and its `//` drops it.

use fastrand::Rng;

pub struct Query {
    pub sqlite: String,
    pub duckdb: String,
}

fn choices(name: &str) -> &'static [&'static str] {
    match name {
        "query" => &[
            "SELECT <total>, <total> FROM t<where>",
            "SELECT <key> AS k, <total> FROM t<where> GROUP BY k ORDER BY k NULLS LAST",
            "SELECT <key>, <total>, count(*) FROM t<where> GROUP BY 1 ORDER BY 1 NULLS LAST",
            "SELECT region, <total> FROM t GROUP BY region HAVING sum(qty) / count(*) > 19.7 ORDER BY region",
            "SELECT id, <value> FROM t<where> ORDER BY id",
            "SELECT id FROM t WHERE <sorted>",
            "SELECT max(v), min(v) FROM (SELECT <value> AS v FROM t<where>) AS s",
            "WITH g AS (SELECT region, sum(<whole>) AS a, count(*) AS n FROM t GROUP BY region) \
             SELECT region, a / n, 100 * n / (SELECT count(*) FROM t) FROM g ORDER BY region",
            "SELECT id, <whole> / sum(qty) OVER (PARTITION BY region), sum(<number>) OVER (ORDER BY id) FROM t ORDER BY id",
            "SELECT count(*), sum(a.qty) / sum(b.month) FROM t a JOIN t b ON a.id = b.id + 1 WHERE a.seen > b.seen",
        ],
        "sorted" => &[
            "amount IS NOT NULL ORDER BY amount DESC, id LIMIT 3",
            "weight > 0 ORDER BY weight, id LIMIT 3",
            "seen IS NOT NULL ORDER BY seen DESC, id LIMIT 3",
        ],
        "total" => &[
            "sum(<number>)",
            "avg(<number>)",
            "min(<number>)",
            "max(<number>)",
            "median(<number>)",
            "count(<number>)",
            "sum(<value>)",
            "avg(<value>)",
            "sum(<number>) / sum(qty)",
            "sum(<whole>) / count(*)",
            "sum(<whole>) / 12",
            "100 * sum(CASE WHEN <test> THEN 1 ELSE 0 END) / count(*)",
            "count(DISTINCT version)",
            "max(seen)",
            "max(shipped) - min(placed)",
            "stddev(<number>)",
        ],
        "value" => &[
            "<whole> / qty",
            "<number> * qty",
            "amount / weight",
            "coalesce(<number>, 0) + qty",
            "(qty + <whole>) / 2",
            "<whole> * 15 / 100",
            "amount * (1 + month / 100)",
            "<whole> * 1.0 / 7",
            "ceil(<whole> / 12)",
            "CAST(<whole> {/|//} 7 AS INTEGER)",
            "<whole> % 7",
            "abs(amount - 1000)",
            "shipped - placed",
            "{julianday(shipped) - julianday(placed)|shipped - placed}",
            "{seen - placed|(epoch(seen) - epoch(placed)) / 86400}",
        ],
        "key" => &[
            "region",
            "version",
            "(month + 2) {/|//} 3",
            "(month - 1) {/|//} 3 + 1",
            "year {/|//} 10 * 10",
            "(qty {/|//} 5) * 5",
            "qty {/|//} 10",
            "{strftime('%Y-%m', placed)|strftime(placed, '%Y-%m')}",
            "{date(seen)|CAST(seen AS DATE)}",
            "CASE WHEN <test> THEN 'yes' ELSE 'no' END",
        ],
        "where" => &["", " WHERE <test>", " WHERE <test> AND <test>", " WHERE <test> OR NOT <test>"],
        "test" => &[
            "<number> <is> <bound>",
            "<number> BETWEEN 5 AND <bound>",
            "<whole> <is> '20'",
            "<number> IS NULL",
            "<whole> / qty <is> 2.5",
            "region IN ('North', '华东')",
            "version = '1.10'",
            "seen <is> '2024-03-15<clock>'",
            "seen BETWEEN '2024-03-14<clock>' AND '2024-03-16<clock>'",
            "placed <is> '2024-02-14'",
            "placed <is> {|TIMESTAMP }'2024-02-14<clock>'",
            "shipped - placed <is> 7",
            "{strftime('%m', placed)|month(placed)} = 2",
        ],
        "clock" => &["", " 12:00", " 12:00:00", "T12:00:00", " 00:00:00", " 18:45"],
        "is" => &["<", "<=", ">", ">=", "=", "!="],
        "bound" => &["10", "99.5", "1000", "2500"],
        "whole" => &["qty", "stock", "month"],
        "number" => &["qty", "stock", "amount", "weight"],
        _ => &[],
    }
}

pub fn random(random: &mut Rng) -> Query {
    let pattern = expanded("<query>", random);
    Query { sqlite: in_dialect(&pattern, 0), duckdb: in_dialect(&pattern, 1) }
}

fn expanded(pattern: &str, random: &mut Rng) -> String {
    let mut parts = pattern.split('<');
    let mut text = parts.next().unwrap().to_owned();
    for part in parts {
        match part.split_once('>').and_then(|(name, rest)| Some((random.choice(choices(name))?, rest))) {
            Some((choice, rest)) => text += &(expanded(choice, random) + rest),
            None => text += &format!("<{part}"),
        }
    }
    text
}

fn in_dialect(pattern: &str, dialect: usize) -> String {
    let parts = pattern.split(['{', '}']).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { part.split('|').nth(dialect).unwrap() } else { part }).collect()
}
