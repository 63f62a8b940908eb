//! An operation's responses, in each of their media types.

use std::collections::HashMap;

use super::content::{Content, is_binary};
use super::schema::Lowerer;
use super::stream::framing;
use crate::document::{Body, Endpoint};
use crate::model::{BodyFormat, Operation, Payload, Reply};
use crate::text::{is_json, status_words};

impl<'a> Lowerer<'a> {
    pub fn replies(&mut self, endpoint: &'a Endpoint, operation: &Operation) -> Vec<Reply> {
        let (mut replies, mut offers) = (Vec::new(), Vec::new());
        let declares_success = (endpoint.responses.keys()).any(|key| key.starts_with(['2', '3']));
        for (status, body) in &endpoint.responses {
            let contents = self.contents(body, status);
            let Some(plain) = contents.first().filter(|_| operation.method != "HEAD") else {
                replies.push(reply(status, body, None, Payload::Empty));
                continue;
            };
            let is_success = status.starts_with('2') || (status == "default" && !declares_success);
            let can_be_asked_for = is_success && !operation.is_webhook;
            let payload = if plain.format == BodyFormat::Json {
                self.json_payload(plain, operation)
            } else {
                if !(can_be_asked_for && framing(plain.media_type).is_some()) {
                    self.warn_of_raw(plain);
                }
                raw_payload(plain, matches!(&*plain.essence, "text/plain" | "text/html"))
            };
            replies.push(reply(status, body, Some(plain.concrete_type()), payload));
            if can_be_asked_for {
                offers.extend(contents);
            } else {
                self.warn_of_items(plain);
                (contents[1..].iter()).for_each(|content| self.warn_of_unused(content));
            }
        }
        self.add_others(&mut replies, &offers, operation);
        replies.sort_by(|one, other| one.status.cmp(&other.status));
        replies
    }

    /// Adds a reply for each media type that a call can ask for in place of the plain one. One
    /// method serves every status, so each media type is added once.
    fn add_others(&mut self, all: &mut Vec<Reply>, offers: &[Content<'a>], operation: &Operation) {
        // The transport leaves the body unread where the plain call is a download.
        let is_buffered = all.iter().all(|reply| reply.payload != Payload::Download);
        let mut stream = None;
        // For each media type that was added: its schema, and whether that has a model.
        let mut added = HashMap::new();
        for content in offers {
            let (status, media_type, essence) =
                (content.role, content.media_type, &content.essence);
            let reply = |payload| reply(status, content.body, Some(media_type.into()), payload);
            // The first stream serves for any other with the same events, since the runtime goes
            // by the `Content-Type`.
            match (framing(media_type), stream) {
                (framing @ Some(kind), None) => {
                    stream = Some(content.written);
                    let event = reply(self.event(content, kind, operation));
                    all.push(Reply { framing, ..event });
                    continue;
                }
                (Some(_), Some(first)) if first == content.written => continue,
                _ => {}
            }
            // The plain call reads `*/*` with the schema `{}` as JSON, though it could be any file.
            let is_any = media_type == "*/*"
                && content.media.schema.is_some()
                && content.schemas.is_anything();
            match added.get(media_type) {
                None if is_any || !(content.is_plain || content.is_needless) => {
                    let payload = if is_json(media_type) && content.format == BodyFormat::Json {
                        self.json_payload(content, operation)
                    } else {
                        self.warn_of_raw(content);
                        let is_markup = essence.ends_with("xml") || essence.ends_with("yaml");
                        let is_text = is_markup || essence.starts_with("text/");
                        raw_payload(content, is_text && is_buffered)
                    };
                    added.insert(media_type, (content.written, payload.ty().is_some()));
                    all.push(reply(payload));
                }
                Some((first, true)) if !content.is_plain && *first != content.written => {
                    self.warn_of_unused(content);
                    continue;
                }
                _ => {}
            }
            self.warn_of_items(content);
        }
    }

    fn json_payload(&mut self, json: &Content<'a>, operation: &Operation) -> Payload {
        let words = match json.role {
            "200" | "2XX" => "response".into(),
            "default" => "default response".into(),
            status if status.starts_with('2') => format!("{} response", status_words(status)),
            status => status_words(status),
        };
        match self.value_of(json, operation, &words).ty {
            // A redirect seldom has the body that it declares.
            ty if json.role.starts_with('3') => Payload::OptionalJson(ty),
            ty => Payload::Json(ty),
        }
    }
}

fn raw_payload(content: &Content, is_text: bool) -> Payload {
    if is_text && !is_binary(&content.schemas) {
        Payload::Text
    } else {
        Payload::Download
    }
}

fn reply(status: &str, body: &Body, media_type: Option<String>, payload: Payload) -> Reply {
    Reply {
        status: status.into(),
        media_type,
        payload,
        framing: None,
        headers: body.headers.clone(),
    }
}
