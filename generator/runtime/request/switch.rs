//! The member of a request's body, such as `stream`, that asks for the reply as a stream.
//!
//! Whether a call wants a stream is known only when it is sent, so the member is set then.

use serde_json::Value;

use super::body::{Body, Format};
use super::shape::Shape;

#[derive(Clone, Copy)]
pub struct Switch {
    pub key: &'static str,
    /// `None` leaves the body as it is. `false` yields to a value that the caller gave.
    pub value: Option<bool>,
    /// That of the empty body which carries the switch if the call has none.
    pub media_type: &'static str,
}

impl Switch {
    pub fn turn(self, body: &mut Body) {
        let Some(is_on) = self.value else { return };
        if let Body::None = body {
            *body = Body::Model(Format::of(self.media_type), "{}".into());
        }
        let Body::Model(_, json) = body else { return };
        let object = Shape::parse(json);
        let (given, others): (Vec<_>, _) =
            object.members.iter().partition(|(key, _)| key == self.key);
        if object.json.is_object() && (is_on || given.iter().all(|(_, value)| value.is_null())) {
            let member = |key: &str, json: &str| format!("{}:{json}", Value::from(key));
            let others = others.iter().map(|(key, json)| member(key, json.as_str()));
            let mut members: Vec<_> = others.collect();
            members.push(member(self.key, &is_on.to_string()));
            *json = format!("{{{}}}", members.join(",")).into();
        }
    }
}
