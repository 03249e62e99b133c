//! The search for one of a sentence's figures among all those of its sources.

use footnote_protocol::Span;

use super::cells::{Scope, keys};
use super::clauses::{respective_subject, statements, without_comparisons};
use super::overlap::{Overlap, Place};
use super::source::Source;
use crate::figures::{Agreement, Date, Figure, Value};
use crate::terms::{term, words};

/// How well a figure's surroundings must match before it counts as the one that the sentence is about.
const SAME_SPOT: f64 = 0.7;
/// By how much it must beat the claimed figure's best place, if that is in the source too.
const CLEAR_LEAD: f64 = 0.5;
const NEIGHBOUR_WEIGHT: f64 = 0.25;
/// A page may have a figure a thousand times. Only this many of its best places are looked at closely.
const HOLDERS: usize = 12;

/// A sentence, and all that its figures are traced to.
pub(super) struct Setting<'a, 'text> {
    pub text: &'a str,
    pub claimed: &'a [Figure],
    /// For a table row: each cell's header, and where in `text` the cell is.
    pub cells: &'a [(String, Span)],
    pub overlap: &'a Overlap,
    pub sources: &'a [&'a Source<'text>],
    /// For each source, the figures that it vouches for.
    pub figures: Vec<&'a [Figure]>,
    /// Figures that need no place, and that nothing contradicts: those of titles, and stated assumptions.
    pub settled: Vec<Figure>,
    /// A computation's inputs and the question's figures. They need no place, but do not outvote a page.
    pub given: Vec<Figure>,
}

impl<'a, 'text> Setting<'a, 'text> {
    pub fn candidates(&self) -> Vec<Candidate<'a, 'text>> {
        let each = self.sources.iter().zip(&self.figures).enumerate().flat_map(|(position, (&source, &figures))| {
            figures.iter().map(move |figure| Candidate {
                figure,
                source,
                place: (position, source.unit_at(figure.span.start)),
            })
        });
        each.collect()
    }
}

pub(super) struct Candidate<'a, 'text> {
    pub figure: &'a Figure,
    pub source: &'a Source<'text>,
    pub place: Place,
}

pub(super) enum Finding<'a, 'text> {
    Held {
        holder: &'a Candidate<'a, 'text>,
        is_unplaced: bool,
    },
    /// `words` are those of each side, where the digits agree and the words around them do not.
    Contradicted {
        by: &'a Candidate<'a, 'text>,
        words: Option<(&'a str, &'a str)>,
    },
    /// It needs no place in a source.
    Excused,
    Absent,
}

pub(super) struct Search<'a, 'text> {
    pub setting: &'a Setting<'a, 'text>,
    pub figure: &'a Figure,
    context: [Vec<String>; 2],
    /// What the row's first cell and the column's header call the figure, if the sentence is a table row.
    pub labels: String,
    pub scope: Scope,
    pub all: &'a [Candidate<'a, 'text>],
}

impl<'a, 'text> Search<'a, 'text> {
    pub fn new(setting: &'a Setting<'a, 'text>, figure: &'a Figure, all: &'a [Candidate<'a, 'text>]) -> Self {
        let text = setting.text;
        let cell = setting.cells.iter().find(|(_, cell)| cell.contains(figure.span));
        let labels = cell.map(|(header, _)| format!("{} {header}", setting.cells[0].1.of(text))).unwrap_or_default();
        let statement = || statements(text, setting.claimed).into_iter().find(|part| part.contains(figure.span));
        let own = cell
            .map(|(_, cell)| *cell)
            .or_else(|| respective_subject(text, setting.claimed, figure))
            .or_else(statement);
        let own = without_comparisons(own.map_or(text, |span| span.of(text)));
        let headers: String = setting.cells.iter().flat_map(|(header, _)| [" ", header]).collect();
        // The digits of a quantity name no row, though a row may be labelled with the same.
        let said = |part: &str| {
            let mut said = &keys(part) | &keys(&labels);
            for quantity in setting.claimed.iter().filter(|figure| figure.is_quantity()) {
                said.retain(|key| {
                    !key.starts_with(|c: char| c.is_ascii_digit()) || !keys(quantity.span.of(text)).contains(key)
                });
            }
            said
        };
        let scope = Scope { own: said(&own), whole: said(&format!("{}{headers}", without_comparisons(text))) };
        Self { setting, figure, context: neighbours(text, figure.span), labels, scope, all }
    }

