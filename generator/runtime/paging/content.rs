//! Finding the items in a reply, and refusing a reply that is not a page.

use serde_json::Value;

use crate::runtime::describe::Paging;
use crate::runtime::reply::Expected;
use crate::runtime::wire::{Lenient, Schema};
use crate::runtime::{Error, Reply};

pub struct Content {
    pub items: Vec<Value>,
    /// Where the reply has them.
    pub pointer: &'static str,
    /// The page without its list. `None` if the reply was one item in place of a page.
    pub page: Option<Value>,
}

impl Content {
    /// Only the first reply of a list can be a lone item.
    pub fn read(reply: &mut Reply, paging: &Paging, is_first: bool) -> Result<Self, Error> {
        let (schema, pointer) = if paging.bare_list && reply.json_text()?.starts_with(b"[") {
            (Schema::List(paging.item), "")
        } else {
            ((paging.page)(), paging.items)
        };
        if let Err(error) = reply.check(Expected::Page(schema)) {
            let may_be_item = is_first && paging.lone_item;
            if !may_be_item || reply.check(Expected::Page((paging.item)())).is_err() {
                return Err(error);
            }
            let item = parse(reply)?;
            let has_members = item.as_object().is_some_and(|members| !members.is_empty());
            let content = Self {
                items: vec![item],
                pointer: "",
                page: None,
            };
            return has_members.then_some(content).ok_or(error);
        }

        let mut page = parse(reply)?;
        let items = match page.pointer_mut(pointer).map(Value::take) {
            Some(Value::Array(items)) => items,
            // Some servers write a list of one as its item.
            Some(Value::Object(item)) if !item.is_empty() => vec![item.into()],
            Some(Value::Object(_)) if !pointer.is_empty() => Vec::new(),
            Some(Value::Null) => Vec::new(),
            // Only a declared page shows that it is one without its list.
            None if !matches!(schema, Schema::Any) || page.is_null() => Vec::new(),
            None => return Err(reply.unexpected("the reply is not a page")),
            Some(_) => {
                let path = json_path(pointer);
                return Err(reply.undecodable(&format_args!("{path}: expected a list")));
            }
        };
        if items.is_empty() {
            // Nobody sees this page, so an error that it declares would pass for the end of the list.
            reply.check(Expected::Nothing)?;
        }
        let page = Some(page);
        Ok(Self {
            items,
            pointer,
            page,
        })
    }
}

fn parse(reply: &Reply) -> Result<Value, Error> {
    match reply.json_text()? {
        _ if reply.status() == 204 => Ok(Value::Null),
        [] => Err(reply.undecodable(&"the body is empty")),
        json => (Lenient::read(json, reply.origin.cap).map(Lenient::into_inner))
            .map_err(|cause| reply.undecodable(&cause)),
    }
}

pub fn json_path(pointer: &str) -> String {
    format!("${}", pointer.replace('/', "."))
}
