//! The bytes of a `multipart/form-data` body (RFC 7578).

use percent_encoding::{AsciiSet, CONTROLS};
use reqwest::multipart::{Form, Part};

use super::form::{Content, Field};

pub async fn form(fields: &[Field]) -> Result<Form, String> {
    let mut form = Form::new().percent_encode_noop();
    for field in fields {
        let (mut part, media_type) = match &field.content {
            Content::Text(text) => (Part::text(text.clone()), field.media_type),
            Content::File(upload) => {
                let part = match upload.open().await? {
                    (body, Some(length)) => Part::stream_with_length(body, length),
                    (body, None) => Part::stream(body),
                };
                let file_name = quotable(upload.name().unwrap_or(&field.name));
                (
                    part.file_name(file_name),
                    Some(upload.media_type_or(field.media_type)),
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
