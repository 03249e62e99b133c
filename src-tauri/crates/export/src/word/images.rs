//! Pictures in the forms that every Word reads. An SVG is drawn as a PNG.

use std::sync::LazyLock;

use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree};

use super::TEXT_WIDTH;
use crate::paper::{Image, SVG};
use crate::text::escape;

/// Of a drawn picture's longer side: 250 to the inch across a page.
const PIXELS: f32 = 1600.0;
/// Word's drawings are measured in 914,400ths of an inch.
const UNITS_PER_PIXEL: f64 = 9525.0;
const WIDEST: f64 = TEXT_WIDTH as f64 * 635.0 * 0.9;
const TALLEST: f64 = 7_200_000.0;
/// A font that lacks a character gives way to whichever is first on the disk, so Chinese is asked for by name.
const CHINESE_FONTS: &str = "'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', 'WenQuanYi Micro Hei', ";
const FONTS: &str = "'Segoe UI', 'Noto Sans', Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif";

pub struct Raster {
    pub extension: &'static str,
    pub bytes: Vec<u8>,
    /// As it is shown, in pixels of 96 to the inch.
    size: (f64, f64),
}

impl Raster {
    /// None for a damaged picture, and for WebP.
    pub fn of(image: &Image) -> Option<Self> {
        let bytes = &image.bytes;
        let pair = |at: usize| <[u8; 2]>::try_from(bytes.get(at..at + 2)?).ok();
        let (width, height) = match image.media_type {
            SVG => return Self::of_svg(bytes),
            // The low halves of its four-byte sizes.
            "image/png" => (u16::from_be_bytes(pair(18)?), u16::from_be_bytes(pair(22)?)),
            "image/gif" => (u16::from_le_bytes(pair(6)?), u16::from_le_bytes(pair(8)?)),
            "image/jpeg" => jpeg_size(bytes)?,
            _ => return None,
        };
        let size = (width.into(), height.into());
        (width > 0 && height > 0).then(|| Self { extension: image.extension(), bytes: bytes.clone(), size })
    }

    pub fn of_svg(svg: &[u8]) -> Option<Self> {
        static SYSTEM_FONTS: LazyLock<FontdbResolver> = LazyLock::new(FontdbResolver::system);
        let svg = str::from_utf8(svg).ok()?;
        let chinese = if svg.contains(footnote_evidence::is_han) { CHINESE_FONTS } else { "" };
        let style_sheet = Some(format!("text {{ font-family: {chinese}{FONTS} }}"));
        let mut resolvers = Resolvers { font: &*SYSTEM_FONTS, ..Resolvers::default() };
        // Code wrote it, and it must not draw the user's files into the document.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree =
            Tree::from_str(svg, &Options { style_sheet, max_depth: 64, ..Options::default() }, &resolvers).ok()?;
        let (width, height) = (tree.size().width(), tree.size().height());
        let scale = PIXELS / width.max(height);
        let mut canvas = Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)?;
        canvas.fill(Color::WHITE);
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut canvas.as_mut());
        Some(Self { extension: "png", bytes: canvas.encode_png().ok()?, size: (width.into(), height.into()) })
    }
}

fn jpeg_size(bytes: &[u8]) -> Option<(u16, u16)> {
    let mut rest = bytes.get(2..)?;
    loop {
        rest = match *rest {
            [0xff, 0xc0..=0xc2, _, _, _, h1, h2, w1, w2, ..] => {
                return Some((u16::from_be_bytes([w1, w2]), u16::from_be_bytes([h1, h2])));
            }
            [0xff, _, high, low, ..] => rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..)?,
            _ => return None,
        };
    }
}

/// `number` counts from 1, and names the picture's relationship.
pub fn drawing(number: usize, description: &str, raster: &Raster) -> String {
    let (width, height) = raster.size;
    let scale = UNITS_PER_PIXEL.min(WIDEST / width).min(TALLEST / height);
    let extent = format!(r#"cx="{:.0}" cy="{:.0}""#, width * scale, height * scale);
    let name = format!(r#"id="{number}" name="Figure {number}" descr="{}""#, escape(description));
    format!(
        r#"<w:r><w:drawing><wp:inline><wp:extent {extent}/><wp:docPr {name}/><a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/picture"><pic:pic><pic:nvPicPr><pic:cNvPr {name}/><pic:cNvPicPr/></pic:nvPicPr><pic:blipFill><a:blip r:embed="image{number}"/><a:stretch><a:fillRect/></a:stretch></pic:blipFill><pic:spPr><a:xfrm><a:off x="0" y="0"/><a:ext {extent}/></a:xfrm><a:prstGeom prst="rect"><a:avLst/></a:prstGeom></pic:spPr></pic:pic></a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"#
    )
}
