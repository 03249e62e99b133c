//! The version that a revision starts from.

use footnote_evidence::markdown::{exchange, holds, parse, part_of, sections};
use footnote_protocol::revision::{Part, Revision};
use footnote_protocol::{Block, JobProblem, Result, SentenceCheck, Turn};
use footnote_record::Recorder;
use footnote_record::view::{self, as_answer};

pub struct Base {
    /// It is a whole turn, with the first version's question.
    pub document: Turn,
    pub part: Part,
    /// This is the part as it is now.
    pub selected: Vec<Block>,
}

impl Base {
    pub fn of(recorder: &Recorder, Revision { base, part, .. }: &Revision) -> Result<Self> {
        let turns = recorder.with_trunk(|trunk| view::turns(trunk, false));
        let version = turns.iter().find(|turn| turn.id == *base && !turn.blocks.is_empty());
        Self::within(view::as_document(&turns, version.ok_or(JobProblem::NothingToRevise)?), *part)
    }

    pub fn within(document: Turn, part: Part) -> Result<Self> {
        let selected = part_of(&document.blocks, part).ok_or_else(|| match part {
            Part::Section { number } => {
                JobProblem::NoSuchSection { number, sections: sections(&document.blocks).len() }
            }
            _ => JobProblem::NoSuchPassage,
        })?;
        Ok(Self { document, part, selected })
    }

    /// The part, as the user or a model is given it to change.
    pub fn markdown(&self) -> String {
        as_answer(&self.selected).trim().into()
    }

    /// The checks of the part's sentences.
    pub(super) fn checks(&self) -> impl Iterator<Item = &SentenceCheck> {
        let is_selected = |check: &&SentenceCheck| self.selected.iter().any(|block| holds(block, check.index));
        self.document.sentences.iter().filter(is_selected)
    }

    /// Returns the whole text, with `new` in the part's place.
    pub(super) fn with(&self, new: Vec<Block>) -> Result<String> {
        let mut blocks = self.document.blocks.clone();
        exchange(&mut blocks, self.part, new);
        let text = as_answer(&blocks).trim().to_owned();
        if text.is_empty() {
            Err(JobProblem::RevisionLeftNothing.into())
        } else if parse(&text) == parse(&as_answer(&self.document.blocks)) {
            Err(JobProblem::RevisionChangedNothing.into())
        } else {
            Ok(text)
        }
    }
}
