//! A change, where it is, and what it breaks.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::BitOr;

use serde::Serialize;

use crate::model::Direction;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Change {
    pub product: String,
    pub subject: String,
    pub part: Option<String>,
    pub kind: Kind,
    /// Whatever comes from a document is in a code span, so this is Markdown and plain text alike.
    pub text: String,
}

#[derive(Default)]
pub struct Effect {
    pub breaks: Breaks,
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
#[derive(Clone)]
pub struct Place {
    pub product: String,
    /// A Rust name: `people().get_person`, `people::Person.city` or `people::Gender::Female`.
    pub subject: String,
    /// A parameter, body or reply of the subject.
    pub part: Option<String>,
    /// None for a type that no operation uses.
    pub direction: Option<Direction>,
    /// An operation that leads here, where the Rust type stands for several schemas.
    pub through: Option<String>,
    /// The operation that the walk started from.
    pub start: Option<String>,
}

impl Place {
    pub fn new(product: &str, subject: &str) -> Self {
        Self {
            product: product.into(),
            subject: subject.into(),
            part: None,
            direction: None,
            through: None,
            start: None,
        }
    }

    pub fn client() -> Self {
        Self::new("client", "Client")
    }

    pub fn member(&self, separator: &str, name: &str) -> Self {
        Self {
            subject: format!("{}{separator}{name}", self.subject),
            ..self.clone()
        }
    }

    pub fn part(&self, part: impl Into<String>, direction: Direction) -> Self {
        Self {
            part: Some(part.into()),
            direction: Some(direction),
            ..self.clone()
        }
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

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Breaks(u8);

impl Breaks {
    pub const NOTHING: Self = Self(0);
    /// A program may no longer compile once the crate is generated again.
    pub const CODE: Self = Self(1);
    /// What a program sends today may be refused.
    pub const REQUESTS: Self = Self(2);
    /// What a program receives may be unreadable, or lack what it relies on.
    pub const REPLIES: Self = Self(4);
    /// The crate no longer guards against a double send, a false success, a bad request or a leak.
    pub const SAFEGUARDS: Self = Self(8);

    /// In the order of their bits.
    pub const NAMES: [&str; 4] = ["code", "requests", "replies", "safeguards"];

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    pub fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::NOTHING }
    }

    pub fn names(self) -> Vec<&'static str> {
        let bits = Self::NAMES.into_iter().zip(0..);
        let present = bits.filter(|(_, bit)| self.0 & (1 << bit) != 0);
        present.map(|(name, _)| name).collect()
    }
}

impl BitOr for Breaks {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// What became of one entry of a list.
pub enum Fate<T> {
    Removed(T),
    Kept(T, T),
    Added(T),
}

/// The `words` with a separator between them, or `None` if there are none.
pub fn listed(words: impl IntoIterator<Item = String>, separator: &str) -> Option<String> {
    let words: Vec<_> = words.into_iter().collect();
    (!words.is_empty()).then(|| words.join(separator))
}

/// Pairs the entries of two lists by key, whatever their order.
pub fn fates<T, K: Ord>(
    old: impl IntoIterator<Item = T>,
    new: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Fate<T>> {
    let mut pairs = BTreeMap::<K, (Option<T>, Option<T>)>::new();
    for entry in old {
        pairs.insert(key(&entry), (Some(entry), None));
    }
    for entry in new {
        let pair = pairs.entry(key(&entry)).or_default();
        pair.1 = Some(entry);
    }
    let fates = pairs.into_values().filter_map(|pair| match pair {
        (Some(old), Some(new)) => Some(Fate::Kept(old, new)),
        (old, new) => old.map(Fate::Removed).or(new.map(Fate::Added)),
    });
    fates.collect()
}

/// An old value and a new one, as a report writes them. Either may be absent.
pub type Values = [Option<String>; 2];

/// "`what` changed from `a` to `b`".
pub fn changed(what: &str, [old, new]: Values) -> String {
    match (old, new) {
        (Some(old), Some(new)) => format!("{what} changed from {old} to {new}"),
        (None, Some(new)) => format!("{what} is now {new}"),
        (Some(old), None) => format!("{what} is no longer {old}"),
        (None, None) => format!("{what} changed"),
    }
}
