use super::*;

/// Whether every figure of `claim` is borne out by one of `source`.
fn agrees(claim: &str, source: &str) -> bool {
    let (claimed, found) = (figures(claim), figures(source));
    assert!(!claimed.is_empty(), "no figure in {claim}");
    claimed.iter().all(|claimed| found.iter().any(|figure| figure.bears_out(claimed).is_some()))
}

#[test]
fn a_plural_after_a_year_multiplies_nothing() {
    assert!(agrees("in 2020", "In 2020 millions came.") && agrees("in 1957", "By 1957 thousands had left."));
    assert!(
        agrees("3,000,000", "3 millions")
            && agrees("$2 billion", "$2000 millions")
            && agrees("2.5 billion", "2500 millions")
    );
    assert!(!agrees("3,000", "On day 3 thousands marched.") && agrees("2019", "the 2019 Mio model"));
}

#[test]
fn spellings_of_one_figure_agree_both_ways() {
    let groups: [&[&str]; 11] = [
        &["1,200,000", "1.2 million", "120万", "一百二十万", "１２０万", "1200000", "one million two hundred thousand"],
        &["7 October 2024", "2024年10月7日", "Oct. 7th, 2024", "2024-10-07", "07/10/2024", "the 7th of October, 2024"],
        &["2.5 MPa", "2500 kPa", "25 bar", "2.5兆帕"],
        &["15%", "15 per cent", "fifteen percent", "百分之十五"],
        &["$3.5bn", "3.5 billion dollars", "35亿美元"],
        &["1亿2000万", "120 million", "一亿二千万"],
        &["15,000", "一万五", "1万5", "1万5千"],
        &["10,005", "一万零五"],
        &["100 °C", "212°F", "100摄氏度"],
        &["5千米", "5 km", "a 5,000-metre race"],
        &["in 1957", "1957年", "一九五七年"],
    ];
    for group in groups {
        for (claim, source) in group.iter().flat_map(|claim| group.iter().map(move |source| (claim, source))) {
            assert!(agrees(claim, source), "{claim} and {source}");
        }
    }
}

#[test]
fn the_end_of_a_word_is_no_hedge() {
    assert!(agrees("over $5 million", "$5.9 million") && !agrees("turnover $5 million", "$5.9 million"));
}

#[test]
fn honest_rounding_passes() {
    for (claim, source) in [
        ("1.2 million", "1,234,567"),
        ("8,800 m", "8,848.86 m"),
        ("3.14", "3.14159"),
        ("about 300 people", "312 people"),
        ("over 300 people", "380 people"),
        ("近6400公里", "6,397 km"),
        ("4,132 miles", "6,650 km"),
        ("the 1950s", "in 1957"),
        ("October 2024", "7 October 2024"),
        ("零下5摄氏度", "23 °F"),
        ("20 °C", "10-20 °C"),
        ("3 million", "3 to 5 million"),
        ("in 1999", "the 1998–99 season"),
    ] {
        assert!(agrees(claim, source), "{claim} and {source}");
    }
}

#[test]
fn a_changed_digit_or_unit_does_not() {
    for (claim, source) in [
        ("1.3 million", "1,234,567"),
        ("1,234,568", "1,234,567"),
        ("120万", "12万"),
        ("30 people", "25 people"),
        ("over 300 people", "280 people"),
        ("in 1960", "in 1957"),
        ("2.5 kPa", "2.5 MPa"),
        ("42 miles", "42 km"),
        ("5 kg", "5 km"),
        ("5 °C", "−5 °C"),
        ("€5", "$5"),
        ("8 October 2024", "2024年10月7日"),
        ("7 October 2023", "2024-10-07"),
    ] {
        assert!(!agrees(claim, source), "{claim} and {source}");
    }
}

#[test]
fn any_text_gives_spans_in_order() {
    let mut random = fastrand::Rng::with_seed(3);
    let pieces: Vec<&str> =
        "1 23 1957 000 , . - / $ % 万 亿 十 一 年 月 多 one twenty hundred and a May km é ５".split(' ').collect();
    for _ in 0..5000 {
        let mut piece = || if random.u8(..4) == 0 { " " } else { pieces[random.usize(..pieces.len())] };
        let text: String = (0..10).map(|_| piece()).collect();
        let found = figures(&text);
        assert!(
            found.iter().all(|figure| !figure.span.of(&text).is_empty() && figure.bears_out(figure).is_some()),
            "{text}"
        );
        assert!(found.windows(2).all(|pair| pair[0].span.start < pair[1].span.start), "{text}");
    }
}

fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

fn in_english(number: u64) -> String {
    let names = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
        seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety";
    let name = |position: u64| names.split(' ').nth(position as usize).unwrap().to_owned();
    let (head, joint, rest) = match number {
        ..20 => return name(number),
        20..100 => (name(18 + number / 10), "-", number % 10),
        100..1000 => (name(number / 100) + " hundred", " and ", number % 100),
        1000..1_000_000 => (in_english(number / 1000) + " thousand", " ", number % 1000),
        _ => (in_english(number / 1_000_000) + " million", " ", number % 1_000_000),
    };
    if rest == 0 { head } else { format!("{head}{joint}{}", in_english(rest)) }
}

fn in_chinese(number: u64) -> String {
    let sizes = [(100_000_000, '亿'), (10_000, '万'), (1000, '千'), (100, '百'), (10, '十')];
    let Some((size, name)) = sizes.into_iter().find(|(size, _)| number >= *size) else {
        return "一二三四五六七八九".chars().nth(number as usize - 1).unwrap().into();
    };
    let (head, rest) = (in_chinese(number / size), number % size);
    let gap = if rest < size / 10 { "零" } else { "" };
    if rest == 0 { format!("{head}{name}") } else { format!("{head}{name}{gap}{}", in_chinese(rest)) }
}

#[test]
fn any_whole_number_is_read_back_from_each_spelling() {
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..2000 {
        let digits = random.u32(2..=9);
        let number = (0..digits).fold(0, |number, _| number * 10 + random.u64(..10) * u64::from(random.bool())) + 11;
        let wide = number.to_string().chars().filter_map(|digit| char::from_u32(digit as u32 + 0xfee0)).collect();
        for spelling in [number.to_string(), grouped(number), wide, in_english(number), in_chinese(number)] {
            let text = format!("They sold {spelling} sacks");
            let read = |figure: &Figure| (figure.span.of(&text), figure.amount().map(|amount| amount.value));
            assert_eq!(Vec::from_iter(figures(&text).iter().map(read)), [(&*spelling, Some(number as f64))]);
        }
    }
}