    pub fn run(&self) -> Finding<'a, 'text> {
        let is_among = |figures: &[Figure]| figures.iter().any(|other| other.bears_out(self.figure).is_some());
        let is_settled = is_among(&self.setting.settled);
        if let Some(by) = self.renumbered().filter(|_| !is_settled) {
            return Finding::Contradicted { by, words: None };
        }
        if self.figure.amount().is_some_and(|amount| amount.is_roman) {
            return Finding::Excused;
        }
        let holders = self.holders();
        let findings: Vec<(Finding<'a, 'text>, f64)> =
            holders.iter().map(|&(holder, fit)| (self.scrutinise(holder), fit)).collect();
        let is_held = |finding: &Finding<'_, '_>| matches!(finding, Finding::Held { .. });
        let is_in_named_cell = |finding: &Finding<'_, '_>| matches!(finding, Finding::Held { holder, is_unplaced: false } if holder.cell().is_some() && self.figure.is_quantity());
        // The same digits about something else do not make up for those that the sentence is about.
        let least =
            findings.first().filter(|(best, _)| !is_held(best)).map_or(f64::MIN, |(_, fit)| fit - CLEAR_LEAD / 2.0);
        let chosen = findings.iter().position(|(finding, _)| is_in_named_cell(finding));
        let chosen = chosen.or_else(|| findings.iter().position(|(finding, fit)| is_held(finding) && *fit >= least));
        let best = findings.into_iter().nth(chosen.unwrap_or_default());

        let is_given = is_among(&self.setting.given);
        let rival = match &best {
            _ if is_settled => None,
            Some((finding @ Finding::Held { holder, .. }, _))
                if holder.source.is_worked_out() || is_in_named_cell(finding) =>
            {
                None
            }
            Some((Finding::Contradicted { .. }, _)) => None,
            // Within one sentence the subjects have told already which figure is meant.
            Some((Finding::Held { holder, .. }, fit)) if self.figure.is_quantity() => {
                self.rival(Some(*fit), is_given).filter(|rival| rival.place != holder.place)
            }
            Some((_, fit)) => self.rival(Some(*fit), is_given).filter(|rival| self.dates_a_claimed_quantity(rival)),
            None if self.is_a_year_by_its_neighbour() => return Finding::Excused,
            None => self.in_named_cell().filter(|_| !is_given).or_else(|| self.rival(None, is_given)),
        };
        match (rival, best) {
            (Some(by), _) => Finding::Contradicted { by, words: None },
            _ if self.figure.is_loose() => Finding::Excused,
            (None, Some((finding, _))) => finding,
            (None, None) if is_settled || is_given => Finding::Excused,
            (None, None) => Finding::Absent,
        }
    }

    /// The figures that bear the claimed one out, and how well their surroundings match. The best comes first.
    fn holders(&self) -> Vec<(&'a Candidate<'a, 'text>, f64)> {
        let Setting { overlap, settled, given, .. } = self.setting;
        // "October 7" bears out 7 October 2024 only if the year is there too.
        if let Value::Date(Date { year: year @ Some(_), .. }) = self.figure.value
            && !self
                .all
                .iter()
                .map(|candidate| candidate.figure)
                .chain(settled)
                .chain(given)
                .any(|other| other.year() == year)
        {
            return Vec::new();
        }
        let is_small = self.figure.amount().is_some_and(|amount| amount.value < 100.0 && amount.unit.is_none());
        let has_few_words_to_go_by = overlap.share(overlap.anywhere) < 0.25;
        // A long page has most small numbers somewhere, and something that rounds to most others.
        let mut holders = self.fitted(|candidate| match candidate.figure.bears_out(self.figure) {
            Some(Agreement::Exact) if !is_small => true,
            Some(_) => {
                has_few_words_to_go_by || candidate.source.is_worked_out() || overlap.around(candidate.place) != 0
            }
            None => false,
        });
        holders.sort_by(|a, b| b.1.total_cmp(&a.1));
        holders.truncate(HOLDERS);
        holders
    }

