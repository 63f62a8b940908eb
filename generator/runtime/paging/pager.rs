//! Fetching page after page, and knowing when to stop.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::task::{Context, Poll, ready};
use std::{fmt, mem};

use futures_util::future::BoxFuture;
use serde_json::Value;

use crate::runtime::describe::{Paging, Param, Step};
use crate::runtime::request::{Request, Shape};
use crate::runtime::{Error, Reply, reports_error, transport};

pub struct Pager {
    request: Box<Request>,
    paging: Paging,
    /// The number, offset or cursor of the page to fetch, or `None` after the last.
    next: Option<String>,
    /// An error ends the stream, and leaves `next` for resuming.
    failed: bool,
    in_flight: Option<BoxFuture<'static, Result<Reply, Error>>>,
    hasher: RandomState,
    /// Hashes of the cursors that were sent.
    cursors: HashSet<u64>,
    /// Hashes of the items of the first and the latest page: what a server falls back to.
    contents: Option<[u64; 2]>,
}

pub struct Page {
    /// What it was asked for by.
    pub position: String,
    pub reply: Reply,
    pub items: Vec<Value>,
}

impl Pager {
    pub fn new(mut request: Box<Request>, paging: Paging) -> Self {
        let first = match paging.step {
            Step::Number { first, .. } => first.to_string(),
            Step::Offset { .. } => "0".into(),
            Step::Cursor { switch, .. } => {
                if let Some(switch) = switch {
                    set_query(&mut request, switch, "true");
                }
                String::new()
            }
        };
        let given = request.query_argument(parameter(paging.step));
        Self {
            next: Some(given.map_or(first, |(_, value)| value.delimited(","))),
            request,
            paging,
            failed: false,
            in_flight: None,
            hasher: RandomState::new(),
            cursors: HashSet::new(),
            contents: None,
        }
    }

    pub fn position(&self) -> Option<&str> {
        self.next.as_deref()
    }

