use super::*;

/// Returns the part of `text` that a sentence would take for a date, and its numbers.
fn in_prose(text: &str) -> Option<(&str, Option<i32>, i32, Option<i32>)> {
    leading(text)
        .find(|found| found.fits_prose())
        .map(|found| (&text[..found.length], found.year, found.month, found.day))
}

#[test]
fn every_spelling_of_a_day_gives_that_day() {
    for spelling in [
        "2024-03-05",
        "2024/3/5",
        "2024年3月5日",
        "２０２４ 年 3 月 5 号",
        "5th of March, 2024",
        "5-Mar-2024",
        "5 th of\u{a0}March\n2024",
        "5thMar2024",
        "Mar. 5, 2024",
    ] {
        let text = format!("{spelling} was a Tuesday");
        assert_eq!(in_prose(&text), Some((spelling, Some(2024), 3, Some(5))));
        assert_eq!(parse(spelling).map(|moment| moment.unwrap().to_iso()), ["2024-03-05"; 2], "{spelling}");
    }
}

#[test]
fn a_sentence_may_leave_out_the_year_or_the_day() {
    assert_eq!(in_prose("March 5, 20 people came"), Some(("March 5", None, 3, Some(5))));
    assert_eq!(in_prose("March of 2024"), Some(("March of 2024", Some(2024), 3, None)));
    assert_eq!(in_prose("2024年3月的产量"), Some(("2024年3月", Some(2024), 3, None)));
    assert_eq!(in_prose("3月5日开业"), Some(("3月5日", None, 3, Some(5))));
}

#[test]
fn some_spellings_are_dates_only_where_one_is_expected() {
    for text in ["15. March 2024", "Tue, 15-Mar-24", "2024 Mar 15"] {
        assert_eq!((in_prose(text), parse(text)[0].unwrap().to_iso()), (None, "2024-03-15".into()), "{text}");
    }
    for text in
        ["1.2.10", "1 - 2 - 10", "5 thousand", "3月5家", "5 Marketing 2024", "2024-03/05", "99999999999 May", ""]
    {
        assert_eq!((in_prose(text), parse(text)), (None, [None; 2]), "{text}");
    }
}

#[test]
fn a_date_with_its_year_last_has_two_readings() {
    let readings = |text| parse(text).map(|moment| moment.map(Moment::to_iso).unwrap_or_default());
    assert_eq!(readings("3/4/2024 2:15 PM"), ["2024-03-04T14:15:00", "2024-04-03T14:15:00"]);
    assert_eq!(readings("25.12.99"), ["", "1999-12-25"]);
}
