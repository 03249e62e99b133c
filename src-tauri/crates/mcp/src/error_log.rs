//! The end of a server's error output.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::task::JoinHandle;

use crate::redact::Redactor;

const KEPT_BYTES: usize = 16 << 10;
const READ_BYTES: usize = 64 << 10;
/// Between reads, so that a flood does not take a core.
const PAUSE: Duration = Duration::from_millis(2);

/// Cheap to clone.
#[derive(Clone, Default)]
pub struct ErrorLog(Arc<Mutex<Tail>>);

#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    is_cut: bool,
    redactor: Redactor,
}

impl ErrorLog {
    /// Before each run. What an earlier one said stays, with its own secrets hidden for good.
    pub(crate) fn begin(&self, redactor: Redactor) {
        let earlier = self.text() + "\n";
        *self.tail() = Tail { bytes: earlier.into_bytes(), is_cut: false, redactor };
    }

    pub(crate) fn add(&self, bytes: &[u8]) {
        let mut tail = self.tail();
        tail.bytes.extend_from_slice(bytes);
        let excess = tail.bytes.len().saturating_sub(KEPT_BYTES + tail.redactor.longest());
        tail.bytes.drain(..excess);
        tail.is_cut |= excess > 0;
    }

    pub(crate) fn follow(&self, mut errors: impl AsyncRead + Send + Unpin + 'static) -> JoinHandle<()> {
        let log = self.clone();
        tokio::spawn(async move {
            let mut buffer = vec![0; READ_BYTES];
            while let Ok(length @ 1..) = errors.read(&mut buffer).await {
                log.add(&buffer[..length]);
                tokio::time::sleep(PAUSE).await;
            }
        })
    }

    /// With the server's secrets hidden.
    pub fn text(&self) -> String {
        let tail = self.tail();
        let text = tail.redactor.apply(&String::from_utf8_lossy(&tail.bytes));
        // The cut may have gone through a secret, whose rest would not be recognised.
        let start = if tail.is_cut { text.ceil_char_boundary(tail.redactor.longest()) } else { 0 };
        text[start..].trim().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "")
    }

    fn tail(&self) -> MutexGuard<'_, Tail> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_flood_is_cut_to_its_end_and_leaves_no_part_of_a_secret() {
        let redactor = Redactor::of_all(&[("TOKEN".into(), "zzzzzzzzzz".into())]);
        for padding in 0..11 {
            let (log, flood) = (ErrorLog::default(), "zzzzzzzzzz\n".repeat(3000) + &"-".repeat(padding) + "end");
            log.begin(redactor.clone());
            log.follow(std::io::Cursor::new(flood)).await.unwrap();
            let text = log.text();
            assert!(text.len() <= KEPT_BYTES && text.ends_with("end") && !text.contains('z'));
        }
    }
}
