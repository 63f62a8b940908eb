//! Which page is meant: putting that in a request, and reading from a reply which comes next.
//!
//! A position is text, so that a bookmark can hold it. It is a page's number, an offset, a token
//! or an absolute URL, or is empty for the page that the server gives when none is named.
//!
//! Where counting could begin at 0 or at 1, the first page is asked for without a number, and the
//! second as if it began at 0. That position has a fingerprint behind a `!`, as in `1!8423`. If the
//! reply begins with the same, counting begins at 1, and the page is one further on.

use std::hash::{DefaultHasher, Hash, Hasher};

use http::HeaderMap;
use http::header::LINK;
use reqwest::Url;
use serde_json::Value;

use super::link;
use crate::runtime::describe::{Location, Paging, Param, Step};
use crate::runtime::request::{Body, Format, Request};

/// What pages call the number of items in the whole list, in lower case and without underscores.
const TOTALS: [&str; 6] = [
    "total",
    "totalcount",
    "totalelements",
    "totalitems",
    "totalresults",
    "totalsize",
];

/// What a page says of the one after it.
pub struct Next {
    pub position: Option<String>,
    pub has_more: Option<bool>,
    pub total_pages: Option<u64>,
    pub total_items: Option<u64>,
}

/// Where the list begins: where the caller's own arguments say, or else at its start.
pub fn first(request: &Request, paging: &Paging) -> String {
    let given = match paging.location {
        Some(location) => {
            (request.argument(location, paging.parameter)).map(|(_, text)| text.to_owned())
        }
        None => (json_body(request).pointer(paging.parameter)).and_then(|it| token(it).ok()?),
    };
    match paging.step {
        Step::Url { .. } | Step::Link { .. } => String::new(),
        Step::Number { first, .. } | Step::Offset { first } => given
            .or(first.map(|first| first.to_string()))
            .unwrap_or_default(),
        _ => given.unwrap_or_default(),
    }
}

/// Makes `request` ask for the page at `position`.
pub fn write(request: &mut Request, paging: &Paging, position: &str) -> Result<(), String> {
    if let Step::Cursor {
        switch: Some(switch),
        ..
    } = paging.step
    {
        set_parameter(request, Location::Query, switch, "true");
    }
    let value = match paging.step {
        _ if position.is_empty() => return Ok(()),
        Step::Number { .. } | Step::Offset { .. } => Value::from(number(position)?.0),
        Step::Cursor { .. } | Step::Url { .. } | Step::Link { .. } | Step::Header { .. }
            if is_absolute(position) || paging.parameter.is_empty() =>
        {
            let url =
                Url::parse(position).map_err(|cause| format!("the next page has no URL: {cause}"));
            return request.follow(url?);
        }
        _ => position.into(),
    };
    match paging.location {
        Some(location) => {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), str::to_owned);
            set_parameter(request, location, paging.parameter, &text);
        }
        None => set_property(request, paging.parameter, value),
    }
    Ok(())
}

fn set_parameter(request: &mut Request, location: Location, name: &'static str, value: &str) {
    let param = match (request.argument(location, name), location) {
        (Some((given, _)), _) => given,
        (None, Location::Header) => Param::header(name),
        (None, _) => Param::query(name).position(u16::MAX),
    };
    request.set_text(param, value);
}

fn json_body(request: &Request) -> Value {
    match &request.body {
        Body::Model(_, json) => serde_json::from_slice(json).unwrap_or_default(),
        _ => Value::Null,
    }
}

fn set_property(request: &mut Request, pointer: &str, value: Value) {
    let mut body = json_body(request);
    let mut place = &mut body;
    for key in pointer.split('/').skip(1) {
        if !place.is_object() {
            *place = Value::Null;
        }
        place = &mut place[key.replace("~1", "/").replace("~0", "~")];
    }
    *place = value;
    let format = match &request.body {
        Body::Model(format, _) => format.clone(),
        _ => Format::Json("application/json"),
    };
    request.body = Body::Model(format, body.to_string().into());
}

/// The position to ask for instead, if `items` show that counting begins at 1 and not at 0.
pub fn corrected(step: Step, position: &str, items: &[Value]) -> Option<String> {
    let start = match step {
        Step::Number { .. } => items,
        Step::Offset { .. } => items.get(..1)?,
        _ => return None,
    };
    let (number, earlier) = number(position).ok()?;
    (earlier? == fingerprint(start)).then(|| number.saturating_add(1).to_string())
}

