//! What differs between two generated crates, found without any of the code of `diff`.

use std::collections::{BTreeMap, BTreeSet};

use super::super::surface;

pub type Files = BTreeMap<String, String>;

/// The files that differ apart from docs and operation ids.
pub fn differences(old: &Files, new: &Files) -> Vec<String> {
    let [old, new] = [(old, new), (new, old)].map(|(own, other)| differing(own, other));
    let paths: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    let code = |files: &Files, path| files.get(path).map(|it| bare(it));
    let paths = paths
        .into_iter()
        .filter(|it| code(&old, *it) != code(&new, *it));
    paths.cloned().collect()
}

/// What a program could write, and the safeguards, that only the old crate has.
pub fn losses(old: &Files, new: &Files) -> Vec<String> {
    let [old, new] = [(old, new), (new, old)].map(|(own, other)| {
        let mut files = differing(own, other);
        let features = files.remove("Cargo.toml").unwrap_or_default();
        files.retain(|path, _| !path.starts_with("src/runtime/"));
        let features = features
            .split("[features]")
            .nth(1)
            .unwrap_or_default()
            .lines();
        // No program names the feature of a part.
        let features = features.filter(|it| !it.starts_with('_'));
        let features =
            features.filter_map(|it| Some(format!("feature {}", it.split_once(" = ")?.0)));
        let signatures = surface::of(&files)
            .into_iter()
            .map(|it| without_argument_names(&it));
        signatures
            .chain(features)
            .chain(files.iter().flat_map(safeguards))
            .collect::<BTreeSet<_>>()
    });
    old.difference(&new).cloned().collect()
}

/// The kinds of limit that a struct or a function has only in the old crate.
pub fn lost_limits(old: &Files, new: &Files) -> Vec<String> {
    const LIMITS: [&str; 7] = [
        "MinLength(",
        "MaxLength(",
        "Minimum(",
        "Maximum(",
        "MinItems(",
        "MaxItems(",
        "Pattern(",
    ];
    let [old, new] = [(old, new), (new, old)].map(|(own, other)| {
        let mut found = BTreeSet::new();
        for text in differing(own, other).values().map(|it| bare(it)) {
            let tables = text
                .split("wire::object!(")
                .skip(1)
                .map(|it| it.split("});").next().unwrap());
            let functions = text
                .split("pubfn")
                .skip(1)
                .filter(|it| it.contains("Param::"));
            for owner in tables.chain(functions) {
                let limits = LIMITS.iter().filter(|it| owner.contains(*it));
                found.extend(limits.map(|limit| format!("{} checks {limit})", name(owner))));
            }
        }
        found
    });
    old.difference(&new).cloned().collect()
}

/// The identifier that `text` starts with.
fn name(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_')
        .next()
        .unwrap()
}

fn differing(own: &Files, other: &Files) -> Files {
    let is_code = |path: &str| path.ends_with(".rs") || path == "Cargo.toml";
    let files = own
        .iter()
        .filter(|(path, text)| is_code(path) && other.get(*path) != Some(text));
    files
        .map(|(path, text)| (path.clone(), text.clone()))
        .collect()
}

/// Without docs, operation ids, and the white space and commas that depend on a line's length.
fn bare(text: &str) -> String {
    let is_doc = |line: &str| {
        ["///", "//!", "#[doc", "alias = ", "description = "]
            .iter()
            .any(|it| line.starts_with(it))
    };
    let lines = text
        .lines()
        .map(str::trim)
        .filter(|line| !is_doc(line) && *line != ")]");
    let text = lines.collect::<String>().replace([' ', ','], "");
    // The list by which `Pacing` finds an operation has the ids too.
    let list = text
        .split_once("operations:&[")
        .and_then(|(start, rest)| Some([start, rest.split_once(']')?.1].concat()));
    let text = list.unwrap_or(text);
    let mut parts = text.split("Operation{id:\"");
    let start = parts.next().unwrap().to_owned();
    parts.fold(start, |text, it| text + it.split_once('"').unwrap().1)
}

fn without_argument_names(line: &str) -> String {
    let Some((function, arguments)) = line.split_once('(') else {
        return line.into();
    };
    let types = arguments
        .split(", ")
        .map(|it| it.split_once(": ").map_or(it, |it| it.1));
    format!("{function}({}", types.collect::<Vec<_>>().join(", "))
}

/// Each with the name of the call, method or struct that has it.
fn safeguards((path, text): (&String, &String)) -> Vec<String> {
    let module = path.split('/').nth(1).unwrap();
    let (text, mut found) = (bare(text), Vec::new());
    for call in text.split("call!(").skip(1) {
        let description = call.split("constOPERATION").nth(1).unwrap_or_default();
        if !description
            .split("};")
            .next()
            .unwrap()
            .contains("repeatable:true")
        {
            found.push(format!(
                "{} is not retried",
                call.split("impl").nth(1).map(name).unwrap()
            ));
        }
    }
    for function in text.split("pubfn").skip(1) {
        for rest in function.split("secret:true").skip(1) {
            let (_, parameter) = rest.split_once("Param::").unwrap();
            let key = parameter
                .split('"')
                .nth(1)
                .filter(|_| !parameter.starts_with("path"));
            found.push(format!(
                "{} hides {:?}",
                name(function),
                key.map(str::to_lowercase)
            ));
        }
        if function.contains("Batcher::new") && function.contains("}Some(") {
            found.push(format!("{} is judged", name(function)));
        }
    }
    for table in text.split("wire::object!(").skip(1) {
        let rows = table.split("});").next().unwrap();
        for row in rows
            .split("(\"")
            .skip(1)
            .filter(|it| it.contains("Secret)"))
        {
            found.push(format!(
                "{} hides {}",
                name(table),
                row.split('"').next().unwrap()
            ));
        }
        found.extend(
            rows.contains(".check(")
                .then(|| format!("{} is checked", name(table))),
        );
    }
    found.iter().map(|it| format!("{module}::{it}")).collect()
}
