//! A server's JSON Schema, cut down to what model providers accept, and the check of arguments against that.
//!
//! One schema that a provider refuses would fail the whole request. The server still applies its own in full.

use serde_json::{Map, Value, json};

/// These end a schema that refers to itself.
const DEPTH: usize = 12;
const NODES: usize = 1000;
const DESCRIPTION_CHARS: usize = 1000;
const TYPES: [&str; 6] = ["string", "number", "integer", "boolean", "array", "object"];
/// Told in words, since some provider refuses each as a keyword.
const HINTS: [&str; 5] = ["default", "minimum", "maximum", "format", "pattern"];

/// An object with `properties`, and no reference in it.
pub fn portable(schema: &Value) -> Value {
    let mut root = Simplifier { root: schema, nodes: 0 }.simplify(schema, 0);
    let mut properties = root.remove("properties").unwrap_or(json!({}));
    // No provider takes a choice at the top.
    for choice in root.get("anyOf").and_then(Value::as_array).into_iter().flatten() {
        for (name, property) in choice["properties"].as_object().into_iter().flatten() {
            properties[name] = property.clone();
        }
    }
    let mut portable = json!({ "type": "object", "properties": properties });
    if let Some(required) = root.remove("required") {
        portable["required"] = required;
    }
    portable
}

struct Simplifier<'a> {
    root: &'a Value,
    nodes: usize,
}

impl Simplifier<'_> {
    fn simplify(&mut self, schema: &Value, depth: usize) -> Map<String, Value> {
        self.nodes += 1;
        if depth > DEPTH || self.nodes > NODES {
            return Map::new();
        }
        let mut simple = self.combined(schema, depth);
        let named = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
        if let [only] =
            named.iter().filter_map(Value::as_str).filter(|name| TYPES.contains(name)).collect::<Vec<_>>()[..]
        {
            simple.insert("type".into(), only.into());
        }
        let values = list(&schema["enum"]).iter().chain(schema.get("const")).filter(|value| !value.is_null());
        let values: Vec<Value> = values.cloned().collect();
        let is_words = !values.is_empty() && values.iter().all(Value::is_string);
        if let Some(description) = describe(schema, if is_words { &[] } else { &values }) {
            simple.insert("description".into(), description.into());
        }
        if is_words {
            simple.extend([("type".into(), "string".into()), ("enum".into(), values.into())]);
        }
        if let Some(fields) = schema["properties"].as_object() {
            let fields =
                fields.iter().map(|(name, field)| (name.clone(), Value::from(self.simplify(field, depth + 1))));
            let fields: Value = fields.collect();
            let is_field = |name: &&Value| name.as_str().is_some_and(|name| fields.get(name).is_some());
            let required: Value = list(&schema["required"]).iter().filter(is_field).cloned().collect();
            merge(&mut simple, [("type", "object".into()), ("properties", fields), ("required", required)]);
        }
        if schema["type"] == "array" || simple.get("type").is_some_and(|kind| kind == "array") {
            let items = self.simplify(&schema["items"], depth + 1);
            simple.entry("items").or_insert(items.into());
        }
        simple
    }

    /// What the schema takes from its reference, its parts and its choices.
    fn combined(&mut self, schema: &Value, depth: usize) -> Map<String, Value> {
        let root = self.root;
        let referred = schema["$ref"].as_str().and_then(|pointer| root.pointer(pointer.strip_prefix('#')?));
        let choices = list(&schema["anyOf"]).iter().chain(list(&schema["oneOf"]));
        let choices: Vec<&Value> = choices.filter(|choice| choice["type"] != "null").collect();
        let only = choices.first().copied().filter(|_| choices.len() == 1);
        let mut simple = Map::new();
        for part in referred.into_iter().chain(list(&schema["allOf"])).chain(only) {
            merge(&mut simple, self.simplify(part, depth + 1));
        }
        if choices.len() > 1 {
            let choices = choices.into_iter().map(|choice| Value::from(self.simplify(choice, depth + 1)));
            simple.insert("anyOf".into(), choices.collect());
        }
        simple
    }
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn merge<K: Into<String>>(schema: &mut Map<String, Value>, more: impl IntoIterator<Item = (K, Value)>) {
    for (keyword, value) in more {
        match (schema.entry(keyword).or_insert(Value::Null), value) {
            (Value::Object(old), Value::Object(new)) => old.extend(new),
            (Value::Array(old), Value::Array(mut new)) => {
                new.retain(|value| !old.contains(value));
                old.extend(new);
            }
            (old, new) => *old = new,
        }
    }
}

