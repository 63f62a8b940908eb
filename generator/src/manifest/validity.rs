//! Names from a manifest go into code and paths, so each must be one that a run could have given.

use serde_json::json;

use super::Manifest;
use crate::document::pointer_to;
use crate::text::{
    Form, checked_crate_name, is_feature_name, is_pascal_name, is_snake_name, malformed,
};

const NAME: &str = "a Rust name";
const FORMS: [Form; 13] = [
    ("$.schemas.*", is_path_in_crate, NAME),
    ("$.operations.*.method", is_listed_method, NAME),
    ("$.lock.crate", is_crate_name, "a crate name"),
    ("$.lock.modules.*", is_snake_name, NAME),
    ("$.lock.features.*", is_feature_name, "a feature's name"),
    ("$.lock.webhook_enums.*", is_pascal_name, NAME),
    ("$.lock.types.*.members.*", is_member, NAME),
    ("$.lock.types.*.variants.*", is_pascal_name, NAME),
    ("$.lock.operations.*.method", is_snake_name, NAME),
    ("$.lock.operations.*.batch_method", is_snake_name, NAME),
    ("$.lock.operations.*.call", is_pascal_name, NAME),
    ("$.lock.operations.*.reply", is_pascal_name, NAME),
    ("$.lock.operations.*.inputs.*", is_snake_name, NAME),
];

/// A JSON pointer, and what is wrong there.
pub fn first_fault(manifest: &Manifest) -> Option<(String, String)> {
    if let Some(path) = manifest.lock.types.keys().find(|path| !is_type_path(path)) {
        let pointer = pointer_to(&["lock", "types", path]);
        return Some((pointer, format!("{path:?} is not {NAME}")));
    }
    let (keys, cause) = malformed(&json!(manifest), &FORMS).into_iter().next()?;
    let keys: Vec<_> = keys.iter().map(String::as_str).collect();
    Some((pointer_to(&keys), cause))
}

/// The method in `people().get_person`, without what escapes a keyword.
pub fn method_in(listed: &str) -> Option<&str> {
    let method = listed.split_once("().")?.1.trim_start_matches("r#");
    Some(method.strip_suffix('_').unwrap_or(method))
}

fn is_listed_method(listed: &str) -> bool {
    method_in(listed).is_some_and(is_snake_name)
}

fn is_crate_name(name: &str) -> bool {
    checked_crate_name(name).is_ok()
}

fn is_member(name: &str) -> bool {
    is_snake_name(name) || is_pascal_name(name)
}

fn is_path_in_crate(path: &str) -> bool {
    is_type_path(path.split_once("::").unwrap_or_default().1)
}

fn is_type_path(path: &str) -> bool {
    let (module, name) = path.split_once("::").unwrap_or_default();
    is_snake_name(module) && is_pascal_name(name)
}
