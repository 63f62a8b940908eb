//! The crate's `README.md`.

use super::inline::code;
use super::source::header;
use crate::model::Api;
use crate::plan::Package;

pub fn file(api: &Api, package: &Package<'_>) -> String {
    let rows = api.module_ids().skip(1).map(|id| {
        let module = api.module(id);
        let operations = api
            .operations
            .iter()
            .filter(|operation| operation.module == id)
            .count();
        format!(
            "| `{}` | `{}::{}` | {operations} |\n",
            module.feature,
            package.ident(),
            module.name
        )
    });
    format!(
        "<!-- {} -->\n\n# {}\n\nA client for {}, version {}.\n\
         Start from `Client::builder()` or `Client::from_env()`; `cargo doc --open` shows the rest.\n\n\
         | Feature | Module | Operations |\n|---|---|---|\n{}\n\
         `full` turns on every product, `blocking` adds calls without async, and `chrono` adds\n\
         conversions for timestamps.\n{}",
        header(),
        package.name,
        code(&api.title),
        code(&api.version),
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
