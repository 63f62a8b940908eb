//! The items of a page, each as the JSON text that it came in.
//!
//! A parsed value would not do, since parsing may round a number.

use serde::de::IgnoredAny;

use super::content::json_path;

pub struct Listed {
    /// The path of the list. `None` if the reply was one item in place of a page.
    path: Option<String>,
    pub items: Vec<Vec<u8>>,
}

impl Listed {
    /// `page` is valid JSON. Without a list at `pointer`, it is the list or the one item itself.
    pub fn of(page: &[u8], pointer: &str) -> Self {
        let page = page.trim_ascii_start();
        let list = [pointer, ""].into_iter().find_map(|pointer| {
            let list = pointer.split('/').skip(1).try_fold(page, child)?;
            list.starts_with(b"[").then_some((pointer, list))
        });
        match list {
            Some((pointer, list)) => Self {
                path: Some(json_path(pointer)),
                items: values(list).map(Vec::from).collect(),
            },
            None => Self {
                path: None,
                items: vec![page.into()],
            },
        }
    }

    /// The path of an item, and the same without its index.
    pub fn paths(&self, index: usize) -> (String, String) {
        match &self.path {
            Some(list) => (format!("{list}[{index}]"), format!("{list}[*]")),
            None => ("$".into(), "$".into()),
        }
    }
}

/// The value that one token of a JSON pointer leads to.
fn child<'a>(json: &'a [u8], token: &str) -> Option<&'a [u8]> {
    let mut values = values(json);
    if json.starts_with(b"[") {
        return values.nth(token.parse().ok()?);
    }
    let wanted = token.replace("~1", "/").replace("~0", "~");
    let members = std::iter::from_fn(|| Some((values.next()?, values.next()?)));
    let is_wanted = |key| serde_json::from_slice::<String>(key).is_ok_and(|key| key == wanted);
    Some(members.filter(|(key, _)| is_wanted(key)).last()?.1)
}

/// The items of a list, or the keys and values of an object in turns.
fn values(json: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut rest = match json {
        [b'[' | b'{', ..] => json,
        _ => &[],
    };
    std::iter::from_fn(move || {
        // A bracket, a comma or a colon comes before each value.
        let start = rest.trim_ascii_start().get(1..)?.trim_ascii_start();
        let mut parser = serde_json::Deserializer::from_slice(start).into_iter::<IgnoredAny>();
        parser.next()?.ok()?;
        let value;
        (value, rest) = start.split_at_checked(parser.byte_offset())?;
        Some(value)
    })
}
