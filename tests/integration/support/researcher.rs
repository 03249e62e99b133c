//! A scripted model for deep research, whose requests come in no fixed order, and a small web for it to search.

use serde_json::{Value, json};

use super::{Searx, Turn, call, say};

pub const SUBJECT: &str = "What became of the Harrowmere tide mill?";
pub const PLAN: [&str; 3] =
    ["When did the Harrowmere mill close?", "How much does the millpond hold?", "Who runs the Ember ferry?"];

const WIRE_STORY: &str = "The Harrowmere mill closed in 1957. A winter storm had broken its wheel, and the Thorne family could \
    not pay for a new one. The stones were sold to a quarry inland, and the building stood empty for many years.";

/// Each on a site of its own: three copies of one story, one page that contradicts them, and two that agree on the pond.
pub async fn mill_web() -> Searx {
    let (second, third) = (format!("From the wires. {WIRE_STORY}"), format!("{WIRE_STORY} Subscribe for more."));
    Searx::start_apart(&[
        ("/gazette", "Last days of a mill", WIRE_STORY),
        ("/herald", "Storm ends milling", &second),
        ("/post", "A wheel stops", &third),
        (
            "/society",
            "Local history notes",
            "Our members have gone through the parish books. The Harrowmere mill closed in 1962.",
        ),
        (
            "/survey",
            "Water survey",
            "Engineers measured it last spring. The millpond holds 42,000 cubic metres of water.",
        ),
        (
            "/guide",
            "A walker's guide",
            "When full, the millpond holds 42,000 cubic metres of water, and herons fish along its edge.",
        ),
    ])
    .await
}

/// The last message that is the user's.
pub fn asked(request: &Value) -> &str {
    let messages = request["messages"].as_array().unwrap();
    messages.iter().rfind(|message| message["role"] == "user").unwrap()["content"].as_str().unwrap()
}

/// Plans [`PLAN`], searches for each sub-question, reports the first line that has a figure, and writes what it is given.
pub fn researcher(request: &Value) -> Turn {
    let (asked, last) = (asked(request), request["messages"].as_array().unwrap().last().unwrap());
    let lines =
        |lead: &str| asked.lines().filter_map(|line| line.strip_prefix(lead)).map(str::to_owned).collect::<Vec<_>>();
    if last["role"] == "tool" {
        say(&first_fact(last["content"].as_str().unwrap()).unwrap_or("Nothing was found.".into()))
    } else if asked.contains("Plan a research") {
        say(&PLAN.join("\n"))
    } else if asked.contains("one part of a research") {
        let words = asked.rsplit("Question: ").next().unwrap().trim_end_matches('?').split(' ');
        call(
            "search_web",
            json!({ "query": words.filter(|word| word.len() > 4).collect::<Vec<_>>().join(" "), "max_results": 10 }),
        )
    } else if asked.contains("Outline a report") {
        let heading = |finding: &str| {
            if finding.contains("millpond") { "The pond is still large" } else { "A storm ended the milling" }
        };
        let sections = lines("> F")
            .into_iter()
            .filter_map(|line| line.split_once(':').map(|(number, text)| format!("## {}\nF{number}\n", heading(text))));
        say(&format!("# The end of a tide mill\n{}", sections.collect::<String>()))
    } else if asked.contains("Revise one part") {
        say(&revised(asked))
    } else if asked.contains("Write the section") {
        say(&lines("> Finding: ").join(" "))
    } else if asked.contains("Write the summary") {
        say(&lines("> ")[0].replace("The Harrowmere mill closed", "Milling at Harrowmere ended"))
    } else {
        say("None")
    }
}

/// Gives the part back with the words of an instruction such as `Write "is" for "was"`.
fn revised(asked: &str) -> String {
    let part = asked.split_once("<part>").unwrap().1.split_once("</part>").unwrap().0;
    match asked.split_once("The change to make: Write").map(|(_, rest)| rest.split('"').collect::<Vec<_>>()) {
        Some(words) => format!("Here is the revised part:\n{}", part.replace(words[3], words[1])),
        None => part.replace("1975", "1957"),
    }
}

/// Of the sentences with a figure, the one with the least, so that the order of the hits does not matter.
fn first_fact(result: &str) -> Option<String> {
    let facts = result.split("\n\n").flat_map(|source| {
        let number = source.split(' ').next().unwrap_or_default();
        let sentences = source.lines().filter_map(|line| line.strip_prefix("> ")).flat_map(|line| line.split(". "));
        sentences
            .filter(|sentence| sentence.contains(char::is_numeric))
            .map(move |sentence| format!("{} {number}.", sentence.trim_end_matches('.')))
    });
    facts.min()
}