/// A short page is not taken for the last, since a server may cap the size that was asked for.
pub fn next(
    request: &Request,
    paging: &Paging,
    position: &str,
    (headers, page, items): (&HeaderMap, &Value, &[Value]),
) -> Result<Next, String> {
    let has_more = paging
        .has_more
        .and_then(|pointer| match page.pointer(pointer)? {
            Value::String(spelled) => spelled.to_ascii_lowercase().parse().ok(),
            flag => flag.as_bool(),
        });
    let mut is_announced = has_more == Some(true);
    let token_at = |json: &Value, pointer| json.pointer(pointer).map_or(Ok(None), token);
    let url = |link: Option<String>| {
        link.map(|link| resolve(request, position, &link))
            .transpose()
    };
    let total_pages = match paging.step {
        Step::Number {
            total_pages: Some(pointer),
            ..
        } => page.pointer(pointer).and_then(total),
        _ => None,
    };
    let following = match paging.step {
        _ if has_more == Some(false) => None,
        Step::Number { first, .. } => {
            let (number, first) = match position {
                "" => (0, Some(0)),
                _ => (number(position)?.0, first),
            };
            let next = number.saturating_add(1);
            let is_within = |first| total_pages.map(|total| next < total.saturating_add(first));
            is_announced |= is_within(first.unwrap_or(0)) == Some(true);
            let may_follow = !items.is_empty() && is_within(first.unwrap_or(1)) != Some(false);
            (is_announced || may_follow).then(|| match position {
                "" => format!("{next}!{}", fingerprint(items)),
                _ => next.to_string(),
            })
        }
        Step::Offset { .. } => match (items.len(), position) {
            (0, _) => None,
            (count, "") => Some(format!("{count}!{}", fingerprint(&items[count - 1..]))),
            (count, _) => Some(number(position)?.0.saturating_add(count as u64).to_string()),
        },
        // Some servers put a whole link where their document has a token.
        Step::Cursor { next, .. } => match token_at(page, next)? {
            Some(link) if link.starts_with(['/', '?']) && link.contains('?') => url(Some(link))?,
            token => token,
        },
        Step::Header { name } => (headers.get(name).filter(|value| !value.is_empty()))
            .map(|value| String::from_utf8_lossy(value.as_bytes()).into()),
        Step::LastItem { id } => match items.last() {
            Some(last) => Some(token_at(last, id)?.ok_or("the page's last item has no id")?),
            None => None,
        },
        Step::Url { next } => url(token_at(page, next)?)?,
        Step::Link { is_certain } => {
            if !is_certain
                && position.is_empty()
                && !items.is_empty()
                && !headers.contains_key(LINK)
            {
                return Err(
                    "the reply has no `Link` header to say whether more pages follow".into(),
                );
            }
            url(link::next(headers))?
        }
    };
    if is_announced && following.is_none() {
        return Err("the reply says that more pages follow, and not where".into());
    }
    Ok(Next {
        position: following,
        has_more,
        total_pages,
        total_items: total_items(page),
    })
}

/// A total of 0 beside items means that the server did not count.
fn total(json: &Value) -> Option<u64> {
    token(json).ok()??.parse().ok().filter(|&total| total > 0)
}

/// The number of items in the whole list, if the page or an object in it states that.
fn total_items(page: &Value) -> Option<u64> {
    let objects = std::iter::once(page).chain(page.as_object()?.values());
    let mut members = objects.filter_map(Value::as_object).flatten();
    let (_, value) =
        members.find(|(key, _)| TOTALS.contains(&&*key.replace('_', "").to_lowercase()))?;
    total(value)
}

/// A number, and the fingerprint behind it.
fn number(position: &str) -> Result<(u64, Option<u64>), String> {
    let (number, fingerprint) = position.split_once('!').unwrap_or((position, ""));
    let number = number
        .parse()
        .map_err(|_| format!("paging cannot go on from {position:?}"));
    Ok((number?, fingerprint.parse().ok()))
}

/// The same in every process. A newer Rust may change it, which at worst repeats a page.
fn fingerprint(items: &[Value]) -> u64 {
    let mut hasher = DefaultHasher::new();
    items.hash(&mut hasher);
    hasher.finish()
}

fn token(json: &Value) -> Result<Option<String>, String> {
    match json {
        Value::Null | Value::Bool(false) => Ok(None),
        Value::String(text) => Ok(Some(text.clone()).filter(|text| !text.is_empty())),
        Value::Number(number) if !number.is_f64() => Ok(Some(number.to_string())),
        _ => Err("the position of the next page is neither text nor a 64-bit integer".into()),
    }
}

fn is_absolute(position: &str) -> bool {
    let scheme = position.split_once("://").map_or("", |(scheme, _)| scheme);
    scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
}

/// The absolute form of a link on the page at `position`.
fn resolve(request: &Request, position: &str, link: &str) -> Result<String, String> {
    let base = match Url::parse(position) {
        Ok(url) if is_absolute(position) => url,
        _ => request.target()?.1,
    };
    match base.join(link).map(String::from) {
        Ok(url) if is_absolute(&url) => Ok(url),
        _ => Err("the link to the next page is not an HTTP URL".into()),
    }
}
