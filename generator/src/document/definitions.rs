//! Which schemas have a key, by which a reference names them.

use std::collections::{HashMap, HashSet};

use super::key::Key;
use super::naming::name_of;
use super::node::{Node, NodeId};
use super::parsed::{Definition, Schema};

pub struct Definitions<'a> {
    /// The key in `Document::schemas` of each schema that has one.
    keys: HashMap<NodeId, String>,
    /// The places, other than component schemas, that some reference leads to.
    targets: HashSet<NodeId>,
    /// The definitions whose keywords are still to be read. Reading them later ends any loop.
    pub pending: Vec<(String, Definition, Node<'a>)>,
    pub components: Option<Node<'a>>,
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
        let components = root.at("/components/schemas");
        let mut schemas: Vec<_> = components.iter().flat_map(Node::entries).collect();
        schemas.sort_by_key(|(key, _)| *key);
        let keys = schemas.iter().map(|(key, node)| (node.id(), (*key).into()));
        let mut definitions = Self {
            keys: keys.collect(),
            targets: targets.map(|node| node.id()).collect(),
            pending: Vec::new(),
            components,
            is_3_0: !version.contains("3.1") && !version.contains("3.2"),
        };
        for (key, node) in schemas {
            // `Pet: {$ref: pet.yaml}` gives that file a name. It is not a second type.
            let is_bare = node.value.as_object().is_some_and(|keys| keys.len() == 1);
            let target = is_bare.then(|| node.peek()).flatten();
            let target = target.filter(|target| !definitions.keys.contains_key(&target.id()));
            definitions.add(key.into(), key, true, target.unwrap_or(node));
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
        while self.component(&key).is_some() {
            key.push('#');
        }
        self.add(key.clone(), &name_of(node), false, node.clone());
        key
    }

    pub fn component(&self, key: &str) -> Option<Node<'a>> {
        self.components.as_ref()?.get(key)
    }

    fn add(&mut self, key: String, name: &str, is_component: bool, node: Node<'a>) {
        let definition = Definition {
            name: Key::of(name).bare,
            place: node.place(),
            is_component,
            schema: Schema::default(),
        };
        self.keys.insert(node.id(), key.clone());
        self.pending.push((key, definition, node));
    }
}
