//! The keys that nothing read.
//!
//! A `Node` notes each key that the reader asks it for. Once the document is read, any other key
//! of such an object is reported. So no list of unsupported constructs has to be kept: a new or
//! misspelt keyword gets a warning because no code asks for it.

use std::cell::RefCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::pointer::Trail;
use super::reader::is_extension;
use crate::diagnostic::Diagnostic;

/// A key that a tool put on every schema would drown all other warnings.
const MAX_PLACES: usize = 10;

/// Keys that a client has no use for, wherever they stand.
#[rustfmt::skip]
const NOT_ABOUT_THE_WIRE: &[&str] = &[
    // These only describe.
    "summary", "description", "example", "examples", "externalDocs", "links", "$comment",
    "bearerFormat", "scopes",
    // These serve references, and what a reference leads to is read.
    "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "$self", "$defs", "definitions",
    // All dialects are read alike.
    "openapi", "jsonSchemaDialect", "$schema", "$vocabulary",
    // An empty value can always be sent, and a body in XML is passed as it is.
    "allowEmptyValue", "xml",
];

pub fn is_about_the_wire(key: &str) -> bool {
    !is_extension(key) && !NOT_ABOUT_THE_WIRE.contains(&key)
}

/// What was read of one file, by address. Sorting once is cheaper than hashing at each step.
#[derive(Default)]
pub struct ReadLog {
    /// The objects that were asked for a key, whether or not they have it.
    objects: RefCell<Vec<usize>>,
    values: RefCell<Vec<usize>>,
}

fn address(value: &Value) -> usize {
    std::ptr::from_ref(value).addr()
}

impl ReadLog {
    pub fn note(&self, object: &Value, value: Option<&Value>) {
        let mut objects = self.objects.borrow_mut();
        if objects.last() != Some(&address(object)) {
            objects.push(address(object));
        }
        self.values.borrow_mut().extend(value.map(address));
    }

    /// A warning for each key under `root` that was passed over.
    pub fn warnings(&self, file: &str, root: &Value) -> Vec<Diagnostic> {
        self.objects.borrow_mut().sort_unstable();
        self.values.borrow_mut().sort_unstable();
        let mut unread = BTreeMap::<_, (Vec<_>, usize)>::new();
        self.walk(
            root,
            &Trail::Root,
            &mut |trail, key| match unread.entry(key).or_default() {
                (places, _) if places.len() < MAX_PLACES => places.push(trail.pointer()),
                (_, more) => *more += 1,
            },
        );
        let mut warnings = Vec::new();
        for (key, (places, more)) in unread {
            for (index, place) in places.iter().enumerate() {
                let mut message = format!("`{key}` is not understood, so it is ignored");
                if more > 0 && index + 1 == MAX_PLACES {
                    message += &format!(", here and in {more} more places");
                }
                warnings.push(Diagnostic::new(file, place, message));
            }
        }
        warnings
    }

    /// Goes everywhere, since a reference can lead into any part of a file.
    fn walk<'a>(&self, value: &'a Value, trail: &Trail, report: &mut impl FnMut(&Trail, &'a str)) {
        let has =
            |log: &RefCell<Vec<_>>, value| log.borrow().binary_search(&address(value)).is_ok();
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            self.walk(item, &Trail::Index(trail, index), report);
        }
        let Value::Object(object) = value else { return };
        let was_asked = has(&self.objects, value);
        for (key, inner) in object {
            let trail = Trail::Key(trail, key);
            if was_asked && !(inner.is_null() || has(&self.values, inner)) && is_about_the_wire(key)
            {
                report(&trail, key);
            }
            self.walk(inner, &trail, report);
        }
    }
}
