//! The one module that writes to disk.
//!
//! Changed files are first written to a staging folder, so a full disk changes nothing, and then
//! renamed into place, the manifest last. A journal in that folder names the files of a run that
//! did not finish, so the next run knows them as its own.

mod plan;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use rayon::prelude::*;

pub use self::plan::Plan;
use crate::diagnostic::Diagnostic;
use crate::manifest::FILE as MANIFEST;

const STAGING: &str = ".codegen-staging";
const JOURNAL: &str = "journal.json";

impl Plan<'_> {
    /// Makes the folder hold the generated files.
    pub fn apply(&self) -> Result<(), Diagnostic> {
        let staging = self.folder.join(STAGING);
        if !self.changes.is_empty() {
            fs::create_dir_all(&staging).map_err(failed(&staging, "created"))?;
            let done = self.apply_through(&staging);
            // This succeeds only if no journal was written, and so nothing was changed.
            let _ = fs::remove_dir(&staging);
            done?;
        }
        unless_missing(fs::remove_dir_all(&staging)).map_err(failed(&staging, "removed"))?;
        Ok(())
    }

    fn apply_through(&self, staging: &Path) -> Result<(), Diagnostic> {
        let stage = tempfile::tempdir_in(staging).map_err(failed(staging, "written"))?;
        self.stage(stage.path())?;
        let files: BTreeSet<_> = self.owned.iter().chain(self.changes.keys()).collect();
        let journal = serde_json::json!({ "files": files }).to_string();
        replace(&staging.join(JOURNAL), journal.as_bytes())?;
        self.removed().try_for_each(|name| self.remove(name))?;
        move_contents(stage.path(), self.folder)
    }

    /// Writes each new text to `stage`, by the path that it has in the crate.
    fn stage(&self, stage: &Path) -> Result<(), Diagnostic> {
        let changes = self.changes.iter();
        let texts: Vec<_> = (changes.filter_map(|(name, file)| Some((name, file.new?)))).collect();
        let folders = texts.iter().filter_map(|(name, _)| name.rsplit_once('/'));
        for name in folders.map(|(folder, _)| folder).collect::<BTreeSet<_>>() {
            let path = self.folder.join(name);
            fs::create_dir_all(stage.join(name)).map_err(failed(&path, "created"))?;
        }
        texts.into_par_iter().try_for_each(|(name, text)| {
            fs::write(stage.join(name), text).map_err(failed(&self.folder.join(name), "written"))
        })
    }

    /// Removes a file, and each folder that this leaves empty.
    fn remove(&self, name: &str) -> Result<(), Diagnostic> {
        let path = self.folder.join(name);
        unless_missing(fs::remove_file(&path)).map_err(failed(&path, "removed"))?;
        let mut folders = name.rmatch_indices('/').map(|(end, _)| &name[..end]);
        // The first that is not empty ends it.
        let _ = folders.try_for_each(|folder| fs::remove_dir(self.folder.join(folder)));
        Ok(())
    }
}

/// Moves all that `stage` holds into `folder`, the manifest last. A new folder moves as a whole.
fn move_contents(stage: &Path, folder: &Path) -> Result<(), Diagnostic> {
    let entries = fs::read_dir(stage).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(failed(stage, "read"))?;
    entries.sort_by_cached_key(|entry| (entry.file_name() == MANIFEST, entry.file_name()));
    for entry in entries {
        let (staged, path) = (entry.path(), folder.join(entry.file_name()));
        if staged.is_dir() && path.is_dir() {
            move_contents(&staged, &path)?;
        } else {
            fs::rename(staged, &path).map_err(failed(&path, "written"))?;
        }
    }
    Ok(())
}

/// Creates the folder, waits until no other run is writing to it, and keeps others out until the
/// result is dropped. The system lets go if the process dies.
pub fn lock(folder: &Path) -> Result<Option<fs::File>, Diagnostic> {
    // `Plan::new` says what is wrong with that.
    if folder.is_file() {
        return Ok(None);
    }
    fs::create_dir_all(folder).map_err(failed(folder, "created"))?;
    // Only Unix can lock a folder itself.
    let file = if cfg!(unix) {
        fs::File::open(folder)
    } else {
        fs::File::create(folder.join(".codegen-lock"))
    };
    let locked = file.and_then(|file| fs4::FileExt::lock(&file).map(|()| Some(file)));
    locked.map_err(failed(folder, "locked"))
}

/// Gives a file new contents all at once, or leaves it as it was.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<(), Diagnostic> {
    let write = || {
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        fs::create_dir_all(&folder)?;
        // In a folder, since a temporary file itself would be private to its owner.
        let stage = tempfile::tempdir_in(folder)?;
        let staged = stage.path().join("new");
        fs::write(&staged, bytes)?;
        fs::rename(staged, path)
    };
    write().map_err(failed(path, "written"))
}

fn failed(path: &Path, action: &str) -> impl Fn(io::Error) -> Diagnostic {
    move |error| Diagnostic::about(path, format!("cannot be {action}: {error}"))
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
