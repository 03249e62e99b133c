//! Rich Text Format. It is read here because the crates for it drop raised text or tables.

mod table;
mod tokens;

use std::collections::HashMap;

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, WINDOWS_1252};
use footnote_protocol::Result;

use self::table::Table;
use self::tokens::{Token, Tokens};
use super::archive::broken;
use crate::Document;
use crate::structure::inline::{Runs, Style};
use crate::structure::{Structure, in_font};

const DEEPEST_GROUP: usize = 1000;
/// These groups hold no text of the document. So does any other that begins with `\*`.
const NOT_TEXT: [&str; 10] =
    ["colortbl", "stylesheet", "info", "pict", "objdata", "fldinst", "nonshppict", "nonesttables", "xe", "tc"];

pub(super) fn read(bytes: &[u8], name: &str) -> Result<Document> {
    let (mut reader, mut outer) =
        (Reader { format: Format { fallback_bytes: 1, ..Format::default() }, ..Reader::default() }, Vec::new());
    for token in Tokens(bytes) {
        if !matches!(token, Token::Byte(_)) {
            reader.decode();
        }
        match token {
            Token::Open if outer.len() == DEEPEST_GROUP => {
                return Err(broken(name, "its groups are nested too deeply"));
            }
            Token::Open => outer.push(reader.format),
            Token::Close => (reader.format, reader.to_skip) = (outer.pop().unwrap_or_default(), 0),
            _ if reader.format.target == Target::Nowhere => {}
            Token::Word(word, number) => reader.follow(word, number),
            Token::Byte(_) if reader.to_skip > 0 => reader.to_skip -= 1,
            Token::Byte(byte) => reader.bytes.push(byte),
        }
    }
    if !outer.is_empty() {
        return Err(broken(name, "its end is missing"));
    }
    reader.end_paragraph();
    Ok(reader.structure.write())
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Target {
    #[default]
    Body,
    Note,
    Fonts,
    /// The next word decides.
    Starred,
    Nowhere,
}

/// This holds until its group closes.
#[derive(Clone, Copy, Default)]
struct Format {
    target: Target,
    font: i32,
    shift: Style,
    is_struck: bool,
    is_hidden: bool,
    is_in_table: bool,
    heading: Option<usize>,
    /// So many bytes follow a Unicode character, for programs that cannot show it.
    fallback_bytes: usize,
}

#[derive(Default)]
struct Font {
    name: String,
    encoding: Option<&'static Encoding>,
}

#[derive(Default)]
struct Reader {
    structure: Structure,
    format: Format,
    fonts: HashMap<i32, Font>,
    usual_font: i32,
    encoding: Option<&'static Encoding>,
    bytes: Vec<u8>,
    to_skip: usize,
    high_surrogate: Option<u16>,
    paragraph: Runs,
    notes: Runs,
    table: Table,
}

impl Reader {
    fn follow(&mut self, word: &str, number: Option<i32>) {
        let (format, value) = (&mut self.format, number.unwrap_or(1));
        match word {
            "footnote" => {
                (format.target, format.shift) = (Target::Note, Style::Plain);
                self.notes.push("\n", Style::Plain);
            }
            "*" if format.target != Target::Fonts => format.target = Target::Starred,
            _ if word == "*"
                || format.target == Target::Starred
                || NOT_TEXT.contains(&word)
                || is_running_text(word) =>
            {
                format.target = Target::Nowhere
            }
            "fonttbl" => format.target = Target::Fonts,
            "ansicpg" => self.encoding = code_page(value),
            "fcharset" => self.fonts.entry(format.font).or_default().encoding = character_set(value),
            "deff" => (self.usual_font, format.font) = (value, value),
            "f" => format.font = value,
            "plain" => {
                *format =
                    Format { font: self.usual_font, shift: Style::Plain, is_struck: false, is_hidden: false, ..*format }
            }
            "super" => format.shift = Style::Raised,
            "sub" => format.shift = Style::Lowered,
            "up" => format.shift = Style::of_shift(number.unwrap_or(6)),
            "dn" => format.shift = Style::of_shift(number.unwrap_or(6).saturating_neg()),
            "nosupersub" => format.shift = Style::Plain,
            "strike" | "striked" | "deleted" => format.is_struck = value != 0,
            "v" => format.is_hidden = value != 0,
            "pard" => (format.is_in_table, format.heading) = (false, None),
            "intbl" => format.is_in_table = true,
            "outlinelevel" => format.heading = usize::try_from(value).ok().filter(|&level| level < 9),
            "uc" => format.fallback_bytes = value.try_into().unwrap_or(1),
            "u" => self.unicode(value as u16),
            "par" | "sect" if format.target == Target::Body && !format.is_in_table => self.end_paragraph(),
            "cell" => self.table.add_cell(std::mem::take(&mut self.paragraph).into_text()),
            _ => match sign(word) {
                Some(sign) => self.add(sign),
                None => self.table.follow(word, value),
            },
        }
    }

    fn unicode(&mut self, unit: u16) {
        self.to_skip = self.format.fallback_bytes;
        if (0xd800..0xdc00).contains(&unit) {
            self.high_surrogate = Some(unit);
            return;
        }
        let text = String::from_utf16_lossy(&self.high_surrogate.take().into_iter().chain([unit]).collect::<Vec<_>>());
        let font = self.fonts.get(&self.format.font).filter(|_| unit >= 0xf000);
        self.add(&in_font(&text, font.map_or("", |font| &font.name)));
    }

    /// A character may take several bytes, so they are decoded together.
    fn decode(&mut self) {
        if self.bytes.is_empty() {
            return;
        }
        let font = self.fonts.entry(self.format.font).or_default();
        let bytes = std::mem::take(&mut self.bytes);
        let text = font.encoding.or(self.encoding).unwrap_or(WINDOWS_1252).decode_without_bom_handling(&bytes).0;
        if self.format.target == Target::Fonts {
            font.name += text.trim_end_matches(';');
        } else if matches!(font.name.trim(), "Symbol" | "Wingdings") {
            let drawn = in_font(&bytes.iter().copied().map(char::from).collect::<String>(), &font.name);
            self.add(&drawn);
        } else {
            self.add(&text);
        }
    }

    fn add(&mut self, text: &str) {
        let style = if self.format.is_struck { Style::Struck } else { self.format.shift };
        match self.format.target {
            _ if self.format.is_hidden => {}
            Target::Body => self.paragraph.push(text, style),
            Target::Note => self.notes.push(text, style),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        self.structure.table(self.table.take_grid());
        let text = std::mem::take(&mut self.paragraph).into_text();
        match self.format.heading {
            Some(level) => self.structure.heading(level + 1, &text),
            None => self.structure.paragraph(&text),
        }
        self.structure.paragraph(&std::mem::take(&mut self.notes).into_text());
    }
}

fn is_running_text(word: &str) -> bool {
    matches!(word.strip_prefix("header").or(word.strip_prefix("footer")), Some("" | "l" | "r" | "f"))
}

fn sign(word: &str) -> Option<&'static str> {
    Some(match word {
        "line" | "par" => "\n",
        "tab" | "~" | "emspace" | "enspace" | "nestcell" | "nestrow" => " ",
        "_" => "-",
        "emdash" => "—",
        "endash" => "–",
        "bullet" => "•",
        "lquote" => "‘",
        "rquote" => "’",
        "ldblquote" => "“",
        "rdblquote" => "”",
        _ => return None,
    })
}

fn code_page(number: i32) -> Option<&'static Encoding> {
    match number {
        932 => Some(SHIFT_JIS),
        936 => Some(GBK),
        949 => Some(EUC_KR),
        950 => Some(BIG5),
        _ => Encoding::for_label(format!("windows-{number}").as_bytes()),
    }
}

fn character_set(number: i32) -> Option<&'static Encoding> {
    let pages = [
        (128, 932),
        (129, 949),
        (134, 936),
        (136, 950),
        (161, 1253),
        (162, 1254),
        (163, 1258),
        (177, 1255),
        (178, 1256),
        (186, 1257),
        (204, 1251),
        (222, 874),
        (238, 1250),
    ];
    code_page(pages.into_iter().find(|&(set, _)| set == number)?.1)
}
