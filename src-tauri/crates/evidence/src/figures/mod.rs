//! Finds the numbers and dates in a text, and tells whether two are the same however they are written.

mod amounts;
mod bounds;
mod dates;
mod in_words;
mod numbers;
mod powers;
#[cfg(test)]
mod tests;
mod tokens;
mod units;

use footnote_protocol::Span;

pub(crate) use self::bounds::{Bound, bound};
pub(crate) use self::dates::Date;
use self::tokens::tokens;
pub(crate) use self::units::{Unit, unit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Figure {
    pub span: Span,
    pub value: Value,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Amount(Amount),
    Date(Date),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Amount {
    pub value: f64,
    /// Another reading: the 3 of "3 to 5 million", or the 1999 of "1998–99".
    also: Option<f64>,
    /// The size of the last written digit.
    step: f64,
    pub unit: Option<Unit>,
    pub bound: Option<Bound>,
    /// The value is without it, since "-5%" and "fell by 5%" are the same.
    pub has_minus: bool,
    pub is_year: bool,
    /// A small number in words, or the digits in a name such as COVID-19. Writers count and rename, so a source may lack it.
    pub is_loose: bool,
    pub is_roman: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Agreement {
    /// After rounding or conversion, which a figure about something else may also do by chance.
    Near,
    Exact,
}

impl Figure {
    pub fn amount(&self) -> Option<Amount> {
        match self.value {
            Value::Amount(amount) => Some(amount),
            Value::Date(_) => None,
        }
    }

    /// A date or a year, which more often says what a figure is about than is the figure.
    pub fn is_calendar(&self) -> bool {
        self.amount().is_none_or(|amount| amount.is_year)
    }

    pub fn is_loose(&self) -> bool {
        self.amount().is_some_and(|amount| amount.is_loose)
    }

    /// An amount that a sentence states, and that a source must have.
    pub fn is_quantity(&self) -> bool {
        !self.is_calendar() && !self.is_loose()
    }

    /// With a second reading, for a figure under a header such as "millions".
    pub fn or_scaled(self, scale: f64) -> Self {
        let Some(amount) = self.amount().filter(|_| self.is_quantity()) else { return self };
        Self { value: Value::Amount(Amount { also: Some(amount.value), ..amount.scaled(scale) }), ..self }
    }

    /// Whether this figure in an answer is the `input` of a computation, where 5% may be written 0.05 or 1.05.
    pub fn is_about(&self, input: &Self) -> bool {
        let Some((ours, theirs)) = self.amount().zip(input.amount()) else { return false };
        let share = ours.value / 100.0;
        let as_factor = [share, 1.0 + share, 1.0 - share].iter().any(|factor| (factor - theirs.value).abs() < 1e-9);
        self.bears_out(input).is_some() || ours.dimension() == Some("percent") && as_factor
    }

    /// With its span counted from the start of `part`, which holds it.
    pub fn within(&self, part: Span) -> Self {
        Self { span: Span { start: self.span.start - part.start, end: self.span.end - part.start }, ..*self }
    }

    pub fn year(&self) -> Option<u32> {
        match self.value {
            Value::Amount(amount) => amount.is_year.then_some(amount.value as u32),
            Value::Date(date) => date.year,
        }
    }

    /// Whether this figure in a source bears out the `claimed` one.
    pub fn bears_out(&self, claimed: &Self) -> Option<Agreement> {
        match (self.value, claimed.value) {
            (Value::Amount(ours), Value::Amount(theirs)) => ours.bears_out(theirs),
            (Value::Date(ours), Value::Date(theirs)) => ours.covers(theirs).then_some(Agreement::Exact),
            (Value::Date(Date { year, day, .. }), Value::Amount(theirs)) => {
                let year = year.and_then(|year| Amount::plain(year.into()).bears_out(theirs));
                year.or((theirs.unit.is_none() && day.map(f64::from) == Some(theirs.value)).then_some(Agreement::Near))
            }
            (Value::Amount(_), Value::Date(_)) => None,
        }
    }

    /// Whether one could stand where the other does.
    pub fn is_comparable(&self, other: &Self) -> bool {
        match (self.value, other.value) {
            (Value::Amount(ours), Value::Amount(theirs)) => {
                ours.is_year == theirs.is_year && ours.dimension() == theirs.dimension() || ours.value == theirs.value
            }
            (Value::Date(ours), Value::Date(theirs)) => ours.day.is_some() || theirs.day.is_none(),
            _ => self.year().zip(other.year()).is_some_and(|(ours, theirs)| ours != theirs),
        }
    }
}

impl Amount {
    pub fn plain(value: f64) -> Self {
        Self {
            value,
            also: None,
            step: 1.0,
            unit: None,
            bound: None,
            has_minus: false,
            is_year: (1000.0..=2200.0).contains(&value),
            is_loose: false,
            is_roman: false,
        }
    }

    pub fn dimension(self) -> Option<&'static str> {
        self.unit.map(|unit| unit.dimension)
    }

    /// A result that was worked out, and so has every digit.
    pub fn exact(value: f64, unit: Option<Unit>) -> Self {
        Self { step: 0.0, unit, is_year: false, ..Self::plain(value) }
    }

    /// How many of its digits say something.
    pub fn digits(self) -> u32 {
        (self.value.abs() / self.rounding()).max(1.0).log10() as u32 + 1
    }

    /// As in a column headed "millions".
    pub fn scaled(self, scale: f64) -> Self {
        Self { value: self.value * scale, step: self.step * scale, also: None, is_year: false, ..self }
    }

    /// 0.25 as 25%, which is how a calculation's result is often reported.
    pub fn as_percentage(self) -> Self {
        Self { value: self.value * 100.0, step: self.step * 100.0, unit: unit("%"), is_year: false, ..self }
    }

    pub fn bears_out(self, claimed: Self) -> Option<Agreement> {
        // Where only one has a unit, the other's is in a table's heading or earlier in the sentence.
        let units = self.unit.zip(claimed.unit).filter(|(ours, theirs)| ours != theirs);
        if units.is_some_and(|(ours, theirs)| ours.dimension != theirs.dimension) {
            return None;
        }
        let convert = |value| units.map_or(value, |(ours, theirs)| ours.convert(value, theirs));
        let readings = |amount: Self| [Some(amount.value), amount.also].into_iter().flatten();
        if readings(self)
            .map(convert)
            .any(|ours| readings(claimed).any(|theirs| (ours - theirs).abs() <= theirs.abs() * 1e-12))
        {
            return Some(if units.is_some() { Agreement::Near } else { Agreement::Exact });
        }
        let is_decade = claimed.is_year && claimed.step > 1.0;
        if (claimed.is_year || self.is_year) && !(is_decade && self.is_year)
            || self.dimension() != claimed.dimension()
                && self.unit.is_none()
                && claimed.step >= 1.0
                && claimed.value < 100.0
        {
            return None;
        }
        let (ours, step) = (convert(self.value), claimed.rounding());
        let slack =
            units.map_or(0.0, |(ours, theirs)| (self.step * ours.scale(theirs) / 2.0).min(claimed.value / 100.0));
        let gap = ours - claimed.value;
        let agrees = match claimed.bound {
            _ if is_decade => (0.0..claimed.step).contains(&gap),
            Some(Bound::Over) => (0.0..step).contains(&gap),
            Some(Bound::Under) => (0.0..step).contains(&-gap),
            _ => gap.abs() <= (step / 2.0).max(slack) * (1.0 + 1e-9),
        };
        agrees.then_some(Agreement::Near)
    }

    /// Trailing zeros may be rounding, but a bare figure keeps two digits: 25 is "about 30" and is not "30".
    fn rounding(self) -> f64 {
        let least_digits = if self.bound.is_some() { 1.0 } else { 10.0 };
        let mut step = self.step;
        while step >= 1.0 && self.value % (step * 10.0) == 0.0 && self.value >= step * 10.0 * least_digits {
            step *= 10.0;
        }
        step
    }
}

/// In order of appearance.
pub(crate) fn figures(text: &str) -> Vec<Figure> {
    let tokens = tokens(text);
    let mut found: Vec<Figure> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let (before, rest) = tokens.split_at(at);
        let dated = dates::date(text, rest).map(|(date, taken)| (Value::Date(date), rest[0].start, taken));
        let counted = || {
            let (amount, start, taken) = amounts::amount(text, before, rest, found.last_mut())?;
            Some((Value::Amount(amount), start, taken))
        };
        let Some((mut value, start, taken)) = dated.or_else(counted) else {
            at += 1;
            continue;
        };
        // In "7–9 October" and "October 7–9" the lone number is a day, whatever follows it.
        if let (Value::Amount(amount), Some(Figure { value: Value::Date(_), span })) = (&mut value, found.last())
            && ["-", "–"].contains(&text[span.end.min(start)..start].trim())
        {
            amount.unit = None;
        }
        at += taken;
        found.push(Figure { span: Span { start, end: tokens[at - 1].end }, value });
    }
    found
}
