//! A snapshot made ready for checking. Each part is worked out once, and only if a sentence needs it.

use std::cell::OnceCell;

use footnote_protocol::{Evidence, Snapshot, SourceKind, Span};

use super::cells::Labels;
use super::computation::OUTPUT_LINE;
use super::grid::{Grid, grids};
use super::wording::fold;
use crate::figures::{Figure, figures};
use crate::{Index, is_chinese};

/// A longer row is quoted in pieces.
const ROW_BYTES: usize = 1500;

pub(super) struct Source<'a> {
    pub snapshot: &'a Snapshot,
    index: OnceCell<Index<'a>>,
    figures: OnceCell<Vec<Figure>>,
    grids: OnceCell<Vec<(Grid, OnceCell<Labels>)>>,
    output_start: OnceCell<usize>,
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
            grids: OnceCell::new(),
            output_start: OnceCell::new(),
            heading_figures: OnceCell::new(),
            folded: OnceCell::new(),
            is_chinese: OnceCell::new(),
        }
    }

    /// Its figures are evidence, and its words are only labels.
    pub fn is_worked_out(&self) -> bool {
        matches!(self.snapshot.kind, SourceKind::Computation | SourceKind::Table)
    }

    pub fn is_table(&self) -> bool {
        self.snapshot.kind == SourceKind::Table
    }

    /// Where a program's or a query's result begins. It is 0 for any other source.
    pub fn output_start(&self) -> usize {
        *self.output_start.get_or_init(|| {
            let marker = self.snapshot.text.rfind(OUTPUT_LINE).filter(|_| self.is_worked_out());
            marker.map_or(0, |at| at + OUTPUT_LINE.len())
        })
    }

    pub fn index(&self) -> &Index<'a> {
        self.index.get_or_init(|| Index::new(&self.snapshot.title, &self.snapshot.text))
    }

    /// In order. A cell under a header such as "millions" is there twice, with and without that scale.
    pub fn figures(&self) -> &[Figure] {
        self.figures.get_or_init(|| {
            let (text, mut all) = (&self.snapshot.text, Vec::new());
            for mut figure in figures(text) {
                let scaled = self.grid_at(figure.span.start).and_then(|grid| grid.reread(text, &mut figure));
                all.push(figure);
                all.extend(scaled);
            }
            all
        })
    }

    pub fn figures_in(&self, span: Span) -> &[Figure] {
        let from = |position: usize| self.figures().partition_point(|figure| figure.span.start < position);
        &self.figures()[from(span.start)..from(span.end)]
    }

    fn table_at(&self, position: usize) -> Option<&(Grid, OnceCell<Labels>)> {
        let all = self.grids.get_or_init(|| {
            let start = self.output_start();
            let found = grids(self.snapshot, start, start > 0 && !self.is_table());
            found.into_iter().map(|grid| (grid, OnceCell::new())).collect()
        });
        all[..all.partition_point(|(grid, _)| grid.span.start <= position)]
            .last()
            .filter(|(grid, _)| position < grid.span.end)
    }

    pub fn grid_at(&self, position: usize) -> Option<&Grid> {
        self.table_at(position).map(|(grid, _)| grid)
    }

    pub fn labelled_grid_at(&self, position: usize) -> Option<(&Grid, &Labels)> {
        let (grid, labels) = self.table_at(position)?;
        Some((grid, labels.get_or_init(|| Labels::new(grid, &self.snapshot.text))))
    }

    /// The unit, or all of its row if it is in a table.
    pub fn unit_span(&self, unit: usize) -> Span {
        let span = self.index().units[unit].span;
        let row = self.grid_at(span.start).and_then(|grid| Some(grid.rows[grid.row_at(span.start)?].line));
        row.filter(|row| row.end - row.start <= ROW_BYTES).unwrap_or(span)
    }

    /// Those in the title and the date of publication, which the writer is shown too.
    pub fn heading_figures(&self) -> &[Figure] {
        let Snapshot { title, published, .. } = self.snapshot;
        self.heading_figures.get_or_init(|| figures(&format!("{title} | {}", published.as_deref().unwrap_or_default())))
    }

    pub fn title_and_date(&self) -> String {
        let Snapshot { title, published, .. } = self.snapshot;
        published.as_ref().map_or_else(|| title.clone(), |date| format!("{title} (published {date})"))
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
            cells: Vec::new(),
        }
    }
}
