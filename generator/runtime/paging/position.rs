//! Which page is meant: putting that in a request, and reading from a reply which comes next.
//!
//! A position is text, so that a bookmark can hold it. It is a page's number, an offset, a token
//! or an absolute URL, or is empty for the page that the server gives when none is named.
//!
//! Where counting could begin at 0 or at 1, the first page is asked for without a number, and the
//! second as if it began at 0. That position has a fingerprint behind a `!`, as in `1!8423`. If the
//! reply begins with the same, counting begins at 1, and the page is one further on.

use http::header::LINK;
use reqwest::Url;
use serde_json::Value;

use super::link;
use super::page::Page;
use crate::runtime::describe::{Location, Paging, Param, Step};
use crate::runtime::request::{Body, Format, Request};
use crate::runtime::wire::RawJson;

/// What may follow `total` in a page's name for the number of items in the whole list.
const TOTALS: [&str; 6] = ["", "count", "elements", "items", "results", "size"];

/// The position to go on from, `None` at the end of the list, or why the end cannot be reached.
pub type Next = Result<Option<String>, String>;

/// Where the list begins: where the caller's own arguments say, or else at its start.
pub fn first(request: &Request, paging: &Paging) -> String {
    let given = if let Some(location) = paging.location {
        (request.argument(location, paging.parameter)).map(|(_, text)| text.to_owned())
    } else {
        let body = json_body(request).1.to_string();
        token(RawJson::new(&body), paging.parameter).unwrap_or_default()
    };
    let start = match paging.step {
        Step::Url { .. } | Step::Link { .. } => return String::new(),
        Step::Number { first, .. } | Step::Offset { first } => first.as_ref().map(u64::to_string),
        _ => None,
    };
    given.or(start).unwrap_or_default()
}

/// Makes `request` ask for the page at `position`.
pub fn write(request: &mut Request, paging: &Paging, position: &str) -> Result<(), String> {
    if let Step::Cursor { switch, .. } = paging.step
        && let Some(switch) = switch
    {
        set_parameter(request, Location::Query, switch, "true");
    }
    let value: Value = match paging.step {
        _ if position.is_empty() => return Ok(()),
        Step::Number { .. } | Step::Offset { .. } => number(position)?.0.into(),
        Step::LastItem { .. } => position.into(),
        _ if is_absolute(position) || paging.parameter.is_empty() => {
            let no_url = |cause| format!("the next page has no URL: {cause}");
            return request.follow(Url::parse(position).map_err(no_url)?);
        }
        _ => position.into(),
    };
    let text = (value.as_str()).map_or_else(|| value.to_string(), String::from);
    match paging.location {
        Some(location) => set_parameter(request, location, paging.parameter, &text),
        None => set_property(request, paging.parameter, value),
    }
    Ok(())
}

fn set_parameter(request: &mut Request, location: Location, name: &'static str, value: &str) {
    let param = match (request.argument(location, name), location) {
        (Some((given, _)), _) => given,
        (None, Location::Header) => Param::header(name),
        (None, _) => Param {
            position: u16::MAX,
            ..Param::query(name)
        },
    };
    request.set_text(param, value);
}

fn json_body(request: &Request) -> (Format, Value) {
    let Body::Model(format, json) = &request.body else {
        return (Format::Json("application/json"), Value::Null);
    };
    let body = serde_json::from_slice(json).unwrap_or_default();
    (format.clone(), body)
}

fn set_property(request: &mut Request, pointer: &str, value: Value) {
    let (format, mut body) = json_body(request);
    let mut place = &mut body;
    for key in pointer.split('/').skip(1) {
        if !place.is_object() {
            *place = Value::Null;
        }
        place = &mut place[key.replace("~1", "/").replace("~0", "~")];
    }
    *place = value;
    request.body = Body::Model(format, body.to_string().into());
}

/// The position to ask for instead, if the page shows that counting begins at 1 and not at 0.
pub fn corrected(page: &Page) -> Option<String> {
    let start = match page.paging.step {
        Step::Number { .. } => 0..page.count(),
        Step::Offset { .. } => 0..1,
        _ => return None,
    };
    let (number, earlier) = number(&page.position).ok()?;
    (earlier? == page.fingerprint(start)).then(|| number.saturating_add(1).to_string())
}

