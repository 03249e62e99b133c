//! Finds the numbers and dates in a text, and tells whether two are the same however they are written.

mod dates;
mod numbers;
#[cfg(test)]
mod tests;
mod tokens;
mod units;

use footnote_protocol::Span;

pub(crate) use self::dates::Date;
use self::tokens::{Kind, Token, tokens};
use self::units::{Unit, unit};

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
    hedge: Option<Hedge>,
    pub is_year: bool,
    /// A small number in words, or the digits in a name such as COVID-19. Writers count and rename, so a source may lack it.
    pub is_loose: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hedge {
    About,
    Over,
    Under,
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
    fn plain(value: f64) -> Self {
        Self {
            value,
            also: None,
            step: 1.0,
            unit: None,
            hedge: None,
            is_year: (1000.0..=2200.0).contains(&value),
            is_loose: false,
        }
    }

    pub fn dimension(self) -> Option<&'static str> {
        self.unit.map(|unit| unit.dimension)
    }

    /// 0.25 as 25%, which is how a calculation's result is often reported.
    pub fn as_percentage(self) -> Self {
        Self { value: self.value * 100.0, step: self.step * 100.0, unit: unit("%"), is_year: false, ..self }
    }

    fn bears_out(self, claimed: Self) -> Option<Agreement> {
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
        let agrees = match claimed.hedge {
            _ if is_decade => (0.0..claimed.step).contains(&gap),
            Some(Hedge::Over) => (0.0..step).contains(&gap),
            Some(Hedge::Under) => (0.0..step).contains(&-gap),
            _ => gap.abs() <= (step / 2.0).max(slack) * (1.0 + 1e-9),
        };
        agrees.then_some(Agreement::Near)
    }

    /// Trailing zeros may be rounding, but a bare figure keeps two digits: 25 is "about 30" and is not "30".
    fn rounding(self) -> f64 {
        let least_digits = if self.hedge.is_some() { 1.0 } else { 10.0 };
        let mut step = self.step;
        while step >= 1.0 && self.value % (step * 10.0) == 0.0 && self.value >= step * 10.0 * least_digits {
            step *= 10.0;
        }
        step
    }
}

