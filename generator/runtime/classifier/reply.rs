//! The verdict on a whole reply: its status, its media type and its body.

use http::header::CONTENT_DISPOSITION;
use http::{HeaderMap, StatusCode};
use serde::de::IgnoredAny;

use super::{Expected, Verdict, json, signs};
use crate::runtime::charset;
use crate::runtime::describe::Operation;
use crate::runtime::wire::{RawJson, Schema};

/// A body that is read as it arrives is judged by at most this much of its start.
const LONGEST_START: usize = 8 << 10;
const DOCTYPE: &str = "<!doctype html";
/// The media type of errors, by RFC 9457.
const PROBLEM: &str = "application/problem+json";

/// All that is known of a reply but its body.
pub struct Head<'a> {
    pub operation: &'a Operation,
    pub status: StatusCode,
    pub headers: &'a HeaderMap,
    /// The media types that were asked for.
    pub accept: &'a str,
    pub asked_for_range: bool,
    /// Whether a 302 or 303 led to it.
    pub redirected: bool,
}

/// `body` may be only the start of a file or a stream, if [`needs_more`] is false for it.
pub fn classify(head: &Head<'_>, body: &[u8], expected: Expected) -> Verdict {
    match classify_status(head, expected) {
        failure @ Verdict::Failure(_) => failure,
        verdict => verdict.max(classify_body(head, trimmed(body), expected)),
    }
}

/// Whether the start of a body could still turn out to be a web page or an error envelope.
pub fn needs_more(start: &[u8]) -> bool {
    start.len() < LONGEST_START
        && match trimmed(start) {
            [] => true,
            markup @ [b'<', ..] => {
                markup.len() < DOCTYPE.len()
                    || signs::xml_root(&String::from_utf8_lossy(markup)).is_none()
            }
            json @ [b'{', ..] => is_cut(json),
            _ => false,
        }
}

/// Whether JSON ends before its value does.
pub fn is_cut(json: &[u8]) -> bool {
    serde_json::from_slice::<IgnoredAny>(json).is_err_and(|fault| fault.is_eof())
}

/// Without white space, and without the byte-order mark that some servers send and JSON forbids.
pub fn trimmed(body: &[u8]) -> &[u8] {
    (body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body)).trim_ascii()
}

fn classify_status(head: &Head<'_>, expected: Expected) -> Verdict {
    use Verdict::{Failure, Success, Unconfirmed};
    let (operation, status) = (head.operation, head.status.as_u16());
    let is_page =
        matches!(status, 200 | 203 | 204 | 206) || (status, operation.method) == (201, "POST");
    let is_unlabelled = || charset::media_type(head.headers).is_empty();
    match (expected, status) {
        (Expected::Page(_), _) if !is_page => Failure("is not a page"),
        (Expected::File, 202) if !operation.streamed.contains(&(202..=202)) => {
            Failure("says that the file is not ready")
        }
        (Expected::File, 204 | 205 | 304) => Failure("has no file"),
        (Expected::File, 206) if !head.asked_for_range => {
            Failure("is a part of the file, and no `Range` was set")
        }
        (Expected::Stream, 202) if is_unlabelled() => Failure("is not a stream"),
        (Expected::Stream, 300..) => Failure("is not a stream"),
        _ if head.redirected => {
            Unconfirmed("came through a redirect, and may be about something else")
        }
        (_, 200 | 207) => Success,
        (_, 201) if operation.method != "DELETE" => Success,
        // Where a body is declared, what it would have said is missing with it.
        (_, 204) if !operation.bodiless.is_empty() => Success,
        _ => Unconfirmed("has a status that does not say what was done"),
    }
}

