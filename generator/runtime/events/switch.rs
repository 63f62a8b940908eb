//! The property of a request's body, such as `stream`, that asks for a stream.
//!
//! It is set in the written body, so that all else is sent exactly as it would have been.

use super::nesting::Nesting;
use crate::runtime::Call;
use crate::runtime::request::{Body, FORM, multipart};
use crate::runtime::wire::Entry;

/// A `key` has letters only, so it needs no escaping.
impl<T> Call<T> {
    pub fn switch_on(mut self, key: &str) -> Self {
        set(&mut self.request.body, key, true);
        self
    }

    /// For a switch that is on by default. A value that the caller gave is kept.
    pub fn switch_off(mut self, key: &str) -> Self {
        set(&mut self.request.body, key, false);
        self
    }

    /// Lets an optional JSON body that was left out carry the switch.
    pub fn or_empty_object(mut self, media_type: &'static str) -> Self {
        if matches!(self.request.body, Body::None) {
            self.request.body = Body::Bytes(media_type, "{}".into());
        }
        self
    }
}

fn set(body: &mut Body, key: &str, is_on: bool) {
    match body {
        Body::Bytes(FORM, form) => {
            let pairs = form.split(|&byte| byte == b'&');
            *form = with_member(pairs, &format!("{key}="), is_on)
                .join(&b'&')
                .into();
        }
        Body::Bytes(_, json) => {
            let [b'{', inside @ .., b'}'] = &json[..] else {
                return;
            };
            let mut nesting = Nesting::default();
            let members = inside.split(|&byte| nesting.is_outside_after(byte) && byte == b',');
            let inside = with_member(members, &format!("\"{key}\":"), is_on).join(&b',');
            *json = [b"{", &inside[..], b"}"].concat().into();
        }
        Body::Multipart(fields) if is_on || fields.iter().all(|it| it.name != key) => {
            fields.retain(|it| it.name != key);
            let entry = (key.to_owned(), Entry::Json(is_on.into()));
            fields.extend(multipart::fields(vec![entry], &[]));
        }
        Body::Multipart(_) | Body::None | Body::Raw(..) => {}
    }
}

/// The members of a form or an object, with the switch among them. Its own starts with `prefix`.
fn with_member<'a>(
    members: impl Iterator<Item = &'a [u8]>,
    prefix: &str,
    is_on: bool,
) -> Vec<Vec<u8>> {
    let members = members.filter(|it| !it.is_empty()).map(<[u8]>::to_vec);
    let (given, mut others): (Vec<_>, Vec<_>) =
        members.partition(|it| it.starts_with(prefix.as_bytes()));
    let kept = given
        .into_iter()
        .find(|it| !is_on && !it.ends_with(b"null"));
    others.push(kept.unwrap_or_else(|| format!("{prefix}{is_on}").into()));
    others
}
