//! Whether an operation pages, and how, judged by its parameters and its reply.

use super::{Case, Output};
use crate::config::{Conventions, PagingSettings};
use crate::document::pointer_to;
use crate::merge::Merged;
use crate::model::{Constraint, Field, Kind, Location, Operation, Parameter, Payload, Ty};

pub struct Paging {
    /// A JSON pointer to the list in a reply.
    pub items: String,
    pub item: Ty,
    /// If one item may come in place of a page: the properties that a page has.
    pub page_keys: Option<Vec<String>>,
    pub parameter: String,
    pub style: PagingStyle,
}

pub enum PagingStyle {
    Number {
        first: u64,
        total_pages: Option<String>,
    },
    Offset,
    Cursor {
        next: String,
        switch: Option<String>,
    },
}

// In lower case, without `_` or `-`.
const PAGE: [&str; 4] = ["page", "pagenumber", "pageno", "pageindex"];
const OFFSET: [&str; 2] = ["offset", "skip"];
const CURSOR: [&str; 5] = ["cursor", "pagetoken", "nexttoken", "nextpagetoken", "page"];
const NEXT_CURSOR: [&str; 4] = ["nextcursor", "nextpagetoken", "nexttoken", "nextpage"];
const CURSOR_SWITCH: [&str; 1] = ["usecursor"];
const TOTAL_PAGES: [&str; 2] = ["totalpages", "pagecount"];
/// Of several lists in a reply, the one that is paged.
const ITEMS: [&str; 3] = ["results", "items", "data"];
/// Lists that tell of the reply itself, unless the path asks for them.
const ASIDES: [&str; 6] = [
    "errors",
    "warnings",
    "links",
    "violations",
    "notices",
    "included",
];

const NO_REPLY: &str = "the operation does not have one JSON reply, so it does not page";

fn is_one_of(key: &str, names: &[&str]) -> bool {
    names.contains(&key.replace(['_', '-'], "").to_lowercase().as_str())
}

/// An error says why paging that the configuration asks for is not possible.
pub fn of(
    operation: &Operation,
    output: &Output,
    merged: &Merged,
    given: Option<&PagingSettings>,
    conventions: &Conventions,
) -> Result<Option<Paging>, &'static str> {
    let infer = |given| infer(operation, output, merged, given, conventions.first_page);
    match given {
        Some(it) if it.enabled == Some(false) => Ok(None),
        Some(it) => infer(it).map(Some),
        None if operation.method == "GET" => Ok(infer(&PagingSettings::default()).ok()),
        None => Ok(None),
    }
}

fn infer(
    operation: &Operation,
    output: &Output,
    merged: &Merged,
    given: &PagingSettings,
    usual_first: Option<u64>,
) -> Result<Paging, &'static str> {
    let [Case { payload, .. }] = &output.cases[..] else {
        return Err(NO_REPLY);
    };
    let Payload::Json(reply) = payload else {
        return Err(NO_REPLY);
    };
    let query = |names: &[&str], types: &[Ty]| {
        let is_it = |it: &&Parameter| {
            it.location == Location::Query
                && types.contains(&it.value.ty)
                && is_one_of(&it.key, names)
        };
        operation.parameters.iter().find(is_it)
    };
    let integers = [Ty::Int, Ty::UInt];
    let (parameter, style) = if let Some(cursor) = query(&CURSOR, &[Ty::String])
        && let Some(next) = find(merged, reply, &NEXT_CURSOR)
    {
        let switch = query(&CURSOR_SWITCH, &[Ty::Bool]).map(|it| it.key.clone());
        (cursor, PagingStyle::Cursor { next, switch })
    } else if let Some(page) = query(&PAGE, &integers) {
        let first = given.first_page.or(declared_first(page)).or(usual_first);
        let first = first.ok_or("the number of the first page is not known; set `first_page`")?;
        let total_pages = find(merged, reply, &TOTAL_PAGES);
        (page, PagingStyle::Number { first, total_pages })
    } else if let Some(offset) = query(&OFFSET, &integers) {
        (offset, PagingStyle::Offset)
    } else {
        return Err("the operation has no page, offset or cursor parameter");
    };

    let inferred = || only_list(merged, reply, &operation.path);
    let items = given.items.clone().or_else(inferred);
    let items = items.ok_or("the reply has no single list; set `items`")?;
    let item = item_at(merged, reply, &items)
        .ok_or("the reply has no list at `items`, so the operation does not page")?;
    Ok(Paging {
        item: item.clone(),
        page_keys: page_keys(merged, reply, item),
        items,
        parameter: parameter.key.clone(),
        style,
    })
}

