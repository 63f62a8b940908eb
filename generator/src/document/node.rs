//! A value of a document together with its place, and the ways to read one.
//!
//! What is absent reads as null, and so does a key that is left blank in YAML. A value of the wrong
//! type gets a warning and counts as absent.

use std::fmt::Display;
use std::rc::Rc;

use serde_json::{Number, Value, json};

use super::files::{File, Files};
use super::lenient::{as_flag, as_integer, as_list, as_number, as_text};
use super::limits::TEXT_BYTES_PER_OBJECT;
use super::pointer::{push_token, unescape};
use super::report::Report;
use crate::diagnostic::Diagnostic;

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

#[derive(Clone)]
pub struct Node<'a> {
    pub files: &'a Files,
    pub report: &'a Report,
    pub file: &'a File,
    pub value: &'a Value,
    /// Its key, if it stands in an object.
    pub key: &'a str,
    /// What it stands in, and its position if that is a list. Few nodes are asked for their
    /// pointer, so it is put together only then.
    within: Option<(Rc<Self>, usize)>,
}

/// Tells places apart more cheaply than their pointers do.
pub type NodeId = *const Value;

impl<'a> Node<'a> {
    /// The top of one of the document's files.
    pub fn top(files: &'a Files, report: &'a Report, file: &'a File) -> Self {
        Self {
            files,
            report,
            file,
            value: &file.root,
            key: "",
            within: None,
        }
    }

    fn child(&self, index: usize, (key, value): (&'a str, &'a Value)) -> Self {
        Self {
            value,
            key,
            within: Some((Rc::new(self.clone()), index)),
            ..*self
        }
    }

    pub fn id(&self) -> NodeId {
        self.value
    }

    /// The object or the list that it stands in.
    pub fn owner(&self) -> &Self {
        self.ancestors().nth(1).unwrap_or(self)
    }