/// In order of appearance. Only a temperature has a sign: elsewhere "-5%" and "fell by 5%" are the same.
pub(crate) fn figures(text: &str) -> Vec<Figure> {
    let tokens = tokens(text);
    let mut found: Vec<Figure> = Vec::new();
    let mut at = 0;
    while at < tokens.len() {
        let (before, rest) = tokens.split_at(at);
        let dated = dates::date(rest).map(|(date, taken)| (Value::Date(date), rest[0].start, taken));
        let Some((mut value, start, taken)) = dated.or_else(|| amount(text, before, rest, found.last_mut())) else {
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

/// The amount that `rest` begins with, where its text starts, and the tokens that it takes.
fn amount(
    text: &str,
    before: &[Token<'_>],
    rest: &[Token<'_>],
    previous: Option<&mut Figure>,
) -> Option<(Value, usize, usize)> {
    let first = rest.first()?;
    let prefix = before.last().filter(|sign| ["$", "€", "£", "USD", "EUR", "GBP", "RMB", "CNY"].contains(&sign.text));
    let written = numbers::number(rest, prefix.is_some()).filter(|written| written.value.is_finite())?;
    let (mut taken, is_figures) = (written.taken, first.kind == Kind::Digits);
    let mut amount = Amount {
        step: written.step,
        hedge: hedge(&text[..prefix.unwrap_or(first).start]),
        ..Amount::plain(written.value)
    };
    if rest.get(taken).is_some_and(|next| next.is(&["多", "余", "+"]))
        || rest[..taken].iter().any(|token| token.is(&["多", "余"]))
    {
        amount.hedge = Some(Hedge::Over);
        taken += usize::from(rest.get(taken).is_some_and(|next| next.is(&["多", "余"])));
    }
    amount.is_year &=
        written.scale == 1.0 && prefix.is_none() && (first.whole_number().is_some() || rest[..taken].len() == 4);
    let skip = usize::from(rest.get(taken).is_some_and(|next| next.is(&["-"]) && next.start == rest[taken - 1].end));
    let suffix = (1..=4).rev().find_map(|length| {
        let spelling = rest.get(taken + skip..taken + skip + length)?;
        Some((unit(&text[spelling[0].start..spelling[length - 1].end])?, skip + length))
    });
    let is_glued = |next: &Token<'_>| next.start == rest[taken - 1].end;
    if amount.is_year && rest.get(taken).is_some_and(|next| next.is(&["年"]) || next.is(&["s"]) && is_glued(next)) {
        let is_decade = rest[taken].is(&["s"]) || rest.get(taken + 1).is_some_and(|next| next.is(&["代"]));
        amount.step = if is_decade { 10.0 } else { 1.0 };
    } else if let Some(prefix) = prefix {
        amount.unit = unit(prefix.text);
    } else if text[..first.start].ends_with("百分之") {
        amount.unit = unit("%");
    } else if let Some((unit, length)) = suffix {
        (amount.unit, amount.is_year, taken) = (Some(unit), false, taken + length);
    }
    let is_in_name =
        text[..first.start].trim_end_matches('-').ends_with(|c: char| c.is_ascii_alphabetic()) && prefix.is_none();
    let is_word = !is_figures
        && (amount.value <= 2.0 || amount.unit.is_none() && (amount.value <= 10.0 || first.kind == Kind::Single));
    amount.is_loose = is_word || is_figures && is_in_name && !amount.is_year;

    if amount.dimension() == Some("temperature") && is_below_zero(&text[..first.start]) {
        amount.value = -amount.value;
    }

    let start = prefix.unwrap_or(first).start;
    if let Some(Figure { value: Value::Amount(low), span }) = previous
        && ["-", "–", "—", "~", "～", "to", "and", "or", "至", "到", "/"]
            .contains(&text[span.end.min(start)..start].trim())
    {
        share_range(low, &mut amount, written.scale);
    }
    Some((Value::Amount(amount), start, taken))
}

/// The ends of a range share what only one of them spells out.
fn share_range(low: &mut Amount, high: &mut Amount, scale: f64) {
    if low.is_year && high.value < 100.0 && high.unit.is_none() {
        high.also = Some((low.value / 100.0).floor() * 100.0 + high.value);
    } else if scale > 1.0 && low.value * scale <= high.value {
        low.also = Some(low.value * scale);
    }
}

fn is_below_zero(before: &str) -> bool {
    let after_dash = before
        .strip_suffix(['-', '−', '–'])
        .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_digit() || "CF℃".contains(c)));
    after_dash || before.ends_with("minus ") || before.ends_with("零下")
}

fn hedge(before: &str) -> Option<Hedge> {
    const HEDGES: [(Hedge, &str); 3] = [
        (Hedge::About, "about|around|approximately|roughly|some|estimated|circa|~|≈|约|约为|大概"),
        (Hedge::Over, "over|more than|above|at least|exceeding|exceeds|超过|逾|超|至少"),
        (Hedge::Under, "nearly|almost|under|less than|fewer than|close to|up to|近|不到|不足"),
    ];
    let before = before[before.floor_char_boundary(before.len().saturating_sub(16))..].trim_end().to_lowercase();
    // The end of "turnover" is no hedge.
    let is_letter = |c: char| c.is_ascii_alphabetic();
    let ends_in = |word: &str| {
        before.strip_suffix(word).is_some_and(|rest| !(rest.ends_with(is_letter) && word.starts_with(is_letter)))
    };
    HEDGES.iter().find(|(_, words)| words.split('|').any(ends_in)).map(|(hedge, _)| *hedge)
}
