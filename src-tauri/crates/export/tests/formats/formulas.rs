use footnote_export::html;

use crate::support::*;

#[test]
fn formulas_become_mathml_and_word_s_own_equations() {
    let cases = [
        (r"\frac{a}{b}", "<mfrac>", "<m:f><m:num>"),
        (r"\sqrt[3]{x}", "<mroot>", "<m:rad><m:deg>"),
        (r"\sum_{i=1}^n x_i", "<munderover>", r#"<m:chr m:val="∑"/><m:limLoc m:val="undOvr"/>"#),
        (r"\begin{pmatrix} 1 & 2 \\ 3 & 4 \end{pmatrix}", "<mtable ", r#"<m:endChr m:val=")"/></m:dPr><m:e><m:m>"#),
        (r"(a+b)^2", "<msup>", "<m:sSup><m:e><m:d>"),
        (r"\begin{align} x &= \boxed{2} \end{align}", "<mtable", "<m:m>"),
        (r"\hat{x}", "<mover", "<m:acc>"),
        (r"a < \text{效率 \& b}", "&amp;", "效率"),
    ];
    for (tex, mathml, omml) in cases {
        let paper = paper(&format!("$$\n{tex}\n$$"), &[]);
        assert_has(&html(&paper), &[mathml]);
        assert_has(&word_part(&paper, "document"), &["<m:oMathPara>", omml]);
    }
}

#[test]
fn a_formula_that_is_broken_or_endless_is_shown_as_written() {
    let deep = |opening: &str, closing: &str, count| format!("{}x{}", opening.repeat(count), closing.repeat(count));
    for tex in [
        r"\nosuchcommand{x}".into(),
        deep("{", "", 790),
        deep(r"\sqrt", "", 790),
        deep("x^{", "}", 790),
        deep("{", "}", 9000),
    ] {
        let paper = paper(&format!("```math\n{tex}\n```"), &[]);
        assert_has(&html(&paper), &[&format!("<code>{tex}</code>")]);
        assert_has(&word_part(&paper, "document"), &[&tex]);
    }
}

#[test]
fn a_formula_carries_no_link_or_markup() {
    let html = html(&paper(r"$\href{javascript:alert(1)}{x}$ and $\text{<img src=x>}$", &[]));
    assert!(!html.contains("href=") && !html.contains("<img"), "{html}");
}
