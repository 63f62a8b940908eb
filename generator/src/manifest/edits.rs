//! A person may rename a type or a method by editing `schemas` or `operations` in the manifest.

use std::collections::{BTreeMap, HashMap};

use super::Manifest;
use super::validity::method_in;
use crate::lock::{Lock, LockedType};

/// The manifest's lock, made to agree with the names outside it.
pub fn apply(manifest: Manifest) -> Lock {
    let mut lock = manifest.lock;
    for (key, entry) in &manifest.operations {
        let Some(locked) = lock.operations.get_mut(key) else {
            continue;
        };
        locked.is_current = true;
        if let Some(method) = entry.method.as_deref().and_then(method_in) {
            locked.method = method.into();
        }
    }

    let mut paths = HashMap::new();
    for (path, locked) in &lock.types {
        paths.extend(locked.origins.keys().map(|id| (id, path)));
    }
    let renamed = manifest.schemas.iter().filter_map(|(key, listed)| {
        let (path, earlier) = (listed.split_once("::")?.1, paths.get(key));
        let is_renamed = earlier.map_or(!lock.types.contains_key(path), |it| *it != path);
        is_renamed.then(|| (key, path, earlier.map(|it| it.to_string())))
    });
    for (key, path, earlier) in Vec::from_iter(renamed) {
        let mut earlier = earlier.and_then(|path| lock.types.get_mut(&path));
        let origin = earlier.as_mut().and_then(|it| it.origins.remove(key));
        let members = LockedType {
            origins: BTreeMap::new(),
            ..earlier.cloned().unwrap_or_default()
        };
        let entry = lock.types.entry(path.into()).or_insert(members);
        entry
            .origins
            .insert(key.clone(), origin.unwrap_or_default());
    }
    lock
}
