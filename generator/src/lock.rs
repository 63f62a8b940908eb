//! The names and signatures that earlier runs gave, as `manifest.json` stores them under `lock`.
//!
//! An entry stays after its subject is gone, so that its name is not given to something else.

use std::collections::{BTreeMap, HashMap};
use std::iter::repeat;

use serde::{Deserialize, Serialize};

/// A place where a schema is used: another schema's id and one of its members, or an operation's key
/// and a role in it.
pub type UsedAt = (String, String);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Lock {
    #[serde(skip_serializing_if = "RunFiles::is_empty")]
    pub run: RunFiles,
    /// Whether it comes from a manifest of version 1, which has neither `nullable` nor `retired`.
    #[serde(skip)]
    pub is_migrated: bool,
    #[serde(rename = "crate")]
    pub crate_name: Option<String>,
    /// From a product's tag to its module.
    pub modules: BTreeMap<String, String>,
    /// From a product's tag to its cargo feature.
    pub features: BTreeMap<String, String>,
    /// By path, such as `people::Person`.
    pub types: BTreeMap<String, LockedType>,
    /// By method and path. One that is gone, and whose route another has taken, has ` (method)` added.
    pub operations: BTreeMap<String, LockedOperation>,
    /// Those of the last run, by their keys.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub webhooks: BTreeMap<String, LockedWebhook>,
    /// From a product's tag to the enum of its webhooks.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub webhook_enums: BTreeMap<String, String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedWebhook {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub product: String,
}

/// The files that the command line gave, by their paths from the crate's folder.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct RunFiles {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub config: Option<String>,
    pub overlays: Vec<String>,
}

impl RunFiles {
    fn is_empty(&self) -> bool {
        self.config.is_none() && self.overlays.is_empty()
    }
}

/// Fields go by their names on the wire.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedType {
    /// Whether the rules may still replace its name. Only a migration sets it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// The schemas that it stands for, by origin.
    pub origins: BTreeMap<String, LockedOrigin>,
    /// Whether it is a struct that some request holds.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub sent: bool,
    /// Whether it is a struct that has setters, or would if it had an optional field.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub setters: bool,
    /// The Rust name of each field or value.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub members: BTreeMap<String, String>,
    /// The Rust name of each variant of a union, by its [`variant_key`].
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub variants: BTreeMap<String, String>,
    /// What `new` takes, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
    /// The fields that are required in Rust too.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub required: Vec<String>,
    /// The fields that stay optional in Rust although the document has come to require them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept_optional: Vec<String>,
    /// The fields that can hold null.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub nullable: Vec<String>,
    /// The fields that `new` fills in.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub presets: BTreeMap<String, String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub boxed: Vec<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedOrigin {
    /// One of its uses, by which it is recognised when its id changes.
    #[serde(rename = "user", skip_serializing_if = "Option::is_none")]
    pub used_at: Option<UsedAt>,
    /// A digest of its shape, which tells which of two merged schemas has changed.
    pub shape: String,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub inline: bool,
    /// Whether the last run did not have it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub retired: bool,
    /// Whether the type has several schemas, and takes its docs and the order of its members from this.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub first: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct LockedOperation {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The id that the settings have for it, if it has had another since.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known_as: Option<String>,
    /// Whether the last run had it.
    #[serde(skip)]
    pub is_current: bool,
    pub product: String,
    pub method: String,
    /// The struct that the method returns. It is empty if that is to be named anew.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub call: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reply: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub batch_method: Option<String>,
    /// Whether the rules may still replace its names. Only a migration sets it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub provisional: bool,
    /// The Rust name of each input. The keys are `body`, `query NAME`, `cookie NAME`, `header name` in
    /// lower case, and `path 0` for the first placeholder.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub inputs: BTreeMap<String, String>,
    /// What the method takes, in order.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub arguments: Vec<String>,
}

/// What the lock calls a variant. Without a tag it goes by the Rust name of the type that it holds,
/// which lasts when the document renames that schema or moves it.
pub fn variant_key(is_tagged: bool, key: &str, held: Option<&String>) -> String {
    let held = held.filter(|_| !is_tagged);
    held.map_or(key.into(), |name| format!("type {name}"))
}

impl Lock {
    /// The path of each schema's type, by the schema's id.
    pub fn paths_by_origin(&self) -> HashMap<String, String> {
        let pairs =
            (self.types.iter()).flat_map(|(path, own)| own.origins.keys().zip(repeat(path)));
        pairs.map(|(id, path)| (id.clone(), path.clone())).collect()
    }
}

impl LockedOperation {
    pub fn setting_id(&self) -> Option<&str> {
        self.known_as.as_deref().or(self.id.as_deref())
    }

    /// The inputs whose names are kept. A path value is never a setter, so no program writes its
    /// name, and its place may go to another value.
    pub fn lasting_inputs(&self) -> impl Iterator<Item = (&String, &String)> {
        (self.inputs.iter()).filter(|(id, _)| !id.starts_with("path "))
    }
}

impl LockedType {
    /// Whether it has a field of this name that is an `Option`, and cannot hold null.
    pub fn has_option(&self, key: &String) -> bool {
        let is_other = self.required.contains(key) || self.nullable.contains(key);
        self.members.contains_key(key) && !is_other
    }

    /// False if only its name is known, from the manifest's `schemas`.
    pub fn is_recorded(&self) -> bool {
        !self.members.is_empty() || self.origins.values().any(|origin| !origin.shape.is_empty())
    }
}
