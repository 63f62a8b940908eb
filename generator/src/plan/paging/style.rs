//! Which style of paging an operation has, by its settings or else by the names in it.

use super::clues::Clues;
use super::inputs::{Input, Target};
use super::names::*;
use super::reply::Json;
use crate::config::PagingStyleName;
use crate::model::{Field, Ty};

pub type PagingStyle = crate::terms::Step;

impl PagingStyle {
    /// The pointer into the reply, or the header, that it reads.
    pub(super) fn place(&self) -> Option<&str> {
        match self {
            Self::Cursor { next, .. } | Self::Url { next } => Some(next),
            Self::Header { name: place } | Self::LastItem { id: place } => Some(place),
            Self::Number { total_pages, .. } => total_pages.as_deref(),
            Self::Offset { .. } | Self::Link { .. } => None,
        }
    }
}

/// A style, and what takes its position. One that follows URLs need not have that.
type Found = Option<(Option<Target>, PagingStyle)>;

impl<'a> Clues<'a> {
    pub fn style(&self, item: Json<'_>) -> Found {
        let next = self.given.next.clone();
        match self.given.style {
            Some(PagingStyleName::Page) => self.number(&[PAGE, OTHER_PAGE]),
            Some(PagingStyleName::Offset) => self.offset().or_else(|| self.start_index()),
            Some(PagingStyleName::Cursor) => self.cursor(),
            Some(PagingStyleName::LastItem) => self.last_item(item),
            Some(PagingStyleName::NextUrl) => self.url(next.or_else(|| self.any_url())),
            Some(PagingStyleName::Link) => self.link(true),
            None if next.is_some() => self.cursor().or_else(|| self.url(next)),
            None if self.given.parameter.is_some() => self.of_given_parameter(item),
            None => self.plainest().or_else(|| self.any_other(item)),
        }
    }

    /// These go before all others, in this order. A bookmark holds a number, an offset or a cursor
    /// without saying which, so an operation that has one of them must never be given another.
    fn plainest(&self) -> Found {
        let cursor = self.input(&[CURSOR], Input::is_text);
        let token = || self.reply.find(2, &[NEXT_CURSOR], is_token);
        let by_token = cursor.and_then(|cursor| match token() {
            Some(next) => self.cursor_at(cursor, next),
            // Beside a token that only the next URL carries, a page number is for show.
            None => self.url(self.named_url()),
        });
        let page = self.input(&[PAGE], Input::is_integer);
        by_token
            // Such a switch is there because the offset beside it cannot reach the end of a long list.
            .or_else(|| self.cursor().filter(|_| self.has_input(&["usemarker"])))
            .or_else(|| self.stated_first(page?).and_then(|_| self.number(&[PAGE])))
            .or_else(|| self.offset())
    }

    fn any_other(&self, item: Json<'_>) -> Found {
        let has_link = self.has_link_header();
        // A bare list has no room for a token, so that can only come in a header.
        let needs_link = self.input(&[CURSOR], Input::is_text).is_some()
            && matches!(self.reply.ty.non_null(), Ty::List(_));
        (self.cursor())
            .or_else(|| self.url(self.named_url()))
            .or_else(|| self.link(has_link).filter(|_| has_link || needs_link))
            .or_else(|| self.trusted_last_item(item))
            .or_else(|| self.start_index())
            .or_else(|| self.number(&[PAGE, OTHER_PAGE]))
            .or_else(|| self.url(self.any_url()))
    }

    fn of_given_parameter(&self, item: Json<'_>) -> Found {
        let Some(number) = self.input(&[], Input::is_integer) else {
            return self.cursor().or_else(|| self.trusted_last_item(item));
        };
        let has = |part| letters(number.name).contains(part);
        if ["offset", "skip", "start", "first"].into_iter().any(has) {
            return self.offset();
        }
        self.number(&[]).filter(|_| has("page"))
    }

