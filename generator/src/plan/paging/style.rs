//! Which style of paging an operation has, by its settings or else by the names in it.

use super::inputs::{Input, Target};
use super::names::*;
use super::reply::Json;
use crate::config::{PagingSettings, PagingStyleName};
use crate::model::{Field, Ty};

/// Mirrors the runtime's `Step`.
#[derive(Debug, PartialEq)]
pub enum PagingStyle {
    Number {
        first: Option<u64>,
        total_pages: Option<String>,
    },
    Offset {
        first: Option<u64>,
    },
    Cursor {
        next: String,
        switch: Option<String>,
    },
    Header {
        name: String,
    },
    LastItem {
        id: String,
    },
    Url {
        next: String,
    },
    Link {
        is_certain: bool,
    },
}

/// A style, and what takes its position. One that follows URLs need not have that.
type Found = Option<(Option<Target>, PagingStyle)>;

/// All that the style is told from.
pub struct Clues<'a> {
    pub given: &'a PagingSettings,
    /// The number of the first page in the rest of the document.
    pub usual_first: Option<u64>,
    pub inputs: &'a [Input<'a>],
    pub reply: Json<'a>,
    pub reply_headers: &'a [String],
    pub item: Json<'a>,
    pub has_more: bool,
}

impl<'a> Clues<'a> {
    pub fn style(&self) -> Found {
        match self.given.style {
            Some(PagingStyleName::Page) => self.number(&[PAGE, OTHER_PAGE].concat()),
            Some(PagingStyleName::Offset) => self.offset().or_else(|| self.start_index()),
            Some(PagingStyleName::Cursor) => self.cursor(),
            Some(PagingStyleName::LastItem) => self.last_item(),
            Some(PagingStyleName::NextUrl) => {
                self.url(self.given.next.clone().or_else(|| self.any_url()))
            }
            Some(PagingStyleName::Link) => self.link(true),
            None if self.given.next.is_some() => {
                self.cursor().or_else(|| self.url(self.given.next.clone()))
            }
            None if self.given.parameter.is_some() => self.of_given_parameter(),
            None => self.plainest().or_else(|| self.any_other()),
        }
    }

    /// These go before all others, in this order. A bookmark holds a number, an offset or a cursor
    /// without saying which, so an operation that has one of them must never be given another.
    fn plainest(&self) -> Found {
        let cursor = self.input(CURSOR, Input::is_text);
        let next = self.reply.find(2, NEXT_CURSOR, is_token);
        if let Some(cursor) = cursor {
            // Beside a token that only the next URL carries, a page number is for show.
            let found = next.map_or_else(
                || self.url(self.named_url()),
                |it| self.cursor_at(cursor, it),
            );
            if found.is_some() {
                return found;
            }
        }
        // Such a switch is there because the offset beside it cannot reach the end of a long list.
        if let Some(found) = self.cursor().filter(|_| self.has_input(&["usemarker"])) {
            return Some(found);
        }
        let page = self.input(PAGE, Input::is_integer);
        let numbered = page
            .and_then(|it| self.stated_first(it))
            .and_then(|_| self.number(PAGE));
        numbered.or_else(|| self.offset())
    }

    fn any_other(&self) -> Found {
        let has_link = self
            .reply_headers
            .iter()
            .any(|it| it.eq_ignore_ascii_case("link"));
        // A bare list has no room for a token, so that can only come in a header.
        let needs_link = self.input(CURSOR, Input::is_text).is_some()
            && matches!(self.reply.ty.non_null(), Ty::List(_));
        (self.cursor())
            .or_else(|| self.url(self.named_url()))
            .or_else(|| self.link(has_link).filter(|_| has_link || needs_link))
            .or_else(|| self.last_item().filter(|_| self.goes_by_last_item()))
            .or_else(|| self.start_index())
            .or_else(|| self.number(&[PAGE, OTHER_PAGE].concat()))
            .or_else(|| self.url(self.any_url()))
    }

