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

pub use self::forms::keep_forms;
pub use self::operations::{earlier_endpoints, earlier_products};
pub use self::subjects::follow;
use crate::config::{Config, OperationSettings};
use crate::diagnostic::Diagnostic;
use crate::lock::{Lock, LockedOperation, LockedOrigin, LockedType};
use crate::model::{Api, SchemaId, Shape};
use crate::modules::ModuleNames;
use crate::text::without_placeholders;

pub struct Matches<'a> {
    pub lock: &'a Lock,
    /// In the order of the API's operations.
    pub operations: Vec<OperationMatch<'a>>,
    pub schemas: Vec<SchemaMatch<'a>>,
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
    warnings.extend(unmatched::warnings(api, config));
    let endpoints = earlier_endpoints(api, lock);
    let (schemas, _) = schemas::matches(api, modules, config, lock, &endpoints);
    let (rules, pins) = (&config.settings.operations, &config.settings.names.methods);
    let keys = rules.keys().chain(pins.keys());
    let routes: HashMap<_, _> = keys.map(|key| (without_placeholders(key), key)).collect();
    let operations = (api.operations.iter().zip(endpoints)).map(|(operation, entry)| {
        // A setting is under the operation's id, or else under its route.
        let route = routes.get(&without_placeholders(&operation.key)).copied();
        let keys = || [&operation.id].into_iter().chain(route);
        let found = keys().find_map(|key| rules.get_key_value(key));
        OperationMatch {
            earlier_key: entry.map(|(key, _)| key),
            locked: entry.and_then(|(key, _)| lock.operations.get(key)),
            setting_key: found.map_or(&operation.id, |(key, _)| key),
            rules: found.map(|(_, rules)| rules),
            pin: keys().find_map(|key| pins.get(key)),
        }
    });
    Matches {
        lock,
        operations: operations.collect(),
        schemas,
    }
}

#[cfg(test)]
mod tests;
