//! Reads a call's arguments, which are stored as the model wrote them.

use footnote_protocol::{Result, abridged};
use serde_json::{Map, Value};

/// Also accepts an empty text, `null`, and JSON that was encoded twice. The error is written for the model.
pub fn parse_arguments(text: &str) -> Result<Map<String, Value>, String> {
    if text.trim().is_empty() {
        return Ok(Map::new());
    }
    let parsed = match serde_json::from_str(text) {
        Ok(Value::String(inner)) => serde_json::from_str(&inner),
        other => other,
    };
    match parsed {
        Ok(Value::Object(arguments)) => Ok(arguments),
        Ok(Value::Null) => Ok(Map::new()),
        _ => Err(format!("this is not a JSON object: {}", abridged(text, 300))),
    }
}
