//! Reads from a PostgreSQL database, in a read-only transaction that is always rolled back.

mod address;
mod guard;
mod trust;

use std::error::Error as _;
use std::pin::pin;
use std::time::Duration;

use footnote_protocol::table::{Column, ColumnKind};
use footnote_protocol::{Problem, Result, TableProblem};
use futures_util::TryStreamExt;
use serde_json::Value;
use tokio::task::AbortHandle;
use tokio::time::timeout;
use tokio_postgres::error::SqlState;
use tokio_postgres::types::{Kind, Type};
use tokio_postgres::{CancelToken, Client, Error, SimpleQueryMessage};
use tokio_postgres_rustls::MakeRustlsConnect;

use self::address::Address;
pub use self::address::{apart_from_password, check_address, server};
use self::guard::reaching_out;
use crate::describe::Budget;
use crate::read::date;
use crate::{Rows, limits, names, values};

const CONNECT: Duration = Duration::from_secs(15);
/// A little longer than the server's own time-out, for when the server is what has gone.
const ANSWER: Duration = Duration::from_secs(limits::QUERY_SECONDS + 5);
const SCHEMA_WITH_ERROR: usize = 4_000;

const SCHEMA: &str = "
    SELECT c.oid::regclass::text || '(' || string_agg(
               quote_ident(a.attname) || ' ' || format_type(a.atttypid, a.atttypmod)
               || coalesce(' references ' || (SELECT min(k.confrelid::regclass::text) FROM pg_constraint k
                    WHERE k.conrelid = c.oid AND k.contype = 'f' AND a.attnum = ANY (k.conkey)), '')
               || coalesce(' /* ' || col_description(c.oid, a.attnum) || ' */', ''), ', ' ORDER BY a.attnum)
           || ')' || coalesce(' /* ' || obj_description(c.oid, 'pg_class') || ' */', '')
    FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace JOIN pg_attribute a ON a.attrelid = c.oid
    WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT c.relispartition AND a.attnum > 0 AND NOT a.attisdropped
      AND n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'
      AND has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, a.attnum, 'SELECT')
    GROUP BY c.oid ORDER BY NOT pg_table_is_visible(c.oid), 1";

pub struct Database {
    name: String,
    client: Client,
    tls: MakeRustlsConnect,
    connection: AbortHandle,
}

impl Drop for Database {
    fn drop(&mut self) {
        self.connection.abort();
    }
}

impl Database {
    pub async fn open(name: &str, url: &str, password: Option<&str>) -> Result<Self> {
        let Address { mut config, trust, .. } = Address::read(url).ok_or(TableProblem::DatabaseAddressInvalid)?;
        let password = password.filter(|password| !password.is_empty());
        if let Some(password) = password {
            config.password(password);
        }
        config.application_name("Footnote");
        let unreachable = |detail: String| {
            let detail = password.map_or_else(|| detail.clone(), |password| detail.replace(password, "…"));
            Problem::from(TableProblem::DatabaseUnreachable { name: name.into(), detail })
        };
        let (tls, refused) = trust.connector().map_err(unreachable)?;
        let connected = timeout(CONNECT, config.connect(tls.clone())).await;
        let connected =
            connected.map_err(|_| unreachable(format!("no answer within {} seconds", CONNECT.as_secs())))?;
        let (client, connection) = connected.map_err(|error| match refused.get() {
            Some(fingerprint) => TableProblem::DatabaseUntrusted {
                name: name.into(),
                fingerprint: fingerprint.clone(),
                detail: detail(&error),
            }
            .into(),
            None => unreachable(detail(&error)),
        })?;
        Ok(Self { name: name.into(), client, tls, connection: tokio::spawn(connection).abort_handle() })
    }

    /// A line for each table and view that the role may read, in about `chars` characters at most.
    pub async fn schema(&self, chars: usize) -> Result<String> {
        let (_, rows) = self.read(SCHEMA).await.map_err(|failure| match failure {
            Failure::Problem(problem) => problem,
            Failure::Server(error) => self.unreachable(&error),
        })?;
        let lines: Vec<_> = rows.iter().flatten().filter_map(Value::as_str).map(names::one_line).collect();
        let mut text = Budget { text: String::new(), left: chars };
        text.add_some(&lines, chars, "tables");
        Ok(text.finish())
    }

