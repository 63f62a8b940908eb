//! Which file each type and operation goes in: one for each section, split where it grows long.

use std::collections::{BTreeMap, VecDeque};

use crate::model::{Api, Kind, Operation, TypeId};
use crate::naming::{Case, Namespace, Speller, unfit_for_modules};

/// By the estimates below.
const MOST_LINES: usize = 900;
const NO_SECTION: &str = "general";

/// Files by name, each with what it holds.
pub type Files<T> = Vec<(String, Vec<T>)>;

/// The files of one module.
pub struct Layout<'a> {
    pub models: Files<TypeId>,
    pub calls: Files<&'a Operation>,
}

/// One for each module.
pub fn layouts<'a>(api: &'a Api, speller: &Speller) -> Vec<Layout<'a>> {
    let mut models = vec![BTreeMap::<_, Vec<_>>::new(); api.modules.len()];
    for (id, section) in api.types.ids().zip(sections(api)) {
        let def = &api.types[id];
        let entry = Entry {
            name: &def.name,
            lines: lines_of(&def.kind),
            item: id,
        };
        models[def.module.0]
            .entry(section.unwrap_or(NO_SECTION))
            .or_default()
            .push(entry);
    }
    let mut calls = vec![BTreeMap::<_, Vec<_>>::new(); api.modules.len()];
    for operation in &api.operations {
        let entry = Entry {
            name: &operation.names.method,
            lines: 55 + 10 * operation.parameters.len(),
            item: operation,
        };
        calls[operation.module.0]
            .entry(section(operation))
            .or_default()
            .push(entry);
    }
    let both = models.into_iter().zip(calls);
    both.map(|(models, calls)| Layout {
        models: split(models, speller),
        calls: split(calls, speller),
    })
    .collect()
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
fn sections(api: &Api) -> Vec<Option<&str>> {
    let mut sections = vec![None; api.types.len()];
    let roots = api.endpoints().flat_map(|it| {
        it.uses()
            .filter_map(move |used| Some((used.ty.named()?, it)))
    });
    let mut pending: VecDeque<_> = roots.collect();
    while let Some((id, endpoint)) = pending.pop_front() {
        if sections[id.0].is_none() && api.types[id].module == endpoint.module {
            sections[id.0] = Some(section(endpoint));
            pending.extend(api.types[id].kind.uses().map(|used| (used, endpoint)));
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
