use std::path::{Path, PathBuf};

pub fn test_cache() -> PathBuf {
    std::env::var_os("FOOTNOTE_TEST_CACHE").expect("scripts/test sets FOOTNOTE_TEST_CACHE").into()
}

/// Copies the real embedding model into a data folder. It is downloaded into the tests' cache once.
pub async fn install_embedder(data_folder: &Path) {
    let home = test_cache().join("embedder-home");
    let installer = footnote_engine::Engine::open_at(&home, env!("CARGO_BIN_EXE_footnote").as_ref()).unwrap();
    installer.parts.install("embedder", &Default::default(), &|_, _| {}).await.unwrap();
    std::fs::create_dir_all(data_folder.join("models/embedder")).unwrap();
    for asset in footnote_setup::EMBEDDER.assets {
        let file = Path::new("models/embedder").join(asset.name);
        std::fs::copy(home.join(&file), data_folder.join(&file)).unwrap();
    }
}