    /// The input that the settings name, or else one with one of `names`.
    fn input(&self, names: &[&str], fits: impl Fn(&Input<'a>) -> bool) -> Option<&Input<'a>> {
        let mut fitting = self.inputs.iter().filter(|input| fits(input));
        fitting.find(|input| match &self.given.parameter {
            Some(given) => input.is_given_as(given),
            None => input.is_called(names),
        })
    }

    fn stated_first(&self, page: &Input) -> Option<u64> {
        (self.given.first_page.or(page.declared_first())).or(self.usual_first)
    }

    fn number(&self, names: &[&str]) -> Found {
        let page = self.input(names, Input::is_integer)?;
        let first = self.stated_first(page).or(page.described_first());
        let is_count = |ty: &Ty| is_token(ty) && *ty != Ty::Json;
        let found = || self.reply.find(2, &[TOTAL_PAGES], is_count);
        let total_pages = self.given.total_pages.clone().or_else(found);
        taken_by(page, PagingStyle::Number { first, total_pages })
    }

    fn offset(&self) -> Found {
        self.offset_at(self.input(&[OFFSET], Input::is_integer)?, Some(0))
    }

    fn start_index(&self) -> Found {
        let first = self.input(&["first"], Input::is_integer);
        if let Some(first) = first.filter(|_| self.has_input(&[SIZE_AFTER_FIRST])) {
            return self.offset_at(first, Some(0));
        }
        let is_given = self.given.parameter.is_some();
        // A bare `start` is as often a time, and so is one that has an end.
        let is_index = |start: &Input| {
            let is_bare = letters(start.name) == "start" && !self.has_input(&[PAGE_SIZE]);
            is_given || !(is_bare || start.is_time() || self.has_input(&[END]))
        };
        let start = self.input(&[START], |start| start.is_integer() && is_index(start))?;
        self.offset_at(start, start.described_first())
    }

    fn offset_at(&self, offset: &Input, usual: Option<u64>) -> Found {
        let declared = offset.declared_first().filter(|&first| first <= 1);
        let first = self.given.first_offset.or(declared).or(usual);
        taken_by(offset, PagingStyle::Offset { first })
    }

    fn cursor(&self) -> Found {
        let is_named = self.given.parameter.is_some();
        let fits = |input: &Input| input.is_text() || (is_named && input.takes_token());
        let cursor = self.input(&[CURSOR, CONTINUATION, OTHER_CURSOR, AFTER], fits)?;
        let find = |names: &[&str]| self.reply.find(3, names, is_token);
        let name = letters(cursor.name);
        // Under the parameter's own name, a reply may only be echoing what was sent.
        let is_no_echo = self.has_more().is_some() || is_one_of(&name, &[CONTINUATION]);
        let is_among_cursors = |at: &str| at.contains("/next/") || at.contains("/cursors/");
        let is_next = |name: &String| {
            letters(name).contains("next") || letters(name).contains("continuation")
        };
        let mut headers = self.reply_headers.iter().copied().cloned();
        let next = (self.given.next.clone())
            .or_else(|| find(&[&format!("next{name}")]))
            .or_else(|| find(&[NEXT_CURSOR]))
            .or_else(|| find(&[OTHER_NEXT_CURSOR]))
            .or_else(|| find(&[&name]).filter(|at| is_no_echo || is_among_cursors(at)))
            .or_else(|| headers.find(is_next))?;
        self.cursor_at(cursor, next)
    }

    fn cursor_at(&self, cursor: &Input, next: String) -> Found {
        if !next.starts_with('/') {
            return taken_by(cursor, PagingStyle::Header { name: next });
        }
        let mut switches = self.inputs.iter().filter(|input| input.is_switch());
        let found = switches.find(|input| input.is_called(&[CURSOR_SWITCH]));
        let switch = (self.given.switch.clone()).or(found.map(|input| input.name.into()));
        taken_by(cursor, PagingStyle::Cursor { next, switch })
    }

    fn last_item(&self, item: Json<'_>) -> Found {
        let is_given = self.given.parameter.is_some();
        let fits = |input: &Input| input.takes_token() && (is_given || !input.is_time());
        let id = (self.given.next.clone()).or_else(|| item.find(1, &["id"], is_token))?;
        taken_by(self.input(&[AFTER], fits)?, PagingStyle::LastItem { id })
    }

    /// Without a flag for more pages, `after` is not trusted where `before` suggests that the list
    /// runs backwards, or where it could mean another id of the item. It never is where the reply has
    /// a token of its own.
    fn trusted_last_item(&self, item: Json<'_>) -> Found {
        let token = self.reply.find(3, &[AFTER, "cursor"], is_token);
        let is_other_id = |field: &Field| field.key.ends_with("_id") || field.key.ends_with("Id");
        let is_vague = self.has_input(&["after"]) && item.fields().any(is_other_id);
        let is_trusted = self.has_more().is_some() || !(self.has_input(&[BEFORE]) || is_vague);
        self.last_item(item)
            .filter(|_| token.is_none() && is_trusted)
    }

    /// A place in the reply that is plainly a URL: `nextLink`, `links.next`, `next.href`.
    fn named_url(&self) -> Option<String> {
        self.find_url(|field, parent| {
            let is = |inner, outer| is_one_of(&field.key, inner) && is_one_of(parent, outer);
            is_one_of(&field.key, &[NEXT_URL]) || is(&[NEXT], &[LINKS]) || is(&[HREF], &[NEXT])
        })
    }

    /// Also a plain `next`, and a `next_page`, which is as often a token, if it is said to be a URL.
    fn any_url(&self) -> Option<String> {
        let is_next = |Field { key, docs, .. }: &Field, _: &str| {
            let is_url = docs.is_url || docs.description.iter().any(|text| text.contains("URL"));
            key == "next" || (is_one_of(key, &[NEXT]) && is_url)
        };
        self.named_url().or_else(|| self.find_url(is_next))
    }

    /// A pointer to the first string that `is_url`, which is also given the name of its parent.
    fn find_url(&self, is_url: impl Fn(&Field, &str) -> bool) -> Option<String> {
        self.reply.places(3).into_iter().find_map(|(at, field)| {
            let parent = at.rsplit('/').nth(1).unwrap_or_default();
            (*field.value.ty.non_null() == Ty::String && is_url(field, parent)).then_some(at)
        })
    }

    fn url(&self, next: Option<String>) -> Found {
        let next = next.filter(|next| next.starts_with('/'))?;
        Some((self.numbered_by(), PagingStyle::Url { next }))
    }

    fn link(&self, is_certain: bool) -> Found {
        Some((self.numbered_by(), PagingStyle::Link { is_certain }))
    }

    /// What takes the number in a bookmark from a time when the operation was paged by counting.
    fn numbered_by(&self) -> Option<Target> {
        let counter = |names| self.input(names, Input::is_integer);
        Some(counter(&[PAGE]).or(counter(&[OFFSET]))?.target.clone())
    }
}

fn taken_by(input: &Input, style: PagingStyle) -> Found {
    Some((Some(input.target.clone()), style))
}

fn is_token(ty: &Ty) -> bool {
    ty.named().is_none() && !matches!(ty, Ty::Bool | Ty::List(_) | Ty::Map(_))
}
