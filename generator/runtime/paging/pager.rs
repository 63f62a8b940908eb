//! Fetching page after page, and knowing when to stop.

use std::task::{Context, Poll, ready};

use futures_util::future::BoxFuture;

use super::history::History;
use super::page::Page;
use super::position;
use crate::runtime::describe::Paging;
use crate::runtime::request::Request;
use crate::runtime::{Client, Error, Reply};

pub struct Pager {
    client: Client,
    pub request: Box<Request>,
    paging: Paging,
    /// The position of the first page.
    first: String,
    /// The position of the page to fetch, or `None` after the last.
    pub next: Option<String>,
    state: State,
    pub history: History,
}

enum State {
    Idle,
    Fetching(BoxFuture<'static, Result<Reply, Error>>),
    /// The latest page is good, but there is no way on from it. This error follows its items.
    Stuck(Error),
    /// An error has ended the stream, and has left `next` for resuming.
    Failed,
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
    fn turn(&mut self, position: String, reply: Reply) -> Result<Option<Page>, Error> {
        let is_first = position == self.first;
        let page = Page::read(reply, &self.paging, position, is_first)?;
        if let Some(corrected) = position::corrected(self.paging.step, &page) {
            self.next = Some(corrected);
            return Ok(None);
        }
        let (is_new, next) = match position::next(&self.request, &self.paging, &page) {
            Ok(next) => self.history.record(&self.paging, &page, next),
            stuck => (page.count() > 0, stuck),
        };
        match next {
            Ok(next) => self.next = next,
            Err(why) => self.state = State::Stuck(page.reply.unexpected(&why)),
        }
        Ok(is_new.then_some(page))
    }
}
