//! Finding the items in a reply, and refusing a reply that is not a page.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use serde::de::IgnoredAny;
use serde_json::Value;

use crate::runtime::classifier::{Expected, Verdict};
use crate::runtime::describe::Paging;
use crate::runtime::wire::{Lenient, RawJson, Schema};
use crate::runtime::{Error, Reply};

/// A page stays the text that it came in, since parsing may round a number.
pub struct Page {
    pub paging: Paging,
    /// What it was asked for by.
    pub position: String,
    pub reply: Reply,
    text: String,
    /// Where `text` has each item.
    items: Vec<Range<usize>>,
    /// The JSON path of all items, as in `$.results[*]`, or of the one that came in place of the list.
    pub path: String,
    /// Whether the reply is one item, with no page around it.
    pub is_lone_item: bool,
}

impl Page {
    pub fn read(mut reply: Reply, paging: Paging, position: String) -> Result<Self, Error> {
        let text = match reply.status() {
            204 => "null".into(),
            _ => String::from_utf8_lossy(reply.json_text()?).into_owned(),
        };
        let json = RawJson::new(&text);
        let may_be_item = paging.lone_item && json.is_object() && !json.is_empty();
        let (schema, pointer) = if paging.bare_list && json.is_list() {
            (Schema::List(paging.item), "")
        } else {
            ((paging.page)(), paging.items)
        };
        let (pointer, is_lone_item) = match check(&mut reply, schema) {
            Err(_) if may_be_item && check(&mut reply, (paging.item)()).is_ok() => ("", true),
            checked => checked.map(|()| (pointer, false))?,
        };
        match serde_json::from_str::<IgnoredAny>(&text) {
            Err(_) if text.is_empty() => return Err(reply.undecodable(&"the body is empty")),
            parsed => parsed.map_err(|cause| reply.undecodable(&cause))?,
        };

        let mut path = format!("${}", pointer.replace('/', "."));
        let items = match json.pointer(pointer) {
            Some(list) if list.is_list() || list.is_null() => {
                path += "[*]";
                list.items(usize::MAX)
            }
            // Some servers write a list of one as its item, and an empty one as `{}`.
            Some(item) if item.is_object() && !item.is_empty() => vec![item],
            Some(item) if item.is_object() && !pointer.is_empty() => Vec::new(),
            Some(_) => return Err(reply.undecodable(&format_args!("{path}: expected a list"))),
            // Only a declared page shows that it is one without its list.
            None if !matches!(schema, Schema::Any) || json.is_null() => Vec::new(),
            None => return Err(reply.unexpected("the reply is not a page")),
        };
        if items.is_empty() {
            // Nobody sees this page, so an error that it declares would pass for the end of the list.
            reply.check(Expected::Nothing)?;
        }
        let ranges = items.into_iter().map(|item| {
            let start = item.as_str().as_ptr().addr() - text.as_ptr().addr();
            start..start + item.as_str().len()
        });
        Ok(Self {
            items: ranges.collect(),
            paging,
            position,
            reply,
            text,
            path,
            is_lone_item,
        })
    }

    pub fn json(&self) -> RawJson<'_> {
        RawJson::new(&self.text)
    }

    pub fn count(&self) -> usize {
        self.items.len()
    }

    pub fn item(&self, index: usize) -> Option<&str> {
        self.text.get(self.items.get(index)?.clone())
    }

    /// The hash of these items as a slice of values, so that the order of members does not count.
    /// Stored bookmarks hold it. A newer Rust may change it, which at worst repeats a page.
    pub fn fingerprint(&self, indexes: Range<usize>) -> u64 {
        let mut hasher = DefaultHasher::new();
        indexes.len().hash(&mut hasher);
        for item in indexes.filter_map(|index| self.item(index)) {
            match Lenient::<Value>::read(item.as_bytes(), self.reply.origin.cap) {
                Ok(value) => Value::hash(&value, &mut hasher),
                Err(_) => item.hash(&mut hasher),
            }
        }
        hasher.finish()
    }
}

fn check(reply: &mut Reply, schema: Schema) -> Result<(), Error> {
    match reply.check(Expected::Page(schema))? {
        Verdict::Incomplete => Err(reply.undecodable(&"$: has too little of a page")),
        _ => Ok(()),
    }
}
