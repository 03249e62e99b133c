//! Cuts a line into tokens. What a comma or a letter means depends on what stands before it.

use jiff::civil::Date;

use super::numbers::{self, Commas};
use super::words::{self, Token, Word};
use super::{Names, chinese, dates, english};
use crate::Result;
use crate::functions::Function;
use crate::tree::Operator;
use crate::units::{self, CURRENCY_SIGNS};

const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";

pub struct Lexeme<'a> {
    pub token: Token,
    pub written: &'a str,
    /// A space stands before it.
    pub is_spaced: bool,
}

struct Lexer<'a, 'names> {
    names: &'names dyn Names,
    today: Date,
    lexemes: Vec<Lexeme<'a>>,
    /// One for each open bracket.
    commas: Vec<Commas>,
    has_foreign_marks: bool,
    with_two_readings: Option<&'a str>,
}

pub fn lexemes<'a>(text: &'a str, today: Date, names: &dyn Names) -> Result<Vec<Lexeme<'a>>> {
    let mut lexer = Lexer {
        names,
        today,
        lexemes: Vec::new(),
        commas: Vec::new(),
        has_foreign_marks: false,
        with_two_readings: None,
    };
    let mut rest = text.trim_end();
    while !rest.is_empty() {
        let is_spaced = rest.starts_with(' ');
        rest = rest.trim_start();
        let (token, length) = lexer.token(rest, is_spaced)?;
        let (written, after) = rest.split_at(length);
        lexer.push(Lexeme { token, written, is_spaced }, after);
        rest = after;
    }
    lexer.refuse_mixed_styles()?;
    Ok(lexer.lexemes)
}

impl<'a> Lexer<'a, '_> {
    /// The token that stands `steps` back.
    fn back(&self, steps: usize) -> Option<&Token> {
        self.lexemes.iter().rev().nth(steps - 1).map(|lexeme| &lexeme.token)
    }

    fn push(&mut self, lexeme: Lexeme<'a>, after: &str) {
        match (&lexeme.token, self.back(1)) {
            (Token::Word(Word::Filler), _) | (Token::Word(Word::To), Some(Token::Word(Word::To))) => return,
            (Token::Word(Word::Open), Some(Token::Function(function))) => self.commas.push(commas_of(*function, after)),
            (Token::Word(Word::Open), _) if self.current_commas() == Commas::InNumbers => {
                self.commas.push(Commas::InNumbers)
            }
            // No decimal comma is read within a call, where [1,2] is more likely a list.
            (Token::Word(Word::Open), _) => self.commas.push(Commas::MarkThousands),
            (Token::Word(Word::Close), _) => drop(self.commas.pop()),
            _ => {}
        }
        self.lexemes.push(lexeme);
    }

    /// Some spellings are clear alone, but not beside another on the same line.
    fn refuse_mixed_styles(&self) -> Result<()> {
        let has = |is_it: fn(&Lexeme<'_>) -> bool| self.lexemes.iter().any(is_it);
        let has_euros = has(|lexeme| units::currency(lexeme.written) == Some("EUR"));
        if let Some(number) =
            self.with_two_readings.filter(|number| self.has_foreign_marks || (has_euros && number.contains('.')))
        {
            let (whole, fraction) = (number.replace(['.', ','], ""), number.replace(',', "."));
            return Err(format!("{number} may be {whole} or a decimal fraction here; write {whole} or {fraction}0"));
        }
        let is_short_metre = |pair: &[Lexeme<'_>]| {
            matches!((&pair[0].token, &pair[1].token), (Token::Number(_), Token::Unit(_)))
                && pair[1].written == "m"
                && !pair[1].is_spaced
        };
        if self.lexemes.windows(2).any(is_short_metre) && has(|lexeme| matches!(lexeme.token, Token::Magnitude(_))) {
            return Err("m may be a million or a metre here; write the word".into());
        }
        Ok(())
    }

    fn current_commas(&self) -> Commas {
        self.commas.last().copied().unwrap_or(Commas::InNumbers)
    }

    fn token(&mut self, text: &'a str, is_spaced: bool) -> Result<(Token, usize)> {
        let known = words::leading(text);
        if let Some(name) =
            self.variable(text, is_spaced)?.filter(|name| known.as_ref().is_none_or(|known| known.1 <= name.len()))
        {
            return Ok((Token::Variable(name.into()), name.len()));
        }
        if let Some((date, length)) = dates::leading(text, self.today)? {
            return Ok((Token::Date(date), length));
        }
        if let Some(found) = self.function(text).or(known).or_else(|| superscript(text)) {
            return Ok(found);
        }
        let unit = units::leading_name(text);
        let is_weight = matches!(self.back(1), Some(Token::Number(_) | Token::Word(Word::To)));
        if (unit != Some("两") || !is_weight)
            && let Some((digits, length)) = self.number(text)?
        {
            return Ok((Token::Number(digits), length));
        }
        match unit {
            Some(unit) => Ok((Token::Unit(unit.into()), unit.len())),
            None => self.word(text, is_spaced),
        }
    }

    fn number(&mut self, text: &'a str) -> Result<Option<(String, usize)>> {
        let Some(number) = numbers::leading(text, self.current_commas())? else {
            let in_words = english::leading(text).map(|(value, length)| (value.to_string(), length));
            return if in_words.is_some() { Ok(in_words) } else { chinese::leading(text, None) };
        };
        self.has_foreign_marks |= number.has_foreign_marks;
        if number.has_two_readings {
            self.with_two_readings = Some(&text[..number.length]);
        }
        let with_places = chinese::leading(text, Some((&number.digits, number.length)))?;
        Ok(Some(with_places.unwrap_or((number.digits, number.length))))
    }

    /// After `m = 2 kg`, the m of `3 m/s` is still a metre.
    fn variable(&self, text: &'a str, is_spaced: bool) -> Result<Option<&'a str>> {
        let is_whole =
            |name: &&str| text.starts_with(name) && (!name.is_ascii() || latin_word(text).len() <= name.len());
        let Some(length) = self.names.variables().into_iter().filter(is_whole).map(str::len).max() else {
            return Ok(None);
        };
        let name = &text[..length];
        let is_unit_here = match (self.back(2), self.back(1)) {
            (_, Some(Token::Number(_) | Token::Magnitude(_) | Token::Word(Word::To | Word::In))) => true,
            (Some(Token::Unit(_)), Some(Token::Operator(Operator::Divide))) => !is_spaced,
            _ => false,
        };
        match (is_unit_here && self.names.is_unit(name), self.back(1)) {
            (false, _) => Ok(Some(name)),
            (true, Some(Token::Number(number))) if !is_spaced => {
                Err(format!("{name} is both a unit and a variable; write {number} {name} or {number} * {name}"))
            }
            (true, _) => Ok(None),
        }
    }

    /// Without a bracket, min is a minute and mod is an operator.
    fn function(&self, text: &str) -> Option<(Token, usize)> {
        let word = latin_word(text);
        let function = Function::named(word)?;
        let follows_value =
            matches!(self.back(1), Some(Token::Number(_) | Token::Variable(_) | Token::Word(Word::Close)));
        let is_call = text[word.len()..].trim_start().starts_with('(') && !follows_value;
        (is_call || function.needs_no_brackets()).then_some((Token::Function(function), word.len()))
    }

    fn word(&self, text: &str, is_spaced: bool) -> Result<(Token, usize)> {
        let word = latin_word(text);
        // The digits of 5ft3in and 12x12 begin the next number.
        let letters = word.split(|c: char| c.is_ascii_digit()).next().unwrap_or(word);
        let has_power = matches!(letters, "m" | "km" | "cm" | "mm" | "ft" | "yd" | "mi" | "s")
            && matches!(&word[letters.len()..], "2" | "3");
        if has_power {
            return Ok((Token::Unit(format!("{letters}^{}", &word[letters.len()..])), word.len()));
        }
        let token = match letters {
            "x" | "X" => Token::Operator(Operator::Multiply),
            "e" => Token::Constant("e"),
            "i" => Token::Constant("i"),
            _ => match self.short_magnitude(letters, is_spaced)? {
                Some(magnitude) => Token::Magnitude(magnitude),
                None => match units::meant_by(letters)? {
                    unit if !unit.is_empty() && self.names.is_unit(unit) => Token::Unit(unit.into()),
                    _ => return Err(unknown(text)),
                },
            },
        };
        Ok((token, letters.len()))
    }

    /// The m of $5m is a million, and that of 5m is a metre.
    fn short_magnitude(&self, letters: &str, is_spaced: bool) -> Result<Option<&'static str>> {
        let Some(Token::Number(number)) = self.back(1) else { return Ok(None) };
        let is_money = matches!(self.back(2), Some(Token::Unit(unit)) if CURRENCY_SIGNS.contains(&unit.as_str()));
        Ok(match (letters, is_money) {
            ("k", _) | ("K", true) => Some("thousand"),
            ("M", _) | ("m" | "mn" | "MM" | "mm" | "mil", true) => Some("million"),
            ("b" | "B", true) => Some("billion"),
            ("t" | "T" | "tn", true) => Some("trillion"),
            ("B" | "b" | "T", false) if !is_spaced => {
                return Err(format!(
                    "{number}{letters} may have a unit or a magnitude; write the word, as in 5 bytes or 5 billion"
                ));
            }
            _ => None,
        })
    }
}

