//! How large the crate will be. A small document can ask for a huge one, since inheritance copies
//! fields and their docs, so the limit is on what is made.

use std::cell::Cell;

use crate::diagnostic::Diagnostic;
use crate::document::Document;
use crate::model::{Docs, Kind, Operation, SchemaId, Schemas};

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

#[derive(Default)]
pub struct Size(Cell<usize>);

impl Size {
    fn add(&self, fields: usize) {
        self.0.set(self.0.get().saturating_add(fields));
    }

    fn is_over(&self) -> bool {
        self.0.get() > LIMIT
    }

    /// Counts docs. Over the limit they are dropped, so that memory lasts until the next check.
    pub fn count_docs(&self, docs: Docs) -> Docs {
        let texts = (docs.description.iter().chain(&docs.default)).chain(&docs.values);
        self.add(texts.map(|text| of_text(text)).sum());
        let examples = docs.hints.examples.iter();
        self.add(examples.map(|value| of_text(&value.to_string())).sum());
        Some(docs).filter(|_| !self.is_over()).unwrap_or_default()
    }

    /// Counts a new type. Over the limit, an enum's values are dropped as docs are.
    pub fn count_type(&self, mut kind: Kind) -> Kind {
        self.add(TYPE);
        if let Kind::Enum(values) = &mut kind {
            self.add(values.iter().map(|value| 1 + of_text(value)).sum());
            if self.is_over() {
                values.values.truncate(1);
            }
        }
        kind
    }

    /// Counts the members of a type that has just got them, and checks every limit.
    pub fn check_type(
        &self,
        document: &Document,
        types: &Schemas,
        id: SchemaId,
    ) -> Result<(), Diagnostic> {
        let (members, origin) = (types[id].kind.members(), &types[id].origin);
        let keys: usize = members.iter().map(|(key, _)| of_text(key)).sum();
        self.add(of_members(members.len()) + keys);
        self.check(document, &origin.place)?;
        let most = MAX_TYPES.min(FREE_TYPES + TYPES_PER_OBJECT * document.size);
        if types.len() <= most && origin.steps.len() <= MAX_DEPTH {
            return Ok(());
        }
        let message = format!(
            "the schemas expand to more than {most} types or {MAX_DEPTH} levels; look for an `allOf` of several `oneOf`s"
        );
        Err(Diagnostic::new(&document.file, &origin.place, message))
    }

    /// Each body has a method with all of the parameters.
    pub fn count_operation(&self, operation: &Operation) {
        let method = OPERATION + of_members(operation.parameters.len() + operation.replies.len());
        self.add(method.saturating_mul(operation.bodies.len().max(1)));
    }

    pub fn check(&self, document: &Document, place: &str) -> Result<(), Diagnostic> {
        if !self.is_over() {
            return Ok(());
        }
        let message = format!(
            "the crate would be larger than the limit of {LIMIT} fields, counting types, operations and docs as several; choose fewer `products`"
        );
        Err(Diagnostic::new(&document.file, place, message))
    }
}

fn of_members(count: usize) -> usize {
    count * if count > WIDE { MEMBER_OF_WIDE } else { 1 }
}

fn of_text(text: &str) -> usize {
    (text.len() / TEXT_BYTES_PER_FIELD).max(text.lines().count() / LINES_PER_FIELD)
}
