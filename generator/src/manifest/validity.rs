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
    for (key, path) in &manifest.schemas {
        let is_in_crate = |it: &str| it.split_once("::").is_some_and(|(_, it)| is_type_path(it));
        expect(is_in_crate, path, &["schemas", key])?;
    }
    for (key, entry) in &manifest.operations {
        if let Some(listed) = &entry.method {
            let is_method = |it: &str| method_in(it).is_some_and(is_snake_name);
            expect(is_method, listed, &["operations", key, "method"])?;
        }
    }

    let lock = &manifest.lock;
    if let Some(name) = &lock.crate_name {
        checked_crate_name(name).map_err(|why| ("/lock/crate".into(), why))?;
    }
    for (tag, name) in &lock.modules {
        expect(is_snake_name, name, &["lock", "modules", tag])?;
    }
    for (tag, name) in &lock.features {
        expect(is_feature_name, name, &["lock", "features", tag])?;
    }
    for (path, locked) in &lock.types {
        expect(is_type_path, path, &["lock", "types", path])?;
        for name in &locked.better_names {
            expect(
                is_pascal_name,
                name,
                &["lock", "types", path, "better_names"],
            )?;
        }
        for (key, name) in &locked.members {
            let is_member = |it: &str| is_snake_name(it) || is_pascal_name(it);
            expect(is_member, name, &["lock", "types", path, "members", key])?;
        }
    }
    for (key, locked) in &lock.operations {
        let at = |field| ["lock", "operations", key, field];
        expect(is_snake_name, &locked.method, &at("method"))?;
        expect(is_pascal_name, &locked.call, &at("call"))?;
        if let Some(name) = &locked.batch_method {
            expect(is_snake_name, name, &at("batch_method"))?;
        }
        if let Some(name) = &locked.reply {
            expect(is_pascal_name, name, &at("reply"))?;
        }
        for (first, names) in &locked.better_names {
            let is_like_first = if is_pascal_name(first) {
                is_pascal_name
            } else {
                is_snake_name
            };
            for name in names {
                expect(is_like_first, name, &at("better_names"))?;
            }
        }
        for (id, name) in &locked.inputs {
            expect(
                is_snake_name,
                name,
                &["lock", "operations", key, "inputs", id],
            )?;
        }
    }
    Ok(())
}

fn expect(is_valid: fn(&str) -> bool, name: &str, keys: &[&str]) -> Result<(), Fault> {
    if is_valid(name) {
        Ok(())
    } else {
        Err((pointer_to(keys), format!("{name:?} is not a Rust name")))
    }
}

fn is_type_path(path: &str) -> bool {
    path.split_once("::")
        .is_some_and(|(module, name)| is_snake_name(module) && is_pascal_name(name))
}
