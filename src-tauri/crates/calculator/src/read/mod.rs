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
    let text = half_width(written);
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

/// Full-width forms and spaces only. NFKC would also turn ² into 2.
fn half_width(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
        '￥' => '¥',
        _ if c.is_whitespace() => ' ',
        _ => c,
    };
    text.chars().map(narrow).collect()
}

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("valid")
}
