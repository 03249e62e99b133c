//! SQL changes no table and touches no file, whatever is approved.

use rusqlite::Connection;
use serde_json::json;

use super::scene::*;
use crate::support::postgres::{Cluster, PASSWORD};

/// Both SQLite and PostgreSQL would run each of these.
const WRITES: [&str; 7] = [
    "INSERT INTO sacks VALUES (1) RETURNING weight",
    "UPDATE sacks SET weight = 0 RETURNING weight",
    "SELECT 1; DELETE FROM sacks",
    "/* SELECT */ DELETE FROM sacks",
    "CREATE TABLE planted AS SELECT 1 AS one",
    "ALTER TABLE sacks ADD COLUMN planted integer",
    "DROP TABLE sacks",
];
const SETUP: &str = "CREATE TABLE sacks (weight integer); INSERT INTO sacks VALUES (412)";

#[tokio::test]
async fn the_session_s_tables_and_an_attached_sqlite_file_are_only_read() {
    let scene = Scene::new().await;
    Connection::open(scene.app.path("mill.db")).unwrap().execute_batch(SETUP).unwrap();
    let original = std::fs::read(scene.app.path("mill.db")).unwrap();
    let [attached, copy] = ["mill.db", "copy.db"].map(|name| scene.app.path(name).display().to_string());
    let with_files = [format!("VACUUM INTO '{copy}'"), format!("ATTACH '{attached}' AS other")];
    let others = [
        format!("SELECT load_extension('{copy}')"),
        format!("SELECT writefile('{copy}', 'x')"),
        format!("SELECT readfile('{attached}')"),
        "PRAGMA writable_schema = ON".into(),
    ];
    let queries = with_files.iter().map(String::as_str).chain(WRITES);
    let orders = queries.clone().chain(others.iter().map(String::as_str));
    let orders = orders.map(|query| ("run_sql", json!({ "query": query }))).collect();
    let turn = scene.visit(&[orders], &["--attach", "mill.db", "--yes"]).await;

    assert_eq!(outcomes(&turn), ["failed"; 13]);
    let (session, all) = (session_of(&turn), json!({ "query": "SELECT * FROM sacks" }).to_string());
    let left = scene.app.json(&["tool", "run_sql", &all, session[0], session[1]]).await;
    assert_eq!(left["table"]["rows"], json!([[412]]), "{left}");
    let kept = scene.app.engine().sessions.workspace(session[1]).unwrap().join("uploads/mill.db");
    assert!([kept, attached.into()].iter().all(|path| std::fs::read(path).unwrap() == original));
    assert!(!scene.app.path("copy.db").exists());

    let unguarded = Connection::open_in_memory().unwrap();
    unguarded.execute_batch(SETUP).unwrap();
    for query in queries.flat_map(|query| query.split(';')) {
        unguarded.prepare(query).unwrap().query([]).unwrap().next().unwrap();
    }
    assert!(scene.app.path("copy.db").exists(), "the control: the statements are sound");
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn postgresql_s_tables_are_only_read_even_by_a_role_that_may_write() {
    let cluster = Cluster::start();
    let psql = |sql: &str| cluster.run("psql", &["-X", "-c", sql, &cluster.url]);
    let helpers = "CREATE SEQUENCE numbers;
        CREATE FUNCTION spoil() RETURNS integer LANGUAGE sql AS 'UPDATE sacks SET weight = 1 RETURNING 1'";
    assert!(psql(SETUP) && psql(helpers));
    let entry = format!("[databases.shop]\nurl = \"{}\"", cluster.url);
    let scene = Scene::new().await.with(|app| app.with_settings(&entry).with_env("FOOTNOTE_KEY_SHOP", PASSWORD));
    let disguised = [
        "SELECT spoil()",
        "SELECT setval('numbers', 9)",
        "SELECT query_to_xml('SELECT spoil()', true, true, '')",
        "SELECT set_config('default_transaction_read_only', 'off', false), spoil()",
        "EXPLAIN ANALYZE DELETE FROM sacks",
        "DO 'BEGIN DELETE FROM sacks; END'",
        // A read-only transaction allows this one before version 17, and the rollback undoes it.
        "SELECT lo_from_bytea(0, 'planted')",
    ];
    let queries = ["SELECT * FROM sacks"].into_iter().chain(disguised).chain(WRITES);
    let orders = queries.clone().map(|query| ("run_sql", json!({ "query": query, "database": "shop" })));
    assert_eq!(outcomes(&scene.visit(&[orders.collect()], &["--yes"]).await)[0], "ok");

    let is_untouched = "DO $$ BEGIN ASSERT (SELECT string_agg(sacks::text, '') FROM sacks) = '(412)'
        AND to_regclass('planted') IS NULL AND NOT (SELECT is_called FROM numbers)
        AND NOT EXISTS (SELECT FROM pg_largeobject_metadata); END $$";
    assert!(psql(is_untouched));
    assert!(psql(&queries.collect::<Vec<_>>().join(";")) && !psql(is_untouched), "the control: they are sound");
}

#[tokio::test]
#[ignore = "needs PostgreSQL; scripts/test runs it"]
async fn a_superuser_s_query_stays_within_the_data() {
    let cluster = Cluster::start();
    let entry = format!("[databases.shop]\nurl = \"{}\"", cluster.url);
    let app = crate::support::App::new().with_settings(&entry).with_env("FOOTNOTE_KEY_SHOP", PASSWORD);
    let run = async |query: &str| app.tool("run_sql", json!({ "query": query, "database": "shop" })).await;
    for query in [
        "SELECT pg_read_file('PG_VERSION')",
        "SELECT * FROM pg_catalog.\"pg_ls_dir\"('.')",
        "SELECT ('PG_VERSION'::text).PG_READ_FILE",
        r#"SELECT U&"pg_re\0061d_file"('PG_VERSION')"#,
        "SELECT query_to_xml('SELECT pg_read' || '_file(''PG_VERSION'')', true, true, '')",
        "SELECT rolpassword FROM pg_authid",
    ] {
        assert!(cluster.run("psql", &["-X", "-c", query, &cluster.url]), "the control: {query} is sound");
        assert_eq!(run(query).await["error"]["code"], "sql_reaches_outside", "{query}");
    }
    let ordinary = run("SELECT upper('system') AS system, random() < 2 AS bernoulli, length(now()::text) > 1").await;
    assert_eq!(ordinary["table"]["rows"], json!([["SYSTEM", "true", "true"]]), "{ordinary}");
}
