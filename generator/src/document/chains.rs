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
                Some(extent) if merges_only && extent.size > MAX_MERGED => {
                    return node.fail(format!("`allOf` takes in more schemas than the limit of {MAX_MERGED}"));
                }
                Some(extent) if extent.depth <= MAX_CHAIN => {}
                _ => return node.fail(format!("the chain of references from here is longer than the limit of {MAX_CHAIN} steps")),
            }
        }
        for (key, way) in walk.loops {
            nodes[&key].warn(format!(
                "this is in a loop of references or `allOf`: {way} -> {key}; a schema can hold itself only in a property, an item or an alternative, so any value is accepted"
            ));
            schemas
                .entry(key)
                .and_modify(|looped| looped.schema = Schema::default());
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    size: usize,
}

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
        if let Some(extent) = self.done.get(key) {
            return Some(*extent);
        }
        if let Some(start) = self.open.iter().position(|open| *open == key) {
            if self.merges_only {
                self.loops
                    .push((key.into(), self.open[start..].join(" -> ")));
            }
            return Some(Extent::default());
        }
        self.open.push(key);
        let extent = self.schema(&self.schemas.get(key)?.schema, steps)?;
        self.open.pop();
        self.done.insert(key, extent);
        Some(extent)
    }

    fn schema(&mut self, schema: &'a Schema, steps: usize) -> Option<Extent> {
        if steps > MAX_CHAIN {
            return None;
        }
        let mut extent = Extent { depth: 0, size: 1 };
        let mut add = |inner: Extent| {
            extent.depth = extent.depth.max(inner.depth + 1);
            extent.size = extent.size.saturating_add(inner.size);
        };
        if let Some(key) = &schema.reference {
            add(self.definition(key, steps + 1)?);
        }
        let limit = self.merges_only.then_some(schema.all_of.len());
        for inner in (schema.unnamed_subschemas()).take(limit.unwrap_or(usize::MAX)) {
            add(self.schema(inner, steps + 1)?);
        }
        Some(extent)
    }
}
