//! Names from a manifest go into code and paths, so each must be one that a run could have given.

use super::Manifest;
use crate::document::pointer_to;
use crate::text::{checked_crate_name, is_feature_name, is_pascal_name, is_snake_name};

/// A JSON pointer, and what is wrong there.
type Fault = (String, String);

/// The method in `people().get_person`, without what escapes a keyword.
pub fn method_in(listed: &str) -> Option<&str> {
    let method = listed.split_once("().")?.1.trim_start_matches("r#");
    Some(method.strip_suffix('_').unwrap_or(method))
}

pub fn check(manifest: &Manifest) -> Result<(), Fault> {
    let is_in_crate = |path: &str| {
        path.split_once("::")
            .is_some_and(|both| is_type_path(both.1))
    };
    each(is_in_crate, &manifest.schemas, &["schemas"])?;
    for (key, entry) in &manifest.operations {
        let is_method = |listed: &str| method_in(listed).is_some_and(is_snake_name);
        each(
            is_method,
            entry.method.iter().map(|name| ("method", name)),
            &["operations", key],
        )?;
    }

    let lock = &manifest.lock;
    if let Some(name) = &lock.crate_name {
        checked_crate_name(name).map_err(|why| ("/lock/crate".into(), why))?;
    }
    each(is_snake_name, &lock.modules, &["lock", "modules"])?;
    each(is_feature_name, &lock.features, &["lock", "features"])?;
    each(
        is_type_path,
        lock.types.keys().zip(lock.types.keys()),
        &["lock", "types"],
    )?;
    for (path, locked) in &lock.types {
        let is_member = |name: &str| is_snake_name(name) || is_pascal_name(name);
        each(
            is_member,
            &locked.members,
            &["lock", "types", path, "members"],
        )?;
        each(
            is_pascal_name,
            &locked.variants,
            &["lock", "types", path, "variants"],
        )?;
    }
    for (key, locked) in &lock.operations {
        let place = ["lock", "operations", key, "inputs"];
        let batch = locked
            .batch_method
            .iter()
            .map(|name| ("batch_method", name));
        each(
            is_snake_name,
            batch.chain([("method", &locked.method)]),
            &place[..3],
        )?;
        let reply = locked.reply.iter().map(|name| ("reply", name));
        each(
            is_pascal_name,
            reply.chain([("call", &locked.call)]),
            &place[..3],
        )?;
        each(is_snake_name, &locked.inputs, &place)?;
    }
    Ok(())
}

/// Checks the names that the object at `place` has under these keys.
fn each<'a>(
    is_valid: fn(&str) -> bool,
    names: impl IntoIterator<Item = (impl AsRef<str>, &'a String)>,
    place: &[&str],
) -> Result<(), Fault> {
    let Some((key, name)) = names.into_iter().find(|(_, name)| !is_valid(name)) else {
        return Ok(());
    };
    let pointer = pointer_to(&[place, &[key.as_ref()]].concat());
    Err((pointer, format!("{name:?} is not a Rust name")))
}

fn is_type_path(path: &str) -> bool {
    path.split_once("::")
        .is_some_and(|(module, name)| is_snake_name(module) && is_pascal_name(name))
}
