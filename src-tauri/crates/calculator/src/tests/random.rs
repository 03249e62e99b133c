//! Random sums, spelled as people and models write them, against exact fractions. They are equal, or refused.

use fastrand::Rng;
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

use super::worked;

/// How tightly a spelling binds, so that only the brackets that are needed get written.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Level {
    Sum,
    Product,
    Quantity,
    Piece,
}

struct Sum {
    text: String,
    value: BigRational,
    level: Level,
}

impl Sum {
    fn at(&self, level: Level) -> String {
        if self.level >= level { self.text.clone() } else { format!("({})", self.text) }
    }
}

fn ratio(top: u64, bottom: u64) -> BigRational {
    BigRational::new(top.into(), bottom.into())
}

fn pick<T: Copy>(rng: &mut Rng, among: &[T]) -> T {
    among[rng.usize(..among.len())]
}

fn in_chinese(number: u64) -> String {
    let digit = |digit: u64| "零一二三四五六七八九".chars().nth(digit as usize).unwrap();
    let mut text = String::new();
    for (place, name) in [(1000, "千"), (100, "百"), (10, "十"), (1, "")] {
        match number / place % 10 {
            0 if !text.is_empty() && !number.is_multiple_of(place) && !text.ends_with('零') => text.push('零'),
            0 => {}
            count => text += &format!("{}{name}", digit(count)),
        }
    }
    text
}

fn number(rng: &mut Rng) -> Sum {
    let (whole, cents, group) = (rng.u64(2..1000), rng.u64(..100), rng.u64(..1000));
    let (text, value, level) = match rng.u8(..10) {
        0 => (format!("{whole}.{cents:02}"), ratio(whole * 100 + cents, 100), Level::Piece),
        1 => (format!("{whole},{group:03}"), ratio(whole * 1000 + group, 1), Level::Piece),
        2 => {
            let words =
                [("k", 3), (" thousand", 3), (" million", 6), ("M", 6), ("bn", 9), ("万", 4), ("亿", 8), ("e3", 3)];
            let (word, power) = pick(rng, &words);
            (format!("{whole}.{cents:02}{word}"), ratio((whole * 100 + cents) * 10u64.pow(power), 100), Level::Quantity)
        }
        3 => (in_chinese(whole * 10 + cents % 10), ratio(whole * 10 + cents % 10, 1), Level::Piece),
        4 => {
            let units =
                [("km", "m", 1000), ("hours", "min", 60), ("kg", "g", 1000), ("ft", "inches", 12), ("公斤", "斤", 2)];
            let (large, small, factor) = pick(rng, &units);
            (format!("{whole} {large} / {} {small}", group + 1), ratio(whole * factor, group + 1), Level::Product)
        }
        _ => (whole.to_string(), ratio(whole, 1), Level::Piece),
    };
    Sum { text, value, level }
}

