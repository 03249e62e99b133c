//! Has a model say whether two sources really disagree.

use std::sync::LazyLock;

use footnote_protocol::record::Usage;
use footnote_protocol::{Result, abridged};
use regex::Regex;

use super::judge::Judge;

const PROMPT: &str = include_str!("../../prompts/dispute.md");
const PAIRS_PER_REQUEST: usize = 8;

pub struct Dispute {
    /// Those of the two sources, which often name the year or the product.
    pub titles: [String; 2],
    pub finding: String,
    pub passage: String,
}

impl Judge {
    /// Fills in whether each pair disagrees, as far as the model says.
    pub(super) async fn weigh_disputes(
        &self,
        disputes: &[Dispute],
        verdicts: &mut [Option<bool>],
        usage: &mut Usage,
    ) -> Result<()> {
        static LINE: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"(?im)^[^a-z\n]*D([0-9]{1,2})[^a-z\n]*(disagree|compatible)").expect("valid"));
        for (disputes, verdicts) in disputes.chunks(PAIRS_PER_REQUEST).zip(verdicts.chunks_mut(PAIRS_PER_REQUEST)) {
            let pairs = disputes.iter().zip(1..).map(|(Dispute { titles, finding, passage }, number)| {
                let [one, other] = titles.each_ref().map(|title| abridged(title, 120));
                format!("D{number}\n> {one}: {}\n> {other}: {}\n\n", abridged(finding, 400), abridged(passage, 600))
            });
            for line in LINE.captures_iter(&self.ask(PROMPT, pairs.collect(), usage).await?) {
                let position = line[1].parse::<usize>().ok().and_then(|number| number.checked_sub(1));
                if let Some(verdict) = position.and_then(|position| verdicts.get_mut(position)) {
                    *verdict = Some(line[2].eq_ignore_ascii_case("disagree"));
                }
            }
        }
        Ok(())
    }
}
