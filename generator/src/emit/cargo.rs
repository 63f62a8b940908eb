//! `Cargo.toml` and `rustfmt.toml`.

use std::collections::BTreeMap;

use super::source::header;
use crate::config::Tls;
use crate::sdk::Sdk;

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

/// The dependencies that give reqwest this TLS, if it is not reqwest's default.
fn reqwest_with(tls: Tls) -> Option<String> {
    let (feature, provider) = match tls {
        Tls::Rustls => return None,
        Tls::RustlsRing => (
            "rustls-no-provider",
            "\nrustls = { version = \"0.23\", default-features = false, features = [\"ring\", \"std\"] }",
        ),
        Tls::Native => ("native-tls", ""),
    };
    let features = [
        "charset",
        "http2",
        "multipart",
        "stream",
        "system-proxy",
        feature,
    ];
    Some(format!(
        "reqwest = {{ version = \"0.13\", default-features = false, features = {features:?} }}{provider}"
    ))
}

/// `runtime` is the text of the runtime's `[dependencies]` and `[features]`.
pub fn file(sdk: &Sdk, runtime: &str) -> String {
    let package = &sdk.package;
    let settings = &package.settings.package;
    let description = format!("A client for {}", sdk.api.title);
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
    let mut lines = vec![format!("# {}\n\n[package]", header())];
    lines.extend(
        details
            .iter()
            .filter_map(|(key, value)| Some(format!("{key} = {}", quoted((*value)?)))),
    );
    lines.extend(
        (!settings.keywords.is_empty()).then(|| format!("keywords = {}", list(&settings.keywords))),
    );
    lines.extend(settings.publish.iter().map(|it| format!("publish = {it}")));
    lines.push(
        "categories = [\"api-bindings\"]\n\n[package.metadata.docs.rs]\nall-features = true\n"
            .into(),
    );

    let runtime = if package.settings.document.exact_numbers {
        &runtime.replace(
            "\"float_roundtrip\"",
            "\"arbitrary_precision\", \"float_roundtrip\"",
        )
    } else {
        runtime
    };
    let (dependencies, features) = runtime.split_once("[features]").unwrap_or((runtime, ""));
    lines.extend(dependencies.trim().lines().map(|line| {
        let other = reqwest_with(settings.tls).filter(|_| line.starts_with("reqwest = "));
        other.unwrap_or_else(|| line.into())
    }));
    let mut added = BTreeMap::new();
    for extension in package.extensions.iter().map(|it| it.settings) {
        for (name, version) in &extension.dependencies {
            let (version, optional) = (quoted(version), extension.feature.is_some());
            added.insert(
                name,
                format!("{name} = {{ version = {version}, optional = {optional} }}"),
            );
        }
    }
    lines.extend(added.into_values());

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
    format!("# {}\ndisable_all_formatting = true\n", header())
}
