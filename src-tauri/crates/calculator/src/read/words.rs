//! The signs and words of the grammar, in English and Chinese.

use footnote_notation::MAGNITUDE_WORDS;

use jiff::civil::Date;

use crate::functions::Function;
use crate::tree::Operator::{self, *};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Number(String),
    Fraction(u8, u8),
    Date(Date),
    Variable(String),
    Constant(&'static str),
    Unit(String),
    Function(Function),
    Magnitude(&'static str),
    /// A way to write the result, such as "hex".
    Notation(&'static str),
    Operator(Operator),
    /// A power that is written after its base, such as ² or "squared".
    Raised(i32),
    /// A power that is written before its unit, such as "square".
    UnitPower(u8),
    Word(Word),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Word {
    Open,
    Close,
    Comma,
    Factorial,
    /// It belongs to its number, so that 负三的平方 is 9.
    Negative,
    Percent,
    /// 百分之, which stands before its number.
    PercentBefore,
    /// 分之, which stands between a denominator and its numerator.
    PartsOf,
    Of,
    Off,
    /// 的, which is "of" with its sides the other way round.
    Whose,
    /// 次方, which ends a power.
    NthPower,
    To,
    /// An inch, or "to".
    In,
    Places,
    Figures,
    From,
    And,
    Since,
    Until,
    After,
    Before,
    /// It adds nothing to the meaning.
    Filler,
}

const OPERATORS: [(Operator, &[&str]); 9] = [
    (Add, &["+", "plus", "加", "加上"]),
    (Subtract, &["-", "−", "–", "minus", "减", "减去", "減"]),
    (Multiply, &["*", "×", "·", "⋅", "times", "multiplied by", "乘", "乘以", "乘上"]),
    (Divide, &["/", "÷", "divided by", "over", "per", "除以", "每"]),
    (WholeDivide, &["//"]),
    (Remainder, &["mod", "modulo"]),
    (Combinations, &["nCr", "choose"]),
    (Permutations, &["nPr", "permute"]),
    (Power, &["^", "**", "to the power of"]),
];

const WORDS: [(Word, &[&str]); 23] = [
    (Word::Open, &["(", "["]),
    (Word::Close, &[")", "]"]),
    (Word::Comma, &[",", "、"]),
    (Word::Factorial, &["!", "的阶乘"]),
    (Word::Negative, &["negative", "负", "負"]),
    (Word::Percent, &["%", "percent", "per cent"]),
    (Word::PercentBefore, &["百分之"]),
    (Word::PartsOf, &["分之"]),
    (Word::Of, &["of"]),
    (Word::Off, &["off"]),
    (Word::Whose, &["的"]),
    (Word::NthPower, &["次方", "次幂"]),
    (
        Word::To,
        &[
            "to",
            "as",
            "as a",
            "into",
            "->",
            "→",
            "多少",
            "几",
            "换算",
            "换算成",
            "换算为",
            "转成",
            "转为",
            "转换",
            "转换成",
            "转换为",
            "折合",
            "换成",
        ],
    ),
    (Word::In, &["in"]),
    (Word::Places, &["dp", "decimal places", "decimals"]),
    (Word::Figures, &["sf", "significant figures", "significant digits"]),
    (Word::From, &["from", "between", "从"]),
    (Word::And, &["and", "到", "至", "和", "与"]),
    (Word::Since, &["since"]),
    (Word::Until, &["until", "till", "距", "距离"]),
    (Word::After, &["after"]),
    (Word::Before, &["before"]),
    (Word::Filler, &["math.", "are there", "之间", "相差", "相隔", "还有", "有", "是", "合", "等于"]),
];

const UNITS: [(&str, &[&str]); 5] = [
    ("°C", &["℃", "摄氏度", "degrees celsius", "degree celsius", "degrees c", "deg c", "° c"]),
    ("°F", &["℉", "华氏度", "degrees fahrenheit", "degree fahrenheit", "degrees f", "deg f", "° f"]),
    ("nmi", &["nautical miles", "nautical mile", "海里"]),
    ("floz", &["fl oz", "fluid ounces", "fluid ounce"]),
    ("tonne", &["metric tons", "metric ton"]),
];

const NOTATIONS: [(&str, &[&str]); 7] = [
    ("decimal", &["decimal", "dec"]),
    ("hex", &["hex", "hexadecimal"]),
    ("binary", &["binary", "bin"]),
    ("octal", &["octal", "oct"]),
    ("fraction", &["fraction", "frac"]),
    ("mixed_fraction", &["mixed_fraction"]),
    ("roman", &["roman"]),
];

const OTHERS: [(Token, &[&str]); 13] = [
    (Token::Constant("pi"), &["pi", "π"]),
    (Token::Constant("tau"), &["tau", "τ"]),
    (Token::Constant("phi"), &["phi"]),
    (Token::Raised(2), &["squared", "的平方"]),
    (Token::Raised(3), &["cubed", "的立方"]),
    (Token::UnitPower(2), &["square", "sq"]),
    (Token::UnitPower(3), &["cubic", "cu"]),
    (Token::Fraction(1, 2), &["½", "half", "一半"]),
    (Token::Fraction(1, 3), &["⅓"]),
    (Token::Fraction(2, 3), &["⅔"]),
    (Token::Fraction(1, 4), &["¼"]),
    (Token::Fraction(3, 4), &["¾"]),
    (Token::Function(Function::SQUARE_ROOT), &["√", "根号", "square root of"]),
];

/// The token with the longest spelling that `text` begins with, and that spelling's length.
pub fn leading(text: &str) -> Option<(Token, usize)> {
    let found = [
        longest(text, &OPERATORS).map(|(operator, length)| (Token::Operator(operator), length)),
        longest(text, &WORDS).map(|(word, length)| (Token::Word(word), length)),
        longest(text, &UNITS).map(|(unit, length)| (Token::Unit(unit.into()), length)),
        longest(text, &MAGNITUDE_WORDS.map(|(_, spellings)| (spellings[0], spellings)))
            .map(|(word, length)| (Token::Magnitude(word), length)),
        longest(text, &NOTATIONS).map(|(word, length)| (Token::Notation(word), length)),
        longest(text, &OTHERS),
    ];
    found.into_iter().flatten().max_by_key(|(_, length)| *length)
}

fn longest<T: Clone>(text: &str, table: &[(T, &[&str])]) -> Option<(T, usize)> {
    let spellings = table.iter().flat_map(|(meaning, spellings)| spellings.iter().map(move |word| (meaning, word)));
    let found = spellings.filter(|(_, word)| begins_with_word(text, word)).max_by_key(|(_, word)| word.len());
    found.map(|(meaning, word)| (meaning.clone(), word.len()))
}

/// In any letter case. A Latin word must not go on.
pub fn begins_with_word(text: &str, word: &str) -> bool {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '_';
    text.split_at_checked(word.len()).is_some_and(|(start, rest)| {
        start.eq_ignore_ascii_case(word) && !(word.ends_with(is_letter) && rest.starts_with(is_letter))
    })
}
