//! The pictures within a document.

use std::io::{Cursor, Write};

use footnote_reader::look_at;
use image::{ImageFormat, Rgb, RgbImage};
use zip::write::SimpleFileOptions;

use crate::office::{relations, zip};

#[test]
fn what_the_author_cropped_away_is_not_shown() {
    let fill = r#"<w:document><pic:blipFill><a:blip r:embed="r1"/><a:srcRect l="25000" b="50000"/></pic:blipFill></w:document>"#;
    let parts = zip(&[
        ("_rels/.rels", &relations(&[("officeDocument", "word/document.xml")])),
        ("word/_rels/document.xml.rels", &relations(&[("image", "a.png")])),
        ("word/document.xml", fill),
    ]);
    let (mut png, mut docx) = (Cursor::new(Vec::new()), zip::ZipWriter::new_append(Cursor::new(parts)).unwrap());
    let is_kept = |x, y| x >= 20 && y < 20;
    RgbImage::from_fn(80, 40, |x, y| Rgb([u8::from(is_kept(x, y)); 3])).write_to(&mut png, ImageFormat::Png).unwrap();
    docx.start_file("word/a.png", SimpleFileOptions::default()).unwrap();
    docx.write_all(png.get_ref()).unwrap();
    let seen = look_at(docx.finish().unwrap().into_inner(), "a.docx", 1, None).unwrap();
    assert_eq!(image::load_from_memory(&seen.bytes).unwrap().into_rgb8(), RgbImage::from_pixel(60, 20, Rgb([1; 3])));
}
