//! Remembering a run's configuration and overlays, so that a later run does not forget them unnoticed.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::terminal::quoted;
use crate::lock::RunFiles;

/// The files by their paths from `out`, which stay true wherever the repository is checked out.
pub fn record(out: &Path, config: Option<&Path>, overlays: &[PathBuf]) -> RunFiles {
    let from_out = |file: &Path| relative(file, out).iter().map(OsStr::display).join("/");
    RunFiles {
        config: config.map(from_out),
        overlays: overlays.iter().map(|file| from_out(file)).collect(),
    }
}

/// The options of the `earlier` run, as they are typed here, if today's lacks any of them. Another
/// configuration in the place of the earlier one is a choice, not a slip.
pub fn forgotten(earlier: &RunFiles, today: &RunFiles, out: &Path) -> Option<String> {
    let lacks_config = earlier.config.is_some() && today.config.is_none();
    let lacks_overlay = (earlier.overlays.iter()).any(|file| !today.overlays.contains(file));
    let option = |name: &str, file: &String| {
        let path = relative(&resolved(out).join(file), Path::new("."));
        format!(" --{name} {}", quoted(path))
    };
    let config = earlier.config.iter().map(|file| option("config", file));
    let overlays = earlier.overlays.iter().map(|file| option("overlay", file));
    (lacks_config || lacks_overlay).then(|| config.chain(overlays).collect())
}

fn relative(path: &Path, folder: &Path) -> PathBuf {
    let path = resolved(path);
    pathdiff::diff_paths(&path, resolved(folder)).unwrap_or(path)
}

/// Without links and `..`, as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or(path.into());
    let existing = path.ancestors().find_map(|start| {
        let rest = path.strip_prefix(start).ok()?;
        Some(start.canonicalize().ok()?.iter().chain(rest).collect())
    });
    existing.unwrap_or(path)
}
