//! JSON pointers.

use serde_json::Value;

/// Adds a key to a JSON pointer.
pub fn push_token(mut pointer: String, key: &str) -> String {
    pointer.push('/');
    if key.bytes().any(|byte| byte == b'~' || byte == b'/') {
        return pointer + &key.replace('~', "~0").replace('/', "~1");
    }
    pointer + key
}

pub fn pointer_to(keys: &[&str]) -> String {
    keys.iter().copied().fold(String::new(), push_token)
}

/// The key or the index that one token of a pointer stands for.
pub fn unescape(token: &str) -> String {
    token.replace("~1", "/").replace("~0", "~")
}

/// The way from the root to a value. It costs nothing until its pointer is asked for.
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

    /// Visits `value`, which stands here, and every value inside it.
    pub fn walk(&self, value: &Value, visit: &mut impl FnMut(&Trail, &Value)) {
        visit(self, value);
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            Trail::Index(self, index).walk(item, visit);
        }
        for (key, inner) in value.as_object().into_iter().flatten() {
            Trail::Key(self, key).walk(inner, visit);
        }
    }
}
