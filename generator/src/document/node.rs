//! A value of a document together with its place, and the ways to read one.
//!
//! A value of the wrong type gets a warning and counts as absent.

use std::fmt::Display;

use serde_json::{Number, Value};

use super::files::{File, Files};
use super::lenient::{as_flag, as_integer, as_list, as_number, as_text};
use super::limits::TEXT_BYTES_PER_OBJECT;
use super::pointer::push_token;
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
    pub pointer: String,
    pub value: &'a Value,
}

/// Tells places apart more cheaply than their pointers do.
pub type NodeId = *const Value;

/// The keys of an object, each with its value.
pub type Entries<'a> = Vec<(&'a str, Node<'a>)>;

impl<'a> Node<'a> {
    /// The top of one of the document's files.
    pub fn top(files: &'a Files, report: &'a Report, file: &'a File) -> Self {
        Self {
            files,
            report,
            file,
            pointer: String::new(),
            value: &file.root,
        }
    }

    pub fn id(&self) -> NodeId {
        self.value
    }

    /// The JSON pointer, after the file's name if that is not the main file.
    pub fn place(&self) -> String {
        match &self.file.relative_name {
            Some(name) => format!("{name}#{}", self.pointer),
            None => self.pointer.clone(),
        }
    }

    pub fn child(&self, key: &str, value: &'a Value) -> Self {
        let mut pointer = String::with_capacity(self.pointer.len() + key.len() + 1);
        pointer.push_str(&self.pointer);
        Self {
            pointer: push_token(pointer, key),
            value,
            ..*self
        }
    }

    /// The value of a key. A null, as YAML gives for a key left blank, counts as absent.
    pub fn get(&self, key: &str) -> Option<Self> {
        let value = self.value.get(key).filter(|value| !value.is_null())?;
        Some(self.child(key, value))
    }

    /// The value at a JSON pointer that starts here.
    pub fn at(&self, pointer: &str) -> Option<Self> {
        Some(Self {
            value: self.value.pointer(pointer)?,
            pointer: format!("{}{pointer}", self.pointer),
            ..*self
        })
    }

    /// The entries of a map, whose keys are names that the author chose.
    pub fn entries(&self) -> Entries<'a> {
        // Some languages write an empty map as `[]`.
        if !self.value.as_array().is_some_and(Vec::is_empty) {
            self.expect_object();
        }
        let entries = self.value.as_object().into_iter().flatten();
        entries
            .map(|(key, value)| (key.as_str(), self.child(key, value)))
            .collect()
    }

    /// The fields of an OpenAPI object that are not blank. Whoever reads them passes those that it
    /// does not know to [`unknown`](Self::unknown), so that a new or misspelt key gets a warning.
    pub fn fields(&self) -> Entries<'a> {
        let mut fields = self.entries();
        fields.retain(|(_, field)| !field.value.is_null());
        fields
    }

    pub fn items(&self) -> Vec<Self> {
        match self.value {
            Value::Array(items) => (items.iter().enumerate())
                .map(|(index, item)| self.child(&index.to_string(), item))
                .collect(),
            Value::Object(object) if object.is_empty() => Vec::new(),
            _ => self.expect("a list", None).unwrap_or_default(),
        }
    }

    /// A copy of the value. Long text in a shared object is copied for each use, so it is counted.
    pub fn copy(&self) -> Value {
        let text = self.value.as_str().unwrap_or_default();
        let lines = text.matches('\n').count();
        self.report
            .count(lines.max(text.len() / TEXT_BYTES_PER_OBJECT));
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
        let fits = self.value.is_object() || self.value.is_null();
        self.expect("an object", fits.then_some(())).is_some()
    }

    /// Reports the value if nothing was `found` in it. Only a whole section is worth the run.
    fn expect<T>(&self, expected: &str, found: Option<T>) -> Option<T> {
        if found.is_none() {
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
        let warning = self.diagnostic(message);
        self.report.findings.borrow_mut().warnings.insert(warning);
    }

    /// Warns of a flaw for which something is left out.
    pub fn skip<T>(&self, message: impl Display) -> Option<T> {
        self.warn(message);
        None
    }

    pub fn fail(&self, message: impl Display) {
        let error = self.diagnostic(message);
        self.report.findings.borrow_mut().errors.insert(error);
    }

    /// Reports this field, which its object's reader does not know.
    pub fn unknown(&self, key: &str) {
        if is_about_the_wire(key) {
            let warning = self.diagnostic(format!("`{key}` is not understood, so it is ignored"));
            let keys = &mut self.report.findings.borrow_mut().unknown_keys;
            keys.entry(key.into()).or_default().insert(warning);
        }
    }

    fn diagnostic(&self, message: impl Display) -> Diagnostic {
        Diagnostic::new(&self.file.name, &self.pointer, message)
    }
}

pub fn is_extension(key: &str) -> bool {
    key.starts_with("x-")
}

pub fn is_about_the_wire(key: &str) -> bool {
    !is_extension(key) && !NOT_ABOUT_THE_WIRE.contains(&key)
}
