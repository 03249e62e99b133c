//! What the targets share: valid containers around the fuzzer's bytes, and what must hold of any result.

pub mod containers;
pub mod documents;
pub mod tables;

/// For readers that the product runs in a child or under `catch_unwind`. Only a panic in our own code is a finding.
pub fn tolerate_panics_of_libraries() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| match panic.location() {
        Some(place) if place.file().contains("registry") => eprintln!("a library panicked at {place}"),
        _ => report(panic),
    }));
}
