//! A stand-in for the Chinese fonts that many PDFs name and do not embed.

use std::path::Path;
use std::sync::{Arc, LazyLock};

use hayro::hayro_interpret::InterpreterSettings;
use hayro::hayro_interpret::font::{FontData, FontQuery};
use hayro::hayro_interpret::hayro_cmap::CidFamily;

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
