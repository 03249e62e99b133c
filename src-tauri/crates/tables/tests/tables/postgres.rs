use footnote_tables::postgres::{check_address, server};

#[test]
fn an_address_names_one_server_and_no_password() {
    assert_eq!(server("postgresql://me@DB.example.org/shop?sslmode=verify-full").unwrap(), "db.example.org:5432");
    assert_eq!(server("postgres://me@[::1]:6543/shop").unwrap(), "[::1]:6543");
    for url in [
        "host=db user=me",
        "mysql://me@db/shop",
        "postgresql:///shop",
        "postgresql://me:secret@db/shop",
        "postgresql://me@db/shop?password=secret",
        "postgresql://me@db/shop?host=other",
        "postgresql://me@db/shop?hostaddr=192.0.2.1",
    ] {
        assert_eq!(check_address(url).unwrap_err().code(), "database_address_invalid", "{url}");
    }
}

#[cfg(target_os = "linux")]
mod real {
    use footnote_protocol::{Problem, TableProblem};
    use footnote_tables::Data;
    use footnote_tables::postgres::Database;
    use serde_json::json;

    use crate::Session;
    use crate::cluster::{Cluster, PASSWORD};

    #[tokio::test]
    #[ignore = "needs PostgreSQL; scripts/test runs it"]
    async fn a_real_server_is_read_and_never_changed() {
        let cluster = Cluster::start();
        let setup = "CREATE TABLE sales (id serial, amount numeric); INSERT INTO sales (amount) VALUES (1.5);
                     COMMENT ON COLUMN sales.amount IS 'net'";
        assert!(cluster.run("psql", &["-X", "-c", setup, &cluster.url]));
        let refused = Database::open("shop", &cluster.url, Some("wrong horse")).await.err().unwrap();
        assert!(refused.code() == "database_unreachable" && !format!("{refused:?}").contains("horse"));
        assert!(Database::open("shop", &format!("{}?sslmode=require", cluster.url), Some(PASSWORD)).await.is_err());

        let mut database = Database::open("shop", &cluster.url, Some(PASSWORD)).await.unwrap();
        assert_eq!(database.schema(1000).await.unwrap(), "sales(id integer, amount numeric /* net */)");
        for sql in [
            "DELETE FROM sales",
            "WITH gone AS (DELETE FROM sales RETURNING id) SELECT * FROM gone",
            "COMMIT; DELETE FROM sales",
            "COMMIT",
            "SET TRANSACTION READ WRITE",
            "SELECT * INTO copy FROM sales",
            "SELECT nextval('sales_id_seq')",
            "COPY sales TO STDOUT",
        ] {
            assert_eq!(database.query(sql).await, Err(TableProblem::SqlReadOnly.into()), "{sql}");
        }
        for sql in ["SELECT set_config('transaction_read_only', 'off', false)", "SELECT prize FROM sales", "SELEC"] {
            let failure = database.query(sql).await;
            assert!(
                matches!(&failure, Err(Problem::Table(TableProblem::SqlFailed { schema, .. })) if schema.contains("sales")),
                "{sql}"
            );
        }
        let flood = database.query("SELECT generate_series(1, 2000000)").await;
        assert_eq!(flood.unwrap_err().code(), "sql_too_much");

        let sql = "SELECT id, amount, date '2024-03-05', timestamptz '2024-03-05 10:00+08', true, ARRAY[1, 2],
                   '{}'::jsonb, md5('')::uuid, 9007199254740993, NULL::int FROM sales;";
        let (columns, rows) = database.query(sql).await.unwrap();
        let session = Session::new();
        let (time, uuid) = ("2024-03-05T02:00:00Z", "d41d8cd9-8f00-b204-e980-0998ecf8427e");
        let expected = json!([[1, 1.5, "2024-03-05", time, "true", "{1,2}", "{}", uuid, "9007199254740993", null]]);
        assert_eq!(session.rows(&session.load(Data::Typed { columns, rows }).unwrap()), expected);
        assert_eq!(database.query("SELECT pg_sleep(600)").await.unwrap_err().code(), "sql_timed_out");
    }
}
