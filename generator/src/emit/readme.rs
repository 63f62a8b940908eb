//! The crate's `README.md`.

use std::collections::{BTreeMap, BTreeSet};

use super::source::header;
use crate::sdk::{Package, Sdk};
use crate::text::code;

pub fn file(sdk: &Sdk) -> String {
    let package = &sdk.package;
    let rows = sdk.products().iter().map(|module| {
        let count = sdk
            .methods
            .iter()
            .filter(|method| method.module == module.id)
            .count();
        let (feature, name, root) = (&module.feature, &module.name, &package.ident);
        format!("| `{feature}` | `{root}::{name}` | {count} |\n")
    });
    let (start, scopes) = if sdk.has_client() {
        let start = "`Client::builder()` or `Client::from_env()`";
        (start, scopes(sdk))
    } else {
        ("a product's module", String::new())
    };
    let chosen = package.parts.present().filter(|part| part.is_chosen());
    let chosen = chosen.map(|part| format!("- `{}` adds {}.\n", part.name, part.adds));
    format!(
        "<!-- {} -->\n\n# {}\n\n{} {}, version {}.\n\
         Start from {start}; `cargo doc --open` shows the rest.\n\n\
         | Feature | Module | Operations |\n|---|---|---|\n{}\n\
         - `full` turns on every product.\n{}{}{scopes}",
        header(),
        package.name,
        sdk.offering(),
        code(&sdk.api.title),
        code(&sdk.api.version),
        rows.collect::<String>(),
        chosen.collect::<String>(),
        defaults(package),
    )
}

/// Operations of a product that list the same scopes share a line.
fn scopes(sdk: &Sdk) -> String {
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    for method in sdk
        .methods
        .iter()
        .filter(|method| !method.scopes.is_empty())
    {
        let scopes: BTreeSet<_> = method.scopes.iter().map(|scope| code(scope)).collect();
        let methods = groups.entry((method.module, scopes)).or_default();
        methods.insert(code(&sdk.method_path(method)));
    }
    let list = |items: BTreeSet<String>| items.into_iter().collect::<Vec<_>>().join(", ");
    let line = |((_, scopes), methods)| format!("- {}\n  for {}\n", list(scopes), list(methods));
    match groups.into_iter().map(line).collect::<String>() {
        lines if lines.is_empty() => lines,
        lines => format!(
            "\n## Scopes\n\nThe API key scopes that the document lists for each operation:\n\n{lines}"
        ),
    }
}

fn defaults(package: &Package<'_>) -> String {
    let features = package.features.get("default").into_iter().flatten();
    let names: Vec<_> = features.map(|name| code(name)).collect();
    if names.is_empty() {
        return String::new();
    }
    format!("\nOn by default: {}.\n", names.join(", "))
}
