//! Finds schemas that later stages could not follow to an end: loops of references or of
//! `allOf`, and chains that are too long or too wide.

use std::collections::{BTreeMap, HashMap};

use super::limits::{MAX_CHAIN, MAX_MERGED};
use super::node::Node;
use super::parsed::{Definition, Schema};

/// Makes one schema of each loop accept anything, and reports the first that is over a limit.
pub fn check(schemas: &mut BTreeMap<String, Definition>, nodes: &BTreeMap<String, Node>) {
    for merges_only in [true, false] {
        let mut walk = Walk {
            schemas,
            merges_only,
            done: HashMap::new(),
            open: Vec::new(),
            loops: Vec::new(),
        };
        // Every schema on a chain would say the same, so the first ends the walk.
        for (key, node) in nodes {
            match walk.definition(key, 0) {
                Some((_, size)) if merges_only && size > MAX_MERGED => {
                    return node.fail(format!("`allOf` takes in more schemas than the limit of {MAX_MERGED}"));
                }
                Some((depth, _)) if depth <= MAX_CHAIN => {}
                _ => return node.fail(format!("the chain of references from here is longer than the limit of {MAX_CHAIN} steps")),
            }
        }
        for (key, way) in walk.loops {
            nodes[&key].warn(format!(
                "this is in a loop of references or `allOf`: {way} -> {key}; a schema can hold itself only in a property, an item or an alternative, so any value is accepted"
            ));
            (schemas.entry(key)).and_modify(|looped| looped.schema = Schema::default());
        }
    }
}

/// The longest chain that starts at a schema, and how many schemas all its chains have.
type Extent = (usize, usize);

struct Walk<'a> {
    schemas: &'a BTreeMap<String, Definition>,
    /// Whether it follows only references and `allOf`, which must end. Through alternatives, items
    /// and map values a type may hold itself.
    merges_only: bool,
    done: HashMap<&'a str, Extent>,
    open: Vec<&'a str>,
    /// The key that closes each loop, and the way there.
    loops: Vec<(String, String)>,
}

impl<'a> Walk<'a> {
    /// `None` if the walk went further than a chain may.
    fn definition(&mut self, key: &'a str, steps: usize) -> Option<Extent> {
        if let Some(start) = self.open.iter().position(|open| *open == key) {
            let way = || (key.into(), self.open[start..].join(" -> "));
            self.loops.extend(self.merges_only.then(way));
            return Some((0, 0));
        }
        if !self.done.contains_key(key) {
            self.open.push(key);
            let extent = self.schema(&self.schemas.get(key)?.schema, steps)?;
            self.open.pop();
            self.done.insert(key, extent);
        }
        Some(self.done[key])
    }

    fn schema(&mut self, schema: &'a Schema, steps: usize) -> Option<Extent> {
        let steps = Some(steps + 1).filter(|_| steps <= MAX_CHAIN)?;
        let mut inner = Vec::new();
        if let Some(key) = &schema.reference {
            inner.push(self.definition(key, steps)?);
        }
        let limit = self.merges_only.then_some(schema.all_of.len());
        for member in (schema.unnamed_subschemas()).take(limit.unwrap_or(usize::MAX)) {
            inner.push(self.schema(member, steps)?);
        }
        let depth = inner.iter().map(|(depth, _)| depth + 1).max();
        let sizes = inner.iter().map(|(_, size)| *size);
        Some((depth.unwrap_or(0), sizes.fold(1, usize::saturating_add)))
    }
}
