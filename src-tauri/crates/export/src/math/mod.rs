//! LaTeX as a tree of MathML, which HTML writes out and Word translates.

mod omml;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use crate::text::escape;

const TEX_BYTES: usize = 4000;
const COMMANDS_AND_GROUPS: usize = 800;
const DEPTH: usize = 48;
/// The converter recurses for each brace and command. Only the pages that it touches are really used.
const STACK_BYTES: usize = 256 << 20;
/// Each formula would number its lines from 1, and the converter knows no `\boxed`.
const RESPELLINGS: [(&str, &str); 7] = [
    ("{align}", "{aligned}"),
    ("{align*}", "{aligned}"),
    ("{gather}", "{gathered}"),
    ("{gather*}", "{gathered}"),
    ("{equation}", "{gathered}"),
    ("{equation*}", "{gathered}"),
    (r"\boxed{", r"\underline{"),
];
const ELEMENTS: &str = "math mi mn mo mtext mspace mrow mfrac msqrt mroot msub msup msubsup munder mover munderover \
    mmultiscripts mprescripts mtable mtr mtd mpadded mphantom menclose";
const ATTRIBUTES: &str = "display displaystyle scriptlevel mathvariant linethickness stretchy symmetric largeop form \
    movablelimits accent accentunder lspace rspace minsize maxsize width height depth voffset notation style";

/// It holds only the elements and attributes above, so a formula can carry no link.
#[derive(Default)]
pub struct Node {
    name: String,
    attributes: Vec<(String, String)>,
    text: String,
    children: Vec<Node>,
}

/// None if it is not sound LaTeX, or is too long. It is then shown as it was written.
pub fn parse(tex: &str, is_display: bool) -> Option<Node> {
    if tex.len() > TEX_BYTES || tex.matches(['\\', '{', '(', '[']).count() > COMMANDS_AND_GROUPS {
        return None;
    }
    let tex = &RESPELLINGS.iter().fold(tex.to_owned(), |tex, (written, meant)| tex.replace(written, meant));
    let convert = || {
        let converter = LatexToMathML::new(MathCoreConfig { allow_unreliable_rendering: true, ..Default::default() });
        let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
        Some(converter.ok()?.convert_with_local_state(tex, display).ok()?.mathml)
    };
    let mathml = std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, convert).ok()?.join().ok()?
    });
    tree(&mathml?)
}

fn tree(mathml: &str) -> Option<Node> {
    let (mut reader, mut open) = (Reader::from_str(mathml), vec![Node::default()]);
    loop {
        match reader.read_event().ok()? {
            Event::Start(_) if open.len() > DEPTH => return None,
            Event::Start(start) => open.push(Node::opened(&start)),
            Event::Empty(start) => open.last_mut()?.adopt(Node::opened(&start)),
            Event::End(_) => {
                let closed = open.pop()?;
                open.last_mut()?.adopt(closed);
            }
            Event::Text(text) => open.last_mut()?.text.push_str(&text),
            Event::GeneralRef(name) => open.last_mut()?.text.push_str(&unescape(&format!("&{};", &*name)).ok()?),
            Event::Eof => return open.pop()?.children.pop(),
            _ => {}
        }
    }
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|listed| listed == word)
}

impl Node {
    fn opened(start: &BytesStart<'_>) -> Self {
        let known = start.attributes().flatten().filter(|attribute| is_among(ATTRIBUTES, attribute.key.0));
        let attributes = known.map(|attribute| (attribute.key.0.into(), attribute.value.into_owned())).collect();
        Self { name: start.name().0.into(), attributes, ..Self::default() }
    }

    /// Of an element that is not MathML, only the text is kept.
    fn adopt(&mut self, child: Self) {
        if is_among(ELEMENTS, &child.name) { self.children.push(child) } else { self.text.push_str(&child.text) }
    }

    fn attribute(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn mathml(&self) -> String {
        let Self { name, attributes, text, children } = self;
        let attributes: String =
            attributes.iter().map(|(key, value)| format!(" {key}=\"{}\"", escape(value))).collect();
        format!(
            "<{name}{attributes}>{}{}</{name}>",
            escape(text),
            children.iter().map(Self::mathml).collect::<String>()
        )
    }
}
