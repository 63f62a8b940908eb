//! The state of one pass over a document, and the steps that every kind of object needs.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::chains;
use super::files::{Files, Unresolved};
use super::key::Key;
use super::limits::{MAX_CHAIN, MAX_OBJECTS, TEXT_BYTES_PER_OBJECT};
use super::naming::name_of;
use super::node::{Node, NodeId, kind_of};
use super::parsed::{Definition, Document, Schema};
use super::shape::{Shape, scalar_text};
use crate::diagnostic::{Diagnostic, Error};

pub struct Reader<'a> {
    pub files: &'a Files,
    pub is_3_0: bool,
    /// The key in [`Document::schemas`] of each schema that has one.
    keys: HashMap<NodeId, String>,
    /// The places that some reference leads to.
    targets: HashSet<NodeId>,
    /// Definitions that have a key and are still to be read.
    pending: Vec<(String, Definition, Node<'a>)>,
    objects_left: usize,
    /// The reply headers that have had their one warning, in lower case.
    pub typed_headers: HashSet<String>,
    /// The text of each reference that leads nowhere.
    dangling: HashSet<&'a str>,
    // Sets, because a shared object is read once for each use.
    warnings: BTreeSet<Diagnostic>,
    errors: BTreeSet<Diagnostic>,
}

impl<'a> Reader<'a> {
    pub fn new(files: &'a Files) -> Self {
        let version = files.root().value["openapi"].to_string();
        Self {
            files,
            is_3_0: !version.contains("3.1") && !version.contains("3.2"),
            keys: HashMap::new(),
            targets: files.targets().map(|node| node.id()).collect(),
            pending: Vec::new(),
            objects_left: MAX_OBJECTS,
            typed_headers: HashSet::new(),
            dangling: HashSet::new(),
            warnings: BTreeSet::new(),
            errors: BTreeSet::new(),
        }
    }

    pub fn document(mut self, warnings: &mut Vec<Diagnostic>) -> Result<Document, Error> {
        let root = self.files.root();
        self.register_components(&root);
        let mut document = self.service(&root);
        (document.operations, document.webhooks) = self.endpoints(&root);

        let mut nodes = BTreeMap::new();
        while let Some((key, mut definition, node)) = self.pending.pop() {
            definition.schema = self.schema_in_place(&node);
            document.schemas.insert(key.clone(), definition);
            nodes.insert(key, node);
        }
        let (loops, too_large) = chains::check(&document.schemas);
        for (key, cause) in loops {
            self.warn(&nodes[&key], cause);
            document
                .schemas
                .entry(key)
                .and_modify(|it| it.schema = Schema::default());
        }
        if let Some((key, cause)) = too_large {
            self.fail(&nodes[&key], cause);
        }
        // A YAML file that is cut off still parses, and shows only by how much it lacks.
        let lacks_much = self.dangling.len() > 10 + document.schemas.len() / 10;
        if lacks_much && !root.file.name.ends_with(".json") {
            let message = format!(
                "references to {} places are dangling; is the file cut off?",
                self.dangling.len()
            );
            self.fail(&root, message);
        }
        // Long text in the last object has not been reported yet.
        self.count_object();
        // Reading that has failed may have stopped anywhere.
        for file in self.files.all().filter(|_| self.errors.is_empty()) {
            warnings.extend(file.log.warnings(&file.name, &file.root));
        }

        document.size = MAX_OBJECTS - self.objects_left;
        warnings.extend(self.warnings);
        if self.errors.is_empty() {
            Ok(document)
        } else {
            Err(Error::new(self.errors))
        }
    }

    fn register_components(&mut self, root: &Node<'a>) {
        let components = root.get("components");
        // These are read where a reference leads to them.
        for reusable in [
            "responses",
            "parameters",
            "requestBodies",
            "headers",
            "callbacks",
            "pathItems",
            "mediaTypes",
        ] {
            components.iter().for_each(|it| _ = it.read(reusable));
        }
        let mut schemas = self.entries(components.and_then(|it| it.get("schemas")));
        schemas.sort_by_key(|(key, _)| *key);
        for (key, node) in &schemas {
            self.keys.insert(node.id(), (*key).to_owned());
        }
        for (key, node) in schemas {
            // `Pet: {$ref: pet.yaml}` gives that file a name. It is not a second type.
            let keywords = node.value.as_object().filter(|it| it.len() == 1);
            let reference = keywords.and_then(|it| it.get("$ref")?.as_str());
            let target = reference.and_then(|it| self.files.resolve(&node, it).ok());
            let target = target.filter(|target| !self.keys.contains_key(&target.id()));
            self.register(key.into(), key.into(), true, target.unwrap_or(node));
        }
    }

