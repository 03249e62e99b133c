//! A part of an archive as a tree. Names lose their prefixes, which differ between writers.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::DEPTH;

#[derive(Default)]
pub(super) struct Element {
    pub name: String,
    /// Only what stands directly in it.
    pub text: String,
    pub children: Vec<Element>,
    attributes: Vec<(String, String)>,
    /// How much of its parent's text comes before it.
    pub offset: usize,
}

impl Element {
    /// The root, or what is wrong with the markup.
    pub fn parse(xml: &str) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut reader, mut open) = (Reader::from_str(xml), Vec::<Self>::new());
        reader.config_mut().expand_empty_elements = true;
        loop {
            let depth = open.len();
            match (reader.read_event()?, open.last_mut()) {
                (Event::Start(_), _) if depth >= DEPTH => return Err("its elements nest too deeply".into()),
                (Event::Start(tag), _) => open.push(Self::opened_by(&tag)),
                (Event::End(_), _) => match (open.pop().unwrap_or_default(), open.last_mut()) {
                    (closed, Some(parent)) => parent.children.push(Self { offset: parent.text.len(), ..closed }),
                    (root, None) => return Ok(root),
                },
                (Event::Text(text), Some(element)) => element.text += &text.decode()?,
                (Event::CData(text), Some(element)) => element.text += &text.decode()?,
                (Event::GeneralRef(entity), Some(element)) => match entity.resolve_char_ref()? {
                    Some(character) => element.text.push(character),
                    None => element.text += resolve_predefined_entity(&entity.decode()?).unwrap_or(" "),
                },
                (Event::Eof, _) => return Err("it is cut short".into()),
                _ => {}
            }
        }
    }

    fn opened_by(tag: &BytesStart<'_>) -> Self {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let mut attributes = tag.attributes();
        let attributes = attributes.with_checks(false).flatten().filter_map(|attribute| {
            Some((text(attribute.key.as_ref()), attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into()))
        });
        Self { name: text(tag.local_name().as_ref()), attributes: attributes.collect(), ..Self::default() }
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(key, _)| key.rsplit(':').next() == Some(name));
        found.map(|(_, value)| value.as_str())
    }

    /// Its `r:id`, which may stand beside a plain `id`.
    pub fn relation(&self) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key.ends_with(":id")).map(|(_, value)| value.as_str())
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// The `val` of a child, which is how Office writes a property.
    pub fn property(&self, name: &str) -> Option<&str> {
        self.child(name)?.attribute("val")
    }

    /// The outermost elements of this name within it, in order.
    pub fn all(&self, name: &str) -> Vec<&Self> {
        let (mut found, mut ahead) = (Vec::new(), self.content().iter().rev().collect::<Vec<_>>());
        while let Some(element) = ahead.pop() {
            if element.name == name {
                found.push(element);
            } else {
                ahead.extend(element.content().iter().rev());
            }
        }
        found
    }

    /// Its children. Office saves a text box in two forms, for new and old programs, of which this gives one.
    pub fn content(&self) -> &[Self] {
        match self.children.first() {
            Some(first) if self.name == "AlternateContent" => std::slice::from_ref(first),
            _ => &self.children,
        }
    }
}
