//! The values of a configuration that no document could make right.

use std::collections::HashMap;

use super::{Names, Settings, split_pin};
use crate::embedded;
use crate::text::{BUILT_IN_FEATURES, is_feature_name, is_pascal_name, is_snake_name};

/// The letters that may end a directive of jiff's `strftime`, and the `%` that escapes itself.
const DIRECTIVES: &str = "%AaBbCcDdeFfGgHhIjklMmNnPpQqRrSsTtUuVWwXxYyZz";

/// A key, and what is wrong with its value.
type Fault = (String, String);

pub fn faults(settings: &Settings) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut check = |key: &str, values: &[String], is_valid: fn(&str) -> bool, expected: &str| {
        let invalid = values.iter().filter(|value| !is_valid(value));
        faults.extend(invalid.map(|value| (key.into(), format!("{value:?} is not {expected}"))));
    };
    let service = &settings.service;
    check(
        "crate.version",
        settings.package.version.as_slice(),
        |it| semver::Version::parse(it).is_ok(),
        "a version such as \"1.0.0\"",
    );
    check(
        "service.base_url",
        service.base_url.as_slice(),
        |it| {
            ["https://", "http://", "/"]
                .iter()
                .any(|start| it.starts_with(start))
        },
        "a URL that starts with https://, http:// or /",
    );
    check(
        "service.timestamp_format",
        service.timestamp_format.as_slice(),
        is_time_format,
        "a strftime format: a `%` in it starts no directive",
    );
    for (key, pointers) in [
        ("service.error_message", &service.error_message),
        ("service.error_code", &service.error_code),
        ("service.error_violations", &service.error_violations),
    ] {
        let is_pointer = |it: &str| it.is_empty() || it.starts_with('/');
        check(
            key,
            pointers,
            is_pointer,
            "a JSON pointer, which starts with `/`",
        );
    }
    check(
        "names.words",
        &settings.names.words,
        |it| {
            it.starts_with(|c: char| c.is_ascii_uppercase())
                && it.chars().all(|c| c.is_ascii_alphanumeric())
        },
        "a word of a type's name: use ASCII letters and digits, a capital first",
    );
    for (name, extension) in &settings.extensions {
        check(
            &format!("extensions.{name}.feature"),
            extension.feature.as_slice(),
            |it| is_feature_name(it) && !BUILT_IN_FEATURES.contains(&it),
            "free for a feature: use letters, digits, `-` and `_`, and no name that every crate has",
        );
    }
    for (name, view) in &settings.views {
        let names: Vec<_> = view.members.keys().chain(&view.check).cloned().collect();
        let key = format!("views.{name}");
        check(&key, &names, is_snake_name, "a name in snake_case");
    }
    let is_list = |it: &toml::Value| {
        it.as_array()
            .is_some_and(|it| it.iter().all(toml::Value::is_str))
    };
    if let Some(value) = settings
        .package
        .publish
        .as_ref()
        .filter(|it| !it.is_bool() && !is_list(it))
    {
        let cause = format!("{value} is not `true`, `false` or a list of registries");
        faults.push(("crate.publish".into(), cause));
    }
    faults.extend(dependency_faults(settings));
    faults.extend(pin_faults(&settings.names));
    faults
}

fn pin_faults(names: &Names) -> Vec<Fault> {
    let mut faults = Vec::new();
    for (key, pin) in &names.types {
        if !is_pascal_name(split_pin(pin).1) {
            let cause = format!("`{pin}` is not `Name` or `module::Name`");
            faults.push((format!("names.types.{key:?}"), cause));
        }
    }
    for (table, pins) in [("methods", &names.methods), ("modules", &names.modules)] {
        for (key, pin) in pins.iter().filter(|(_, pin)| !is_snake_name(pin)) {
            let cause = format!("`{pin}` is not a name in snake_case");
            faults.push((format!("names.{table}.{key:?}"), cause));
        }
    }
    faults
}

fn is_time_format(format: &str) -> bool {
    let mut chars = format.chars();
    while chars.any(|c| c == '%') {
        let directive = chars.find(|c| !c.is_ascii_digit() && !"_-^#.:".contains(*c));
        if !directive.is_some_and(|it| DIRECTIVES.contains(it)) {
            return false;
        }
    }
    true
}

fn dependency_faults(settings: &Settings) -> Vec<Fault> {
    let mut faults = Vec::new();
    let mut first_uses = HashMap::new();
    for (extension, it) in &settings.extensions {
        for (name, version) in &it.dependencies {
            let terms = (version, it.feature.is_some());
            let (first, first_terms) = *first_uses.entry(name).or_insert((extension, terms));
            let cause = if !is_feature_name(name) || name.starts_with(|c: char| c.is_ascii_digit())
            {
                "this is not a crate's name".into()
            } else if is_runtime_dependency(name) {
                "every generated crate has this dependency; use it without listing it".into()
            } else if let Err(cause) = semver::VersionReq::parse(version) {
                format!("{version:?} is not a version requirement: {cause}")
            } else if terms != first_terms {
                format!(
                    "`{first}` has it too, so the versions must be equal, and both or neither have a `feature`"
                )
            } else {
                continue;
            };
            faults.push((format!("extensions.{extension}.dependencies.{name}"), cause));
        }
    }
    faults
}

fn is_runtime_dependency(name: &str) -> bool {
    let lists = embedded::runtime().filter(|(path, _)| *path == "dependencies.toml");
    let lines = lists.flat_map(|(_, text)| text.lines().take_while(|it| it.trim() != "[features]"));
    lines
        .filter_map(|line| line.split_once(" = "))
        .any(|(listed, _)| listed.replace('-', "_") == name.replace('-', "_"))
}
