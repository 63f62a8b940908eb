//! An object as a list of entries, for forms, multipart bodies and parameters.

use serde_json::Value;

use super::{Field, Fields, Upload, Wire, to_value};

#[derive(Debug)]
pub enum Entry {
    Json(Value),
    Uploads(Vec<Upload>),
}

/// The fields that are set, in the schema's order. Anything but an object or a map has none.
pub fn entries<T: Wire>(value: &T) -> Result<Vec<(String, Entry)>, serde_json::Error> {
    let mut collected = Collected(Vec::new());
    value.fields(&mut collected);
    let entries = collected.0.into_iter();
    entries.map(|(key, entry)| Ok((key, entry?))).collect()
}

struct Collected(Vec<(String, Result<Entry, serde_json::Error>)>);

impl Fields for Collected {
    fn present<T: Wire>(&mut self, field: &'static Field, value: &T) {
        self.other(field.key, value);
    }

    fn other<T: Wire>(&mut self, key: &str, value: &T) {
        if self.0.iter().any(|(earlier, _)| earlier == key) {
            return;
        }
        let mut uploads = Vec::new();
        value.uploads(&mut uploads);
        let entry = if uploads.is_empty() {
            to_value(value).map(Entry::Json)
        } else {
            Ok(Entry::Uploads(uploads))
        };
        self.0.push((key.to_owned(), entry));
    }

    fn tagged<T: Wire>(&mut self, key: &'static str, tag: &'static str, value: &T) {
        self.other(key, &tag.to_owned());
        value.fields(self);
    }
}
