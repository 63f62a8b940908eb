//! Schema keys that have a hash in them.
//!
//! Infobip's document is merged from many, and keeps their schemas apart by a hash of where each
//! comes from: `<64 hex digits>.Person`. The hash can change while the schema stays the same.

use crate::text::without_hex_runs;

/// A schema's key, or the id of a type inside that schema, taken apart.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Key {
    /// The hash that it starts with, and the separator after that.
    pub namespace: Option<String>,
    /// The key without its hash.
    pub bare: String,
}

impl Key {
    pub fn of(key: &str) -> Self {
        let bare = without_hex_runs(key);
        let namespace = key.strip_suffix(&bare).filter(|hash| !hash.is_empty());
        Self {
            namespace: namespace.map(String::from),
            bare,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Key;

    #[test]
    fn only_a_leading_hash_is_a_namespace() {
        let hash = "d0ee".repeat(16) + ".";
        for (key, namespace, bare) in [
            (
                format!("{hash}Person/tags[]"),
                Some(&*hash),
                "Person/tags[]",
            ),
            (format!("/responses/{hash}Gone"), None, "/responses/Gone"),
            ("cafe.Person".into(), None, "cafe.Person"),
        ] {
            let key = Key::of(&key);
            assert_eq!((key.namespace.as_deref(), &*key.bare), (namespace, bare));
        }
    }
}
