//! Telling a success from a 2xx that shows none.

use bytes::Bytes;
use serde_json::Value;

use super::{Origin, Reply};
use crate::runtime::Error;

/// What an error has beside its message, in RFC 9457 and by habit. The first three are messages.
const ERROR_KEYS: [&str; 12] = [
    "message",
    "detail",
    "title",
    "code",
    "status",
    "statusCode",
    "type",
    "success",
    "instance",
    "timestamp",
    "path",
    "description",
];

/// Whether an object has a message, and only such members as an error has.
pub fn has_only_a_message<'a>(mut keys: impl Iterator<Item = &'a str> + Clone) -> bool {
    keys.clone().any(|key| ERROR_KEYS[..3].contains(&key))
        && keys.all(|key| ERROR_KEYS.contains(&key))
}

/// Whether a body reports an error and says nothing else, unlike a record with a `lastError`.
pub(super) fn is_only_an_error(body: &Value) -> bool {
    let mut keys = body.as_object().into_iter().flat_map(|it| it.keys());
    reports_error(body, &[])
        && keys.all(|key| key.to_lowercase().contains("error") || ERROR_KEYS.contains(&&**key))
}

/// Whether a body is an error envelope: an object with something under a name such as `error`,
/// `errors`, `requestError` or `errorCode`. The `expected` properties are not looked at.
pub fn reports_error(body: &Value, expected: &[&str]) -> bool {
    const ENDINGS: [&str; 4] = ["error", "errors", "errorcode", "errormessage"];
    let is_error = |key: &str| {
        let name = key.replace(['_', '-'], "").to_lowercase();
        !expected.contains(&key) && ENDINGS.iter().any(|ending| name.ends_with(ending))
    };
    let is_set = |value: &Value| match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Number(number) => number.as_u64() != Some(0),
        Value::String(text) => !text.is_empty(),
        Value::Array(items) => !items.is_empty(),
        Value::Object(properties) => !properties.is_empty(),
    };
    let mut properties = body.as_object().into_iter().flatten();
    properties.any(|(key, value)| is_error(key) && is_set(value))
}

impl Origin {
    /// The error for a reply that is not what the call was made for. `what` says how, and the
    /// server's own message follows it.
    pub fn unexpected(&self, what: &str, body: Bytes) -> Error {
        self.explain(Error::unexpected(what, &body, &self.secrets.texts()), body)
    }
}

impl Reply {
    /// Lets a hand-written function put the body in the form that its type has.
    pub fn reshape(&mut self, reshape: fn(&[u8]) -> Option<Vec<u8>>) -> &mut Self {
        if let Some(body) = self.json_text().ok().and_then(reshape) {
            self.body = body.into();
        }
        self
    }

    /// The message of the body, if it has one where an error would.
    pub(in crate::runtime) fn server_message(&self) -> Option<String> {
        self.unexpected("").message().map(str::to_owned)
    }

    pub(in crate::runtime) fn unexpected(&self, what: &str) -> Error {
        self.origin.unexpected(what, self.body.clone())
    }
}