/// The properties of the other variants, if `reply` is a union of which `item` is one.
fn page_keys(merged: &Merged, reply: &Ty, item: &Ty) -> Option<Vec<String>> {
    let Some(Kind::Union(union)) = merged.kind(reply.non_null()) else {
        return None;
    };
    let variants = union.variants.iter().map(|it| &it.value.ty);
    let (items, pages): (Vec<_>, Vec<_>) = variants.partition(|ty| *ty == item);
    let fields = pages.into_iter().flat_map(|page| fields(merged, page));
    (!items.is_empty()).then(|| fields.map(|field| field.key.clone()).collect())
}

fn declared_first(page: &Parameter) -> Option<u64> {
    let minimum = page.value.constraints.iter().find_map(|it| match it {
        Constraint::Minimum(least) => u64::try_from(*least).ok(),
        _ => None,
    });
    page.docs
        .default
        .as_ref()
        .and_then(|it| it.parse().ok())
        .or(minimum)
}

fn fields<'a>(merged: &'a Merged, ty: &Ty) -> &'a [Field] {
    merged.as_struct(ty).map_or(&[], |object| &object.fields)
}

fn pointer_of(field: &Field) -> String {
    pointer_to(&[&field.key])
}

/// A pointer to a scalar with one of `names`, at the top of the reply or one level down.
fn find(merged: &Merged, reply: &Ty, names: &[&str]) -> Option<String> {
    let within = |ty: &Ty| {
        fields(merged, ty)
            .iter()
            .find(|it| is_one_of(&it.key, names) && it.value.ty.named().is_none())
            .map(pointer_of)
    };
    let below = |parent: &Field| Some(pointer_of(parent) + &within(&parent.value.ty)?);
    within(reply).or_else(|| fields(merged, reply).iter().find_map(below))
}

fn only_list(merged: &Merged, reply: &Ty, path: &str) -> Option<String> {
    let resource = path
        .trim_end_matches('/')
        .rsplit('/')
        .next()
        .unwrap_or_default();
    let is_aside = |key: &str| is_one_of(key, &ASIDES) && !resource.eq_ignore_ascii_case(key);
    let is_list = |ty: &Ty| matches!(ty.non_null(), Ty::List(_));
    let lists: Vec<_> = fields(merged, reply)
        .iter()
        .filter(|field| is_list(&field.value.ty) && !is_aside(&field.key))
        .collect();
    match lists[..] {
        _ if is_list(reply) => Some(String::new()),
        [only] => Some(pointer_of(only)),
        _ => lists
            .into_iter()
            .find(|field| is_one_of(&field.key, &ITEMS))
            .map(pointer_of),
    }
}

/// The item type of the list at `pointer`, in any variant where the way leads through a union.
fn item_at<'a>(merged: &'a Merged, ty: &'a Ty, pointer: &str) -> Option<&'a Ty> {
    match (ty.non_null(), merged.kind(ty.non_null())) {
        (Ty::List(item), _) if pointer.is_empty() => Some(item),
        (_, Some(Kind::Union(union))) => union
            .variants
            .iter()
            .find_map(|it| item_at(merged, &it.value.ty, pointer)),
        _ => fields(merged, ty).iter().find_map(|field| {
            let rest = pointer.strip_prefix(&pointer_of(field))?;
            item_at(merged, &field.value.ty, rest)
        }),
    }
}
