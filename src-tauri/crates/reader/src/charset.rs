//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{self, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

const PIECE_BYTES: usize = 1 << 16;
/// The detector is slow on anything but ASCII, and this many pieces with other bytes tell it enough.
const TELLING_PIECES: usize = 8;

/// UTF-8 is not copied.
pub fn decode<'a>(bytes: &'a [u8], charset: Option<&str>) -> Cow<'a, str> {
    let encoding = charset.and_then(|label| Encoding::for_label(label.as_bytes())).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Allow)
    });
    encoding.decode(bytes).0
}

/// The encoding of a file that is too long to hold.
#[derive(Clone, Copy)]
pub struct Charset(&'static Encoding);

impl Charset {
    pub fn of(mut file: impl Read) -> io::Result<Self> {
        let (mut detector, mut piece, mut telling) = (EncodingDetector::new(Iso2022JpDetection::Deny), Vec::new(), 0);
        while telling < TELLING_PIECES {
            piece.clear();
            let is_last = file.by_ref().take(PIECE_BYTES as u64).read_to_end(&mut piece)? < PIECE_BYTES;
            detector.feed(&piece, is_last);
            telling += if is_last { TELLING_PIECES } else { usize::from(!piece.is_ascii()) };
        }
        Ok(Self(detector.guess(None, Utf8Detection::Allow)))
    }

    /// The file as UTF-8.
    pub fn decoding(self, file: impl Read) -> io::Result<impl Read> {
        let mut decoder = DecodeReaderBytesBuilder::new();
        decoder.encoding(Some(self.0)).bom_override(true).build_with_buffer(file, vec![0; PIECE_BYTES])
    }
}
