//! The files that are compiled into the generator, so that it works outside its checkout.

/// A path from the top of the folder, with `/`, and the file's text.
type File = (&'static str, &'static str);

/// The table of the runtime's parts, and of their dependencies.
pub const PARTS: &str = include_str!("../runtime/parts.toml");

/// The hand-written code that is copied into crates, sorted by path.
pub fn runtime() -> impl Iterator<Item = File> {
    include!(concat!(env!("OUT_DIR"), "/runtime.rs")).into_iter()
}

/// Infobip's settings, overlays and extensions, sorted by path.
pub fn profile() -> impl Iterator<Item = File> {
    include!(concat!(env!("OUT_DIR"), "/infobip.rs")).into_iter()
}
