//! Powers of ten, however they are written: 10⁹, 10^9, 1e9, 3 × 10⁸, 3*10**8, 3 \times 10^{8} and 10的9次方.

use super::tokens::{Kind, Token};

const SUPERSCRIPTS: [&str; 10] = ["⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"];

/// The exponent of the power of ten that `tokens` begin with, and the tokens that it takes.
pub(super) fn power_of_ten(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let rest = tokens.split_first().filter(|(base, _)| base.text == "10")?.1;
    let (exponent, taken) = raised(rest).or_else(|| after_operator(rest)).or_else(|| in_chinese(rest))?;
    Some((exponent, taken + 1))
}

/// The same for what follows the number that `tokens` begin with. The number is not counted.
pub(super) fn times_power_of_ten(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let sign = match &tokens[1..] {
        [e, rest @ ..] if e.is(&["e"]) && e.start == tokens[0].end => {
            let (exponent, taken) = signed(rest).filter(|_| rest[0].start == e.end)?;
            // A hash such as 3e5a is no number.
            let runs_on =
                rest.get(taken).is_some_and(|next| next.kind == Kind::Word && next.start == rest[taken - 1].end);
            return (!runs_on).then_some((exponent, taken + 1));
        }
        [sign, ..] if sign.is(&["×", "x", "*", "·", "⋅", "乘"]) => 1,
        [slash, word, ..] if slash.is(&["\\"]) && word.is(&["times", "cdot"]) => 2,
        _ => return None,
    };
    power_of_ten(&tokens[1 + sign..]).map(|(exponent, taken)| (exponent, sign + taken))
}

fn raised(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let minus = usize::from(tokens.first()?.is(&["⁻"]));
    let digit = |token: &Token<'_>| SUPERSCRIPTS.iter().position(|digit| *digit == token.text);
    let digits: Vec<usize> = tokens[minus..].iter().take(3).map_while(digit).collect();
    let size = digits.iter().fold(0, |size, digit| size * 10 + *digit as i32);
    (!digits.is_empty()).then_some((if minus == 1 { -size } else { size }, minus + digits.len()))
}

fn after_operator(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let operator = match tokens {
        [caret, ..] if caret.is(&["^"]) => 1,
        [first, second, ..] if first.is(&["*"]) && second.is(&["*"]) => 2,
        _ => return None,
    };
    let bracket = usize::from(tokens.get(operator)?.is(&["{", "("]));
    let (exponent, taken) = signed(&tokens[operator + bracket..])?;
    let end = operator + bracket + taken;
    (bracket == 0 || tokens.get(end)?.is(&["}", ")"])).then_some((exponent, end + bracket))
}

fn in_chinese(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let (exponent, taken) = signed(tokens.split_first().filter(|(of, _)| of.is(&["的"]))?.1)?;
    let ending = tokens.get(taken + 1..taken + 3)?;
    (ending[0].is(&["次"]) && ending[1].is(&["方", "幂"])).then_some((exponent, taken + 3))
}

fn signed(tokens: &[Token<'_>]) -> Option<(i32, usize)> {
    let is_negative = tokens.first()?.is(&["-", "−", "负"]);
    let sign = usize::from(is_negative || tokens[0].is(&["+"]));
    let size = tokens.get(sign)?.whole_number().filter(|size| *size < 300)? as i32;
    Some((if is_negative { -size } else { size }, sign + 1))
}
