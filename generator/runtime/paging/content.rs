//! Finding the items in a reply, and refusing a reply that is not a page.

use serde_json::Value;

use crate::runtime::describe::Paging;
use crate::runtime::{Error, Reply, reports_error};

pub struct Content {
    pub items: Vec<Value>,
    /// The page without its list. `None` if the reply was one item in place of a page.
    pub page: Option<Value>,
}

impl Content {
    /// Only the first reply of a list can be a lone item.
    pub fn read(reply: &mut Reply, paging: &Paging, is_first: bool) -> Result<Self, Error> {
        let is_post = reply.origin.operation.method == "POST";
        match reply.status() {
            200 | 203 | 206 => {}
            201 if is_post => {}
            204 => return Ok(Self::of(Vec::new(), Value::Null)),
            _ => return Err(reply.unexpected("the reply is not a page")),
        }
        let mut page: Value = reply.json()?;
        let pointer = match page {
            Value::Array(_) if paging.bare_list => "",
            _ => paging.items,
        };
        let list = page.pointer_mut(pointer).filter(|it| !it.is_object());
        let has_list = match list.map(Value::take) {
            Some(Value::Array(items)) if !items.is_empty() => return Ok(Self::of(items, page)),
            Some(Value::Array(_) | Value::Null) => true,
            None => false,
            Some(_) => {
                let path = json_path(paging.items);
                return Err(reply.undecodable(&format_args!("{path}: expected a list")));
            }
        };

        // No items could be the end of the list, so the rest must show that this is a page.
        // A declared property such as `totalErrors` is data, but `errors` is what it says.
        let declared = paging.page_keys.iter().chain(paging.item_keys).copied();
        let data: Vec<_> = declared
            .filter(|key| !matches!(*key, "error" | "errors"))
            .collect();
        if reports_error(&page, &data) {
            return Err(reply.unexpected("the reply is an error and not a page"));
        }
        let is_bare = page.as_object().is_some_and(|it| it.is_empty());
        let is_optional = !paging.page_keys.is_empty() && !paging.has_required_keys;
        if has_list || (is_bare && is_optional) || has_form(reply, &page, paging.page_keys) {
            return Ok(Self::of(Vec::new(), page));
        }
        if is_first && has_form(reply, &page, paging.item_keys) {
            let items = vec![page];
            return Ok(Self { items, page: None });
        }
        Err(reply.unexpected("the reply is not a page"))
    }

    fn of(items: Vec<Value>, page: Value) -> Self {
        let page = Some(page);
        Self { items, page }
    }
}

/// Whether `body` is an object with some of `keys`. It may have others too, unless it also has a
/// message, as an error does.
fn has_form(reply: &Reply, body: &Value, keys: &[&str]) -> bool {
    let present = body.as_object().into_iter().flat_map(|it| it.keys());
    let (declared, others): (Vec<_>, Vec<_>) =
        present.partition(|key| keys.contains(&key.as_str()));
    !declared.is_empty() && (others.is_empty() || reply.server_message().is_none())
}

pub fn json_path(pointer: &str) -> String {
    format!("${}", pointer.replace('/', "."))
}
