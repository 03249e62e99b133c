mod kinds;
mod random;

use jiff::civil::{Date, date};

use crate::{Interrupt, STACK_BYTES, is_sum, work_out};

const TODAY: Date = date(2026, 3, 1);

struct Interrupted(bool);

impl Interrupt for Interrupted {
    fn should_interrupt(&self) -> bool {
        self.0
    }
}

fn worked(text: &str) -> Result<String, String> {
    work_out(text, TODAY, &Interrupted(false)).map_err(|refusal| refusal.reason)
}

#[test]
fn the_reading_is_shown() {
    for (text, shown) in [
        ("3 million / 1.5 million", "(3 million) / (1.5 million) = 2"),
        ("(200 + 15%) * 2", "(200 * (1 + 15%)) * 2 = 460"),
        ("round(100/7,2)", "round(100 / 7, 2) = 14.29"),
        ("3,5 * 2", "3.5 * 2 = 7"),
        ("-2^2", "-(2^2) = -4"),
        ("log(100)", "log10(100) = 2"),
        ("sin(0)", "sin(0 radians) = 0"),
        ("三加五", "3 + 5 = 8"),
        ("days until 2026-03-05", "2026-03-05 - 2026-03-01 = 4 days"),
        ("123*456", "123*456 = 56088"),
    ] {
        assert_eq!(worked(text).unwrap(), shown);
    }
}

#[test]
fn lines_share_variables() {
    assert_eq!(
        worked("price = 80\n# with tax\ntotal = price + 25%; 数量 = 3\ntotal * 数量").unwrap(),
        "price = 80\ntotal = price * (1 + 25%) = 100\n数量 = 3\ntotal * 数量 = 300"
    );
}

#[test]
fn the_deepest_sums_fit_the_stack() {
    let deep = || {
        assert_eq!(worked(&format!("{}1{}", "(".repeat(1990), ")".repeat(1990))).unwrap(), "1 = 1");
        assert!(worked(&["1"; 2000].join("+")).unwrap().ends_with("= 2000"));
        assert!(worked(&"(".repeat(4000)).unwrap_err().contains("ends too soon"));
        assert!(worked(&"(".repeat(4001)).unwrap_err().contains("longer than 4000"));
    };
    std::thread::Builder::new().stack_size(STACK_BYTES).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn an_endless_calculation_is_interrupted() {
    assert_eq!(work_out("9^9^9", TODAY, &Interrupted(true)).unwrap_err().reason, "interrupted");
}

#[test]
fn sums_are_told_from_names_and_years() {
    for text in ["2+2", "三加五", "3 kg + 2 m", "1/0", "2 +", "feet in 3 miles", "2024-03-01", "sqrt 2"] {
        assert!(is_sum(text, TODAY, &Interrupted(false)), "{text}");
    }
    for text in [
        "1984",
        "COVID-19",
        "pound to dollar",
        "F-16",
        "5G",
        "9 November 1989",
        "today",
        "2008年奥运会在哪里",
        "十一",
        "3M",
        "",
    ] {
        assert!(!is_sum(text, TODAY, &Interrupted(false)), "{text}");
    }
}
