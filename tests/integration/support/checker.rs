use std::path::{Path, PathBuf};

use super::test_cache;

/// The folder of the real local checker. It is downloaded into the tests' cache once.
pub async fn cached_checker() -> PathBuf {
    // A second download into the same folder would be refused as busy.
    static ONE_AT_A_TIME: tokio::sync::Mutex<()> = tokio::sync::Mutex::const_new(());
    let _turn = ONE_AT_A_TIME.lock().await;
    let home = test_cache().join("checker-home");
    let installer = footnote_engine::Engine::open_at(&home, env!("CARGO_BIN_EXE_footnote").as_ref()).unwrap();
    installer.parts.install("checker", &Default::default(), &|_, _| {}).await.unwrap();
    installer.turns.checker.folder
}

/// Copies the real local checker into a data folder.
pub async fn install_checker(data_folder: &Path) {
    let (cached, folder) = (cached_checker().await, data_folder.join("models/checker"));
    std::fs::create_dir_all(&folder).unwrap();
    for asset in footnote_setup::CHECKER.assets {
        std::fs::copy(cached.join(asset.name), folder.join(asset.name)).unwrap();
    }
}
