//! Streams over the pages of a list, and over their items.

mod bookmark;
mod history;
mod link;
mod page;
mod pager;
mod position;
#[cfg(test)]
mod tests;

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::{Stream, StreamExt};

pub use bookmark::Bookmark;
use page::Page;
use pager::Pager;

use super::describe::Paging;
use super::reply::Decoder;
use super::wire::{Deviation, Lenient, Wire};
use super::{Call, Error, Response};

/// Reads an item's JSON, given the client's `max_reply_size`.
type ItemReader<T> = fn(&[u8], usize) -> serde_json::Result<Lenient<T>>;

impl<T> Call<T> {
    pub fn pages(self, paging: &Paging) -> Pages<T> {
        let (pager, decode) = (Pager::new(self.client, self.request, *paging), self.decode);
        Pages { pager, decode }
    }

    pub fn items<I: Wire>(self, paging: &Paging) -> Items<I> {
        Items {
            pager: self.pages(paging).pager,
            read: Lenient::read,
            page: None,
            index: 0,
            deviations: Vec::new(),
        }
    }
}

/// The pages of a list, each fetched when it is asked for.
///
/// The stream ends after the last page, and after an error. A server that repeats a page or a cursor
/// gives one, unless the list is known to be whole. So does a list that is read by number or offset,
/// if its stated total shrinks on the way. A page without items is not handed out. Each
/// page has its own deadline and retries.
#[must_use = "a stream does nothing until it is read"]
pub struct Pages<T> {
    pager: Pager,
    decode: Decoder<T>,
}

impl<T> Pages<T> {
    /// The next page. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Result<Response<T>, Error>> {
        StreamExt::next(self).await
    }

    /// Where the next page is, or the one that failed. `None` once the list is known to be over.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let page = self.pager.next.clone()?;
        Some(Bookmark { page, skip: 0 })
    }

    /// Goes on from the page that a bookmark is in.
    pub fn resume_from(mut self, bookmark: Bookmark) -> Self {
        self.pager.restart_at(bookmark.page);
        self
    }

    /// An iterator that blocks the thread for each page.
    #[cfg(feature = "blocking")]
    pub fn blocking(&mut self) -> impl Iterator<Item = Result<Response<T>, Error>> {
        super::blocking::iterate(self)
    }
}

impl<T> Stream for Pages<T> {
    type Item = Result<Response<T>, Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let Some(mut page) = ready!(self.pager.poll_page(context)?) else {
            return Poll::Ready(None);
        };
        let decoded = page.reply.decode(self.decode, None);
        if decoded.is_err() {
            self.pager.fail_at(page.position);
        }
        Poll::Ready(Some(decoded))
    }
}

/// The items of all the pages of a list.
///
/// It ends as [`Pages`] does, except that an item that cannot be decoded gives an error in its
/// place and the stream goes on.
#[must_use = "a stream does nothing until it is read"]
pub struct Items<T> {
    pager: Pager,
    read: ItemReader<T>,
    page: Option<Page>,
    /// The index of the next item: in `page`, or else in the page to come.
    index: usize,
    deviations: Vec<Deviation>,
}

impl<T> Items<T> {
    /// The next item. Dropping the future loses nothing.
    pub async fn next(&mut self) -> Option<Result<T, Error>> {
        StreamExt::next(self).await
    }

    /// Each place where the latest item differed from the document. The paths start at its page.
    pub fn deviations(&self) -> &[Deviation] {
        &self.deviations
    }

    /// Where the next item is. `None` once the list is known to be over.
    pub fn bookmark(&self) -> Option<Bookmark> {
        let current = self.page.as_ref().map(|page| &page.position);
        let page = current.or(self.pager.next.as_ref())?.clone();
        let skip = self.index;
        Some(Bookmark { page, skip })
    }

    /// Goes on from a bookmark, even in the middle of a page.
    pub fn resume_from(mut self, bookmark: Bookmark) -> Self {
        self.pager.restart_at(bookmark.page);
        self.page = None;
        self.index = bookmark.skip;
        self
    }

    /// An iterator that blocks the thread whenever it needs another page.
    #[cfg(feature = "blocking")]
    pub fn blocking(&mut self) -> impl Iterator<Item = Result<T, Error>> {
        super::blocking::iterate(self)
    }

    /// The next item of the page at hand, which is let go with its last item.
    fn take_item(&mut self) -> Option<Result<T, Error>> {
        self.deviations.clear();
        let (page, index) = (self.page.as_ref()?, self.index);
        let path = || page.path.replace("[*]", &format!("[{index}]"));
        let reply = &page.reply;
        let item = page.item(index).map(|json| {
            let item = (self.read)(json.as_bytes(), reply.origin.cap)
                .map_err(|cause| reply.undecodable(&cause.to_string().replacen('$', &path(), 1)))?;
            let place = |deviation: Deviation| deviation.within(&path(), &page.path);
            self.deviations = item.deviations.into_iter().map(place).collect();
            reply.report(&self.deviations).map(|()| item.value)
        });
        self.index = index.saturating_add(1);
        if self.index >= page.count() {
            self.page = None;
            self.index = 0;
        }
        item
    }
}

impl<T> Stream for Items<T> {
    type Item = Result<T, Error>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        loop {
            if let Some(item) = self.take_item() {
                return Poll::Ready(Some(item));
            }
            let polled = self.pager.poll_page(context);
            // A bookmark's count of items belongs to its own page, which may be empty by now.
            if self.pager.history.has_had_empty_page {
                self.index = 0;
            }
            self.page = ready!(polled?);
            if self.page.is_none() {
                return Poll::Ready(None);
            }
        }
    }
}

debug_only!(Pages<T>, |pages| { call: pages.pager.request });
debug_only!(Items<T>, |items| { call: items.pager.request });
