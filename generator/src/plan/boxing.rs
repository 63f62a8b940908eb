//! A struct that holds itself needs a `Box` somewhere on the way.

use crate::manifest::Lock;
use crate::model::{Api, Kind, Ty, TypeId, Types, strong_components};

pub fn box_cycles(api: &mut Api, lock: &Lock) {
    let locked: Vec<_> = api
        .types
        .ids()
        .map(|id| lock.types.get(&api.path(id)))
        .collect();
    let is_boxable = |id| api.types.is_boxable(&Ty::Named(id));
    let boxable: Vec<_> = api.types.ids().map(is_boxable).collect();
    for (def, locked) in api.types.0.iter_mut().zip(&locked) {
        if let (Kind::Struct(object), Some(locked)) = (&mut def.kind, locked) {
            for field in &mut object.fields {
                field.boxed = locked.boxed.contains(&field.key)
                    && field.value.ty.held().is_some_and(|held| boxable[held.0]);
            }
        }
    }
    // A new field that closes a cycle takes the box, so that no older field changes its type.
    box_fields(&mut api.types, |id, key| {
        locked[id.0].is_none_or(|it| !it.members.contains_key(key))
    });
    box_fields(&mut api.types, |_, _| true);
}

/// Unions are left out of the graph, since the structs in them are always boxed.
fn box_fields(types: &mut Types, may_box: impl Fn(TypeId, &str) -> bool) {
    let edges = types.0.iter().map(|def| match &def.kind {
        Kind::Struct(object) => object
            .fields
            .iter()
            .filter(|it| !it.boxed)
            .filter_map(|it| Some(it.value.ty.held()?.0))
            .collect(),
        Kind::Wrapper(value) => value.ty.held().map(|id| id.0).into_iter().collect(),
        _ => Vec::new(),
    });
    let components = strong_components(&edges.collect::<Vec<_>>());
    for id in types.ids() {
        if let Kind::Struct(object) = &mut types[id].kind {
            for field in &mut object.fields {
                let is_on_cycle = field
                    .value
                    .ty
                    .held()
                    .is_some_and(|held| components[held.0] == components[id.0]);
                field.boxed |= is_on_cycle && may_box(id, &field.key);
            }
        }
    }
}
