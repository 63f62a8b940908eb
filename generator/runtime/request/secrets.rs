//! The secrets that a call sends, which are kept out of its errors.

use std::sync::Arc;

use http::header::{COOKIE, LOCATION};
use http::{HeaderMap, HeaderName};
use serde_json::Value;

use super::Request;
use super::body::Body;
use crate::runtime::error::secrets::find;
use crate::runtime::wire::is_secret_key;

/// Where the secrets of a call are. They are gathered only when an error needs them.
#[derive(Clone)]
pub struct Secrets {
    pub request: Arc<Request>,
    pub credentials: Arc<[String]>,
    pub token: Option<Arc<str>>,
}

impl Secrets {
    fn of_client(&self) -> impl Iterator<Item = &str> {
        (self.credentials.iter().map(String::as_str)).chain(self.token.as_deref())
    }

    pub fn texts(&self) -> Vec<String> {
        let request = &self.request;
        let headers = request.defaults.headers.iter().chain(&request.headers);
        let in_headers = (headers.filter(|(_, value)| value.is_sensitive()))
            .flat_map(|(name, value)| in_header(name, value.as_bytes()));
        let arguments = request.arguments.iter().filter(|given| given.param.secret);
        let in_arguments = arguments.map(|given| given.plain.as_str());
        let texts = self.of_client().chain(in_headers).chain(in_arguments);
        let mut texts = texts.map(String::from).collect();
        if let Body::Model(_, json) = &request.body {
            let json = serde_json::from_slice(json).unwrap_or_default();
            in_json(json, false, &mut texts);
        }
        texts
    }

    /// Makes `Debug` hide those of a reply's headers that are secret or repeat a credential.
    pub fn mark_sensitive(&self, headers: &mut HeaderMap) {
        for (name, value) in headers {
            let text = || String::from_utf8_lossy(value.as_bytes());
            let repeats =
                |secret: &str| secret.len() <= value.len() && find(&text(), secret).count() > 0;
            // The query of a redirect's target may be a signature.
            let is_signed = name == LOCATION && value.as_bytes().contains(&b'?');
            if is_secret_key(name.as_str()) || is_signed || self.of_client().any(repeats) {
                value.set_sensitive(true);
            }
        }
    }
}

/// A server may repeat a header's value without a first word such as `Bearer`, or one cookie alone.
fn in_header<'a>(name: &HeaderName, value: &'a [u8]) -> Vec<&'a str> {
    let value = str::from_utf8(value).unwrap_or_default();
    let after = |text: &'a str, separator| text.split_once(separator).map_or(text, |pair| pair.1);
    if name == COOKIE {
        value.split(';').map(|pair| after(pair, '=')).collect()
    } else if name.as_str().ends_with("authorization") {
        vec![after(value, ' ')]
    } else {
        vec![value, after(value, ' ')]
    }
}

fn in_json(json: Value, is_secret: bool, texts: &mut Vec<String>) {
    match json {
        Value::String(text) if is_secret => texts.push(text),
        Value::Number(number) if is_secret => texts.push(number.to_string()),
        Value::Array(items) => (items.into_iter()).for_each(|item| in_json(item, is_secret, texts)),
        Value::Object(members) => {
            for (name, value) in members {
                in_json(value, is_secret || is_secret_key(&name), texts);
            }
        }
        _ => {}
    }
}
