//! The parts of a zip archive, within a limit on what they unpack to.

use std::fmt::Display;
use std::io::{self, Cursor, Read, Write};

use footnote_protocol::{FileProblem, Problem, ReaderProblem, Result};
use url::Url;
use zip::ZipArchive;

use super::xml::Element;

/// Pictures are not unpacked with the text, and do not count.
pub(super) const UNPACKED_MEGABYTES: usize = 150;

pub(super) struct Archive<'a> {
    pub name: &'a str,
    zip: ZipArchive<Cursor<&'a [u8]>>,
    bytes_left: u64,
}

/// What a part of an Office file refers to.
pub(super) struct Relation {
    pub id: String,
    /// The last word of its type, such as `slide` or `hyperlink`.
    pub kind: String,
    /// A part's path, or an outside address.
    pub target: String,
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8], name: &'a str) -> Result<Self> {
        let zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| broken(name, error))?;
        Ok(Self { name, zip, bytes_left: (UNPACKED_MEGABYTES << 20) as u64 })
    }

    pub fn has(&self, path: &str) -> bool {
        self.zip.index_for_name(path).is_some()
    }

    pub fn bytes(&mut self, path: &str) -> Result<Vec<u8>> {
        let index = self.zip.index_for_name(path).ok_or_else(|| broken(self.name, format!("{path} is missing")))?;
        let mut bytes = Vec::new();
        self.unpack(index, &mut bytes)?;
        Ok(bytes)
    }

    pub fn text(&mut self, path: &str) -> Result<String> {
        let bytes = self.bytes(path)?;
        Ok(crate::decode(&bytes, str::from_utf8(&bytes).is_ok().then_some("utf-8")).into())
    }

    pub fn xml(&mut self, path: &str) -> Result<Element> {
        Element::parse(&self.text(path)?).map_err(|error| broken(self.name, format!("{path}: {error}")))
    }

    /// Empty if there is no such part.
    pub fn optional_xml(&mut self, path: Option<&str>) -> Result<Element> {
        path.filter(|path| self.has(path)).map_or_else(|| Ok(Element::default()), |path| self.xml(path))
    }

    /// Those of the archive itself, if `part` is empty. They are in the order of their ids.
    pub fn relations(&mut self, part: &str) -> Result<Vec<Relation>> {
        let (folder, file) = part.split_at(part.rfind('/').map_or(0, |slash| slash + 1));
        let list = self.optional_xml(Some(&format!("{folder}_rels/{file}.rels")))?;
        let relation = |element: &Element| {
            let (target, is_outside) =
                (element.attribute("Target")?, element.attribute("TargetMode") == Some("External"));
            Some(Relation {
                id: element.attribute("Id")?.into(),
                kind: element.attribute("Type")?.rsplit('/').next()?.into(),
                target: if is_outside { target.into() } else { resolved(part, target)? },
            })
        };
        let mut relations: Vec<Relation> = list.children.iter().filter_map(relation).collect();
        relations.sort_by(|one, other| in_order(&one.id).cmp(&in_order(&other.id)));
        Ok(relations)
    }

    /// For before a library unpacks it with no limit of its own.
    pub fn check_size(&mut self) -> Result<()> {
        for index in 0..self.zip.len() {
            let path = self.zip.name_for_index(index).and_then(|path| path.ok()).unwrap_or_default();
            if !path.contains("/media/") && !path.starts_with("Pictures/") {
                self.unpack(index, &mut io::sink())?;
            }
        }
        Ok(())
    }

    fn unpack(&mut self, index: usize, into: &mut impl Write) -> Result<()> {
        let name = self.name;
        let too_large = || Problem::from(FileProblem::TooLarge { name: name.into(), megabytes: UNPACKED_MEGABYTES });
        let entry = self.zip.by_index(index).map_err(|error| broken(name, error))?;
        if entry.size() > self.bytes_left {
            return Err(too_large());
        }
        // The declared size may lie.
        let size = io::copy(&mut entry.take(self.bytes_left + 1), into).map_err(|error| broken(name, error))?;
        self.bytes_left = self.bytes_left.checked_sub(size).ok_or_else(too_large)?;
        Ok(())
    }
}

pub(super) fn target_of_kind<'a>(relations: &'a [Relation], kind: &str) -> Option<&'a str> {
    relations.iter().find(|relation| relation.kind == kind).map(|relation| relation.target.as_str())
}

pub(super) fn target_of<'a>(relations: &'a [Relation], element: &Element) -> Option<&'a str> {
    let id = element.relation()?;
    let found = relations.binary_search_by_key(&in_order(id), |relation| in_order(&relation.id));
    found.ok().map(|at| relations[at].target.as_str())
}

/// So that `rId9` comes before `rId10`.
fn in_order(id: &str) -> (usize, &str) {
    (id.len(), id)
}

/// The path of the part that `reference` names from within `part`.
pub(super) fn resolved(part: &str, reference: &str) -> Option<String> {
    let address = Url::parse("zip:/").ok()?.join(part).ok()?.join(reference).ok()?;
    // The decoder for forms is the one at hand, so the signs that are special to it are escaped first.
    let path = address.path().trim_start_matches('/').replace('+', "%2B").replace('&', "%26").replace('=', "%3D");
    url::form_urlencoded::parse(path.as_bytes()).next().map(|(path, _)| path.into())
}

pub(super) fn broken(name: &str, detail: impl Display) -> Problem {
    ReaderProblem::DocumentBroken { name: name.into(), detail: detail.to_string().chars().take(200).collect() }.into()
}
