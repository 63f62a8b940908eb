//! Writing JSON pointers.

/// Adds a key to a JSON pointer.
pub fn push_token(mut pointer: String, key: &str) -> String {
    pointer.push('/');
    if key.contains(['~', '/']) {
        pointer.push_str(&key.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(key);
    }
    pointer
}

pub fn pointer_to(keys: &[&str]) -> String {
    keys.iter().copied().fold(String::new(), push_token)
}

/// The way from the root to a value.
pub enum Trail<'a> {
    Root,
    Key(&'a Trail<'a>, &'a str),
    Index(&'a Trail<'a>, usize),
}

impl Trail<'_> {
    pub fn pointer(&self) -> String {
        match self {
            Self::Root => String::new(),
            Self::Key(parent, key) => push_token(parent.pointer(), key),
            Self::Index(parent, index) => format!("{}/{index}", parent.pointer()),
        }
    }
}
