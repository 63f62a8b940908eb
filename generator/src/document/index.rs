//! The references and labels in one file.

use std::collections::HashMap;

use serde_json::Value;

use super::pointer::push_token;

/// What one walk over a file finds.
#[derive(Default)]
pub struct Index {
    /// References other than those straight to a component schema, each after its own pointer.
    pub references: Vec<(String, String)>,
    /// From `$anchor`, after a `#`, and from `$id` to a pointer.
    pub labels: HashMap<String, String>,
}

enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

fn pointer(trail: &[Step]) -> String {
    trail
        .iter()
        .fold(String::new(), |pointer, step| match step {
            Step::Key(key) => push_token(pointer, key),
            Step::Index(index) => format!("{pointer}/{index}"),
        })
}

impl Index {
    pub fn of(root: &Value) -> Self {
        let mut index = Self::default();
        index.walk(root, &mut Vec::new());
        index
    }

    fn walk<'a>(&mut self, value: &'a Value, trail: &mut Vec<Step<'a>>) {
        match value {
            Value::Array(items) => {
                for (index, item) in items.iter().enumerate() {
                    trail.push(Step::Index(index));
                    self.walk(item, trail);
                    trail.pop();
                }
            }
            Value::Object(object) => {
                for (key, value) in object {
                    if let Value::String(text) = value {
                        self.note(key, text, trail);
                    } else {
                        trail.push(Step::Key(key));
                        self.walk(value, trail);
                        trail.pop();
                    }
                }
            }
            _ => {}
        }
    }

    fn note(&mut self, key: &str, text: &str, trail: &[Step]) {
        let in_mapping = matches!(
            trail,
            [.., Step::Key("discriminator"), Step::Key("mapping")]
        );
        if key == "$ref" || in_mapping {
            if text
                .strip_prefix("#/components/schemas/")
                .is_none_or(|name| name.contains('/'))
            {
                self.references.push((pointer(trail), text.to_owned()));
            }
        } else if key == "$anchor" || key == "$dynamicAnchor" {
            self.labels
                .entry(format!("#{text}"))
                .or_insert_with(|| pointer(trail));
        } else if key == "$id" {
            let id = text.trim_end_matches('#').to_owned();
            self.labels.entry(id).or_insert_with(|| pointer(trail));
        }
    }
}
