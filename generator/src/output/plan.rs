//! Compares generated files with a folder, and decides which files there are the generator's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Deserialize;

use super::{JOURNAL, MANIFEST, STAGING, failed, unless_missing};
use crate::diagnostic::{Diagnostic, Error};
use crate::emit::MARK;

/// What it takes to bring a folder up to date.
pub struct Plan<'a> {
    pub(super) folder: &'a Path,
    /// The files that earlier runs say they wrote.
    pub(super) owned: BTreeSet<String>,
    /// By path from the folder.
    pub changes: BTreeMap<String, Change<'a>>,
}

/// A file that is not as it should be. What is `None` is missing, or is no longer needed.
pub struct Change<'a> {
    pub old: Option<Vec<u8>>,
    pub new: Option<&'a str>,
}

/// The part of a manifest, or of a journal, that lists files.
#[derive(Deserialize)]
struct Listing {
    files: BTreeSet<String>,
}

impl<'a> Plan<'a> {
    /// Refuses a plan that would touch anything that the generator did not write.
    pub fn new(folder: &'a Path, files: &'a BTreeMap<String, String>) -> Result<Self, Error> {
        let refuse = |cause| Err(Diagnostic::about(folder, cause).into());
        if folder.exists() && !folder.is_dir() {
            return refuse("--out must be a folder, but this is a file");
        }
        let mut plan = Self {
            folder,
            owned: BTreeSet::new(),
            changes: BTreeMap::new(),
        };
        for name in [MANIFEST, &format!("{STAGING}/{JOURNAL}")] {
            let text = plan.read(name)?.unwrap_or_default();
            if let Ok(Listing { files }) = serde_json::from_slice(&text) {
                plan.owned.extend(files.into_iter().chain([name.into()]));
            }
        }
        if (plan.read("Cargo.toml")?).is_some_and(|old| !plan.may_replace("Cargo.toml", &old)) {
            let cause = "this folder holds a crate that the generator did not write; give --out a folder of its own";
            return refuse(cause);
        }

        let faults = (files.iter()).filter_map(|(name, new)| plan.compare(name, new).err());
        // Every file under a linked folder names that link.
        Error::if_any(faults.collect::<BTreeSet<_>>())?;
        let is_stale = |name: &&String| !files.contains_key(*name) && !name.starts_with(STAGING);
        for name in plan.owned.iter().filter(is_stale) {
            // Anyone can edit a manifest, so a file must also say itself that it was generated.
            let old = plan.read(name).unwrap_or_default();
            if old.as_deref().is_some_and(is_marked) {
                plan.changes.insert(name.clone(), Change { old, new: None });
            }
        }
        Ok(plan)
    }

    /// The files that are no longer needed.
    pub fn removed(&self) -> impl Iterator<Item = &String> {
        (self.changes.iter()).filter_map(|(name, change)| change.new.is_none().then_some(name))
    }

    fn compare(&mut self, name: &str, text: &'a str) -> Result<(), Diagnostic> {
        let (old, new) = (self.read(name)?, Some(text));
        match &old {
            Some(old) if old == text.as_bytes() => {}
            Some(old) if !self.may_replace(name, old) => {
                let cause = "the generator did not write this file and will not replace it; move it, or choose another --out";
                return Err(Diagnostic::about(&self.folder.join(name), cause));
            }
            _ => drop(self.changes.insert(name.into(), Change { old, new })),
        }
        Ok(())
    }

    fn may_replace(&self, name: &str, old: &[u8]) -> bool {
        self.owned.contains(name) || is_marked(old)
    }

    /// The contents of a plain file inside the folder, if there is one by that name.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        // One spelling for each file: `src//lib.rs` must not pass for a second, stale one.
        let is_plain = |part: &str| Path::new(part).file_name() == Some(part.as_ref());
        if !name.split('/').all(is_plain) {
            let cause = "this path does not stay inside --out";
            return Err(Diagnostic::new(name, "", cause));
        }
        let (mut path, last) = (self.folder.to_owned(), name.matches('/').count());
        for (depth, part) in name.split('/').enumerate() {
            path.push(part);
            let entry = unless_missing(fs::symlink_metadata(&path));
            let Some(entry) = entry.map_err(failed(&path, "read"))? else {
                return Ok(None);
            };
            let cause = if entry.is_symlink() {
                "this is a symbolic link, and the generator writes through none; remove it"
            } else if depth < last && !entry.is_dir() {
                "the crate needs a folder here; move this file"
            } else if depth == last && !entry.is_file() {
                "the crate needs a file here; move this"
            } else {
                continue;
            };
            return Err(Diagnostic::about(&path, cause));
        }
        fs::read(&path).map(Some).map_err(failed(&path, "read"))
    }
}

fn is_marked(contents: &[u8]) -> bool {
    let first_line = contents.split(|byte| *byte == b'\n').next();
    String::from_utf8_lossy(first_line.unwrap_or_default()).contains(MARK)
}
