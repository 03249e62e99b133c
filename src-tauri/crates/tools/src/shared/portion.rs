//! What the tools share that read one text, which may be longer than the model can be shown.

use footnote_agent::Output;
use footnote_evidence::{Index, parts};
use footnote_protocol::{Result, ToolProblem};
use footnote_services::material::Material;
use footnote_services::meaning::Meaning;
use footnote_setup::blocking;
use footnote_store::NewSnapshot;

/// Shows the passages of a long text that fit `question`, or else part number `part`, and says how to read on.
pub async fn portion(
    meaning: &Meaning,
    snapshot: NewSnapshot,
    question: Option<&str>,
    part: Option<usize>,
    budget: usize,
) -> Result<Output> {
    portion_by("page", meaning, snapshot, question, part, budget).await
}

/// `argument` is what the tool calls the number of a part.
pub(super) async fn portion_by(
    argument: &str,
    meaning: &Meaning,
    snapshot: NewSnapshot,
    question: Option<&str>,
    part: Option<usize>,
    budget: usize,
) -> Result<Output> {
    let (parts, snapshot) = blocking(move || Ok((parts(&Index::new("", &snapshot.text), budget), snapshot))).await?;
    let count = parts.len();
    if let (Some(question), None, 2..) = (question, part, count) {
        let remark = format!(
            "These are the passages that fit. The whole page has {count} parts: pass `{argument}` to read one."
        );
        return Ok(Output { remark, ..Material::fitting(meaning, question, vec![snapshot], budget).await?.into() });
    }
    let part = part.unwrap_or(1).max(1);
    let span = *parts.get(part - 1).ok_or(ToolProblem::NoSuchPart { part, parts: count })?;
    let remark = (count > 1).then(|| {
        format!("This is part {part} of {count}. Pass `{argument}` for another, or `question` to find passages.")
    });
    Ok(Output { remark: remark.unwrap_or_default(), ..Material { snapshot, spans: vec![span] }.into() })
}
