//! Refuses schemas that later stages could not follow to an end: loops of references or of
//! `allOf`, and chains that are too long or too wide.

use std::collections::{BTreeMap, HashMap};

use super::limits::{MAX_CHAIN, MAX_MERGED};
use super::parsed::{Definition, Schema};

/// The faults, each with the key of its definition.
pub fn check(schemas: &BTreeMap<String, Definition>) -> Vec<(&str, String)> {
    let faults = Walk::run(schemas, Followed::Merged);
    if faults.is_empty() {
        Walk::run(schemas, Followed::All)
    } else {
        faults
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Followed {
    /// References and `allOf`, which must end.
    Merged,
    /// Also alternatives, items and map values, through which a type may hold itself.
    All,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    depth: usize,
    size: usize,
}

struct Walk<'a> {
    schemas: &'a BTreeMap<String, Definition>,
    followed: Followed,
    done: HashMap<&'a str, Extent>,
    open: Vec<&'a str>,
    faults: Vec<(&'a str, String)>,
}

/// The walk went further than a chain may.
struct TooLong;

impl<'a> Walk<'a> {
    fn run(
        schemas: &'a BTreeMap<String, Definition>,
        followed: Followed,
    ) -> Vec<(&'a str, String)> {
        let mut walk = Self {
            schemas,
            followed,
            done: HashMap::new(),
            open: Vec::new(),
            faults: Vec::new(),
        };
        for key in schemas.keys() {
            // Every schema on a chain would say the same, so the first ends the walk.
            let cause = match walk.definition(key, 0) {
                Ok(extent) if followed == Followed::Merged && extent.size > MAX_MERGED => {
                    format!("`allOf` takes in more schemas than the limit of {MAX_MERGED}")
                }
                Ok(extent) if extent.depth <= MAX_CHAIN => continue,
                _ => format!(
                    "the chain of references from here is longer than the limit of {MAX_CHAIN} steps"
                ),
            };
            walk.faults.push((key, cause));
            break;
        }
        walk.faults
    }

    fn definition(&mut self, key: &'a str, steps: usize) -> Result<Extent, TooLong> {
        if let Some(extent) = self.done.get(key) {
            return Ok(*extent);
        }
        if let Some(start) = self.open.iter().position(|open| *open == key) {
            if self.followed == Followed::Merged {
                let way = self.open[start..].join(" -> ");
                let cause = format!(
                    "this is in a loop of references or `allOf`: {way} -> {key}; a schema can hold itself only in a property, an item or an alternative"
                );
                self.faults.push((key, cause));
            }
            return Ok(Extent::default());
        }
        let Some(definition) = self.schemas.get(key) else {
            return Ok(Extent::default());
        };
        self.open.push(key);
        let extent = self.schema(&definition.schema, steps)?;
        self.open.pop();
        self.done.insert(key, extent);
        Ok(extent)
    }

    fn schema(&mut self, schema: &'a Schema, steps: usize) -> Result<Extent, TooLong> {
        if steps > MAX_CHAIN {
            return Err(TooLong);
        }
        let mut extent = Extent { depth: 0, size: 1 };
        let mut add = |inner: Extent| {
            extent.depth = extent.depth.max(inner.depth + 1);
            extent.size = extent.size.saturating_add(inner.size);
        };
        if let Some(key) = &schema.reference {
            add(self.definition(key, steps + 1)?);
        }
        let count = match self.followed {
            Followed::Merged => schema.all_of.len(),
            Followed::All => usize::MAX,
        };
        for inner in schema.unnamed_subschemas().take(count) {
            add(self.schema(inner, steps + 1)?);
        }
        Ok(extent)
    }
}
