//! A snapshot made ready for checking. Each part is worked out once, and only if a sentence needs it.

use std::cell::OnceCell;

use footnote_protocol::{Evidence, Snapshot, SourceKind, Span};

use super::wording::fold;
use crate::figures::{Figure, figures};
use crate::{Index, is_chinese};

pub(super) struct Source<'a> {
    pub snapshot: &'a Snapshot,
    index: OnceCell<Index<'a>>,
    figures: OnceCell<Vec<Figure>>,
    heading_figures: OnceCell<Vec<Figure>>,
    folded: OnceCell<String>,
    is_chinese: OnceCell<bool>,
}

impl<'a> Source<'a> {
    pub fn new(snapshot: &'a Snapshot) -> Self {
        Self {
            snapshot,
            index: OnceCell::new(),
            figures: OnceCell::new(),
            heading_figures: OnceCell::new(),
            folded: OnceCell::new(),
            is_chinese: OnceCell::new(),
        }
    }

    /// Its figures are evidence, and its words are only labels.
    pub fn is_worked_out(&self) -> bool {
        matches!(self.snapshot.kind, SourceKind::Computation | SourceKind::Table)
    }

    pub fn index(&self) -> &Index<'a> {
        self.index.get_or_init(|| Index::new(&self.snapshot.title, &self.snapshot.text))
    }

    pub fn figures(&self) -> &[Figure] {
        self.figures.get_or_init(|| figures(&self.snapshot.text))
    }

    /// Those in the title and the date of publication, which the writer is shown too.
    pub fn heading_figures(&self) -> &[Figure] {
        let Snapshot { title, published, .. } = self.snapshot;
        self.heading_figures.get_or_init(|| figures(&format!("{title} | {}", published.as_deref().unwrap_or_default())))
    }

    pub fn folded(&self) -> &str {
        self.folded.get_or_init(|| fold(&self.snapshot.title) + &fold(&self.snapshot.text))
    }

    pub fn is_chinese(&self) -> bool {
        *self.is_chinese.get_or_init(|| is_chinese(&self.snapshot.text))
    }

    pub fn unit_at(&self, position: usize) -> usize {
        self.index().units.partition_point(|unit| unit.span.start <= position).saturating_sub(1)
    }

    pub fn unit_text(&self, unit: usize) -> &'a str {
        self.index().units[unit].span.of(&self.snapshot.text)
    }

    pub fn evidence(&self, span: Span) -> Evidence {
        Evidence {
            source: self.snapshot.source,
            snapshot: self.snapshot.id,
            span,
            text: span.of(&self.snapshot.text).into(),
            page: self.snapshot.pages.page_at(span.start),
            place: self.snapshot.outline.place_at(span.start).cloned(),
        }
    }
}
