//! The crate's `README.md`.

use super::source::header;
use crate::sdk::{Package, Sdk};
use crate::text::code;

pub fn file(sdk: &Sdk) -> String {
    let package = &sdk.package;
    let rows = sdk.products().iter().map(|module| {
        let count = sdk
            .methods
            .iter()
            .filter(|it| it.module == module.id)
            .count();
        let (feature, name, root) = (&module.feature, &module.name, &package.ident);
        format!("| `{feature}` | `{root}::{name}` | {count} |\n")
    });
    format!(
        "<!-- {} -->\n\n# {}\n\nA client for {}, version {}.\n\
         Start from `Client::builder()` or `Client::from_env()`; `cargo doc --open` shows the rest.\n\n\
         | Feature | Module | Operations |\n|---|---|---|\n{}\n\
         `full` turns on every product, `blocking` adds calls without async, and `chrono` adds\n\
         conversions for timestamps.\n{}",
        header(),
        package.name,
        code(&sdk.api.title),
        code(&sdk.api.version),
        rows.collect::<String>(),
        defaults(package),
    )
}

fn defaults(package: &Package<'_>) -> String {
    let features = package.features.get("default").into_iter().flatten();
    let names: Vec<_> = features.map(|name| code(name)).collect();
    if names.is_empty() {
        return String::new();
    }
    format!("\nOn by default: {}.\n", names.join(", "))
}
