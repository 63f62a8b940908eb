//! What has been seen of a list, by which a server that goes in circles is found out.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::page::Page;
use super::position::{self, Next};
use crate::runtime::describe::Step;

/// A server that filters each page may send many empty ones in a row, but not without end.
const MOST_EMPTY_PAGES: usize = 1_000;

#[derive(Default)]
pub struct History {
    hasher: RandomState,
    /// Hashes of the tokens and URLs that were sent.
    cursors: HashSet<u64>,
    /// Fingerprints of the first and the latest page, which a server may fall back to.
    contents: [Option<u64>; 2],
    /// How many pages and items were new.
    pages: u64,
    items: u64,
    /// The first total of items that a counted page stated, and whether a later one was less.
    first_total: Option<u64>,
    has_shrunk: bool,
    /// How many of the latest pages had no items.
    empty_pages: usize,
    pub has_had_empty_page: bool,
}

impl History {
    /// Records a page, and the position that it leads to. Gives whether its items are new, and where
    /// to go on.
    pub fn record(&mut self, page: &Page, next: Option<String>) -> (bool, Next) {
        let (is_empty, total) = (page.count() == 0, position::total_items(page));
        self.empty_pages = if is_empty { self.empty_pages + 1 } else { 0 };
        self.has_had_empty_page |= is_empty;
        let is_same_page = !is_empty && self.has_seen(page.fingerprint(0..page.count()));
        let is_repeat = if let Step::Number { .. } | Step::Offset { .. } = page.paging.step {
            self.first_total = self.first_total.or(total);
            self.has_shrunk |= total.is_some() && total < self.first_total;
            is_same_page
        } else {
            // While the cursor moves on, equal pages are different pages.
            self.cursors.insert(self.hasher.hash_one(&page.position));
            (next.as_ref()).is_some_and(|next| self.cursors.contains(&self.hasher.hash_one(next)))
        };
        let is_new = !(is_empty || (is_repeat && is_same_page));
        if is_new {
            self.pages += 1;
            self.items += page.count() as u64;
        }
        let is_whole = || {
            // A feed that has caught up gives no items, and the cursor that it was asked with.
            let has_caught_up = is_empty && next.as_ref() == Some(&page.position);
            let has_all_pages = position::total_pages(page).is_some_and(|all| self.pages >= all);
            let is_counted_out = has_all_pages || total.is_some_and(|all| self.items >= all);
            position::has_more(page).map_or(has_caught_up || is_counted_out, |more| !more)
        };
        // Each deletion moves a later item back, into a page that has been read.
        let next = if next.is_none() && self.has_shrunk && Some(self.items) < self.first_total {
            Err("the list shrank while it was read, so items may have been passed over".into())
        } else if is_repeat && is_whole() {
            Ok(None)
        } else if is_repeat {
            Err("the server repeats a page or a cursor, so the list may not be whole".into())
        } else if next.is_some() && self.empty_pages >= MOST_EMPTY_PAGES {
            Err(format!("{MOST_EMPTY_PAGES} pages in a row have no items"))
        } else {
            Ok(next)
        };
        (is_new, next)
    }

    fn has_seen(&mut self, content: u64) -> bool {
        let seen = self.contents;
        self.contents = [seen[0].or(Some(content)), Some(content)];
        seen.contains(&Some(content))
    }
}
