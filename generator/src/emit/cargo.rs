//! `Cargo.toml` and `rustfmt.toml`.

use toml_edit::{Array, DocumentMut, Item, TomlError, Value, value};

use super::source::header;
use crate::config::Tls;
use crate::embedded;
use crate::sdk::{Sdk, Status};

/// What the runtime's code needs, and the generator's too.
const RUST_VERSION: &str = env!("CARGO_PKG_RUST_VERSION");
/// What every crate has.
const TABLES: &str = "[package]\n\n[package.metadata.docs.rs]\nall-features = true\n\n[dependencies]\n\n[features]\n";

pub fn file(sdk: &Sdk) -> Result<String, TomlError> {
    let mut manifest: DocumentMut = TABLES.parse()?;
    describe(sdk, &mut manifest["package"])?;

    let settings = &sdk.config.settings;
    let dependencies = &mut manifest["dependencies"];
    let table: DocumentMut = embedded::PARTS.parse()?;
    for (name, entry) in table["dependencies"].as_table().into_iter().flatten() {
        let parts = sdk.package.parts.present();
        let users = parts.filter(|part| part.dependencies.iter().any(|own| own == name));
        if let Some(status) = users.map(|part| part.status).max() {
            dependencies[name] = entry.clone();
            set_optional(&mut dependencies[name], status == Status::Gated);
        }
    }
    if sdk.has_client() {
        choose_tls(dependencies, settings.package.tls);
    }
    if settings.document.exact_numbers {
        add_features(&mut dependencies["serde_json"], ["arbitrary_precision"]);
    }
    for extension in &sdk.package.extensions {
        let is_optional = extension.settings.feature.is_some();
        for (name, version) in &extension.settings.dependencies {
            add_dependency(dependencies, name, version, is_optional);
        }
    }

    let dependencies = dependencies.clone();
    // Cargo refuses a feature that turns on a dependency which is always there.
    let needed = |entry: &String| {
        let Some(name) = entry.strip_prefix("dep:") else {
            return Some(entry.clone());
        };
        let name = listed_name(&dependencies, name);
        is_switched(dependencies.get(&name)?).then(|| format!("dep:{name}"))
    };
    for (name, enables) in &sdk.package.features {
        manifest["features"][name] = value(enables.iter().filter_map(needed).collect::<Array>());
    }
    Ok(format!("# {}\n\n{manifest}", header()))
}

fn describe(sdk: &Sdk, package: &mut Item) -> Result<(), TomlError> {
    let settings = &sdk.config.settings.package;
    let description = format!("{} {}", sdk.offering(), sdk.api.title);
    package["name"] = value(&sdk.package.name);
    package["version"] = value(sdk.version());
    package["edition"] = value("2024");
    package["rust-version"] = value(RUST_VERSION);
    package["description"] = value(settings.description.as_ref().unwrap_or(&description));
    package["license"] = settings.license.as_ref().map_or(Item::None, value);
    package["repository"] = settings.repository.as_ref().map_or(Item::None, value);
    package["readme"] = value("README.md");
    if !settings.keywords.is_empty() {
        package["keywords"] = value(settings.keywords.iter().collect::<Array>());
    }
    if let Some(publish) = &settings.publish {
        package["publish"] = publish.to_string().parse()?;
    }
    package["categories"] = r#"["api-bindings"]"#.parse()?;
    Ok(())
}

/// Any TLS but reqwest's default means naming the rest of its default features.
fn choose_tls(dependencies: &mut Item, tls: Tls) {
    let feature = match tls {
        Tls::Rustls => return,
        Tls::RustlsRing => "rustls-no-provider",
        Tls::Native => "native-tls",
    };
    let reqwest = &mut dependencies["reqwest"];
    reqwest["default-features"] = value(false);
    add_features(reqwest, ["charset", "http2", "system-proxy", feature]);
    if matches!(tls, Tls::RustlsRing) {
        let rustls = &mut dependencies["rustls"];
        rustls["version"] = value("0.23");
        rustls["default-features"] = value(false);
        add_features(rustls, ["ring", "std"]);
    }
}

fn add_features<const N: usize>(dependency: &mut Item, names: [&str; N]) {
    let features = dependency["features"].or_insert(value(Array::new()));
    if let Some(features) = features.as_array_mut() {
        features.extend(names);
    }
}

/// The runtime's `http-body` is `http_body` to an extension's code, and may be named so in its settings.
fn listed_name(dependencies: &Item, name: &str) -> String {
    let listed = Some(name.replace('_', "-")).filter(|own| dependencies.get(own).is_some());
    listed.unwrap_or_else(|| name.into())
}

/// A crate that is there already is shared, in a version that meets both requirements.
fn add_dependency(dependencies: &mut Item, name: &str, version: &str, is_optional: bool) {
    let name = listed_name(dependencies, name);
    let entry = &mut dependencies[&name];
    let earlier = entry.get("version").unwrap_or(entry).as_str();
    let is_optional = is_optional && (entry.is_none() || is_switched(entry));
    let version = match earlier {
        Some(earlier) if earlier != version => format!("{earlier}, {version}"),
        _ => version.into(),
    };
    set(entry, "version", version);
    set_optional(entry, is_optional);
}

fn set_optional(dependency: &mut Item, is_optional: bool) {
    if is_optional != is_switched(dependency) {
        set(dependency, "optional", is_optional);
    }
}

/// Gives a dependency its long form, if it is only a version so far.
fn set(dependency: &mut Item, key: &str, new: impl Into<Value>) {
    let mut table = dependency.as_inline_table().cloned().unwrap_or_default();
    table.extend(dependency.as_str().map(|version| ("version", version)));
    table.insert(key, new.into());
    table.fmt();
    *dependency = value(table);
}

fn is_switched(dependency: &Item) -> bool {
    dependency.get("optional").and_then(Item::as_bool) == Some(true)
}

pub fn rustfmt() -> String {
    format!("# {}\ndisable_all_formatting = true\n", header())
}
