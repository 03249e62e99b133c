//! An e-book, in the order of its spine.

use std::collections::{HashMap, HashSet};

use footnote_protocol::{ReaderProblem, Result};

use super::archive::{Archive, broken, resolved};
use super::properties;
use crate::structure::Structure;
use crate::{Document, html};

pub(super) const CONTAINER: &str = "META-INF/container.xml";

pub(super) fn read(archive: &mut Archive<'_>) -> Result<Document> {
    let (name, container) = (archive.name, archive.xml(CONTAINER)?);
    let path = container.all("rootfile").into_iter().find_map(|file| file.attribute("full-path"));
    let path = path.ok_or_else(|| broken(name, "it names no package"))?;
    let package = archive.xml(path)?;
    let items: HashMap<_, _> = package.all("item").into_iter().map(|item| (item.attribute("id"), item)).collect();
    // Books without DRM list their scrambled fonts here too.
    let encryption = archive.optional_xml(Some("META-INF/encryption.xml"))?;
    let encrypted: HashSet<_> =
        encryption.all("CipherReference").into_iter().filter_map(|part| resolved("", part.attribute("URI")?)).collect();

    let mut book = Structure::default();
    for item in package.all("itemref").into_iter().filter_map(|entry| items.get(&entry.attribute("idref"))) {
        let Some(chapter) = item.attribute("href").and_then(|reference| resolved(path, reference)) else { continue };
        if encrypted.contains(&chapter) {
            return Err(ReaderProblem::CopyProtected { name: name.into() }.into());
        } else if item.attribute("media-type").is_none_or(|kind| !kind.starts_with("image/")) {
            book.append(html::read_chapter(&archive.text(&chapter)?, name)?);
        }
    }
    let metadata = package.child("metadata").unwrap_or(&package);
    Ok(Document { published: properties::published(metadata), ..properties::describe(book.write(), metadata) })
}