    /// Dropping the future cancels the statement on the server.
    pub async fn query(&mut self, sql: &str) -> Result<(Vec<Column>, Rows)> {
        let error = match self.read(sql).await {
            Ok(found) => return Ok(found),
            Err(Failure::Problem(problem)) => return Err(problem),
            Err(Failure::Server(error)) => error,
        };
        Err(match error.as_db_error() {
            None if self.client.is_closed() => self.unreachable(&error),
            Some(cause) if *cause.code() == SqlState::QUERY_CANCELED => timed_out(),
            Some(cause) if *cause.code() == SqlState::READ_ONLY_SQL_TRANSACTION => {
                Problem::from(TableProblem::SqlReadOnly)
            }
            // Two statements are a syntax error like any other, but for where it is raised.
            Some(cause) if cause.routine() == Some("exec_parse_message") && *cause.code() == SqlState::SYNTAX_ERROR => {
                Problem::from(TableProblem::SqlReadOnly)
            }
            _ => Problem::from(TableProblem::SqlFailed {
                detail: detail(&error),
                schema: self.schema(SCHEMA_WITH_ERROR).await.unwrap_or_default(),
            }),
        })
    }

    async fn read(&self, sql: &str) -> Result<(Vec<Column>, Rows), Failure> {
        let mut running = Running(Some((self.client.cancel_token(), self.tls.clone())));
        let found = timeout(ANSWER, self.fetch(sql)).await.map_err(|_| Failure::Problem(timed_out()))?;
        if let (Err(Failure::Problem(Problem::Table(TableProblem::SqlTooMuch { .. }))), Some((token, tls))) =
            (&found, running.0.take())
        {
            // The rest of the rows are not wanted. If this fails, the statement's time-out ends them.
            let _ = timeout(CONNECT, token.cancel_query(tls)).await;
        }
        // If this fails, the next query's own ROLLBACK or the end of the connection does the same.
        let _ = timeout(CONNECT, self.client.batch_execute("ROLLBACK")).await;
        found
    }

    async fn fetch(&self, sql: &str) -> Result<(Vec<Column>, Rows), Failure> {
        let begin = format!(
            "ROLLBACK; BEGIN READ ONLY; SET LOCAL statement_timeout = '{}s'; SET LOCAL DateStyle = ISO;
             SET LOCAL extra_float_digits = 3; SET LOCAL cursor_tuple_fraction = 1; SELECT 1",
            limits::QUERY_SECONDS
        );
        self.client.batch_execute(&begin).await?;
        if let Some(name) = reaching_out(&self.client, sql).await? {
            return Err(Failure::Problem(TableProblem::SqlReachesOutside { name }.into()));
        }
        // Preparing runs nothing. It refuses two statements, and tells the types.
        let statement = self.client.prepare(sql).await?;
        if statement.columns().is_empty() {
            return Err(Failure::Problem(Problem::from(TableProblem::SqlReadOnly)));
        }
        // Only a query can be a cursor, so the server itself refuses COMMIT, SET, CALL, DO and COPY.
        let declare = format!("DECLARE footnote NO SCROLL CURSOR FOR {sql}");
        self.client.execute(declare.as_str(), &[]).await.map_err(|error| match error.code() {
            Some(&SqlState::SYNTAX_ERROR | &SqlState::FEATURE_NOT_SUPPORTED) => {
                Failure::Problem(Problem::from(TableProblem::SqlReadOnly))
            }
            _ => Failure::Server(error),
        })?;
        // The simple protocol sends text, which every type has.
        let fetch = format!("FETCH {} FROM footnote", limits::RESULT_ROWS + 1);
        let mut messages = pin!(self.client.simple_query_raw(&fetch).await?);
        let (mut rows, mut bytes) = (Rows::new(), 0);
        while let Some(message) = messages.try_next().await? {
            let SimpleQueryMessage::Row(row) = message else { continue };
            let cells = (0..row.len()).map(|index| row.try_get(index)).collect::<Result<Vec<_>, _>>()?;
            bytes += cells.iter().map(|cell| size_of::<Value>() + cell.map_or(0, str::len)).sum::<usize>();
            if rows.len() as u64 == limits::RESULT_ROWS || bytes > limits::RESULT_MEGABYTES * limits::MEGABYTE {
                return Err(Failure::Problem(limits::too_much()));
            }
            rows.push(cells.into_iter().map(Value::from).collect());
        }
        let names = names::column_names(statement.columns().iter().map(|column| column.name()));
        let columns = statement.columns().iter().zip(names).enumerate();
        let columns = columns.map(|(i, (column, name))| values::column(&name, convert(&mut rows, i, column.type_())));
        Ok((columns.collect(), rows))
    }

