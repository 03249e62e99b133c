use footnote_tables::postgres::{apart_from_password, check_address, server};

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

#[test]
fn a_hosted_address_is_taken_as_it_was_pasted() {
    for (pasted, kept, password) in [
        (
            "psql 'postgresql://me:a%40b@db/shop?sslmode=require&channel_binding=require'",
            "?sslmode=require&channel_binding=require",
            Some("a@b"),
        ),
        ("DATABASE_URL=\"postgresql://me:[YOUR-PASSWORD]@db/shop?pgbouncer=true\"", "?pgbouncer=true", None),
        ("jdbc:postgresql://me@db/shop?password=a+b&ssl=true", "?ssl=true", Some("a+b")),
        (
            " postgresql://me@db/shop?sslmode=allow&sslrootcert=C:\\My certs\\ca.pem",
            "?sslmode=allow&sslrootcert=C:\\My certs\\ca.pem",
            None,
        ),
    ] {
        let (url, found) = apart_from_password(pasted);
        assert_eq!((&url, found.as_deref()), (&format!("postgresql://me@db/shop{kept}"), password));
        assert_eq!(server(&url).unwrap(), "db:5432");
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
    async fn over_tls_a_private_authority_is_trusted_only_by_its_file_or_the_fingerprint() {
        let cluster = Cluster::start();
        let is_encrypted = async |host: &str, parameters: &str| {
            let url = format!("{}?{parameters}", cluster.url.replace("127.0.0.1", host));
            let mut database = Database::open("shop", &url, Some(PASSWORD)).await?;
            let (_, rows) = database.query("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()").await?;
            Ok::<_, Problem>(rows[0][0] == "true")
        };
        assert!(is_encrypted("localhost", "certificate_sha256=00").await.is_err(), "it is not used in the clear");
        let root = format!("sslrootcert={}", cluster.offer_tls().display());
        assert_eq!(is_encrypted("localhost", "sslmode=disable").await, Ok(false));
        for mode in ["allow", "prefer", "require", "verify-ca", "verify-full"] {
            let refused = is_encrypted("localhost", &format!("sslmode={mode}&certificate_sha256=00")).await;
            let Err(Problem::Table(TableProblem::DatabaseUntrusted { fingerprint, .. })) = refused else {
                panic!("{refused:?}")
            };
            assert_eq!(
                is_encrypted("localhost", &format!("sslmode={mode}&certificate_sha256={fingerprint}")).await,
                Ok(true)
            );
            assert_eq!(
                is_encrypted("localhost", &format!("sslmode={mode}&{root}&channel_binding=require")).await,
                Ok(true)
            );
            let by_another_name = is_encrypted("127.0.0.1", &format!("sslmode={mode}&{root}")).await;
            assert_eq!(by_another_name.is_ok(), mode != "verify-full", "{mode}");
        }
        assert!(
            is_encrypted("localhost", "sslrootcert=/gone.pem").await.unwrap_err().to_string().contains("/gone.pem")
        );

        let request = "req -new -subj /CN=localhost -key data/server.key -out request.pem";
        let of_version_1 = "x509 -req -in request.pem -CA authority.crt -CAkey authority.key -out data/server.crt";
        assert!(
            [request, of_version_1]
                .iter()
                .all(|step| cluster.run("/usr/bin/openssl", &step.split(' ').collect::<Vec<_>>()))
        );
        assert!(cluster.run("pg_ctl", &["restart", "-D", "data", "-l", "log"]));
        let refused = is_encrypted("localhost", "").await;
        let Err(Problem::Table(TableProblem::DatabaseUntrusted { fingerprint, .. })) = refused else {
            panic!("{refused:?}")
        };
        assert_eq!(is_encrypted("localhost", &format!("certificate_sha256={fingerprint}")).await, Ok(true));
    }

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
        let unlocking = database.query("SELECT set_config('transaction_read_only', 'off', false)").await;
        assert_eq!(unlocking.unwrap_err().code(), "sql_reaches_outside");
        for sql in ["SELECT prize FROM sales", "SELEC"] {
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