fn describe(schema: &Value, values: &[Value]) -> Option<String> {
    let hints = HINTS.iter().filter(|hint| !schema[hint].is_null()).map(|hint| format!("({hint}: {})", schema[hint]));
    let values = (!values.is_empty()).then(|| format!("(one of {})", Value::from(values)));
    let parts: Vec<String> =
        schema["description"].as_str().map(Into::into).into_iter().chain(hints).chain(values).collect();
    (!parts.is_empty()).then(|| parts.join(" ").chars().take(DESCRIPTION_CHARS).collect())
}

/// `schema` is a [`portable`] one or a part of it. The error is for the model.
pub fn check(value: &Value, schema: &Value) -> Result<(), String> {
    let fits = match schema["type"].as_str() {
        // Whether null is allowed is not kept, and so is left to the server.
        _ if value.is_null() => return Ok(()),
        Some("string") => value.is_string(),
        Some("number") => value.is_number(),
        Some("integer") => value.as_f64().is_some_and(|number| number.fract() == 0.0),
        Some("boolean") => value.is_boolean(),
        Some("array") => value.is_array(),
        Some("object") => value.is_object(),
        _ => true,
    };
    if !fits {
        return Err(format!("expected the type {}", schema["type"]));
    } else if schema["enum"].as_array().is_some_and(|values| !values.contains(value)) {
        return Err(format!("expected one of {}", schema["enum"]));
    }
    let mut required = list(&schema["required"]).iter().filter_map(Value::as_str);
    if let Some(name) = required.find(|name| value.get(name).is_none()) {
        return Err(format!("missing field `{name}`"));
    }
    for (name, field) in value.as_object().into_iter().flatten() {
        check(field, &schema["properties"][name]).map_err(|error| format!("{name}: {error}"))?;
    }
    list(value).iter().try_for_each(|item| check(item, &schema["items"]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_options_and_odd_keywords_become_plain() {
        let given = json!({
            "$schema": "x", "additionalProperties": false, "required": ["who", "gone"],
            "$defs": { "Who": { "properties": { "age": { "type": ["integer", "null"], "minimum": 0 } } } },
            "properties": {
                "who": { "anyOf": [{ "$ref": "#/$defs/Who" }, { "type": "null" }] },
                "tags": { "type": "array" },
                "mode": { "const": "fast" },
            },
        });
        let age = json!({ "type": "integer", "description": "(minimum: 0)" });
        let properties = json!({
            "who": { "type": "object", "properties": { "age": age }, "required": [] },
            "tags": { "type": "array", "items": {} },
            "mode": { "type": "string", "enum": ["fast"] },
        });
        let schema = portable(&given);
        assert_eq!(schema, json!({ "type": "object", "properties": properties, "required": ["who"] }));
        assert_eq!(check(&json!({ "who": { "age": 3 }, "tags": [1] }), &schema), Ok(()));
        assert_eq!(check(&json!({}), &schema), Err("missing field `who`".into()));
        let wrong = check(&json!({ "who": { "age": "3" } }), &schema);
        assert_eq!(wrong, Err("who: age: expected the type \"integer\"".into()));
    }

    #[test]
    fn a_schema_that_is_endless_or_rubbish_still_gives_an_object() {
        let again = json!({ "$ref": "#" });
        let endless = json!({ "properties": { "a": again, "b": again, "c": again }, "allOf": [again, again] });
        let choice = json!({ "oneOf": [{ "properties": { "a": true } }, { "properties": 7 }] });
        for given in [endless, choice, json!(null), json!({ "type": "string", "properties": [], "$ref": "#/no" })] {
            let schema = portable(&given);
            assert!(schema["type"] == "object" && schema["properties"].is_object() && schema["anyOf"].is_null());
            assert!(schema.to_string().len() < 100_000 && !schema.to_string().contains("$ref"));
        }
    }
}
