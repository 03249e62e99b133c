//! Makes up for what a PDF leaves out of its fonts: the Chinese ones that it only names, and what its glyphs mean.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::font::{FontData, FontQuery, Glyph};
use hayro::hayro_interpret::hayro_cmap::CidFamily;
use skrifa::{FontRef, MetadataProvider};

const SYSTEM_FONTS: [&str; 8] = [
    "/System/Library/Fonts/Supplemental/Songti.ttc",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    r"C:\Windows\Fonts\simsun.ttc",
    r"C:\Windows\Fonts\msyh.ttc",
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
];

static STAND_IN: LazyLock<Option<FontData>> = LazyLock::new(|| {
    let mut paths = SYSTEM_FONTS.iter().map(Path::new).filter(|path| path.is_absolute());
    Some(Arc::new(paths.find_map(|path| std::fs::read(path).ok())?))
});

pub(super) fn with_stand_in() -> InterpreterSettings {
    let settings = InterpreterSettings::default();
    let usual = settings.font_resolver.clone();
    let resolve = move |query: &FontQuery| {
        let FontQuery::Fallback(font) = query else { return usual(query) };
        let family = font.character_collection.as_ref().map(|collection| &collection.family);
        let is_chinese = matches!(family, Some(CidFamily::AdobeGB1 | CidFamily::AdobeCNS1 | CidFamily::AdobeJapan1));
        is_chinese.then(|| Some((STAND_IN.clone()?, 0))).flatten().or_else(|| usual(query))
    };
    InterpreterSettings { font_resolver: Arc::new(resolve), ..settings }
}

/// The letter of each glyph by its font's own character map, for each font that the PDF gives no such map for.
#[derive(Default)]
pub(super) struct OwnLetters(HashMap<u128, HashMap<u32, char>>);

impl OwnLetters {
    pub fn of(&mut self, glyph: &Glyph<'_>) -> Option<char> {
        let Glyph::Outline(glyph) = glyph else { return None };
        let font = glyph.font_data()?;
        let letters = self.0.entry(font.cache_key).or_insert_with(|| letters_of((*font.data).as_ref()));
        letters.get(&glyph.glyph_id().to_u32()).copied()
    }
}

fn letters_of(font: &[u8]) -> HashMap<u32, char> {
    // Radicals and compatibility forms share their glyphs with ordinary characters. Private codes mean nothing.
    let is_ordinary = |code: &u32| !matches!(code, ..0x20 | 0x2e80..0x2fe0 | 0xe000..0xfb00);
    let mut letters = HashMap::new();
    for (code, glyph) in FontRef::new(font).iter().flat_map(|font| font.charmap().mappings()) {
        if let Some(letter) = Some(code).filter(is_ordinary).and_then(char::from_u32) {
            letters.entry(glyph.to_u32()).or_insert(letter);
        }
    }
    letters
}