    fn of_given_parameter(&self) -> Found {
        let Some(number) = self.input(&[], Input::is_integer) else {
            return self
                .cursor()
                .or_else(|| self.last_item().filter(|_| self.goes_by_last_item()));
        };
        let name = plain(number.name);
        if ["offset", "skip", "start", "first"]
            .iter()
            .any(|it| name.contains(it))
        {
            return self.offset();
        }
        self.number(&[]).filter(|_| name.contains("page"))
    }

    /// The input that the settings name, or else one with one of `names`.
    fn input(&self, names: &[&str], fits: impl Fn(&Input<'a>) -> bool) -> Option<&Input<'a>> {
        let is_it = |it: &Input| match &self.given.parameter {
            Some(given) => it.is_given_as(given),
            None => it.is_called(names),
        };
        self.inputs.iter().find(|it| is_it(it) && fits(it))
    }

    fn has_input(&self, names: &[&str]) -> bool {
        self.inputs.iter().any(|it| it.is_called(names))
    }

    fn stated_first(&self, page: &Input) -> Option<u64> {
        self.given
            .first_page
            .or(page.declared_first())
            .or(self.usual_first)
    }

    fn number(&self, names: &[&str]) -> Found {
        let page = self.input(names, Input::is_integer)?;
        let first = self.stated_first(page).or(page.described_first());
        let found = || {
            self.reply
                .find(2, TOTAL_PAGES, |ty| is_token(ty) && *ty != Ty::Json)
        };
        let total_pages = self.given.total_pages.clone().or_else(found);
        Some((
            Some(page.target.clone()),
            PagingStyle::Number { first, total_pages },
        ))
    }

    fn offset(&self) -> Found {
        self.offset_at(self.input(OFFSET, Input::is_integer)?, Some(0))
    }

    fn start_index(&self) -> Found {
        let first = self.input(&["first"], Input::is_integer);
        match first.filter(|_| self.has_input(SIZE_AFTER_FIRST)) {
            Some(first) => self.offset_at(first, Some(0)),
            None => {
                // A bare `start` is as often a time, and so is one that has an end.
                let is_index = |it: &Input| {
                    let is_bare = plain(it.name) == "start" && !self.has_input(PAGE_SIZE);
                    self.given.parameter.is_some()
                        || !(is_bare || it.is_time() || self.has_input(END))
                };
                let start = self.input(START, |it| it.is_integer() && is_index(it))?;
                self.offset_at(start, start.described_first())
            }
        }
    }

    fn offset_at(&self, offset: &Input, usual: Option<u64>) -> Found {
        let declared = offset.declared_first().filter(|&it| it <= 1);
        let first = self.given.first_offset.or(declared).or(usual);
        Some((Some(offset.target.clone()), PagingStyle::Offset { first }))
    }

    fn cursor(&self) -> Found {
        let names = [CURSOR, CONTINUATION, OTHER_CURSOR, AFTER].concat();
        let is_named = self.given.parameter.is_some();
        let cursor = self.input(&names, |it| it.is_text() || (is_named && it.takes_token()))?;
        let (name, find) = (plain(cursor.name), |names: &[&str]| {
            self.reply.find(3, names, is_token)
        });
        // Under the parameter's own name, a reply may only be echoing what was sent.
        let is_no_echo = self.has_more || is_one_of(&name, CONTINUATION);
        let is_among_cursors = |at: &str| at.contains("/next/") || at.contains("/cursors/");
        let is_next_header =
            |it: &&String| plain(it).contains("next") || plain(it).contains("continuation");
        let next = (self.given.next.clone())
            .or_else(|| find(&[&format!("next{name}")]))
            .or_else(|| find(NEXT_CURSOR))
            .or_else(|| find(OTHER_NEXT_CURSOR))
            .or_else(|| find(&[&name]).filter(|at| is_no_echo || is_among_cursors(at)))
            .or_else(|| self.reply_headers.iter().find(is_next_header).cloned())?;
        self.cursor_at(cursor, next)
    }

    fn cursor_at(&self, cursor: &Input, next: String) -> Found {
        let switch = self
            .inputs
            .iter()
            .find(|it| it.is_switch() && it.is_called(CURSOR_SWITCH));
        let switch = self
            .given
            .switch
            .clone()
            .or(switch.map(|it| it.name.into()));
        let style = if next.starts_with('/') {
            PagingStyle::Cursor { next, switch }
        } else {
            PagingStyle::Header { name: next }
        };
        Some((Some(cursor.target.clone()), style))
    }

    fn last_item(&self) -> Found {
        let is_given = self.given.parameter.is_some();
        let after = self.input(AFTER, |it| it.takes_token() && (is_given || !it.is_time()))?;
        let id = self
            .given
            .next
            .clone()
            .or_else(|| self.item.find(1, &["id"], is_token))?;
        Some((Some(after.target.clone()), PagingStyle::LastItem { id }))
    }

    /// Without a flag for more pages, `after` is not trusted where `before` suggests that the list
    /// runs backwards, or where it could mean another id of the item. It never is where the reply has
    /// a token of its own.
    fn goes_by_last_item(&self) -> bool {
        if (self.reply.find(3, &[AFTER, &["cursor"]].concat(), is_token)).is_some() {
            return false;
        }
        let has_other_id = || {
            self.item
                .fields()
                .any(|it| it.key.ends_with("_id") || it.key.ends_with("Id"))
        };
        let is_vague = self.has_input(&["after"]) && has_other_id();
        self.has_more || !(self.has_input(BEFORE) || is_vague)
    }

    /// A place in the reply that is plainly a URL: `nextLink`, `links.next`, `next.href`.
    fn named_url(&self) -> Option<String> {
        self.find_url(|field, parent| {
            let is = |inner, outer| is_one_of(&field.key, inner) && is_one_of(parent, outer);
            is_one_of(&field.key, NEXT_URL) || is(NEXT, LINKS) || is(HREF, NEXT)
        })
    }

    /// Also a plain `next`, and a `next_page`, which is as often a token, if it is said to be a URL.
    fn any_url(&self) -> Option<String> {
        let is_next = |Field { key, docs, .. }: &Field, _: &str| {
            let is_url = docs.is_url || docs.description.iter().any(|it| it.contains("URL"));
            key == "next" || (is_one_of(key, NEXT) && is_url)
        };
        self.named_url().or_else(|| self.find_url(is_next))
    }

    /// A pointer to the first string that `is_it`, which is also given the name of its parent.
    fn find_url(&self, is_it: impl Fn(&Field, &str) -> bool) -> Option<String> {
        let mut places = self.reply.places(3).into_iter();
        let found = places.find(|(at, field)| {
            let parent = at.rsplit('/').nth(1).unwrap_or_default();
            *field.value.ty.non_null() == Ty::String && is_it(field, parent)
        });
        found.map(|(at, _)| at)
    }

    fn url(&self, next: Option<String>) -> Found {
        let next = next.filter(|it| it.starts_with('/'))?;
        Some((self.numbered_by(), PagingStyle::Url { next }))
    }

    fn link(&self, is_certain: bool) -> Found {
        Some((self.numbered_by(), PagingStyle::Link { is_certain }))
    }

    /// What takes the number in a bookmark from a time when the operation was paged by counting.
    fn numbered_by(&self) -> Option<Target> {
        let counter = self
            .input(PAGE, Input::is_integer)
            .or(self.input(OFFSET, Input::is_integer));
        counter.map(|it| it.target.clone())
    }
}

fn is_token(ty: &Ty) -> bool {
    ty.named().is_none() && !matches!(ty, Ty::Bool | Ty::List(_) | Ty::Map(_))
}
