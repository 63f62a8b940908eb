//! Request bodies, kept in a form that can be sent more than once.

use bytes::Bytes;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};

use super::{Head, content, header_value};
#[cfg(feature = "_forms")]
use super::{form, multipart};
use crate::runtime::charset::{FORM, essence};
use crate::runtime::describe::Part;
use crate::runtime::upload::{Files, Upload};
use crate::runtime::wire::{self, Schema, Wire};

#[derive(Clone)]
pub enum Body {
    None,
    /// A model as JSON. Each attempt writes that in the format.
    Model(Format, Bytes),
    Raw(&'static str, Upload),
}

#[derive(Clone)]
pub enum Format {
    Json(&'static str),
    #[cfg(feature = "_forms")]
    Form(&'static [Part]),
    /// With the model's schema, and the files whose placeholders are in its JSON.
    #[cfg(feature = "_forms")]
    Multipart(&'static [Part], fn() -> Schema, Files),
}

#[cfg(feature = "_events")]
impl Format {
    pub fn of(media_type: &'static str) -> Self {
        #[cfg(feature = "_forms")]
        match &*essence(media_type) {
            FORM => return Self::Form(&[]),
            "multipart/form-data" => return Self::Multipart(&[], || Schema::Any, Files::default()),
            _ => {}
        }
        Self::Json(media_type)
    }
}

impl Body {
    pub fn json(media_type: &'static str, json: impl Into<Bytes>) -> Self {
        Self::Model(Format::Json(media_type), json.into())
    }

    pub fn model<B: Wire>(format: Format, model: &B) -> serde_json::Result<Self> {
        #[cfg(feature = "_forms")]
        if let Format::Multipart(parts, schema, mut files) = format {
            let json = files.during(|| wire::encode_request(model))?;
            return Ok(Self::Model(
                Format::Multipart(parts, schema, files),
                json.into(),
            ));
        }
        Ok(Self::Model(format, wire::encode_request(model)?.into()))
    }

    pub fn uploads(&self) -> Vec<&Upload> {
        match self {
            Self::Raw(_, upload) => vec![upload],
            #[cfg(feature = "_forms")]
            Self::Model(Format::Multipart(.., files), _) => files.0.values().collect(),
            Self::None | Self::Model(..) => Vec::new(),
        }
    }

    /// Whether a stream in it has been read, so that it cannot be sent again.
    pub fn is_consumed(&self) -> bool {
        self.uploads().into_iter().any(content::is_consumed)
    }

    /// The whole request, for one attempt. The rarer futures are boxed, to keep every call's small.
    pub async fn attach(&self, mut head: Head) -> Result<reqwest::Request, String> {
        let (media_type, (body, length)) = match self {
            // Some servers answer 411 to a POST that does not state its length.
            Self::None if ["POST", "PUT", "PATCH", "QUERY"].contains(&head.method().as_str()) => {
                (None, whole(Bytes::new()))
            }
            Self::None => (None, (Bytes::new().into(), None)),
            Self::Model(Format::Json(media_type), json) => (Some(*media_type), whole(json.clone())),
            #[cfg(feature = "_forms")]
            Self::Model(Format::Form(parts), json) => {
                (Some(FORM), whole(form::urlencoded(json, parts)?.into()))
            }
            #[cfg(feature = "_forms")]
            Self::Model(Format::Multipart(parts, schema, files), json) => {
                let fields = form::fields(json, parts, schema(), files)?;
                let content = Box::pin(multipart::open(fields, head.headers_mut())).await?;
                (None, content)
            }
            Self::Raw(declared, upload) => {
                let content = Box::pin(content::open(upload)).await?;
                (Some(upload.media_type_or(Some(declared))), content)
            }
        };
        if let Some(media_type) = media_type {
            let media_type = header_value(CONTENT_TYPE.as_str(), media_type)?;
            head.headers_mut().entry(CONTENT_TYPE).or_insert(media_type);
        }
        if let Some(length) = length {
            head.headers_mut().insert(CONTENT_LENGTH, length.into());
        }
        *head.body_mut() = Some(body);
        Ok(head)
    }
}

/// hyper states the length of any body but an empty one. A layer may then still change the body.
fn whole(bytes: Bytes) -> (reqwest::Body, Option<u64>) {
    let length = bytes.is_empty().then_some(0);
    (bytes.into(), length)
}
