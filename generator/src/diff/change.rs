//! A change, where it is, and what it breaks.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::model::Direction;

pub struct Change {
    pub product: String,
    pub subject: String,
    pub kind: Kind,
    /// Whatever comes from a document is in a code span, so this is Markdown and plain text alike.
    pub message: String,
    pub breaks: Breaks,
    /// Operations that lead to it, where the Rust type stands for several schemas.
    pub through: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Added,
    Removed,
    Renamed,
    Type,
    Required,
    Optional,
    Nullability,
    Limit,
    Default,
    Deprecation,
    Encoding,
    Address,
    Security,
    Rate,
    Behaviour,
}

/// Where a walk has come to.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Place {
    pub product: String,
    /// A Rust name: `people().get_person`, `people::Person.city` or `people::Gender::Female`.
    pub subject: String,
    /// A parameter, body or reply of the subject.
    pub part: Option<String>,
    /// At an operation, that of its request. None for a type that no operation uses.
    pub direction: Option<Direction>,
    /// The operation that the walk started from.
    pub start: Option<String>,
    /// Whether it is in a Rust type that stands for several schemas.
    pub is_shared: bool,
}

impl Place {
    pub fn new(product: &str, subject: &str) -> Self {
        Self {
            product: product.into(),
            subject: subject.into(),
            ..Self::default()
        }
    }

    pub fn client() -> Self {
        Self::new("client", "Client")
    }

    pub fn member(&self, separator: &str, name: &str) -> Self {
        let mut place = self.clone();
        place.subject.extend([separator, name]);
        place
    }

    pub fn part(&self, part: &str) -> Self {
        let mut place = self.clone();
        place.part = Some(part.into());
        place
    }

    /// The effect of allowing fewer values here: what a program sends may be refused.
    pub fn narrowed(&self) -> Breaks {
        Breaks::REQUESTS.when(self.direction == Some(Direction::Sent))
    }

    /// The effect of promising less here: a program may get what it cannot read.
    pub fn widened(&self) -> Breaks {
        Breaks::REPLIES.when(self.direction == Some(Direction::Received))
    }

    pub fn replaced(&self) -> Breaks {
        self.narrowed() | self.widened()
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq, Hash)]
    pub struct Breaks: u8 {
        /// A program may no longer compile once the crate is generated again.
        const CODE = 1;
        /// What a program sends today may be refused.
        const REQUESTS = 2;
        /// What a program receives may be unreadable, or lack what it relies on.
        const REPLIES = 4;
        /// The crate no longer guards against a double send, a false success, a bad request or a leak.
        const SAFEGUARDS = 8;
    }
}

impl Breaks {
    pub const NOTHING: Self = Self::empty();
    pub const NAMES: [&str; 4] = ["code", "requests", "replies", "safeguards"];

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NOTHING }
    }

    pub fn names(self) -> impl Iterator<Item = String> {
        self.iter_names().map(|(name, _)| name.to_lowercase())
    }
}

/// What became of one entry of a list.
pub enum Fate<T> {
    Removed(T),
    Kept(T, T),
    Added(T),
}

/// Pairs the entries of an old list and a new one by key, whatever their order.
pub fn fates<K: Ord, T>(lists: [impl Iterator<Item = (K, T)>; 2]) -> Vec<(K, Fate<T>)> {
    let [old, mut new]: [BTreeMap<_, _>; 2] = lists.map(Iterator::collect);
    let fate = |(key, old)| match new.remove(&key) {
        Some(new) => (key, Fate::Kept(old, new)),
        None => (key, Fate::Removed(old)),
    };
    let mut fates: Vec<_> = old.into_iter().map(fate).collect();
    fates.extend(new.into_iter().map(|(key, new)| (key, Fate::Added(new))));
    fates
}

/// The `words` with a separator between them, or `None` if there are none.
pub fn listed(words: impl IntoIterator<Item = impl ToString>, separator: &str) -> Option<String> {
    let words = words.into_iter().map(|word| word.to_string());
    words.reduce(|text, word| text + separator + &word)
}

/// An old value and a new one, as a report writes them. Either may be absent.
pub type Values = [Option<String>; 2];

/// "`what` changed from `a` to `b`".
pub fn changed(what: &str, values: Values) -> String {
    match values {
        [Some(old), Some(new)] => format!("{what} changed from {old} to {new}"),
        [None, Some(new)] => format!("{what} is now {new}"),
        [Some(old), None] => format!("{what} is no longer {old}"),
        [None, None] => format!("{what} changed"),
    }
}
