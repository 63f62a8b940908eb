//! Adding this run's names to the lock.

use std::collections::HashSet;

use crate::lock::{Lock, LockedOperation, LockedType, LockedWebhook, variant_key};
use crate::model::{SchemaId, Ty};
use crate::sdk::{Field, Kind, Method, Sdk, Type, Variant};

pub fn record(sdk: &Sdk, mut lock: Lock) -> Lock {
    lock.crate_name = Some(sdk.package.name.clone());
    lock.is_migrated = false;
    for module in sdk.products() {
        let tag = || module.product.tag.clone();
        lock.modules.insert(tag(), module.name.clone());
        lock.features.insert(tag(), module.feature.clone());
        let name = (!module.payloads.is_empty()).then(|| module.webhook_enum.clone());
        lock.webhook_enums.extend(name.map(|name| (tag(), name)));
    }

    let webhooks = sdk.api.webhooks.iter().map(|webhook| {
        let id = webhook.declared_id().map(String::from);
        let product = sdk.module(webhook.module).product.tag.clone();
        (webhook.key.clone(), LockedWebhook { id, product })
    });
    lock.webhooks = webhooks.collect();

    let earlier_paths = lock.paths_by_origin();
    let ids: HashSet<_> = sdk.api.schemas.iter().map(|own| &own.origin.id).collect();
    for locked in lock.types.values_mut() {
        locked.origins.retain(|id, _| !ids.contains(id));
        (locked.origins.values_mut()).for_each(|origin| origin.retired = true);
    }
    for ty in &sdk.types {
        // A renamed type takes along the names of the members that it once had.
        let path = sdk.path(ty);
        let earlier_id = sdk.schemas[ty.schemas[0].0].earlier_id.as_ref();
        let earlier = || lock.types.get(earlier_paths.get(earlier_id?)?);
        let earlier = lock.types.get(&path).or_else(earlier);
        let mut locked = earlier.cloned().unwrap_or_default();
        record_type(sdk, ty, &mut locked);
        lock.types.insert(path, locked);
    }
    (lock.types).retain(|_, entry| !(entry.provisional && entry.origins.is_empty()));

    (lock.operations.values_mut()).for_each(|operation| operation.is_current = false);
    // All are taken out first, since one operation may now have the key of another.
    let take = |method: &Method| lock.operations.remove(method.earlier_key.as_ref()?);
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
        let mut origin = sdk.schemas[id.0].fingerprint.clone();
        origin.first = ty.schemas.len() > 1 && id == ty.schemas[0];
        (sdk.api.schemas[id].origin.id.clone(), origin)
    };
    locked.provisional = false;
    locked.origins = ty.schemas.iter().map(origin).collect();
    if let Kind::Union(union) = &ty.kind {
        locked.members.clear();
        for Variant { branch, name, .. } in &union.variants {
            let held = branch.value.ty.held().map(|id| &sdk.type_of(id).name);
            let key = variant_key(union.tag.is_some(), &branch.key, held);
            locked.variants.remove(&branch.key);
            locked.variants.insert(key, name.clone());
        }
    } else {
        locked.variants.clear();
        for (key, name) in ty.kind.members() {
            locked.members.insert(key.clone(), name.clone());
        }
    }
    locked.sent = false;
    let Kind::Struct(object) = &ty.kind else {
        return;
    };
    let (fields, key) = (&object.fields, |field: &Field| field.key.clone());
    let keys = |test: fn(&&Field) -> bool| fields.iter().filter(test).map(key).collect();
    let preset = |field: &Field| Some((key(field), field.plan.preset.clone()?));
    locked.sent = object.is_sent;
    locked.setters = object.has_setters;
    let arguments = object.arguments.iter().map(|&at| &fields[at]);
    locked.arguments = arguments.map(key).collect();
    locked.required = keys(|field| field.required && !field.plan.kept_optional);
    locked.kept_optional = keys(|field| field.plan.kept_optional);
    locked.nullable = keys(|field| matches!(field.value.ty, Ty::Nullable(_) | Ty::Json));
    locked.presets = fields.iter().filter_map(preset).collect();
    locked.boxed = keys(|field| field.plan.boxed);
}

fn locked_operation(sdk: &Sdk, method: &Method, earlier: LockedOperation) -> LockedOperation {
    let (names, written_id) = (&method.names, method.declared_id().unwrap_or(&method.key));
    let kept = (earlier.lasting_inputs()).map(|(id, name)| (id.clone(), name.clone()));
    let inputs = (method.inputs()).map(|own| (method.input_id(own), names.input(own).clone()));
    let arguments = method.plan.arguments.iter();
    // A reply or a batch method that is gone keeps its name, for the day that it returns.
    let lasting = |name: &Option<String>| name.clone().filter(|_| earlier.method == names.method);
    LockedOperation {
        id: method.declared_id().map(Into::into),
        known_as: sdk.config.written_ids.get(written_id).cloned(),
        is_current: true,
        product: sdk.module(method.module).product.tag.clone(),
        method: names.method.clone(),
        call: names.call.clone(),
        reply: names.reply.clone().or(lasting(&earlier.reply)),
        batch_method: (names.batch_method.clone()).or(lasting(&earlier.batch_method)),
        inputs: kept.chain(inputs).collect(),
        arguments: arguments.map(|&input| method.input_id(input)).collect(),
        provisional: false,
    }
}
