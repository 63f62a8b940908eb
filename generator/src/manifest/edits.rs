//! A person may rename a type or a method by editing `schemas` or `operations` in the manifest.

use super::Manifest;
use super::validity::method_in;
use crate::lock::Lock;

/// The manifest's lock, made to agree with the names outside it.
pub fn apply(manifest: Manifest) -> Lock {
    let mut lock = manifest.lock;
    for (key, entry) in &manifest.operations {
        let Some(locked) = lock.operations.get_mut(key) else {
            continue;
        };
        locked.is_current = true;
        let method = entry.method.as_deref().and_then(method_in);
        if let Some(method) = method.filter(|name| *name != locked.method) {
            // Its call is named anew, and its reply and batch method with it.
            (locked.method, locked.call) = (method.into(), String::new());
            locked.provisional = false;
        }
    }

    let homes = lock.paths_by_origin();
    for (key, listed) in &manifest.schemas {
        let (_, listed) = listed.split_once("::").unwrap_or_default();
        let home = homes.get(key);
        if home.map_or(lock.types.contains_key(listed), |path| path == listed) {
            continue;
        }
        let mut earlier = home.and_then(|path| lock.types.get_mut(path));
        let origin = earlier.as_mut().and_then(|entry| entry.origins.remove(key));
        let mut members = earlier.cloned().unwrap_or_default();
        members.origins.clear();
        members.provisional = false;
        let origins = &mut lock.types.entry(listed.into()).or_insert(members).origins;
        origins.insert(key.clone(), origin.unwrap_or_default());
    }
    lock
}
