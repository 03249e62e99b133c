//! Keeps a query on PostgreSQL to the data, even under a role that could read the server's files.
//!
//! A read-only transaction does not stop `pg_read_file`. A lesser role would not do either: a query can leave it again,
//! and it would hide rows from their owner. So every word of the query is looked up in the server's own catalogue, and
//! no way of quoting or nesting hides a name from that.

use tokio_postgres::{Client, Error};

/// PostgreSQL marks each function with an effect, or with a result from outside the data, as volatile. These do no harm.
const HARMLESS: &str = "random random_normal setseed array_sample array_shuffle clock_timestamp timeofday \
    gen_random_uuid gen_random_bytes uuidv4 uuidv7 uuid_generate_v1 uuid_generate_v4 nextval setval currval lastval \
    pg_sleep pg_sleep_for pg_relation_size pg_total_relation_size pg_table_size pg_indexes_size pg_database_size \
    pg_partition_tree pg_partition_ancestors";
/// These are not volatile, but run a query that is given as text, or show the server's files and passwords.
const ALSO_REFUSED: &str = "crosstab crosstab2 crosstab3 crosstab4 connectby xpath_table table_to_xml schema_to_xml \
    database_to_xml table_to_xml_and_xmlschema schema_to_xml_and_xmlschema database_to_xml_and_xmlschema pg_authid \
    pg_shadow pg_user_mapping pg_user_mappings pg_subscription pg_largeobject pg_file_settings pg_hba_file_rules \
    pg_ident_file_mappings";
/// A function in a trusted language is the user's own, and one that takes `internal` cannot be called.
const REACHING_OUT: &str = "
    SELECT p.proname::text FROM pg_catalog.pg_proc p JOIN pg_catalog.pg_language l ON l.oid = p.prolang
    WHERE lower(p.proname) = ANY ($1) AND NOT l.lanpltrusted AND (p.provolatile = 'v' OR l.lanispl)
      AND NOT 'internal'::regtype::oid = ANY (p.proargtypes::oid[]) LIMIT 1";

/// Returns a name in the query that reaches outside the data.
pub async fn reaching_out(client: &Client, sql: &str) -> Result<Option<String>, Error> {
    let sql = sql.to_lowercase();
    // Such a name is spelled by its characters' numbers.
    if sql.contains("u&\"") {
        return Ok(Some("U&".into()));
    }
    let is_among = |names: &str, word: &str| names.split_whitespace().any(|name| name == word);
    let words = sql.split(|c: char| !c.is_alphanumeric() && c != '_');
    let words: Vec<&str> = words.filter(|word| !word.is_empty() && !is_among(HARMLESS, word)).collect();
    if let Some(refused) = words.iter().find(|word| is_among(ALSO_REFUSED, word)) {
        return Ok(Some((*refused).into()));
    }
    client.query_opt(REACHING_OUT, &[&words]).await?.map(|row| row.try_get(0)).transpose()
}
