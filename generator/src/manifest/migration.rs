//! Reading a manifest of version 1.
//!
//! There a type or a method had a first name, by which the lock knew it, and could have a list of
//! better ones. The last of those was the one that rustdoc showed, and it is the one that stays.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde_json::Value;

use crate::lock::Lock;
use crate::text::letters;

/// Words from the server's code. A name that has one is chosen anew, unless a user asked for it.
const LEFTOVERS: [&str; 5] = ["Dto", "ApiModel", "DocsSchema", "Pushko", "Iam"];

/// Brings `lock` to today's form. `old` is the same lock as JSON, with the keys that only version 1 has.
pub fn migrate(lock: &mut Lock, old: &Value) {
    let shown = |names: &Value| Some(names.as_array()?.last()?.as_str()?.to_owned());
    lock.is_migrated = true;
    // The first release had no better names, so the rules have yet to be applied to its crates.
    let is_older = old["has_better_names"] != true;
    for (path, mut entry) in std::mem::take(&mut lock.types) {
        let better = shown(&old["types"][&path]["better_names"]);
        entry.provisional = is_older || (better.is_none() && has_leftover(&path));
        entry.variants = chosen_variants(&entry.members);
        let path = match path.split_once("::").zip(better) {
            Some(((module, _), name)) => format!("{module}::{name}"),
            None => path,
        };
        // An entry that a pin has emptied may have shown the same name.
        if !(entry.origins.is_empty() && lock.types.contains_key(&path)) {
            lock.types.insert(path, entry);
        }
    }
    for (key, entry) in &mut lock.operations {
        let optional = entry.reply.iter_mut().chain(&mut entry.batch_method);
        for name in optional.chain([&mut entry.method, &mut entry.call]) {
            if let Some(better) = shown(&old["operations"][key]["better_names"][&*name]) {
                *name = better;
            }
        }
        entry.provisional = is_older;
    }
}

fn has_leftover(name: &str) -> bool {
    LEFTOVERS.iter().any(|word| name.contains(word))
}

/// Those of a type's members that may be variants which a user renamed. The others are chosen anew.
///
/// The generator spelt a variant as its key, without the ends that the keys had in common. So it gave
/// the names that drop the same ends as some other does.
fn chosen_variants(members: &BTreeMap<String, String>) -> BTreeMap<String, String> {
    let dropped = |(key, name): (&String, &String)| {
        let key = letters(key);
        let (start, end) = key.split_once(&letters(name))?;
        Some((start.to_owned(), end.to_owned()))
    };
    let uses = members.iter().filter_map(dropped).counts();
    let mut chosen = members.clone();
    chosen.retain(|key, name| {
        let is_generated = |ends| uses[&ends] > 1 || has_leftover(name);
        name.starts_with(char::is_uppercase) && !dropped((key, name)).is_some_and(is_generated)
    });
    chosen
}
