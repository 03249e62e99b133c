//! A page's formulas as LaTeX, whether they are MathML, MathJax, KaTeX or pictures.

use dom_query::{Element, NodeRef};

use super::role::attribute;
use crate::structure::latex;

/// Returns the formula that this element is. It is empty for a drawing of a formula whose source stands beside it.
pub(super) fn formula_in(node: &NodeRef, element: &Element) -> Option<String> {
    let class = || attribute(element, "class").unwrap_or_default();
    let source = match &*element.name.local {
        "math" => source_in(node).unwrap_or_else(|| all_of(node)),
        "script" if attribute(element, "type")?.starts_with("math/tex") => node.text().into(),
        "img" if class().contains("math") || class().contains("latex") => attribute(element, "alt")?.into(),
        "span" | "div" if class().starts_with("MathJax") && is_before_source(node) => String::new(),
        _ => return None,
    };
    Some(latex::formula(&source))
}

/// MathJax 2 puts a preview and a drawing before the script that holds the source.
fn is_before_source(node: &NodeRef) -> bool {
    let following = std::iter::successors(node.next_element_sibling(), NodeRef::next_element_sibling);
    following.take(2).any(|next| next.attr("type").is_some_and(|kind| kind.starts_with("math/tex")))
}

fn source_in(math: &NodeRef) -> Option<String> {
    let is_tex =
        |node: &NodeRef| node.attr("encoding").is_some_and(|encoding| encoding.to_lowercase().ends_with("tex"));
    let annotations = math.element_children().into_iter().flat_map(|semantics| semantics.element_children());
    annotations.filter(is_tex).map(|annotation| annotation.text().into()).next()
}

fn all_of(node: &NodeRef) -> String {
    let mut written = String::new();
    for part in node.children_it(false).map(|child| latex_of(&child)) {
        // Two numbers side by side must not become one.
        if written.ends_with(char::is_numeric) && part.starts_with(char::is_numeric) {
            written += "\\,";
        }
        written += &part;
    }
    written
}

fn latex_of(node: &NodeRef) -> String {
    let Some(name) = node.node_name() else { return latex::escaped(node.text().trim()) };
    let parts = || node.element_children().iter().map(latex_of).collect::<Vec<_>>();
    let three = || {
        let mut parts = parts().into_iter();
        std::array::from_fn::<String, 3, _>(|_| parts.next().unwrap_or_default())
    };
    match name.rsplit(':').next().unwrap_or_default() {
        "annotation" | "annotation-xml" | "mphantom" => String::new(),
        "mspace" => " ".into(),
        "mtext" => format!("\\text{{{}}}", latex::escaped(&node.text())),
        "msqrt" => latex::root(&all_of(node), ""),
        "mtable" => {
            let cells = |row: &NodeRef| row.element_children().iter().map(all_of).collect();
            latex::matrix(node.element_children().iter().map(cells))
        }
        "mfenced" => format!("{}{}{}", node.attr_or("open", "("), parts().join(", "), node.attr_or("close", ")")),
        kind @ ("mfrac" | "mroot" | "msup" | "msub" | "munder" | "mover" | "msubsup" | "munderover") => {
            let [first, second, third] = three();
            match kind {
                "mfrac" => latex::fraction(
                    &first,
                    &second,
                    !matches!(node.attr("linethickness").as_deref(), Some("0" | "0px" | "0pt")),
                ),
                "mroot" => latex::root(&first, &second),
                "msup" => latex::with_scripts(&first, "", &second),
                "mover" => latex::with_accent(&first, &second),
                _ => latex::with_scripts(&first, &second, &third),
            }
        }
        _ => all_of(node),
    }
}
