//! What the body of an error says.

use serde_json::Value;

use super::outline::{outline, start};
use super::secrets::hide;
use crate::runtime::wire::Violation;
use crate::service::SERVICE;

/// Tried after the service's own pointers: RFC 9457, OAuth 2 and common habits.
const MESSAGE: &[&str] = &[
    "/message",
    "/detail",
    "/error/message",
    "/error_description",
    "/errorMessage",
    "/errors/0/message",
    "/errors/0/detail",
    "/title",
    "/error",
];
const CODE: &[&str] = &["/code", "/errorCode", "/error/code", "/errors/0/code"];
const VIOLATIONS: &[&str] = &["/violations", "/invalid-params", "/errors"];
const VIOLATION_PATH: &[&str] = &["/property", "/field", "/path", "/pointer", "/name"];
const VIOLATION_TEXT: &[&str] = &["/violation", "/message", "/reason", "/detail"];

const EXCERPT_CHARACTERS: usize = 300;

pub struct Envelope {
    /// One line for people: the message, or else the start of the body's text.
    pub summary: String,
    pub message: Option<String>,
    pub code: Option<String>,
    pub violations: Vec<Violation>,
}

impl Envelope {
    pub fn read(body: &[u8], secrets: &[String]) -> Self {
        let hide = |text: String| hide(&text, secrets);
        let json = outline(body);
        let find = |own, common| text_at(&json, own).or_else(|| text_at(&json, common));
        let message = find(SERVICE.error_message, MESSAGE).map(hide);
        let summary = match &message {
            Some(message) => excerpt(message),
            None => excerpt(&visible_text(hide(start(body)))),
        };
        let violations = (SERVICE.error_violations.iter().chain(VIOLATIONS))
            .filter_map(|pointer| json.pointer(pointer).map(violations))
            .find(|found| !found.is_empty())
            .unwrap_or_default();
        Self {
            summary,
            message,
            code: find(SERVICE.error_code, CODE).map(hide),
            violations: (violations.into_iter())
                .map(|(path, text)| Violation::new(hide(path), hide(text)))
                .collect(),
        }
    }
}

fn text_at(json: &Value, pointers: &[&str]) -> Option<String> {
    pointers.iter().find_map(|it| match json.pointer(it)? {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    })
}

/// From a list of objects or of texts, or a map from each path to its texts.
fn violations(json: &Value) -> Vec<(String, String)> {
    match json {
        Value::Array(entries) => (entries.iter())
            .filter_map(|entry| {
                let text = text_at(entry, VIOLATION_TEXT).or_else(|| text_at(entry, &[""]))?;
                Some((text_at(entry, VIOLATION_PATH).unwrap_or_default(), text))
            })
            .collect(),
        Value::Object(paths) => (paths.iter())
            .flat_map(|(path, texts)| {
                let texts = texts
                    .as_array()
                    .map_or(std::slice::from_ref(texts), Vec::as_slice);
                (texts.iter()).filter_map(|text| Some((path.clone(), text_at(text, &[""])?)))
            })
            .collect(),
        _ => Vec::new(),
    }
}

/// An HTML page without its tags, styles and scripts. Other text stays as it is.
fn visible_text(body: String) -> String {
    if !body.trim_start().starts_with('<') {
        return body;
    }
    let is_code = |tag: &str| {
        let name = tag.split_whitespace().next().unwrap_or_default();
        name.eq_ignore_ascii_case("style") || name.eq_ignore_ascii_case("script")
    };
    let mut texts: Vec<&str> = (body.split('<'))
        .filter_map(|piece| piece.split_once('>'))
        .filter(|(tag, text)| !is_code(tag) && !text.trim().is_empty())
        .map(|(_, text)| text.trim())
        .collect();
    // A page's heading tends to repeat its title.
    texts.dedup();
    texts.join(" ")
}

/// One short line, which cannot forge a log entry or steer a terminal.
pub fn excerpt(text: &str) -> String {
    let words = text.split(|it: char| it.is_whitespace() || it.is_control());
    let mut characters = (words.filter(|word| !word.is_empty()))
        .flat_map(|word| " ".chars().chain(word.chars()))
        .skip(1);
    let mut line: String = characters.by_ref().take(EXCERPT_CHARACTERS).collect();
    if characters.next().is_some() {
        line.push('…');
    }
    line
}
