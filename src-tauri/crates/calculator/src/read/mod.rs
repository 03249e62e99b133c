//! From a line of text to its tree.

mod chinese;
mod dates;
mod english;
mod lexer;
mod numbers;
mod parser;
mod quantities;
mod words;

use jiff::civil::Date;
use regex::Regex;

use crate::Result;
use crate::tree::Line;

/// What the earlier lines and fend make of a name.
pub trait Names {
    fn variables(&self) -> Vec<&str>;
    fn is_percentage(&self, variable: &str) -> bool;
    fn is_unit(&self, word: &str) -> bool;
}

pub fn line(written: &str, today: Date, names: &dyn Names) -> Result<Line> {
    let text: String = written.chars().map(footnote_notation::half_width).collect();
    let (name, sum) = match text.split_once('=') {
        Some((name, sum)) if is_name(name.trim()) => (Some(name.trim().to_owned()), sum),
        Some(_) => return Err("only a name can stand before “=”, and equations are not solved".into()),
        None => (None, text.as_str()),
    };
    let lexemes = lexer::lexemes(sum, today, names)?;
    Ok(Line { name, expr: parser::parse(&lexemes, today, names)? })
}

fn is_name(text: &str) -> bool {
    text.starts_with(char::is_alphabetic) && text.chars().all(|c| c.is_alphanumeric() || c == '_')
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}
