//! The pictures that are embedded in a document, in reading order.

use footnote_protocol::{ReaderProblem, Result};

use super::archive::{Archive, target_of, target_of_kind};
use super::xml::Element;

pub(crate) struct Figure {
    pub bytes: Vec<u8>,
    /// Its path in the archive.
    pub part: String,
    pub slide: Option<usize>,
    pub crop: Crop,
    /// How many pictures the document has.
    pub count: usize,
}

/// The shares of a picture that the document cuts off at its left, top, right and bottom.
pub(crate) type Crop = [f64; 4];

/// The path of each picture, with its slide.
type Listed = Vec<(String, Option<usize>, Crop)>;

/// `number` counts from 1.
pub(crate) fn figure(bytes: &[u8], name: &str, number: usize) -> Result<Figure> {
    let none = |count| ReaderProblem::NoSuchPicture { name: name.into(), count };
    let mut archive = Archive::open(bytes, name).map_err(|_| none(0))?;
    let mut listed =
        if archive.has("content.xml") { in_open_document(&mut archive)? } else { in_office(&mut archive)? };
    listed.retain(|(part, ..)| archive.has(part));
    let count = listed.len();
    let (part, slide, crop) = listed.into_iter().nth(number.wrapping_sub(1)).ok_or(none(count))?;
    Ok(Figure { bytes: archive.bytes(&part)?, part, slide, crop, count })
}

fn in_open_document(archive: &mut Archive<'_>) -> Result<Listed> {
    let content = archive.xml("content.xml")?;
    // A frame may hold one picture in several formats, of which the last is the plainest.
    let within = |element: &Element, slide| -> Listed {
        let images = element.all("frame").into_iter().filter_map(|frame| frame.all("image").pop());
        images.filter_map(|image| Some((image.attribute("href")?.into(), slide, Crop::default()))).collect()
    };
    let slides = content.all("page");
    if slides.is_empty() {
        return Ok(within(&content, None));
    }
    Ok(slides.into_iter().zip(1..).flat_map(|(slide, number)| within(slide, Some(number))).collect())
}

fn in_office(archive: &mut Archive<'_>) -> Result<Listed> {
    let relations = archive.relations("")?;
    let Some(main) = target_of_kind(&relations, "officeDocument") else { return Ok(Vec::new()) };
    let root = archive.xml(main)?;
    let Some(slides) = root.child("sldIdLst") else { return in_part(archive, main, None) };
    let (relations, mut listed) = (archive.relations(main)?, Vec::new());
    for (entry, number) in slides.all("sldId").into_iter().zip(1..) {
        if let Some(path) = target_of(&relations, entry) {
            listed.extend(in_part(archive, path, Some(number))?);
        }
    }
    Ok(listed)
}

fn in_part(archive: &mut Archive<'_>, path: &str, slide: Option<usize>) -> Result<Listed> {
    let (root, relations) = (archive.xml(path)?, archive.relations(path)?);
    let drawn = root.all("blipFill").into_iter().filter_map(|fill| {
        let id = fill.child("blip")?.attribute("embed")?;
        let cut = |side| fill.child("srcRect")?.attribute(side)?.parse::<f64>().ok();
        let crop = ["l", "t", "r", "b"].map(|side| cut(side).unwrap_or(0.0) / 100_000.0);
        relations.iter().find(|relation| relation.id == id).map(|found| (&*found.target, crop))
    });
    // Word still writes some pictures in its markup from before 2007.
    let older = root.all("imagedata").into_iter().filter_map(|picture| target_of(&relations, picture));
    let all = drawn.chain(older.map(|part| (part, Crop::default())));
    Ok(all.map(|(part, crop)| (part.into(), slide, crop)).collect())
}
