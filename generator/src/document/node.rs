//! A value of a document together with its place.

use serde_json::Value;

use super::files::File;
use super::pointer::push_token;
use crate::diagnostic::Diagnostic;

#[derive(Clone)]
pub struct Node<'a> {
    pub file: &'a File,
    pub pointer: String,
    pub value: &'a Value,
}

/// Tells places apart more cheaply than their pointers do.
pub type NodeId = *const Value;

impl<'a> Node<'a> {
    pub fn root(file: &'a File) -> Self {
        Self {
            file,
            pointer: String::new(),
            value: &file.root,
        }
    }

    pub fn id(&self) -> NodeId {
        self.value
    }

    pub fn child(&self, key: &str, value: &'a Value) -> Self {
        self.file.log.note(self.value, Some(value));
        let mut pointer = String::with_capacity(self.pointer.len() + key.len() + 1);
        pointer.push_str(&self.pointer);
        Self {
            file: self.file,
            pointer: push_token(pointer, key),
            value,
        }
    }

    /// The value of a key, which now counts as read. A null, as YAML gives for a key left blank,
    /// counts as absent.
    pub fn read(&self, key: &str) -> Option<&'a Value> {
        let value = self.value.get(key);
        self.file.log.note(self.value, value);
        value.filter(|value| !value.is_null())
    }

    /// Like [`read`](Self::read), with the place.
    pub fn get(&self, key: &str) -> Option<Self> {
        Some(self.child(key, self.read(key)?))
    }

    /// Counts all its keys as read, where the rest only describe or one warning covers them.
    pub fn dismiss(&self) {
        for (_, value) in self.value.as_object().into_iter().flatten() {
            self.file.log.note(self.value, Some(value));
        }
    }

    /// The value at a JSON pointer that starts here.
    pub fn at(&self, pointer: &str) -> Option<Self> {
        let value = self.value.pointer(pointer)?;
        Some(Self {
            file: self.file,
            pointer: format!("{}{pointer}", self.pointer),
            value,
        })
    }

    /// This value and those around it, from the inside out.
    pub fn ancestors(&self) -> impl Iterator<Item = Self> {
        let root = Self::root(self.file);
        let ends = self.pointer.rmatch_indices('/').map(|(end, _)| end);
        let ends = std::iter::once(self.pointer.len()).chain(ends);
        ends.filter_map(move |end| root.at(&self.pointer[..end]))
    }

    /// The keys and indices that lead here.
    pub fn tokens(&self) -> impl Iterator<Item = String> {
        let tokens = self.pointer.split('/').skip(1);
        tokens.map(|token| token.replace("~1", "/").replace("~0", "~"))
    }

    /// The JSON pointer, after the file's name if that is not the main file.
    pub fn place(&self) -> String {
        match &self.file.relative_name {
            Some(name) => format!("{name}#{}", self.pointer),
            None => self.pointer.clone(),
        }
    }

    pub fn diagnostic(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(&self.file.name, &self.pointer, message)
    }
}

/// What a value is, for a message.
pub fn kind_of(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "text",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
