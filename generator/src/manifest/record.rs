//! Adding this run's names to the lock.

use std::collections::HashSet;

use crate::lock::{Lock, LockedOperation, LockedOrigin, LockedType};
use crate::model::SchemaId;
use crate::sdk::{Field, Kind, Method, Sdk, Type};

pub fn record(sdk: &Sdk, mut lock: Lock) -> Lock {
    lock.crate_name = Some(sdk.package.name.clone());
    lock.has_better_names = true;
    for module in sdk.products() {
        let tag = &module.product.tag;
        lock.modules.insert(tag.clone(), module.name.clone());
        lock.features.insert(tag.clone(), module.feature.clone());
    }

    let ids: HashSet<_> = sdk.api.schemas.0.iter().map(|it| &it.origin.id).collect();
    for locked in lock.types.values_mut() {
        locked.origins.retain(|id, _| !ids.contains(id));
    }
    for ty in &sdk.types {
        let first = ty.former_names.first().unwrap_or(&ty.name);
        let path = format!("{}::{first}", sdk.module(ty.module).name);
        record_type(sdk, ty, lock.types.entry(path).or_default());
    }

    lock.operations
        .values_mut()
        .for_each(|it| it.is_current = false);
    // All are taken out first, since one operation may now have the key of another.
    let take = |it: &Method| lock.operations.remove(it.earlier_key.as_ref()?);
    let earlier: Vec<_> = sdk.methods.iter().map(take).collect();
    for (method, earlier) in sdk.methods.iter().zip(earlier) {
        let mut key = method.key.clone();
        let mut entry = locked_operation(sdk, method, earlier.unwrap_or_default());
        // An operation that is gone gives up its key, but not its names.
        while let Some(retired) = lock.operations.insert(key.clone(), entry) {
            key = format!("{key} ({})", retired.method);
            entry = retired;
        }
    }
    lock
}

fn record_type(sdk: &Sdk, ty: &Type, locked: &mut LockedType) {
    let origin = |&id: &SchemaId| {
        (
            sdk.api.schemas[id].origin.id.clone(),
            LockedOrigin {
                first: ty.schemas.len() > 1 && id == ty.schemas[0],
                ..sdk.schemas[id.0].fingerprint.clone()
            },
        )
    };
    locked.better_names = better_names(&ty.former_names, &ty.name);
    locked.origins = ty.schemas.iter().map(origin).collect();
    for (key, name) in ty.kind.members() {
        locked.members.insert(key.clone(), name.clone());
    }
    locked.sent = false;
    let Kind::Struct(object) = &ty.kind else {
        return;
    };
    let (fields, key) = (&object.fields, |field: &Field| field.key.clone());
    let keys = |test: fn(&&Field) -> bool| fields.iter().filter(test).map(key).collect();
    let preset = |it: &Field| Some((key(it), it.plan.preset.clone()?));
    locked.sent = object.is_sent;
    locked.setters = object.has_setters;
    locked.arguments = object
        .arguments
        .iter()
        .map(|&at| key(&fields[at]))
        .collect();
    locked.required = keys(|it| it.required && !it.plan.kept_optional);
    locked.kept_optional = keys(|it| it.plan.kept_optional);
    locked.presets = fields.iter().filter_map(preset).collect();
    locked.boxed = keys(|it| it.plan.boxed);
}

fn locked_operation(sdk: &Sdk, method: &Method, earlier: LockedOperation) -> LockedOperation {
    let names = &method.names;
    let kept = earlier
        .lasting_inputs()
        .map(|(id, name)| (id.clone(), name.clone()));
    let present = method
        .inputs()
        .map(|it| (method.input_id(it), names.input(it).clone()));
    let arguments = method.plan.arguments.iter().map(|&it| method.input_id(it));
    let first = |shown: &String| names.first(shown).clone();
    let reply = names.reply.as_ref().map(first).or(earlier.reply.clone());
    let batch_method = names.batch_method.as_ref().map(first);
    let batch_method = batch_method.or(earlier.batch_method.clone());
    // A reply or a batch method that is gone keeps its names, for the day that it returns.
    let mut better = earlier.better_names.clone();
    better.retain(|first, _| reply.iter().chain(&batch_method).any(|it| it == first));
    for (shown, former) in &names.former {
        better.insert(first(shown), better_names(former, shown));
    }
    LockedOperation {
        id: method.declared_id().map(Into::into),
        known_as: method.known_as.cloned(),
        is_current: true,
        product: sdk.module(method.module).product.tag.clone(),
        method: first(&names.method),
        call: first(&names.call),
        inputs: kept.chain(present).collect(),
        arguments: arguments.collect(),
        reply,
        batch_method,
        better_names: better,
    }
}

/// All the names of a thing but its first.
fn better_names(former: &[String], shown: &String) -> Vec<String> {
    former.iter().chain([shown]).skip(1).cloned().collect()
}