/// A short page is not taken for the last, since a server may cap the size that was asked for.
pub fn next(request: &Request, page: &Page) -> Next {
    let (position, count, headers) = (&*page.position, page.count(), &page.reply.origin.headers);
    let has_more = has_more(page);
    let url = |link: Option<String>| link.map_or(Ok(None), |link| resolve(request, page, &link));
    let next = match page.paging.step {
        _ if has_more == Some(false) || page.is_lone_item => return Ok(None),
        Step::Number { first, .. } => {
            let (next, first) = match position {
                "" => (1, Some(0)),
                _ => (number(position)?.0.saturating_add(1), first),
            };
            let total = total_pages(page);
            let is_within = |first| total.map(|total| next < total.saturating_add(first));
            let is_announced = has_more.is_some() || is_within(first.unwrap_or(0)) == Some(true);
            let may_follow = count > 0 && is_within(first.unwrap_or(1)) != Some(false);
            (is_announced || may_follow).then(|| match position {
                "" => format!("{next}!{}", page.fingerprint(0..count)),
                _ => next.to_string(),
            })
        }
        Step::Offset { .. } | Step::LastItem { .. } if count == 0 => None,
        Step::Offset { .. } => Some(match position {
            "" => format!("{count}!{}", page.fingerprint(count - 1..count)),
            _ => number(position)?.0.saturating_add(count as u64).to_string(),
        }),
        Step::LastItem { id } => {
            let last = RawJson::new(page.item(count - 1).unwrap_or_default());
            Some(token(last, id)?.ok_or("the page's last item has no id")?)
        }
        // Some servers put a whole link where their document has a token.
        Step::Cursor { next, .. } => match token(page.json(), next)? {
            Some(link) if link.starts_with(['/', '?']) && link.contains('?') => url(Some(link))?,
            token => token,
        },
        Step::Header { name } => (headers.get(name).filter(|value| !value.is_empty()))
            .map(|value| String::from_utf8_lossy(value.as_bytes()).into()),
        Step::Url { next } => url(token(page.json(), next)?)?,
        Step::Link { is_certain: false }
            if position.is_empty() && count > 0 && !headers.contains_key(LINK) =>
        {
            return Err("the reply has no `Link` header to say whether more pages follow".into());
        }
        Step::Link { .. } => url(link::next(headers))?,
    };
    if has_more == Some(true) && next.is_none() {
        return Err("the reply says that more pages follow, and not where".into());
    }
    Ok(next)
}

pub fn has_more(page: &Page) -> Option<bool> {
    let flag = page.json().pointer(page.paging.has_more?)?;
    (flag.as_str().trim_matches('"').to_lowercase().parse()).ok()
}

pub fn total_pages(page: &Page) -> Option<u64> {
    match page.paging.step {
        Step::Number { total_pages, .. } => total(page.json().pointer(total_pages?)?),
        _ => None,
    }
}

/// The number of items in the whole list, if the page or an object in it states that.
pub fn total_items(page: &Page) -> Option<u64> {
    let inner = page.json().members().into_iter().map(|(_, value)| value);
    let values = [page.json()].into_iter().chain(inner);
    let objects = values.filter(|json| json.is_object());
    objects.flat_map(RawJson::members).find_map(|(key, value)| {
        let name = key.replace('_', "").to_lowercase();
        let is_total = TOTALS.contains(&name.strip_prefix("total")?);
        total(value).filter(|_| is_total)
    })
}

/// A total of 0 beside items means that the server did not count.
fn total(json: RawJson<'_>) -> Option<u64> {
    json.text()?.parse().ok().filter(|&total| total > 0)
}

/// A number, and the fingerprint behind it.
fn number(position: &str) -> Result<(u64, Option<u64>), String> {
    let (number, fingerprint) = position.split_once('!').unwrap_or((position, ""));
    let no_number = |_| format!("paging cannot go on from {position:?}");
    Ok((number.parse().map_err(no_number)?, fingerprint.parse().ok()))
}

/// The text, or the digits, at a pointer.
fn token(json: RawJson<'_>, pointer: &str) -> Next {
    let token = json.pointer(pointer);
    match token.map(|token| (token.as_str(), token.text())) {
        None | Some(("null" | "false" | "\"\"", _)) => Ok(None),
        Some((_, Some(text))) => Ok(Some(text)),
        Some(_) => Err("the position of the next page is neither text nor a number".into()),
    }
}

fn is_absolute(position: &str) -> bool {
    let scheme = position.split_once("://").map_or("", |(scheme, _)| scheme);
    scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https")
}

/// The absolute form of a link on `page`.
fn resolve(request: &Request, page: &Page, link: &str) -> Next {
    let base = match Url::parse(&page.position) {
        Ok(url) if is_absolute(&page.position) => url,
        _ => request.target()?.1,
    };
    match base.join(link).map(String::from) {
        Ok(url) if is_absolute(&url) => Ok(Some(url)),
        _ => Err("the link to the next page is not an HTTP URL".into()),
    }
}
