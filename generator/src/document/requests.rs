//! The rules on requests, as the document writes them.
//!
//! The other stages take the keywords that they know. This takes all but those that are known to
//! refuse nothing, so that `diff` also sees a rule that no Rust type holds.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde_json::{Value, json};

use super::files::Files;
use super::key::Key;
use super::node::{Node, NodeId};
use super::reader::is_extension;

/// Keywords that refuse no value.
const ANNOTATIONS: &str = "title description summary example examples default deprecated \
    externalDocs xml writeOnly $comment $id $schema $anchor $defs definitions";
const MODELLED: &str = "type enum additionalProperties oneOf anyOf pattern minimum maximum \
    exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems uniqueItems \
    minProperties maxProperties nullable";
/// Keywords whose keys are the names of properties.
const BY_NAME: &str =
    "properties patternProperties dependentSchemas dependentRequired dependencies";

/// A document's files, after its overlays.
pub struct Written {
    files: Option<Files>,
    /// Each key that an overlay wrote, once for each place.
    overlaid: Vec<String>,
}

impl Drop for Written {
    /// Freeing a large tree takes a third as long as reading it, and nothing waits for it.
    fn drop(&mut self) {
        let files = self.files.take();
        rayon::spawn(move || drop(files));
    }
}

impl Written {
    pub(super) fn new(files: Files, overlaid: Vec<String>) -> Self {
        let files = Some(files);
        Self { files, overlaid }
    }

    /// In how many places the overlays wrote this keyword.
    pub fn times_overlaid(&self, keyword: &str) -> usize {
        self.overlaid.iter().filter(|it| *it == keyword).count()
    }

    /// The parameters and bodies of an operation.
    pub fn request(&self, method: &str, path: &str) -> Members<'_> {
        let mut members = BTreeMap::new();
        let Some(files) = &self.files else {
            return members;
        };
        let paths = files.root().get("paths");
        let item = paths.and_then(|it| it.get(path).or(it.get(path.get(1..)?)));
        let items = with_targets(files, item);
        let others = items.iter().flat_map(|it| map(it, "additionalOperations"));
        let operations = items.iter().flat_map(entries).chain(others);
        let operations = operations.filter(|(key, _)| key.eq_ignore_ascii_case(method));
        let operations = with_targets(files, operations.map(|it| it.1));
        let content = |owner: &Node<'_>| owner.value["content"].is_object();
        for owner in items.iter().chain(&operations) {
            for parameter in with_targets(files, list(owner, "parameters")) {
                let [location, name] = ["in", "name"].map(|it| parameter.value[it].as_str());
                let Some((location, name)) = location.zip(name) else {
                    continue;
                };
                let id = match path.split_once(&format!("{{{name}}}")) {
                    Some((before, _)) if location == "path" => {
                        format!("path {}", before.matches('{').count())
                    }
                    _ if location == "header" => format!("header {}", name.to_lowercase()),
                    _ => format!("{location} {name}"),
                };
                let schemas = if content(&parameter) {
                    map(&parameter, "content").map(|it| it.1).collect()
                } else {
                    vec![parameter]
                };
                let schemas = schemas.iter().filter_map(|it| it.get("schema"));
                members.insert(Member::Parameter(id), RequestValue::new(files, schemas));
            }
            for body in with_targets(files, owner.get("requestBody")) {
                for (media_type, media) in map(&body, "content") {
                    let value = RequestValue::new(
                        files,
                        ["schema", "itemSchema"]
                            .iter()
                            .filter_map(|it| media.get(it)),
                    );
                    members.insert(Member::Body(media_type.into()), value);
                }
            }
        }
        members
    }
}

pub type Members<'a> = BTreeMap<Member, RequestValue<'a>>;

/// The way to a value, from a request or from the value around it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Member {
    /// By what the lock calls it.
    Parameter(String),
    Body(String),
    Property(String),
    /// Each item of a list, or each value of a map.
    Entry,
    /// By the name of its schema, or its title.
    Branch(String),
    /// By its position, which means nothing in another document.
    UnnamedBranch(usize),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    /// JSON, without annotations.
    pub text: String,
    /// Whether the model nearly always holds such a rule.
    pub is_modelled: bool,
    /// The same of each schema that it refers to.
    referred: BTreeSet<String>,
}

