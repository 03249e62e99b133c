//! Gives the writer one chance to mend the sentences that a rule or a model refused.

use footnote_agent::{Registry, Writer};
use footnote_evidence::check::Checked;
use footnote_protocol::record::{Entry, Usage};
use footnote_protocol::{Activity, Flag, JobProblem, Language, Method, Result, SentenceCheck, Verdict, abridged};
use footnote_record::Recorder;
use footnote_services::library::Library;

use super::trace::{record_checks, trace_anew};
use crate::answer::write_with;

const PROMPT: &str = include_str!("../../prompts/repair.md");
const STEPS: u32 = 3;

/// Whether the writer can be told what is wrong with it. That few of its words were found is no such reason.
pub fn can_be_mended(checked: &Checked) -> bool {
    let SentenceCheck { verdict, method, .. } = checked.sentence;
    checked.has(&[Flag::Conflict, Flag::Number, Flag::Quote, Flag::NoSuchSource]) && checked.sentence.is_claim
        || verdict == Verdict::Unsupported && method == Method::Model
}

/// Returns the checks of the new version, if it stands. An answer that could not be mended is still an answer, so only
/// a failure to record is an error.
pub async fn repair(
    recorder: &Recorder,
    library: &Library,
    registry: &mut Registry<'_>,
    writer: &mut Writer,
    steps: u32,
    checks: &[Checked],
) -> Result<Option<Vec<Checked>>> {
    let failed: Vec<&SentenceCheck> =
        checks.iter().filter(|checked| can_be_mended(checked)).map(|checked| &checked.sentence).collect();
    let reasons: Vec<String> = failed.iter().map(|sentence| reason(sentence)).collect();
    let request = Entry::Repair { request: PROMPT.trim().replace("{sentences}", &reasons.join("\n")) };
    recorder.begin(vec![request, Entry::Note { call: None, activity: Activity::Repairing { count: failed.len() } }])?;
    let attempt = async {
        write_with(writer, recorder, registry, steps.min(STEPS)).await?;
        let mended = trace_anew(recorder, library).await?;
        accept(&failed, checks, mended)
    };
    match attempt.await {
        Ok(mended) => {
            record_checks(recorder, &mended, Usage::default())?;
            Ok(Some(mended))
        }
        Err(cause) => {
            recorder.note(None, Activity::RepairFailed { cause })?;
            Ok(None)
        }
    }
}

/// Gives `mended` back if it is better than the version `before`.
fn accept(failed: &[&SentenceCheck], before: &[Checked], mended: Vec<Checked>) -> Result<Vec<Checked>> {
    let cited = |sentence: &SentenceCheck| sentence.written.clone().unwrap_or_else(|| sentence.sources.clone());
    let still_fails = |old: &&SentenceCheck| {
        let mut same = mended.iter().filter(|new| new.sentence.text == old.text && cited(&new.sentence) == cited(old));
        // The same words may have been found since, in a page that was opened or a sum that was done.
        same.any(|new| old.method == Method::Model || new.is_refused())
    };
    if failed.iter().all(still_fails) {
        return Err(JobProblem::RepairChangedNothing.into());
    }
    // A source that says otherwise has what the sentence should have said.
    let has_the_answer = failed.iter().any(|sentence| sentence.flags.contains(&Flag::Conflict));
    // A weak model replies with an apology, or with the mended sentence alone.
    if count_sound(&mended) * 2 < count_sound(before).max(usize::from(has_the_answer)) {
        return Err(JobProblem::RepairLostTheAnswer.into());
    }
    Ok(mended)
}

fn count_sound(checks: &[Checked]) -> usize {
    let cited = checks.iter().filter(|checked| checked.sentence.is_claim && !checked.sentence.sources.is_empty());
    cited.filter(|checked| !can_be_mended(checked)).count()
}

fn reason(sentence: &SentenceCheck) -> String {
    let reasons: String = Language::English.findings(sentence).iter().map(|finding| format!(" {finding}.")).collect();
    let closest = sentence
        .evidence
        .first()
        .map(|passage| format!("\n  Closest in [{}]:\n  > {}", passage.source, abridged(&passage.text, 600)));
    format!("- “{}”{reasons}{}", sentence.text, closest.unwrap_or_default())
}
