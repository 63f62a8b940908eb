//! Adding this run's names to the lock.

use std::collections::HashSet;

use super::{Lock, LockedOperation, LockedOrigin, LockedType};
use crate::model::{Api, Direction, Field, Input, Kind, Operation, TypeDef};

pub fn record(api: &Api, crate_name: &str, mut lock: Lock) -> Lock {
    lock.crate_name = Some(crate_name.into());
    for module in api.modules.iter().skip(1) {
        lock.modules.insert(module.tag.clone(), module.name.clone());
        lock.features
            .insert(module.tag.clone(), module.feature.clone());
    }

    let origins: HashSet<_> = api
        .types
        .0
        .iter()
        .flat_map(|def| &def.origins)
        .map(|origin| &origin.id)
        .collect();
    for locked in lock.types.values_mut() {
        locked.origins.retain(|id, _| !origins.contains(id));
    }
    let sent = api.reachable(Direction::Sent);
    for id in api.types.ids() {
        let locked = lock.types.entry(api.path(id)).or_default();
        locked.sent = sent.contains(&id) && matches!(api.types[id].kind, Kind::Struct(_));
        record_type(&api.types[id], locked);
    }

    record_operations(api, &mut lock);
    lock
}

fn record_operations(api: &Api, lock: &mut Lock) {
    let found = lock.operations_of(api).into_iter();
    let keys: Vec<_> = found.map(|entry| Some(entry?.0.clone())).collect();
    // All are taken out first, since one operation may now have the key of another.
    let earlier: Vec<_> = (keys.into_iter())
        .map(|key| lock.operations.remove(&key?))
        .collect();
    for (operation, earlier) in api.operations.iter().zip(earlier) {
        let mut key = operation.key.clone();
        let mut entry = locked_operation(api, operation, earlier.unwrap_or_default());
        // An operation that is gone gives up its key, but not its names.
        while let Some(retired) = lock.operations.insert(key.clone(), entry) {
            key = format!("{key} ({})", retired.method);
            entry = retired;
        }
    }
}

fn record_type(def: &TypeDef, locked: &mut LockedType) {
    let origins = def.origins.iter().map(|it| {
        (
            it.id.clone(),
            LockedOrigin {
                user: it.user.clone(),
                shape: it.shape.clone(),
                inline: it.is_inline(),
            },
        )
    });
    locked.origins = origins.collect();
    let members = &mut locked.members;
    match &def.kind {
        Kind::Struct(object) => {
            let keys = |test: fn(&Field) -> bool| {
                object
                    .fields
                    .iter()
                    .filter(|it| test(it))
                    .map(|it| it.key.clone())
                    .collect()
            };
            members.extend(
                object
                    .fields
                    .iter()
                    .map(|it| (it.key.clone(), it.name.clone())),
            );
            locked.arguments = object
                .arguments
                .iter()
                .map(|&index| object.fields[index].key.clone())
                .collect();
            locked.required = keys(|field| field.required && !field.kept_optional);
            locked.kept_optional = keys(|field| field.kept_optional);
            locked.setters = object.has_setters;
            locked.boxed = keys(|field| field.boxed);
            locked.presets = object
                .fields
                .iter()
                .filter_map(|it| Some((it.key.clone(), it.preset.clone()?)))
                .collect();
        }
        Kind::Enum(values) => {
            members.extend(values.iter().map(|it| (it.text.clone(), it.name.clone())))
        }
        Kind::Union(union) => members.extend(
            union
                .variants
                .iter()
                .map(|it| (it.key.clone(), it.name.clone())),
        ),
        Kind::Wrapper(_) | Kind::Alias(_) => {}
    }
}

fn locked_operation(api: &Api, operation: &Operation, earlier: LockedOperation) -> LockedOperation {
    let names = &operation.names;
    let kept = earlier
        .lasting_inputs()
        .map(|(id, name)| (id.clone(), name.clone()));
    let present = operation.inputs().map(|input| {
        let name = match input {
            Input::Parameter(index) => &operation.parameters[index].name,
            Input::Body => &names.body,
        };
        (operation.input_id(input), name.clone())
    });
    let inputs = kept.chain(present).collect();
    let if_given = |name: &String| Some(name.clone()).filter(|name| !name.is_empty());
    LockedOperation {
        id: operation.has_id.then(|| operation.id.clone()),
        product: api.module(operation.module).tag.clone(),
        method: names.method.clone(),
        call: names.call.clone(),
        reply: if_given(&names.reply).or(earlier.reply),
        batch_method: if_given(&names.batch_method).or(earlier.batch_method),
        inputs,
        arguments: operation
            .arguments
            .iter()
            .map(|&input| operation.input_id(input))
            .collect(),
    }
}
