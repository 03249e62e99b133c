//! The way in and out of fend.

use fend_core::{Context, FendResult, Interrupt, SpanKind, evaluate_with_interrupt};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::Signed;

use crate::{Result, units};

const RESULT_CHARS: usize = 20_000;
/// Of an inexact value. Floating point is right to about fifteen, and a few steps lose some.
pub const KNOWN_FIGURES: i32 = 13;

pub struct Fend<'a> {
    context: Context,
    interrupt: Forwarded<'a>,
    names_made: usize,
}

struct Forwarded<'a>(&'a dyn Interrupt);

impl Interrupt for Forwarded<'_> {
    fn should_interrupt(&self) -> bool {
        self.0.should_interrupt()
    }
}

/// A value taken apart, for what fend does in floating point or not at all.
pub struct Parts {
    pub number: BigRational,
    pub is_exact: bool,
    /// As fend reads it, and empty for a plain number.
    pub unit: String,
}

pub fn ten_to(power: i32) -> BigRational {
    BigRational::from_integer(10.into()).pow(power)
}

impl Parts {
    /// The power of ten of its first figure.
    pub fn first_place(&self) -> i32 {
        let length = |whole: &BigInt| whole.magnitude().to_string().len() as i32;
        let nearly = length(self.number.numer()) - length(self.number.denom());
        nearly - i32::from(self.number.abs() < ten_to(nearly))
    }

    pub fn rounded(&self, figures: i32) -> BigRational {
        let step = ten_to(self.first_place() + 1 - figures);
        (&self.number / &step).round() * step
    }

    /// An expression for it with so many significant figures. Fend would cut a whole number's off, not round them.
    pub fn to_figures(&self, count: i32) -> String {
        self.with(&self.rounded(count))
    }

    /// An expression for another number of the same unit.
    pub fn with(&self, number: &BigRational) -> String {
        if self.unit.is_empty() { format!("({number})") } else { format!("(({number}) * (1 {}))", self.unit) }
    }
}

impl<'a> Fend<'a> {
    pub fn new(interrupt: &'a dyn Interrupt) -> Self {
        let mut context = Context::new();
        units::define(&mut context);
        Self { context, interrupt: Forwarded(interrupt), names_made: 0 }
    }

    fn run(&mut self, code: &str) -> Result<FendResult> {
        let result = evaluate_with_interrupt(code, &mut self.context, &self.interrupt)?;
        if result.get_main_result().len() > RESULT_CHARS {
            return Err(format!("the result has more than {RESULT_CHARS} digits"));
        }
        Ok(result)
    }

    pub fn text(&mut self, code: &str) -> Result<String> {
        Ok(self.run(code)?.get_main_result().into())
    }

    /// Works `code` out once, and returns a name for its value. No unit can have such a name.
    pub fn keep(&mut self, code: &str) -> Result<String> {
        self.names_made += 1;
        let name = format!("kept_{}", self.names_made);
        self.run(&format!("{name} = {code}; 0"))?;
        Ok(name)
    }

    pub fn parts(&mut self, code: &str) -> Result<Parts> {
        let result = self.run(&format!("({code}) to fraction"))?;
        let is_exact = !result.get_main_result().starts_with("approx.");
        let (mut number, mut unit) = (None, String::new());
        for span in result.get_main_result_spans() {
            match span.kind() {
                SpanKind::Number if number.is_none() => number = Some(span.string().to_owned()),
                _ => unit += span.string().trim_start_matches("approx. "),
            }
        }
        let number = number.unwrap_or_default();
        let (sign, digits) = number.split_at(number.find(|c: char| c.is_ascii_digit() || c == '-').unwrap_or(0));
        let number = digits.parse().map_err(|_| "a real number is needed there")?;
        Ok(Parts { number, is_exact, unit: format!("{sign}{unit}").trim().into() })
    }

    pub fn is_unit(&self, word: &str) -> bool {
        let text = |code: String| {
            let result = evaluate_with_interrupt(&code, &mut self.context.clone(), &self.interrupt);
            result.map(|result| result.get_main_result().trim_start_matches("approx. ").to_owned()).unwrap_or_default()
        };
        // Fend would take a symbol in another letter case, where mW and MW are far apart.
        let is_miscased = |shown: &str| word.len() <= 3 && shown != word && shown.eq_ignore_ascii_case(word);
        // Its other names, such as functions, cannot be divided by themselves.
        !word.starts_with('_')
            && word != "ans"
            && text(format!("(2 * {word}) / ({word})")) == "2"
            && !is_miscased(text(format!("1 {word}")).trim_start_matches("1 "))
    }
}
