//! `multipart/form-data`: a part for each value, and for each item of a list.

use percent_encoding::{AsciiSet, CONTROLS};
use reqwest::multipart::{Form, Part as FormPart};
use serde_json::Value;

use super::style::{self, Shape};
use crate::runtime::Upload;
use crate::runtime::describe::{Part, Style};
use crate::runtime::wire::Entry;

#[derive(Clone)]
pub struct Field {
    pub name: String,
    media_type: Option<&'static str>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    Text(String),
    File(Upload),
}

impl Field {
    pub fn is_consumed(&self) -> bool {
        matches!(&self.content, Content::File(upload) if upload.is_consumed())
    }
}

pub fn fields(entries: Vec<(String, Entry)>, parts: &[Part]) -> Vec<Field> {
    let mut fields = Vec::new();
    for (name, entry) in entries {
        let part = parts.iter().find(|part| part.name == name);
        let declared = (part.and_then(|it| it.content_type)).filter(|it| !it.contains(['*', ',']));
        let mut add = |name: &str, media_type, content| {
            fields.push(Field {
                name: name.to_owned(),
                media_type,
                content,
            });
        };
        match (entry, part.and_then(|part| part.style)) {
            (Entry::Uploads(uploads), _) => {
                for upload in uploads {
                    add(&name, declared, Content::File(upload));
                }
            }
            (Entry::Json(json), Some((style, explode))) if declared.is_none() => {
                for (name, text) in styled(&name, style, explode, &json.into()) {
                    add(&name, None, Content::Text(text));
                }
            }
            (Entry::Json(json), _) => {
                let items = json
                    .as_array()
                    .map_or(std::slice::from_ref(&json), Vec::as_slice);
                for item in items.iter().filter(|item| !item.is_null()) {
                    let is_nested = matches!(item, Value::Object(_) | Value::Array(_));
                    let media_type = declared.or(is_nested.then_some("application/json"));
                    add(&name, media_type, Content::Text(style::text(item)));
                }
            }
        }
    }
    fields
}

fn styled(name: &str, style: Style, explode: bool, value: &Shape) -> Vec<(String, String)> {
    if explode || style == Style::DeepObject || value.is_absent() {
        return style::explode(name, style, value);
    }
    let delimiter = match style {
        Style::SpaceDelimited => " ",
        Style::PipeDelimited => "|",
        _ => ",",
    };
    vec![(name.to_owned(), value.delimited(delimiter))]
}

pub async fn form(fields: &[Field]) -> Result<Form, String> {
    let mut form = Form::new().percent_encode_noop();
    for field in fields {
        let (mut part, media_type) = match &field.content {
            Content::Text(text) => (FormPart::text(text.clone()), field.media_type),
            Content::File(upload) => {
                let part = match upload.open().await? {
                    (body, Some(length)) => FormPart::stream_with_length(body, length),
                    (body, None) => FormPart::stream(body),
                };
                let file_name = quotable(upload.name().unwrap_or(&field.name));
                (
                    part.file_name(file_name),
                    Some(upload.media_type(field.media_type)),
                )
            }
        };
        if let Some(media_type) = media_type {
            part = (part.mime_str(media_type))
                .map_err(|_| format!("{media_type:?} is not a media type, in `{}`", field.name))?;
        }
        form = form.part(quotable(&field.name), part);
    }
    Ok(form)
}

/// Escapes what could end a quoted name, the way browsers do. Other scripts stay as UTF-8.
fn quotable(name: &str) -> String {
    const UNSAFE: &AsciiSet = &CONTROLS.add(b'"').add(b'\\');
    let mut quotable = String::new();
    for character in name.chars() {
        if character.is_ascii() {
            quotable.extend(percent_encoding::percent_encode(&[character as u8], UNSAFE));
        } else {
            quotable.push(character);
        }
    }
    quotable
}
