//! Edits that keep a document well-formed, and so reach the stages after parsing.

use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::{Value, json};

static WORDS: LazyLock<Vec<&str>> = LazyLock::new(|| {
    let lines = include_str!("../openapi.dict").lines();
    lines
        .filter_map(|line| line.strip_prefix('"')?.strip_suffix('"'))
        .collect()
});

const AWKWARD_TEXT: &[&str] = &[
    "",
    " ",
    "_",
    "é",
    "ß",
    "İ",
    "名前",
    "😀",
    "a\"\\\n\r",
    "*/",
    "../a",
    "\u{202e}",
    "\0",
];

/// The document with a few edits, as JSON. `None` if it is not well-formed.
pub fn tree(document: &[u8], rng: &mut Rng) -> Option<String> {
    let mut root: Value = serde_json::from_slice(document).ok().or_else(|| {
        serde_json::to_value(serde_yaml::from_slice::<serde_yaml::Value>(document).ok()?).ok()
    })?;
    for _ in 0..rng.usize(1..4) {
        let mut places = Vec::new();
        list_objects(&root, String::new(), &mut places);
        let mut editor = Editor {
            rng,
            root: &root,
            places: &places,
        };
        let (place, (key, value), word) = (editor.place()?.clone(), editor.entry()?, editor.word());
        let object = root.pointer_mut(&place)?.as_object_mut()?;
        let old = object.keys().nth(rng.usize(..object.len().max(1))).cloned();
        match (rng.u8(..8), old) {
            (0, Some(old)) => object.remove(&old),
            (1, Some(old)) => object
                .remove(&old)
                .and_then(|moved| object.insert(word, moved)),
            (2, Some(old)) => object.insert(word, object[&old].clone()),
            (3, Some(old)) if object[&old].is_string() => object.insert(old, word.into()),
            _ => object.insert(key, value),
        };
    }
    Some(root.to_string())
}

/// The pointers of all objects, but for examples, which the generator does not read.
fn list_objects(value: &Value, pointer: String, places: &mut Vec<String>) {
    for (index, item) in value.as_array().into_iter().flatten().enumerate() {
        list_objects(item, format!("{pointer}/{index}"), places);
    }
    let Some(object) = value.as_object() else {
        return;
    };
    for (key, value) in object.iter().filter(|(key, _)| !key.starts_with("example")) {
        list_objects(
            value,
            format!("{pointer}/{}", key.replace('~', "~0").replace('/', "~1")),
            places,
        );
    }
    places.push(pointer);
}

struct Editor<'a> {
    rng: &'a mut Rng,
    root: &'a Value,
    places: &'a [String],
}

impl<'a> Editor<'a> {
    fn place(&mut self) -> Option<&'a String> {
        self.rng.choice(self.places)
    }

    fn pick(&mut self, words: &[&str]) -> String {
        words[self.rng.usize(..words.len())].to_owned()
    }

    fn word(&mut self) -> String {
        let words = if self.rng.u8(..6) == 0 {
            AWKWARD_TEXT
        } else {
            &WORDS
        };
        self.pick(words)
    }

    /// Mostly to a component schema, since those are what loops are made of.
    fn reference(&mut self) -> Option<String> {
        let is_component = |place: &&String| {
            place
                .strip_prefix("/components/schemas/")
                .is_some_and(|key| !key.contains('/'))
        };
        let components: Vec<_> = self.places.iter().filter(is_component).collect();
        let component = self.rng.choice(components).filter(|_| self.rng.u8(..4) > 0);
        Some(format!("#{}", component.or(self.place())?))
    }

    fn schema(&mut self) -> Option<Value> {
        Some(match self.rng.u8(..4) {
            0 => self.root.pointer(self.place()?)?.clone(),
            1 => [self.entry()?].into_iter().collect(),
            _ => json!({ "$ref": self.reference()? }),
        })
    }

    fn scalar(&mut self) -> Value {
        let values = json!([
            null,
            true,
            false,
            0,
            1,
            -1,
            0.5,
            1e308,
            -1e308,
            i64::MIN,
            i64::MAX,
            u64::MAX
        ]);
        values
            .get(self.rng.usize(..16))
            .cloned()
            .unwrap_or_else(|| self.word().into())
    }

    fn entry(&mut self) -> Option<(String, Value)> {
        const TYPES: &[&str] = &[
            "string", "integer", "number", "boolean", "array", "object", "null",
        ];
        Some(match self.rng.u8(..12) {
            0 => ("$ref".into(), self.reference()?.into()),
            1 | 2 => {
                let members = (0..self.rng.usize(1..4))
                    .map(|_| self.schema())
                    .collect::<Option<_>>()?;
                (
                    self.pick(&["allOf", "oneOf", "anyOf", "prefixItems"]),
                    members,
                )
            }
            3 => (
                self.pick(&["items", "additionalProperties", "schema"]),
                self.schema()?,
            ),
            4 => (
                "properties".into(),
                json!({ self.word(): self.schema()?, "kind": self.schema()? }),
            ),
            5 => {
                let tags = (0..self.rng.usize(..3)).map(|_| Some((self.word(), self.reference()?)));
                let mapping: Value = tags.collect::<Option<_>>()?;
                (
                    "discriminator".into(),
                    json!({ "propertyName": "kind", "mapping": mapping }),
                )
            }
            6 => (
                "type".into(),
                (0..self.rng.usize(1..3))
                    .map(|_| self.pick(TYPES))
                    .collect(),
            ),
            7 => (
                self.pick(&["enum", "required", "tags"]),
                json!([self.word(), self.word(), self.scalar()]),
            ),
            8 => (self.word(), self.schema()?),
            9 => (
                self.pick(&["description", "title", "format", "pattern", "operationId"]),
                self.word().into(),
            ),
            _ => (self.word(), self.scalar()),
        })
    }
}
