//! The values of a configuration that no document could make right.

use std::collections::HashMap;

use serde_json::json;
use toml::{Table, Value};

use super::{Settings, split_pin};
use crate::text::{self, BUILT_IN_FEATURES, Form, is_feature_name, is_pascal_name, is_snake_name};

/// A directive of jiff's `strftime`, or the `%` that escapes itself.
const DIRECTIVE: &str = "%[-0-9_^#.:]*[%AaBbCcDdeFfGgHhIjklMmNnPpQqRrSsTtUuVWwXxYyZz]";

const URL: &str = "a URL that starts with https://, http:// or /";
const TIME_FORMAT: &str = "a strftime format: a `%` in it starts no directive";
const POINTER: &str = "a JSON pointer, which starts with `/`";
const WORD: &str = "a word of a type's name: use ASCII letters and digits, a capital first";
const SNAKE: &str = "a name in snake_case";
const FEATURE: &str =
    "free for a feature: use letters, digits, `-` and `_`, and no name that every crate has";

const ERROR_PLACES: &str = "$.service['error_message','error_code','error_violations'].*";

const FORMS: [Form; 9] = [
    ("$.crate.version", is_version, "a version such as \"1.0.0\""),
    ("$.service.base_url", is_url, URL),
    ("$.service.timestamp_format", is_time_format, TIME_FORMAT),
    (ERROR_PLACES, is_pointer, POINTER),
    ("$.names.words.*", is_word, WORD),
    ("$.names.types.*", is_type_pin, "`Name` or `module::Name`"),
    ("$.names['methods','modules'].*", is_snake_name, SNAKE),
    ("$.operations.*.variant", is_pascal_name, "a variant's name"),
    ("$.extensions.*.feature", is_free_feature, FEATURE),
];

/// A key, and what is wrong with its value.
type Fault = (String, String);

/// `settings` were read from `table`.
pub fn faults(settings: &Settings, table: &Table) -> Vec<Fault> {
    let mut faults = dependency_faults(settings);
    for (keys, cause) in text::malformed(&json!(table), &FORMS) {
        faults.push((keys.join("."), cause));
    }
    for (name, view) in &settings.views {
        let names = view.members.keys().chain(&view.check);
        for bad in names.filter(|name| !is_snake_name(name)) {
            faults.push((format!("views.{name}"), format!("{bad:?} is not {SNAKE}")));
        }
    }
    let is_list = |list: &Vec<Value>| list.iter().all(Value::is_str);
    let is_valid = |value: &&Value| value.is_bool() || value.as_array().is_some_and(is_list);
    if let Some(bad) = (settings.package.publish.as_ref()).filter(|value| !is_valid(value)) {
        let cause = format!("{bad} is not `true`, `false` or a list of registries");
        faults.push(("crate.publish".into(), cause));
    }
    faults
}

fn is_version(text: &str) -> bool {
    semver::Version::parse(text).is_ok()
}

fn is_url(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://") || text.starts_with('/')
}

fn is_pointer(text: &str) -> bool {
    text.is_empty() || text.starts_with('/')
}

fn is_word(text: &str) -> bool {
    is_pascal_name(text) && !text.contains('_')
}

fn is_type_pin(pin: &str) -> bool {
    is_pascal_name(split_pin(pin).1)
}

fn is_free_feature(name: &str) -> bool {
    is_feature_name(name) && !BUILT_IN_FEATURES.contains(&name)
}

fn is_time_format(format: &str) -> bool {
    let directive = regex_lite::Regex::new(DIRECTIVE).expect("the expression is valid");
    !directive.replace_all(format, "").contains('%')
}

fn dependency_faults(settings: &Settings) -> Vec<Fault> {
    let (mut faults, mut first_uses) = (Vec::new(), HashMap::new());
    for (extension, own) in &settings.extensions {
        for (name, version) in &own.dependencies {
            let terms = (version, own.feature.is_some());
            let (first, first_terms) = *first_uses.entry(name).or_insert((extension, terms));
            let cause = if !text::is_crate_name(name) {
                "this is not a crate's name".into()
            } else if let Err(cause) = semver::VersionReq::parse(version) {
                format!("{version:?} is not a version requirement: {cause}")
            } else if terms != first_terms {
                let rule = "the versions must be equal, and both or neither have a `feature`";
                format!("`{first}` has it too, so {rule}")
            } else {
                continue;
            };
            faults.push((format!("extensions.{extension}.dependencies.{name}"), cause));
        }
    }
    faults
}
