//! The local checker's files. Their folder may still hold the English-only model of earlier releases, whose files have
//! the same names.

use std::fs;
use std::path::Path;

use footnote_protocol::Result;
use footnote_protocol::parts::Progress;

use crate::{Asset, Bundle};

/// MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7, MIT.
pub const CHECKER: Bundle<'static> = Bundle {
    path: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7/resolve/b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    assets: &[
        CONFIG,
        Asset {
            name: "tokenizer.json",
            bytes: 16_316_151,
            sha256: "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
        },
        Asset {
            name: WEIGHTS,
            bytes: 557_652_046,
            sha256: "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
        },
    ],
};

/// It is downloaded first. So while it is missing, any other file in the folder is the old model's.
const CONFIG: Asset<'static> = Asset {
    name: "config.json",
    bytes: 1093,
    sha256: "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
};
const WEIGHTS: &str = "model.safetensors";
/// Those of cross-encoder/nli-deberta-v3-small.
const OLD_WEIGHTS_BYTES: u64 = 567_605_820;

pub fn progress(folder: &Path) -> Progress {
    let found = CHECKER.progress(folder);
    if is_begun(folder) { found } else { Progress { done: 0, ..found } }
}

pub fn holds_old_model(folder: &Path) -> bool {
    has_size(&folder.join(WEIGHTS), OLD_WEIGHTS_BYTES)
}

/// Call this before a download, which would otherwise go on from half of the old model's file.
pub fn remove_old_model(folder: &Path) -> Result<()> {
    if is_begun(folder) { Ok(()) } else { CHECKER.remove(folder) }
}

fn is_begun(folder: &Path) -> bool {
    has_size(&folder.join(CONFIG.name), CONFIG.bytes)
}

fn has_size(file: &Path, bytes: u64) -> bool {
    fs::metadata(file).is_ok_and(|file| file.len() == bytes)
}
