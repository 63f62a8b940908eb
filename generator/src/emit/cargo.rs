//! The files of a crate that are not Rust.

use std::collections::BTreeMap;

use super::inline::code;
use super::source::MARK;
use crate::model::Api;
use crate::plan::Package;

/// What the runtime's code needs, and the generator's too.
const RUST_VERSION: &str = env!("CARGO_PKG_RUST_VERSION");

fn quoted(text: &str) -> String {
    toml::Value::from(text).to_string()
}

fn list(items: &[String]) -> String {
    let items: Vec<_> = items.iter().map(|item| quoted(item)).collect();
    match items.join(", ") {
        line if line.len() < 80 => format!("[{line}]"),
        _ => format!("[\n    {},\n]", items.join(",\n    ")),
    }
}

/// `runtime` is the text of the runtime's `[dependencies]` and `[features]`.
pub fn manifest(api: &Api, package: &Package<'_>, runtime: &str) -> String {
    let settings = &package.settings.package;
    let description = format!("A client for {}", api.title);
    let details = [
        ("name", Some(&package.name[..])),
        ("version", settings.version.as_deref().or(Some("0.1.0"))),
        ("edition", Some("2024")),
        ("rust-version", Some(RUST_VERSION)),
        (
            "description",
            settings.description.as_deref().or(Some(&description)),
        ),
        ("license", settings.license.as_deref()),
        ("repository", settings.repository.as_deref()),
        ("readme", Some("README.md")),
    ];
    let mut lines = vec![format!("# {MARK}\n\n[package]")];
    lines.extend(
        details
            .iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}", quoted((*value)?)))),
    );
    lines.extend(
        (!settings.keywords.is_empty()).then(|| format!("keywords = {}", list(&settings.keywords))),
    );
    lines.push(
        "categories = [\"api-bindings\"]\n\n[package.metadata.docs.rs]\nall-features = true\n"
            .into(),
    );

    let (dependencies, features) = runtime.split_once("[features]").unwrap_or((runtime, ""));
    lines.push(dependencies.trim().into());
    let extensions = package
        .extensions
        .iter()
        .map(|extension| extension.settings);
    let added = extensions.flat_map(|it| {
        it.dependencies
            .iter()
            .map(|(name, version)| (name, (version, it.feature.is_some())))
    });
    lines.extend(
        BTreeMap::from_iter(added)
            .into_iter()
            .map(|(name, (version, is_optional))| {
                format!(
                    "{name} = {{ version = {}, optional = {is_optional} }}",
                    quoted(version)
                )
            }),
    );

    lines.push(format!("\n[features]\n{}", features.trim()));
    lines.extend(
        package
            .features
            .iter()
            .map(|(name, enables)| format!("{name} = {}", list(enables))),
    );
    lines.join("\n") + "\n"
}

pub fn rustfmt() -> String {
    format!("# {MARK}\ndisable_all_formatting = true\n")
}

pub fn readme(api: &Api, package: &Package<'_>) -> String {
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
        "<!-- {MARK} -->\n\n# {}\n\nA client for {}, version {}.\n\
         Start from `Client::builder()` or `Client::from_env()`; `cargo doc --open` shows the rest.\n\n\
         | Feature | Module | Operations |\n|---|---|---|\n{}\n\
         `full` turns on every product, `blocking` adds calls without async, and `chrono` adds\n\
         conversions for timestamps.\n",
        package.name,
        code(&api.title),
        code(&api.version),
        rows.collect::<String>(),
    )
}