    pub fn items_pointer(&self) -> &'static str {
        self.paging.items
    }

    pub fn restart_at(&mut self, position: String) {
        self.next = Some(position);
        self.failed = false;
        self.in_flight = None;
        self.cursors.clear();
        self.contents = None;
    }

    /// Ends the stream before a page that could not be handed out.
    pub fn fail_at(&mut self, position: String) {
        self.next = Some(position);
        self.failed = true;
    }

    pub fn poll_page(&mut self, context: &mut Context<'_>) -> Poll<Option<Result<Page, Error>>> {
        while let Some(position) = self.next.clone().filter(|_| !self.failed) {
            let page = ready!(self.poll_reply(&position, context));
            let page = page.and_then(|reply| self.turn(position, reply));
            self.failed = page.is_err();
            if let Some(page) = page.transpose() {
                return Poll::Ready(Some(page));
            }
        }
        Poll::Ready(None)
    }

    fn poll_reply(
        &mut self,
        position: &str,
        context: &mut Context<'_>,
    ) -> Poll<Result<Reply, Error>> {
        let in_flight = self.in_flight.get_or_insert_with(|| {
            let mut request = self.request.clone();
            if !position.is_empty() {
                set_query(&mut request, parameter(self.paging.step), position);
            }
            transport::send(request)
        });
        let reply = ready!(in_flight.as_mut().poll(context));
        self.in_flight = None;
        Poll::Ready(reply)
    }

    /// Moves past a page, and returns it unless it has nothing new.
    fn turn(&mut self, position: String, mut reply: Reply) -> Result<Option<Page>, Error> {
        if !matches!(reply.status(), 200 | 203 | 204 | 206) {
            return Err(reply.unexpected("the reply is not a page"));
        }
        let mut json: Value = reply.json()?;
        let list = match &mut json {
            list @ Value::Array(_) => Some(list.take()),
            page => page
                .pointer_mut(self.paging.items)
                .filter(|it| !it.is_object())
                .map(mem::take),
        };
        let is_error = reports_error(&json, &[]);
        let items = match list {
            Some(Value::Array(items)) if !items.is_empty() => items,
            Some(Value::Array(_) | Value::Null) if !is_error => Vec::new(),
            _ if is_error || reply.server_message().is_some() => {
                return Err(reply.unexpected("the reply is an error and not a page"));
            }
            None if self.is_lone_item(&json) => {
                if self.contents.is_some() {
                    return Err(reply.unexpected("the reply is not a page"));
                }
                self.next = None;
                let items = vec![json];
                return Ok(Some(Page {
                    position,
                    reply,
                    items,
                }));
            }
            None if json.is_object() || json.is_null() => Vec::new(),
            _ => {
                let path = json_path(self.paging.items);
                return Err(reply.undecodable(&format_args!("{path}: expected a list")));
            }
        };
        self.next = self.following(&position, &json, items.len())?;
        if items.is_empty() {
            let is_cursor = matches!(self.paging.step, Step::Cursor { .. });
            self.cursors.insert(self.hasher.hash_one(&position));
            let is_new = |next: &String| !self.cursors.contains(&self.hasher.hash_one(next));
            self.next = self.next.take().filter(|next| is_cursor && is_new(next));
            return Ok(None);
        }

        let content = self.hasher.hash_one(&items);
        let mut is_repeat = self.contents.is_some_and(|seen| seen.contains(&content));
        self.contents = Some([self.contents.map_or(content, |[first, _]| first), content]);
        let mut is_stuck = is_repeat;
        if let Step::Cursor { .. } = self.paging.step {
            self.cursors.insert(self.hasher.hash_one(&position));
            let next = self.next.as_ref().map(|next| self.hasher.hash_one(next));
            is_stuck = next.is_some_and(|next| self.cursors.contains(&next));
            // While the cursor moves on, equal pages are different pages.
            is_repeat &= is_stuck;
        }
        if is_stuck {
            let operation = self.request.operation.id;
            tracing::warn!(
                operation,
                "paging stops: the server repeats a page or a cursor"
            );
            self.next = None;
        }
        Ok((!is_repeat).then_some(Page {
            position,
            reply,
            items,
        }))
    }

    fn is_lone_item(&self, json: &Value) -> bool {
        let (Some(page_keys), Some(object)) = (self.paging.page_keys, json.as_object()) else {
            return false;
        };
        object.keys().any(|key| !page_keys.contains(&key.as_str()))
    }

    /// A short page is not taken for the last, since a server may cap the size that was asked for.
    fn following(
        &self,
        position: &str,
        json: &Value,
        count: usize,
    ) -> Result<Option<String>, Error> {
        let number = || {
            (position.parse::<u64>())
                .map_err(|_| Error::invalid(format!("paging cannot go on from {position:?}")))
        };
        let next = match self.paging.step {
            Step::Number {
                first, total_pages, ..
            } => {
                let total = total_pages.and_then(|it| scalar(json, it)?.parse::<u64>().ok());
                // A total of 0 beside items means that the server did not count.
                let end = total
                    .filter(|&it| it > 0)
                    .map(|it| it.saturating_add(first));
                (number()?.checked_add(1)).filter(|&next| end.is_none_or(|end| next < end))
            }
            Step::Offset { .. } => number()?.checked_add(count as u64),
            Step::Cursor { next, .. } => return Ok(scalar(json, next)),
        };
        Ok(next.map(|next| next.to_string()))
    }
}

fn parameter(step: Step) -> &'static str {
    let (Step::Number { parameter, .. }
    | Step::Offset { parameter }
    | Step::Cursor { parameter, .. }) = step;
    parameter
}

fn set_query(request: &mut Request, name: &'static str, value: &str) {
    let given = request.query_argument(name).map(|(param, _)| param);
    let param = given.unwrap_or(Param::query(name).position(u16::MAX));
    request.set(param, Ok(Shape::Scalar(value.to_owned())), Vec::new());
}

fn scalar(json: &Value, pointer: &str) -> Option<String> {
    match json.pointer(pointer)? {
        Value::String(text) if !text.is_empty() => Some(text.clone()),
        Value::Number(number) => Some(number.to_string()),
        _ => None,
    }
}

pub fn json_path(pointer: &str) -> String {
    format!("${}", pointer.replace('/', "."))
}

impl fmt::Debug for Pager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.request.fmt(f)
    }
}
