//! The optional parts that Footnote installs and starts when the user asks. Dropping any future here cancels it, and
//! leaves nothing that the next call cannot take up.

pub mod checker;
pub mod conda;
pub mod containers;
pub mod disk;
mod download;
mod health;
mod local;
mod searxng;
pub mod text;

use footnote_protocol::parts::{Progress, Stage};

pub use checker::CHECKER;
pub use disk::blocking;
pub use download::{Asset, Bundle};
pub use local::{Lease, ListedModel, LocalRuntime, Mirrors, Release, RuntimeOptions, tokens_a_second};
pub use searxng::{PrivateSearxng, usual_region};

/// Hears how far an installation has come.
pub type Report<'a> = &'a (dyn Fn(Stage, Progress) + Sync);

/// Where a bundle's `path` is, unless `downloads.mirror` names another place.
pub const HUB: &str = "https://huggingface.co";

/// sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2, Apache-2.0.
pub const EMBEDDER: Bundle<'static> = Bundle {
    path: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2/resolve/e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    assets: &[
        Asset {
            name: "config.json",
            bytes: 645,
            sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
        },
        Asset {
            name: "tokenizer.json",
            bytes: 9_081_518,
            sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
        },
        Asset {
            name: "model.safetensors",
            bytes: 470_641_600,
            sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
        },
    ],
};

/// The sizes come from the network, and so may overflow.
fn sum_of<'a>(pieces: impl Iterator<Item = &'a Progress>) -> Progress {
    pieces.fold(Progress::default(), |sum, piece| Progress {
        done: sum.done.saturating_add(piece.done),
        total: sum.total.saturating_add(piece.total),
    })
}

/// Compiles only if the window can run these as tasks.
#[cfg(test)]
fn _futures_are_send(searxng: PrivateSearxng, local: LocalRuntime, net: footnote_net::Net) -> impl Send {
    async move {
        let choice = footnote_protocol::parts::ModelChoice::Listed { id: String::new() };
        let _ = (searxng.install(&net, None, usual_region(), &|_, _| {}).await, searxng.start(&net).await);
        let _ = (searxng.view().await, searxng.is_running().await, searxng.stop().await, searxng.remove().await);
        let _ =
            (local.install(&net, &Mirrors::default(), &choice, &|_, _| {}).await, local.lease(&net, "", None).await);
        let _ = (local.remove("").await, local.remove_all().await);
    }
}
