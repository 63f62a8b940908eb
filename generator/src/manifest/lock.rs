//! What earlier runs promised. An entry stays after its subject is gone, so that its name is not
//! given to something else.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::model::{Api, User, without_placeholders};
use crate::naming::{escaped, is_pascal_name, is_snake_name};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lock {
    /// From a product's tag to its module.
    pub modules: BTreeMap<String, String>,
    /// By path, such as `people::Person`.
    pub types: BTreeMap<String, LockedType>,
    /// By method and path.
    pub operations: BTreeMap<String, LockedOperation>,
}

/// Fields go by their names on the wire.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedType {
    pub origins: BTreeMap<String, LockedOrigin>,
    /// Whether it is a struct that some request holds.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sent: bool,
    /// The Rust name of each field, value or variant.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub members: BTreeMap<String, String>,
    /// What `new` takes, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The fields that are required in Rust too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<String>,
    /// The fields that stay optional in Rust although the document has come to require them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept_optional: Vec<String>,
    /// The fields that `new` fills in.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub presets: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boxed: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedOrigin {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user: Option<User>,
    pub shape: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inline: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedOperation {
    pub id: String,
    pub product: String,
    pub method: String,
    pub call: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch_method: Option<String>,
    /// The Rust name of each parameter, and of the body.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
    /// What the method takes, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
}

impl LockedType {
    /// False if only its name is known, from the manifest's `schemas`.
    pub fn is_recorded(&self) -> bool {
        !self.members.is_empty() || self.origins.values().any(|it| !it.shape.is_empty())
    }
}

impl Lock {
    /// The entry of each operation that has one, with its key there. An operation whose path has
    /// changed is found by the path without the names of its placeholders, or by its id.
    pub fn operations_of<'k>(&self, api: &'k Api) -> HashMap<&'k str, (&String, &LockedOperation)> {
        let mut found = HashMap::new();
        let mut gone: BTreeMap<_, _> = self.operations.iter().collect();
        let clues: [fn(&str, &str) -> String; 3] = [
            |key, _| key.into(),
            |key, _| without_placeholders(key),
            |_, id| id.into(),
        ];
        for clue in clues {
            let keys = gone.iter().map(|(&key, it)| (clue(key, &it.id), key));
            let keys: HashMap<_, _> = keys.collect();
            for operation in &api.operations {
                if !found.contains_key(operation.key.as_str())
                    && let Some(key) = keys.get(&clue(&operation.key, &operation.id))
                {
                    found.extend(
                        gone.remove_entry(key)
                            .map(|it| (operation.key.as_str(), it)),
                    );
                }
            }
        }
        found
    }

    /// Makes the lock agree with the manifest's `schemas`, which a person may have edited.
    pub(super) fn follow(&mut self, schemas: &BTreeMap<String, String>) {
        let homes = self.types.iter().flat_map(|(path, it)| {
            it.origins
                .keys()
                .map(move |id| (id.as_str(), path.as_str()))
        });
        let homes: HashMap<_, _> = homes.collect();
        let listed = schemas
            .iter()
            .filter_map(|(key, path)| Some((key, path.split_once("::")?.1)));
        let moved: Vec<_> = listed
            .filter(|(key, path)| {
                homes
                    .get(key.as_str())
                    .map_or(!self.types.contains_key(*path), |home| home != path)
            })
            .map(|(key, path)| {
                (
                    key,
                    path,
                    homes.get(key.as_str()).map(|home| (*home).to_owned()),
                )
            })
            .collect();
        for (key, path, home) in moved {
            let mut home = home.and_then(|home| self.types.get_mut(&home));
            let origin = home.as_mut().and_then(|it| it.origins.remove(key));
            let promises = LockedType {
                origins: BTreeMap::new(),
                ..home.cloned().unwrap_or_default()
            };
            let entry = self.types.entry(path.into()).or_insert(promises);
            entry
                .origins
                .insert(key.clone(), origin.unwrap_or_default());
        }
    }

    /// Does the same for a method, which the manifest writes as `people().get_person`.
    pub(super) fn follow_method(&mut self, key: &str, listed: &str) {
        if let Some(locked) = self.operations.get_mut(key)
            && let Some((_, method)) = listed.split_once("().")
            && method != escaped(&locked.method)
        {
            locked.method = method.trim_start_matches("r#").into();
        }
    }

    pub fn types_by_origin(&self) -> HashMap<&str, &LockedType> {
        let types = self.types.values();
        types
            .flat_map(|it| it.origins.keys().map(move |id| (id.as_str(), it)))
            .collect()
    }

    /// Names from the lock go into code and paths, so each must be one that a run could have given.
    pub(super) fn first_invalid_name(&self) -> Option<&String> {
        let is_path = |path: &str| {
            path.split_once("::")
                .is_some_and(|(module, name)| is_snake_name(module) && is_pascal_name(name))
        };
        let operations = || self.operations.values();
        let snake = operations().flat_map(|it| {
            [&it.method]
                .into_iter()
                .chain(&it.batch_method)
                .chain(it.inputs.values())
        });
        let pascal = operations().flat_map(|it| [&it.call].into_iter().chain(&it.reply));
        let members = self.types.values().flat_map(|it| it.members.values());
        (self.types.keys().filter(|path| !is_path(path)))
            .chain(
                self.modules
                    .values()
                    .chain(snake)
                    .filter(|name| !is_snake_name(name)),
            )
            .chain(pascal.filter(|name| !is_pascal_name(name)))
            .chain(members.filter(|name| !is_snake_name(name) && !is_pascal_name(name)))
            .next()
    }
}
