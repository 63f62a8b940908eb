//! Keeping the secrets of a call out of its errors, should a server or a layer repeat them.

use std::sync::Arc;

use http::header::LOCATION;
use http::{HeaderMap, HeaderName};
use serde_json::Value;

use crate::runtime::auth::Authorization;
use crate::runtime::request::{Body, FORM, Request};
use crate::runtime::wire::is_secret_key;

/// Hiding a shorter secret would garble ordinary words.
const SHORTEST_SECRET: usize = 6;

/// Where the secrets of a call are. They are gathered only when an error needs them.
#[derive(Clone)]
pub struct Secrets {
    request: Arc<Request>,
    authorization: Authorization,
}

impl Secrets {
    pub fn of_call(request: &Arc<Request>, authorization: &Authorization) -> Self {
        Self {
            request: Arc::clone(request),
            authorization: authorization.clone(),
        }
    }

    pub fn texts(&self) -> Vec<String> {
        let request = &self.request;
        let mut texts: Vec<String> = self.authorization.secrets().map(String::from).collect();
        texts.extend(request.secrets());
        texts.extend(in_headers(&request.client.shared.headers));
        texts.extend(in_headers(&request.headers));
        match &request.body {
            Body::Bytes(FORM, form) => texts.extend(in_form(&String::from_utf8_lossy(form))),
            Body::Bytes(_, json) => {
                let json = serde_json::from_slice(json).unwrap_or_default();
                in_json(json, false, &mut texts);
            }
            _ => {}
        }
        texts
    }
}

/// Makes `Debug` hide those of a reply's headers that are secret or repeat one of `secrets`.
pub fn mark_sensitive<'a, I>(headers: &mut HeaderMap, secrets: impl Fn() -> I)
where
    I: Iterator<Item = &'a str>,
{
    for (name, value) in headers {
        let repeats = |secret: &str| {
            (SHORTEST_SECRET..=value.len()).contains(&secret.len())
                && find(&String::from_utf8_lossy(value.as_bytes()), secret).is_some()
        };
        // The query of a redirect's target may be a signature.
        let is_signed = name == LOCATION && value.as_bytes().contains(&b'?');
        if is_secret_header(name) || is_signed || secrets().any(repeats) {
            value.set_sensitive(true);
        }
    }
}

pub fn is_secret_header(name: &HeaderName) -> bool {
    const ENDINGS: [&str; 7] = [
        "authorization",
        "cookie",
        "key",
        "password",
        "secret",
        "signature",
        "token",
    ];
    let name = name.as_str();
    name != "idempotency-key" && ENDINGS.iter().any(|ending| name.ends_with(ending))
}

/// Each secret value, and what follows its first word: a server may leave out `Bearer`.
pub fn in_headers(headers: &HeaderMap) -> impl Iterator<Item = String> {
    (headers.iter().filter(|(name, _)| is_secret_header(name)))
        .filter_map(|(_, value)| str::from_utf8(value.as_bytes()).ok())
        .flat_map(|value| [Some(value), value.split_once([' ', '=']).map(|it| it.1)])
        .flatten()
        .map(String::from)
}

fn in_form(form: &str) -> impl Iterator<Item = String> {
    (form.split('&').filter_map(|pair| pair.split_once('=')))
        .filter(|(name, _)| is_secret_key(name))
        .map(|(_, value)| {
            percent_encoding::percent_decode_str(value)
                .decode_utf8_lossy()
                .into()
        })
}

fn in_json(json: Value, is_secret: bool, texts: &mut Vec<String>) {
    match json {
        Value::String(text) if is_secret => texts.push(text),
        Value::Array(items) => (items.into_iter()).for_each(|it| in_json(it, is_secret, texts)),
        Value::Object(members) => {
            for (name, value) in members {
                in_json(value, is_secret || is_secret_key(&name), texts);
            }
        }
        _ => {}
    }
}

/// `text` with `[hidden]` in place of each secret, however that is escaped.
pub fn hide(text: &str, secrets: &[String]) -> String {
    let mut secrets: Vec<_> = (secrets.iter().filter(|it| it.len() >= SHORTEST_SECRET)).collect();
    // One secret may be a part of another.
    secrets.sort_by_key(|secret| std::cmp::Reverse(secret.len()));
    secrets.into_iter().fold(text.to_owned(), |text, secret| {
        let (mut hidden, mut rest) = (String::new(), text.as_str());
        while let Some((before, after)) = find(rest, secret) {
            hidden.extend([before, "[hidden]"]);
            rest = after;
        }
        hidden + rest
    })
}

/// The text before and after the first spelling of `secret`.
fn find<'a>(text: &'a str, secret: &str) -> Option<(&'a str, &'a str)> {
    text.char_indices().find_map(|(start, _)| {
        let (before, rest) = text.split_at(start);
        // `%`, `&` and `\` in a secret may stand for themselves or begin their own escapes.
        let literal = rest.strip_prefix(secret);
        let after = literal.or_else(|| secret.chars().try_fold(rest, strip_character))?;
        Some((before, after))
    })
}

/// Takes one character off the front of `text`, as itself or as JSON, a URL or HTML escapes it.
fn strip_character(text: &str, character: char) -> Option<&str> {
    let escaped = match text.as_bytes().first()? {
        b'%' => (character.encode_utf8(&mut [0; 4]).bytes()).try_fold(text, |text, byte| {
            strip_hex(text.strip_prefix('%')?, 2, byte.into())
        }),
        b'\\' => (character.encode_utf16(&mut [0; 2]).iter())
            .try_fold(text, |text, &unit| {
                strip_hex(text.strip_prefix("\\u")?, 4, unit)
            })
            .or_else(|| text[1..].strip_prefix(character)),
        b'&' => strip_entity(text, character),
        b'+' if character == ' ' => Some(&text[1..]),
        _ => None,
    };
    escaped.or_else(|| text.strip_prefix(character))
}

fn strip_hex(text: &str, digits: usize, expected: u16) -> Option<&str> {
    let (hex, rest) = text.split_at_checked(digits)?;
    (u16::from_str_radix(hex, 16) == Ok(expected)).then_some(rest)
}

fn strip_entity(text: &str, character: char) -> Option<&str> {
    let end = text
        .bytes()
        .take("&#x10ffff;".len())
        .position(|it| it == b';')?;
    let code = match &text[1..end] {
        "amp" => '&'.into(),
        "lt" => '<'.into(),
        "gt" => '>'.into(),
        "quot" => '"'.into(),
        "apos" => '\''.into(),
        name => match name.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => name.strip_prefix('#')?.parse().ok()?,
        },
    };
    (code == u32::from(character)).then(|| &text[end + 1..])
}
