//! A close look at a figure that has the claimed value: is it of the same thing, and in the same sense?

use std::sync::LazyLock;

use footnote_protocol::Span;
use regex::Regex;

use super::cells::Placing;
use super::clauses::{is_baseline, statements};
use super::grid::{Address, Grid, scale_in};
use super::patterns::any_word;
use super::search::{Candidate, Finding, Search, Setting};
use super::signs::{Stated, opposed};
use super::subject::{Figured, meant_instead};
use crate::figures::Figure;

impl<'a, 'text> Search<'a, 'text> {
    /// Whether a figure with the claimed value is of the same thing, and in the same sense.
    pub(super) fn scrutinise(&self, holder: &'a Candidate<'a, 'text>) -> Finding<'a, 'text> {
        let (Setting { text, claimed, .. }, page) = (self.setting, &*holder.source.snapshot.text);
        let (sentence, labels, mut is_unplaced);
        if let Some((grid, (row, column))) = holder.cell() {
            let placing = self.placing(holder);
            if let Placing::Misplaced { meant, is_swap } = placing
                && let Some(by) = self.in_cell(holder, grid, meant).filter(|by| is_swap || !self.is_claimed(by))
                && !is_baseline(text, self.figure)
            {
                return Finding::Contradicted { by, words: None };
            }
            let cells = &grid.rows[row].cells;
            let header = grid.header.cells[column].of(page);
            if placing == Placing::Named && self.drops_the_scale(holder, header) {
                return Finding::Contradicted { by: holder, words: Some((self.figure.span.of(text), header)) };
            }
            (sentence, labels) = (cells[column], format!("{} {header}", cells[0].of(page)));
            is_unplaced = placing == Placing::Unnamed;
        } else {
            (sentence, labels, is_unplaced) = (holder.sentence(), String::new(), false);
        }
        is_unplaced &= self.figure.is_quantity();
        if !sentence.contains(holder.figure.span) {
            return Finding::Held { holder, is_unplaced };
        }
        let within = |figure: &Figure| figure.within(sentence);
        let ours = Stated { text, figure: *self.figure, labels: &self.labels };
        if let Some((ours, theirs)) =
            opposed(ours, Stated { text: sentence.of(page), figure: within(holder.figure), labels: &labels })
        {
            return Finding::Contradicted { by: holder, words: Some((ours.of(text), theirs.of(sentence.of(page)))) };
        }
        let beside: Vec<Figure> = holder
            .source
            .figures_in(sentence)
            .iter()
            .filter(|figure| sentence.contains(figure.span))
            .map(within)
            .collect();
        let theirs = Figured { text: sentence.of(page), figures: &beside };
        let meant = meant_instead(Figured { text, figures: claimed }, self.figure, theirs, &within(holder.figure));
        let by = meant.filter(|_| self.setting.cells.is_empty()).and_then(|meant| {
            self.all.iter().find(|other| {
                other.place.0 == holder.place.0 && other.figure.span.start == meant.span.start + sentence.start
            })
        });
        by.map_or(Finding::Held { holder, is_unplaced }, |by| Finding::Contradicted { by, words: None })
    }

    fn placing(&self, holder: &Candidate<'_, '_>) -> Placing {
        let table = holder.source.labelled_grid_at(holder.figure.span.start).zip(holder.cell());
        match table {
            Some(((_, labels), (_, address))) if self.figure.is_quantity() && !labels.is_label(address.1) => {
                labels.placing(address, &self.scope)
            }
            _ => Placing::Named,
        }
    }

