//! Making the requests that a verifier accepts.

use std::time::{SystemTime, UNIX_EPOCH};

use http::header::CONTENT_TYPE;
use http::{HeaderMap, Request};

use super::Verifier;
use crate::runtime::error::Error;
use crate::runtime::request::parse_header;
use crate::runtime::wire::{self, Wire};

/// Signs webhooks as the service would, for your tests. It comes from [`Verifier::signer`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Signer {
    verifier: Verifier,
    time: Option<SystemTime>,
}

impl Verifier {
    /// A signer of the requests that this verifier accepts, for your tests. It uses the first secret.
    pub fn signer(&self) -> Signer {
        let (verifier, time) = (self.clone(), None);
        Signer { verifier, time }
    }
}

impl Signer {
    /// Signs as if it were this time, to test a replay. It matters only with a timestamp.
    pub fn at(mut self, time: SystemTime) -> Self {
        self.time = Some(time);
        self
    }

    /// A signed `POST` of `payload` as JSON. An axum `Router` takes it as it is, and so does
    /// `reqwest::Request::try_from` if `uri` is absolute.
    ///
    /// # Errors
    ///
    /// If [`headers`](Self::headers) fails, `uri` is not valid, or the payload cannot be written.
    pub fn request(&self, uri: &str, payload: &impl Wire) -> Result<Request<String>, Error> {
        let json = wire::encode(payload)
            .map_err(|cause| Error::invalid(format!("the payload cannot be written: {cause}")))?;
        let mut request = (Request::post(uri).header(CONTENT_TYPE, "application/json"))
            .body(String::from_utf8_lossy(&json).into_owned())
            .map_err(|cause| Error::invalid(format!("the URI is not valid: {cause}")))?;
        request.headers_mut().extend(self.headers(json)?);
        Ok(request)
    }

    /// The headers that sign any body: the signature in hex, and the timestamp if there is one.
    ///
    /// # Errors
    ///
    /// If the secret is empty, or the name of a header is not valid.
    pub fn headers(&self, body: impl AsRef<[u8]>) -> Result<HeaderMap, Error> {
        let verifier = &self.verifier;
        let time = self.time.unwrap_or_else(SystemTime::now);
        let seconds = (time.duration_since(UNIX_EPOCH)).map_or(0, |age| age.as_secs());
        let (mut headers, mut prefix) = (HeaderMap::new(), String::new());
        let mut set = |name: &str, value: &str| {
            let (name, value) = parse_header(name, value).map_err(Error::config)?;
            Ok::<_, Error>(headers.insert(name, value))
        };
        if let Some((name, _)) = &verifier.timestamp {
            set(name, &seconds.to_string())?;
            prefix = format!("{seconds}{}", verifier.separator);
        }
        let message = [prefix.as_bytes(), body.as_ref()];
        let (tag, _) = (verifier.secrets.first())
            .and_then(|secret| verifier.algorithm.hmac(secret, &message, &[]))
            .ok_or_else(|| Error::config("nothing can be signed with an empty secret"))?;
        set(&verifier.header, &hex::encode(tag))?;
        Ok(headers)
    }
}
