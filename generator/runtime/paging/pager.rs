//! Fetching page after page, and knowing when to stop.

use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;
use serde_json::Value;

use super::content::Content;
use super::position::{self, Next};
use crate::runtime::describe::{Paging, Step};
use crate::runtime::request::Request;
use crate::runtime::{Client, Error, Reply};

/// A server that filters each page may send many empty ones in a row, but not without end.
const MOST_EMPTY_PAGES: usize = 1_000;

pub struct Pager {
    client: Client,
    request: Box<Request>,
    paging: Paging,
    /// The position of the first page.
    first: String,
    /// The position of the page to fetch, or `None` after the last.
    next: Option<String>,
    state: State,
    history: History,
}

enum State {
    Idle,
    Fetching(BoxFuture<'static, Result<Reply, Error>>),
    /// The latest page is good, but there is no way on from it. This error follows its items.
    Stuck(Error),
    /// An error has ended the stream, and has left `next` for resuming.
    Failed,
}

pub struct Page {
    /// What it was asked for by.
    pub position: String,
    pub reply: Reply,
}

impl Pager {
    pub fn new(client: Client, request: Box<Request>, paging: Paging) -> Self {
        let first = position::first(&request, &paging);
        Self {
            client,
            request,
            paging,
            next: Some(first.clone()),
            first,
            state: State::Idle,
            history: History::default(),
        }
    }

    pub fn position(&self) -> Option<&str> {
        self.next.as_deref()
    }

    /// Whether a page without items has been met since the beginning or the bookmark.
    pub fn has_passed_empty_page(&self) -> bool {
        self.history.has_had_empty_page
    }

    pub fn items_pointer(&self) -> &'static str {
        self.paging.items
    }

    pub fn restart_at(&mut self, position: String) {
        self.next = Some(position);
        self.state = State::Idle;
        self.history = History::default();
    }

    /// Ends the stream before a page that could not be handed out.
    pub fn fail_at(&mut self, position: String) {
        self.next = Some(position);
        self.state = State::Failed;
    }

    /// The next page that has items.
    pub fn poll_page(&mut self, context: &mut Context<'_>) -> Poll<Option<Result<Page, Error>>> {
        while let Some(position) = self.next.clone() {
            let outcome = match &mut self.state {
                State::Failed => break,
                State::Stuck(error) => Err(error.clone()),
                State::Idle => self.fetch(&position).map(|()| None),
                State::Fetching(reply) => {
                    let reply = ready!(reply.as_mut().poll(context));
                    self.state = State::Idle;
                    reply.and_then(|reply| self.turn(position, reply))
                }
            };
            if outcome.is_err() {
                self.state = State::Failed;
            }
            if let Some(page) = outcome.transpose() {
                return Poll::Ready(Some(page));
            }
        }
        Poll::Ready(None)
    }

    fn fetch(&mut self, position: &str) -> Result<(), Error> {
        let mut request = self.request.clone();
        position::write(&mut request, &self.paging, position)
            .map_err(|why| Error::invalid(why).in_call(request.operation, 0))?;
        self.state = State::Fetching(self.client.send(request));
        Ok(())
    }

    /// Moves past a page, and returns it unless it has nothing new.
    fn turn(&mut self, position: String, mut reply: Reply) -> Result<Option<Page>, Error> {
        let Content { items, page } =
            Content::read(&mut reply, &self.paging, position == self.first)?;
        if let Some(corrected) = position::corrected(self.paging.step, &position, &items) {
            self.next = Some(corrected);
            return Ok(None);
        }
        let mut is_new = !items.is_empty();
        let next = page.map_or(Ok(None), |page| {
            let next = position::next(
                &self.request,
                &self.paging,
                &position,
                (&reply, &page, &items),
            )?;
            let repeat = self
                .history
                .record(self.paging.step, &position, &items, &next);
            is_new &= repeat != Some(Repeat::Page);
            self.go_on(next, repeat)
        });
        match next {
            Ok(next) => self.next = next,
            Err(why) => self.state = State::Stuck(reply.unexpected(&why)),
        }
        Ok(is_new.then_some(Page { position, reply }))
    }

    fn go_on(&self, next: Next, repeat: Option<Repeat>) -> Result<Option<String>, String> {
        if repeat.is_some() {
            if next.is_announced {
                return Err(
                    "the server repeats a page or a cursor, and says that more follow".into(),
                );
            }
            let operation = self.request.operation.id;
            tracing::warn!(
                operation,
                "paging stops: the server repeats a page or a cursor"
            );
            return Ok(None);
        }
        if next.position.is_some() && self.history.empty_pages >= MOST_EMPTY_PAGES {
            return Err(format!("{MOST_EMPTY_PAGES} pages in a row have no items"));
        }
        Ok(next.position)
    }
}

/// What has been seen of a list, by which a server that goes in circles is found out.
#[derive(Default)]
struct History {
    hasher: RandomState,
    /// Hashes of the tokens and URLs that were sent.
    cursors: HashSet<u64>,
    /// Hashes of the items of the first and the latest page: what a server falls back to.
    contents: Option<[u64; 2]>,
    /// How many of the latest pages had no items.
    empty_pages: usize,
    has_had_empty_page: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Repeat {
    /// The items have been handed out before.
    Page,
    /// The items are new, but the next cursor has been sent before.
    Cursor,
}

impl History {
    fn record(
        &mut self,
        step: Step,
        position: &str,
        items: &[Value],
        next: &Next,
    ) -> Option<Repeat> {
        let mut is_same_page = false;
        if items.is_empty() {
            self.empty_pages += 1;
            self.has_had_empty_page = true;
        } else {
            let content = self.hasher.hash_one(items);
            is_same_page = self.contents.is_some_and(|seen| seen.contains(&content));
            self.contents = Some([self.contents.map_or(content, |[first, _]| first), content]);
            self.empty_pages = 0;
        }
        if let Step::Number { .. } | Step::Offset { .. } = step {
            return is_same_page.then_some(Repeat::Page);
        }
        // While the cursor moves on, equal pages are different pages.
        self.cursors.insert(self.hasher.hash_one(position));
        let next = self.hasher.hash_one(next.position.as_deref()?);
        let repeat = if is_same_page {
            Repeat::Page
        } else {
            Repeat::Cursor
        };
        self.cursors.contains(&next).then_some(repeat)
    }
}

impl fmt::Debug for Pager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.request.fmt(f)
    }
}
