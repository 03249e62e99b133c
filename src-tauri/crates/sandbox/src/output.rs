//! What the code prints: both its ends, in bounded memory.

const KEPT_BYTES: usize = 64_000;
/// Room for the line that says how much was left out.
const END_BYTES: usize = KEPT_BYTES / 2 - 50;

#[derive(Default)]
pub struct Ends {
    head: Vec<u8>,
    tail: Vec<u8>,
    pub total_bytes: u64,
}

impl Ends {
    pub fn push(&mut self, piece: &[u8]) {
        self.total_bytes += piece.len() as u64;
        let (first, rest) = piece.split_at(piece.len().min(KEPT_BYTES - self.head.len()));
        self.head.extend_from_slice(first);
        self.tail.extend_from_slice(rest);
        self.tail.drain(..self.tail.len().saturating_sub(KEPT_BYTES));
    }

    pub fn text(&self) -> String {
        let kept = [&self.head[..], &self.tail[..]].concat();
        // Measured as text, since a byte that is not UTF-8 becomes three.
        let text = String::from_utf8_lossy(&kept);
        if text.len() <= KEPT_BYTES {
            return text.into_owned();
        }
        let head = &text[..text.floor_char_boundary(END_BYTES)];
        let tail = &text[text.ceil_char_boundary(text.len() - END_BYTES)..];
        format!("{head}\n[… {} bytes in all …]\n{tail}", self.total_bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(bytes: &[u8]) -> String {
        let mut ends = Ends::default();
        bytes.chunks(1000).for_each(|piece| ends.push(piece));
        ends.text()
    }

    #[test]
    fn what_fits_is_whole_and_the_rest_keeps_both_ends() {
        let fitting = "中".repeat(KEPT_BYTES / 3);
        assert_eq!(kept(fitting.as_bytes()), fitting);
        let long = kept(format!("first{}last", "中".repeat(100_000)).as_bytes());
        assert!(
            long.starts_with("first中")
                && long.ends_with("中last")
                && long.contains("中\n[… 300009 bytes in all …]\n中")
        );
        assert!(long.len() <= KEPT_BYTES && kept(&[0xff; KEPT_BYTES]).len() <= KEPT_BYTES);
    }
}
