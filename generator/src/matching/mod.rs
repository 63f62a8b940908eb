//! Which earlier thing is this? The one answer, for every later stage.
//!
//! The lock and the configuration were both written for an earlier document. This stage finds, for
//! each of today's operations and schemas, its entry in the lock and the settings that are about it.

mod operations;
mod schemas;
mod subjects;
mod unmatched;

use std::collections::HashMap;
use std::ops::Index;

pub use self::operations::{identity, predecessors};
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
    let settings = &config.settings;
    let keys = settings
        .operations
        .keys()
        .chain(settings.names.methods.keys());
    let routes: HashMap<_, _> = keys.map(|key| (without_placeholders(key), key)).collect();
    let entries = Vec::from_iter(&lock.operations);
    let old = entries.iter().map(|(key, it)| (&key[..], it.id.as_deref()));
    let positions = predecessors(old, api.operations.iter().map(identity));
    let operations = api.operations.iter().zip(positions).map(|(it, position)| {
        let (earlier_key, locked) = position.map(|at| entries[at]).unzip();
        let route = without_placeholders(&it.key);
        let by_route = routes.get(&route).copied();
        let rules = settings.operations.get_key_value(&it.id);
        let rules = rules.or_else(|| settings.operations.get_key_value(by_route?));
        let pin = settings.names.methods.get(&it.id);
        OperationMatch {
            earlier_key,
            locked,
            setting_key: rules.map_or(&it.id, |(key, _)| key),
            rules: rules.map(|(_, rules)| rules),
            pin: pin.or_else(|| settings.names.methods.get(by_route?)),
        }
    });
    let operations: Vec<_> = operations.collect();

    let shapes: Vec<_> = api.schemas.0.iter().map(|it| Shape::of(&it.kind)).collect();
    let digests: Vec<_> = shapes.iter().map(|it| it.digest(&api.schemas)).collect();
    let found = schemas::trace(api, modules, &digests, lock, &operations);
    let all = api.schemas.0.iter().zip(shapes).zip(digests).zip(found);
    let schemas = all.map(
        |(((schema, shape), digest), (earlier, used_at))| SchemaMatch {
            earlier,
            pin: settings.names.types.get(&schema.origin.id),
            shape,
            fingerprint: LockedOrigin {
                used_at,
                shape: digest,
                inline: schema.origin.is_inline(),
                first: false,
            },
        },
    );

    warnings.extend(unmatched::warnings(api, config));
    Matches {
        lock,
        operations,
        schemas: schemas.collect(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use crate::testing::Fixture;

    #[test]
    fn a_schema_is_followed_through_a_new_path_and_a_new_hash() {
        let fixture = Fixture::new(
            "
paths:
  /v2/pets: { post: { operationId: add, requestBody: { content: { application/json: { schema: @B.Pet@ } } } } }
components:
  schemas:
    B.Pet: { properties: { tag: @B.Label@ } }
    B.Label: { enum: [new] }",
            json!({
                "operations": { "POST /v1/pets": { "id": "add" } },
                "types": {
                    "api::Animal": { "origins": { "A.Pet": { "user": ["POST /v1/pets", "request"] } } },
                    "api::Tag": { "origins": { "A.Tag": { "user": ["A.Pet", "tag"] } } },
                },
            }),
        );
        let matches = fixture.matches();
        assert_eq!(matches.operations[0].earlier_key.unwrap(), "POST /v1/pets");
        // `Label` stands where `Tag` stood, but has another name.
        let earlier = fixture
            .api
            .components
            .values()
            .map(|&id| Some(matches[id].earlier?.path));
        assert_eq!(earlier.collect::<Vec<_>>(), [None, Some("api::Animal")]);
    }
}