/// The subschemas that apply to one value in a request.
pub struct RequestValue<'a> {
    files: &'a Files,
    subschemas: Vec<Node<'a>>,
}

impl<'a> RequestValue<'a> {
    fn new(files: &'a Files, schemas: impl IntoIterator<Item = Node<'a>>) -> Self {
        // A choice of one schema or null is one more way to write `nullable`.
        let subschemas = closure(files, schemas, |schema| {
            let only = Some(choices(schema)).filter(|it| it.len() == 1);
            list(schema, "allOf")
                .chain(only.into_iter().flatten())
                .collect()
        });
        Self { files, subschemas }
    }

    /// Equal for values with the same subschemas.
    pub fn id(&self) -> BTreeSet<NodeId> {
        self.subschemas.iter().map(Node::id).collect()
    }

    /// Equal for values whose subschemas say the same, in any document.
    pub fn outline(&self) -> BTreeSet<String> {
        let own = self.subschemas.iter().filter(|it| it.get("$ref").is_none());
        own.map(|it| canonical("", it.value, &mut Vec::new()).to_string())
            .collect()
    }

    pub fn is_read_only(&self) -> bool {
        let mut subschemas = self.subschemas.iter();
        subschemas.any(|it| it.value["readOnly"] == true)
    }

    pub fn members(&self) -> Members<'a> {
        let mut members = BTreeMap::<_, Vec<_>>::new();
        for schema in &self.subschemas {
            let properties = map(schema, "properties");
            let properties = properties.map(|(key, it)| (Member::Property(key.into()), it));
            let entries = ["items", "additionalProperties"].map(|key| schema.get(key));
            let entries = entries.into_iter().flatten();
            let entries = entries.filter(|it| constrains(it.value));
            let all = properties.chain(entries.map(|it| (Member::Entry, it)));
            for (member, node) in all.chain(self.branches(schema)) {
                members.entry(member).or_default().push(node);
            }
        }
        let value = |(member, schemas)| (member, Self::new(self.files, schemas));
        let members = members.into_iter().map(value);
        members.filter(|it| !it.1.is_read_only()).collect()
    }

    fn branches(&self, schema: &Node<'a>) -> Vec<(Member, Node<'a>)> {
        let mut branches = choices(schema);
        if branches.len() == 1 {
            return Vec::new();
        }
        // A parent's branches are the schemas that take it in, unless this is one of those.
        if branches.is_empty() && schema.get("discriminator").is_some() {
            let components = self.files.root().get("components");
            let components = components.iter().flat_map(|it| map(it, "schemas"));
            let is_child = |it: &Node<'a>| {
                let mut parents = list(it, "allOf").filter_map(|it| target(self.files, &it));
                parents.any(|parent| parent.id() == schema.id())
            };
            branches.extend(components.map(|it| it.1).filter(is_child));
            let own = self.id();
            if branches.iter().any(|it| own.contains(&it.id())) {
                branches.clear();
            }
            return branches
                .into_iter()
                .map(|it| (branch(&it.pointer), it))
                .collect::<Vec<_>>();
        }
        let named = branches.into_iter().enumerate().map(|(position, it)| {
            let name = it.value["$ref"].as_str().or(it.value["title"].as_str());
            (name.map_or(Member::UnnamedBranch(position), branch), it)
        });
        named.collect()
    }

    /// By keyword. What its [members](Self::members) say is left to them.
    pub fn rules(&self) -> BTreeMap<&'a str, BTreeSet<Rule>> {
        let has = |key: &str| self.subschemas.iter().any(|it| it.get(key).is_some());
        let implies_type = "properties items enum const".split(' ').any(has)
            || self.subschemas.iter().any(|it| choices(it).len() > 1);
        let mut rules = BTreeMap::<_, BTreeSet<_>>::new();
        if let Some(first) = self.subschemas.first()
            && !self.subschemas.iter().any(admits_null)
        {
            let rule = self.rule("nullable", first, &false.into());
            rules.insert("nullable", [rule].into());
        }
        if let Some(nothing) = self.subschemas.iter().find(|it| *it.value == false) {
            rules.insert("not", [self.rule("not", nothing, &json!({}))].into());
        }
        let keywords = |schema| entries(schema).map(move |(key, node)| (schema, key, node));
        for (schema, key, node) in self.subschemas.iter().flat_map(keywords) {
            let (value, count) = (node.value, node.value.as_u64());
            let mut add = |key, values: &[Value]| {
                let values = values.iter().map(|it| self.rule(key, &node, it));
                rules.entry(key).or_default().extend(values);
            };
            match key {
                _ if is_annotation(key) || value.is_null() => {}
                "$ref" | "allOf" | "properties" | "discriminator" | "nullable" | "readOnly" => {}
                "items" | "additionalProperties" if value.is_object() || value == true => {}
                "type" if implies_type => {}
                // These are as good as no rule.
                "minLength" | "minItems" | "minProperties" if count == Some(0) => {}
                "maxLength" | "maxItems" | "maxProperties" if count >= Some(i32::MAX as u64) => {}
                "uniqueItems" if value == false => {}
                "exclusiveMinimum" | "exclusiveMaximum" if value.is_boolean() => {}
                "format" if ["int64", "double", "password"].iter().any(|it| value == it) => {}

                "type" | "required" if value.is_array() => {
                    let names = value.as_array().into_iter().flatten();
                    let names = names.filter(|it| match key {
                        "type" => *it != "null",
                        _ => !self.property(it).is_read_only(),
                    });
                    add(key, &names.cloned().collect::<Vec<_>>());
                }
                "const" => add("enum", &[json!([value])]),
                "oneOf" | "anyOf" if choices(schema).len() == 1 => {}
                "oneOf" | "anyOf" => add(key, &[choices(schema).len().into()]),
                "minimum" if schema.value["exclusiveMinimum"] == true => {
                    add("exclusiveMinimum", std::slice::from_ref(value));
                }
                "maximum" if schema.value["exclusiveMaximum"] == true => {
                    add("exclusiveMaximum", std::slice::from_ref(value));
                }
                _ => add(key, std::slice::from_ref(value)),
            }
        }
        rules
    }

    fn property(&self, name: &Value) -> Self {
        let declared = |it: &Node<'a>| it.get("properties")?.get(name.as_str()?);
        Self::new(self.files, self.subschemas.iter().filter_map(declared))
    }

    fn rule(&self, key: &str, place: &Node<'a>, value: &Value) -> Rule {
        let mut references = Vec::new();
        let text = canonical(key, value, &mut references).to_string();
        let mut pending: Vec<_> = references
            .into_iter()
            .map(|it| (place.clone(), it))
            .collect();
        let (mut seen, mut referred) = (HashSet::new(), BTreeSet::new());
        while let Some((from, reference)) = pending.pop() {
            let found = self.files.resolve(&from, &reference).ok();
            if let Some(node) = found.filter(|it| seen.insert(it.id())) {
                let mut references = Vec::new();
                let schema = canonical("", node.value, &mut references);
                referred.insert(format!("{} {schema}", name_of(&reference)));
                pending.extend(references.into_iter().map(|it| (node.clone(), it)));
            }
        }
        let is_modelled = match key {
            "required" => !self.property(value).subschemas.is_empty(),
            "format" => ["date", "date-time", "binary"].iter().any(|it| value == it),
            _ => MODELLED.split(' ').any(|it| it == key),
        };
        Rule {
            text,
            is_modelled,
            referred,
        }
    }
}