    /// Gives a schema its key now. Its keywords are read later, so a loop of references ends.
    fn register(&mut self, key: String, written_name: String, is_component: bool, node: Node<'a>) {
        let definition = Definition {
            name: Key::of(&written_name).bare,
            place: node.place(),
            is_component,
            schema: Schema::default(),
        };
        self.keys.insert(node.id(), key.clone());
        self.pending.push((key, definition, node));
    }

    /// Whether some reference leads to this place.
    pub fn is_target(&self, node: &Node<'a>) -> bool {
        self.targets.contains(&node.id())
    }

    /// The key of the definition at a place, which becomes one if it was not.
    pub fn define(&mut self, node: &Node<'a>) -> String {
        if let Some(key) = self.keys.get(&node.id()) {
            return key.clone();
        }
        let mut key = node.place();
        let components = &self.files.root().value["components"]["schemas"];
        while components.get(&key).is_some() {
            key.push('#');
        }
        self.register(key.clone(), name_of(node), false, node.clone());
        key
    }

    pub fn warn(&mut self, node: &Node<'a>, message: impl Display) {
        self.warnings.insert(node.diagnostic(message));
    }

    pub fn fail(&mut self, node: &Node<'a>, message: impl Display) {
        self.errors.insert(node.diagnostic(message));
    }

    /// Reports a value that is not what its place needs. Only a whole section is worth the run.
    fn misshapen(&mut self, node: &Node<'a>, expected: &str) {
        let cause = format!("expected {expected}, found {}", kind_of(node.value));
        match node.place().as_str() {
            "/paths" | "/webhooks" | "/components/schemas" => self.fail(node, cause),
            _ => self.warn(node, cause + "; it is ignored"),
        }
    }

    /// Counts one more object, and says whether that is within the limit.
    pub fn count_object(&mut self) -> bool {
        if self.objects_left == 1 {
            let message = format!(
                "there are more objects than the limit of {MAX_OBJECTS}, counting each use of a shared one, and long text as several"
            );
            self.fail(&self.files.root(), message);
        }
        self.objects_left = self.objects_left.saturating_sub(1);
        self.objects_left > 0
    }

