//! Tools' schemas, and the slips in a model's arguments that can be mended without guessing.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

/// Returns a flat schema with only the keywords that every server accepts.
pub fn schema<T: JsonSchema>() -> Value {
    let generator = SchemaSettings::draft07().with(|settings| settings.inline_subschemas = true).into_generator();
    let mut schema = flatten(generator.into_root_schema_for::<T>().as_value());
    if let Some(root) = schema.as_object_mut() {
        root.shift_remove("description");
        root.entry("properties").or_insert(json!({}));
    }
    schema
}

/// Keeps only the names and types of the main fields, for a model that has little room.
pub fn bare(mut schema: Value) -> Value {
    // They only narrow a search, and a weak model fills in whatever it is shown.
    const REFINEMENTS: [&str; 3] = ["max_results", "site", "time_range"];
    if let Some(fields) = schema["properties"].as_object_mut() {
        fields.retain(|name, _| !REFINEMENTS.contains(&name.as_str()));
        for field in fields.values_mut().filter_map(Value::as_object_mut) {
            field.shift_remove("description");
        }
    }
    schema
}

fn flatten(schema: &Value) -> Value {
    let kept = schema.as_object().into_iter().flatten().filter_map(|(keyword, value)| {
        let value = match (keyword.as_str(), value) {
            // An optional field is left out of `required`, which says enough.
            ("type", Value::Array(types)) => types.iter().find(|name| *name != "null")?.clone(),
            ("enum", Value::Array(values)) => values.iter().filter(|value| !value.is_null()).cloned().collect(),
            ("properties", Value::Object(fields)) => {
                fields.iter().map(|(name, field)| (name.clone(), flatten(field))).collect()
            }
            ("items", item) => flatten(item),
            ("type" | "description" | "required", value) => value.clone(),
            _ => return None,
        };
        Some((keyword.clone(), value))
    });
    kept.collect()
}

/// Reads a blank as an absent argument, unless it is a file's content, and a number as a string or the reverse where the schema is clear.
pub fn mend(arguments: Map<String, Value>, schema: &Value) -> Value {
    let mended = arguments.into_iter().filter_map(|(name, value)| {
        let value = match (schema["properties"][&name]["type"].as_str(), value) {
            (_, Value::Null) => return None,
            (_, Value::String(text)) if text.trim().is_empty() && name != "content" => return None,
            (Some("array"), Value::String(one)) if !one.trim_start().starts_with('[') => json!([one]),
            (Some("integer" | "number" | "boolean" | "array"), Value::String(text)) => {
                serde_json::from_str(&text).unwrap_or(Value::String(text))
            }
            (Some("string"), Value::Number(number)) => number.to_string().into(),
            (_, value) => value,
        };
        let value = with_objects(value, &schema["properties"][&name]);
        Some((name, value))
    });
    mended.collect()
}

/// Reads the objects that came as JSON in a string, which is how Gemini is asked for some.
fn with_objects(value: Value, schema: &Value) -> Value {
    match value {
        Value::String(text) if schema["type"] == "object" => {
            serde_json::from_str(&text).map_or(Value::String(text), Value::Object)
        }
        Value::Array(items) => items.into_iter().map(|item| with_objects(item, &schema["items"])).collect(),
        Value::Object(fields) => {
            let field = |(name, value): (String, Value)| {
                let value = with_objects(value, &schema["properties"][&name]);
                (name, value)
            };
            fields.into_iter().map(field).collect()
        }
        other => other,
    }
}

#[cfg(test)]
mod tests {
    use footnote_record::parse_arguments;

    use super::*;

    #[test]
    fn an_object_may_come_as_text_at_any_depth() {
        let schema = json!({ "properties": { "rows": { "type": "array", "items": { "type": "object" } }, "q": { "type": "string" } } });
        let given = json!({ "rows": ["{\"a\": 1}", "b"], "q": "{}" });
        assert_eq!(mend(given.as_object().unwrap().clone(), &schema), json!({ "rows": [{ "a": 1 }, "b"], "q": "{}" }));
    }

    #[test]
    fn slips_are_mended_and_rubbish_is_not() {
        let schema = json!({ "properties": { "n": { "type": "integer" }, "q": { "type": "string" } } });
        let mended = |text| parse_arguments(text).map(|arguments| mend(arguments, &schema));
        assert_eq!(mended(r#"{"n": "3", "q": 1957, "site": "", "x": null}"#), Ok(json!({ "n": 3, "q": "1957" })));
        assert_eq!(mended(r#""{\"q\": \"a\"}""#), Ok(json!({ "q": "a" })));
        assert_eq!((mended(""), mended("null")), (Ok(json!({})), Ok(json!({}))));
        assert!(["{q: 1}", r#"{"q":"a"}{"q":"b"}"#, "[1]", r#"{"q":"#].iter().all(|text| mended(text).is_err()));
    }
}
