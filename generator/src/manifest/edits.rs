//! A person may rename a type or a method by editing `schemas` or `operations` in the manifest.

use std::collections::{BTreeMap, HashMap};

use super::Manifest;
use super::validity::method_in;
use crate::lock::{Lock, LockedOperation, LockedType};

/// The manifest's lock, made to agree with the names outside it.
pub fn apply(manifest: Manifest) -> Lock {
    let mut lock = manifest.lock;
    for (key, entry) in &manifest.operations {
        let Some(locked) = lock.operations.get_mut(key) else {
            continue;
        };
        locked.is_current = true;
        let method = entry.method.as_deref().and_then(method_in);
        if let Some(method) = method.filter(|it| it != locked.shown_method()) {
            rename_method(locked, method);
        }
    }

    // `schemas` lists the paths that are shown, and the lock goes by those of first names.
    let (mut homes, mut firsts) = (HashMap::new(), HashMap::new());
    for (first, locked) in &lock.types {
        let shown = match first.split_once("::").zip(locked.better_names.last()) {
            Some(((module, _), name)) => format!("{module}::{name}"),
            None => first.clone(),
        };
        let home = |key: &String| (key.clone(), (first.clone(), shown.clone()));
        homes.extend(locked.origins.keys().map(home));
        firsts.insert(shown, first.clone());
    }
    for (key, listed) in &manifest.schemas {
        let Some((_, listed)) = listed.split_once("::") else {
            continue;
        };
        let (home, first) = (homes.get(key), firsts.get(listed));
        if home.map_or(first.is_some(), |(_, shown)| shown == listed) {
            continue;
        }
        let mut earlier = home.and_then(|(first, _)| lock.types.get_mut(first));
        let origin = earlier.as_mut().and_then(|it| it.origins.remove(key));
        let members = LockedType {
            origins: BTreeMap::new(),
            better_names: Vec::new(),
            ..earlier.cloned().unwrap_or_default()
        };
        let path = first.map_or(listed, |it| it).into();
        let entry = lock.types.entry(path).or_insert(members);
        // The edit may ask for the first name back.
        let name = listed.rsplit("::").next().unwrap_or(listed);
        if entry.better_names.last().is_some_and(|it| it != name) {
            entry.better_names.push(name.into());
        }
        entry
            .origins
            .insert(key.clone(), origin.unwrap_or_default());
    }
    lock
}

fn rename_method(locked: &mut LockedOperation, name: &str) {
    match locked.better_names.get_mut(&locked.method) {
        // The edit asks for the first name back.
        Some(better) if name == locked.method => better.push(name.into()),
        _ => {
            locked.better_names.remove(&locked.method);
            locked.method = name.into();
        }
    }
}
