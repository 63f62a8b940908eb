//! Matching a document's pattern. The generator has translated it for regex-lite, which never
//! backtracks, so no text can hang a call.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use regex_lite::Regex;

use crate::runtime::lock;

/// Whether `pattern` matches somewhere in `text`. `None` if it is no valid pattern.
pub fn matches(pattern: &'static str, text: &str) -> Option<bool> {
    type Compiled = HashMap<&'static str, Option<Arc<Regex>>>;
    static COMPILED: LazyLock<Mutex<Compiled>> = LazyLock::new(Mutex::default);
    let compile = || Regex::new(pattern).ok().map(Arc::new);
    let regex = lock(&COMPILED)
        .entry(pattern)
        .or_insert_with(compile)
        .clone()?;
    Some(regex.is_match(text))
}
