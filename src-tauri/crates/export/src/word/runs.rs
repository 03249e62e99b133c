//! What is inside a paragraph: text, links, equations and footnotes.

use footnote_evidence::{is_chinese, is_han};
use footnote_protocol::{Cite, Inline, SentenceCheck, SourceId, Style};

use super::body::Writer;
use crate::marks::Mark;
use crate::math;
use crate::text::{abridged, escape, set_close, web_address};

/// A page must keep room for its text.
const FOOTNOTE_PASSAGE_CHARS: usize = 240;
const RAISED: &str = r#"<w:rStyle w:val="FootnoteReference"/>"#;
const CODE: &str = r#"<w:rStyle w:val="CodeCharacter"/>"#;

pub fn run(text: &str, properties: &str) -> String {
    // Without the hint, Word sets Chinese quotation marks and dashes in the Western font.
    let hint = if text.contains(is_han) && is_chinese(text) { r#"<w:rFonts w:hint="eastAsia"/>"# } else { "" };
    // The schema wants a style first, and the fonts next.
    let after_style =
        if properties.starts_with("<w:rStyle") { properties.find('>').map_or(0, |end| end + 1) } else { 0 };
    let (style, rest) = properties.split_at(after_style);
    let open = r#"<w:t xml:space="preserve">"#;
    let text =
        escape(text).replace('\n', &format!("</w:t><w:br/>{open}")).replace('\t', &format!("</w:t><w:tab/>{open}"));
    format!("<w:r><w:rPr>{style}{hint}{rest}</w:rPr>{open}{text}</w:t></w:r>")
}

/// As a field, which needs no entry in the package. `url` holds no quotation mark or backslash.
pub fn hyperlink(url: &str, runs: &str) -> String {
    field(&format!("HYPERLINK \"{}\"", escape(url)), runs)
}

/// `runs` are shown until Word works the field out again.
pub fn field(instruction: &str, runs: &str) -> String {
    let sign = |kind: &str| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let instruction = format!(r#"<w:r><w:instrText xml:space="preserve"> {instruction} </w:instrText></w:r>"#);
    format!("{}{instruction}{}{runs}{}", sign("begin"), sign("separate"), sign("end"))
}

pub fn formula(tex: &str, is_alone: bool) -> String {
    match math::parse(tex, is_alone) {
        Some(tree) if is_alone => format!("<m:oMathPara>{}</m:oMathPara>", tree.omml()),
        Some(tree) => tree.omml(),
        None => run(tex, CODE),
    }
}

impl Mark {
    pub(super) fn run(&self) -> String {
        run(&format!("[{}]", self.words), &format!(r#"<w:rStyle w:val="Mark"/><w:color w:val="{}"/>"#, self.colour()))
    }

    fn colour(&self) -> &'static str {
        if self.is_grave { "A3301F" } else { "8A5A00" }
    }

    fn underline(&self) -> String {
        format!(r#"<w:u w:val="{}" w:color="{}"/>"#, if self.is_grave { "wave" } else { "dash" }, self.colour())
    }
}

impl Writer<'_> {
    pub fn runs(&mut self, content: &[Inline], check: Option<&SentenceCheck>, mark: Option<&Mark>) -> String {
        let (mut written, mut follows_citation) = (String::new(), false);
        for inline in set_close(content) {
            let is_citation = matches!(inline, Inline::Citation { .. });
            // Notes 1 and 2 must not read as 12.
            if std::mem::replace(&mut follows_citation, is_citation) && is_citation {
                written += &run(",", RAISED);
            }
            written += &match inline {
                Inline::Text { text, style } => styled(&text, &style, mark),
                Inline::Formula { tex, .. } => formula(&tex, false),
                Inline::Citation { source } => self.footnote(source, check),
                Inline::Break => "<w:r><w:br/></w:r>".into(),
            };
        }
        written
    }

    /// Each passage has one note. A later citation of it only repeats the number.
    fn footnote(&mut self, id: SourceId, check: Option<&SentenceCheck>) -> String {
        let Some(cited) = self.references.get(&id) else {
            return run(&format!(" {}", self.paper.missing_source(id)), "<w:i/>");
        };
        let mut note = format!("<w:r><w:rPr>{RAISED}</w:rPr><w:footnoteRef/></w:r>");
        note += &run(&format!(" {} [{id}]", abridged(&cited.reference.name(), 120)), "");
        if let Some(passage) = cited.passage_of(check).map(|at| &cited.passages[at]) {
            let label = passage.label.as_ref().map(|label| format!(", {label}")).unwrap_or_default();
            note += &run(&format!("{label}: "), "");
            note += &run(&format!("“{}”", abridged(&passage.text, FOOTNOTE_PASSAGE_CHARS)), "");
        }
        if let Some(known) = self.annexes.footnotes.iter().position(|known| *known == note) {
            return field(&format!(r"NOTEREF _Ref{} \h", known + 1), &run(&(known + 1).to_string(), RAISED));
        }
        self.annexes.footnotes.push(note);
        let number = self.annexes.footnotes.len();
        format!(
            r#"<w:bookmarkStart w:id="{number}" w:name="_Ref{number}"/><w:r><w:rPr>{RAISED}</w:rPr><w:footnoteReference w:id="{number}"/></w:r><w:bookmarkEnd w:id="{number}"/>"#
        )
    }
}

fn styled(text: &str, style: &Style, mark: Option<&Mark>) -> String {
    let link = style.link.as_deref().and_then(web_address);
    let properties = [
        (link.is_some(), r#"<w:rStyle w:val="Hyperlink"/>"#),
        (style.code && link.is_none(), CODE),
        (style.bold, "<w:b/>"),
        (style.italic, "<w:i/>"),
        (style.strike, "<w:strike/>"),
    ];
    let properties: String =
        properties.into_iter().filter(|(is_set, _)| *is_set).map(|(_, property)| property).collect();
    let raised = if style.cite == Some(Cite::Raised) { r#"<w:vertAlign w:val="superscript"/>"# } else { "" };
    let written = run(text, &(properties + &mark.map(Mark::underline).unwrap_or_default() + raised));
    link.map_or_else(|| written.clone(), |url| hyperlink(&url, &written))
}
