//! Fetching page after page, and knowing when to stop.

use std::task::{Context, Poll, ready};

use futures_util::future::{self, BoxFuture, FutureExt};

use super::history::History;
use super::page::Page;
use super::position;
use crate::runtime::describe::Paging;
use crate::runtime::request::Request;
use crate::runtime::{Client, Error};

pub struct Pager {
    client: Client,
    pub request: Box<Request>,
    paging: Paging,
    /// The position of the page to fetch, or `None` after the last. An error leaves it, for resuming.
    pub next: Option<String>,
    /// That page, which is not asked for until it is polled. `None` once the stream has ended.
    coming: Option<BoxFuture<'static, Result<Page, Error>>>,
    pub history: History,
}

impl Pager {
    pub fn new(client: Client, request: Box<Request>, paging: Paging) -> Self {
        let mut pager = Self {
            client,
            request,
            paging,
            next: None,
            coming: None,
            history: History::default(),
        };
        pager.go_to(position::first(&pager.request, &paging));
        pager
    }

    pub fn restart_at(&mut self, position: String) {
        self.history = History::default();
        self.go_to(position);
    }

    /// Ends the stream before a page that could not be handed out.
    pub fn fail_at(&mut self, position: String) {
        (self.next, self.coming) = (Some(position), None);
    }

    /// The next page that has items.
    pub fn poll_page(&mut self, context: &mut Context<'_>) -> Poll<Option<Result<Page, Error>>> {
        while let Some(coming) = &mut self.coming {
            let page = ready!(coming.poll_unpin(context));
            self.coming = None;
            if let Some(page) = self.turn(page?) {
                return Poll::Ready(Some(Ok(page)));
            }
        }
        Poll::Ready(None)
    }

    fn go_to(&mut self, position: String) {
        let (client, mut request) = (self.client.clone(), self.request.clone());
        let mut paging = self.paging;
        // Only the first reply of a list can be a lone item.
        paging.lone_item = paging.lone_item && position == position::first(&request, &paging);
        self.next = Some(position.clone());
        self.coming = Some(Box::pin(async move {
            position::write(&mut request, &paging, &position)
                .map_err(|why| Error::invalid(why).in_call(request.operation, 0))?;
            Page::read(client.send(request).await?, paging, position)
        }));
    }

    /// Moves past a page, and returns it unless it has nothing new.
    fn turn(&mut self, page: Page) -> Option<Page> {
        if let Some(corrected) = position::corrected(&page) {
            self.go_to(corrected);
            return None;
        }
        let (is_new, next) = match position::next(&self.request, &page) {
            Ok(next) => self.history.record(&page, next),
            stuck => (page.count() > 0, stuck),
        };
        match next {
            Ok(Some(next)) => self.go_to(next),
            Ok(None) => self.next = None,
            // The page is good, but there is no way on from it. The error follows its items.
            Err(why) => self.coming = Some(future::err(page.reply.unexpected(&why)).boxed()),
        }
        is_new.then_some(page)
    }
}
