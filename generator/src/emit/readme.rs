//! The crate's `README.md`.

use std::collections::{BTreeMap, BTreeSet};

use super::doc::code_list;
use super::source::header;
use crate::sdk::Sdk;
use crate::text::code;

pub fn file(sdk: &Sdk) -> String {
    let (package, title, version) = (&sdk.package, code(&sdk.api.title), code(&sdk.api.version));
    let mut text = format!("<!-- {} -->\n\n# {}\n\n", header(), package.name);
    text += &format!("{} {title}, version {version}.\n", sdk.offering());
    let start = if sdk.has_client() {
        "`Client::builder()` or `Client::from_env()`"
    } else {
        "a product's module"
    };
    text += &format!("Start from {start}; `cargo doc --open` shows the rest.\n\n");
    text += "| Feature | Module | Operations |\n|---|---|---|\n";
    for module in sdk.products() {
        let (feature, name, root) = (&module.feature, &module.name, &package.ident);
        let count = sdk.methods_of(module).count();
        text += &format!("| `{feature}` | `{root}::{name}` | {count} |\n");
    }
    text += "\n- `full` turns on every product.\n";
    let chosen = package.parts.present().filter(|part| part.is_chosen());
    text.extend(chosen.map(|part| format!("- `{}` adds {}.\n", part.name, part.adds)));
    let defaults = code_list(package.features.get("default").into_iter().flatten());
    if !defaults.is_empty() {
        text += &format!("\nOn by default: {defaults}.\n");
    }
    let scopes = scopes(sdk);
    if sdk.has_client() && !scopes.is_empty() {
        text += "\n## Scopes\n\nThe API key scopes that the document lists for each operation:\n\n";
        text += &scopes;
    }
    text
}

/// Operations of a product that list the same scopes share a line.
fn scopes(sdk: &Sdk) -> String {
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    for method in sdk.methods.iter().filter(|own| !own.scopes.is_empty()) {
        let scopes: BTreeSet<_> = method.scopes.iter().map(|scope| code(scope)).collect();
        let methods = groups.entry((method.module, scopes)).or_default();
        methods.insert(code(&sdk.method_path(method)));
    }
    let list = |items: BTreeSet<String>| items.into_iter().collect::<Vec<_>>().join(", ");
    let line = |((_, scopes), methods)| format!("- {}\n  for {}\n", list(scopes), list(methods));
    groups.into_iter().map(line).collect()
}