fn classify_body(head: &Head<'_>, body: &[u8], expected: Expected) -> Verdict {
    use Expected::{Anything, Decoded, File, Model, Nothing, Page, Stream, Text};
    use Verdict::{Failure, Success, Unconfirmed};
    // A redirect that the operation declares often has a small web page as its body.
    if matches!(expected, Decoded) || body.is_empty() || !head.status.is_success() {
        return Success;
    }
    let media_type = &charset::media_type(head.headers);
    if matches!(expected, Text | File | Anything) && is_labelled_as_content(head, media_type) {
        return Success;
    }
    let text = String::from_utf8_lossy(body);
    // Servers mislabel JSON, so the body decides whether it is that.
    let is_structure = matches!(body, [b'{' | b'[', ..]);
    let is_refusal = match expected {
        _ if is_structure => false,
        Nothing => signs::opens_with_refusal(&text),
        // A file may begin with any word.
        File => signs::is_refusal(&text),
        _ => false,
    };
    let is_problem = media_type == PROBLEM && !head.asks_for(&[PROBLEM]);
    if is_refusal || is_problem || signs::is_xml_error(&text) {
        return json::ERROR;
    }
    if !is_structure && serde_json::from_slice::<IgnoredAny>(body).is_err() {
        let asked_for_html =
            head.asks_for(&["text/html", "application/xhtml+xml", "text/*", "*/*"]);
        return match expected {
            Model(_) | Page(_) => Failure("is not JSON"),
            _ if is_web_page(&text, media_type) && !asked_for_html => {
                Failure("is a web page, which may be a proxy's")
            }
            File if media_type == "text/plain" && head.asks_only_for_binary() => {
                Failure("is plain text, and not what was asked for")
            }
            Nothing if head.accept.contains("json") => {
                Unconfirmed("is not JSON, and may be a proxy's")
            }
            _ => Success,
        };
    }

    let is_json = charset::is_json(media_type);
    let declared = match expected {
        Model(schema) | Page(schema) => Some(schema),
        // Nobody else reads it, and it may be the start of an error.
        Nothing if is_cut(body) => return Failure("is cut short"),
        // JSON lines are judged one by one, as their events are read.
        Stream if media_type != "text/event-stream" => return Success,
        // The first record of an export may tell of an error of its own.
        Text | File if media_type.contains("json") && (!is_json || is_cut(body)) => {
            Some(Schema::Any)
        }
        Anything => Some(Schema::Any),
        _ => None,
    };
    let verdict = json::classify(RawJson::new(&text), declared);
    // Many servers send JSON whatever they are asked for.
    let may_be_json = match expected {
        File => head.asks_for(&["application/octet-stream", "*/*"]),
        Text => head.accept.contains("*/*"),
        _ => true,
    };
    let is_unasked = is_structure && is_json && !may_be_json && !head.accept.contains("json");
    if is_unasked && verdict != json::ERROR {
        return Failure("is JSON, and not what was asked for");
    }
    verdict
}

/// Whether the server says that the body is a user's own content, which may look like anything.
fn is_labelled_as_content(head: &Head<'_>, media_type: &str) -> bool {
    let disposition = head.headers.get(CONTENT_DISPOSITION);
    let is_opaque = ["text/plain", "application/octet-stream"].contains(&media_type);
    disposition.is_some_and(|value| starts_with(value.as_bytes(), "attachment"))
        || (is_opaque && head.asks_for(&[media_type]))
}

/// Frameworks label any text as HTML, so a page must have markup too.
fn is_web_page(text: &str, media_type: &str) -> bool {
    (media_type.contains("html") && text.contains('<'))
        || starts_with(text.as_bytes(), DOCTYPE)
        || signs::xml_root(text).is_some_and(|root| root.eq_ignore_ascii_case("html"))
}

fn starts_with(bytes: &[u8], start: &str) -> bool {
    (bytes.get(..start.len())).is_some_and(|first| first.eq_ignore_ascii_case(start.as_bytes()))
}

impl Head<'_> {
    fn asks_only_for_binary(&self) -> bool {
        const STARTS: &str = "application/pdf application/zip image/ audio/ video/ */*;q=";
        let is_binary = |range: &str| STARTS.split(' ').any(|start| range.starts_with(start));
        self.accept.split(',').map(str::trim).all(is_binary)
    }

    /// Whether one of these is asked for by name. A range with a weight is only there for errors.
    fn asks_for(&self, media_types: &[&str]) -> bool {
        let ranges = self.accept.split(',');
        let chosen = ranges.filter(|range| !range.contains("*;q="));
        let mut names = chosen.filter_map(|range| range.split(';').next());
        names.any(|name| media_types.contains(&name.trim()))
    }
}
