//! What the body of an error says.

use super::secrets::hide;
use crate::runtime::wire::{RawJson, Violation};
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
/// A longer message, or a longer body that has none, is cut.
const MAX_TEXT: usize = 64 << 10;
const TEXTS_OF_A_PATH: usize = 16;

#[derive(Clone, Default)]
pub struct Envelope {
    /// One line for people: the message, or else the start of the body's text.
    pub summary: String,
    pub message: Option<String>,
    pub code: Option<String>,
    pub violations: Vec<Violation>,
}

impl Envelope {
    /// It reads only the members that it needs, so a large body costs little more than its size.
    pub fn read(body: &[u8], secrets: &[String]) -> Self {
        let hide = |text: String| hide_and_cut(&text, secrets);
        let text = String::from_utf8_lossy(body);
        let members = RawJson::new(&text).members();
        let at = |pointer: &&str| RawJson::pointer_among(&members, pointer);
        let find = |own: &[&str], common: &[&str]| {
            own.iter().chain(common).filter_map(at).find_map(text_of)
        };
        let message = find(SERVICE.error_message, MESSAGE).map(hide);
        let page = || excerpt(&visible_text(hide_and_cut(&text, secrets)));
        let pointers = SERVICE.error_violations.iter().chain(VIOLATIONS);
        let mut lists = pointers.filter_map(at).map(violations);
        let violations = lists.find(|found| !found.is_empty()).into_iter().flatten();
        let violations = violations.map(|(path, text)| Violation::new(hide(path), hide(text)));
        Self {
            summary: message.as_deref().map_or_else(page, excerpt),
            message,
            code: find(SERVICE.error_code, CODE).map(hide),
            violations: violations.collect(),
        }
    }
}

fn text_of(json: RawJson<'_>) -> Option<String> {
    json.text().filter(|text| !text.is_empty())
}

/// From a list of objects or of texts, or a map from each path to its texts.
fn violations(json: RawJson<'_>) -> Vec<(String, String)> {
    let mut found = Vec::new();
    for (key, entry) in json.members() {
        let text_at = |pointer: &&str| text_of(entry.pointer(pointer)?);
        if json.is_list() {
            let path = VIOLATION_PATH.iter().find_map(text_at).unwrap_or_default();
            let text = VIOLATION_TEXT.iter().find_map(text_at);
            found.extend(text.or_else(|| text_of(entry)).map(|text| (path, text)));
        } else {
            let texts = entry.items(TEXTS_OF_A_PATH).into_iter().chain([entry]);
            found.extend(texts.filter_map(text_of).map(|text| (key.clone(), text)));
        }
    }
    found
}

fn hide_and_cut(text: &str, secrets: &[String]) -> String {
    let end = (0..=MAX_TEXT.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    hide(&text[..end.unwrap_or_default()], secrets)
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
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    let mut characters = (words.filter(|word| !word.is_empty()))
        .flat_map(|word| " ".chars().chain(word.chars()))
        .skip(1);
    let mut line: String = characters.by_ref().take(EXCERPT_CHARACTERS).collect();
    if characters.next().is_some() {
        line.push('…');
    }
    line
}
