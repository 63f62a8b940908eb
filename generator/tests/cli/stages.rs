//! The order of the generator's stages, which `docs/architecture.md` describes.

use std::fs;
use std::path::Path;

/// A stage may use only those before it.
const ORDER: &str = "text diagnostic embedded document lock config model lower modules matching \
    merge plan naming sdk emit manifest pipeline diff output fetch cli";

/// Each file of a stage but its tests, with its code.
fn sources(path: &Path) -> Vec<(String, String)> {
    if path.file_stem().unwrap() == "tests" {
        return Vec::new();
    }
    if let Ok(entries) = fs::read_dir(path) {
        return entries
            .flat_map(|it| sources(&it.unwrap().path()))
            .collect();
    }
    let text = fs::read_to_string(path).unwrap();
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    vec![(path.display().to_string(), code.into())]
}

/// The first segment of each path from the crate's root, as in `crate::a::B` and `crate::{a, b::C}`.
/// `super::` counts too, since from a stage's top file it leads to the root.
fn roots(code: &str, is_top: bool) -> Vec<&str> {
    let parent = if is_top { "super::" } else { "super::super::" };
    let paths = code
        .split("crate::")
        .skip(1)
        .chain(code.split(parent).skip(1));
    let lists = paths.map(|rest| match rest.strip_prefix('{') {
        Some(group) => group.split(';').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    let is_end = |c: char| !c.is_alphanumeric() && c != '_';
    let segments = lists.flatten().map(|it| it.trim().split(is_end).next());
    segments.flatten().collect()
}

#[test]
fn no_stage_uses_a_later_one() {
    let order: Vec<_> = ORDER.split(' ').collect();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src")).unwrap() {
        let path = entry.unwrap().path();
        let stage = path.file_stem().unwrap().to_str().unwrap();
        if ["lib", "main", "testing"].contains(&stage) {
            continue;
        }
        let position = order.iter().position(|it| *it == stage);
        let later = &order[position.unwrap_or_else(|| panic!("`{stage}` has no place")) + 1..];
        for (file, code) in sources(&path) {
            let is_top = path.is_file() || Path::new(&file) == path.join("mod.rs");
            let used = roots(&code, is_top)
                .into_iter()
                .find(|it| later.contains(it));
            assert_eq!(used, None, "{file} uses a later stage");
        }
    }
}

#[test]
fn every_form_of_import_is_seen() {
    let code = "use crate::plan::Plan; use crate::{emit, sdk::Sdk}; super::diff::compare();";
    assert_eq!(roots(code, true), ["plan", "emit", "sdk", "diff"]);
}
