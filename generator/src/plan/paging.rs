//! Whether an operation pages, and how, judged by its parameters and its reply.

use crate::config::{PagingSettings, Settings};
use crate::document::pointer_to;
use crate::model::{
    Case, Field, Kind, Limit, Location, Operation, Output, Paging, Parameter, Payload, Step, Ty,
    Types,
};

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

fn is_one_of(key: &str, names: &[&str]) -> bool {
    names.contains(&key.replace(['_', '-'], "").to_lowercase().as_str())
}

/// An error says why paging that the configuration asks for is not possible.
pub fn of(
    operation: &Operation,
    output: &Output,
    types: &Types,
    settings: &Settings,
) -> Result<Option<Paging>, &'static str> {
    let given = settings
        .operations
        .get(&operation.id)
        .and_then(|it| it.paging.as_ref());
    if given.map_or(operation.method != "GET", |it| it.enabled == Some(false)) {
        return Ok(None);
    }
    match infer(
        operation,
        output,
        types,
        given,
        settings.document.first_page,
    ) {
        Ok(paging) => Ok(Some(paging)),
        Err(why) if given.is_some() => Err(why),
        Err(_) => Ok(None),
    }
}

fn infer(
    operation: &Operation,
    output: &Output,
    types: &Types,
    given: Option<&PagingSettings>,
    usual_first: Option<u64>,
) -> Result<Paging, &'static str> {
    let reply = match &output.cases[..] {
        [
            Case {
                payload: Payload::Json(ty),
                ..
            },
        ] => ty,
        _ => return Err("the operation does not have one JSON reply, so it does not page"),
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
    let (parameter, step) = if let Some(cursor) = query(&CURSOR, &[Ty::String])
        && let Some(next) = find(types, reply, &NEXT_CURSOR)
    {
        let switch = query(&CURSOR_SWITCH, &[Ty::Bool]).map(|it| it.key.clone());
        (cursor, Step::Cursor { next, switch })
    } else if let Some(page) = query(&PAGE, &integers) {
        let first = given
            .and_then(|it| it.first_page)
            .or(declared_first(page))
            .or(usual_first);
        let first = first.ok_or("the number of the first page is not known; set `first_page`")?;
        (
            page,
            Step::Number {
                first,
                total_pages: find(types, reply, &TOTAL_PAGES),
            },
        )
    } else {
        let offset = query(&OFFSET, &integers);
        (
            offset.ok_or("the operation has no page, offset or cursor parameter")?,
            Step::Offset,
        )
    };

    let items = given
        .and_then(|it| it.items.clone())
        .or_else(|| only_list(types, reply, &operation.path));
    let items = items.ok_or("the reply has no single list; set `items`")?;
    let item = item_at(types, reply, &items)
        .ok_or("the reply has no list at `items`, so the operation does not page")?;
    Ok(Paging {
        item: item.clone(),
        page_keys: page_keys(types, reply, item),
        items,
        parameter: parameter.key.clone(),
        step,
    })
}

/// The properties of the other variants, if `reply` is a union of which `item` is one.
fn page_keys(types: &Types, reply: &Ty, item: &Ty) -> Option<Vec<String>> {
    let Some(Kind::Union(union)) = types.kind(reply.non_null()) else {
        return None;
    };
    let variants = union.variants.iter().map(|it| &it.value.ty);
    let (items, pages): (Vec<_>, Vec<_>) = variants.partition(|ty| *ty == item);
    let fields = pages.into_iter().flat_map(|page| fields(types, page));
    (!items.is_empty()).then(|| fields.map(|field| field.key.clone()).collect())
}

fn declared_first(page: &Parameter) -> Option<u64> {
    let minimum = page.value.limits.iter().find_map(|limit| match limit {
        Limit::Minimum(least) => u64::try_from(*least).ok(),
        _ => None,
    });
    page.docs
        .default
        .as_ref()
        .and_then(|it| it.parse().ok())
        .or(minimum)
}

fn fields<'a>(types: &'a Types, ty: &Ty) -> &'a [Field] {
    types.as_struct(ty).map_or(&[], |object| &object.fields)
}

fn step(field: &Field) -> String {
    pointer_to(&[&field.key])
}

/// A pointer to a scalar with one of `names`, at the top of the reply or one level down.
fn find(types: &Types, reply: &Ty, names: &[&str]) -> Option<String> {
    let within = |ty: &Ty| {
        fields(types, ty)
            .iter()
            .find(|it| is_one_of(&it.key, names) && it.value.ty.named().is_none())
            .map(step)
    };
    let below = |parent: &Field| Some(step(parent) + &within(&parent.value.ty)?);
    within(reply).or_else(|| fields(types, reply).iter().find_map(below))
}

fn only_list(types: &Types, reply: &Ty, path: &str) -> Option<String> {
    let resource = path
        .trim_end_matches('/')
        .rsplit('/')
        .next()
        .unwrap_or_default();
    let is_aside = |key: &str| is_one_of(key, &ASIDES) && !resource.eq_ignore_ascii_case(key);
    let is_list = |ty: &Ty| matches!(ty.non_null(), Ty::List(_));
    let lists: Vec<_> = fields(types, reply)
        .iter()
        .filter(|field| is_list(&field.value.ty) && !is_aside(&field.key))
        .collect();
    match lists[..] {
        _ if is_list(reply) => Some(String::new()),
        [only] => Some(step(only)),
        _ => lists
            .into_iter()
            .find(|field| is_one_of(&field.key, &ITEMS))
            .map(step),
    }
}

/// The item type of the list at `pointer`, in any variant where the way leads through a union.
fn item_at<'a>(types: &'a Types, ty: &'a Ty, pointer: &str) -> Option<&'a Ty> {
    match (ty.non_null(), types.kind(ty.non_null())) {
        (Ty::List(item), _) if pointer.is_empty() => Some(item),
        (_, Some(Kind::Union(union))) => union
            .variants
            .iter()
            .find_map(|it| item_at(types, &it.value.ty, pointer)),
        _ => fields(types, ty).iter().find_map(|field| {
            let rest = pointer.strip_prefix(&step(field))?;
            item_at(types, &field.value.ty, rest)
        }),
    }
}
