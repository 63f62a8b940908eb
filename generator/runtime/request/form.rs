//! The members of a form or a multipart body, each written as its `encoding` says.

use super::shape::{self, Shape, is_nested};
use super::style;
use crate::runtime::charset::{essence, is_json};
use crate::runtime::describe::{Param, Part, Style};
use crate::runtime::upload::{Files, Upload};
use crate::runtime::wire::{RawJson, Schema};

/// `application/x-www-form-urlencoded`: a pair for each value, and for each item of a list.
pub fn urlencoded(json: &[u8], parts: &[Part]) -> Result<String, String> {
    let pairs = write_members(json, parts, |name, value, part| {
        let mut param = Param::query("");
        (param.style, param.explode) = part.style.unwrap_or((Style::Form, true));
        param.allow_reserved = part.allow_reserved;
        let pair = |item| Ok(style::pair(name, &param, &text(item, part)?));
        match part.style {
            Some(_) => style::pairs(name, &param, value),
            // A list that is declared as JSON is one text.
            None if media_type(part).is_some_and(is_json) => Ok(vec![pair(value.json)?]),
            None => items(value, part).into_iter().map(pair).collect(),
        }
    });
    Ok(pairs?.join("&"))
}

/// `multipart/form-data`: a part for each value, and for each item of a list. Each is its name, and
/// its content with the file name and the media type that its headers get.
pub fn fields(
    json: &[u8],
    parts: &[Part],
    schema: Schema,
    files: &Files,
) -> Result<Vec<(String, Upload)>, String> {
    let item_of = |name: &str| schema.member(name)?.item();
    write_members(json, parts, |name, value, part| {
        let items = items(value, part);
        let leaves = style::explode(name, Style::DeepObject, value);
        let holds_file = leaves.iter().any(|(_, text)| files.get(text).is_some());
        let takes_files = matches!(item_of(name), Some(Schema::File));
        let texts = match part.style {
            // Any part under this name would be taken for a file, so no files are no parts.
            _ if takes_files && value.json.as_str() == "[]" => Vec::new(),
            // JSON cannot hold a file, so an object with one goes as `proofs[0][scan]`, as most
            // servers read it.
            _ if holds_file && items.iter().copied().any(is_nested) => leaves,
            _ if holds_file => style::explode(name, Style::Form, value),
            Some((Style::DeepObject, _)) => leaves,
            Some((style, true)) => style::explode(name, style, value),
            Some((style, false)) => vec![(name.into(), style::delimited(value, style)?)],
            None => {
                let field = |item| {
                    let mut content = Upload::from_bytes(text(item, part)?);
                    let default = is_nested(item).then_some("application/json");
                    content.media_type = media_type(part).or(default).map(String::from);
                    Ok((name.into(), content))
                };
                return items.into_iter().map(field).collect();
            }
        };
        let fields = texts.into_iter().map(|(key, text)| {
            let Some(mut file) = files.get(&text) else {
                return (key, Upload::from_bytes(text));
            };
            let declared = part.content_type.filter(|_| key == name);
            file.media_type = Some(file.media_type_or(declared).into());
            file.name.get_or_insert_with(|| key.clone());
            (key, file)
        });
        Ok(fields.collect())
    })
}

fn write_members<T>(
    json: &[u8],
    parts: &[Part],
    write: impl Fn(&str, &Shape<'_>, &Part) -> Result<Vec<T>, String>,
) -> Result<Vec<T>, String> {
    let body = Shape::parse(json);
    if !body.json.is_object() {
        return Err("a form must be an object, since each of its values needs a name".into());
    }
    let mut written = Vec::new();
    for (name, value) in body.members {
        let part = parts.iter().copied().find(|part| part.name == name);
        let pieces = write(&name, &Shape::new(value), &part.unwrap_or_default());
        written.extend(pieces.map_err(|cause| format!("`{name}` cannot be written: {cause}"))?);
    }
    Ok(written)
}

/// The values that go under one name. An empty list is one too, so that clearing it shows on the wire.
fn items<'a>(value: &Shape<'a>, part: &Part) -> Vec<RawJson<'a>> {
    match &value.members[..] {
        _ if !value.json.is_list() => vec![value.json],
        [] if media_type(part).is_some_and(is_json) => vec![value.json],
        [] => vec![RawJson::new("null")],
        items => items.iter().map(|(_, item)| *item).collect(),
    }
}

/// A value in the media type of its part.
fn text(value: RawJson<'_>, part: &Part) -> Result<String, String> {
    match media_type(part) {
        Some(name) if is_json(name) => Ok(value.as_str().into()),
        Some(name) if is_nested(value) && !may_hold_json(name) => {
            Err(format!("a list or an object is not `{name}`"))
        }
        _ => Ok(shape::text(value)),
    }
}

/// Of the media types that a part may have, JSON or else the first that is no range.
fn media_type(part: &Part) -> Option<&'static str> {
    let names = part.content_type?.split(',').map(str::trim);
    (names.filter(|name| !name.contains('*'))).min_by_key(|name| !is_json(name))
}

fn may_hold_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    ["text/plain", "application/octet-stream"].contains(&&*essence) || essence.ends_with("yaml")
}
