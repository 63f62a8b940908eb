//! An operation's responses, in each of their media types.

use std::collections::HashMap;

use super::content::{Content, site_in};
use super::schema::Lowerer;
use super::stream::framing;
use crate::document::{Body, Endpoint};
use crate::model::{BodyFormat, Operation, Payload, Reply};
use crate::text::{essence, is_json, status_words};

impl<'a> Lowerer<'a> {
    pub(super) fn replies(&mut self, endpoint: &'a Endpoint, operation: &Operation) -> Vec<Reply> {
        let mut replies = Vec::new();
        let mut successes = Vec::new();
        let declares_success = (endpoint.responses.keys()).any(|key| key.starts_with(['2', '3']));
        for (status, body) in &endpoint.responses {
            let mut contents = self.contents(body);
            contents.retain(|_| operation.method != "HEAD");
            let Some(&plain) = contents.first() else {
                replies.push(reply(status, body, None, Payload::Empty));
                continue;
            };
            let is_success = status.starts_with('2') || (status == "default" && !declares_success);
            let can_be_asked_for = is_success && !operation.is_webhook;
            if plain.format != BodyFormat::Json
                && !(can_be_asked_for && framing(plain.media_type).is_some())
            {
                self.warn_of_raw(plain);
            }
            let payload = self.plain_payload(plain, status, operation);
            replies.push(reply(status, body, Some(plain.concrete_type()), payload));
            if can_be_asked_for {
                successes.extend(contents.iter().map(|&content| (status.as_str(), content)));
            } else {
                self.warn_of_items(plain);
                (contents[1..].iter()).for_each(|&content| self.warn_of_unused(content));
            }
        }
        self.add_other_replies(&mut replies, &successes, operation);
        replies.sort_by(|one, other| one.status.cmp(&other.status));
        replies
    }

    /// Adds a reply for each media type that a call can ask for in place of the plain one. One
    /// method serves every status, so each media type is added once.
    fn add_other_replies(
        &mut self,
        replies: &mut Vec<Reply>,
        successes: &[(&str, Content<'a>)],
        operation: &Operation,
    ) {
        // The transport leaves the body unread where the plain call is a download.
        let is_buffered = (replies.iter()).all(|reply| reply.payload != Payload::Download);
        let mut stream = None;
        // For each media type that was added: its schema, and whether that has a model.
        let mut added = HashMap::new();
        for &(status, content) in successes {
            let (media_type, media) = (content.media_type, content.media);
            let reply = |payload| reply(status, content.body, Some(media_type.into()), payload);
            // The first stream serves for any other with the same events, since the runtime goes
            // by the `Content-Type`.
            match (framing(media_type), stream) {
                (Some(framing), None) => {
                    stream = Some(media);
                    let event = reply(self.event(content, framing, operation));
                    let framing = Some(framing);
                    replies.push(Reply { framing, ..event });
                    continue;
                }
                (Some(_), Some(first)) if self.has_same_schema(first, media) => continue,
                _ => {}
            }
            let is_wanted =
                self.may_be_any_file(content) || !(content.is_plain() || self.is_needless(content));
            match added.get(media_type) {
                None if is_wanted => {
                    let payload = self.other_payload(content, status, is_buffered, operation);
                    added.insert(media_type, (media, payload.ty().is_some()));
                    replies.push(reply(payload));
                }
                Some(&(first, true))
                    if !content.is_plain() && !self.has_same_schema(first, media) =>
                {
                    self.warn_of_unused(content);
                    continue;
                }
                _ => {}
            }
            self.warn_of_items(content);
        }
    }

    fn plain_payload(
        &mut self,
        content: Content<'a>,
        status: &str,
        operation: &Operation,
    ) -> Payload {
        if content.format != BodyFormat::Json {
            let is_text = matches!(&*essence(content.media_type), "text/plain" | "text/html");
            return self.text_or_download(content, is_text);
        }
        match self.json_payload(content, status, operation) {
            // A redirect seldom has the body that it declares.
            Payload::Json(ty) if status.starts_with('3') => Payload::OptionalJson(ty),
            payload => payload,
        }
    }

    fn other_payload(
        &mut self,
        content: Content<'a>,
        status: &str,
        is_buffered: bool,
        operation: &Operation,
    ) -> Payload {
        if is_json(content.media_type) && content.format == BodyFormat::Json {
            return self.json_payload(content, status, operation);
        }
        self.warn_of_raw(content);
        let name = essence(content.media_type);
        let is_text = name.starts_with("text/") || name.ends_with("xml") || name.ends_with("yaml");
        self.text_or_download(content, is_text && is_buffered)
    }

    fn json_payload(
        &mut self,
        content: Content<'a>,
        status: &str,
        operation: &Operation,
    ) -> Payload {
        let words = match status {
            "200" | "2XX" => "response".into(),
            "default" => "default response".into(),
            _ if status.starts_with('2') => format!("{} response", status_words(status)),
            _ => status_words(status),
        };
        let site = site_in(operation, status, &words, content.schema_place());
        Payload::Json(self.value_of(content, operation, site, "response").ty)
    }

    fn text_or_download(&self, content: Content<'a>, is_text: bool) -> Payload {
        if is_text && !self.is_binary(content.media) {
            Payload::Text
        } else {
            Payload::Download
        }
    }

    /// The plain call reads `*/*` with the schema `{}` as JSON, though it could be anything.
    fn may_be_any_file(&self, content: Content<'a>) -> bool {
        let schemas = self.subschemas_of(content.media);
        content.media_type == "*/*"
            && content.media.schema.is_some()
            && schemas.kinds().is_none()
            && !schemas.is_structural()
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