    /// Where the `$ref` at `reference` leads. If nowhere, a warning ends with the `consequence`.
    /// A file that cannot be had is an error, since it may hold any share of the API.
    pub fn resolve(&mut self, reference: &Node<'a>, consequence: &str) -> Option<Node<'a>> {
        let cause = match reference.value {
            Value::String(text) => match self.files.resolve(reference, text) {
                Ok(target) => return Some(target),
                Err(Unresolved::NoFile(cause)) => {
                    self.fail(reference, cause);
                    return None;
                }
                Err(Unresolved::Dangling) => {
                    self.dangling.insert(text);
                    format!("the reference `{text}` is dangling: nothing is at that place")
                }
            },
            Value::Null => {
                "the reference is empty (in YAML, put quotes around one that starts with `#`)"
                    .into()
            }
            other => format!("a reference must be text, not {}", kind_of(other)),
        };
        self.warn(reference, format!("{cause}; {consequence}"));
        None
    }

    /// An object other than a schema, followed by each that its `$ref` leads through.
    pub fn chain(&mut self, start: &Node<'a>) -> Option<Vec<Node<'a>>> {
        let mut chain = vec![start.clone()];
        loop {
            let last = chain.last()?;
            if !self.count_object() || !self.expect_object(last) {
                return None;
            }
            let Some(reference) = last.value.get("$ref") else {
                return Some(chain);
            };
            let next = self.resolve(&last.child("$ref", reference), "it is ignored")?;
            if chain.iter().any(|seen| seen.id() == next.id()) {
                self.warn(
                    &next,
                    "this is in a loop of references that never reaches an object; it is ignored",
                );
                return None;
            }
            if chain.len() > MAX_CHAIN {
                self.fail(
                    start,
                    format!("the chain of references is longer than the limit of {MAX_CHAIN}"),
                );
                return None;
            }
            chain.push(next);
        }
    }

    /// The object that stands here, or that a reference here leads to.
    pub fn follow(&mut self, node: &Node<'a>) -> Option<Node<'a>> {
        self.chain(node)?.pop()
    }

    /// Whether it is an object, or was left blank. Anything else is reported.
    pub fn expect_object(&mut self, node: &Node<'a>) -> bool {
        let fits = node.value.is_object() || node.value.is_null();
        if !fits {
            self.misshapen(node, "an object");
        }
        fits
    }

    pub fn entries(&mut self, node: Option<Node<'a>>) -> Vec<(&'a str, Node<'a>)> {
        let Some(node) = node else { return Vec::new() };
        match node.value {
            Value::Object(object) => object
                .iter()
                .map(|(key, value)| (key.as_str(), node.child(key, value)))
                .collect(),
            // Some languages write an empty map so.
            Value::Array(items) if items.is_empty() => Vec::new(),
            _ => {
                self.expect_object(&node);
                Vec::new()
            }
        }
    }

    pub fn items(&mut self, node: Option<Node<'a>>) -> Vec<Node<'a>> {
        let Some(node) = node else { return Vec::new() };
        match node.value {
            Value::Array(items) => {
                let items = items.iter().enumerate();
                items
                    .map(|(index, item)| node.child(&index.to_string(), item))
                    .collect()
            }
            Value::Object(object) if object.is_empty() => Vec::new(),
            _ => {
                self.misshapen(&node, "a list");
                Vec::new()
            }
        }
    }

    /// A copy of the keys that `shape_of` knows, each coerced to its shape or left out.
    pub fn fields(
        &mut self,
        node: &Node<'a>,
        shape_of: impl Fn(&str) -> Option<Shape>,
    ) -> Map<String, Value> {
        node.file.log.note(node.value, None);
        let entries = node.value.as_object().into_iter().flatten();
        let fields = entries.filter_map(|(key, value)| {
            Some((key.clone(), self.coerce(node, key, value, shape_of(key)?)?))
        });
        fields.collect()
    }

    pub fn field(&mut self, node: &Node<'a>, key: &str, shape: Shape) -> Option<Value> {
        self.coerce(node, key, node.read(key)?, shape)
    }

    pub fn text(&mut self, node: &Node<'a>, key: &str) -> Option<String> {
        scalar_text(&self.field(node, key, Shape::Text)?)
    }

    pub fn flag(&mut self, node: &Node<'a>, key: &str) -> Option<bool> {
        self.field(node, key, Shape::Flag)?.as_bool()
    }

    fn coerce(
        &mut self,
        node: &Node<'a>,
        key: &str,
        value: &'a Value,
        shape: Shape,
    ) -> Option<Value> {
        node.file.log.note(node.value, Some(value));
        if value.is_null() {
            return None;
        }
        // Long text in a shared object is copied for each use. `count_object` reports the last one.
        let text = value.as_str().unwrap_or_default();
        let weight = (text.len() / TEXT_BYTES_PER_OBJECT).max(text.matches('\n').count());
        self.objects_left -= weight.min(self.objects_left.saturating_sub(1));
        let coerced = shape.fit(value);
        if coerced.is_none() {
            let message = format!(
                "expected {}, found {}; it is ignored",
                shape.name(),
                kind_of(value)
            );
            self.warn(&node.child(key, value), message);
        }
        coerced
    }

    /// Parses the fields of one object with `openapiv3`.
    pub fn parse<T: DeserializeOwned>(
        &mut self,
        node: &Node<'a>,
        fields: Map<String, Value>,
    ) -> Option<T> {
        serde_json::from_value(Value::Object(fields))
            .map_err(|cause| self.warn(node, format!("{cause}; it is ignored")))
            .ok()
    }
}

pub fn is_extension(key: &str) -> bool {
    key.starts_with("x-")
}
