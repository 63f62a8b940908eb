//! What the profile's rules, pins and corrections are about, and their names in today's document.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use toml::Table;

/// `subjects.toml`: enough about each operation and schema that the profile mentions to recognise it
/// under another id, path or hash.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Subjects {
    /// The keys in `schemas` that the published document does not have yet.
    pub unpublished: Vec<String>,
    /// The keys in `schemas` whose names no other published schema has.
    pub unique: Vec<String>,
    /// How many operations and webhooks each product had.
    pub products: BTreeMap<String, usize>,
    /// By `operationId`.
    pub operations: BTreeMap<String, Subject>,
    /// From a schema's key to operations that lead to it, and to no other schema of its name. There is
    /// one for each product that has the schema, since a document may have only that product.
    pub schemas: BTreeMap<String, Vec<String>>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Subject {
    pub route: String,
    /// Absent if the published document does not have the operation yet.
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
        for (key, value) in table {
            let value = match value {
                toml::Value::Table(inner) => self.settings(inner).into(),
                id if key == "successor" => self.operation(id),
                toml::Value::Array(names) if key == "only_operations" => names
                    .into_iter()
                    .map(|it| self.operation(it))
                    .collect::<Vec<_>>()
                    .into(),
                other => other,
            };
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

    /// A value that is an operation's id or route.
    fn operation(&self, name: toml::Value) -> toml::Value {
        let new = name
            .as_str()
            .and_then(|it| self.ids.get(it).or(self.routes.get(it)));
        new.cloned().map_or(name, Into::into)
    }

    /// A key is an id, or an origin such as `POST /sms request/to` or `<hash>.Message/to`.
    fn key(&self, key: &str) -> Option<String> {
        let by_route = || {
            let rest = |old: &String| key.strip_prefix(old).filter(|it| it.starts_with(' '));
            (self.routes.iter()).find_map(|(old, new)| Some(format!("{new}{}", rest(old)?)))
        };
        let by_schema = || Some(self.with_schemas(key)).filter(|new| new != key);
        let by_id = self.ids.get(key).cloned();
        by_id.or_else(by_route).or_else(by_schema)
    }

    fn with_schemas(&self, text: &str) -> String {
        let mut text = text.to_owned();
        for (old, new) in &self.schemas {
            while let Some(at) = find_whole(&text, old) {
                text.replace_range(at..at + old.len(), new);
            }
        }
        text
    }

    /// Renames the schemas and the routes in an overlay's targets and updates.
    pub(super) fn overlay(&self, value: &mut Value) {
        match value {
            Value::String(text) => {
                *text = self.with_schemas(text);
                for (old, new) in &self.routes {
                    *text = text.replace(&json_path(old), &json_path(new));
                }
            }
            Value::Array(items) => items.iter_mut().for_each(|it| self.overlay(it)),
            Value::Object(object) => object.values_mut().for_each(|it| self.overlay(it)),
            _ => {}
        }
    }
}

/// `GET /a` as the profile's overlays write it: `['/a'].get`.
pub fn json_path(route: &str) -> String {
    let (method, path) = route.split_once(' ').unwrap_or_default();
    let path = serde_json::to_string(path).unwrap_or_default();
    let path = path[1..path.len() - 1].replace("\\\"", "\"");
    format!(
        "['{}'].{}",
        path.replace('\'', "\\'"),
        method.to_lowercase()
    )
}

/// Where `text` has `word`, and not as a part of a longer id or key.
pub fn find_whole(text: &str, word: &str) -> Option<usize> {
    let is_inside = |c: char| c.is_alphanumeric() || c == '-' || c == '_';
    let starts = text.match_indices(word).map(|(at, _)| at);
    let mut whole = starts.filter(|&at| !text[..at].ends_with(is_inside));
    whole.find(|&at| !text[at + word.len()..].starts_with(is_inside))
}
