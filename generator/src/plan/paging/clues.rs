//! All that an operation's paging is told from, and whether it looks paged at all.

use super::inputs::Input;
use super::names::*;
use super::reply::Json;
use crate::config::PagingSettings;
use crate::model::{Field, Ty};

#[derive(Clone, Copy)]
pub struct Clues<'a> {
    pub given: &'a PagingSettings,
    /// The number of the first page in the rest of the document.
    pub usual_first: Option<u64>,
    pub inputs: &'a [Input<'a>],
    pub reply: Json<'a>,
    pub reply_headers: &'a [&'a String],
}

impl Clues<'_> {
    pub fn has_input(&self, names: &[&str]) -> bool {
        self.inputs.iter().any(|input| input.is_called(names))
    }

    pub fn has_given_input(&self, setting: &str) -> bool {
        self.inputs.iter().any(|input| input.is_given_as(setting))
    }

    pub fn has_link_header(&self) -> bool {
        (self.reply_headers.iter()).any(|name| name.eq_ignore_ascii_case("link"))
    }

    /// A pointer to the reply's flag for more pages.
    pub fn has_more(&self) -> Option<String> {
        let found = || self.reply.find(2, &[HAS_MORE], |ty| *ty == Ty::Bool);
        self.given.has_more.clone().or_else(found)
    }

    pub fn reply_has(&self, depth: usize, names: &[&str]) -> Option<String> {
        self.reply.find(depth, names, |_| true)
    }

    /// What makes the operation look paged, in words.
    pub fn sign_of_paging(&self, method: &str) -> Option<String> {
        let holds_list = |(_, field): (_, &Field)| self.reply.with(&field.value.ty).may_be_list();
        let has_list = self.reply.may_be_list() || self.reply.places(2).into_iter().any(holds_list);
        let mut inputs = self.inputs.iter().filter(|input| !input.is_switch());
        if let Some(input) = inputs.find(|input| self.may_be_position(input, has_list)) {
            return Some(format!("its parameter `{}`", input.name));
        }
        if has_list && self.has_link_header() {
            return Some("its `Link` header".into());
        }
        let others = "nextmarker endcursor totalpages";
        // What a write returns may hold the first page of some list of its own.
        let depth = if method == "GET" { 2 } else { 1 };
        let names = [NEXT_CURSOR, NEXT_URL, HAS_MORE, CONTINUATION, others];
        let next = self.reply_has(depth, &names)?;
        has_list.then(|| format!("`{next}` in its reply"))
    }

    fn may_be_position(&self, input: &Input, has_list: bool) -> bool {
        // A body's `page` or `offset` is often plain data, as in a reader's progress.
        let is_parameter = input.target.location.is_some();
        if input.is_called(&[PAGE, OTHER_PAGE, OFFSET, CURSOR, CONTINUATION])
            || input.is_called(&["marker", "startindex", "startingafter"])
            || (self.given.parameter.as_ref()).is_some_and(|name| input.is_given_as(name))
        {
            return has_list || is_parameter;
        }
        let is_bound = input.is_called(&[START, AFTER, BEFORE, OTHER_CURSOR, "first since"])
            || (input.is_called(&["from"]) && input.is_integer());
        let name = letters(input.name);
        let is_token = PARTS_OF_TOKENS.split(' ').any(|part| name.contains(part));
        let is_sized = is_bound && self.has_input(&[PAGE_SIZE]);
        has_list
            && ((is_sized && !input.is_time() && input.takes_token())
                || (input.is_called(&[AFTER]) && self.reply_has(3, &[AFTER, "cursor"]).is_some())
                || (is_token && is_parameter))
    }
}