/// The value of a keyword, with nothing left in it that means nothing: annotations, hashes, and the
/// order of keys and of sets.
fn canonical(key: &str, value: &Value, references: &mut Vec<String>) -> Value {
    let is_data = key == "const" || key == "enum";
    match value {
        Value::String(reference) if key == "$ref" => {
            references.push(reference.clone());
            name_of(reference).into()
        }
        Value::Array(items) => {
            let inner = if is_data { "const" } else { "" };
            let mut items: Vec<_> = items
                .iter()
                .map(|it| canonical(inner, it, references))
                .collect();
            if ["enum", "required", "type", "allOf", "oneOf", "anyOf"].contains(&key) {
                items.sort_by_cached_key(Value::to_string);
            }
            items.into()
        }
        Value::Object(object) => {
            let has_names = BY_NAME.split(' ').any(|it| it == key);
            let mut sorted = BTreeMap::new();
            for (name, value) in object {
                let key = match name {
                    _ if is_data => "const",
                    _ if has_names && value.is_array() => "required",
                    _ if has_names => "",
                    name if is_annotation(name) => continue,
                    name => name,
                };
                sorted.insert(name, canonical(key, value, references));
            }
            json!(sorted)
        }
        Value::Number(number) if number.is_f64() => {
            let whole = number.as_f64().filter(|it| *it == (*it as i64) as f64);
            whole.map_or_else(|| value.clone(), |it| (it as i64).into())
        }
        _ => value.clone(),
    }
}

