//! Reads the Full Results API's JSON, in which one item comes as an object and several as an array.

use footnote_protocol::{Pod, PodPart, Problem, Result, ToolProblem, abridged};
use serde_json::Value;

#[derive(Debug, Default, PartialEq)]
pub struct Answer {
    pub interpretation: String,
    /// The pod that holds the answer comes first.
    pub pods: Vec<Pod>,
    pub plots: Vec<Plot>,
    pub assumptions: Vec<Assumption>,
    /// Some pods timed out.
    pub is_partial: bool,
}

/// This is the picture that belongs in part `part` of pod `pod`.
#[derive(Debug, PartialEq)]
pub struct Plot {
    pub pod: usize,
    pub part: usize,
    pub address: String,
}

#[derive(Debug, PartialEq)]
pub struct Assumption {
    pub taken: String,
    /// Each of these is another reading, with the value that switches to it.
    pub others: Vec<(String, String)>,
}

fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Object(_) => std::slice::from_ref(value),
        _ => &[],
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().trim().into()
}

pub fn read(body: &str, query: &str) -> Result<Answer> {
    let reply: Value = serde_json::from_str(body).unwrap_or_default();
    let result = &reply["queryresult"];
    if !result.is_object() {
        return Err(ToolProblem::WolframFailed { detail: "its reply could not be read".into() }.into());
    } else if result["error"].is_object() || result["error"] == true {
        let detail = abridged(&(text(&result["error"]["msg"]) + &text(&result["error"]["message"])), 200);
        let is_key = detail.to_lowercase().contains("appid");
        return Err(if is_key {
            Problem::from(ToolProblem::WolframKeyRejected)
        } else {
            Problem::from(ToolProblem::WolframFailed { detail })
        });
    }
    let (inputs, mut pods): (Vec<&Value>, Vec<&Value>) =
        items(&result["pods"]).iter().partition(|pod| pod["id"] == "Input");
    // A pod that is only the input may be the answer too, as an integral's is.
    if inputs.iter().any(|input| input["primary"] == true) || pods.is_empty() {
        pods.splice(0..0, inputs.iter().copied());
    }
    pods.retain(|pod| !items(&pod["subpods"]).is_empty());
    let is_partial = !text(&result["timedout"]).is_empty();
    if pods.is_empty() && is_partial && result["success"] == true {
        return Err(ToolProblem::WolframFailed { detail: "it ran out of time".into() }.into());
    } else if pods.is_empty() {
        return Err(ToolProblem::WolframNotUnderstood { query: query.into(), suggestions: suggestions(result) }.into());
    }
    let words =
        |pod: &Value| items(&pod["subpods"]).iter().map(|part| text(&part["plaintext"])).collect::<Vec<_>>().join("\n");
    let primary = pods
        .iter()
        .position(|pod| pod["primary"] == true)
        .or(pods.iter().position(|pod| !words(pod).trim().is_empty()));
    pods[..=primary.unwrap_or(0)].rotate_right(1);

    let mut answer = Answer {
        interpretation: inputs.first().map(|input| words(input)).unwrap_or_default(),
        is_partial,
        ..Answer::default()
    };
    for (position, pod) in pods.into_iter().enumerate() {
        let mut parts = Vec::new();
        for part in items(&pod["subpods"]) {
            let (words, address) = (text(&part["plaintext"]), text(&part["img"]["src"]));
            if words.is_empty() && !address.is_empty() {
                answer.plots.push(Plot { pod: position, part: parts.len(), address });
            }
            parts.push(PodPart { title: text(&part["title"]), text: words, picture: None });
        }
        answer.pods.push(Pod {
            title: text(&pod["title"]),
            is_primary: position == 0 || pod["primary"] == true,
            parts,
        });
    }
    answer.assumptions = items(&result["assumptions"]).iter().filter_map(assumption).collect();
    Ok(answer)
}

fn assumption(value: &Value) -> Option<Assumption> {
    let (first, others) = items(&value["values"]).split_first()?;
    let (word, reading) = (text(&value["word"]), text(&first["desc"]));
    Some(Assumption {
        taken: if word.is_empty() { reading } else { format!("“{word}” is {reading}") },
        others: others.iter().take(6).map(|other| (text(&other["desc"]), text(&other["input"]))).collect(),
    })
}

fn suggestions(result: &Value) -> String {
    let meant = items(&result["didyoumeans"]).iter().map(|meant| format!("Did you mean “{}”?", text(&meant["val"])));
    let tips = items(&result["tips"]).iter().map(|tip| text(&tip["text"]) + ".");
    let topics = items(&result["futuretopic"]).iter().map(|topic| text(&topic["msg"]));
    abridged(&meant.chain(tips).chain(topics).collect::<Vec<_>>().join(" "), 500)
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    #[ignore = "needs ../shared; scripts/test runs it where that is present"]
    fn with_shared_every_recording_parses() {
        let folder =
            std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../../shared/services/recorded/wolfram");
        let recorded =
            |name: &str| read(&std::fs::read_to_string(folder.join(format!("query-{name}.json"))).unwrap(), "q");
        let population = recorded("us-population").unwrap();
        assert!(population.pods[0].parts[0].text.contains("million people") && population.plots.len() >= 2);
        let earth = recorded("assumptions").unwrap();
        assert_eq!((&*earth.interpretation, &*earth.assumptions[0].taken), ("Earth  (planet)", "“earth” is a planet"));
        assert_eq!(earth.assumptions[0].others[0], ("a general material".into(), "*C.earth-_*CommonMaterial-".into()));
        let unmarked = recorded("no-primary-pod").unwrap();
        assert!(unmarked.pods[0].is_primary && !unmarked.pods[0].parts[0].text.is_empty());
        let suggestions = "Check your spelling, and use English.".into();
        assert_eq!(
            recorded("not-understood"),
            Err(ToolProblem::WolframNotUnderstood { query: "q".into(), suggestions }.into())
        );
    }

    #[test]
    fn errors_in_a_200_and_pods_with_no_parts_are_told_apart() {
        let code = |result: Value| read(&json!({ "queryresult": result }).to_string(), "q").unwrap_err().code();
        assert_eq!(code(json!({ "error": { "code": "1", "msg": "Invalid appid" } })), "wolfram_key_rejected");
        assert_eq!(code(json!({ "error": { "status": 500, "message": "Busy" } })), "wolfram_failed");
        assert_eq!(
            code(json!({ "success": true, "error": false, "timedout": "Integral", "pods": [{ "title": "Result" }] })),
            "wolfram_failed"
        );
        assert_eq!(code(json!(null)), "wolfram_failed");
    }
}
