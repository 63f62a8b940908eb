//! Third-party documents, which may not be committed. The tests that read them are ignored by default.

use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// Infobip's whole document. `INFOBIP_OPENAPI` may name another file for it, from the repository's top.
pub const PUBLISHED: &str = "infobip/openapi.json";

/// A file or folder in `../shared`, beside the repository.
pub fn shared(path: &str) -> PathBuf {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    match env::var_os("INFOBIP_OPENAPI").filter(|_| path == PUBLISHED) {
        Some(file) => top.join(file),
        None => top.join("../shared").join(path),
    }
}

/// Whether the calling test must be skipped for want of `path`, which it then says.
pub fn lacks(path: &str) -> bool {
    let is_named = path == PUBLISHED && env::var_os("INFOBIP_OPENAPI").is_some();
    if is_named || shared(path).exists() {
        return false;
    }
    let remedy = match path {
        PUBLISHED => "set INFOBIP_OPENAPI to a file from `cargo xtask fetch`".into(),
        _ => format!("it needs ../shared/{path}"),
    };
    let test = std::thread::current();
    // The test runner would hide what `eprintln!` prints.
    let _ = writeln!(
        io::stderr(),
        "skipped {}: {remedy}",
        test.name().unwrap_or("a test")
    );
    true
}