    /// The figure in another cell of the same table, if it is of the same kind as `beside` and not the claimed value.
    fn in_cell(
        &self,
        beside: &Candidate<'_, '_>,
        grid: &Grid,
        (row, column): Address,
    ) -> Option<&'a Candidate<'a, 'text>> {
        let cell = grid.rows[row].cells[column];
        let mut inside =
            self.all.iter().filter(|other| other.place.0 == beside.place.0 && cell.contains(other.figure.span));
        let is_other = inside.clone().all(|other| other.figure.bears_out(self.figure).is_none());
        let dimension = |candidate: &Candidate<'_, '_>| candidate.figure.amount().map(|amount| amount.dimension());
        inside.find(|other| is_other && dimension(other) == dimension(beside))
    }

    /// For a figure that is nowhere: what the cell that the sentence names has instead.
    pub(super) fn in_named_cell(&self) -> Option<&'a Candidate<'a, 'text>> {
        let near = self.all.iter().filter(|candidate| {
            self.figure.is_quantity() && candidate.figure.is_quantity() && candidate.cell().is_some()
        });
        let nearest = near.rev().max_by_key(|candidate| self.setting.overlap.at(candidate.place).count_ones())?;
        let (grid, labels) = nearest.source.labelled_grid_at(nearest.figure.span.start)?;
        let (row, column) = labels.named_cell(&self.scope)?;
        let cell = grid.rows[row].cells[column];
        let mut inside =
            self.all.iter().filter(|other| other.place.0 == nearest.place.0 && cell.contains(other.figure.span));
        let is_of_a_kind = |other: &Figure| {
            other.is_comparable(self.figure) || other.amount().is_some_and(|amount| amount.unit.is_none())
        };
        inside.rfind(|other| is_of_a_kind(other.figure) && !self.is_claimed(other))
    }

    pub(super) fn is_claimed(&self, candidate: &Candidate<'_, '_>) -> bool {
        let readings = candidate.source.figures_in(candidate.figure.span).iter().chain([candidate.figure]);
        readings
            .into_iter()
            .any(|reading| self.setting.claimed.iter().any(|claimed| reading.bears_out(claimed).is_some()))
    }

    /// "2487人" for a cell of 2487 under "人口（万人）". A bare number is left to the reader.
    fn drops_the_scale(&self, holder: &Candidate<'_, '_>, header: &str) -> bool {
        let text = self.setting.text;
        let is_unscaled = matches!(holder.source.figures_in(holder.figure.span), [bare, _] if bare == holder.figure);
        let has_unit =
            self.figure.amount().is_some_and(|amount| amount.dimension().is_some_and(|kind| kind != "percent"))
                || text[self.figure.span.end..].starts_with(['人', '户', '辆', '台']);
        is_unscaled && has_unit && scale_in(header).is_some() && scale_in(text).or(scale_in(&self.labels)).is_none()
    }

    /// A sentence of a report may have two years, and only the one beside the claimed quantity can contradict the claim's.
    pub(super) fn dates_a_claimed_quantity(&self, rival: &Candidate<'_, '_>) -> bool {
        let sentence = rival.sentence();
        let figures = rival.source.figures_in(sentence).iter().filter(|figure| sentence.contains(figure.span));
        let figures: Vec<Figure> = figures.map(|figure| figure.within(sentence)).collect();
        let is_claimed = |figure: &&Figure| {
            figure.is_quantity() && self.setting.claimed.iter().any(|own| figure.bears_out(own).is_some())
        };
        let claimed: Vec<&Figure> = figures.iter().filter(is_claimed).collect();
        let parts = statements(sentence.of(&rival.source.snapshot.text), &figures);
        let own = parts.iter().find(|part| {
            part.start + sentence.start <= rival.figure.span.start && rival.figure.span.end <= part.end + sentence.start
        });
        claimed.is_empty() || own.is_none_or(|own| claimed.iter().any(|figure| own.contains(figure.span)))
    }

    /// 2022, where the source has 2023 and "a year earlier".
    pub(super) fn is_a_year_by_its_neighbour(&self) -> bool {
        static STEPS: LazyLock<[(Regex, i64); 2]> = LazyLock::new(|| {
            [
                (
                    any_word(
                        "(?:last|previous|prior) year|a year (?:earlier|ago|before)|year[- ](?:on|over)[- ]year",
                        "同比|去年|上年|前一年",
                    ),
                    -1,
                ),
                (any_word("(?:next|following) year|a year later", "明年|次年|第二年"), 1),
            ]
        });
        let (Some(year), overlap) =
            (self.figure.year().filter(|_| self.figure.amount().is_some()), self.setting.overlap)
        else {
            return false;
        };
        let Some((position, unit)) = overlap.best(overlap.anywhere, |_| true) else { return false };
        let source = self.setting.sources[position];
        let own = source.figures_in(source.unit_span(unit)).iter().filter_map(Figure::year).collect::<Vec<_>>();
        let years = if own.is_empty() {
            source.heading_figures().iter().chain(source.figures()).filter_map(Figure::year).collect()
        } else {
            own
        };
        let is_step = |step: i64| years.iter().any(|other| i64::from(*other) + step == i64::from(year));
        STEPS.iter().any(|(words, step)| words.is_match(source.unit_text(unit)) && is_step(*step))
    }
}

impl<'a> Candidate<'a, '_> {
    pub(super) fn cell(&self) -> Option<(&'a Grid, Address)> {
        let grid = self.source.grid_at(self.figure.span.start)?;
        Some((grid, grid.address_of(self.figure.span)?))
    }

    /// A program prints one fact to a line, so there the lines around it are its sentence.
    fn sentence(&self) -> Span {
        let (source, unit) = (self.source, self.place.1);
        if source.output_start() == 0 {
            return source.index().units[unit].span;
        }
        let around = source.index().span(unit.saturating_sub(4), (unit + 4).min(source.index().units.len() - 1));
        Span { start: around.start.max(source.output_start()), ..around }
    }
}
