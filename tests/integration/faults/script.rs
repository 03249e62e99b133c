//! What is asked in a scene, and what its model does. Each question has a number, from which all of it follows.

use serde_json::{Value, json};

use crate::support::*;

pub const TABLE: &str = "town,sacks\n青溪,1250\nHarrowmere,3471\n";
/// Put after a question, with a tool's name and arguments, for the model to call that too.
const ALSO: &str = " Also call ";

/// A word that no other question has.
pub fn mark(number: usize) -> String {
    format!("quern{number}x")
}

pub fn question(number: usize, page: &str) -> String {
    format!("When did the mill close, says {page} on {}?", mark(number))
}

pub fn also(tool: &str, arguments: Value) -> String {
    format!("{ALSO}{}", json!([tool, arguments]))
}

pub fn answer(number: usize) -> String {
    format!("The mill closed in 1957, and reopened as a museum in 1984. 水磨已经停用。That is all on {}.", mark(number))
}

/// What the turn leaves in `notes.txt`, in place of what the one before it did.
pub fn notes(number: usize) -> String {
    format!("{} ends.\n", mark(number)).repeat(100 * number)
}

pub fn reply(request: &Value) -> Turn {
    let (asked, last) = (asked(request), request["messages"].as_array().unwrap().last().unwrap());
    if asked.contains("The research is on") {
        return researcher(request);
    }
    // A question that was never answered may come in one message with the next.
    let (_, asked) = asked.rsplit_once("When did the mill close, says ").unwrap();
    let (page, rest) = asked.split_once(" on quern").unwrap();
    let number = rest.split('x').next().unwrap().parse().unwrap();
    if last["role"] == "tool" {
        return say(&answer(number));
    }
    let mut list = vec![
        ("calculate", json!({ "expression": format!("{number} * 1957") })),
        ("fetch_url", json!({ "url": page })),
        ("write_file", json!({ "path": "notes.txt", "content": notes(number) })),
    ];
    if request["tools"].to_string().contains("run_sql") && request["messages"].to_string().contains("sacks") {
        list.push(("run_sql", json!({ "query": "SELECT sum(sacks) FROM sales" })));
    }
    let extra = rest.split_once(ALSO).map(|(_, call)| call.lines().next().unwrap().parse::<Value>().unwrap());
    list.extend(extra.as_ref().map(|call| (call[0].as_str().unwrap(), call[1].clone())));
    calls(&list)
}
