//! Which file each type and operation goes in: one for each section, split where it grows long.

use std::collections::{BTreeMap, VecDeque};

use crate::merge::{Merged, TypeId};
use crate::model::{Kind, Operation};
use crate::naming::Names;
use crate::text::{Case, Namespace, Speller, unfit_for_modules};

/// By the estimates below.
const MOST_LINES: usize = 900;
const NO_SECTION: &str = "general";

/// Files by name, each with what it holds.
pub type Files<T> = Vec<(String, Vec<T>)>;

/// A module's files of models, and its files of calls.
pub type Layout = (Files<TypeId>, Files<usize>);

/// One for each module.
pub fn files(merged: &Merged, names: &Names, speller: &Speller) -> Vec<Layout> {
    let mut models = vec![BTreeMap::<_, Vec<_>>::new(); names.modules.len()];
    for (item, section) in merged.ids().zip(sections(merged)) {
        let (name, lines) = (&names.types[item.0], lines_of(&merged[item].kind));
        let entries = models[merged[item].module.0].entry(section.unwrap_or(NO_SECTION));
        entries.or_default().push(Entry { name, lines, item });
    }
    let mut calls = vec![BTreeMap::<_, Vec<_>>::new(); names.modules.len()];
    for (item, operation) in merged.api.operations.iter().enumerate() {
        let name = &names.methods[item].method;
        let lines = 55 + 10 * operation.parameters.len();
        let entries = calls[operation.module.0].entry(section(operation));
        entries.or_default().push(Entry { name, lines, item });
    }
    let layout = |(models, calls)| (split(models, speller), split(calls, speller));
    models.into_iter().zip(calls).map(layout).collect()
}

#[derive(Clone)]
struct Entry<'a, T> {
    name: &'a str,
    lines: usize,
    item: T,
}

fn section(operation: &Operation) -> &str {
    operation.sections.last().map_or(NO_SECTION, String::as_str)
}

/// For each type, the section of the nearest endpoint of its own module that uses it.
fn sections<'a>(merged: &Merged<'a>) -> Vec<Option<&'a str>> {
    let mut sections = vec![None; merged.types.len()];
    let roots = merged
        .api
        .roots()
        .map(|(id, it, _)| (merged.type_of(id), it));
    let mut pending = VecDeque::from_iter(roots);
    while let Some((id, endpoint)) = pending.pop_front() {
        if sections[id.0].is_none() && merged[id].module == endpoint.module {
            sections[id.0] = Some(section(endpoint));
            pending.extend(merged.uses(id).map(|used| (used, endpoint)));
        }
    }
    sections
}

fn lines_of(kind: &Kind) -> usize {
    match kind {
        Kind::Struct(object) => 22 + 11 * object.fields.len(),
        Kind::Enum(values) => 12 + 3 * values.len(),
        Kind::Union(union) => 15 + 10 * union.variants.len(),
        Kind::Wrapper(_) | Kind::Alias(_) => 5,
    }
}

fn split<T>(sections: BTreeMap<&str, Vec<Entry<'_, T>>>, speller: &Speller) -> Files<T> {
    let mut names = Namespace::new(speller, Case::Snake, unfit_for_modules());
    let mut files: Files<T> = Vec::new();
    for (section, mut entries) in sections {
        entries.sort_by_key(|entry| entry.name);
        let mut lines = 0;
        for (index, entry) in entries.into_iter().enumerate() {
            lines += entry.lines;
            match files.last_mut() {
                Some((_, items)) if index > 0 && lines <= MOST_LINES => items.push(entry.item),
                _ => {
                    let texts = file_names(section, entry.name, speller);
                    files.push((names.take_first(texts), vec![entry.item]));
                    lines = entry.lines;
                }
            }
        }
    }
    files
}

/// Like the volumes of a dictionary, each further file of a section is named after its first
/// entry, with as few words of it as will do.
fn file_names(section: &str, first_entry: &str, speller: &Speller) -> Vec<String> {
    let known = speller.words(section);
    let mut words = speller.words(first_entry);
    words.retain(|word| !known.contains(word));
    let longer = (0..=words.len()).map(|count| format!("{section} {}", words[..count].join(" ")));
    longer.chain([first_entry.into()]).collect()
}
