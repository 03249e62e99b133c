//! Puts codes into words, from the Fluent catalogues in `locales/` that the window reads too.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource};
use serde::Serialize;
use serde_json::Value;

use crate::table::TableNote;
use crate::{Activity, CallStep, CitedCell, Flag, Place, Problem, SentenceCheck, SourceId, Verdict};

type Bundle = FluentBundle<FluentResource>;

const ENGLISH: &str =
    concat!(include_str!("../../../../locales/en/engine.ftl"), include_str!("../../../../locales/en/tools.ftl"));
const CHINESE: &str =
    concat!(include_str!("../../../../locales/zh/engine.ftl"), include_str!("../../../../locales/zh/tools.ftl"));

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

/// A problem in words: what failed, and what to do next.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Explanation {
    pub code: &'static str,
    pub message: String,
    pub hint: String,
}

impl Language {
    pub fn explain(self, problem: &Problem) -> Explanation {
        let (id, params) = coded("problem", problem);
        let part = |attribute| self.format(&id, attribute, &params).unwrap_or_default();
        Explanation { code: problem.code(), message: part(None), hint: part(Some("hint")) }
    }

    /// What a model is told. It cannot open Settings, so most problems have `advice` for it in place of the hint.
    pub fn advise(problem: &Problem) -> String {
        let (id, params) = coded("problem", problem);
        let Explanation { message, hint, .. } = Self::English.explain(problem);
        format!("{message} {}", Self::English.format(&id, Some("advice"), &params).unwrap_or(hint))
    }

    pub fn narrate(self, activity: &Activity) -> String {
        let (id, params) = coded("activity", activity);
        match *activity {
            // "0 of 9 found" would be a false alarm where nothing could have been found.
            Activity::Checked { found: 0, unread: 1.., .. } => self.say("checked-unread", &params),
            Activity::Checked { unread: 1.., .. } => {
                let stop = if self == Self::Chinese { "。" } else { ". " };
                [self.say(&id, &params), self.say("checked-unread", &params)].join(stop)
            }
            _ => self.say(&id, &params),
        }
    }

    pub fn table_note(self, note: &TableNote) -> String {
        let (id, params) = coded("table-note", note);
        self.say(&id, &params)
    }

    pub fn label(self, call: &CallStep) -> String {
        if let Some((server, tool)) = crate::mcp::server_and_tool(&call.tool) {
            return self.say("tool-of-server", &serde_json::json!({ "server": server, "tool": tool }));
        }
        let params = serde_json::json!({ "subject": call.subject, "tool": call.tool });
        self.format(&format!("tool-{}", call.tool), None, &params).unwrap_or_else(|| self.say("tool-other", &params))
    }

    pub fn provider(self, name: &str) -> String {
        self.say(&format!("provider-{name}"), &Value::Null)
    }

    pub fn verdict(self, sentence: &SentenceCheck) -> String {
        let id = match sentence.aside.filter(|_| !sentence.is_claim) {
            Some(aside) => named("aside", &aside),
            None if sentence.flags.contains(&Flag::FromPicture) => "verdict-from_picture".into(),
            None if sentence.flags.contains(&Flag::WordsMatch) => "verdict-words_match".into(),
            None => named("verdict", &sentence.verdict),
        };
        self.say(&id, &Value::Null)
    }

    /// What stands behind a sentence's flags. A figure that the source contradicts is not also reported as missing.
    pub fn findings(self, sentence: &SentenceCheck) -> Vec<String> {
        let is_contradicted =
            |claim: &str| sentence.differences.iter().any(|d| d.flag == Flag::Conflict && d.claim == claim);
        let told = sentence.differences.iter().filter(|d| d.flag != Flag::Number || !is_contradicted(&d.claim));
        let worded = told.map(|d| {
            self.say(
                &named("flag", &d.flag),
                &serde_json::json!({ "claim": d.claim, "source": d.source.as_deref().unwrap_or_default() }),
            )
        });
        let snippet = sentence.flags.contains(&Flag::SnippetOnly).then(|| self.say("flag-snippet_only", &Value::Null));
        let derivations =
            sentence.derivations.iter().map(|derivation| self.say("derivation", &serde_json::json!(derivation)));
        worded.chain(derivations).chain(snippet).collect()
    }

    /// Which row and column a cell is in, and what it holds.
    pub fn cell(self, cell: &CitedCell) -> String {
        let id = if cell.row.is_empty() { "cited-cell-without-row" } else { "cited-cell" };
        self.say(id, &serde_json::json!({ "row": cell.row, "column": cell.column, "text": cell.text }))
    }