    /// Another figure that stands where the claimed one should. `held` is the fit of the claimed one's own best place.
    fn rival(&self, held: Option<f64>, only_on_pages: bool) -> Option<&'a Candidate<'a, 'text>> {
        // "One" and "first" are more often words than counts, unless they count a unit.
        let is_vague = |figure: &Figure, most| {
            figure.amount().is_some_and(|amount| {
                amount.is_roman
                    || amount.is_loose && amount.value <= most && (amount.unit.is_none() || amount.value < 2.0)
            })
        };
        if is_vague(self.figure, 1.0) {
            return None;
        }
        let (rival, fit) = self.best(|candidate| {
            self.setting.overlap.at(candidate.place) != 0
                && !(only_on_pages && candidate.source.is_worked_out())
                && !is_vague(candidate.figure, 2.0)
                && candidate.figure.is_comparable(self.figure)
                && !self.is_claimed(candidate)
        })?;
        let margin =
            if is_vague(self.figure, f64::MAX) || self.figure.is_loose() && held.is_some() { CLEAR_LEAD } else { 0.0 };
        (fit >= held.map_or(SAME_SPOT, |held| SAME_SPOT.max(held + CLEAR_LEAD)) + margin).then_some(rival)
    }

    /// The digits of T1100 or COVID-19, and the numeral of Henry VIII, are compared only with those of the same name.
    fn renumbered(&self) -> Option<&'a Candidate<'a, 'text>> {
        let amount = self.figure.amount().filter(|amount| amount.is_loose)?;
        let name = name_beside(self.setting.text, self.figure, amount.is_roman)?;
        let is_namesake = |candidate: &Candidate<'_, '_>| {
            let could_be_a_numeral =
                candidate.figure.amount().is_some_and(|other| other.value < 40.0 && other.unit.is_none());
            name_beside(&candidate.source.snapshot.text, candidate.figure, true)
                .is_some_and(|theirs| theirs.eq_ignore_ascii_case(name))
                && (could_be_a_numeral || !amount.is_roman)
        };
        // "The First World War" has its number before the name.
        let leads_name = |candidate: &Candidate<'_, '_>| {
            let after = &candidate.source.snapshot.text[candidate.figure.span.end..];
            amount.is_roman && after.split(' ').take(3).any(|word| word.starts_with(name))
        };
        let is_there = self
            .all
            .iter()
            .any(|c| (is_namesake(c) || leads_name(c)) && c.figure.bears_out(self.figure) == Some(Agreement::Exact));
        self.best(is_namesake).filter(|_| !is_there).map(|(namesake, _)| namesake)
    }

    fn best(&self, keep: impl Fn(&Candidate<'_, '_>) -> bool) -> Option<(&'a Candidate<'a, 'text>, f64)> {
        self.fitted(keep).into_iter().max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn fitted(&self, keep: impl Fn(&Candidate<'_, '_>) -> bool) -> Vec<(&'a Candidate<'a, 'text>, f64)> {
        self.all.iter().filter(|candidate| keep(candidate)).map(|candidate| (candidate, self.fit(candidate))).collect()
    }

    /// The share of the sentence's words near the candidate, and more for each word that is right beside both figures.
    fn fit(&self, candidate: &Candidate<'_, '_>) -> f64 {
        let overlap = self.setting.overlap;
        let (shared, around) = (overlap.at(candidate.place), overlap.share(overlap.around(candidate.place)));
        if shared == 0 {
            return around / 2.0;
        }
        let theirs = neighbours(&candidate.source.snapshot.text, candidate.figure.span);
        let same: usize =
            (0..2).map(|side| self.context[side].iter().filter(|term| theirs[side].contains(term)).count()).sum();
        let year = |context: &[Vec<String>; 2]| {
            context[1].first().and_then(|term| term.parse::<u16>().ok()).filter(|year| *year > 1000)
        };
        let by_year = year(&self.context)
            .zip(year(&theirs))
            .map_or(0.0, |(ours, theirs)| if ours == theirs { 1.0 } else { -1.0 });
        (overlap.share(shared) + around) / 2.0 + NEIGHBOUR_WEIGHT * (same as f64 + by_year)
    }
}

/// The name that a figure belongs to: the word before it, or the 期 of "III期".
fn name_beside<'t>(text: &'t str, figure: &Figure, may_stand_apart: bool) -> Option<&'t str> {
    let after = &text[figure.span.end..];
    if may_stand_apart && let Some(counted) = after.strip_prefix(['期', '型', '级', '世']) {
        return Some(&after[..after.len() - counted.len()]);
    }
    let before = text[..figure.span.start].trim_end_matches(|c| c == '-' || c == ' ' && may_stand_apart);
    Some(&before[before.trim_end_matches(|c: char| c.is_ascii_alphabetic()).len()..]).filter(|name| !name.is_empty())
}

/// The two terms before a figure and the two after it, within its clause.
fn neighbours(text: &str, span: Span) -> [Vec<String>; 2] {
    let ends_clause = |c: char| "\n,;，；。".contains(c);
    let before = &text[text.floor_char_boundary(span.start.saturating_sub(40))..span.start];
    let after = &text[span.end..text.floor_char_boundary(span.end + 40)];
    let terms = |text: Option<&str>| {
        let mut found = Vec::new();
        words(text.unwrap_or_default(), |word| found.extend(term(word)));
        found
    };
    let (before, after) = (terms(before.rsplit(ends_clause).next()), terms(after.split(ends_clause).next()));
    [before.into_iter().rev().take(2).collect(), after.into_iter().take(2).collect()]
}
