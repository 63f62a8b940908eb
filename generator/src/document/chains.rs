//! Finds schemas that later stages could not follow to an end: loops of references or of
//! `allOf`, and chains that are too long or too wide.

use std::collections::{BTreeMap, HashMap};

use super::limits::{MAX_CHAIN, MAX_MERGED};
use super::parsed::{Definition, Schema};

/// The key of a definition, and what is wrong with it.
type Fault = (String, String);

/// One definition of each loop, without which there is none, and the first that is over a limit.
pub fn check(schemas: &BTreeMap<String, Definition>) -> (Vec<Fault>, Option<Fault>) {
    let (loops, too_large) = Walk::run(schemas, Followed::Merged);
    (
        loops,
        too_large.or_else(|| Walk::run(schemas, Followed::All).1),
    )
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
    loops: Vec<Fault>,
}

/// The walk went further than a chain may.
struct TooLong;

impl<'a> Walk<'a> {
    fn run(
        schemas: &'a BTreeMap<String, Definition>,
        followed: Followed,
    ) -> (Vec<Fault>, Option<Fault>) {
        let mut walk = Self {
            schemas,
            followed,
            done: HashMap::new(),
            open: Vec::new(),
            loops: Vec::new(),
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
            return (walk.loops, Some((key.clone(), cause)));
        }
        (walk.loops, None)
    }

    fn definition(&mut self, key: &'a str, steps: usize) -> Result<Extent, TooLong> {
        if let Some(extent) = self.done.get(key) {
            return Ok(*extent);
        }
        if let Some(start) = self.open.iter().position(|open| *open == key) {
            if self.followed == Followed::Merged {
                let way = self.open[start..].join(" -> ");
                let cause = format!(
                    "this is in a loop of references or `allOf`: {way} -> {key}; a schema can hold itself only in a property, an item or an alternative, so any value is accepted"
                );
                self.loops.push((key.into(), cause));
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
