//! The right value for each kind of input.

use super::worked;

/// Each line is an input, an arrow and the end of its working. After "refused" comes a part of the reason.
fn check(cases: &str) {
    let mut wrong = Vec::new();
    for (text, expected) in cases.lines().map(|case| case.trim().split_once(" → ").unwrap()) {
        match (worked(text), expected.strip_prefix("refused ")) {
            (Ok(working), None) if working.ends_with(&format!(" {expected}")) => {}
            (Err(reason), Some(part)) if reason.contains(part) => {}
            (other, _) => wrong.push(format!("{text} gave {other:?}, not {expected}")),
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn arithmetic_is_exact() {
    check(
        "0.1 + 0.2 → = 0.3
        2**100 → = 1267650600228229401496703205376
        12 x 12 = → = 144
        0x10 + 1 to decimal → = 17
        2^3^2 → = 512
        2(3 + 4) → = 14
        7 // 2 → = 3
        -7 // 2 → = -4
        17 % 5 → = 2
        552980/13 → ≈ 42536.9230769231
        2/3 → ≈ 0.6666666667
        1e-15 / 3 → ≈ 0.0000000000000003333333333
        6/2(1+2) → refused add brackets
        1/0 → refused division by zero
        twenty-five + forty two → = 67
        two hundred and fifty thousand / one hundred twenty-five → = 2000
        3/4 ÷ 1/2 → = 1.5
        6/1/2 → = 3
        2 + → refused ends too soon
        5 apples → refused “apples”
        f = x: f x → refused “:”",
    );
}

#[test]
fn a_number_with_its_magnitude_or_unit_is_one_quantity() {
    check(
        "5k / 2k → = 2.5
        $5m / 2k → = $2500
        10 km / 500 m → = 20
        100 km / 2 hours → = 50 km / hour
        $10 / $4 → = 2.5
        $5/kg * 3 kg → = $15
        5 ft 3 in to cm → = 160.02 cm
        1 1/2 hours in minutes → = 90 minutes
        3/4 kg to g → = 750 g
        2^10 bytes to KiB → = 1 KiB
        100 sq ft to m2 → = 9.290304 m^2
        3 mph to m/s → = 1.34112 m / s
        m = 2 kg; v = 3 m/s; m * v^2 / 2 → = 9 joules
        2 cups / 1/4 cup → = 8
        2 gb to mb → = 2000 MB
        1 GB / 10 MBps to s → = 100 s
        100 Calories to kcal → = 100 kcal
        10 Nm to J → = 10 J
        5 mw to W → refused “mw”
        5pm - 9am → refused time of day
        5m / 250k → refused million or a metre
        1/2 million → refused (1/2) million or 1 / (2 million)
        5B / 2 → refused 5 billion
        3 kg + 2 m → refused incompatible
        5 USD to EUR → refused incompatible",
    );
}

#[test]
fn a_change_of_temperature_is_not_a_temperature() {
    check(
        "100℃ to °F → = 212 °F
        -40 degrees F to °C → = -40 °C
        (30°C - 20°C) to °F → = 18 °F
        100 °F - 30 °C → refused different scales",
    );
}

#[test]
fn a_percentage_means_the_same_wherever_it_stands() {
    check(
        "200 + 15% → = 230
        100 - 20% + 5 → = 85
        200 - 10% + 10% → = 198
        rate = 5%; 200 + rate → = 210
        15% of 80 → = 12
        200 + 15% of 200 → = 230
        100 / 20% of 50 → = 10
        20% off $80 → = $64
        10% + 5% → = 15%
        1000 * (1 + 5%)^2 → = 1102.5
        1000 * (1 - 20% - 10%) → = 700
        (150 - 120) / 120 to % → = 25%
        round(1/3 to %, 1) → = 33.3%
        100 + 10%/2 → = 105
        1200 * (1 + 6%/12) → = 1206
        1/2% of 200 → refused (1/2)% or
        50%(200) → refused percentage or a remainder
        1/3 + 50% → refused may be a share",
    );
}

#[test]
fn commas_and_points() {
    check(
        "1,200,000 / 8 → = 150000
        1.000.000 / 4 → = 250000
        1.234,5 * 2 → = 2469
        1 000 000 / 1'000 → = 1000
        1,00,000 / 2 → = 50000
        max(100,200) → = 200
        mean(120,135,150) → = 135
        round(1,234.567, 2) → = 1234.57
        sqrt(10,000) → = 100
        sum(1,200,3,400) → refused 1200 or 1, 200
        1.500 * 2,5 → refused 1500 or a decimal
        €1.500 + €250 → refused 1500 or a decimal
        1,23,4 + 1 → refused unclear",
    );
}

#[test]
fn functions() {
    check(
        "sin 30 degrees → = 0.5
        sqrt(-4) → = 2i
        cbrt(-8) → = -2
        log(8,2) → = 3
        floor(log(1000)) → = 3
        floor(sqrt(2)^2) → = 2
        ln(10) - ln(2) - ln(5) → 0
        round(2.675, 2) → = 2.68
        round(-2.5) → = -3
        round($10/3, 2) → = $3.33
        floor(10^20 / 3) → = 33333333333333333333
        1999 to 2 sf → = 2000
        exp(50) → ≈ 5184705528590000000000
        max(1 km, 500 m, 2 mi) → = 2 mi
        median(3,1,2,10) → = 2.5
        lcm(4, 6) → = 12
        sin pi/2 → refused add brackets
        (-8)^(1/3) → refused cbrt
        ln(0) → refused above zero",
    );
}

#[test]
fn chinese_signs_numbers_and_units() {
    check(
        "（１２＋３）×４÷５ → = 12
        1.2亿 / 3万 → = 4000
        1亿2000万 + 3万5 → = 120035000
        3千5百万 + 2万亿 → = 2000035000000
        一百零五 + 二十五万 + 三点五 → = 250108.5
        两千五百米 + 1万2千米 → = 14500 米
        三两 to g → = 150 g
        5千克等于多少斤 → = 10 斤
        15亩换算成公顷 → = 1 公顷
        2万元 * 3 → = 60000 元
        2的10次方减24 → = 1000
        200的15% → = 30
        90的三分之一 → = 30
        负三的平方 → = 9
        两三万 + 1 → refused not a clear number
        三四十加一 → refused not a clear number
        3-5 million → refused may be a range
        2-3万 → refused may be a range
        3 - 5 million → = -4999997",
    );
}

#[test]
fn dates() {
    check(
        "2024-03-01 → = 2024-03-01 (Friday)
        2024-03-01 - 2024-02-01 → = 29 days
        days between 1 January 2024 and March 1, 2024 → = 60 days
        2024年1月1日到2024年12月31日有多少天 → = 365 days
        (2024/1/15 - 2024/1/1) to weeks → = 2 weeks
        2024-01-31 + 1 month → = 2024-02-29 (Thursday)
        2026-12-30 - 2008-12-30 in years → = 18 years
        months between 2026-02-01 and 2026-03-11 → ≈ 1.3225806452 months
        30 days after today → = 2026-03-31 (Tuesday)
        2023-02-30 - 2023-01-01 → refused no date 2023-02-30
        12/25/24 - 12/1/24 → refused YYYY-MM-DD
        25.12.2024 + 1 day → refused YYYY-MM-DD
        2024-03-01 + 30 → refused whole days",
    );
}
