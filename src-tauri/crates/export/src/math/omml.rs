//! MathML as Office Math, which Word shows and edits as its own equations.

use super::Node;
use crate::text::escape;

const LARGE_OPERATORS: &str = "∑∏∐∫∬∭∮⋀⋁⋂⋃⨁⨂";
const RELATIONS: &str = "=≠≈≡∼≃≅<>≤≥≪≫→←⇒⇔⟹∝∈∉⊂⊆";
const SIGNS: &str = "+−±∓×·⋅÷/∗,;:";
const OPENING: &str = "([{⟨⌊⌈";
const CLOSING: &str = ")]}⟩⌋⌉";
const BARS: &str = "|‖∥";
/// It also bounds how deeply a row of sums can nest.
const TERM_NODES: usize = 24;
const FONT: &str = r#"<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>"#;

impl Node {
    pub fn omml(&self) -> String {
        format!("<m:oMath>{}</m:oMath>", whole(&self.children))
    }

    fn is_operator_in(&self, signs: &str) -> bool {
        self.name == "mo" && self.text.chars().next().is_some_and(|sign| signs.contains(sign))
    }

    /// Its base, and what is below and above that. A node without scripts is its own base.
    fn scripts(&self) -> (&Self, Option<&Self>, Option<&Self>) {
        match (&*self.name, &self.children[..]) {
            ("msub" | "munder", [base, below]) => (base, Some(below), None),
            ("msup" | "mover", [base, above]) => (base, None, Some(above)),
            ("msubsup" | "munderover", [base, below, above]) => (base, Some(below), Some(above)),
            _ => (self, None, None),
        }
    }
}

/// LibreOffice shows an error where an operator lacks an operand, as in a cell that begins with `=` or in `x^*`.
fn whole(nodes: &[Node]) -> String {
    let is_infix = |node: &Node| node.is_operator_in(RELATIONS) || node.is_operator_in(SIGNS);
    let blank = |is_needed: bool| if is_needed { run("\u{200b}", "<m:nor/>") } else { String::new() };
    let lacks_first = nodes.first().is_none_or(|first| is_infix(first) && !first.is_operator_in("+−±"));
    blank(lacks_first) + &sequence(nodes) + &blank(nodes.last().is_some_and(is_infix))
}

fn sequence(mut nodes: &[Node]) -> String {
    let mut written = String::new();
    while let [first, rest @ ..] = nodes {
        nodes = rest;
        if first.scripts().0.is_operator_in(LARGE_OPERATORS) {
            // MathML leaves a sum's terms beside it, and Office Math wants them inside.
            let end = rest.iter().take(TERM_NODES).take_while(|node| !node.is_operator_in(RELATIONS)).count();
            let (terms, after) = rest.split_at(end);
            written += &large_operator(first, terms);
            nodes = after;
        } else if let Some((inside, close, after)) = first.is_operator_in(OPENING).then(|| closed(rest)).flatten() {
            let (bracket, below, above) = close.scripts();
            written += &scripted(&delimited(&first.text, inside, &bracket.text), below, above);
            nodes = after;
        } else {
            written += &element(first);
        }
    }
    written
}

/// What is inside a bracket that was just opened, its partner, and what follows. In `(a+b)^2` the partner bears the power.
fn closed(nodes: &[Node]) -> Option<(&[Node], &Node, &[Node])> {
    let mut depth = 1;
    let end = nodes.iter().position(|node| {
        depth += i32::from(node.is_operator_in(OPENING)) - i32::from(node.scripts().0.is_operator_in(CLOSING));
        depth == 0
    })?;
    Some((&nodes[..end], &nodes[end], &nodes[end + 1..]))
}

