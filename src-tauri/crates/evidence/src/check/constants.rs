//! Numbers that need no source: small counts, the calendar, and the constants of any textbook.

use std::sync::LazyLock;

use regex::Regex;

use crate::figures::{Amount, Figure, figures};

/// Percentages, angles, and the units of time.
const ROUND: [f64; 18] = [
    0.5,
    24.0,
    30.0,
    52.0,
    60.0,
    100.0,
    180.0,
    360.0,
    365.0,
    365.25,
    366.0,
    1024.0,
    1440.0,
    3600.0,
    5280.0,
    8760.0,
    86_400.0,
    31_536_000.0,
];

/// The values of each constant in its usual units, and the words by which a sentence names it.
const CONSTANTS: [(&[f64], &str); 17] = [
    (&[std::f64::consts::PI], r"(?-u:\b)pi(?-u:\b)|π|圆周率"),
    (&[std::f64::consts::E], "euler|natural log|自然常数|自然对数"),
    (&[9.806_65, 32.174], "gravit|重力"),
    (&[299_792_458.0, 299_792.458, 186_282.0], "speed of light|light travels|光速"),
    (&[343.0], "speed of sound|声速|音速"),
    (&[6.022_140_76e23], "avogadro|阿伏[加伽]德罗"),
    (&[6.626_070_15e-34], "planck|普朗克"),
    (&[1.380_649e-23], "boltzmann|玻尔兹曼"),
    (&[6.674_3e-11], "gravitational constant|引力常"),
    (&[1.602_176_634e-19], "charge|电荷"),
    (&[8.314_462], "gas constant|气体常"),
    (&[273.15, -273.15, -459.67], "absolute zero|kelvin|绝对零度|开尔文"),
    (&[101_325.0, 101.325, 1013.25], "atmospher|大气压"),
    (&[4.184, 4184.0], "calorie|specific heat|比热|卡路里"),
    (&[100.0, 212.0], "water boils|boiling point of water|水的沸点"),
    (&[0.0, 32.0], "water freezes|freezing point of water|水的冰点"),
    (&[1.609_344, 2.54, 0.3048, 3.280_84, 0.453_592, 2.204_62, 3.785_41, 0.621_371, 1.852], "convert|conversion|换算"),
];

pub(super) fn is_power_of_ten(value: f64) -> bool {
    value > 0.0 && (value.log10() - value.log10().round()).abs() < 1e-9
}

/// Whether a calculation may use the figure without a source.
pub(super) fn is_free_input(figure: &Figure) -> bool {
    let Some(amount) = figure.amount() else { return false };
    let is_count = amount.value.fract() == 0.0 && (0.0..=12.0).contains(&amount.value);
    // With fewer digits, such as 3.1 or 4.2, it is as likely to be something else.
    let is_precise = format!("{:e}", amount.value).split('e').next().is_some_and(|digits| digits.len() > 3)
        || [9.8, 3e8].contains(&amount.value);
    let is_constant = is_precise && CONSTANTS.iter().any(|(values, _)| is_one_of(values, amount));
    is_constant || amount.unit.is_none() && (is_count || ROUND.contains(&amount.value) || is_power_of_ten(amount.value))
}

/// Whether all of the sentence's figures are a constant that it names, or say how one unit converts to another.
pub(super) fn states_a_constant(text: &str) -> bool {
    static NAMES: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        CONSTANTS.iter().map(|(_, names)| Regex::new(&format!("(?i){names}")).expect("valid")).collect()
    });
    let amounts: Vec<Amount> =
        figures(text).iter().filter(|figure| figure.is_quantity()).filter_map(Figure::amount).collect();
    let named =
        || CONSTANTS.iter().zip(&*NAMES).filter(|(_, name)| name.is_match(text)).map(|((values, _), _)| *values);
    let ones = units_in(text);
    let is_known = |amount: &Amount| {
        let converts = |one: &Amount| {
            let units = one.unit.zip(amount.unit).filter(|(from, to)| from != to && from.dimension == to.dimension);
            // A year has 365 days, though it is a little longer.
            let is_round = |exact: f64| ROUND.contains(&amount.value) && (exact / amount.value - 1.0).abs() < 0.005;
            units.is_some_and(|(from, to)| one.bears_out(*amount).is_some() || is_round(from.scale(to)))
        };
        amount.value == 1.0 && amounts.len() > 1
            || named().any(|values| is_one_of(values, *amount))
            || ones.iter().any(converts)
    };
    !amounts.is_empty() && amounts.iter().all(is_known) && figures(text).iter().all(|figure| !figure.is_calendar())
}

fn is_one_of(values: &[f64], amount: Amount) -> bool {
    values.iter().any(|value| Amount::exact(*value, amount.unit).bears_out(amount).is_some())
}

/// One of each unit that the sentence has as "a mile", "per hour" or "一天".
fn units_in(text: &str) -> Vec<Amount> {
    static ONE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?i)(?-u:\b)(?:an?|one|1|per|each|every) |[一每1]").expect("valid"));
    let counted = ONE.find_iter(text).filter_map(|one| {
        let rest = &text[one.end()..];
        let spelled = format!("1 {}", &rest[..rest.floor_char_boundary(40)]);
        Some(Amount::exact(1.0, Some(figures(&spelled).first().filter(|first| first.span.start == 0)?.amount()?.unit?)))
    });
    counted.collect()
}
