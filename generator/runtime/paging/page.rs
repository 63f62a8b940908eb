//! Finding the items in a reply, and refusing a reply that is not a page.

use std::fmt::Display;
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
    /// What it was asked for by.
    pub position: String,
    pub reply: Reply,
    text: String,
    /// Where `text` has each item.
    items: Vec<Range<usize>>,
    /// The JSON path of the list, or of the one item that came in its place.
    path: String,
    is_list: bool,
    /// Whether the reply is one item, with no page around it.
    pub is_lone_item: bool,
}

impl Page {
    /// Only the first reply of a list can be a lone item.
    pub fn read(
        mut reply: Reply,
        paging: &Paging,
        position: String,
        is_first: bool,
    ) -> Result<Self, Error> {
        let text = match reply.status() {
            204 => "null".into(),
            _ => String::from_utf8_lossy(reply.json_text()?).into_owned(),
        };
        let json = RawJson::new(&text);
        let (schema, mut pointer) = if paging.bare_list && json.is_list() {
            (Schema::List(paging.item), "")
        } else {
            ((paging.page)(), paging.items)
        };
        let checked = check(&mut reply, schema);
        let is_lone_item = checked.is_err()
            && (is_first && paging.lone_item && json.is_object() && !json.is_empty())
            && check(&mut reply, (paging.item)()).is_ok();
        if is_lone_item {
            pointer = "";
        } else {
            checked?;
        }
        match serde_json::from_str::<IgnoredAny>(&text) {
            Err(_) if text.is_empty() => return Err(reply.undecodable(&"the body is empty")),
            parsed => parsed.map_err(|cause| reply.undecodable(&cause))?,
        };

        let (list, path) = (
            json.pointer(pointer),
            format!("${}", pointer.replace('/', ".")),
        );
        let items = match list {
            Some(list) if list.is_list() || list.is_null() => list.items(usize::MAX),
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
            is_list: list.is_some_and(RawJson::is_list),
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

    pub fn path_of(&self, index: impl Display) -> String {
        if self.is_list {
            return format!("{}[{index}]", self.path);
        }
        self.path.clone()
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
