//! People's replies that may come in another form than their type has.

use serde_json::Value;

/// A company that is asked for by its name may come bare, as a person does. That is a page of one.
pub(super) fn company_page(body: &[u8]) -> Option<Vec<u8>> {
    let json: Value = serde_json::from_slice(body).ok()?;
    let is_company = json.get("companies").is_none() && json.get("name").is_some();
    is_company.then(|| [br#"{"companies":["#, body, b"]}"].concat())
}

/// The example is the one item, and the description promises all of the list's. Those go under `items`.
pub(super) fn item_or_items(body: &[u8]) -> Option<Vec<u8>> {
    let is_list = body.trim_ascii_start().starts_with(b"[");
    is_list.then(|| [br#"{"items":"#, body, b"}"].concat())
}