fn sum(rng: &mut Rng, depth: u8) -> Sum {
    if depth == 0 {
        return number(rng);
    }
    let depths = (rng.u8(..depth), rng.u8(..depth));
    let (a, b) = (sum(rng, depths.0), sum(rng, depths.1));
    let (percent, places) = (rng.u64(1..100), rng.i32(0..4));
    let (loose, tight) = (a.at(Level::Product), b.at(Level::Quantity));
    let mut joined = |left: &str, signs: &[&str], right: &str| format!("{left}{}{right}", pick(rng, signs));
    let (text, value, level) = match percent % 13 {
        0 | 1 => (joined(&a.text, &[" + ", "+", " plus ", "加"], &b.at(Level::Product)), a.value + b.value, Level::Sum),
        2 => (joined(&a.text, &[" - ", "-", " − ", "减去"], &b.at(Level::Product)), a.value - b.value, Level::Sum),
        3 => {
            (joined(&loose, &[" * ", "*", " × ", " x ", " times ", "乘以"], &tight), a.value * b.value, Level::Product)
        }
        // With a slash and no spaces, 6 ÷ 1/2 would mean six divided by a half.
        4 if !b.value.is_zero() => (joined(&a.at(Level::Quantity), &["/"], &tight), a.value / b.value, Level::Product),
        5 if !b.value.is_zero() => {
            (joined(&loose, &[" / ", " ÷ ", " divided by ", "除以"], &tight), a.value / b.value, Level::Product)
        }
        6 if !b.value.is_zero() => (joined(&loose, &[" // "], &tight), (a.value / b.value).floor(), Level::Product),
        7 => (format!("{} + {percent}%", a.text), a.value * ratio(100 + percent, 100), Level::Sum),
        8 => (format!("{} - {percent}%", a.text), a.value * ratio(100 - percent, 100), Level::Sum),
        9 => (format!("{percent}% of {tight}"), b.value * ratio(percent, 100), Level::Product),
        10 => (joined(&a.at(Level::Piece), &["^2", "**2", "²", " squared"], ""), a.value.pow(2), Level::Quantity),
        11 => {
            let scale = ratio(10, 1).pow(places);
            let arguments = joined(&a.text, &[",", ", "], &places.to_string());
            (format!("round({arguments})"), (a.value * &scale).round() / scale, Level::Piece)
        }
        _ => (format!("max({}, -{tight})", a.text), a.value.max(-b.value), Level::Piece),
    };
    Sum { text, value, level }
}

/// A result after ≈ may be out by half of its last place.
fn is_right(working: &str, value: &BigRational) -> bool {
    let (before, result) = working.rsplit_once(' ').unwrap();
    let (whole, decimals) = result.split_once('.').unwrap_or((result, ""));
    let Ok(digits) = format!("{whole}{decimals}").parse::<BigInt>() else { return false };
    let last_place = ratio(1, 10).pow(decimals.len() as i32);
    let gap = (&last_place * digits - value).abs();
    if before.ends_with('≈') { gap <= ratio(1, 20_000_000_000) } else { gap.is_zero() }
}

/// `FOOTNOTE_TEST_SUMS` sets how many are tried.
#[test]
fn a_random_sum_is_right_or_refused_and_so_is_its_reading() {
    let count = std::env::var("FOOTNOTE_TEST_SUMS").map_or(500, |count| count.parse().unwrap());
    let mut rng = Rng::with_seed(18);
    let mut refused = Vec::new();
    for _ in 0..count {
        let Sum { text, value, .. } = sum(&mut rng, 4);
        match worked(&text) {
            Ok(working) => {
                assert!(is_right(&working, &value), "{text} gave {working}, not {value}");
                let reading = working.rsplit_once(['=', '≈']).unwrap().0;
                assert!(is_right(&worked(reading).unwrap(), &value), "{text} was shown as {reading}");
            }
            Err(reason) => refused.push(format!("{text}: {reason}")),
        }
    }
    println!("{} of {count} refused, such as {:#?}", refused.len(), &refused[..refused.len().min(12)]);
    assert!(refused.len() * 50 < count);
}

#[test]
fn no_jumble_of_signs_and_words_panics() {
    let pieces =
        "1 0 2.5 , . ( ) % ! - / ^ = ; k m in to of 的 万 两 点 零 十 分之 ² ½ $ ° e x sin round max today ² 年 é";
    let pieces: Vec<&str> = pieces.split(' ').chain([" "]).collect();
    let mut rng = Rng::with_seed(18);
    let jumbles = (0..3000).map(|_| (0..rng.usize(1..6)).map(|_| pick(&mut rng, &pieces)).collect::<String>());
    // A tower of powers or a huge factorial is a fair sum, and only the caller's deadline ends it.
    let quick = jumbles.filter(|text| !text.contains(['!', '^', '²']) || text.len() < 6);
    let (read, refused): (Vec<_>, Vec<_>) = quick.map(|text| worked(&text)).partition(Result::is_ok);
    assert!(!read.is_empty() && !refused.is_empty());
}
