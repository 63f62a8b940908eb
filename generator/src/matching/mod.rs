//! Which earlier thing is this? The one answer, for every later stage.
//!
//! The lock and the configuration were both written for an earlier document. This stage finds, for
//! each of today's operations and schemas, its entry in the lock and the settings that are about it.
//! `operations` has the rules for operations and `trace` those for schemas. The other files feed them.

mod clues;
mod forms;
mod operations;
mod schemas;
mod subjects;
mod trace;
mod unmatched;

use std::collections::HashMap;
use std::ops::Index;

pub use self::forms::edits;
pub use self::operations::{earlier_products, identity, predecessors};
pub use self::subjects::follow;
use crate::config::{Config, OperationSettings};
use crate::diagnostic::Diagnostic;
use crate::lock::{Lock, LockedOperation, LockedOrigin, LockedType};
use crate::model::{Api, Operation, SchemaDef, SchemaId, Shape};
use crate::modules::ModuleNames;
use crate::text::without_placeholders;

pub struct Matches<'a> {
    pub lock: &'a Lock,
    /// In the order of the API's operations.
    pub operations: Vec<OperationMatch<'a>>,
    pub schemas: Vec<SchemaMatch<'a>>,
    /// Each earlier schema that is gone, with a like one that stands in its place.
    absorbed: Vec<(EarlierSchema<'a>, SchemaId)>,
}

pub struct OperationMatch<'a> {
    /// Its key in the lock.
    pub earlier_key: Option<&'a String>,
    pub locked: Option<&'a LockedOperation>,
    /// The key under which the configuration has its rules and its pin, if it has any.
    pub setting_key: &'a str,
    pub rules: Option<&'a OperationSettings>,
    pub pin: Option<&'a String>,
}

pub struct SchemaMatch<'a> {
    pub earlier: Option<EarlierSchema<'a>>,
    pub pin: Option<&'a String>,
    pub shape: Shape,
    /// What the lock is to store, so that the next run can recognise the schema.
    pub fingerprint: LockedOrigin,
}

/// A schema as the lock has it.
#[derive(Clone, Copy)]
pub struct EarlierSchema<'a> {
    pub id: &'a str,
    pub fingerprint: &'a LockedOrigin,
    /// The path of its type, such as `people::Person`.
    pub path: &'a str,
    pub locked: &'a LockedType,
}

impl<'a> Index<SchemaId> for Matches<'a> {
    type Output = SchemaMatch<'a>;

    fn index(&self, id: SchemaId) -> &Self::Output {
        &self.schemas[id.0]
    }
}

pub fn matches<'a>(
    api: &'a Api,
    modules: &[ModuleNames],
    config: &'a Config,
    lock: &'a Lock,
    warnings: &mut Vec<Diagnostic>,
) -> Matches<'a> {
    let operations = match_operations(api, config, lock);
    let shape = |schema: &SchemaDef| Shape::of(&schema.kind);
    let shapes: Vec<_> = api.schemas.iter().map(shape).collect();
    let digests = shapes.iter().map(|shape| shape.digest(&api.schemas));
    let digests: Vec<_> = digests.collect();
    let locked = schemas::of_lock(lock);
    let mut earlier_keys: Vec<_> = operations.iter().map(|found| found.earlier_key).collect();
    let webhooks = operations::locked_webhooks(lock, api.webhooks.iter().map(identity));
    for (entry, webhook) in webhooks.iter().zip(&api.webhooks) {
        // A manifest of version 1 has no webhooks, so one that is not found is taken to have had its key.
        earlier_keys.push(Some(entry.map_or(&webhook.key, |(key, _)| key)));
    }
    let trace = schemas::trace(api, modules, &digests, &locked, &earlier_keys);
    let all = (api.schemas.ids().zip(shapes).zip(digests)).zip(schemas::nearest_uses(api));
    let schemas = all.map(|(((id, shape), digest), used_at)| SchemaMatch {
        earlier: trace.earlier[id.0].map(|at| locked[at]),
        pin: config.settings.names.types.get(&api.schemas[id].origin.id),
        shape,
        fingerprint: LockedOrigin {
            used_at,
            shape: digest,
            inline: api.schemas[id].origin.is_inline(),
            ..LockedOrigin::default()
        },
    });

    let absorbed = trace.absorbed.iter();
    warnings.extend(unmatched::warnings(api, config));
    Matches {
        lock,
        operations,
        schemas: schemas.collect(),
        absorbed: absorbed
            .map(|&(old, new)| (locked[old], SchemaId(new)))
            .collect(),
    }
}

fn match_operations<'a>(
    api: &'a Api,
    config: &'a Config,
    lock: &'a Lock,
) -> Vec<OperationMatch<'a>> {
    let (rules, pins) = (&config.settings.operations, &config.settings.names.methods);
    let keys = rules.keys().chain(pins.keys());
    let routes: HashMap<_, _> = keys.map(|key| (without_placeholders(key), key)).collect();
    let entries = operations::locked_operations(lock, api.operations.iter().map(identity));
    let of_operation = |(operation, entry): (&'a Operation, Option<_>)| {
        let (earlier_key, locked) = entry.unzip();
        // A setting is under the operation's id, or else under its route.
        let route = routes.get(&without_placeholders(&operation.key)).copied();
        let keys = || [&operation.id].into_iter().chain(route);
        let found = keys().find_map(|key| rules.get_key_value(key));
        OperationMatch {
            earlier_key,
            locked,
            setting_key: found.map_or(&operation.id, |(key, _)| key),
            rules: found.map(|(_, rules)| rules),
            pin: keys().find_map(|key| pins.get(key)),
        }
    };
    let all = api.operations.iter().zip(entries);
    all.map(of_operation).collect()
}

#[cfg(test)]
mod tests;
