//! Which file each type and operation goes in.
//!
//! An operation has a file that is named after its method. A type has one that is named after it,
//! and shares it with the types that the document writes inside it. Nothing depends on sizes or on
//! what else the module has, so a new field, type or operation moves nothing.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Sdk, Type};
use crate::model::{Origin, Root, SchemaId};
use crate::text::{Case, Namespace, Speller, unfit_for_modules};

/// Files by name, each with what it holds.
pub type Files<T> = Vec<(String, Vec<T>)>;

/// Gives each module its files of models and of calls.
pub fn fill_modules(sdk: &mut Sdk) {
    let (speller, has_client) = (&sdk.config.speller(), sdk.has_client());
    let types = sdk.types.iter().zip(outermost_types(sdk));
    let types = types.sorted_by_key(|&(ty, outermost)| (ty.id != outermost.id, &ty.name));
    let models = types.map(|(ty, outermost)| (ty.module, (outermost.name.clone(), ty.id)));
    let methods = sdk.methods.iter().zip(0..).filter(|_| has_client);
    let calls = methods.map(|(method, at)| (method.module, (method.names.method.clone(), at)));
    for (module, items) in models.into_group_map() {
        sdk.modules[module.0].models = group(items, "type", speller);
    }
    for (module, items) in calls.into_group_map() {
        sdk.modules[module.0].calls = group(items, "call", speller);
    }
}

/// For each type, the outermost type of its module that it is written inside of, or else itself.
fn outermost_types<'s>(sdk: &'s Sdk) -> Vec<&'s Type> {
    let schemas = &sdk.api.schemas;
    let tree = |&id: &SchemaId| (sdk.type_of(id).module, top(&schemas[id].origin));
    let trees = schemas.ids().into_grouping_map_by(tree);
    let tops = trees.min_by_key(|_, &id| schemas[id].origin.steps.len());
    // Of several schemas that share an inline type, a newcomer seldom has the shortest name.
    let outermost = |ty: &'s Type| {
        let candidates = ty.schemas.iter().map(|id| sdk.type_of(tops[&tree(id)]));
        let rank = |other: &&'s Type| (other.id != ty.id, other.name.len(), &other.name);
        candidates.min_by_key(rank).unwrap_or(ty)
    };
    sdk.types.iter().map(outermost).collect()
}

/// What all the schemas of one component, body or parameter have in common.
fn top(origin: &Origin) -> (&str, Option<&String>) {
    match &origin.root {
        Root::Schema { key, .. } => (key, None),
        Root::Endpoint { name } => (name, origin.steps.first()),
    }
}

/// `suffix` ends the name of a file that would otherwise be a keyword, as for the type `Match`.
fn group<T>(items: Vec<(String, T)>, suffix: &str, speller: &Speller) -> Files<T> {
    let in_file = |(name, item): (String, T)| (speller.spell(&name, Case::Snake), item);
    let files = BTreeMap::from_iter(items.into_iter().map(in_file).into_group_map());
    let mut names = Namespace::new(speller, Case::Snake, unfit_for_modules());
    let named = files.into_iter().map(|(name, items)| {
        let longer = format!("{name} {suffix}");
        (names.take_first([name, longer]), items)
    });
    named.collect()
}