fn is_annotation(key: &str) -> bool {
    is_extension(key) || ANNOTATIONS.split(' ').any(|it| it == key)
}

fn constrains(schema: &Value) -> bool {
    let mut keywords = schema.as_object().into_iter().flatten();
    keywords.any(|(key, _)| !is_annotation(key))
}

/// The branches of a union, apart from null.
fn choices<'a>(schema: &Node<'a>) -> Vec<Node<'a>> {
    let listed = list(schema, "oneOf").chain(list(schema, "anyOf"));
    listed.filter(|it| it.value["type"] != "null").collect()
}

fn admits_null(schema: &Node<'_>) -> bool {
    let mut branches = list(schema, "oneOf").chain(list(schema, "anyOf"));
    schema.value["nullable"] == true
        || list(schema, "type").any(|it| it.value == "null")
        || branches.any(|it| it.value["type"] == "null")
}

fn name_of(reference: &str) -> String {
    Key::of(reference.rsplit('/').next().unwrap_or_default()).bare
}

fn branch(reference: &str) -> Member {
    Member::Branch(name_of(reference))
}

fn target<'a>(files: &'a Files, node: &Node<'a>) -> Option<Node<'a>> {
    let reference = node.get("$ref")?;
    files.resolve(&reference, reference.value.as_str()?).ok()
}

fn with_targets<'a>(files: &'a Files, nodes: impl IntoIterator<Item = Node<'a>>) -> Vec<Node<'a>> {
    closure(files, nodes, |_| Vec::new())
}

/// The nodes, with all that their references and `next` lead to.
fn closure<'a>(
    files: &'a Files,
    nodes: impl IntoIterator<Item = Node<'a>>,
    next: impl Fn(&Node<'a>) -> Vec<Node<'a>>,
) -> Vec<Node<'a>> {
    let (mut pending, mut seen, mut found) = (Vec::from_iter(nodes), HashSet::new(), Vec::new());
    while let Some(node) = pending.pop() {
        if seen.insert(node.id()) {
            pending.extend(target(files, &node));
            pending.extend(next(&node));
            found.push(node);
        }
    }
    found
}

fn entries<'a>(node: &Node<'a>) -> std::vec::IntoIter<(&'a str, Node<'a>)> {
    let entries = node.value.as_object().into_iter().flatten();
    entries
        .map(|(key, value)| (&key[..], node.child(key, value)))
        .collect::<Vec<_>>()
        .into_iter()
}

fn map<'a>(node: &Node<'a>, key: &str) -> std::vec::IntoIter<(&'a str, Node<'a>)> {
    node.get(key).as_ref().map(entries).unwrap_or_default()
}

fn list<'a>(node: &Node<'a>, key: &str) -> std::vec::IntoIter<Node<'a>> {
    let items = node.value[key].as_array().into_iter().flatten().enumerate();
    let child = |(at, item): (usize, _)| {
        node.child(key, &node.value[key])
            .child(&at.to_string(), item)
    };
    items.map(child).collect::<Vec<_>>().into_iter()
}
