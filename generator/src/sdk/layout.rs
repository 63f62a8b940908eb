//! Which file each type and operation goes in.
//!
//! An operation has a file that is named after its method. A type has one that is named after it,
//! and shares it with the types that the document writes inside it. Nothing depends on sizes or on
//! what else the module has, so a new field, type or operation moves nothing.

use std::collections::{BTreeMap, HashMap};

use crate::config::Config;
use crate::merge::{Merged, TypeId};
use crate::model::{Origin, Root, SchemaId};
use crate::naming::Names;
use crate::text::{Case, Namespace, Speller, unfit_for_modules};

/// Files by name, each with what it holds.
pub type Files<T> = Vec<(String, Vec<T>)>;

/// A module's files of models, and its files of calls.
pub type Layout = (Files<TypeId>, Files<usize>);

/// One for each module.
pub fn files(merged: &Merged, names: &Names, config: &Config) -> Vec<Layout> {
    let speller = &config.speller();
    let name = |id: TypeId| &names.types[id.0][..];
    let mut types: Vec<_> = merged.ids().zip(outermost_types(merged, names)).collect();
    types.sort_by_key(|&(id, outermost)| (id != outermost, name(id)));
    let mut models = vec![Vec::new(); names.modules.len()];
    for (id, outermost) in types {
        models[merged[id].module.0].push((name(outermost), id));
    }
    let mut calls = vec![Vec::new(); names.modules.len()];
    let operations = merged.api.operations.iter().enumerate();
    for (position, operation) in operations.filter(|_| config.settings.package.has_client()) {
        calls[operation.module.0].push((&names.methods[position].method[..], position));
    }
    let models = models.into_iter().map(|own| group(own, "type", speller));
    let calls = calls.into_iter().map(|own| group(own, "call", speller));
    models.zip(calls).collect()
}

/// For each type, the outermost type of its module that it is written inside of, or else itself.
fn outermost_types(merged: &Merged, names: &Names) -> Vec<TypeId> {
    let schemas = &merged.api.schemas;
    let tree = |id: SchemaId| (merged[merged.type_of(id)].module, top(&schemas[id].origin));
    let depth = |id: SchemaId| schemas[id].origin.steps.len();
    let mut tops = HashMap::new();
    for id in schemas.ids() {
        let top = tops.entry(tree(id)).or_insert(id);
        if depth(id) < depth(*top) {
            *top = id;
        }
    }
    // Of several schemas that share an inline type, a newcomer seldom has the shortest name.
    let outermost = |id: TypeId| {
        let candidates = merged[id].schemas.iter();
        let candidates = candidates.map(|&other| merged.type_of(tops[&tree(other)]));
        let name = |other: &TypeId| &names.types[other.0];
        let rank = |other: &TypeId| (*other != id, name(other).len(), name(other));
        candidates.min_by_key(rank).unwrap_or(id)
    };
    merged.ids().map(outermost).collect()
}

/// What all the schemas of one component, body or parameter have in common.
fn top(origin: &Origin) -> (&str, Option<&String>) {
    match &origin.root {
        Root::Schema { key, .. } => (key, None),
        Root::Endpoint { name } => (name, origin.steps.first()),
    }
}

/// `suffix` ends the name of a file that would otherwise be a keyword, as for the type `Match`.
fn group<T>(items: Vec<(&str, T)>, suffix: &str, speller: &Speller) -> Files<T> {
    let mut files = BTreeMap::<_, Vec<_>>::new();
    for (name, item) in items {
        let file = files.entry(speller.spell(name, Case::Snake));
        file.or_default().push(item);
    }
    let mut names = Namespace::new(speller, Case::Snake, unfit_for_modules());
    let named = files.into_iter().map(|(name, items)| {
        let longer = format!("{name} {suffix}");
        (names.take_first([name, longer]), items)
    });
    named.collect()
}
