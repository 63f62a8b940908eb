//! Third-party documents, which may not be committed. The tests that read them are ignored by default.

use std::env;
use std::path::{Path, PathBuf};

/// Infobip's whole document. `INFOBIP_OPENAPI` may name another file for it, from the repository's top.
pub const PUBLISHED: &str = "infobip/openapi.json";

/// A file or folder in `../shared`, beside the repository. The calling test fails if it is missing.
pub fn shared(path: &str) -> PathBuf {
    let top = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let found = match env::var_os("INFOBIP_OPENAPI").filter(|_| path == PUBLISHED) {
        Some(file) => top.join(file),
        None => top.join("../shared").join(path),
    };
    assert!(
        found.exists(),
        "this test needs {}; see docs/testing.md",
        found.display()
    );
    found
}
