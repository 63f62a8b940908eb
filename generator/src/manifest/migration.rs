//! Reading a manifest of version 1.
//!
//! There a type or a method had a first name, by which the lock knew it, and could have a list of
//! better ones. The last of those was the one that rustdoc showed, and it is the one that stays.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::lock::Lock;

/// Words from the server's code. A name that has one is chosen anew, unless a user asked for it.
const LEFTOVERS: [&str; 5] = ["Dto", "ApiModel", "DocsSchema", "Pushko", "Iam"];

/// The keys that only version 1 has.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Version1 {
    lock: OldLock,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct OldLock {
    /// False if it was written before there were better names.
    has_better_names: bool,
    types: BTreeMap<String, OldEntry<Vec<String>>>,
    /// An operation has a list for each of its first names.
    operations: BTreeMap<String, OldEntry<BTreeMap<String, Vec<String>>>>,
}

#[derive(Deserialize)]
struct OldEntry<T> {
    better_names: Option<T>,
}

impl Version1 {
    /// Brings `lock`, which is the rest of the same file, to today's form.
    pub fn migrate(self, lock: &mut Lock) {
        let mut old = self.lock;
        for (path, mut entry) in std::mem::take(&mut lock.types) {
            let better = old
                .types
                .remove(&path)
                .and_then(|old| old.better_names?.pop());
            entry.provisional = !old.has_better_names || (better.is_none() && has_leftover(&path));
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
            let better = old.operations.remove(key).and_then(|old| old.better_names);
            let optional = entry.reply.iter_mut().chain(&mut entry.batch_method);
            for name in optional.chain([&mut entry.method, &mut entry.call]) {
                if let Some(shown) = better.as_ref().and_then(|all| all.get(name)?.last()) {
                    name.clone_from(shown);
                }
            }
            entry.provisional = !old.has_better_names;
        }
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
    let letters = |text: &str| {
        text.replace(|c: char| !c.is_alphanumeric(), "")
            .to_lowercase()
    };
    let dropped = |(key, name): (&String, &String)| {
        let key = letters(key);
        let (start, end) = key.split_once(&letters(name))?;
        Some((start.to_owned(), end.to_owned()))
    };
    let mut uses = BTreeMap::<_, usize>::new();
    for ends in members.iter().filter_map(dropped) {
        *uses.entry(ends).or_default() += 1;
    }
    let is_chosen = |member: &(&String, &String)| {
        let is_generated = |ends| uses[&ends] > 1 || has_leftover(member.1);
        member.1.starts_with(char::is_uppercase) && !dropped(*member).is_some_and(is_generated)
    };
    let chosen = members.iter().filter(is_chosen);
    chosen
        .map(|(key, name)| (key.clone(), name.clone()))
        .collect()
}
