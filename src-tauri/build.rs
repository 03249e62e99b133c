fn main() {
    // The UI is embedded, and its files are named by their hashes, so a new build of it only adds and removes files.
    println!("cargo::rerun-if-changed=../ui/dist");
    tauri_build::build();
}