fn latin_word(text: &str) -> &str {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "_°µμΩÅ".contains(c);
    text.split(|c| !is_part(c)).next().unwrap_or_default()
}

fn superscript(text: &str) -> Option<(Token, usize)> {
    let raised = text.split(|c| !SUPERSCRIPTS.contains(c)).next()?;
    let lowered = |raised| SUPERSCRIPTS.chars().zip("0123456789-".chars()).find(|pair| pair.0 == raised);
    let plain: String = raised.chars().filter_map(lowered).map(|pair| pair.1).collect();
    Some((Token::Raised(plain.parse().ok()?), raised.len()))
}

/// What the commas in a call mean. `arguments` is the text after its opening bracket.
fn commas_of(function: Function, arguments: &str) -> Commas {
    let (mut depth, mut count) = (0, 0);
    for (at, c) in arguments.char_indices() {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' if depth == 0 => break,
            ')' | ']' => depth -= 1,
            ',' if depth == 0 && arguments[at + 1..].starts_with(' ') => return Commas::MarkThousands,
            ',' if depth == 0 => count += 1,
            _ => {}
        }
    }
    match function.arguments() {
        (_, 1) => Commas::MarkThousands,
        (_, 2) if count > 1 => Commas::MarkThousands,
        _ if count == 0 => Commas::MarkThousands,
        (2, _) if count == 1 => Commas::PartArguments,
        _ => Commas::InDoubt,
    }
}

fn unknown(text: &str) -> String {
    let word = text.split(|c: char| !c.is_alphabetic() && c != '_').next().unwrap_or_default();
    match text.chars().next() {
        Some(sign) if word.is_empty() => format!("the sign “{sign}” is not known"),
        _ => format!("“{word}” is not a known unit, function or variable"),
    }
}
