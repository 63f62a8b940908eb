//! What earlier runs promised. An entry stays after its subject is gone, so that its name is not
//! given to something else.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use crate::model::{Api, Operation, User, predecessors};

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lock {
    #[serde(rename = "crate")]
    pub crate_name: Option<String>,
    /// From a product's tag to its module.
    pub modules: BTreeMap<String, String>,
    /// From a product's tag to its cargo feature.
    pub features: BTreeMap<String, String>,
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
    /// Whether it is a struct that has setters, or would if it had an optional field.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub setters: bool,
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
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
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

impl LockedOperation {
    /// The inputs whose names are kept. A path value is never a setter, so no program writes its
    /// name, and its place may go to another value.
    pub fn lasting_inputs(&self) -> impl Iterator<Item = (&String, &String)> {
        self.inputs
            .iter()
            .filter(|(id, _)| !id.starts_with("path "))
    }
}

impl LockedType {
    /// False if only its name is known, from the manifest's `schemas`.
    pub fn is_recorded(&self) -> bool {
        !self.members.is_empty() || self.origins.values().any(|it| !it.shape.is_empty())
    }
}

impl Lock {
    /// For each operation in turn, its entry and its key there.
    pub fn operations_of(&self, api: &Api) -> Vec<Option<(&String, &LockedOperation)>> {
        let entries = Vec::from_iter(&self.operations);
        let old = Vec::from_iter(entries.iter().map(|(key, it)| (&key[..], it.id.as_deref())));
        let new = Vec::from_iter(api.operations.iter().map(Operation::identity));
        let positions = predecessors(&old, &new).into_iter();
        positions.map(|position| Some(entries[position?])).collect()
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

    pub fn types_by_origin(&self) -> HashMap<&str, &LockedType> {
        let types = self.types.values();
        types
            .flat_map(|it| it.origins.keys().map(move |id| (id.as_str(), it)))
            .collect()
    }
}
