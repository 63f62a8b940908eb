//! What a struct remembers of the members that were repaired in it, so that it can write them back
//! as they came.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::raw::RawJson;

/// The member by which repaired JSON tells a struct where its originals are in [`REPAIRED`].
pub const ORIGINALS_KEY: &str = "$wire::originals";

thread_local! {
    /// The originals of each struct in the JSON that is being repaired, and then read.
    pub static REPAIRED: RefCell<Vec<Originals>> = const { RefCell::new(Vec::new()) };
}

/// The repaired members of one struct, by their keys. Most structs have none.
#[derive(Debug, Clone, Default)]
pub struct Originals(pub Option<Arc<BTreeMap<String, Original>>>);

#[derive(Debug, Clone)]
pub struct Original {
    /// The JSON that came. A missing member has none.
    pub came: Option<String>,
    /// What the field was given in its place. A member that was left out has none.
    pub read: Option<String>,
    /// The JSON of each value that was left out of `came`.
    pub left_out: HashSet<String>,
    /// Whether something was left out or filled in, and not only spelt another way.
    pub is_loss: bool,
}

impl Originals {
    pub const NONE: Self = Self(None);

    #[inline]
    pub fn are_under(key: &str) -> bool {
        key == ORIGINALS_KEY && REPAIRED.with_borrow(|all| !all.is_empty())
    }

    pub fn at(index: usize) -> Self {
        REPAIRED.with_borrow(|all| all.get(index).cloned().unwrap_or_default())
    }

    /// Undoes the repairs of an object that is held as plain JSON, and so needs none.
    pub fn undo(&self, object: &mut Map<String, Value>) {
        for (key, original) in self.0.iter().flat_map(|members| members.iter()) {
            let came = original.came.as_deref().map(serde_json::from_str);
            match came.and_then(Result::ok) {
                Some(came) => object.insert(key.clone(), came),
                None => object.remove(key),
            };
        }
    }
}

impl Original {
    /// The JSON to write for a member whose field now holds `now`.
    pub fn restore(&self, now: Option<&str>) -> Option<String> {
        let versions = [self.came.as_deref(), self.read.as_deref(), now];
        self.merge(versions.map(|json| json.map(RawJson::new)))
    }

    /// What came, with the changes that the program has made since it was read.
    fn merge(&self, [came, read, now]: [Option<RawJson<'_>>; 3]) -> Option<String> {
        let text = |json: RawJson<'_>| json.as_str().to_owned();
        if read.map(parsed) == now.map(parsed) {
            return came.map(text);
        }
        let (Some(came), Some(read), Some(now)) = (came, read, now) else {
            return now.map(text);
        };
        let versions = [came, read, now];
        Some(if versions.iter().all(|json| json.is_list()) {
            self.merge_lists(versions.map(|list| list.items(usize::MAX)))
        } else if versions.iter().all(|json| json.is_object()) {
            self.merge_maps(versions.map(|map| map.first_members(usize::MAX).into_iter().collect()))
        } else {
            text(now)
        })
    }

    /// Items that were left out keep their places, unless the program has put another list there.
    fn merge_lists(&self, [came, read, now]: [Vec<RawJson<'_>>; 3]) -> String {
        let earlier = came.iter().chain(&read).copied();
        let known: HashSet<_> = earlier.flat_map(marks).collect();
        let mut later = now.iter().copied().flat_map(marks);
        let is_same_list = read.is_empty() || later.any(|mark| known.contains(&mark));
        let (mut now, mut items) = (now.into_iter(), Vec::new());
        for item in came {
            let stays = is_same_list && self.left_out.contains(item.as_str());
            items.extend(if stays { Some(item) } else { now.next() });
        }
        let items: Vec<_> = items.into_iter().chain(now).map(RawJson::as_str).collect();
        format!("[{}]", items.join(","))
    }

    /// The same goes for the entries of a map.
    fn merge_maps(&self, versions: [BTreeMap<String, RawJson<'_>>; 3]) -> String {
        let [came, read, now] = &versions;
        let is_same_map = read.is_empty() || read.keys().any(|key| now.contains_key(key));
        let is_gone = |key: &&String| is_same_map && !now.contains_key(*key);
        let keys = now.keys().chain(came.keys().filter(is_gone));
        let members = keys.filter_map(|key| {
            let value = self.merge(versions.each_ref().map(|map| map.get(key).copied()))?;
            Some(format!("{}:{value}", Value::from(key.as_str())))
        });
        format!("{{{}}}", members.collect::<Vec<_>>().join(","))
    }
}

/// What an item is known by: its value or, since an object may have been edited, any one of its members.
fn marks(item: RawJson<'_>) -> Vec<Value> {
    match without_nulls(parsed(item)) {
        Value::Object(members) if !members.is_empty() => {
            let alone = |(key, value): (String, Value)| json!({ key: value });
            members.into_iter().map(alone).collect()
        }
        whole => vec![whole],
    }
}

fn without_nulls(json: Value) -> Value {
    match json {
        Value::Array(items) => items.into_iter().map(without_nulls).collect(),
        Value::Object(members) => (members.into_iter())
            .filter(|(_, value)| !value.is_null())
            .map(|(key, value)| (key, without_nulls(value)))
            .collect(),
        scalar => scalar,
    }
}

fn parsed(json: RawJson<'_>) -> Value {
    serde_json::from_str(json.as_str()).unwrap_or_default()
}
