//! From the fields of a form, which are all text, to the JSON that the payload's schema describes.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Map, Value};

use super::form::{self, Field};
use crate::runtime::charset::is_json;
use crate::runtime::classifier::best_branches;
use crate::runtime::upload::{Files, Upload};
use crate::runtime::wire::{RawJson, Schema};

/// A name with more pairs of brackets than this is taken as one key.
const MAX_DEPTH: usize = 16;

/// A field's content, and the keys of its name that are still to be followed: `a[b][0]` has three.
type Entry<'a> = (&'a [&'a str], &'a Upload);
type Groups<'a, K> = BTreeMap<K, Vec<Entry<'a>>>;

/// Each file goes into `files`, and is a placeholder in the JSON.
pub fn to_json(fields: &[Field], schema: Schema, files: &mut Files) -> Value {
    // Two payloads may give one name different types, so a first reading only finds the payload.
    if let Schema::Untagged(branches) = schema {
        let json = typed(fields, schema, &mut Files::default()).to_string();
        if let [at] = best_branches(RawJson::new(&json), branches)[..] {
            return typed(fields, (branches[at].schema)(), files);
        }
    }
    typed(fields, schema, files)
}

fn typed(fields: &[Field], schema: Schema, files: &mut Files) -> Value {
    let paths: Vec<_> = fields.iter().map(|(name, _)| path(name, schema)).collect();
    let entries = (paths.iter().zip(fields)).map(|(path, (_, content))| (&path[..], content));
    object(entries.collect(), schema, files)
}

fn path(name: &str, payload: Schema) -> Vec<&str> {
    if payload.member(name).is_some() {
        return vec![name];
    }
    // Mail services number the parts of a list of files: `attachment1`, `attachment-2`.
    let (stem, number) = name.split_at(name.trim_end_matches(char::is_numeric).len());
    let stem = stem.trim_end_matches(['-', '_']);
    if let Some(Schema::File) = payload.member(stem).and_then(Schema::item) {
        return vec![stem, number];
    }
    match name.strip_suffix(']').and_then(|name| name.split_once('[')) {
        Some((first, rest)) if rest.matches("][").count() < MAX_DEPTH => {
            [first].into_iter().chain(rest.split("][")).collect()
        }
        _ => vec![name],
    }
}

fn value(entries: Vec<Entry<'_>>, schema: Schema, files: &mut Files) -> Value {
    let is_object = matches!(schema.non_null(), Schema::Object(_));
    let is_index = |key: &str| !is_object && key.bytes().all(|byte| byte.is_ascii_digit());
    if let [([], field)] = entries[..] {
        return leaf(field, schema, files);
    }
    if !(entries.iter()).all(|(path, _)| path.first().is_none_or(|key| is_index(key))) {
        return object(entries, schema, files);
    }
    // Items with an index are in its order, and the others in the order in which they came.
    let items = group(entries, |at, key| key.parse::<u64>().map_err(|_| at)).into_values();
    let item = schema.item().unwrap_or(Schema::Any);
    items.map(|entries| value(entries, item, files)).collect()
}

fn object(entries: Vec<Entry<'_>>, schema: Schema, files: &mut Files) -> Value {
    let mut object = Map::new();
    let mut undeclared = Schema::Any;
    if let Schema::Object(properties) = schema.non_null() {
        undeclared = (properties.others)();
        // A list with no items has no fields, so it is not missing.
        for field in properties.fields.iter().filter(|field| field.is_required()) {
            if let Some(Schema::List(_)) = schema.member(field.key) {
                object.insert(field.key.into(), Value::Array(Vec::new()));
            }
        }
    }
    for (key, entries) in group(entries, |_, key| key) {
        let schema = schema.member(key).unwrap_or(undeclared);
        object.insert(key.into(), value(entries, schema, files));
    }
    object.into()
}

/// Takes the first key off each entry, and groups them by what `place` makes of its position and that key.
fn group<'a, K: Ord>(entries: Vec<Entry<'a>>, place: fn(usize, &'a str) -> K) -> Groups<'a, K> {
    let mut groups = Groups::new();
    for (at, (path, field)) in entries.into_iter().enumerate() {
        let (key, rest) = path.split_first().unwrap_or((&"", &[]));
        let group = groups.entry(place(at, key)).or_default();
        group.push((rest, field));
    }
    groups
}

/// The value of one field. Text that does not fit stays text, for the lenient reading to report.
fn leaf(field: &Upload, schema: Schema, files: &mut Files) -> Value {
    let (bytes, is_file) = (field.bytes().unwrap_or_default(), field.name().is_some());
    let is_blank = bytes.is_empty() && !is_file;
    let is_json = field.media_type().is_some_and(is_json);
    let json = || serde_json::from_str::<Value>(&form::text(field)).ok();
    let typed = match schema.non_null() {
        Schema::List(_) if is_blank => Some(Value::Array(Vec::new())),
        Schema::List(item) => match item() {
            Schema::File => Some(vec![files.add(field.clone())].into()),
            item if matches!(item.non_null(), Schema::List(_)) => json(),
            item => (json().filter(|json| json.is_array() && (is_json || !takes_text(item))))
                .or_else(|| Some(vec![leaf(field, item, files)].into())),
        },
        inner if is_blank && matches!(schema, Schema::Nullable(_)) && !takes_text(inner) => {
            Some(Value::Null)
        }
        Schema::Object(_) if is_blank => Some(Map::new().into()),
        Schema::File => Some(files.add(field.clone()).into()),
        // An undeclared file is kept among the undeclared members, which can hold only JSON.
        Schema::Any if is_file => {
            let media_type = field.media_type_or(None).replace(' ', "");
            Some(format!("data:{media_type};base64,{}", STANDARD.encode(bytes)).into())
        }
        Schema::Text | Schema::Time | Schema::Enum(_) if is_json => {
            json().filter(|json| json.is_string() || json.is_null())
        }
        inner if takes_text(inner) && !is_json => None,
        _ => json(),
    };
    typed.unwrap_or_else(|| form::text(field).into())
}

fn takes_text(schema: Schema) -> bool {
    match schema.non_null() {
        Schema::Untagged(branches) => branches.iter().any(|branch| takes_text((branch.schema)())),
        Schema::Any | Schema::Text | Schema::Time | Schema::Enum(_) => true,
        _ => false,
    }
}
