//! The references and labels in one file.

use std::collections::HashMap;

use serde_json::Value;

use super::pointer::Trail;

/// What one walk over a file finds.
#[derive(Default)]
pub struct Index {
    /// References other than those straight to a component schema, each after its own pointer.
    pub references: Vec<(String, String)>,
    /// From `$anchor`, after a `#`, and from `$id` to a pointer.
    pub labels: HashMap<String, String>,
    /// How many values the file has, and the bytes of their text.
    pub values: usize,
    pub bytes: usize,
}

impl Index {
    pub fn of(root: &Value) -> Self {
        let mut index = Self::default();
        index.walk(root, &Trail::Root);
        index
    }

    fn walk(&mut self, value: &Value, trail: &Trail) {
        self.values += 1;
        self.bytes += value.as_str().map_or(0, str::len);
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.walk(item, &Trail::Index(trail, index));
        }
        for (key, value) in value.as_object().into_iter().flatten() {
            if let Value::String(text) = value {
                self.note(key, text, trail);
            }
            self.bytes += key.len();
            self.walk(value, &Trail::Key(trail, key));
        }
    }

    fn note(&mut self, key: &str, text: &str, trail: &Trail) {
        let in_mapping = matches!(trail, Trail::Key(Trail::Key(_, "discriminator"), "mapping"));
        if key == "$ref" || in_mapping {
            if text
                .strip_prefix("#/components/schemas/")
                .is_none_or(|name| name.contains('/'))
            {
                self.references.push((trail.pointer(), text.to_owned()));
            }
        } else if key == "$anchor" || key == "$dynamicAnchor" {
            self.labels
                .entry(format!("#{text}"))
                .or_insert_with(|| trail.pointer());
        } else if key == "$id" {
            let id = text.trim_end_matches('#').to_owned();
            self.labels.entry(id).or_insert_with(|| trail.pointer());
        }
    }
}
