//! What Footnote needs from the head of a GGUF file.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use footnote_protocol::{FileProblem, ModelProblem, Problem, Result};

/// Writers put the model's sizes before its vocabulary, which is what makes the metadata long.
const HEAD_BYTES: u64 = 1 << 20;
const STRING: u64 = 8;
const ARRAY: u64 = 9;

/// The context that the model was trained for, if the file says. An error unless it is a GGUF file.
pub fn trained_context(file: &Path) -> Result<Option<usize>> {
    let path = file.display().to_string();
    let head = read_head(file).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Problem::from(FileProblem::Missing { path: path.clone() }),
        kind => Problem::from(FileProblem::Unreadable { path: path.clone(), detail: kind.to_string() }),
    })?;
    Ok(Metadata(head.strip_prefix(b"GGUF").ok_or(ModelProblem::FileInvalid { path })?).context_length())
}

fn read_head(file: &Path) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    // Opening a pipe would wait for ever.
    if file.metadata()?.is_file() {
        File::open(file)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    }
    Ok(head)
}

/// The bytes that are still to be read.
struct Metadata<'a>(&'a [u8]);

impl<'a> Metadata<'a> {
    fn context_length(mut self) -> Option<usize> {
        let (_version, _tensors, entries) = (self.number(4)?, self.number(8)?, self.number(8)?);
        for _ in 0..entries {
            let (key, kind) = (self.string()?, self.number(4)?);
            if key.ends_with(b".context_length") {
                return self.number(width(kind)?)?.try_into().ok().filter(|&tokens| tokens > 0);
            }
            let (kind, count) = if kind == ARRAY { (self.number(4)?, self.number(8)?) } else { (kind, 1) };
            for _ in 0..count {
                if kind == STRING { self.string() } else { self.take(width(kind)?) }?;
            }
        }
        None
    }

    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn number(&mut self, width: usize) -> Option<u64> {
        Some(self.take(width)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let length = self.number(8)?.try_into().ok()?;
        self.take(length)
    }
}

/// Of a number of this kind, in bytes.
fn width(kind: u64) -> Option<usize> {
    match kind {
        0 | 1 | 7 => Some(1),
        2 | 3 => Some(2),
        4..=6 => Some(4),
        10..=12 => Some(8),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_context_is_found_past_other_entries_and_a_damaged_head_gives_none() {
        let (short, long) = (|number: u32| number.to_le_bytes().to_vec(), |number: u64| number.to_le_bytes().to_vec());
        let text = |text: &str| [long(text.len() as u64), text.into()].concat();
        let head = |tags: u64| {
            let counts = [short(3), long(0), long(3)].concat();
            let tags = [text("general.tags"), short(9), short(8), long(tags), text("a"), text("b")].concat();
            let blocks = [text("llama.block_count"), short(4), short(30)].concat();
            [counts, tags, blocks, text("llama.context_length"), short(4), short(8192)].concat()
        };
        let sound = head(2);
        assert_eq!(Metadata(&sound).context_length(), Some(8192));
        assert!((0..sound.len()).all(|cut| Metadata(&sound[..cut]).context_length().is_none()));
        assert_eq!(Metadata(&head(u64::MAX)).context_length(), None);
    }
}