fn delimited(open: &str, inside: &[Node], close: &str) -> String {
    let properties = format!(r#"<m:begChr m:val="{}"/><m:endChr m:val="{}"/>"#, escape(open), escape(close));
    format!("<m:d><m:dPr>{properties}</m:dPr><m:e>{}</m:e></m:d>", whole(inside))
}

/// `base` is written already.
fn scripted(base: &str, below: Option<&Node>, above: Option<&Node>) -> String {
    let name = match (below, above) {
        (None, None) => return base.into(),
        (Some(_), None) => "sSub",
        (None, Some(_)) => "sSup",
        (Some(_), Some(_)) => "sSubSup",
    };
    let scripts = below.map(|node| slot("sub", node)).into_iter().chain(above.map(|node| slot("sup", node)));
    format!("<m:{name}><m:e>{base}</m:e>{}</m:{name}>", scripts.collect::<String>())
}

fn element(node: &Node) -> String {
    let upright = r#"<m:sty m:val="p"/>"#;
    match (&*node.name, &node.children[..]) {
        ("mi", _) if node.text.chars().count() == 1 && node.attribute("mathvariant").is_none() => run(&node.text, ""),
        // Set as text, a bracket needs no partner.
        ("mo", _) if [BARS, OPENING, CLOSING].iter().any(|signs| node.is_operator_in(signs)) => {
            run(&node.text, "<m:nor/>")
        }
        ("mi" | "mn" | "mo", _) => run(&node.text.replace(['\u{2061}', '\u{2062}'], ""), upright),
        ("mtext", _) => run(&node.text, "<m:nor/>"),
        ("mspace", _) => match node.attribute("width") {
            Some(width) if width.starts_with("0.") => run("\u{2009}", "<m:nor/>"),
            Some(width) if !width.starts_with(['-', '0']) => run("\u{2003}", "<m:nor/>"),
            _ => String::new(),
        },
        ("mfrac", [above, below]) => {
            let has_no_bar = node.attribute("linethickness").is_some_and(|thickness| matches!(thickness, "0" | "0pt"));
            let properties = if has_no_bar { r#"<m:fPr><m:type m:val="noBar"/></m:fPr>"# } else { "" };
            format!("<m:f>{properties}{}{}</m:f>", slot("num", above), slot("den", below))
        }
        ("msqrt", inside) => {
            format!(r#"<m:rad><m:radPr><m:degHide m:val="1"/></m:radPr><m:deg/><m:e>{}</m:e></m:rad>"#, whole(inside))
        }
        ("mroot", [base, degree]) => format!("<m:rad>{}{}</m:rad>", slot("deg", degree), slot("e", base)),
        ("msub" | "msup" | "msubsup", [base, ..]) => scripted(&argument(base), node.scripts().1, node.scripts().2),
        ("mmultiscripts", [base, before, below, above]) if before.name == "mprescripts" => {
            format!("<m:sPre>{}{}{}</m:sPre>", slot("sub", below), slot("sup", above), slot("e", base))
        }
        ("munder", [base, below]) => stacked(&slot("e", base), below, false, false),
        ("mover", [base, above]) => stacked(&slot("e", base), above, true, node.attribute("accent").is_some()),
        ("munderover", [base, below, above]) => {
            stacked(&format!("<m:e>{}</m:e>", stacked(&slot("e", base), below, false, false)), above, true, false)
        }
        ("mtable", rows) => matrix(rows),
        ("mphantom", _) => String::new(),
        ("menclose", inside) if node.attribute("notation") == Some("box") => {
            format!("<m:borderBox><m:e>{}</m:e></m:borderBox>", whole(inside))
        }
        (_, inside) => fenced(inside).unwrap_or_else(|| sequence(inside)),
    }
}

fn run(text: &str, properties: &str) -> String {
    let properties = if properties.is_empty() { String::new() } else { format!("<m:rPr>{properties}</m:rPr>") };
    match text {
        "" => String::new(),
        _ => format!(r#"<m:r>{properties}{FONT}<m:t xml:space="preserve">{}</m:t></m:r>"#, escape(text)),
    }
}

fn slot(name: &str, node: &Node) -> String {
    format!("<m:{name}>{}</m:{name}>", argument(node))
}

fn argument(node: &Node) -> String {
    match &*node.name {
        "mrow" => fenced(&node.children).unwrap_or_else(|| whole(&node.children)),
        "mo" => run(&node.text, "<m:nor/>"),
        _ => whole(std::slice::from_ref(node)),
    }
}

fn large_operator(node: &Node, terms: &[Node]) -> String {
    let (sign, below, above) = node.scripts();
    let place = if matches!(&*node.name, "munder" | "mover" | "munderover") { "undOvr" } else { "subSup" };
    let limit =
        |name: &str, limit: Option<&Node>| limit.map_or_else(|| format!("<m:{name}/>"), |limit| slot(name, limit));
    format!(
        r#"<m:nary><m:naryPr><m:chr m:val="{}"/><m:limLoc m:val="{place}"/><m:subHide m:val="{}"/><m:supHide m:val="{}"/></m:naryPr>{}{}<m:e>{}</m:e></m:nary>"#,
        escape(&sign.text),
        u8::from(below.is_none()),
        u8::from(above.is_none()),
        limit("sub", below),
        limit("sup", above),
        whole(terms),
    )
}

/// `base` is written already.
fn stacked(base: &str, script: &Node, is_above: bool, is_accent: bool) -> String {
    let (side, other_side, limit) = if is_above { ("top", "bot", "limUpp") } else { ("bot", "top", "limLow") };
    if script.is_operator_in("‾_¯\u{305}\u{332}") {
        format!(r#"<m:bar><m:barPr><m:pos m:val="{side}"/></m:barPr>{base}</m:bar>"#)
    } else if script.is_operator_in("⏞⏟") {
        let properties = format!(
            r#"<m:chr m:val="{}"/><m:pos m:val="{side}"/><m:vertJc m:val="{other_side}"/>"#,
            escape(&script.text)
        );
        format!("<m:groupChr><m:groupChrPr>{properties}</m:groupChrPr>{base}</m:groupChr>")
    } else if is_accent && script.name == "mo" {
        format!(r#"<m:acc><m:accPr><m:chr m:val="{}"/></m:accPr>{base}</m:acc>"#, escape(combining(&script.text)))
    } else {
        format!("<m:{limit}>{base}{}</m:{limit}>", slot("lim", script))
    }
}

fn combining(accent: &str) -> &str {
    match accent {
        "^" | "ˆ" => "\u{302}",
        "~" | "˜" => "\u{303}",
        "ˉ" | "\u{304}" => "\u{305}",
        "˙" => "\u{307}",
        "¨" => "\u{308}",
        "ˇ" => "\u{30c}",
        "→" => "\u{20d7}",
        other => other,
    }
}

/// What `\left` and `\right`, a matrix or cases make: brackets that grow with what is between them.
fn fenced(nodes: &[Node]) -> Option<String> {
    let [open, inside @ .., close] = nodes else { return None };
    Some(delimited(fence(open, OPENING)?, inside, fence(close, CLOSING)?))
}

/// Empty for the invisible one that closes cases.
fn fence<'a>(node: &'a Node, signs: &str) -> Option<&'a str> {
    let sign = node.text.trim_matches(['\u{2063}', '\u{200b}']);
    let is_bracket = sign.is_empty() || node.is_operator_in(signs) || node.is_operator_in(BARS);
    (node.name == "mo" && is_bracket && node.attribute("stretchy") != Some("false")).then_some(sign)
}

fn matrix(rows: &[Node]) -> String {
    let width = rows.iter().map(|row| row.children.len()).max().unwrap_or_default();
    let column = |at: usize| {
        let style = rows.iter().find_map(|row| row.children.get(at)?.attribute("style")).unwrap_or_default();
        let side = ["right", "left"].into_iter().find(|side| style.contains(&format!("text-align: {side}")));
        format!(r#"<m:mc><m:mcPr><m:count m:val="1"/><m:mcJc m:val="{}"/></m:mcPr></m:mc>"#, side.unwrap_or("center"))
    };
    let row = |row: &Node| {
        let cell = |at| format!("<m:e>{}</m:e>", whole(row.children.get(at).map_or(&[], |cell: &Node| &cell.children)));
        format!("<m:mr>{}</m:mr>", (0..width).map(cell).collect::<String>())
    };
    let (columns, rows): (String, String) = ((0..width).map(column).collect(), rows.iter().map(row).collect());
    if width == 0 { String::new() } else { format!("<m:m><m:mPr><m:mcs>{columns}</m:mcs></m:mPr>{rows}</m:m>") }
}
