//! The formulas of Word and PowerPoint, as LaTeX.

use super::xml::Element;
use crate::structure::latex;

/// `math` is an `oMath` element.
pub(super) fn formula(math: &Element) -> String {
    latex::formula(&all_of(math))
}

fn all_of(parent: &Element) -> String {
    parent.content().iter().map(latex_of).collect()
}

fn latex_of(element: &Element) -> String {
    let part = |name: &str| element.child(name).map(all_of).unwrap_or_default();
    let parts =
        |parent: &Element| parent.children.iter().filter(|child| child.name == "e").map(all_of).collect::<Vec<_>>();
    let property = |name: &str| element.child(&format!("{}Pr", element.name))?.property(name);
    match element.name.as_str() {
        "t" => latex::escaped(&element.text),
        "del" => String::new(),
        "f" => latex::fraction(&part("num"), &part("den"), property("type") != Some("noBar")),
        "rad" => latex::root(&part("e"), &part("deg")),
        "sSup" | "sSub" | "sSubSup" => latex::with_scripts(&part("e"), &part("sub"), &part("sup")),
        "sPre" => latex::with_scripts("", &part("sub"), &part("sup")) + &part("e"),
        "limLow" => latex::with_scripts(&part("e"), &part("lim"), ""),
        "limUpp" => latex::with_scripts(&part("e"), "", &part("lim")),
        "nary" => {
            format!("{} {}", latex::with_scripts(property("chr").unwrap_or("∫"), &part("sub"), &part("sup")), part("e"))
        }
        "func" => format!("{} {}", part("fName"), part("e")),
        "acc" => latex::with_accent(&part("e"), property("chr").unwrap_or("^")),
        "bar" => latex::with_accent(&part("e"), "¯"),
        "d" => {
            let sign = |name, usual| latex::escaped(property(name).unwrap_or(usual));
            format!("{}{}{}", sign("begChr", "("), parts(element).join(&sign("sepChr", "|")), sign("endChr", ")"))
        }
        "m" => latex::matrix(element.children.iter().filter(|row| row.name == "mr").map(parts)),
        "eqArr" => latex::matrix(parts(element).into_iter().map(|line| vec![line])),
        _ => all_of(element),
    }
}
