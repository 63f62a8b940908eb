//! The crate as Cargo sees it: its name, features and extensions.

use std::collections::BTreeMap;

use super::{Extension, Module};
use crate::config::{Config, Settings};
use crate::diagnostic::Diagnostic;
use crate::lock::Lock;
use crate::text::{BUILT_IN_FEATURES, Case, checked_crate_name, hint};

/// Features of the runtime, with what they turn on. A product or an extension that has a feature
/// of such a name shares it, since programs may already ask for it.
const SHARED_FEATURES: [(&str, &[&str]); 2] = [("axum", &["dep:axum-core"]), ("mock", &[])];
/// Modules of the runtime that give way to a product or an extension of the same name, for that reason.
const YIELDING_MODULES: [&str; 2] = ["middleware", "mock"];

pub struct Package<'a> {
    pub name: String,
    /// The name as code writes it.
    pub ident: String,
    pub env_prefix: String,
    pub settings: &'a Settings,
    pub extensions: Vec<Extension<'a>>,
    /// Each feature but those in the runtime's `dependencies.toml`, with what it turns on.
    pub features: BTreeMap<String, Vec<String>>,
    /// Each module of the runtime whose name is taken, with the name that it has instead.
    pub renamed_modules: Vec<(&'static str, String)>,
}

impl Package<'_> {
    pub fn version(&self) -> &str {
        self.settings.package.version.as_deref().unwrap_or("0.1.0")
    }
}

pub fn package<'a>(
    name: String,
    modules: &[Module],
    extensions: Vec<Extension<'a>>,
    config: &'a Config,
    warnings: &mut Vec<Diagnostic>,
) -> Package<'a> {
    let mut features = BTreeMap::<_, Vec<_>>::new();
    for product in &modules[1..] {
        let requires = product
            .requires
            .iter()
            .map(|id| modules[id.0].feature.clone());
        features.insert(product.feature.clone(), requires.collect());
    }
    let products = features.keys().cloned().collect();
    for extension in extensions.iter().map(|extension| extension.settings) {
        if let Some(feature) = extension.feature.clone() {
            let crates = extension
                .dependencies
                .keys()
                .map(|name| format!("dep:{name}"));
            features.entry(feature).or_default().extend(crates);
        }
    }
    for (name, enables) in SHARED_FEATURES {
        let all = features.entry(name.into()).or_default();
        all.extend(enables.iter().map(|entry| entry.to_string()));
    }
    let default = default_features(&features, &extensions, config, warnings);
    features.insert("default".into(), default);
    features.insert("full".into(), products);

    let (settings, ident) = (&config.settings, name.replace('-', "_"));
    let env_prefix = settings.service.env_prefix.clone();
    let env_prefix = env_prefix.unwrap_or(ident.to_uppercase());
    Package {
        name,
        ident,
        env_prefix,
        settings,
        renamed_modules: renamed_modules(modules, &extensions),
        extensions,
        features,
    }
}

fn renamed_modules(modules: &[Module], extensions: &[Extension]) -> Vec<(&'static str, String)> {
    let is_taken = |name: &str| {
        modules.iter().any(|module| module.name == name)
            || (extensions.iter())
                .any(|extension| extension.module.is_none() && extension.name == name)
    };
    let renamed = |own| {
        let mut name = format!("client_{own}");
        while is_taken(&name) {
            name.push('_');
        }
        (own, name)
    };
    let taken = YIELDING_MODULES.into_iter().filter(|name| is_taken(name));
    taken.map(renamed).collect()
}

/// A configuration may serve several documents, so a feature that this one lacks is skipped.
fn default_features(
    features: &BTreeMap<String, Vec<String>>,
    extensions: &[Extension],
    config: &Config,
    warnings: &mut Vec<Diagnostic>,
) -> Vec<String> {
    let Some(listed) = &config.settings.package.default_features else {
        return vec!["full".into()];
    };
    let is_built_in = |name: &str| name != "default" && BUILT_IN_FEATURES.contains(&name);
    let exists = |name: &String| features.contains_key(name) || is_built_in(name);
    let (mut default, missing): (Vec<_>, Vec<_>) = listed.iter().cloned().partition(exists);
    let is_own = config.is_own(&["crate", "default_features"]);
    if is_own {
        for name in &missing {
            let hint = hint(name, features.keys());
            let message = format!("the crate has no feature `{name}`{hint}");
            warnings.push(config.diagnostic("crate.default_features", message));
        }
    }
    // A profile's list is for the whole API. A crate that lacks part of it is a choice already.
    if !missing.is_empty() && (default.is_empty() || !is_own) {
        // It does not pay for the dependencies of an extension that none of its products asks for.
        default.retain(|name| {
            let mut users = extensions
                .iter()
                .filter(|own| own.settings.feature.as_ref() == Some(name))
                .peekable();
            users.peek().is_none() || users.any(|own| own.module.is_some())
        });
        default.push("full".into());
    }
    default
}

/// The first of: the given name, the user's configured one, the lock's, the profile's, the title.
pub fn crate_name(
    title: &str,
    config: &Config,
    given: Option<&str>,
    lock: &Lock,
) -> Result<String, Diagnostic> {
    if let Some(name) = given {
        return checked_crate_name(name).map_err(|why| Diagnostic::new("--name", "", why));
    }
    let configured = config.settings.package.name.as_ref();
    let own = configured.filter(|_| config.is_own(&["crate", "name"]));
    if let Some(name) = own.or(lock.crate_name.as_ref()).or(configured) {
        return checked_crate_name(name).map_err(|why| config.diagnostic("crate.name", why));
    }
    let name = config.speller().spell(title, Case::Snake).replace('_', "-");
    let usable =
        checked_crate_name(&name).or_else(|_| checked_crate_name(&format!("{name}-client")));
    Ok(usable.unwrap_or_else(|_| "api-client".into()))
}
