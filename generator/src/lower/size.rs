//! How large the crate will be. A small document can ask for a huge one, since inheritance copies
//! fields and their docs, so the limit is on what is made.

use super::schema::Lowerer;
use crate::diagnostic::Diagnostic;
use crate::model::{Docs, Kind, Operation, SchemaId};

/// In fields. The later stages need about 2.5 KB for one, and the other weights follow from that.
const LIMIT: usize = 800_000;
const TYPE: usize = 3;
const OPERATION: usize = 4;
const TEXT_BYTES_PER_FIELD: usize = 128;
const LINES_PER_FIELD: usize = 4;

/// An item's syntax tree is held whole while it is printed, so a very wide one costs more.
const WIDE: usize = 1000;
const MEMBER_OF_WIDE: usize = 6;

/// `allOf` over `oneOf` multiplies types.
const MAX_TYPES: usize = 200_000;
/// A small document is refused sooner: it may have this many, and a few for each of its objects.
const FREE_TYPES: usize = 10_000;
const TYPES_PER_OBJECT: usize = 4;
/// An inline schema is this many steps from its root at most, unless it feeds on itself.
const MAX_DEPTH: usize = 256;

impl Lowerer<'_> {
    /// Counts so many more fields, and tells whether the crate is still within the limit.
    fn grow(&mut self, fields: usize) -> bool {
        self.size = self.size.saturating_add(fields);
        self.size <= LIMIT
    }

    /// Counts docs. Over the limit they are dropped, so that memory lasts until the next check.
    pub fn count_docs(&mut self, docs: Docs) -> Docs {
        let texts = (docs.description.iter().chain(&docs.default)).chain(&docs.values);
        let examples = docs.hints.examples.iter().map(ToString::to_string);
        let fields = texts.map(of_text).chain(examples.map(of_text)).sum();
        Some(docs).filter(|_| self.grow(fields)).unwrap_or_default()
    }

    /// Counts a new type. Over the limit, an enum's values are dropped as docs are.
    pub fn count_type(&mut self, kind: &mut Kind) {
        self.grow(TYPE);
        if let Kind::Enum(values) = kind
            && !self.grow(values.iter().map(|value| 1 + of_text(value)).sum())
        {
            values.values.truncate(1);
        }
    }

    /// Each body has a method with all of the parameters.
    pub fn count_operation(&mut self, operation: &Operation) {
        let method = OPERATION + of_members(operation.parameters.len() + operation.replies.len());
        self.grow(method.saturating_mul(operation.bodies.len().max(1)));
    }

    /// Counts the members of a type that has just got them, and checks every limit.
    pub fn check_type(&mut self, id: SchemaId) -> Result<(), Diagnostic> {
        let members = self.types[id].kind.members();
        let keys: usize = members.iter().map(|(key, _)| of_text(key)).sum();
        self.grow(of_members(members.len()) + keys);
        let origin = &self.types[id].origin;
        self.check_size(&origin.place, origin.steps.len())
    }

    /// `depth` is that of the type at `place`.
    pub fn check_size(&self, place: &str, depth: usize) -> Result<(), Diagnostic> {
        let most = MAX_TYPES.min(FREE_TYPES + TYPES_PER_OBJECT * self.document.size);
        let message = if self.size > LIMIT {
            format!(
                "the crate would be larger than the limit of {LIMIT} fields, counting types, operations and docs as several; choose fewer `products`"
            )
        } else if self.types.len() > most || depth > MAX_DEPTH {
            format!(
                "the schemas expand to more than {most} types or {MAX_DEPTH} levels; look for an `allOf` of several `oneOf`s"
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::new(&self.document.file, place, message))
    }
}

fn of_members(count: usize) -> usize {
    count * if count > WIDE { MEMBER_OF_WIDE } else { 1 }
}

fn of_text(text: impl AsRef<str>) -> usize {
    let text = text.as_ref();
    (text.len() / TEXT_BYTES_PER_FIELD).max(text.lines().count() / LINES_PER_FIELD)
}
