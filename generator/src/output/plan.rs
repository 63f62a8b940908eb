//! Compares generated files with a folder, and decides which files there are the generator's.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Component, Path};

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

pub enum Change<'a> {
    Create(&'a str),
    Replace { old: Vec<u8>, new: &'a str },
    Remove,
}

/// The part of a manifest, or of a journal, that lists files.
#[derive(Deserialize)]
struct Listing {
    files: BTreeSet<String>,
}

impl<'a> Plan<'a> {
    /// Refuses a plan that would touch anything that the generator did not write.
    pub fn new(folder: &'a Path, files: &'a BTreeMap<String, String>) -> Result<Self, Error> {
        if folder.exists() && !folder.is_dir() {
            return Err(Diagnostic::new(
                folder.display(),
                "",
                "--out must be a folder, but this is a file",
            )
            .into());
        }
        let mut plan = Self {
            folder,
            owned: BTreeSet::new(),
            changes: BTreeMap::new(),
        };
        for name in [MANIFEST, &format!("{STAGING}/{JOURNAL}")] {
            if let Some(Ok(Listing { files })) =
                plan.read(name)?.map(|bytes| serde_json::from_slice(&bytes))
            {
                plan.owned
                    .extend(files.into_iter().chain([name.to_owned()]));
            }
        }
        if plan
            .read("Cargo.toml")?
            .is_some_and(|old| !plan.may_replace("Cargo.toml", &old))
        {
            let cause = "this folder holds a crate that the generator did not write; give --out a folder of its own";
            return Err(Diagnostic::new(folder.display(), "", cause).into());
        }

        let faults = files
            .iter()
            .filter_map(|(name, new)| plan.compare(name, new).err());
        // Every file under a linked folder names that link.
        let faults: BTreeSet<_> = faults.collect();
        if !faults.is_empty() {
            return Err(Error::new(faults));
        }
        // Anyone can edit a manifest, so a file must also say itself that it was generated.
        for name in plan
            .owned
            .iter()
            .filter(|name| !files.contains_key(*name) && !name.starts_with(STAGING))
        {
            if matches!(plan.read(name), Ok(Some(old)) if is_marked(&old)) {
                plan.changes.insert(name.clone(), Change::Remove);
            }
        }
        Ok(plan)
    }

    fn compare(&mut self, name: &str, new: &'a str) -> Result<(), Diagnostic> {
        let change = match self.read(name)? {
            None => Change::Create(new),
            Some(old) if old == new.as_bytes() => return Ok(()),
            Some(old) if self.may_replace(name, &old) => Change::Replace { old, new },
            Some(_) => {
                let cause = "the generator did not write this file and will not replace it; move it, or choose another --out";
                return Err(Diagnostic::new(self.folder.join(name).display(), "", cause));
            }
        };
        self.changes.insert(name.to_owned(), change);
        Ok(())
    }

    fn may_replace(&self, name: &str, old: &[u8]) -> bool {
        self.owned.contains(name) || is_marked(old)
    }

    /// The contents of a plain file inside the folder, if there is one by that name.
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Diagnostic> {
        let fault = |path: &Path, cause| Err(Diagnostic::new(path.display(), "", cause));
        // One spelling for each file: `src//lib.rs` must not pass for a second, stale one.
        let is_plain = |part: &str| {
            Path::new(part)
                .components()
                .eq([Component::Normal(part.as_ref())])
        };
        if !name.split('/').all(is_plain) {
            return fault(Path::new(name), "this path does not stay inside --out");
        }
        let mut path = self.folder.to_owned();
        let mut parts = name.split('/').peekable();
        while let Some(part) = parts.next() {
            path.push(part);
            let Some(entry) =
                unless_missing(fs::symlink_metadata(&path)).map_err(failed(&path, "read"))?
            else {
                return Ok(None);
            };
            match parts.peek() {
                _ if entry.is_symlink() => {
                    return fault(
                        &path,
                        "this is a symbolic link, and the generator writes through none; remove it",
                    );
                }
                Some(_) if !entry.is_dir() => {
                    return fault(&path, "the crate needs a folder here; move this file");
                }
                None if !entry.is_file() => {
                    return fault(&path, "the crate needs a file here; move this");
                }
                _ => {}
            }
        }
        fs::read(&path).map(Some).map_err(failed(&path, "read"))
    }
}

fn is_marked(contents: &[u8]) -> bool {
    let first_line = contents
        .split(|byte| *byte == b'\n')
        .next()
        .unwrap_or_default();
    String::from_utf8_lossy(first_line).contains(MARK)
}
