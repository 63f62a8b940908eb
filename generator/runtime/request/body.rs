//! Request bodies, kept in a form that can be sent more than once.

use bytes::Bytes;
use http::HeaderValue;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};

use super::form::{self, Content, Field};
use super::shape::Shape;
use super::{Head, header_value, multipart};
use crate::runtime::describe::Part;
use crate::runtime::upload::Upload;

pub const FORM: &str = "application/x-www-form-urlencoded";

/// A multipart body with no parts still has its closing delimiter, which reqwest would leave out.
const NO_PARTS: (&str, &str) = ("multipart/form-data; boundary=empty", "--empty--\r\n");

/// How a model is written as a body.
#[derive(Clone, Copy)]
pub enum Format {
    Json(&'static str),
    Form(&'static [Part]),
    Multipart(&'static [Part]),
}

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
        Ok(Self::Bytes(media_type, json.into()))
    }

    pub fn new(format: Format, value: &Shape) -> Result<Self, String> {
        Ok(match format {
            Format::Json(media_type) => Self::Bytes(media_type, value.json().into()),
            Format::Form(parts) => Self::Bytes(FORM, form::pairs(value, parts)?.join("&").into()),
            Format::Multipart(parts) => Self::Multipart(form::fields(value, parts)?),
        })
    }

    /// Whether a stream in it has been read, so that it cannot be sent again.
    pub fn is_consumed(&self) -> bool {
        match self {
            Self::None | Self::Bytes(..) => false,
            Self::Raw(_, upload) => upload.is_consumed(),
            Self::Multipart(fields) => (fields.iter())
                .any(|field| matches!(&field.content, Content::File(file) if file.is_consumed())),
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
            Self::Bytes(media_type, bytes) => {
                // hyper states the length of any body but an empty one.
                let length = bytes.is_empty().then_some(0);
                (*media_type, bytes.clone().into(), length)
            }
            Self::Raw(declared, upload) => {
                let (body, length) = Box::pin(upload.open()).await?;
                (upload.media_type_or(Some(declared)), body, length)
            }
            Self::Multipart(fields) if fields.is_empty() => {
                request.headers_mut().remove(CONTENT_TYPE);
                (NO_PARTS.0, NO_PARTS.1.into(), None)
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
