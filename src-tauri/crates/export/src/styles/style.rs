//! The citation styles that come with Footnote, and the user's own CSL files.

use std::collections::HashMap;

use footnote_protocol::{ArchiveProblem, Language, Result, abridged};
use hayagriva::archive::ArchivedStyle;
use hayagriva::citationberg::{IndependentStyle, LayoutRenderingElement as Element, Name, NamesChild, Style};
use resvg::usvg::roxmltree::{Document, Node};

const NAMED: [(&str, ArchivedStyle); 6] = [
    ("apa", ArchivedStyle::AmericanPsychologicalAssociation),
    ("chicago", ArchivedStyle::ChicagoAuthorDate),
    ("mla", ArchivedStyle::ModernLanguageAssociation),
    ("ieee", ArchivedStyle::InstituteOfElectricalAndElectronicsEngineers),
    ("vancouver", ArchivedStyle::NlmCitationSequence),
    ("gb-t-7714", ArchivedStyle::Gb77142015Numeric),
];
/// These limit a style once its macros are written out. Chicago's is among the largest, and is far below both.
const DEPTH: usize = 150;
const ELEMENTS: usize = 20_000_000;

pub struct CitationStyle(pub(super) IndependentStyle);

impl CitationStyle {
    /// Case and punctuation do not matter, so "GB/T 7714" will do.
    pub fn named(name: &str) -> Result<Self> {
        let letters = |name: &str| name.to_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        let style = NAMED
            .iter()
            .find(|(known, _)| letters(known) == letters(name))
            .and_then(|(_, style)| Self::archived(*style));
        let known = NAMED.map(|(name, _)| name).join(", ");
        style.ok_or_else(|| ArchiveProblem::StyleUnknown { name: abridged(name, 200), known }.into())
    }

    /// `path` names the file in an error.
    pub fn from_csl(xml: &str, path: &str) -> Result<Self> {
        let invalid =
            |detail: String| ArchiveProblem::StyleInvalid { path: path.into(), detail: abridged(&detail, 200) };
        let document = Document::parse(xml).map_err(|error| invalid(error.to_string()))?;
        // A macro that calls itself would overflow the stack, which nothing can catch.
        Expansion::of(&document)
            .size(document.root_element(), 0)
            .ok_or_else(|| invalid("its macros never end".into()))?;
        match Style::from_xml(xml).map_err(|error| invalid(error.to_string()))? {
            Style::Independent(style) => Ok(Self::new(style)),
            Style::Dependent(style) => {
                let parent = style.parent_link.href;
                let known = ArchivedStyle::by_id(&parent).and_then(Self::archived);
                Ok(known.ok_or_else(|| invalid(format!("it only points to {parent}")))?)
            }
        }
    }

    pub(crate) fn usual(language: Language) -> Self {
        Self::named(if language == Language::Chinese { "gb-t-7714" } else { "ieee" }).expect("it comes with Footnote")
    }

    fn archived(style: ArchivedStyle) -> Option<Self> {
        if let Style::Independent(style) = style.get() { Some(Self::new(style)) } else { None }
    }

    fn new(mut style: IndependentStyle) -> Self {
        let layouts = [Some(&mut style.citation.layout), style.bibliography.as_mut().map(|list| &mut list.layout)];
        let layouts = layouts.into_iter().flatten().map(|layout| &mut layout.elements);
        style.macros.iter_mut().map(|each| &mut each.children).chain(layouts).for_each(|each| spell_out_names(each));
        Self(style)
    }
}

/// CSL lets a list of names with a label leave out its `name` element. hayagriva then prints no names at all.
fn spell_out_names(elements: &mut [Element]) {
    for element in elements {
        match element {
            Element::Names(names) if names.name().is_none() && names.label().is_some() => {
                names.children.insert(0, NamesChild::Name(Name::default()));
            }
            Element::Group(group) => spell_out_names(&mut group.children),
            Element::Choose(choice) => {
                let branches =
                    [&mut choice.if_].into_iter().chain(&mut choice.else_if).map(|branch| &mut branch.children);
                branches
                    .chain(choice.otherwise.as_mut().map(|rest| &mut rest.children))
                    .for_each(|each| spell_out_names(each));
            }
            _ => {}
        }
    }
}

struct Expansion<'a> {
    macros: HashMap<&'a str, Node<'a, 'a>>,
    sizes: HashMap<&'a str, usize>,
}

impl<'a> Expansion<'a> {
    fn of(document: &'a Document<'a>) -> Self {
        let macros = document.descendants().filter(|node| node.tag_name().name() == "macro");
        let mut named = HashMap::new();
        for node in macros {
            named.entry(node.attribute("name").unwrap_or_default()).or_insert(node);
        }
        Self { macros: named, sizes: HashMap::new() }
    }

    /// Counts the elements in `node` with its macros written out. None if that is past the limits.
    fn size(&mut self, node: Node<'a, 'a>, depth: usize) -> Option<usize> {
        if depth > DEPTH {
            return None;
        }
        let mut size = 1;
        if let Some((&name, &called)) = node.attribute("macro").and_then(|name| self.macros.get_key_value(name)) {
            size += match self.sizes.get(name) {
                Some(known) => *known,
                None => self.size(called, depth + 1)?,
            };
            self.sizes.insert(name, size - 1);
        }
        for child in node.children().filter(Node::is_element) {
            size += self.size(child, depth + 1)?;
        }
        (size <= ELEMENTS).then_some(size)
    }
}
