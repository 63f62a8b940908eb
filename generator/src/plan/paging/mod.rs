//! Whether an operation pages, and how. The settings decide where they speak, and else the names of
//! its parameters and of the properties of its reply.

mod inputs;
mod names;
mod reply;
mod style;
#[cfg(test)]
mod tests;

use self::inputs::Input;
pub use self::inputs::Target;
use self::names::*;
use self::reply::Json;
use self::style::Clues;
pub use self::style::PagingStyle;
use super::Output;
use crate::config::{PagingSettings, PagingStyleName, Settings};
use crate::merge::Merged;
use crate::model::{Operation, Ty};

const ALL_THE_SAME: &str = "to page it all the same, set `paging.enabled = true`";

/// Mirrors the runtime's `Paging`.
#[derive(Debug)]
pub struct Paging {
    pub page: Ty,
    pub item: Ty,
    pub items: String,
    pub bare_list: bool,
    pub lone_item: bool,
    pub has_more: Option<String>,
    pub target: Option<Target>,
    pub style: PagingStyle,
}

/// An error says why an operation that looks paged, or is set to be, gets no `pages()`.
pub fn of(
    operation: &Operation,
    output: &Output,
    merged: &Merged,
    own: Option<&PagingSettings>,
    settings: &Settings,
) -> Result<Option<Paging>, String> {
    let shared = &settings.paging;
    if own.map_or(shared.enabled, |it| it.enabled) == Some(false) {
        return Ok(None);
    }
    let reply = output.cases.iter().find_map(|case| case.payload.ty());
    let successes = operation
        .plain_replies()
        .filter(|reply| reply.status.starts_with('2'));
    let candidate = Candidate {
        operation,
        inputs: inputs::all(operation, merged),
        reply: reply.map(|ty| Json { merged, ty }),
        reply_headers: successes.flat_map(|reply| reply.headers.clone()).collect(),
        usual_first: shared.first_page.or(settings.document.first_page),
    };
    let none = PagingSettings::default();
    let plan = |own| {
        let with_shared = candidate.plan(&candidate.fitting(shared).under(own));
        with_shared.or_else(|why| candidate.plan(own).map_err(|_| why))
    };
    if let Some(own) = own {
        return plan(own).map(Some);
    }
    let planned = match operation.method.as_str() {
        "GET" | "QUERY" => plan(&none),
        "POST" => plan(&none).and_then(|paging| {
            if candidate.may_be_a_write(&paging, shared) {
                Err(format!("it may be a write; {ALL_THE_SAME}"))
            } else {
                Ok(paging)
            }
        }),
        _ => Err(format!("its method may change things; {ALL_THE_SAME}")),
    };
    match (planned, candidate.sign_of_paging(shared)) {
        (Ok(paging), _) => Ok(Some(paging)),
        (Err(_), None) => Ok(None),
        (Err(why), Some(sign)) => Err(format!(
            "`{}` looks paged, by {sign}, but gets no `pages()`: {why}. \
             If it does not page, set `paging.enabled = false`",
            operation.key
        )),
    }
}

/// The keys and values of the document's settings that name what no paged operation goes by.
pub fn unused<'a>(shared: &'a PagingSettings, paged: &[&Paging]) -> Vec<(&'static str, &'a str)> {
    let names = paged.iter().flat_map(|it| {
        let place = match &it.style {
            PagingStyle::Cursor { next, .. } | PagingStyle::Url { next } => Some(next),
            PagingStyle::Header { name: next } | PagingStyle::LastItem { id: next } => Some(next),
            PagingStyle::Number { total_pages, .. } => total_pages.as_ref(),
            PagingStyle::Offset { .. } | PagingStyle::Link { .. } => None,
        };
        let places = [place, Some(&it.items), it.has_more.as_ref()]
            .into_iter()
            .flatten();
        places
            .map(String::as_str)
            .chain(it.target.as_ref().map(Target::key))
    });
    let used: Vec<_> = names.map(|it| it.trim_start_matches('/')).collect();
    let given = [
        ("parameter", &shared.parameter),
        ("next", &shared.next),
        ("items", &shared.items),
        ("has_more", &shared.has_more),
        ("total_pages", &shared.total_pages),
    ];
    let given = given
        .into_iter()
        .filter_map(|(key, value)| Some((key, value.as_deref()?)));
    given
        .filter(|(_, value)| !used.contains(&value.trim_start_matches('/')))
        .collect()
}

