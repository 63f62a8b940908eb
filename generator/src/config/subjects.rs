//! What the profile's rules, pins and corrections are about, and their names in today's document.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml::Table;

/// `subjects.toml`: enough about each operation and schema that the profile mentions to recognise it
/// under another id, path, hash or name.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Subjects {
    /// How many operations and webhooks each product had.
    pub products: BTreeMap<String, usize>,
    /// By `operationId`.
    pub operations: BTreeMap<String, Subject>,
    /// By key. It also has those on the way from an operation to one that the profile mentions.
    pub schemas: BTreeMap<String, SchemaSubject>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SchemaSubject {
    /// Each is an operation's id or a component's, and a member of that. There is one for each product
    /// that has the schema, since a document may have only that product.
    pub uses: BTreeSet<(String, String)>,
    /// The products whose published documents have it, if the profile mentions it.
    pub products: BTreeSet<String>,
    /// Whether no other published schema has its name.
    pub is_unique: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Subject {
    pub route: String,
    /// Absent if it is only on the way to a schema, or if the published document does not have it yet.
    pub product: Option<String>,
    /// The key of a schema that no other operation refers to.
    pub schema: Option<String>,
}

/// From what the settings call something to what today's document calls it.
#[derive(Debug, Default)]
pub struct Renames {
    /// An operation that now has no id goes by its route.
    pub ids: BTreeMap<String, String>,
    /// Where an id has moved to another route, the operation that is now at its old one. Both get
    /// the rules, since either may be the one that they were about.
    pub twins: Vec<(String, String)>,
    pub routes: BTreeMap<String, String>,
    pub schemas: BTreeMap<String, String>,
}

impl Renames {
    /// Renames the keys of every table in `table`, and the values that name operations.
    /// What it has under the new name already wins.
    pub(super) fn settings(&self, table: Table) -> Table {
        let (mut renamed, mut kept) = (Table::new(), Table::new());
        for (key, mut value) in table {
            match &mut value {
                toml::Value::Table(inner) => *inner = self.settings(std::mem::take(inner)),
                names if key == "successor" || key == "only_operations" => self.operations(names),
                _ => {}
            }
            match self.key(&key) {
                Some(new) => renamed.insert(new, value),
                None => kept.insert(key, value),
            };
        }
        if let Some(toml::Value::Table(rules)) = kept.get_mut("operations") {
            for (id, twin) in &self.twins {
                if let Some(copy) = rules.get(id).cloned() {
                    rules.entry(twin).or_insert(copy);
                }
            }
        }
        super::merge(&mut renamed, &kept);
        renamed
    }

    /// A value that is an operation's id or route, or a list of those.
    fn operations(&self, value: &mut toml::Value) {
        let new = |name: &str| self.ids.get(name).or(self.routes.get(name)).cloned();
        if let Some(names) = value.as_array_mut() {
            names.iter_mut().for_each(|name| self.operations(name));
        } else if let Some(new) = value.as_str().and_then(new) {
            *value = new.into();
        }
    }

    /// A key is an id, or an origin such as `POST /sms request/to` or `<hash>.Message/to`.
    fn key(&self, key: &str) -> Option<String> {
        let by_route = || {
            let rest = |old: &String| key.strip_prefix(old).filter(|rest| rest.starts_with(' '));
            (self.routes.iter()).find_map(|(old, new)| Some(format!("{new}{}", rest(old)?)))
        };
        let by_schema = || Some(self.with_schemas(key)).filter(|new| new != key);
        let by_id = self.ids.get(key).cloned();
        by_id.or_else(by_route).or_else(by_schema)
    }

    fn with_schemas(&self, text: &str) -> String {
        let pieces = text.split_inclusive(|c| !is_in_key(c)).flat_map(|piece| {
            let (key, end) = piece.split_at(piece.trim_end_matches(|c| !is_in_key(c)).len());
            [self.schemas.get(key).map_or(key, |new| new), end]
        });
        pieces.collect()
    }

    /// Renames the schemas and the routes in an overlay's targets and updates.
    pub(super) fn overlay(&self, value: &mut Value) {
        match value {
            _ if self.routes.is_empty() && self.schemas.is_empty() => {}
            Value::String(text) => {
                *text = self.with_schemas(text);
                for (old, new) in &self.routes {
                    *text = text.replace(&json_path(old), &json_path(new));
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|item| self.overlay(item)),
            Value::Object(object) => object.values_mut().for_each(|value| self.overlay(value)),
            _ => {}
        }
    }
}

/// `GET /a` as the profile's overlays write it: `['/a'].get`.
pub fn json_path(route: &str) -> String {
    let (method, path) = route.split_once(' ').unwrap_or_default();
    let path = Value::from(path).to_string();
    let path = path[1..path.len() - 1].replace("\\\"", "\"");
    let (path, method) = (path.replace('\'', "\\'"), method.to_lowercase());
    format!("['{path}'].{method}")
}

/// Whether OpenAPI allows it in the key of a component.
pub fn is_in_key(c: char) -> bool {
    c.is_ascii_alphanumeric() || "._-".contains(c)
}
