//! Whether an operation pages, and how. The settings decide where they speak, and else the names of
//! its parameters and of the properties of its reply.

mod clues;
mod inputs;
mod names;
mod reply;
mod style;
#[cfg(test)]
mod tests;

use self::clues::Clues;
use self::inputs::Target;
use self::names::*;
use self::reply::Json;
use self::style::PagingStyle;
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
    if own.map_or(shared.enabled, |own| own.enabled) == Some(false) {
        return Ok(None);
    }
    let reply = output.cases.iter().find_map(|case| case.payload.ty());
    let successes = (operation.plain_replies()).filter(|reply| reply.status.starts_with('2'));
    let headers: Vec<_> = successes.flat_map(|reply| &reply.headers).collect();
    let ty = reply.unwrap_or(&Ty::Json);
    let clues = Clues {
        given: shared,
        usual_first: shared.first_page.or(settings.document.first_page),
        inputs: &inputs::all(operation, merged),
        reply: Json { merged, ty },
        reply_headers: &headers,
    };
    let plan = |own: &PagingSettings| {
        reply.ok_or("it has no JSON reply, so no `paging.` setting can give it pages")?;
        let with = |given: &PagingSettings| plan(Clues { given, ..clues }, &operation.path);
        with(&fitting(clues).under(own)).or_else(|why| with(own).map_err(|_| why))
    };
    if let Some(own) = own {
        return plan(own).map(Some);
    }
    let none = PagingSettings::default();
    let why = match (operation.method.as_str(), plan(&none)) {
        ("POST", Ok(paging)) if may_be_a_write(clues, &paging) => {
            format!("it may be a write; {ALL_THE_SAME}")
        }
        ("GET" | "QUERY" | "POST", Ok(paging)) => return Ok(Some(paging)),
        ("GET" | "QUERY" | "POST", Err(why)) => why,
        _ => format!("its method may change things; {ALL_THE_SAME}"),
    };
    let Some(sign) = clues.sign_of_paging(&operation.method) else {
        return Ok(None);
    };
    Err(format!(
        "`{}` looks paged, by {sign}, but gets no `pages()`: {why}. \
         If it does not page, set `paging.enabled = false`",
        operation.key
    ))
}

/// The keys and values of the document's settings that name what no paged operation goes by.
pub fn unused<'a>(shared: &'a PagingSettings, paged: &[&Paging]) -> Vec<(&'static str, &'a str)> {
    let mut used = Vec::new();
    for paging in paged {
        used.push(paging.items.as_str());
        used.extend(paging.style.place());
        used.extend(paging.has_more.as_deref());
        used.extend(paging.target.as_ref().map(|target| &*target.key));
    }
    let is_same = |a: &str, b: &str| a.trim_start_matches('/') == b.trim_start_matches('/');
    let given = [
        ("parameter", &shared.parameter),
        ("next", &shared.next),
        ("items", &shared.items),
        ("has_more", &shared.has_more),
        ("total_pages", &shared.total_pages),
    ];
    let is_unused = |value: &&str| !used.iter().any(|place| is_same(place, value));
    let unused = given.map(|(key, value)| Some((key, value.as_deref().filter(is_unused)?)));
    unused.into_iter().flatten().collect()
}

fn plan(clues: Clues<'_>, path: &str) -> Result<Paging, String> {
    let Clues { given, reply, .. } = clues;
    let items = given.items.clone().or_else(|| reply.paged_list(path));
    let items = items.ok_or("the reply has no single list; set `paging.items`")?;
    let item = (reply.item_at(&items)).ok_or("the reply has no list at `paging.items`")?;
    check(clues, reply.with(item))?;
    let (target, style) = (clues.style(reply.with(item))).ok_or(missing_settings(given))?;

    let forms = reply.forms();
    let has_item = forms.len() > 1 && forms.contains(&item);
    let lone_item = given.lone_item.unwrap_or(has_item);
    let has_list = |form: &&&Ty| reply.with(form).item_at(&items).is_some();
    let mut pages = forms.iter().filter(has_list);
    let page = match (pages.next(), pages.next()) {
        // The whole union would take a lone item for a page without its list.
        (Some(first), second) if second.is_none() || lone_item => first,
        _ => reply.ty.non_null(),
    };
    Ok(Paging {
        page: page.clone(),
        item: item.clone(),
        bare_list: !items.is_empty() && reply.may_be_list(),
        lone_item,
        items,
        has_more: clues.has_more(),
        target,
        style,
    })
}

/// A misspelt place would end every list after its first page, so each must be declared.
fn check(clues: Clues<'_>, item: Json<'_>) -> Result<(), String> {
    let Clues { given, reply, .. } = clues;
    let is_in_item = given.style == Some(PagingStyleName::LastItem);
    for (key, json, pointer) in [
        ("next", if is_in_item { item } else { reply }, &given.next),
        ("has_more", reply, &given.has_more),
        ("total_pages", reply, &given.total_pages),
    ] {
        if let Some(at) = pointer.as_ref().filter(|at| lacks(json, at)) {
            let why = format!("nothing is declared at `{at}`, which `paging.{key}` names");
            return Err(why);
        }
    }
    for (key, name) in [("parameter", &given.parameter), ("switch", &given.switch)] {
        if let Some(name) = name.as_ref().filter(|name| !clues.has_given_input(name)) {
            let why = format!("it has no parameter `{name}`, which `paging.{key}` names");
            return Err(why);
        }
    }
    Ok(())
}

/// The document's settings, without the optional parts that this operation does not have.
fn fitting(clues: Clues<'_>) -> PagingSettings {
    let mut given = clues.given.clone();
    let is_absent = |at: &mut String| lacks(clues.reply, at);
    given.items.take_if(is_absent);
    given.has_more.take_if(is_absent);
    given.total_pages.take_if(is_absent);
    given.switch.take_if(|name| !clues.has_given_input(name));
    // A parameter's own default goes before it.
    given.first_page = None;
    given
}

/// Whether only a number in a POST's body speaks for paging. That may be plain data, as the `page`
/// of a note is, and then each further page would write the note again.
fn may_be_a_write(clues: Clues<'_>, paging: &Paging) -> bool {
    use crate::terms::Step::{Number, Offset};
    let totals = [HAS_MORE, TOTAL_PAGES, "total totalcount count"];
    matches!(paging.style, Number { .. } | Offset { .. })
        && matches!(paging.target, Some(Target { location: None, .. }))
        && clues.given.parameter.is_none()
        && !clues.has_input(&[PAGE_SIZE])
        && clues.reply_has(2, &totals).is_none()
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
        _ => {
            "it is not known how to ask for the next page; \
             set `paging.style`, and `paging.parameter` and `paging.next` as that needs"
        }
    }
}
