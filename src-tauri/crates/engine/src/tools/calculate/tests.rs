use super::*;

async fn check(cases: &[(&str, &str)]) {
    let mut wrong = Vec::new();
    for (expression, expected) in cases {
        let worked = evaluate(expression).await.unwrap_or_else(|problem| format!("{} {problem}", problem.code()));
        let is_error = expected.contains('_') || *expected == "calculation";
        if !(if is_error { worked.starts_with(expected) } else { worked.ends_with(&format!(" {expected}")) }) {
            wrong.push(format!("{worked}, not {expected}"));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[tokio::test]
async fn arithmetic_is_exact() {
    check(&[
        ("123*456", "= 56088"),
        ("0.1 + 0.2", "= 0.3"),
        ("2**100", "= 1267650600228229401496703205376"),
        ("1,200,000 / 8", "= 150000"),
        ("12 x 12 =", "= 144"),
        ("0x10 + 1 to decimal", "= 17"),
        ("1/3", "≈ 0.3333333333"),
        ("1e-15 / 3", "≈ 0.0000000000000003333333333"),
        ("1/0", "calculation"),
        ("2 +", "calculation"),
    ])
    .await;
}

#[tokio::test]
async fn units_convert_and_mismatches_are_refused() {
    check(&[
        ("3 mph to m/s", "= 1.34112 m / s"),
        ("100℃ to °F", "= 212 °F"),
        ("$5 * 3 + $2", "= $17"),
        ("3 kg + 2 m", "units_mismatch"),
        ("5 USD to EUR", "units_mismatch"),
    ])
    .await;
}

#[tokio::test]
async fn percentages() {
    check(&[
        ("15% of 80", "= 12"),
        ("200 + 15%", "= 230"),
        ("200 - 10% + 10%", "= 198"),
        ("10% + 5%", "= 15%"),
        ("200 * 15%", "= 30"),
        ("1000 * (1 + 5%)^2", "= 1102.5"),
        ("(150 - 120) / 120 to %", "= 25%"),
        ("200的15%", "= 30"),
        ("rate = 5%; 200 * rate", "= 10"),
        ("17 % 5", "= 2"),
    ])
    .await;
}

#[tokio::test]
async fn chinese_signs_numbers_and_units() {
    check(&[
        ("（１２＋３）×４÷５", "= 12"),
        ("1.2亿 / 3万", "= 4000"),
        ("1亿2000万 + 3万5", "= 120035000"),
        ("3千5百万 + 2万亿", "= 2000035000000"),
        ("1万零5", "= 10005"),
        ("3斤 to kg", "= 1.5 kg"),
        ("5千克等于多少斤", "= 10 斤"),
        ("15亩换算成公顷", "= 1 公顷"),
        ("3万亩 to km^2", "= 20 km^2"),
        ("2万元 * 3", "= 60000 元"),
        ("2的10次方减24", "= 1000"),
    ])
    .await;
}

#[tokio::test]
async fn dates() {
    check(&[
        ("2024-03-01 - 2024-02-01", "= 29 days"),
        ("days between 1 January 2024 and March 1, 2024", "= 60 days"),
        ("2024年1月1日到2024年12月31日有多少天", "= 365 days"),
        ("(2024/1/15 - 2024/1/1) to weeks", "= 2 weeks"),
        ("2024-01-31 + 1 month", "= 2024-02-29 (Thursday)"),
        ("today - today", "= 0 days"),
        ("2023-02-30 - 2023-01-01", "calculation"),
        ("01/02/2024 - 03/04/2023", "calculation"),
    ])
    .await;
}

#[tokio::test]
async fn lines_share_variables() {
    let worked = evaluate("price = 80\n# with tax\ntotal = price + 25%; 数量 = 3\ntotal * 数量").await.unwrap();
    assert_eq!(worked, "price = 80\ntotal = price + 25% = 100\n数量 = 3\ntotal * 数量 = 300");
}

#[tokio::test]
async fn what_would_overflow_the_stack_does_not() {
    let nested = format!("{}1{}", "(".repeat(1990), ")".repeat(1990));
    check(&[(&nested, "= 1"), (&"(".repeat(5000), "calculation"), ("f = x: f x; f 1", "calculation")]).await;
}

#[test]
fn an_endless_calculation_is_interrupted() {
    let token = CancellationToken::new();
    let interrupt = Cancelled(token.clone());
    let tower = std::thread::spawn(move || work_out("9^9^9", &interrupt));
    std::thread::sleep(Duration::from_millis(50));
    token.cancel();
    assert!(tower.join().unwrap().unwrap_err().to_string().contains("interrupted"));
}

#[tokio::test]
async fn sums_are_told_from_other_questions() {
    for (question, sum) in [
        ("What is 2+2?", "2+2"),
        ("123乘以456等于多少？", "123乘以456"),
        ("3 kg + 2 m", "3 kg + 2 m"),
        ("1/0 =", "1/0"),
    ] {
        assert_eq!(as_sum(question).await.unwrap().as_deref(), Some(sum));
    }
    for question in
        ["1984", "What happened in 1066?", "Who won Super Bowl 50?", "COVID-19", "What is 5G?", "2008年奥运会在哪里"]
    {
        assert_eq!(as_sum(question).await.unwrap(), None, "{question}");
    }
}