/// An operation that may page.
struct Candidate<'a> {
    operation: &'a Operation,
    inputs: Vec<Input<'a>>,
    reply: Option<Json<'a>>,
    reply_headers: Vec<String>,
    usual_first: Option<u64>,
}

impl Candidate<'_> {
    fn plan(&self, given: &PagingSettings) -> Result<Paging, String> {
        let reply = self
            .reply
            .ok_or("it has no JSON reply, so no `paging.` setting can give it pages")?;
        let items = given
            .items
            .clone()
            .or_else(|| reply.paged_list(&self.operation.path));
        let items = items.ok_or("the reply has no single list; set `paging.items`")?;
        let item = reply
            .item_at(&items)
            .ok_or("the reply has no list at `paging.items`")?;
        self.check(given, reply, reply.with(item))?;

        let found = || reply.find(2, HAS_MORE, |ty| *ty == Ty::Bool);
        let has_more = given.has_more.clone().or_else(found);
        let clues = Clues {
            given,
            usual_first: self.usual_first,
            inputs: &self.inputs,
            reply,
            reply_headers: &self.reply_headers,
            item: reply.with(item),
            has_more: has_more.is_some(),
        };
        let (target, style) = clues.style().ok_or(missing_settings(given))?;

        let forms = reply.forms();
        let has_item = forms.len() > 1 && forms.iter().any(|form| form.ty == item);
        let lone_item = given.lone_item.unwrap_or(has_item);
        let mut pages = forms.iter().filter(|form| form.item_at(&items).is_some());
        let page = match (pages.next(), pages.next()) {
            // The whole union would take a lone item for a page without its list.
            (Some(first), second) if second.is_none() || lone_item => first.ty,
            _ => reply.ty.non_null(),
        };
        Ok(Paging {
            page: page.clone(),
            item: item.clone(),
            bare_list: !items.is_empty() && forms.iter().any(|form| matches!(form.ty, Ty::List(_))),
            lone_item,
            items,
            has_more,
            target,
            style,
        })
    }

    /// A misspelt place would end every list after its first page, so each must be declared.
    fn check(&self, given: &PagingSettings, reply: Json, item: Json) -> Result<(), String> {
        let holder = if given.style == Some(PagingStyleName::LastItem) {
            item
        } else {
            reply
        };
        for (key, json, pointer) in [
            ("next", holder, &given.next),
            ("has_more", reply, &given.has_more),
            ("total_pages", reply, &given.total_pages),
        ] {
            if let Some(pointer) = pointer.as_ref().filter(|it| lacks(json, it)) {
                return Err(format!(
                    "nothing is declared at `{pointer}`, which `paging.{key}` names"
                ));
            }
        }
        for (key, name) in [("parameter", &given.parameter), ("switch", &given.switch)] {
            if let Some(name) = name.as_ref().filter(|it| !self.has_input(it)) {
                return Err(format!(
                    "it has no parameter `{name}`, which `paging.{key}` names"
                ));
            }
        }
        Ok(())
    }

    fn has_input(&self, setting: &str) -> bool {
        self.inputs.iter().any(|it| it.is_given_as(setting))
    }

    /// The document's settings, without the optional parts that this operation does not have.
    fn fitting(&self, shared: &PagingSettings) -> PagingSettings {
        let in_reply = |pointer: &Option<String>| {
            pointer
                .clone()
                .filter(|at| self.reply.is_some_and(|it| !lacks(it, at)))
        };
        PagingSettings {
            items: in_reply(&shared.items),
            has_more: in_reply(&shared.has_more),
            total_pages: in_reply(&shared.total_pages),
            switch: shared.switch.clone().filter(|it| self.has_input(it)),
            // A parameter's own default goes before it.
            first_page: None,
            ..shared.clone()
        }
    }

    /// Whether only a number in a POST's body speaks for paging. That may be plain data, as the `page`
    /// of a note is, and then each further page would write the note again.
    fn may_be_a_write(&self, paging: &Paging, shared: &PagingSettings) -> bool {
        let is_count = matches!(
            paging.style,
            PagingStyle::Number { .. } | PagingStyle::Offset { .. }
        );
        let totals = [HAS_MORE, TOTAL_PAGES, &["total", "totalcount", "count"]].concat();
        is_count
            && matches!(paging.target, Some(Target::Body(_)))
            && shared.parameter.is_none()
            && !self.inputs.iter().any(|it| it.is_called(PAGE_SIZE))
            && !self.reply_has(2, &totals)
    }

    fn reply_has(&self, depth: usize, names: &[&str]) -> bool {
        self.reply
            .is_some_and(|it| it.find(depth, names, |_| true).is_some())
    }

    /// What makes the operation look paged, in words.
    fn sign_of_paging(&self, shared: &PagingSettings) -> Option<String> {
        let has = |names| self.inputs.iter().any(|it| it.is_called(names));
        let lists = self.reply.iter().flat_map(|reply| {
            let inner = reply
                .places(2)
                .into_iter()
                .map(|(_, it)| reply.with(&it.value.ty));
            inner.chain([*reply]).flat_map(Json::forms)
        });
        let has_list = lists.into_iter().any(|it| matches!(it.ty, Ty::List(_)));
        let is_sign = |input: &&Input| {
            let is_position = [PAGE, OTHER_PAGE, OFFSET, CURSOR, CONTINUATION]
                .iter()
                .any(|it| input.is_called(it))
                || input.is_called(&["marker", "startindex", "startingafter"])
                || shared
                    .parameter
                    .as_ref()
                    .is_some_and(|it| input.is_given_as(it));
            let name = plain(input.name);
            let could_be = [START, AFTER, BEFORE, OTHER_CURSOR, &["first", "since"]]
                .iter()
                .any(|it| input.is_called(it))
                || (input.is_called(&["from"]) && input.is_integer());
            let is_token = PARTS_OF_TOKENS.iter().any(|it| name.contains(it));
            let is_in_body = matches!(input.target, Target::Body(_));
            // A body's `page` or `offset` is often plain data, as in a reader's progress.
            !input.is_switch()
                && ((is_position && (has_list || !is_in_body))
                    || (has_list
                        && could_be
                        && !input.is_time()
                        && input.takes_token()
                        && has(PAGE_SIZE))
                    || (has_list
                        && input.is_called(AFTER)
                        && self.reply_has(3, &[AFTER, &["cursor"]].concat()))
                    || (has_list && is_token && !is_in_body))
        };
        if let Some(input) = self.inputs.iter().find(is_sign) {
            return Some(format!("its parameter `{}`", input.name));
        }
        if has_list
            && self
                .reply_headers
                .iter()
                .any(|it| it.eq_ignore_ascii_case("link"))
        {
            return Some("its `Link` header".into());
        }
        let names = [
            NEXT_CURSOR,
            NEXT_URL,
            &["nextmarker", "endcursor", "totalpages"],
            HAS_MORE,
            CONTINUATION,
        ]
        .concat();
        // What a write returns may hold the first page of some list of its own.
        let depth = if self.operation.method == "GET" { 2 } else { 1 };
        let next = self
            .reply?
            .find(depth, &names, |_| true)
            .filter(|_| has_list)?;
        Some(format!("`{next}` in its reply"))
    }
}

/// Whether a setting is a pointer, as opposed to a header's name, and leads nowhere.
fn lacks(json: Json, setting: &str) -> bool {
    setting.starts_with('/') && json.at(setting).is_empty()
}

fn missing_settings(given: &PagingSettings) -> &'static str {
    match given.style {
        Some(PagingStyleName::Page | PagingStyleName::Offset) => {
            "it has no integer parameter for the position; set `paging.parameter`"
        }
        Some(PagingStyleName::NextUrl) => "the reply has no next URL; set `paging.next`",
        Some(_) => {
            "it is not known how to ask for the next page; set `paging.parameter` and `paging.next`"
        }
        None => {
            "it is not known how to ask for the next page; \
             set `paging.style`, and `paging.parameter` and `paging.next` as that needs"
        }
    }
}
