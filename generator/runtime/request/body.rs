//! Request bodies, kept in a form that can be sent more than once.

use bytes::Bytes;
use http::HeaderValue;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use serde_json::Value;

use super::multipart::{self, Field};
use super::style::{self, Shape};
use super::{Head, header_value};
use crate::runtime::Upload;
use crate::runtime::describe::{Param, Part};
use crate::runtime::wire::Entry;

pub const FORM: &str = "application/x-www-form-urlencoded";

type Entries = serde_json::Result<Vec<(String, Entry)>>;

#[derive(Clone)]
pub enum Body {
    None,
    Bytes(&'static str, Bytes),
    Raw(&'static str, Upload),
    Multipart(Vec<Field>),
}

impl Body {
    pub fn json(
        media_type: &'static str,
        json: serde_json::Result<impl Into<Bytes>>,
    ) -> Result<Self, String> {
        let json = json.map_err(|cause| cause.to_string())?;
        let is_range = media_type.contains('*');
        let media_type = if is_range {
            "application/json"
        } else {
            media_type
        };
        Ok(Self::Bytes(media_type, json.into()))
    }

    pub fn form(entries: Entries, parts: &[Part]) -> Result<Self, String> {
        let mut pairs = Vec::new();
        for (name, entry) in entries.map_err(|cause| cause.to_string())? {
            let json = match entry {
                Entry::Json(json) => json,
                Entry::Uploads(uploads) => (uploads.iter())
                    .map(|upload| str::from_utf8(upload.bytes()?).ok())
                    .collect::<Option<Value>>()
                    .ok_or_else(|| format!("`{name}` must be text in memory to go in a form"))?,
            };
            let part = parts.iter().find(|part| part.name == name);
            let declared_json = part.and_then(|it| it.content_type).is_some_and(is_json);
            let (mut param, value) = match part.and_then(|part| part.style) {
                Some((style, explode)) => (Param::query("").style(style, explode), json.into()),
                None if json.is_object() || (json.is_array() && declared_json) => {
                    (Param::query(""), Shape::Scalar(json.to_string()))
                }
                None => (Param::query(""), json.into()),
            };
            param.allow_reserved = part.is_some_and(|part| part.allow_reserved);
            if !value.is_absent() {
                pairs.extend(style::pairs(&name, &param, &value));
            }
        }
        Ok(Self::Bytes(FORM, pairs.join("&").into()))
    }

    pub fn multipart(entries: Entries, parts: &[Part]) -> Result<Self, String> {
        let entries = entries.map_err(|cause| cause.to_string())?;
        Ok(Self::Multipart(multipart::fields(entries, parts)))
    }

    /// Whether a stream in it has been read, so that it cannot be sent again.
    pub fn is_consumed(&self) -> bool {
        match self {
            Self::None | Self::Bytes(..) => false,
            Self::Raw(_, upload) => upload.is_consumed(),
            Self::Multipart(fields) => fields.iter().any(Field::is_consumed),
        }
    }

    /// The whole request, for one attempt. The rarer futures are boxed, to keep every call's small.
    pub async fn attach(
        &self,
        head: Head,
        http: impl FnOnce() -> reqwest::Client,
    ) -> Result<reqwest::Request, String> {
        let is_expected = matches!(head.method.as_str(), "POST" | "PUT" | "PATCH" | "QUERY");
        let mut request = reqwest::Request::new(head.method, head.url);
        *request.headers_mut() = head.headers;
        let (media_type, body, length) = match self {
            Self::None => {
                // Some servers answer 411 to a POST that does not state its length.
                if is_expected {
                    (request.headers_mut()).insert(CONTENT_LENGTH, HeaderValue::from_static("0"));
                }
                return Ok(request);
            }
            Self::Bytes(media_type, bytes) => (*media_type, bytes.clone().into(), None),
            Self::Raw(declared, upload) => {
                let (body, length) = Box::pin(upload.open()).await?;
                (upload.media_type(Some(declared)), body, length)
            }
            Self::Multipart(fields) => {
                // Only the form knows its boundary.
                request.headers_mut().remove(CONTENT_TYPE);
                let form = Box::pin(multipart::form(fields)).await?;
                let builder = reqwest::RequestBuilder::from_parts(http(), request);
                return (builder.multipart(form).build())
                    .map_err(|it| it.without_url().to_string());
            }
        };
        let media_type = header_value(CONTENT_TYPE.as_str(), media_type)?;
        let headers = request.headers_mut();
        headers.entry(CONTENT_TYPE).or_insert(media_type);
        if let Some(length) = length {
            headers.insert(CONTENT_LENGTH, length.into());
        }
        *request.body_mut() = Some(body);
        Ok(request)
    }
}

fn is_json(media_type: &str) -> bool {
    let essence = media_type.split(';').next().unwrap_or_default();
    essence.trim_end().ends_with("json")
}
