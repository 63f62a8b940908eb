//! What has been seen of a list, by which a server that goes in circles is found out.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use serde_json::Value;

use super::position::Next;
use crate::runtime::describe::Step;

/// A server that filters each page may send many empty ones in a row, but not without end.
const MOST_EMPTY_PAGES: usize = 1_000;

#[derive(Default)]
pub struct History {
    hasher: RandomState,
    /// Hashes of the tokens and URLs that were sent.
    cursors: HashSet<u64>,
    /// Hashes of the items of the first and the latest page, which a server may fall back to.
    contents: Option<[u64; 2]>,
    /// How many pages and items were new.
    pages: u64,
    items: u64,
    /// How many of the latest pages had no items.
    empty_pages: usize,
    pub has_had_empty_page: bool,
}

impl History {
    /// Records a page. Gives whether its items are new, and the position to go on from, which is
    /// `None` at the end of the list and an error if the end cannot be reached.
    pub fn record(
        &mut self,
        step: Step,
        position: &str,
        items: &[Value],
        next: Next,
    ) -> (bool, Result<Option<String>, String>) {
        let is_same_page = self.is_same_page(items);
        let is_repeat = match (step, &next.position) {
            (Step::Number { .. } | Step::Offset { .. }, _) => is_same_page,
            // While the cursor moves on, equal pages are different pages.
            (_, following) => {
                self.cursors.insert(self.hasher.hash_one(position));
                let was_sent = |cursor: &str| self.cursors.contains(&self.hasher.hash_one(cursor));
                following.as_deref().is_some_and(was_sent)
            }
        };
        let is_new = !(items.is_empty() || (is_repeat && is_same_page));
        if is_new {
            self.pages += 1;
            self.items += items.len() as u64;
        }
        // A feed that has caught up gives no items, and the cursor that it was asked with.
        let has_caught_up = items.is_empty() && next.position.as_deref() == Some(position);
        let is_whole = next.has_more.map(|has_more| !has_more).unwrap_or_else(|| {
            has_caught_up
                || next.total_pages.is_some_and(|total| self.pages >= total)
                || next.total_items.is_some_and(|total| self.items >= total)
        });
        let following = if is_repeat && is_whole {
            Ok(None)
        } else if is_repeat {
            Err("the server repeats a page or a cursor, so the list may not be whole".into())
        } else if next.position.is_some() && self.empty_pages >= MOST_EMPTY_PAGES {
            Err(format!("{MOST_EMPTY_PAGES} pages in a row have no items"))
        } else {
            Ok(next.position)
        };
        (is_new, following)
    }

    fn is_same_page(&mut self, items: &[Value]) -> bool {
        if items.is_empty() {
            self.empty_pages += 1;
            self.has_had_empty_page = true;
            return false;
        }
        self.empty_pages = 0;
        let (content, seen) = (self.hasher.hash_one(items), self.contents);
        self.contents = Some([seen.map_or(content, |[first, _]| first), content]);
        seen.is_some_and(|seen| seen.contains(&content))
    }
}