    fn unreachable(&self, error: &Error) -> Problem {
        TableProblem::DatabaseUnreachable { name: self.name.clone(), detail: detail(error) }.into()
    }
}

enum Failure {
    Problem(Problem),
    Server(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Server(error)
    }
}

/// Cancels the statement if it is dropped while it still holds the token.
struct Running(Option<(CancelToken, MakeRustlsConnect)>);

impl Drop for Running {
    fn drop(&mut self) {
        if let (Some((token, tls)), Ok(runtime)) = (self.0.take(), tokio::runtime::Handle::try_current()) {
            runtime.spawn(async move { timeout(CONNECT, token.cancel_query(tls)).await });
        }
    }
}

fn timed_out() -> Problem {
    TableProblem::SqlTimedOut { seconds: limits::QUERY_SECONDS }.into()
}

fn detail(error: &Error) -> String {
    let text = match (error.as_db_error(), error.source()) {
        (Some(cause), _) => cause.hint().map_or(cause.message().into(), |hint| format!("{}. {hint}", cause.message())),
        (None, Some(cause)) => format!("{error}: {cause}"),
        (None, None) => error.to_string(),
    };
    names::shortened(&text, 2_000)
}

/// Gives a column of text the first kind that fits its type and all of its cells. Otherwise it stays text.
fn convert(rows: &mut Rows, index: usize, declared: &Type) -> ColumnKind {
    let kinds: &[ColumnKind] = match *declared {
        Type::INT2 | Type::INT4 | Type::INT8 | Type::OID => &[ColumnKind::Integer],
        Type::NUMERIC => &[ColumnKind::Integer, ColumnKind::Real],
        Type::FLOAT4 | Type::FLOAT8 => &[ColumnKind::Real],
        Type::DATE => &[ColumnKind::Date],
        Type::TIMESTAMP | Type::TIMESTAMPTZ => &[ColumnKind::DateTime],
        Type::BOOL => &[ColumnKind::Text],
        _ if let Kind::Domain(base) = declared.kind() => return convert(rows, index, base),
        _ => &[],
    };
    for &kind in kinds {
        let cell =
            |row: &Vec<Value>| row.get(index)?.as_str().map_or(Some(Value::Null), |text| typed(text, kind, declared));
        if let Some(cells) = rows.iter().map(cell).collect::<Option<Vec<_>>>() {
            rows.iter_mut().zip(cells).for_each(|(row, cell)| row[index] = cell);
            return kind;
        }
    }
    ColumnKind::Text
}

fn typed(text: &str, kind: ColumnKind, declared: &Type) -> Option<Value> {
    // The window's numbers would round a longer whole number.
    let is_long_id = text.parse::<i128>().is_ok_and(|whole| whole.unsigned_abs() > 1 << 53);
    match kind {
        ColumnKind::Integer | ColumnKind::Real if is_long_id => None,
        ColumnKind::Integer => text.parse::<i64>().ok().map(Value::from),
        ColumnKind::Real => text.parse::<f64>().ok().filter(|number| !number.is_infinite()).map(Value::from),
        ColumnKind::Date | ColumnKind::DateTime => {
            let mut iso = String::new();
            date::parse_iso(text)?.write(kind == ColumnKind::DateTime, &mut iso);
            Some(iso.into())
        }
        ColumnKind::Text if *declared == Type::BOOL => Some((text == "t").to_string().into()),
        ColumnKind::Text => Some(text.into()),
    }
}
