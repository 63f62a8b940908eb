//! Which schemas have a key, by which a reference names them.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::chains;
use super::key::Key;
use super::naming::name_of;
use super::node::{Node, NodeId};
use super::parsed::Definition;

pub struct Definitions<'a> {
    /// The key in `Document::schemas` of each schema that has one.
    keys: HashMap<NodeId, String>,
    /// The places, other than component schemas, that some reference leads to.
    targets: HashSet<NodeId>,
    /// The definitions whose keywords are still to be read. Reading them later ends any loop.
    pending: Vec<(String, Node<'a>)>,
    pub components: Node<'a>,
    pub is_3_0: bool,
}

impl<'a> Definitions<'a> {
    /// Starts with the schemas in `components`.
    pub fn new(root: &Node<'a>) -> Self {
        let version = root.value["openapi"].to_string();
        let targets = root.files.all().flat_map(|file| {
            (file.references.iter())
                .filter_map(|(pointer, text)| root.top_of(file).at(pointer)?.locate(text).ok()?)
        });
        let components = root.get("components").get("schemas");
        let mut schemas = components.entries();
        schemas.sort_by_key(|node| node.key);
        let keys = schemas.iter().map(|node| (node.id(), node.key.into()));
        let mut definitions = Self {
            keys: keys.collect(),
            targets: targets.map(|node| node.id()).collect(),
            pending: Vec::new(),
            components,
            is_3_0: !version.contains("3.1") && !version.contains("3.2"),
        };
        for node in schemas {
            // `Pet: {$ref: pet.yaml}` gives that file a name. It is not a second type.
            let is_bare = node.value.as_object().is_some_and(|keys| keys.len() == 1);
            let target = is_bare.then(|| node.peek()).and_then(Node::given);
            let target = target.filter(|target| !definitions.keys.contains_key(&target.id()));
            definitions.add(node.key.into(), target.unwrap_or(node));
        }
        definitions
    }

    /// Whether `node`, which is used at `written`, may be used elsewhere too.
    pub fn is_shared(&self, written: &Node, node: &Node) -> bool {
        node.id() != written.id() || self.targets.contains(&node.id())
    }

    /// The key of the definition at a place, which becomes one if it was not.
    pub fn define(&mut self, node: &Node<'a>) -> String {
        if let Some(key) = self.keys.get(&node.id()) {
            return key.clone();
        }
        let mut key = node.place();
        while self.components.entry(&key).is_some() {
            key.push('#');
        }
        self.add(key.clone(), node.clone());
        key
    }

    fn add(&mut self, key: String, node: Node<'a>) {
        self.keys.insert(node.id(), key.clone());
        self.pending.push((key, node));
    }

    /// Reads the schemas that have a key by now, and those that they lead to.
    pub fn read_all(mut self) -> BTreeMap<String, Definition> {
        let (mut schemas, mut nodes) = (BTreeMap::new(), BTreeMap::new());
        while let Some((key, node)) = self.pending.pop() {
            let is_component = self.components.entry(&key).is_some();
            let name = if is_component { &key } else { &name_of(&node) };
            let definition = Definition {
                name: Key::of(name).bare,
                place: node.place(),
                is_component,
                schema: self.schema_in_place(&node),
            };
            schemas.insert(key.clone(), definition);
            nodes.insert(key, node);
        }
        chains::check(&mut schemas, &nodes);
        schemas
    }
}
