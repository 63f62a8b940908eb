//! The member of a request's body, such as `stream`, that asks for the reply as a stream.
//!
//! Whether a call wants a stream is known only when it is sent. So the request of such an operation
//! keeps the value of its body, and writes it again with the member set.

use super::body::{Body, Format};
use super::shape::Shape;

#[derive(Clone)]
pub struct Switch {
    key: &'static str,
    /// Whether it is on by default, so that the plain call must turn it off.
    needs_turning_off: bool,
    format: Format,
    body: Shape,
}

impl Switch {
    /// Until a body is given, an empty one in `media_type` carries the switch.
    pub fn new(key: &'static str, needs_turning_off: bool, media_type: &'static str) -> Self {
        let format = match media_type.to_ascii_lowercase() {
            name if name.starts_with("multipart/") => Format::Multipart(&[]),
            name if name.contains("form-urlencoded") => Format::Form(&[]),
            _ => Format::Json(media_type),
        };
        let body = Shape::Object(Vec::new());
        Self {
            key,
            needs_turning_off,
            format,
            body,
        }
    }

    pub fn keep(&mut self, format: Format, body: Shape) {
        (self.format, self.body) = (format, body);
    }

    /// The body of the plain call. A value that the caller gave to the switch is kept.
    pub fn plain(&self) -> Result<Body, String> {
        let is_switch = |(key, value): &(String, Shape)| key == self.key && !value.is_null();
        let is_given =
            matches!(&self.body, Shape::Object(members) if members.iter().any(is_switch));
        if self.needs_turning_off && !is_given {
            self.turned(false)
        } else {
            Body::new(self.format, &self.body)
        }
    }

    pub fn turned(&self, is_on: bool) -> Result<Body, String> {
        let mut body = self.body.clone();
        if let Shape::Object(members) = &mut body {
            members.retain(|(key, _)| key != self.key);
            members.push((self.key.into(), Shape::Literal(is_on.to_string())));
        }
        Body::new(self.format, &body)
    }
}
