//! Looks at every row of a table, and then says how to store them.

use footnote_protocol::Result;
use footnote_protocol::table::{Column, ColumnKind, Reading, TableNote};

use super::body::Body;
use super::column::{Habits, Profile};
use super::conversion::Conversion;
use super::totals::Totals;
use super::{Record, subheader};
use crate::{limits, names};

pub struct Survey<'a> {
    name: &'a str,
    pub profiles: Vec<Profile>,
    pub row_count: u64,
    /// A row is even if it has a cell for each name, and nothing past the header's end.
    even_widths: Option<(usize, usize)>,
    uneven: u64,
    first_uneven_line: Option<u64>,
    totals: Totals,
}

pub struct Plan {
    pub columns: Vec<Column>,
    /// For each column, its place in a record and what is done to its cells.
    pub conversions: Vec<(usize, Conversion)>,
    /// The rows of totals, numbered from 1.
    pub left_out: Vec<u64>,
    pub row_count: u64,
    pub notes: Vec<TableNote>,
}

impl Plan {
    /// How many cells of a record it reads.
    pub fn width(&self) -> usize {
        self.conversions.last().map_or(0, |(place, _)| place + 1)
    }

    pub fn stores_as(&self, other: &Self) -> bool {
        self.columns == other.columns && self.conversions == other.conversions && self.left_out == other.left_out
    }
}

impl<'a> Survey<'a> {
    pub fn new(name: &'a str, body: &Body<'_>) -> Self {
        let even_widths = body.header.as_ref().map(|header| (header.reach(), header.width()));
        let profiles = vec![Profile::default(); even_widths.map_or(0, |(reach, _)| reach)];
        Self {
            name,
            profiles,
            row_count: 0,
            even_widths,
            uneven: 0,
            first_uneven_line: None,
            totals: Totals::default(),
        }
    }

    pub fn see(&mut self, row: &Record) -> Result<()> {
        if self.admit(row)? {
            for (index, profile) in self.profiles.iter_mut().enumerate() {
                profile.see(row.cell(index), row.is_exact(index));
            }
        }
        Ok(())
    }

    /// Counts the row. Returns whether its cells are to be shown to the profiles, which those of a total are not yet.
    #[inline]
    pub fn admit(&mut self, row: &Record) -> Result<bool> {
        let reach = row.reach();
        self.row_count += 1;
        limits::check_shape(self.name, self.row_count, reach.max(self.profiles.len()), limits::CELLS)?;
        if reach > self.profiles.len() {
            self.profiles.resize(reach, Profile::default());
        }
        if self.totals.holds_back(self.row_count, row, reach) {
            return Ok(false);
        }
        let (least, most) = *self.even_widths.get_or_insert((reach, row.width()));
        if row.width() < least || reach > most {
            self.uneven += 1;
            self.first_uneven_line.get_or_insert(row.line);
        }
        Ok(true)
    }

    pub fn plan(self, body: &Body<'_>, separator: Option<u8>, reading: Reading) -> Plan {
        let (mut profiles, mut notes) = (self.profiles, body.notes.clone());
        let first_line = self.first_uneven_line.filter(|_| body.can_be_uneven());
        notes.extend(first_line.map(|first_line| TableNote::UnevenRows { count: self.uneven, first_line }));
        let left_out = self.totals.settle(&mut profiles, &mut notes);
        let written = |index: usize| body.header.as_ref().map_or("", |header| header.cell(index));
        // A separator at the end of each line, or a margin, makes a column with neither name nor content.
        let kept: Vec<_> = (0..profiles.len()).filter(|&i| profiles[i].is_used || !written(i).is_empty()).collect();
        let names = names::column_names(kept.iter().map(|&index| written(index)));
        let named: Vec<_> = names.iter().zip(&kept).map(|(name, &index)| (name.as_str(), &profiles[index])).collect();
        let habits = Habits::of(&named, separator, reading);
        let decide = |(&(name, profile), &index): (&(&str, &Profile), &usize)| {
            let (mut column, conversion) = profile.decide(name, &habits, &mut notes);
            if column.unit.is_none() && matches!(column.kind, ColumnKind::Integer | ColumnKind::Real) {
                column.unit = body.units.as_ref().and_then(|units| subheader::unit(units, index)).map(String::from);
            }
            (column, (index, conversion))
        };
        let (columns, conversions) = named.iter().zip(&kept).map(decide).unzip();
        Plan { columns, conversions, row_count: self.row_count - left_out.len() as u64, left_out, notes }
    }
}
