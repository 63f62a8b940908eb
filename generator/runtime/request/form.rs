//! The members of a form or a multipart body, each written as its `encoding` says.

use super::shape::Shape;
use super::style;
use crate::runtime::describe::{Param, Part, Style};
use crate::runtime::upload::Upload;

/// One part of a multipart body.
#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub media_type: Option<&'static str>,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    Text(String),
    File(Upload),
}

/// `application/x-www-form-urlencoded`: a pair for each value, and for each item of a list.
pub fn pairs(body: &Shape, parts: &[Part]) -> Result<Vec<String>, String> {
    write_members(body, parts, |name, value, part| {
        let (style, explode) = part.style.unwrap_or((Style::Form, true));
        let mut param = Param::query("").style(style, explode);
        param.allow_reserved = part.allow_reserved;
        if part.style.is_some() {
            style::check(&param, value)?;
            return Ok(style::pairs(name, &param, value));
        }
        // A list that is declared as JSON is one text.
        let items = if media_type(part).is_some_and(is_json) {
            std::slice::from_ref(value)
        } else {
            items(value, part)
        };
        let texts = items.iter().map(|item| text(item, part).map(Shape::Scalar));
        Ok(style::pairs(
            name,
            &param,
            &Shape::List(texts.collect::<Result<_, _>>()?),
        ))
    })
}

/// `multipart/form-data`: a part for each value, and for each item of a list.
pub fn fields(body: &Shape, parts: &[Part]) -> Result<Vec<Field>, String> {
    write_members(body, parts, |name, value, part| {
        let field = |name: &str, media_type, content| Field {
            name: name.into(),
            media_type,
            content,
        };
        // A list or a range of media types names none, so the file's own is used.
        let file_type = part.content_type.filter(|name| !name.contains(['*', ',']));
        let exploded = |style, file_type| {
            let leaves = style::explode(name, style, value).into_iter();
            leaves.map(move |(name, leaf)| match leaf {
                Shape::File(file) => field(&name, file_type, Content::File(file.clone())),
                _ => field(&name, None, Content::Text(leaf.text())),
            })
        };
        let items = items(value, part);
        // JSON cannot hold a file, so an object with one goes as `proofs[0][scan]`, as most servers read it.
        if items
            .iter()
            .any(|item| item.is_nested() && item.holds_file())
        {
            return Ok(exploded(Style::DeepObject, None).collect());
        }
        match part.style {
            _ if value.holds_file() => Ok(exploded(Style::Form, file_type).collect()),
            Some((style @ Style::DeepObject, _) | (style, true)) => {
                Ok(exploded(style, None).collect())
            }
            Some((style, false)) => {
                let delimiter = style::delimiter(style);
                style::refuse_delimiter(value, delimiter)?;
                Ok(vec![field(
                    name,
                    None,
                    Content::Text(value.delimited(delimiter)),
                )])
            }
            None => (items.iter())
                .map(|item| {
                    let media_type =
                        media_type(part).or(item.is_nested().then_some("application/json"));
                    Ok(field(name, media_type, Content::Text(text(item, part)?)))
                })
                .collect(),
        }
    })
}

fn write_members<T>(
    body: &Shape,
    parts: &[Part],
    write: impl Fn(&str, &Shape, &Part) -> Result<Vec<T>, String>,
) -> Result<Vec<T>, String> {
    const UNDECLARED: Part = Part {
        name: "",
        content_type: None,
        style: None,
        allow_reserved: false,
    };
    let Shape::Object(members) = body else {
        return Err("a form must be an object, since each of its values needs a name".into());
    };
    let mut written = Vec::new();
    for (name, value) in members {
        let part = parts.iter().find(|part| part.name == name);
        let pieces = write(name, value, part.unwrap_or(&UNDECLARED));
        written.extend(pieces.map_err(|cause| format!("in `{name}`, {cause}"))?);
    }
    Ok(written)
}

/// The values that go under one name. An empty list is one too, so that clearing it shows on the wire.
fn items<'v>(value: &'v Shape, part: &Part) -> &'v [Shape] {
    match value {
        Shape::List(items) if !items.is_empty() => items,
        Shape::List(_) if !media_type(part).is_some_and(is_json) => &[Shape::Null],
        _ => std::slice::from_ref(value),
    }
}

/// A value in the media type of its part.
fn text(value: &Shape, part: &Part) -> Result<String, String> {
    match media_type(part) {
        Some(name) if is_json(name) => Ok(value.json()),
        Some(name) if value.is_nested() && !may_hold_json(name) => {
            Err(format!("a list or an object cannot be written as `{name}`"))
        }
        _ => Ok(value.text()),
    }
}

/// Of the media types that a part may have, JSON or else the first that is no range.
fn media_type(part: &Part) -> Option<&'static str> {
    let names = part.content_type?.split(',').map(str::trim);
    (names.filter(|name| !name.contains('*'))).min_by_key(|name| !is_json(name))
}

fn essence(media_type: &str) -> String {
    let essence = media_type.split(';').next().unwrap_or_default();
    essence.trim().to_ascii_lowercase()
}

pub fn is_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    essence.ends_with("/json") || essence.ends_with("+json")
}

fn may_hold_json(media_type: &str) -> bool {
    let essence = essence(media_type);
    ["text/plain", "application/octet-stream"].contains(&&*essence) || essence.ends_with("yaml")
}