    /// This value and those around it, from the inside out.
    pub fn ancestors(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |node| Some(&*node.within.as_ref()?.0))
    }

    pub fn pointer(&self) -> String {
        match &self.within {
            Some((list, index)) if list.value.is_array() => format!("{}/{index}", list.pointer()),
            Some((object, _)) => push_token(object.pointer(), self.key),
            None => String::new(),
        }
    }

    /// The JSON pointer, after the file's name if that is not the main file.
    pub fn place(&self) -> String {
        match &self.file.relative_name {
            Some(name) => format!("{name}#{}", self.pointer()),
            None => self.pointer(),
        }
    }

    /// The value of a key, which is null if there is none.
    pub fn get(&self, key: &str) -> Self {
        self.entry(key).unwrap_or_else(|| self.blank())
    }

    /// The value of a key, if the key is there at all.
    pub fn entry(&self, key: &str) -> Option<Self> {
        let (key, value) = self.value.as_object()?.get_key_value(key)?;
        Some(self.child(0, (key, value)))
    }

    /// Stands for something that this value does not have.
    pub fn blank(&self) -> Self {
        self.child(0, ("", &Value::Null))
    }

    /// `None` if it is null.
    pub fn given(self) -> Option<Self> {
        (!self.value.is_null()).then_some(self)
    }

    pub fn or(self, other: Self) -> Self {
        self.given().unwrap_or(other)
    }

    /// The value at a JSON pointer that starts here.
    pub fn at(&self, pointer: &str) -> Option<Self> {
        let step = |node: Self, token: &str| match token.parse() {
            // `pointer` refuses an index such as `01`.
            Ok(index) if node.value.is_array() => {
                Some(node.child(index, ("", node.value.pointer(&format!("/{token}"))?)))
            }
            _ if token.contains('~') => node.entry(&unescape(token)),
            _ => node.entry(token),
        };
        pointer.split('/').skip(1).try_fold(self.clone(), step)
    }

    /// The entries of an object, or the items of a list.
    pub fn children(&self) -> Vec<Self> {
        let items = self.value.as_array().into_iter().flatten();
        let entries = self.value.as_object().into_iter().flatten();
        let entries = entries.map(|(key, value)| (key.as_str(), value));
        let all = items.map(|item| ("", item)).chain(entries).enumerate();
        all.map(|(index, entry)| self.child(index, entry)).collect()
    }

    /// The entries of a map, whose keys are names that the author chose.
    pub fn entries(&self) -> Vec<Self> {
        // Some languages write an empty map as `[]`.
        let fits = *self.value == json!([]) || self.expect_object();
        if fits { self.children() } else { Vec::new() }
    }

    /// The entries of a map that may have `x-` keys among them.
    pub fn entries_without_extensions(&self) -> Vec<Self> {
        let entries = self.entries().into_iter();
        entries.filter(|entry| !is_extension(entry.key)).collect()
    }

    pub fn items(&self) -> Vec<Self> {
        let fits = self.value.is_array() || *self.value == json!({});
        let items = fits.then(|| self.children());
        self.expect("a list", items).unwrap_or_default()
    }

    /// The fields of an OpenAPI object that are not blank, but for those that are read `elsewhere`.
    pub fn fields(&self, elsewhere: &[&str]) -> Fields<'a> {
        let (mut rest, blank) = (self.entries(), self.blank());
        rest.retain(|field| !field.value.is_null() && !elsewhere.contains(&field.key));
        Fields { rest, blank }
    }

    /// A copy of the value. Long text in a shared object is copied for each use, so it is counted.
    pub fn copy(&self) -> Value {
        let text = self.value.as_str().unwrap_or_default();
        let (lines, length) = (text.matches('\n').count(), text.len());
        self.report.count(lines.max(length / TEXT_BYTES_PER_OBJECT));
        self.value.clone()
    }

    pub fn text(&self) -> Option<String> {
        match self.copy() {
            Value::String(text) => Some(text),
            other => self.expect("text", as_text(&other)),
        }
    }

    /// A list of texts, or one alone.
    pub fn texts(&self) -> Vec<String> {
        let texts = as_list(self.value).iter().map(as_text).collect();
        self.expect("a list of names", texts).unwrap_or_default()
    }

    pub fn flag(&self) -> Option<bool> {
        self.expect("true or false", as_flag(self.value))
    }

    pub fn is_true(&self) -> bool {
        self.flag() == Some(true)
    }

    pub fn number(&self) -> Option<Number> {
        self.expect("a number", as_number(self.value))
    }

    pub fn count(&self) -> Option<u64> {
        // Some tools write the largest 64-bit integer as a float.
        let large = self.value.as_f64().filter(|count| *count >= 2e15);
        let count = as_integer(self.value).and_then(|count| count.as_u64());
        let count = count.or(large.map(|count| count as u64));
        self.expect("a whole number, zero or more", count)
    }

    /// Whether it is an object, or was left blank. Anything else is reported.
    pub fn expect_object(&self) -> bool {
        self.value.is_null() || self.expect("an object", self.value.as_object()).is_some()
    }

    /// Reports the value if nothing was `found` in it. Only a whole section is worth the run.
    fn expect<T>(&self, expected: &str, found: Option<T>) -> Option<T> {
        if found.is_none() && !self.value.is_null() {
            let cause = format!("expected {expected}, found {}", self.kind());
            match self.place().as_str() {
                "/paths" | "/webhooks" | "/components/schemas" => self.fail(cause),
                _ => self.warn(cause + "; it is ignored"),
            }
        }
        found
    }

    /// What the value is, for a message.
    pub fn kind(&self) -> &'static str {
        match self.value {
            Value::Null => "null",
            Value::Bool(_) => "a boolean",
            Value::Number(_) => "a number",
            Value::String(_) => "text",
            Value::Array(_) => "a list",
            Value::Object(_) => "an object",
        }
    }

    pub fn warn(&self, message: impl Display) {
        (self.report.warnings.borrow_mut()).insert(self.diagnostic(message));
    }

    /// Warns of a flaw for which something is left out.
    pub fn skip<T>(&self, message: impl Display) -> Option<T> {
        self.warn(message);
        None
    }

    pub fn fail(&self, message: impl Display) {
        (self.report.errors.borrow_mut()).insert(self.diagnostic(message));
    }

    /// Reports this field, which its object's reader does not know.
    pub fn unknown(&self) {
        let key = self.key;
        if is_about_the_wire(key) {
            let warning = self.diagnostic(format!("`{key}` is not understood, so it is ignored"));
            let mut keys = self.report.unknown_keys.borrow_mut();
            keys.entry(key.into()).or_default().insert(warning);
        }
    }

    fn diagnostic(&self, message: impl Display) -> Diagnostic {
        Diagnostic::new(&self.file.name, self.pointer(), message)
    }
}

pub fn is_extension(key: &str) -> bool {
    key.starts_with("x-")
}

pub fn is_about_the_wire(key: &str) -> bool {
    !is_extension(key) && !NOT_ABOUT_THE_WIRE.contains(&key)
}

/// The fields of an object that its reader has not taken yet.
pub struct Fields<'a> {
    pub rest: Vec<Node<'a>>,
    blank: Node<'a>,
}

impl<'a> Fields<'a> {
    /// The field of this key, which is null if there is none.
    pub fn take(&mut self, key: &str) -> Node<'a> {
        let position = self.rest.iter().position(|field| field.key == key);
        position.map_or_else(|| self.blank.clone(), |at| self.rest.remove(at))
    }
}

/// Reports those that were not taken, so that a new or misspelt key gets a warning.
impl Drop for Fields<'_> {
    fn drop(&mut self) {
        self.rest.iter().for_each(Node::unknown);
    }
}