    /// What follows a source's title in a list of references: ", p. 37", its slides, sheets or headings, or nothing.
    pub fn cited_pages<'a>(self, sentences: impl IntoIterator<Item = &'a SentenceCheck>, source: SourceId) -> String {
        let found = sentences
            .into_iter()
            .filter(|sentence| sentence.verdict != Verdict::Unsupported && sentence.sources.contains(&source));
        let evidence = found.flat_map(|sentence| &sentence.evidence).filter(|evidence| evidence.source == source);
        let spots: BTreeSet<_> = evidence.map(|evidence| (evidence.page, evidence.place.as_ref())).collect();
        spots.into_iter().filter_map(|(page, place)| self.spot(page, place)).map(|spot| format!(", {spot}")).collect()
    }

    /// "p. 37", or else the slide, sheet or heading.
    pub fn spot(self, page: Option<usize>, place: Option<&Place>) -> Option<String> {
        let page = page.map(|page| self.say("page-number", &serde_json::json!({ "page": page })));
        let place = place.map(|place| serde_json::json!(place));
        page.or_else(|| place.map(|place| self.say(&named("place", &place["type"]), &place)))
    }

    /// The message `id`, filled in from the JSON object `params`.
    pub fn say(self, id: &str, params: &Value) -> String {
        self.format(id, None, params).unwrap_or_else(|| id.to_owned())
    }

    fn format(self, id: &str, attribute: Option<&str>, params: &Value) -> Option<String> {
        let message = self.bundle().get_message(id)?;
        let pattern = match attribute {
            Some(name) => message.get_attribute(name)?.value(),
            None => message.value()?,
        };
        let mut args = FluentArgs::new();
        for (name, value) in params.as_object().into_iter().flatten() {
            match value {
                Value::Number(number) => args.set(name, number.as_f64().unwrap_or_default()),
                Value::String(text) => args.set(name, text),
                note if name == "note" => {
                    args.set(name, serde_json::from_value(note.clone()).map(|n| self.table_note(&n)).ok())
                }
                // The only other kind of parameter is the problem that caused an activity.
                cause => args.set(name, serde_json::from_value(cause.clone()).map(|p| self.explain(&p).message).ok()),
            }
        }
        Some(self.bundle().format_pattern(pattern, Some(&args), &mut Vec::new()).into_owned())
    }

    fn bundle(self) -> &'static Bundle {
        static EN: LazyLock<Bundle> = LazyLock::new(|| load("en", ENGLISH));
        static ZH: LazyLock<Bundle> = LazyLock::new(|| load("zh", CHINESE));
        match self {
            Self::English => &EN,
            Self::Chinese => &ZH,
        }
    }
}

fn named(prefix: &str, variant: &impl Serialize) -> String {
    format!("{prefix}-{}", serde_json::json!(variant).as_str().unwrap_or_default())
}

fn coded(prefix: &str, value: &impl Serialize) -> (String, Value) {
    let mut value = serde_json::to_value(value).unwrap_or_default();
    (format!("{prefix}-{}", value["code"].as_str().unwrap_or_default()), value["params"].take())
}

fn load(tag: &str, catalogue: &str) -> Bundle {
    let mut bundle = Bundle::new_concurrent(vec![tag.parse().expect("a valid language tag")]);
    // Isolation marks would end up in JSON and in prompts.
    bundle.set_use_isolating(false);
    bundle.add_resource(FluentResource::try_new(catalogue.into()).expect("a valid catalogue")).expect("distinct ids");
    bundle
}

#[cfg(test)]
mod tests {
    use crate::ModelProblem;
    use strum::VariantNames;

    use super::*;

    #[test]
    fn every_code_has_words_in_both_languages() {
        for language in [Language::English, Language::Chinese] {
            for code in Problem::all_codes() {
                let message = language.bundle().get_message(&format!("problem-{code}"));
                assert!(message.is_some_and(|m| m.get_attribute("hint").is_some()), "{language:?} lacks {code}");
            }
            for code in TableNote::VARIANTS {
                assert!(language.bundle().has_message(&format!("table-note-{code}")), "{language:?} lacks {code}");
            }
            for code in Activity::VARIANTS {
                assert!(language.bundle().has_message(&format!("activity-{code}")), "{language:?} lacks {code}");
            }
        }
    }

    #[test]
    fn each_problem_with_words_has_exactly_one_code() {
        let mut worded: Vec<&str> =
            ENGLISH.lines().filter_map(|line| line.strip_prefix("problem-")?.split(' ').next()).collect();
        let mut codes = Problem::all_codes();
        worded.sort_unstable();
        codes.sort_unstable();
        assert_eq!(codes, worded);
    }

    #[test]
    fn a_problem_of_any_layer_is_stored_as_its_code_and_parameters() {
        for stored in
            [r#"{"code":"stopped"}"#, r#"{"code":"model_cut_off"}"#, r#"{"code":"file_missing","params":{"path":"a"}}"#]
        {
            let problem: Problem = serde_json::from_str(stored).unwrap();
            assert!(stored.contains(problem.code()));
            assert_eq!(serde_json::to_string(&problem).unwrap(), stored);
        }
    }

    #[test]
    fn the_catalogues_have_the_same_messages() {
        let ids = |catalogue: &'static str| -> BTreeSet<&str> {
            let entries = catalogue.lines().filter(|line| line.starts_with(char::is_alphabetic));
            entries.filter_map(|line| line.split(' ').next()).collect()
        };
        assert_eq!(ids(ENGLISH), ids(CHINESE));
    }

    #[test]
    fn a_cause_is_put_into_the_same_language() {
        let retry = Activity::Retrying { seconds: 8, attempt: 1, cause: ModelProblem::CutOff.into() };
        assert_eq!(Language::English.narrate(&retry), "Waiting 8 s to try again: The model’s reply was interrupted.");
        assert_eq!(Language::Chinese.narrate(&retry), "8 秒后重试：模型的回复中断了。");
        assert_eq!(Language::English.narrate(&Activity::ReadingPages { count: 1 }), "Reading 1 page");
    }
}
